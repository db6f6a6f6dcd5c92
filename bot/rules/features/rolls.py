"""The roll that decides a feature."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from bot.rules.encounter import Obstacle
from bot.rules.features import groups
from bot.rules.features.applied import Applied, Quantity, spend, total_of
from bot.rules.features.causes import Cause
from bot.rules.features.context import THE_GM, Context
from bot.rules.features.costs import needed_waiver
from bot.rules.features.training import RollName
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Test
from bot.rules.rolls import d20
from bot.rules.rolls.d20 import SAVES, D20Roll
from bot.rules.rolls.pools import chance_of_at_least, roll_quantity
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.terms import Edge
from bot.rules.visibility.events import EventPart, Roll, Secret

Judge = Callable[[Step, D20Roll, Roll, int], Roll]
"""A roll that has been told of and must meet a total, once its ship has had the chance to react."""

Lead = tuple[str, tuple[EventPart, ...]]
"""The words that a line opens with."""

_BEYOND_ANY_ROLL = 1_000


def as_rolled(step: Step, pending: D20Roll, roll: Roll, needed: int) -> Roll:
    return roll


@dataclass(slots=True)
class FeatureRoll:
    """A feature's roll that has not been made yet. It has `d20` or `dice`, or neither if it is sure."""

    at: Context
    d20: D20Roll | None = None
    dice: Quantity | None = None
    dc: int | None = None
    versus: D20Roll | None = None
    by_target: bool = False
    dc_tells_of: Literal["ship", "target", "opponents"] | None = None
    """Whose figures the DC would give away."""
    added: Sequence[Applied] = ()
    """To its `dice`."""

    @property
    def is_sure(self) -> bool:
        return self.d20 is None and self.dice is None

    def chance(self) -> float | None:
        """That the feature works. None where there is nothing to beat."""
        if self.is_sure:
            return 1.0
        if self.d20 and self.versus:
            return self.d20.chance_against(self.versus)
        if self.dc is None:
            return None
        if self.dice:
            dice = self.dice.dice + tuple(pair for each in self.added for pair in each.dice)
            return chance_of_at_least(dice, self.dc - self.dice.flat - total_of(self.added))
        assert self.d20
        if "attack roll" in self.d20.tags and not self.d20.fails:
            twenty = self.d20.twenty
            return min(twenty.chance(2), max(twenty.chance(20), self.d20.chance(self.dc)))
        return 1 - self.d20.chance(self.dc) if self.by_target else self.d20.chance(self.dc)

    def tells_of(self) -> list[Ship]:
        """The other ships whose figures its chance would give away."""
        if self.dc_tells_of == "opponents":
            return self.at.encounter.opponents(self.at.ship)
        if self.dc_tells_of == "target":
            return groups.recipients(self.at, "target")
        theirs = self.versus or (self.d20 if self.by_target else None)
        return [theirs.ship] if theirs else []

    def aided(self, edge: Edge | None, bonus: str | None) -> "FeatureRoll":
        if self.d20:
            (self.d20.hindered if self.by_target else self.d20.aided)(edge, bonus)
        return self

    def succeeds(
        self, step: Step, name: EventPart, lead: Lead | None = None, judge: Judge = as_rolled
    ) -> bool:
        """Make the roll. Its total is left in the context, as the amount."""
        if self.dice:
            rolled = roll_quantity(step, self.at.ship, "feature", self.dice, self.added, least=None)
            spend(self.added)
            self._note(sum(rolled.faces))
            self.at.amount, passed = rolled.total, self.dc is None or rolled.total >= self.dc
            if self.dc is None:
                # Dice with a DC only decide whether it works, as a 5 or 6 on a d6 does.
                self.at.own_total = rolled.total
            words, parts = lead or ("↳ {}", (self.at.ship,))
            self._tell(
                step,
                words + (", rolling {}" if lead else " rolls {}"),
                (*parts, rolled),
                passed,
                bold=bool(lead),
            )
            return passed
        if self.d20 is None:
            return not self.by_target

        roll = self.d20.roll(step)
        self.at.amount = roll.total
        self._note(roll.natural)
        if lead is None:
            words, parts = "↳ {}'s {}: {}", (self.d20.ship, self.d20.label, roll)
        elif name == self.d20.label:
            words, parts = lead[0] + ": {}", (*lead[1], roll)
        else:
            words, parts = lead[0] + ", rolling {}: {}", (*lead[1], self.d20.label, roll)
        if self.versus:
            return self._contest(step, name, (words, parts), roll, judge)
        needed = self.dc
        if needed is not None and "attack roll" in self.d20.tags:
            needed = {1: _BEYOND_ANY_ROLL, 20: -_BEYOND_ANY_ROLL}.get(roll.natural, needed)
        if step.is_read:
            self._tell(step, words, parts, needed is None or roll.beats(needed), bold=bool(lead))
        return self._settle(step, roll, needed, judge)

    def _settle(self, step: Step, roll: Roll, needed: int | None, judge: Judge) -> bool:
        assert self.d20 is not None
        if needed is not None:
            roll = judge(step, self.d20, roll, needed)
        if not self.by_target:
            self.at.own_total = roll.total
        return needed is None or roll.beats(needed)

    def _note(self, natural: int) -> None:
        if self.at.cause:
            self.at.cause.natural = natural

    def _tell(
        self, step: Step, words: str, parts: tuple[EventPart, ...], passed: bool, *, bold: bool
    ) -> None:
        if self.dc is None:
            step.tell(words, *parts)
            return
        dc = f" against DC {self.dc}"
        whose = {"ship": self.at.ship, "target": self.at.target, "opponents": None}
        against: EventPart = dc
        if self.dc_tells_of:
            against = Secret(owner.id if (owner := whose[self.dc_tells_of]) else THE_GM, dc)
        step.tell(
            words + ("{}, **{}**." if bold else "{}, {}."),
            *parts,
            against,
            "success" if passed else "failure",
        )

    def _contest(self, step: Step, name: EventPart, lead: Lead, roll: Roll, judge: Judge) -> bool:
        assert self.d20 is not None
        assert self.versus is not None
        theirs = self.versus.roll(step)
        needed = -_BEYOND_ANY_ROLL if theirs.fails else theirs.total + 1
        tied = roll.total == theirs.total and not roll.fails
        verdict = "success" if roll.beats(needed) else "a tie, so no change" if tied else "failure"
        step.tell(lead[0], *lead[1])
        step.tell("↳ {}'s {}: {}. {}: **{}**.", self.versus.ship, self.versus.label, theirs, name, verdict)
        if self._settle(step, roll, needed, judge):
            return True
        step.set_off(self.versus.at.by(None), "wins a check")
        return False


def _check_name(at: Context, test: Test) -> RollName:
    if test.check == "search":
        return "probe" if at.number("hiding places") else "scan"
    if test.check == "objective":
        return at.objective.skill if at.objective else "scan"
    assert test.check != "attack", "an attack is no check"
    return test.check or SAVES[test.save or "dex"]


def _is_set_by_target(test: Test) -> bool:
    """An obstacle has no figures to set a DC by, so its own DC stands in."""
    return test.dc is None or any(figure.of_target for figure in parse_amount(test.dc).figures)


def line_up(at: Context, feature: Feature, test: Test, *, stand_in: bool = False) -> FeatureRoll:
    encounter, target = at.encounter, at.target
    lined = FeatureRoll(at, by_target=test.target_save is not None)
    needs_ship = lined.by_target or test.versus not in (None, "passive scan")
    if (test.unless and at.meets(test.unless)) or (needs_ship and not isinstance(target, Ship)):
        return lined

    if test.dice:
        lined.dice, lined.added = at.quantity(test.dice), at.modifiers(feature.names)
    elif test.target_save:
        lined.d20 = d20.gather_roll(at.reversed(), SAVES[test.target_save])
        lined.d20.modifiers += at.modifiers(("forced save",)) if at.weapon_id is None else []
    elif test.check == "attack":
        lined.d20 = d20.gather_attack(at, also=feature.names)
    elif stand_in and at.member:
        lined.d20 = d20.stand_in(at, _check_name(at, test))
    else:
        lined.d20 = d20.gather_roll(at.with_weapon(None), _check_name(at, test), also=feature.names)
    if lined.d20 and test.modifiers:
        lined.d20.modifiers += [at.applied(feature, each) for each in test.modifiers if at.meets(each.needs)]

    if test.versus == "passive scan":
        scans = (d20.unaimed_roll(encounter, other, "scan").passive for other in encounter.opponents(at.ship))
        lined.dc, lined.dc_tells_of = max(scans, default=0) + 1, "opponents"
    elif test.versus in ("defense", "hull"):
        theirs = at.reversed()
        lined.dc = theirs.defense if test.versus == "defense" else theirs.ship.hull + 1
        lined.dc_tells_of = "target"
    elif test.versus:
        lined.versus = d20.gather_roll(at.reversed(), test.versus)
    elif isinstance(target, Obstacle) and feature.kind == "gambit" and _is_set_by_target(test):
        lined.dc = target.dc
    elif test.dc:
        lined.dc, figures = at.number(test.dc), parse_amount(test.dc).figures
        if feature.kind == "effect" and Figure("n") in figures:
            # An effect's number is the DC of whichever ship imposed it.
            lined.dc_tells_of = "opponents"
        elif not at.ruleset.is_public(figures):
            lined.dc_tells_of = "ship"
    elif at.objective:
        lined.dc = at.objective.dc
    return lined


def _die_of(at: Context, feature: Feature) -> tuple[int, list[Applied]]:
    """Its sides, and whatever else changes how it is rolled."""
    waiver = needed_waiver(at, feature)
    applied = replace(at, cause=Cause(set(feature.as_a_cause))).modifiers(("die",))
    sides = waiver.modifier.waives if waiver else max(1, at.die + total_of(applied))
    return sides, [each for each in applied if not each.bonus]


def chance_over_die(at: Context, feature: Feature, chance_at: Callable[[int], float]) -> float:
    """Of what depends on a feature's die, which is yet to be rolled. `chance_at` is given a face."""
    sides, _ = _die_of(at, feature)
    lowest, highest = chance_at(1), chance_at(sides)
    # Most such dice are for the damage alone.
    return lowest if lowest == highest else fmean([lowest, *map(chance_at, range(2, sides)), highest])


def roll_die(step: Step, at: Context, feature: Feature) -> None:
    """The die of a feature that has one. What it shows becomes the context's `n`."""
    sides, changes = _die_of(at, feature)
    if sides > 1:
        rolled = roll_quantity(step, at.ship, f"die {feature.key}", Quantity(((1, sides),), []), changes)
        spend(changes)
        step.tell("↳ Its die: {}", rolled)
        at.n = rolled.total
    else:
        at.n = 1
    if at.cause:
        at.cause.note(lowest_face=at.n == 1, highest_face=at.n == sides)
