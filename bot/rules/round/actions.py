"""The move that uses a feature on a ship's turn, and the few that cost nothing and are no feature."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_ship, require_play, require_turn
from bot.rules.combat.attacks import Attack
from bot.rules.combat.hiding import give_away
from bot.rules.combat.systems import require_system
from bot.rules.combat.targets import aided_ally, aimed_at, in_area
from bot.rules.encounter import MAX_PARTICIPANTS, Actor, Encounter, Objective
from bot.rules.features.assignments import Assignments
from bot.rules.features.between_fights import is_of_use
from bot.rules.features.context import Context
from bot.rules.features.costs import lock_on
from bot.rules.features.procedures import is_kept_from_leaving
from bot.rules.features.uses import Use, holders_of, require_usable
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.questions import open_choice
from bot.rules.round.turns import plan_pass
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import listed

LEAVE = "Escape"
STAY = "Stay"
STOP_HIDING = "Stop hiding"

_OPTION_FOR = {
    "enemy": "target",
    "ally": "target",
    "friend": "target",
    "area": "target",
    "system": "system",
    "objective": "objective",
}


@dataclass(frozen=True, slots=True)
class Action(Move):
    tag: ClassVar[str] = "action"
    ship: int
    name: str
    target: int | None = None
    system: str | None = None
    objective: int | None = None
    edge: Edge | None = None
    bonus: str | None = None
    stand_in: bool = False
    crew: str | None = None
    others: tuple[int, ...] = ()
    """In an area, besides its target."""
    weapon: int | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        return Turn(encounter, self.ship, actor).plan(self)


class Turn:
    """Plans one ship's actions. A menu asks about them all, so what they share is worked out once."""

    def __init__(self, encounter: Encounter, ship: int, actor: Actor) -> None:
        self._at, self._actor = Context(encounter, own_ship(encounter, ship, actor)), actor
        self._added_to_shots = {feature.key for feature in self._at.held("on a shot")}
        self._is_open = False
        self._crew = Assignments(actor)

    def plan(self, move: Action) -> Plan:
        at, name = self._at, move.name
        encounter, ship = at.encounter, at.ship
        if name in FREE_ACTIONS:
            _refuse_aims(move, None)
            refuse_unused(name, edge=move.edge, bonus=move.bonus, stand_in=move.stand_in, crew=move.crew)
            return FREE_ACTIONS[name](encounter, ship, self._actor)
        if key_of(name) in self._added_to_shots:
            refuse_unused(name, system=move.system, objective=move.objective, stand_in=move.stand_in)
            shot = Attack(
                ship.id,
                move.target,
                move.weapon,
                edge=move.edge,
                bonus=move.bonus,
                crew=move.crew,
                using=name,
                others=move.others,
            )
            return shot.plan(encounter, self._actor)

        feature, holders = holders_of(at, "chosen", name)
        if move.target or move.system or move.objective:
            _refuse_aims(move, feature)
        if encounter.phase == "between":
            if not is_of_use(at, feature):
                raise Refusal(f"{feature.name} is of use only in a fight. /action lists what works now.")
        elif feature.needs_no_turn:
            require_play(encounter)
        elif not self._is_open:
            require_turn(encounter, ship)
            self._is_open = True
        if ship.status == "disabled" and not feature.while_disabled:
            able = [each.name for each in at.held("chosen") if each.while_disabled]
            choices = ", ".join([*able, f"or {PASS}"] if able else [PASS])
            raise Refusal(f"{ship.name} is disabled. Its crew can only {choices}.")
        if feature.target:
            _aim(move, holders, feature)
        if holders[0].weapon_id is not None or move.weapon is not None:
            holders = _for_weapon(move, holders, feature)
        others = (
            in_area(holders[0], move.others, feature.name, _room_in(holders[0], feature))
            if move.others
            else ()
        )
        # What the ship lacks says more than who has acted, but a feat can be judged only for its holder.
        is_the_ships = holders[0].member is None and not feature.is_about_member
        if is_the_ships:
            require_usable(holders[0], feature)
        user, cost = self._crew.assign(holders, feature, move.crew)
        if not is_the_ships or ship.effects or (user.member and user.member.features):
            require_usable(user, feature)
        return Use(user, feature, cost, move.edge, move.bonus, move.stand_in, others).checked()


def _refuse_aims(move: Action, feature: Feature | None) -> None:
    """The options that name something which this action is not aimed at."""
    aims = {"target": move.target, "system": move.system, "objective": move.objective}
    aims.pop(_OPTION_FOR.get(feature.target or "", "") if feature else "", None)
    if any(aims.values()):
        refuse_unused(move.name, **aims)


def _room_in(at: Context, feature: Feature) -> int:
    if feature.target != "area":
        return 1
    return max(1, at.number(feature.most)) if feature.most else MAX_PARTICIPANTS


def _for_weapon(move: Action, holders: list[Context], feature: Feature) -> list[Context]:
    """The weapon that was named, or else one that it can be used on, and best one that cannot fire."""
    if move.weapon is None:
        return [min(holders, key=lambda at: (lock_on(at, feature) is not None, at.ban("firing") is None))]
    if named := [at for at in holders if at.weapon_id == move.weapon]:
        return named
    raise Refusal(f"{feature.name} is not for that weapon. Choose another, or leave the weapon option out.")


def _aim(move: Action, holders: list[Context], feature: Feature) -> None:
    encounter, ship = holders[0].encounter, holders[0].ship
    for at in holders:
        match feature.target:
            case "friend":
                at.target = (
                    ship if move.target in (None, ship.id) else aided_ally(encounter, ship, move.target)
                )
            case "enemy" | "area":
                at.target = aimed_at(encounter, ship, move.target)
            case "ally":
                at.target = aided_ally(encounter, ship, move.target)
            case "system":
                at.system = _damaged_system(encounter, ship, move.system)
            case "objective":
                at.objective = _open_objective(encounter, move.objective)


def _damaged_system(encounter: Encounter, ship: Ship, system: str | None) -> str:
    damaged = list(ship.condition.systems)
    if system is not None and system not in damaged:
        require_system(encounter, ship, system)
    if not damaged:
        raise Refusal(f"Every system of {ship.name} is working.")
    if system not in damaged and (system is not None or len(damaged) > 1):
        raise Refusal(f"Name a damaged system: {listed(damaged, 'or')}.")
    return system or damaged[0]


def _open_objective(encounter: Encounter, id_: int | None) -> Objective:
    unmet = [objective for objective in encounter.objectives.values() if not objective.is_met]
    if not unmet:
        raise Refusal("No objective is open. The GM sets one with /encounter objective.")
    wanted = [objective for objective in unmet if id_ in (None, objective.id)]
    if len(wanted) != 1:
        raise Refusal(f"Name an open objective: {listed((objective.name for objective in unmet), 'or')}.")
    return wanted[0]


def _plan_pass(encounter: Encounter, ship: Ship, actor: Actor) -> Plan:
    if encounter.phase == "tactical":
        return Gambit(ship.id, PASS).plan(encounter, actor)
    require_turn(encounter, ship)
    return plan_pass(encounter, ship, actor)


def _no_way_out(encounter: Encounter, ship: Ship) -> Refusal:
    ruleset = encounter.ruleset_for(ship)
    ways = [gambit.name for gambit in ruleset.gambits if ruleset.leads_to(gambit, "offer escape")]
    if encounter.rules.gambits == "off" or not ways:
        return Refusal("At this table the GM judges a getaway, and records it with /gm outcome.")
    return Refusal(
        f"{ship.name} has no way out yet. Fly the {ways[0]} gambit, then gain Crosshairs on its pursuer."
    )


def _plan_escape(encounter: Encounter, ship: Ship, actor: Actor, *, leave: bool) -> Plan:
    choice = open_choice(encounter, ship, actor, "escape")
    if choice is None:
        raise _no_way_out(encounter, ship)

    def answer(step: Step) -> None:
        encounter.choices.remove(choice)
        if leave:
            # The GM may have closed the way since it was offered.
            if is_kept_from_leaving(step, Context(encounter, ship)):
                return
            objectives_met = all(objective.is_met for objective in encounter.objectives.values())
            ship.broke_through = choice.target in encounter.obstacles and objectives_met
            set_status(step, ship, "escaped")
        else:
            at = Context(encounter, ship)
            begun = (effect for effect in ship.effects if effect.against in (None, choice.target))
            ship.lose(filter(at.is_way_out, begun))
            step.tell("{} stays in the fight, and its escape is off.", ship)

    return answer


def _plan_stop_hiding(encounter: Encounter, ship: Ship, actor: Actor) -> Plan:
    require_play(encounter)
    if not ship.hidden:
        raise Refusal(f"{ship.name} is not hidden.")
    return lambda step: give_away(step, ship)


FREE_ACTIONS: dict[str, Callable[[Encounter, Ship, Actor], Plan]] = {
    PASS: _plan_pass,
    LEAVE: lambda encounter, ship, actor: _plan_escape(encounter, ship, actor, leave=True),
    STAY: lambda encounter, ship, actor: _plan_escape(encounter, ship, actor, leave=False),
    STOP_HIDING: _plan_stop_hiding,
}
