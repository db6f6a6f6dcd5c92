"""Finding what someone meant by a typed name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME, clip, listed

T = TypeVar("T")
W = TypeVar("W", bound=str)

_SUGGESTIONS = 5
_ABOUT_AS_NEAR = 20
"""In points of likeness, out of 100."""
_NUMERALS = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v"}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: any letter case, spacing or style of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def nearest(typed: str, names: Iterable[str], limit: int = _SUGGESTIONS, least: int = 0) -> list[str]:
    """The nearest, and those that are about as near."""
    ranked = process.extract(
        typed, list(names), scorer=fuzz.WRatio, processor=fold, limit=limit, score_cutoff=least
    )
    return [name for name, score, _index in ranked if score >= ranked[0][1] - _ABOUT_AS_NEAR]


def matches(typed: str, candidates: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The best kind of match that there is: exact, else by prefix, else from the start of any word."""
    wanted = fold(typed)
    close = [(folded, (name, value)) for name, value in candidates if wanted in (folded := fold(name))]
    word = re.compile(rf"(?<!\w){re.escape(wanted)}")
    return (
        [entry for folded, entry in close if folded == wanted]
        or [entry for folded, entry in close if folded.startswith(wanted)]
        or [entry for folded, entry in close if word.search(folded)]
    )


def _first_different(found: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """One more than are suggested, at most, and one name for a thing that has several."""
    different: list[tuple[str, T]] = []
    for name, value in found:
        if len(different) <= _SUGGESTIONS and all(value != other for _, other in different):
            different.append((name, value))
    return different


def pick(typed: str, candidates: Iterable[tuple[str, T]], noun: str) -> T:
    """The one candidate that `typed` names. Never a guess: anything else is refused with the nearest."""
    known = list(candidates)
    found = _first_different(matches(typed, known))
    shown = clip(typed.strip(), MAX_NAME)
    if len(found) == 1:
        return found[0][1]
    if found:
        names = [name for name, _ in found[:_SUGGESTIONS]] + ["another"] * (len(found) > _SUGGESTIONS)
        raise Refusal(
            f"“{shown}” could be {listed(names, 'or')}. Type more of the name, or pick from the list."
        )
    if not known:
        raise Refusal(f"There is no {noun} to choose from here.")
    near = nearest(shown, (name for name, _ in known))
    raise Refusal(f"No {noun} is called “{shown}”. The nearest: {listed(near, 'or')}.")


def pick_word(typed: str, words: Iterable[W], noun: str) -> W:
    """For things that are known by their name alone."""
    return pick(typed, ((word, word) for word in words), noun)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The form in which 'Scanner, Mk I', 'Scanner Mark I' and 'scanner_mk1' are one feature."""
    words = " ".join(re.findall(r"[^\W_]+", fold(name)))
    return re.sub(
        r"\b(?:mark|mk) ?([1-5]|[iv]+)\b", lambda mark: f"mk {_NUMERALS.get(mark[1], mark[1])}", words
    )


def told_apart(named: Sequence[tuple[int, str, int]]) -> dict[int, str]:
    """Of each id, name and distance. Namesakes get their ids, but for one that is nearer than all others."""
    distances: dict[str, list[int]] = {}
    for _, name, distance in named:
        distances.setdefault(fold(name), []).append(distance)
    alone_at = {name: min(found) for name, found in distances.items() if found.count(min(found)) == 1}
    return {
        id_: name if alone_at.get(fold(name)) == distance else f"{name} #{id_}"
        for id_, name, distance in named
    }
