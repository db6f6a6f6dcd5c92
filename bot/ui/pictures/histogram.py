"""Gathering any number of totals into few enough bars to see. Totals may be too large for floats."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

MOST_BARS = 64
# A tail that holds less than this would be a long run of bars too low to see.
_NEGLIGIBLE = 1e-5


@dataclass(frozen=True)
class Histogram:
    """Bar `n` holds the `totals_per_bar` totals, `stride` apart, that begin at `start(n)`."""

    first: int
    stride: int
    totals_per_bar: int
    chances: tuple[float, ...]

    def start(self, bar: int) -> int:
        return self.first + bar * self.stride * self.totals_per_bar

    def position(self, total: int) -> float:
        """How many bars' widths from the left edge the total lies."""
        return (2 * (total - self.first) + self.stride) / (2 * self.stride * self.totals_per_bar)


def histogram(distribution: Sequence[tuple[int, float]], dc: int | None) -> Histogram:
    """Bars for a sorted distribution. None of them mixes totals that meet the DC with totals that miss."""
    shown = _without_tails(distribution) if len(distribution) > MOST_BARS else distribution
    low, high = shown[0][0], shown[-1][0]
    stride = math.gcd(*(total - low for total, _ in shown)) or 1
    totals_per_bar = (high - low) // stride // MOST_BARS + 1
    width = stride * totals_per_bar
    first = low
    if dc is not None and low < dc <= high:
        least_success = dc + (low - dc) % stride
        first -= (low - least_success) % width
    chances = [0.0] * ((high - first) // width + 1)
    for total, chance in shown:
        chances[(total - first) // width] += chance
    return Histogram(first, stride, totals_per_bar, tuple(chances))


def _without_tails(distribution: Sequence[tuple[int, float]]) -> Sequence[tuple[int, float]]:
    running = list(accumulate(chance for _, chance in distribution))
    return distribution[
        bisect_left(running, _NEGLIGIBLE) : bisect_left(running, running[-1] - _NEGLIGIBLE) + 1
    ]
