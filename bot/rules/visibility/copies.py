"""Ships that share a name but for its number. That is all that goes by, so it gives nothing away."""

import re
from collections.abc import Iterable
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
    """By their numbers, a run of them as a range. Any that are not all copies are listed in full."""
    distinct = list(dict.fromkeys(names))
    split = [split_number(name) for name in distinct]
    numbers = sorted(number for stem, number in split if number and stem == split[0][0])
    if len(numbers) < max(2, len(distinct)):
        return listed(distinct)
    words: list[str] = []
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        span = [str(number) for _, number in run]
        words += [f"{span[0]}–{span[-1]}"] if len(span) >= _SHORTEST_RANGE else span
    return f"{split[0][0]} {listed(words)}"
