"""What has changed in a sheet, a character or a condition, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from bot.rules.ships.condition import TEMPORARY_HULL, TEMPORARY_SHIELDS, Condition
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import ABILITIES, SYSTEM_STATES
from bot.rules.text import times

_FIGURES = {
    "name": "name",
    "size": "size",
    "tier": "tier",
    "armor": "armor",
    "shield": "shield",
    "max_hull": "maximum Hull",
    "max_shields": "maximum shields",
    "base_defense": "Defense",
    "reduction": "damage reduction",
    "ram_damage": "ram damage",
    "proficiency": "proficiency",
}
_UNTOLD = ("features", "doctrine", "notes", "portrait")


def _moved(old: dict[Any, Any], new: dict[Any, Any], none: object = "none") -> Iterator[str]:
    for name in old | new:
        if (was := old.get(name, none)) != (now := new.get(name, none)):
            yield f"{name} {none if was is None else was} → {none if now is None else now}"


def _swapped(old: Iterable[str], new: Iterable[str]) -> Iterator[str]:
    had, has = Counter(old), Counter(new)
    for verb, names in (("gains", has - had), ("loses", had - has)):
        yield from (f"{verb} {name}{times(count)}" for name, count in names.items())


def _figures(sheet: Sheet) -> dict[str, object]:
    return {
        **{ABILITIES[ability]: score for ability, score in sheet.abilities.items()},
        **{words: getattr(sheet, key) for key, words in _FIGURES.items()},
        **{skill.title(): training for skill, training in sheet.skills.items()},
        **{f"{on} bonus": bonus for on, bonus in sheet.bonuses.items()},
    }


def _fittings(sheet: Sheet) -> list[str]:
    return [
        *(f"{weapon.name} ({weapon.damage})" for weapon in sheet.weapons),
        *sheet.modifications,
        *(f"{ABILITIES[ability]} saves" for ability in sheet.saves),
        *(f"free {gambit}" for gambit in sheet.free_gambits),
        *(f"{system} system" for system in sheet.systems),
    ]


def character_words(old: Character, new: Character) -> list[str]:
    """With no name in them, which is its player's to erase."""
    was, now = (
        each.model_dump(include={"proficiency", "rank", "piloting", "rerolls"}) | each.modifiers
        for each in (old, new)
    )
    return [*_moved(was, now), *_swapped(old.features, new.features)]


def _crew_words(old: Sheet, new: Sheet) -> Iterator[str]:
    """A sheet lists its default crew as soon as one of them is changed, but they were aboard before."""
    if not (old.crew or new.crew):
        return
    seats = ([f"{member.name} ({member.seat})" for member in sheet.complement] for sheet in (old, new))
    yield from _swapped(*seats)
    had = {member.name: member for member in old.complement}
    for member in new.complement:
        for words in character_words(had.get(member.name, member), member):
            yield f"{member.name}: {words}"


def sheet_words(old: Sheet, new: Sheet) -> list[str]:
    words = [*_moved(_figures(old), _figures(new)), *_swapped(_fittings(old), _fittings(new))]
    words += _crew_words(old, new)
    words += [f"new {key}" for key in _UNTOLD if getattr(old, key) != getattr(new, key)]
    weapons = {(weapon.name, weapon.damage) for weapon in old.weapons}
    altered = (
        each for each in new.weapons if (each.name, each.damage) in weapons and each not in old.weapons
    )
    return words + [f"{weapon.name} is altered" for weapon in altered] or ["a detail changes"]


def _wear(sheet: Sheet, condition: Condition) -> dict[str, int]:
    return {
        "Hull": sheet.max_hull - condition.hull_lost,
        "shields": sheet.max_shields - condition.shields_lost,
        "temporary Hull": condition.until_encounter.get(TEMPORARY_HULL, 0),
        "temporary shields": condition.until_encounter.get(TEMPORARY_SHIELDS, 0),
        "Hull Dice": sheet.hit_dice - condition.hull_dice_spent,
        "Shield Dice": sheet.hit_dice - condition.shield_dice_spent,
        "rounds fired": sum(condition.rounds_fired.values()),
    }


def condition_words(sheet: Sheet, old: Condition, new: Condition) -> list[str]:
    was, now = ({name: SYSTEM_STATES[level] for name, level in each.systems.items()} for each in (old, new))
    had, has = ([effect.name for effect in each.effects if not effect.private] for each in (old, new))
    words = [*_moved(_wear(sheet, old), _wear(sheet, new)), *_moved(was, now, SYSTEM_STATES[0])]
    return [*words, *_swapped(had, has)] or ["uses and counters change"]
