"""Taking an action: who does it, at what, and how its roll is made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import acting_member, own_ship, require_play, require_turn
from bot.rules.combat.attacks import open_choice
from bot.rules.combat.hiding import give_away
from bot.rules.combat.systems import require_system
from bot.rules.encounter import Actor, Encounter, Objective
from bot.rules.features.actions import ACTIONS, ActionRule, Task
from bot.rules.features.effects import ESCAPE
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls import d20
from bot.rules.round.declare import aimed_at
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.turns import plan_pass
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import listed
from bot.rules.visibility.events import Secret

STAY = "Stay"
STOP_HIDING = "Stop hiding"


@dataclass(slots=True)
class Attempt:
    """An action that has been lined up. Calling it takes it."""

    name: str
    rule: ActionRule
    task: Task
    member: Crewmember
    throw: d20.D20Roll

    @property
    def is_sure(self) -> bool:
        return self.rule.sure_on_disabled and self.task.target.status == "disabled"

    def resistance(self) -> d20.D20Roll | None:
        return self.rule.versus and d20.throw(self.task.encounter, self.task.target, self.rule.versus)

    def chance(self) -> float | None:
        """None for an action that has nothing known to beat."""
        if self.is_sure:
            return 1.0
        if resistance := self.resistance():
            return self.throw.chance_against(resistance)
        return self.throw.chance(self.rule.dc(self.task)) if self.rule.dc else None

    def __call__(self, step: Step) -> None:
        rule, task, ship = self.rule, self.task, self.task.ship
        if rule.gives_away:
            give_away(step, ship)
        worked = self.is_sure or self._roll(step)
        ship.orders.acted.append(self.member.place)
        if rule.once_a_turn:
            ship.orders.done.append(self.name)
        told = len(step.events)
        if outcome := rule.works if worked else rule.fails:
            outcome(step, task)
        if worked and len(step.events) == told:
            step.tell("↳ {}.", rule.gain[0].upper() + rule.gain[1:])

    def _roll(self, step: Step) -> bool:
        rule, task, ship = self.rule, self.task, self.task.ship
        roll = self.throw.roll(step)
        task.total = roll.total
        aim = (
            task.target.name
            if rule.aimed_at == "ship"
            else task.objective.name
            if task.objective
            else task.system
        )
        opening = ship, self.name, f" on {aim}" if aim else "", self.throw.label, roll
        if resistance := self.resistance():
            theirs = resistance.roll(step)
            worked = not roll.fails and (theirs.fails or roll.total > theirs.total)
            step.tell("{} tries **{}**{}, rolling {}: {}", *opening)
            tied = roll.total == theirs.total and not roll.fails
            verdict = "success" if worked else "a tie, so no change" if tied else "failure"
            step.tell("↳ {}'s {}: {}. {}: **{}**.", task.target, resistance.label, theirs, self.name, verdict)
            return worked
        if rule.dc is None:
            step.tell("{} tries **{}**{}, rolling {}: {}", *opening)
            return True
        dc = rule.dc(task)
        words = f" against DC {dc}"
        against = Secret(ship.id, words) if rule.dc_tells_of == "ship" else "" if rule.dc_tells_of else words
        verdict = "success" if roll.beats(dc) else "failure"
        step.tell("{} tries **{}**{}, rolling {}: {}{}, **{}**.", *opening, against, verdict)
        return roll.beats(dc)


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
            refuse_unused(self.name, **self._aims(None), **self._aids(), crew=self.crew)
            return FREE_ACTIONS[self.name](encounter, ship, actor)
        if self.name not in ACTIONS:
            raise Refusal(f"There is no such action. Choose {listed([*ACTIONS, *FREE_ACTIONS], 'or')}.")
        rule = ACTIONS[self.name]
        refuse_unused(self.name, **self._aims(rule))
        require_turn(encounter, ship)
        if ship.status == "disabled" and not rule.while_disabled:
            raise Refusal(f"{ship.name} is disabled. Its crew can only Patch, or Pass.")
        task = self._task(encounter, ship, rule)
        if rule.requires:
            rule.requires(task)
        if rule.once_a_turn and self.name in ship.orders.done:
            raise Refusal(f"{self.name} can be tried once a turn. Choose another action.")
        if rule.seat == "pilot" and self.crew not in (None, ship.pilot.place):
            raise Refusal(f"Only the pilot can {self.name}. Leave the crew option out.")
        if rule.seat == "pilot" and ship.pilot.place in ship.orders.acted:
            raise Refusal(f"Only the pilot can {self.name}, and they have acted this round. Try next round.")
        member = acting_member(
            ship, actor, rule.seat, ship.pilot.place if rule.seat == "pilot" else self.crew
        )
        roll = rule.roll(task) if callable(rule.roll) else rule.roll
        throw = (
            d20.stand_in(ship, roll, member) if self.stand_in else d20.throw(encounter, ship, roll, member)
        )
        attempt = Attempt(self.name, rule, task, member, throw.aided(self.edge, self.bonus))
        if attempt.is_sure:
            refuse_unused(f"{self.name} needs no roll on a disabled ship, so it", **self._aids())
        return attempt

    def _aims(self, rule: ActionRule | None) -> dict[str, object]:
        """The options that name something which this action is not aimed at."""
        aims = {"ship": self.target, "system": self.system, "objective": self.objective}
        own = rule.aimed_at if rule else None
        return {"target" if kind == "ship" else kind: aim for kind, aim in aims.items() if kind != own}

    def _aids(self) -> dict[str, object]:
        return {"edge": self.edge, "bonus": self.bonus, "stand_in": self.stand_in}

    def _task(self, encounter: Encounter, ship: Ship, rule: ActionRule) -> Task:
        match rule.aimed_at:
            case "ship":
                return Task(encounter, ship, aimed_at(encounter, ship, self.target))
            case "system":
                return Task(encounter, ship, ship, system=_damaged_system(ship, self.system))
            case "objective":
                return Task(encounter, ship, ship, objective=_open_objective(encounter, self.objective))
        return Task(encounter, ship, ship)


def _damaged_system(ship: Ship, system: str | None) -> str:
    damaged = list(ship.condition.systems)
    if system is not None:
        require_system(ship, system)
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


def _plan_escape(encounter: Encounter, ship: Ship, actor: Actor, *, leave: bool) -> Plan:
    choice = open_choice(encounter, ship, actor, critical=False)
    if choice is None:
        raise Refusal(
            f"{ship.name} has no way out yet. Fly the Escape gambit, then gain Crosshairs on that target."
        )

    def answer(step: Step) -> None:
        encounter.choices.remove(choice)
        if leave:
            set_status(step, ship, "escaped")
        else:
            ship.lose(
                effect for effect in ship.effects if (effect.name, effect.against) == (ESCAPE, choice.target)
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
    ESCAPE: lambda encounter, ship, actor: _plan_escape(encounter, ship, actor, leave=True),
    STAY: lambda encounter, ship, actor: _plan_escape(encounter, ship, actor, leave=False),
    STOP_HIDING: _plan_stop_hiding,
}
