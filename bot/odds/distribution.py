"""The odds of a dice expression: exact where that is quick, and otherwise an estimate that says so."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.odds.exact import OutOfReach, exact_weights
from bot.rules.dice import Expression, roll
from bot.rules.dice.tree import dice_in

MAX_SAMPLES = 100_000
# Work is counted and never timed, so that the same question gets the same answer on a busy machine.
# A unit is about as much as drawing one die, and this many take under a second.
_SAMPLING_WORK = 1_500_000
_WORK_PER_ROLL = 6


@dataclass(frozen=True, slots=True)
class Odds:
    mean: float
    chance: float | None
    """Of a total that meets the DC, where there is one."""
    distribution: tuple[tuple[int, float], ...]
    """Each total with its chance, from lowest to highest."""
    samples: int
    """How many rolls an estimate rests on; 0 where the odds are exact."""

    @property
    def exact(self) -> bool:
        return not self.samples


def odds(expression: Expression, dc: int | None) -> Odds:
    """The odds of one roll, however often the expression repeats. It can take a second of work."""
    samples = 0
    try:
        weights = exact_weights(expression)
    except OutOfReach:
        weights = _sample(replace(expression, repeats=1))
        samples = sum(weights.values())
    whole = sum(weights.values())
    return Odds(
        mean=sum(total * weight for total, weight in weights.items()) / whole,
        chance=None if dc is None else sum(weights[total] for total in weights if total >= dc) / whole,
        distribution=tuple((total, weights[total] / whole) for total in sorted(weights)),
        samples=samples,
    )


def _sample(expression: Expression) -> Mapping[int, int]:
    notation = str(expression)
    uniform = random.Random(notation).random
    work_per_die = 1 + max((len(dice.suffixes) for dice in dice_in(expression.root)), default=0) / 2
    work = 0.0

    def die(sides: int) -> int:
        nonlocal work
        work += work_per_die
        return int(uniform() * sides) + 1

    totals: Counter[int] = Counter()
    for _ in range(MAX_SAMPLES):
        totals[roll(expression, die)[0].total] += 1
        # The length of the notation stands for the arithmetic between the dice.
        work += _WORK_PER_ROLL + len(notation)
        if work > _SAMPLING_WORK:
            break
    return totals
