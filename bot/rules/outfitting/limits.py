"""What the book allows a ship. A breach is warned of, and allowed."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.features.context import Context
from bot.rules.outfitting.fitted import Fitting, fittings_of
from bot.rules.outfitting.prices import BASE_COSTS
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import suits
from bot.rules.packs.vocabulary import Category
from bot.rules.packs.wording import requirement_words
from bot.rules.terms import ABILITIES, Ability, Size
from bot.rules.text import counted, listed

_SLOTS: dict[Size, int] = {"tiny": 10, "small": 20, "medium": 30, "large": 50, "huge": 60, "gargantuan": 70}
_COPIES: dict[Category | None, int] = {"operation": 1, "universal": 1, "size": 1, "suite": 10}
_USUAL_MAXIMUM = 20
_MAXIMUMS: dict[tuple[Size, Ability], int] = {
    ("tiny", "dex"): 24,
    ("small", "dex"): 22,
    ("large", "con"): 22,
    ("huge", "con"): 24,
    ("gargantuan", "con"): 26,
}


class Room(NamedTuple):
    noun: str
    used: int
    most: int

    def __str__(self) -> str:
        return f"{self.noun}s {self.used}/{self.most}"


def slots_of(feature: Feature) -> int:
    """Below 0 for one that adds more than it takes."""
    return int(feature.category in BASE_COSTS) if feature.slots is None else feature.slots


def slot_words(slots: int) -> str:
    return counted(slots, "slot") if slots > 0 else f"frees {counted(-slots, 'slot')}"


def room_in(at: Context) -> tuple[Room, Room]:
    """Its slots and its suites. What only comes with a role or a tier takes neither."""
    sheet, features = at.ship.sheet, [each.feature for each in fittings_of(at) if each.name]
    return (
        Room("slot", sum(map(slots_of, features)), _SLOTS[sheet.size]),
        Room("suite", sum(each.category == "suite" for each in features), sheet.suites),
    )


def maximum_of(at: Context, ability: Ability) -> int:
    def lifted(fitting: Fitting) -> int:
        outfit = fitting.outfit
        # A file need not say where a choice went, so it may have gone here.
        chosen = max(outfit.improves) if fitting.lacks_a_choice else fitting.improved.get(ability, 0)
        return chosen + at.number(outfit.raises.get(ability, "0"))

    usual = _MAXIMUMS.get((at.ship.sheet.size, ability), _USUAL_MAXIMUM)
    return usual + sum(lifted(each) for each in fittings_of(at) if each.outfit.beyond)


def unmet(at: Context, feature: Feature) -> Iterator[str]:
    """A sentence, if it lacks a prerequisite."""
    if lacking := [need for need in feature.requires if not at.meets((need,))]:
        yield f"{feature.name} needs {listed(requirement_words(need, at.ruleset) for need in lacking)}."


def _breaches(at: Context) -> Iterator[str]:
    sheet = at.ship.sheet
    features = [each.feature for each in fittings_of(at) if each.name]
    copies = Counter(each.id for each in features)
    for feature in {each.id: each for each in features}.values():
        yield from unmet(at, feature)
        if copies[feature.id] > (most := _COPIES.get(feature.category, copies[feature.id])):
            times = "once" if most == 1 else f"{most} times"
            yield f"{feature.name} is taken only {times}, and this makes {copies[feature.id]}."
        if feature.fits and not any(suits(feature, weapon) for weapon in sheet.weapons):
            yield f"{feature.name} does nothing until the ship has a {listed(feature.fits, 'or')} weapon."
    for noun, used, most in room_in(at):
        if used > most:
            yield f"The ship uses {counted(used, noun)}, and has {most}."
    for ability, name in ABILITIES.items():
        if sheet.abilities[ability] > (most := maximum_of(at, ability)):
            yield f"{name} {sheet.abilities[ability]} is over its maximum of {most}."


def new_breaches(before: Context, after: Context) -> list[str]:
    known = set(_breaches(before))
    return [each for each in _breaches(after) if each not in known]
