"""The move that uses a feature on a ship's turn, and the few that cost nothing and are no feature."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_ship, require_play, require_turn
from bot.rules.combat.attacks import Attack
from bot.rules.combat.hiding import give_away
from bot.rules.combat.systems import require_system
from bot.rules.combat.targets import aided_ally, aimed_at
from bot.rules.encounter import Actor, Encounter, Objective
from bot.rules.features import costs
from bot.rules.features.context import Context
from bot.rules.features.model import Feature
from bot.rules.features.uses import Use, holders_of, require_usable
from bot.rules.names import key_of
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

_OPTION_FOR = {"enemy": "target", "ally": "target", "system": "system", "objective": "objective"}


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

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        if self.name in FREE_ACTIONS:
            self._refuse_aims(None)
            refuse_unused(self.name, edge=self.edge, bonus=self.bonus, stand_in=self.stand_in, crew=self.crew)
            return FREE_ACTIONS[self.name](encounter, ship, actor)

        at = Context(encounter, ship)
        if at.features("on a shot", key_of(self.name)):
            refuse_unused(self.name, system=self.system, objective=self.objective, stand_in=self.stand_in)
            shot = Attack(
                ship.id, self.target, edge=self.edge, bonus=self.bonus, crew=self.crew, using=self.name
            )
            return shot.plan(encounter, actor)
        feature, holders = holders_of(at, "chosen", self.name)
        self._refuse_aims(feature)
        require_turn(encounter, ship)
        if ship.status == "disabled" and not feature.while_disabled:
            able = [each.name for _, each, _ in at.features("chosen") if each.while_disabled]
            raise Refusal(
                f"{ship.name} is disabled. Its crew can only "
                f"{', '.join([*able, 'or Pass'] if able else [PASS])}."
            )
        self._aim(holders, feature)
        # What the ship lacks says more than who has acted, but a feat can be judged only for its holder.
        if holders[0].member is None and not any(need.is_about_member for need in feature.needs):
            require_usable(holders[0], feature)
            user, cost = costs.assign(holders, feature, actor, self.crew)
            if user.member and user.member.features:
                require_usable(user, feature)
        else:
            user, cost = costs.assign(holders, feature, actor, self.crew)
            require_usable(user, feature)
        return Use(user, feature, cost, self.edge, self.bonus, self.stand_in).checked()

    def _refuse_aims(self, feature: Feature | None) -> None:
        """The options that name something which this action is not aimed at."""
        if self.target or self.system or self.objective:
            aims = {"target": self.target, "system": self.system, "objective": self.objective}
            aims.pop(_OPTION_FOR.get(feature.target or "", "") if feature else "", None)
            refuse_unused(self.name, **aims)

    def _aim(self, holders: list[Context], feature: Feature) -> None:
        encounter, ship = holders[0].encounter, holders[0].ship
        for at in holders:
            match feature.target:
                case "enemy":
                    at.target = aimed_at(encounter, ship, self.target)
                case "ally":
                    at.target = aided_ally(encounter, ship, self.target)
                case "system":
                    at.system = _damaged_system(encounter, ship, self.system)
                case "objective":
                    at.objective = _open_objective(encounter, self.objective)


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
        f"{ship.name} has no way out yet. Fly the {ways[0]} gambit, then gain Crosshairs on that target."
    )


def _plan_escape(encounter: Encounter, ship: Ship, actor: Actor, *, leave: bool) -> Plan:
    choice = open_choice(encounter, ship, actor, "escape")
    if choice is None:
        raise _no_way_out(encounter, ship)

    def answer(step: Step) -> None:
        encounter.choices.remove(choice)
        if leave:
            objectives_met = all(objective.is_met for objective in encounter.objectives.values())
            ship.broke_through = choice.target in encounter.obstacles and objectives_met
            set_status(step, ship, "escaped")
        else:
            at = Context(encounter, ship)
            ship.lose(
                effect for effect in ship.effects if effect.against == choice.target and at.is_way_out(effect)
            )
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
