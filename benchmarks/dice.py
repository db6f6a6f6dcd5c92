"""Parsing, rolling and formatting dice, beside the `d20` library. Run as `python -m benchmarks.dice`.

Both sides draw from `random.randrange` and make the whole Markdown line with its total. `d20` is called in
the way that is fastest for it: one `Roller`, comments off, and so its cache on. The sides take turns, and
the best round of each counts, in processor time. In "never seen" the number changes with every roll: the
modifier, or for uncommon dice the sides.
"""

import random
import time
from collections.abc import Callable, Iterator
from itertools import count, repeat

import d20  # type: ignore[import-untyped]

from bot.rules.dice import parse, roll

ROUNDS = 7
# A name, notation that both sides read alike with a place for a number, and the rolls in one round.
CASES = (
    ("one die", "1d20+{}", 2_000),
    ("advantage", "2d20kh1+1d4+{}", 1_000),
    ("suffixes and tags", "(4d6ro1kh3+2d8e8[ion]+1d20mi10)*2+{}", 400),
    ("uncommon dice", "4d{}ro1kh3+2", 500),
    ("a group", "(1d8+2, 2d6)kh1+{}", 500),
    ("40 terms", "1d6+2d8+3+1d4+" * 10 + "{}", 60),
    ("1,000 dice", "1000d6+{}", 20),
)

_PEER = d20.Roller()


def _die(sides: int) -> int:
    return random.randrange(sides) + 1


def _ours(text: str) -> str:
    [rolled] = roll(parse(text), _die)
    return f"{rolled.text} = `{rolled.total}`"


def _theirs(text: str) -> str:
    return str(_PEER.roll(text))


def _microseconds(side: Callable[[str], str], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        side(text)
    return (time.process_time() - start) / len(texts) * 1e6


def _compare(name: str, notation: str, rolls: int, numbers: Iterator[int]) -> tuple[str, str, str]:
    ours = theirs = float("inf")
    for _ in range(ROUNDS):
        texts = [notation.format(next(numbers)) for _ in range(rolls)]
        ours = min(ours, _microseconds(_ours, texts))
        theirs = min(theirs, _microseconds(_theirs, texts))
    return name, f"{theirs / ours:.1f}x", f"{ours:,.1f} µs against {theirs:,.1f} µs for d20"


def measure() -> list[tuple[str, str, str]]:
    """For each case: what was measured, how many times faster than `d20` it is, and the two timings."""
    results = []
    for name, notation, rolls in CASES:
        results.append(_compare(f"dice, {name}, repeated", notation, rolls, repeat(5)))
        results.append(_compare(f"dice, {name}, never seen", notation, rolls, count(6)))
    return results


if __name__ == "__main__":
    for what, ratio, timings in measure():
        print(f"{what:<38}{ratio:>6}  {timings}")
