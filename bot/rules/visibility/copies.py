"""Ships that share a name but for its number. That is all that goes by, so it gives nothing away."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from bot.rules.text import listed

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,2})")
_SHORTEST_RANGE = 3


@lru_cache(maxsize=4096)
def split_number(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def together(names: Iterable[str]) -> str:
    """Copies by their numbers, a run of them as a range. If all are copies, their name is said once."""
    return _together(tuple(names))


@lru_cache(maxsize=4096)
def _together(names: tuple[str, ...]) -> str:
    """Card after card names the same few."""
    numbers: dict[tuple[str, bool], list[int]] = {}
    for stem, number in map(split_number, dict.fromkeys(names)):
        numbers.setdefault((stem, number is not None), []).append(number or 0)
    words: list[str] = []
    for (stem, is_numbered), own in numbers.items():
        if not is_numbered:
            words.append(stem)
        elif len(numbers) == 1:
            words.append(f"{stem} {listed(_runs(own))}")
        else:
            words += [f"{stem} {run}" for run in _runs(own)]
    return listed(words)


def _runs(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in run]
        yield from [f"{span[0]}–{span[-1]}"] if len(span) >= _SHORTEST_RANGE else span
