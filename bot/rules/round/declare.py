"""The Declare phase: each full ship marks one target."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_ship, require_may_play
from bot.rules.combat.targets import require_targetable, visible_opponents
from bot.rules.encounter import Actor, Encounter, Obstacle
from bot.rules.features.context import Context
from bot.rules.features.loadout import may_touch
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.round.gambit_phase import Gambit, plan_gambit, require_engaging
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step

NO_MARK = 0


@dataclass(frozen=True, slots=True)
class Engage(Move):
    tag: ClassVar[str] = "engage"
    ship: int
    target: int
    then: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        require_engaging(encounter, ship)
        require_may_play(actor, ship.pilot)
        if self.target == NO_MARK:
            return self._plan_no_mark(encounter, ship)
        target = encounter.participant(self.target)
        if encounter.phase != "declare":
            # Declare closes by itself in a duel, which a player who posts both decisions need not know.
            if self.then and encounter.phase == "tactical" and ship.mark == target.id:
                return Gambit(ship.id, self.then).plan(encounter, actor)
            marked = f"{ship.name} marks {encounter.participant(ship.mark).name}, and " if ship.mark else ""
            remedy = (
                "Choose a gambit with /gambit" if ship.this_round.must_gambit else "Mark again next round"
            )
            raise Refusal(f"{marked}Declare has closed for this round. {remedy}.")
        if isinstance(target, Ship):
            require_targetable(ship, target)
        if (kept := _kept_mark(encounter, ship)) and kept is not target:
            raise Refusal(f"{ship.name} must keep its mark on {kept.name} this round.")
        planned = plan_gambit(encounter, ship, actor, self.then) if self.then else None

        def engage(step: Step) -> None:
            if planned or ship.mark != target.id:
                ship.this_round.planned = planned
            _mark(step, ship, target)
            if planned:
                step.tell("↳ It has a gambit ready for when the contests are rolled.", weight="detail")

        return engage

    def _plan_no_mark(self, encounter: Encounter, ship: Ship) -> Plan:
        if encounter.phase != "declare":
            raise Refusal("Declare has closed for this round. Mark again next round.")
        if not may_mark_nothing(encounter, ship):
            raise Refusal(f"{ship.name} must mark a target, unless every opponent is hidden.")
        refuse_unused("A ship that marks nothing makes no gambit, so it", then=self.then)
        return lambda step: _mark(step, ship, None)


def _kept_mark(encounter: Encounter, ship: Ship) -> Ship | None:
    """The ship that a feature binds it to go on marking."""
    if (
        ship.mark in encounter.ships
        and may_touch(encounter, ship, "new mark")
        and Context(encounter, ship).ban("new mark")
    ):
        return encounter.ships[ship.mark]
    return None


def markable(encounter: Encounter, ship: Ship) -> list[Ship | Obstacle]:
    if kept := _kept_mark(encounter, ship):
        return [kept]
    return [*visible_opponents(encounter, ship), *encounter.obstacles.values()]


def may_mark_nothing(encounter: Encounter, ship: Ship) -> bool:
    """While it looks for hidden opponents, nothing makes it fly into an obstacle."""
    return {other.hidden is None for other in encounter.opponents(ship)} == {False}


def _mark(step: Step, ship: Ship, target: Ship | Obstacle | None) -> None:
    ship.mark, ship.this_round.must_declare = target.id if target else None, False
    if target is None:
        ship.this_round.planned = None
    step.tell("{} marks {}.", ship, target or "nothing")


def mark_unasked(step: Step, *, closing: bool = False) -> None:
    """Mark for every ship that has no choice to make or, when the phase is closing, has not made it."""
    encounter = step.encounter
    has_a_choice: set[str] = set()
    for ship in encounter.in_order:
        # A side's ships all have the same targets, so one look serves a whole fleet.
        if not ship.this_round.must_declare or (
            ship.side in has_a_choice and not _kept_mark(encounter, ship)
        ):
            continue
        targets: list[Ship | Obstacle | None] = [*markable(encounter, ship)]
        if not targets:
            ship.mark, ship.this_round.must_declare = None, False
            continue
        if may_mark_nothing(encounter, ship):
            targets.insert(0, None)
        if closing or len(targets) == 1:
            _mark(
                step,
                ship,
                next((target for target in targets if target and target.id == ship.mark), targets[0]),
            )
        else:
            has_a_choice.add(ship.side)
