"""From a fight's facts to each character's score, and to the roll that turned it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import get_args

from bot.rules.story.facts import Consequence, Fact

_RESULTS = get_args(Consequence)
# Beside a swing, where 100 is all of a side.
_DRAMA = {"objective": 60, "kill": 20, "yield": 20, "critical hit": 10, "wreck": 10}


@dataclass(slots=True)
class Score:
    shots: int = 0
    hits: int = 0
    criticals: int = 0
    damage: int = 0
    kills: int = 0
    repairs: int = 0
    contests: int = 0
    contests_won: int = 0
    saves: int = 0
    saves_made: int = 0
    checks: int = 0
    checks_passed: int = 0

    def count(self, fact: Fact) -> None:
        match fact.kind:
            case "hit" | "critical hit" | "miss":
                self.shots += 1
                self.hits += fact.kind != "miss"
                self.criticals += fact.kind == "critical hit"
            case "damage":
                self.damage += fact.amount
            case "kill":
                self.kills += 1
            case "repair":
                self.repairs += 1
            case "won contest" | "lost contest":
                self.contests += 1
                self.contests_won += fact.kind == "won contest"
            case "saved" | "failed save":
                self.saves += 1
                self.saves_made += fact.kind == "saved"
            case "passed" | "failed":
                self.checks += 1
                self.checks_passed += fact.kind == "passed"


@dataclass(slots=True)
class Moment:
    """A roll, and what came of it."""

    roll: Fact
    results: list[Fact] = field(default_factory=list)

    def led_to(self, result: Fact) -> bool:
        parties = (self.roll.ship, self.roll.other, None)
        return result.ship in parties and result.other in parties

    @property
    def damage(self) -> int:
        return sum(each.amount for each in self.results if each.other == self.victim)

    @property
    def victim(self) -> int | None:
        """A ram hurts both ships, and its target first."""
        return next((each.other for each in self.results if each.other), None)


def drama(facts: Sequence[Fact]) -> int:
    """For choosing among the lines that were said, and among the turning rolls of several fights."""
    return sum(fact.swing + _DRAMA.get(fact.kind, 0) for fact in facts)


class Scoring:
    """Of the steps that stand, given in order."""

    def __init__(self) -> None:
        self.scores: defaultdict[int, Score] = defaultdict(Score)
        """By character."""
        self.moments: list[Moment] = []
        self._open: Moment | None = None

    def add(self, facts: Sequence[Fact]) -> None:
        """Those of one step."""
        for fact in facts:
            if fact.character and fact.ship:
                self.scores[fact.character].count(fact)
            if fact.natural is not None:
                self._open = Moment(fact)
                self.moments.append(self._open)
            elif fact.kind in _RESULTS and self._open and self._open.led_to(fact):
                self._open.results.append(fact)
        # Only a critical hit can wait for a later step to say what it does.
        if self._open and (self._open.roll.kind != "critical hit" or self._open.results):
            self._open = None

    def turning_roll(self, favours: Callable[[int], bool]) -> Moment | None:
        """The one that did most for the ships that it `favours`, and to the rest."""

        def worth(moment: Moment) -> tuple[int, int]:
            swings = (
                -each.swing if favours(each.other) else each.swing for each in moment.results if each.other
            )
            goals = sum(each.kind == "objective" and favours(each.ship or 0) for each in moment.results)
            is_ours = moment.victim is not None and not favours(moment.victim)
            return sum(swings) + goals * _DRAMA["objective"], moment.damage if is_ours else 0

        best = max(self.moments, key=worth, default=None)
        return best if best and worth(best) > (0, 0) else None

    def last_win(self, ships: Sequence[int]) -> Moment | None:
        """A ship's way out opens with the last roll that it won."""
        won = (
            each for each in reversed(self.moments) if each.roll.kind in ("won contest", "passed", "saved")
        )
        return next((each for each in won if each.roll.ship in ships), None)
