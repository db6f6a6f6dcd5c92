"""What an audience may know of a move before it is made."""

from collections.abc import Container
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.combat.attacks import Attack, Guns
from bot.rules.combat.shots import Shot
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import plan, require_unended
from bot.rules.features import costs
from bot.rules.features.context import Context
from bot.rules.features.rolls import chance_over_die
from bot.rules.features.uses import Use
from bot.rules.names import key_of
from bot.rules.packs.vocabulary import Cost
from bot.rules.refusal import Refusal
from bot.rules.round.actions import Action, Turn
from bot.rules.round.gambit_phase import ChosenGambit, Gambit, Helm
from bot.rules.ships.ship import Ship
from bot.rules.step import Move


class Preview(NamedTuple):
    refusal: str | None = None
    chance: float | None = None
    warning: str | None = None
    cost: Cost | None = None
    uses_left: int | None = None
    is_area: bool = False
    gunner: str | None = None
    """The place of whoever would fire."""


_OPEN = Preview()


_PLANNERS: dict[type[Move], type[Turn | Helm | Guns]] = {Action: Turn, Gambit: Helm, Attack: Guns}


class Previews:
    """Of an encounter as it stands, for an audience that may read the sheets of the `known` ships."""

    def __init__(self, encounter: Encounter, actor: Actor, known: Container[int]) -> None:
        self._encounter, self._actor, self._known = encounter, actor, known
        self._planners: dict[tuple[type[Move], int], Any] = {}
        self._at_the_helm: dict[int, Context] = {}

    def of(self, ship: int, move: Move) -> Preview:
        try:
            return self._from_inside(ship, move) if ship in self._known else self._from_outside(ship, move)
        except Refusal as refusal:
            return Preview(str(refusal))

    def is_open(self, ship: int, move: Move) -> bool:
        """As `of`, for less work."""
        if ship not in self._known:
            return self.of(ship, move).refusal is None
        try:
            self._plan(ship, move)
        except Refusal:
            return False
        return True

    def _plan(self, ship: int, move: Move) -> Any:
        if type(move) in _PLANNERS:
            return self._planner(type(move), ship).plan(move)
        return plan(self._encounter, move, self._actor)

    def _planner(self, kind: type[Move], ship: int) -> Any:
        if (kind, ship) not in self._planners:
            require_unended(self._encounter)
            self._planners[kind, ship] = _PLANNERS[kind](self._encounter, ship, self._actor)
        return self._planners[kind, ship]

    def _from_inside(self, ship: int, move: Move) -> Preview:
        """The chance is left out where it would give another ship's figures away."""
        planned = self._plan(ship, move)
        if isinstance(planned, Shot):
            warning = "Its shields would take this as an ordinary hit" if planned.is_blocked else None
            chance = planned.chance() if planned.target.id in self._known else None
            gunner = planned.at.member
            shot = Preview(None, chance, warning, gunner=gunner.place if gunner else None)
            if planned.mode.save and planned.at.total("targets", 1) > 1:
                shot = shot._replace(is_area=True)
            return (
                shot._replace(cost=use.cost, uses_left=use.uses_left)
                if (use := next(iter(planned.using), None))
                else shot
            )
        use = planned.use if isinstance(planned, ChosenGambit) else planned
        if isinstance(use, Use):
            return Preview(
                None, self._chance(use), use.warning(), use.cost, use.uses_left, use.feature.target == "area"
            )
        return _OPEN

    def _chance(self, use: Use) -> float | None:
        if (chance := self._chance_as_it_stands(use)) is None or not use.feature.die:
            return chance

        def chance_at(face: int) -> float:
            return self._chance_as_it_stands(replace(use, at=use.at.with_n(face))) or 0

        return chance_over_die(use.at, use.feature, chance_at)

    def _chance_as_it_stands(self, use: Use) -> float | None:
        if self._is_rolled_by_a_closed_ship(use) or (roll := use.roll()) is None:
            return None
        for other in roll.tells_of():
            if other.id not in self._known:
                return None
        if roll.d20 and roll.d20.modifiers:
            roll.d20.modifiers = [
                each for each in roll.d20.modifiers if each.secret_of is None or each.secret_of in self._known
            ]
        return roll.chance()

    def _is_rolled_by_a_closed_ship(self, use: Use) -> bool:
        """Most contests are, and their rolls then need not be gathered only to be left out."""
        test, target = use.feature.roll, use.at.target
        is_the_targets = test and not test.unless and (test.target_save or test.versus)
        return bool(is_the_targets) and isinstance(target, Ship) and target.id not in self._known

    def _from_outside(self, ship: int, move: Move) -> Preview:
        """A gambit is shown as locked only for what everyone can see. Anything else would show the sheet."""
        encounter = self._encounter
        if not isinstance(move, Gambit):
            return Preview(f"Only its own side knows what {encounter.ship(ship).name} can do.")
        if (at := self._at_the_helm.get(ship)) is None:
            at = self._at_the_helm[ship] = self._planner(Gambit, ship).at
        gambit = encounter.ruleset.features["gambit"].get(key_of(move.name))
        lock = gambit and encounter.phase == "tactical" and costs.lock_on(at, gambit, only_public=True)
        return Preview(lock.why) if lock else _OPEN
