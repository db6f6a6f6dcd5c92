"""From the names on a sheet or a character to the features that they stand for."""

import re
from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bot.rules.names import key_of, matches
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import Held
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.weapons import Weapon

if TYPE_CHECKING:
    from bot.rules.packs.ruleset import Ruleset

_NOTED = re.compile(r"(.+?) ?\((.*)\)")
_RANKED = re.compile(r"(.+) (\d\d?)")


def installed(ruleset: "Ruleset", name: str) -> Feature | None:
    """A note in brackets, such as the weapon that it is on, is no part of its name."""
    noted = _NOTED.fullmatch(name)
    return ruleset.named(name, for_ship=True) or (noted and ruleset.named(noted[1], for_ship=True))


def note_on(name: str) -> str:
    noted = _NOTED.fullmatch(name)
    return noted[2] if noted else ""


def learned(ruleset: "Ruleset", name: str) -> Held | None:
    """A deployment has its rank after its name."""
    if feature := ruleset.named(name, for_ship=False):
        return Held(feature)
    ranked = _RANKED.fullmatch(name)
    feature = ranked and ruleset.named(ranked[1], for_ship=False)
    return Held(feature, int(ranked[2])) if ranked and feature and feature.category == "deployment" else None


def copies(ruleset: "Ruleset", names: Iterable[str]) -> Iterator[Held]:
    found = [feature for name in names if (feature := installed(ruleset, name))]
    tally = Tally(feature.id for feature in found)
    return (Held(feature, tally[feature.id]) for feature in found)


def suits(feature: Feature, weapon: Weapon) -> bool:
    return any(word in (weapon.category, weapon.damage_type) or weapon.has(word) for word in feature.fits)


def mounts(ruleset: "Ruleset", sheet: Sheet) -> dict[int, tuple[str, ...]]:
    """Each weapon's modifications. A copy goes on the weapon that it names, else on one with the fewest."""
    mounted: dict[int, list[str]] = {}
    for name in sorted(sheet.modifications, key=lambda name: not _NOTED.fullmatch(name)):
        if (feature := installed(ruleset, name)) and feature.fits:
            suited = [id_ for id_, weapon in sheet.fitted.items() if suits(feature, weapon)]
            note, names = note_on(name), ((sheet.weapon_names[id_], id_) for id_ in suited)
            named = [id_ for _, id_ in matches(note, names)] if note else []
            if suited:
                best = min(named or suited, key=lambda id_: mounted.get(id_, []).count(feature.name))
                mounted.setdefault(best, []).append(feature.name)
    return {id_: tuple(names) for id_, names in mounted.items()}


def with_included(ruleset: "Ruleset", held: Iterable[Held], tier: int | None = None) -> Iterator[Held]:
    """Every clause of these and of what comes with them, at the ship's `tier` or else at their own number."""
    waiting, seen = list(held), set()
    for feature, n in waiting:
        if feature.id not in seen:
            seen.add(feature.id)
            yield from (Held(clause, n) for clause in feature.clauses)
            included = (ruleset.grantable.get(key_of(name)) for name in feature.includes)
            level = n if tier is None else tier
            waiting += [Held(each, n) for each in included if each and each.level <= level]
