"""The start and the end of a ship's turn."""

from bot.rules.authority import own_member
from bot.rules.combat.damage import regain_shields
from bot.rules.encounter import Actor, Encounter
from bot.rules.features import costs
from bot.rules.features.assignments import able_crew
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.step import Plan, Step
from bot.rules.text import listed


def can_act(encounter: Encounter, ship: Ship) -> bool:
    if ship.orders.had_turn or not (ship.status == "fighting" or ship.can_limp):
        return False
    return bool(ship.idle_crew) or (ship.status == "fighting" and has_bonus_action(encounter, ship))


def has_bonus_action(encounter: Encounter, ship: Ship) -> bool:
    """One that someone aboard could still take, so that the last action does not end the turn under it."""
    for at, feature, _ in Context(encounter, ship).features("chosen", cost="bonus action"):
        ready = [member for member in able_crew(at, feature) if member.place not in ship.orders.bonus_acted]
        targets = {"enemy": at.group("enemies"), "ally": at.group("allies")}.get(feature.target or "", [None])
        is_aimless = feature.target == "system" and not ship.condition.systems
        if feature.kind != "gambit" and ready and not is_aimless:
            at.member = ready[0]
            for at.target in targets:
                if costs.lock_on(at, feature) is None:
                    return True
    return False


def begin_turn(step: Step, ship: Ship) -> None:
    encounter, at = step.encounter, Context(step.encounter, ship)
    encounter.turn = ship.id
    ship.temporary_shields = 0
    for other in encounter.ships.values():
        if other.effects:
            other.lose(effect for effect in other.effects if effect.until_turn_of == ship.id)
    if (
        ship.status == "fighting"
        and ship.shields > 0
        and ship.condition.shields_lost
        and ship.shield_dice > 0
    ):
        rate = at.total("regeneration", ship.sheet.regeneration)
        if ship.condition.shields_lost >= rate > 0 and not at.ban("regeneration"):
            ship.condition.shield_dice_spent += 1
            regain_shields(step, ship, rate, unasked=True)
    step.set_off(at, "turn starts")


def end_turn(step: Step, ship: Ship) -> None:
    ship.orders.had_turn = True
    step.tell("{} ends its turn.", ship, weight="detail")


def others_to_act(ship: Ship, actor: Actor) -> list[Crewmember]:
    """The players whose action this actor may not spend or give up."""
    own = own_member(ship, actor)
    if actor.gm and own is None:
        return []
    return [member for member in ship.idle_crew if member.is_played and member is not own]


def plan_pass(encounter: Encounter, ship: Ship, actor: Actor) -> Plan:
    """A player gives up their own action, which ends the turn once no other player aboard has one."""
    own, others = own_member(ship, actor), others_to_act(ship, actor)
    if not others:
        return lambda step: end_turn(step, ship)
    if own is None or own.place in ship.orders.acted:
        waiting = listed(member.name for member in others)
        raise Refusal(f"You have no action to give up. The turn waits for {waiting}, or the GM's Next.")

    def give_up(step: Step) -> None:
        ship.orders.acted.append(own.place)
        ship.orders.bonus_acted.append(own.place)
        step.tell("{} passes, aboard {}.", own, ship)

    return give_up
