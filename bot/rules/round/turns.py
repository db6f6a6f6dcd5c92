"""The start and the end of a ship's turn."""

from bot.rules.authority import own_member
from bot.rules.combat.damage import regain_shields
from bot.rules.encounter import Actor, Encounter
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.step import Plan, Step
from bot.rules.text import listed


def can_act(ship: Ship) -> bool:
    return (ship.status == "fighting" or ship.can_limp) and not ship.orders.had_turn and bool(ship.idle_crew)


def begin_turn(step: Step, ship: Ship) -> None:
    encounter, sheet = step.encounter, ship.sheet
    encounter.turn = ship.id
    ship.temporary_shields = 0
    for other in encounter.ships.values():
        if other.effects:
            other.lose(effect for effect in other.effects if effect.until_turn_of == ship.id)
    if (
        ship.status == "fighting"
        and ship.shields > 0
        and ship.condition.shields_lost >= sheet.regeneration > 0
        and ship.shield_dice > 0
        and not encounter.impairment(ship, "shields")
    ):
        ship.condition.shield_dice_spent += 1
        regain_shields(step, ship, sheet.regeneration, unasked=True)


def end_turn(step: Step, ship: Ship) -> None:
    ship.orders.had_turn = True
    step.tell("{} ends its turn.", ship, weight="detail")


def plan_pass(encounter: Encounter, ship: Ship, actor: Actor) -> Plan:
    """A player gives up their own action, which ends the turn once no other player aboard has one."""
    own = own_member(ship, actor)
    others = [member for member in ship.idle_crew if member.is_played and member is not own]
    if not others or (actor.gm and own is None):
        return lambda step: end_turn(step, ship)
    if own is None or own.place in ship.orders.acted:
        waiting = listed(member.name for member in others)
        raise Refusal(f"You have no action to give up. The turn waits for {waiting}, or the GM's Next.")

    def give_up(step: Step) -> None:
        ship.orders.acted.append(own.place)
        step.tell("{} passes, aboard {}.", own, ship)

    return give_up
