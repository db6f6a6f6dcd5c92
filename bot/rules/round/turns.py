"""The start and the end of a ship's turn."""

from bot.rules.authority import own_member
from bot.rules.combat.damage import regain_shields
from bot.rules.encounter import Actor, Encounter
from bot.rules.features import costs, grants
from bot.rules.features.assignments import able_crew
from bot.rules.features.context import Context
from bot.rules.features.loadout import loadout_of, may_touch
from bot.rules.missions.boarding import waits_for_recall
from bot.rules.packs.vocabulary import Aim, Group
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.step import Plan, Step
from bot.rules.text import listed

_AMONG: dict[Aim | None, Group] = {"enemy": "enemies", "area": "enemies", "ally": "allies", "friend": "fleet"}


def can_act(encounter: Encounter, ship: Ship) -> bool:
    if ship.this_round.had_turn:
        return False
    if encounter.boardings and waits_for_recall(encounter, ship):
        return True
    if ship.status != "fighting":
        return ship.has_idle_crew and (ship.can_limp or _can_be_saved(encounter, ship))
    if ship.effects and may_touch(encounter, ship, "action") and _is_helpless(Context(encounter, ship)):
        return False
    return ship.has_idle_crew or has_bonus_action(encounter, ship)


def _can_be_saved(encounter: Encounter, ship: Ship) -> bool:
    """Players aboard have something to try, although no Hull Die is left."""
    if ship.status != "disabled" or not ship.aboard.has_player:
        return False
    chosen = Context(encounter, ship).features("chosen")
    return any(feature.while_disabled and not costs.lock_on(at, feature) for at, feature, _ in chosen)


def _is_helpless(at: Context) -> bool:
    if not (at.ban("action") and at.ban("firing")):
        return False
    return all(costs.lock_on(holder, feature) for holder, feature, _ in at.features("chosen"))


def has_bonus_action(encounter: Encounter, ship: Ship) -> bool:
    """One that someone aboard could still take, so that the last action does not end the turn under it."""
    if not (keys := loadout_of(encounter, ship).layout.bonus_actions):
        return False
    at = Context(encounter, ship)
    extras = (each for key in keys for each in at.features("chosen", key))
    for holder, feature, _ in extras:
        if feature.kind == "gambit" or (feature.target == "system" and not ship.condition.systems):
            continue
        ready = (each for each in able_crew(holder, feature) if each.place not in ship.this_round.bonus_acted)
        holder.member = next(ready, None)
        if holder.member and "bonus action" in costs.costs_of(holder, feature):
            group = _AMONG.get(feature.target)
            targets = holder.group(group) if group else [holder.target]
            for target in targets:
                holder.target = target
                if not costs.lock_on(holder, feature) and not any(
                    holder.meets((each,)) for each in feature.warns
                ):
                    return True
    return False


def begin_turn(step: Step, ship: Ship) -> None:
    encounter, at = step.encounter, Context(step.encounter, ship)
    encounter.turn = ship.id
    ship.temporary_shields = 0
    grants.start_turn(step, at)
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
    ship.this_round.had_turn = True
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
    if own is None or own.place in ship.this_round.acted:
        waiting = listed(member.name for member in others)
        raise Refusal(f"You have no action to give up. The turn waits for {waiting}, or the GM's Next.")

    def give_up(step: Step) -> None:
        ship.this_round.acted.append(own.place)
        ship.this_round.bonus_acted.append(own.place)
        step.tell("{} passes, aboard {}.", own, ship, weight="detail")

    return give_up
