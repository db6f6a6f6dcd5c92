"""As much of a faulty pack as can be read, so that one refusal names faults of every sort."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.imports.faults import Faults, Place, faults_in
from bot.imports.pack_checks.names import Unknown
from bot.rules.names import key_of
from bot.rules.packs.pack import Features

# Leaving a key out can leave the table that held it short of one, and each pass mends one level of that.
_MOST_PASSES = 4


@dataclass(frozen=True, slots=True)
class Draft:
    name: str
    features: Features
    """The whole pack, if it has no `faults`."""
    faults: Faults
    """Of its keys and their values."""
    unread: frozenset[str] = frozenset()
    """The keys of the features that are not all there."""

    def sure_of(self, found: Faults) -> Faults:
        """Of the faults found in its features, those that cannot come from what had to be left out."""
        partial = {place[:2] for place in self.faults}
        return {
            place: problem
            for place, problem in found.items()
            if (
                not self._may_mean_unread(problem.word)
                if isinstance(problem, Unknown)
                else place[:2] not in partial
            )
        }

    def _may_mean_unread(self, word: str) -> bool:
        """`chosen` is a system only by a feature's `target`, which may be what is faulty."""
        key = key_of(word)
        meant = {key, key.removeprefix("by "), key.removesuffix(" damage")}
        return bool(self.unread) and (key == "chosen" or not self.unread.isdisjoint(meant))


def faulty_draft(document: Mapping[str, object], fields: dict[str, Any], faults: Faults) -> Draft:
    """`fields` is the `document` respelled, and loses its faulty keys."""
    unread = frozenset(key_of(name) for place in faults for name in _names_at(place, document, fields))
    kinds = {kind: entries for kind, entries in fields.items() if kind in Features.model_fields}
    name = "" if ("name",) in faults else fields.get("name", "")
    return Draft(name, _readable(kinds), faults, unread)


def _names_at(place: Place, *spellings: Mapping[str, object]) -> Iterator[str]:
    """The feature that holds the place, or all those of a kind that is faulty itself."""
    if len(place) > 1:
        yield str(place[1])
        return
    for each in spellings:
        if place and isinstance(entries := each.get(str(place[0])), Mapping):
            yield from entries


def _readable(kinds: dict[str, Any]) -> Features:
    for _ in range(_MOST_PASSES):
        try:
            return Features.model_validate(kinds, strict=True)
        except ValidationError as error:
            for table, key in [_last_key(kinds, place) for place in faults_in(error)]:
                table.pop(key, None)
    return Features()


def _last_key(kinds: dict[str, Any], place: Place) -> tuple[dict[Any, Any], str | int]:
    """On the way to the place, with its table. A list goes whole, as its entries are known by number."""
    found: tuple[dict[Any, Any], str | int] = {}, ""
    value: object = kinds
    for step in place:
        if isinstance(value, dict) and step in value:
            found, value = (value, step), value[step]
        elif isinstance(value, tuple) and isinstance(step, int):
            value = value[step]
        else:
            break
    return found
