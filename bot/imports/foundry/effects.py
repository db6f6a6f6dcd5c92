"""Scores, saves, skills and bonuses: what an actor stores, as its effects change it."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from bot.imports.foundry.document import Document
from bot.imports.foundry.report import Report
from bot.imports.modifications import stands_for
from bot.rules.packs.feature import Feature
from bot.rules.rolls.d20 import SAVES
from bot.rules.ships.sheet import BonusOn
from bot.rules.ships.skills import Skill
from bot.rules.terms import ABILITIES, Training
from bot.rules.text import clip

_SKILLS: dict[str, Skill] = {
    "ast": "astrogation", "bst": "boost", "dat": "data", "hid": "hide", "imp": "impress", "inf": "interfere",
    "man": "maneuvering", "men": "menace", "pat": "patch", "prb": "probe", "ram": "ram", "reg": "regulation",
    "scn": "scan", "swn": "swindle",
}  # fmt: skip
_TRAININGS: dict[float, Training] = {2: "expert", 1: "proficient", 0.5: "half"}

_SCORES = {f"abilities.{ability}.value": ability for ability in ABILITIES}
_SAVES = {f"abilities.{ability}.proficient": ability for ability in ABILITIES}
_EQUIPPED = {f"skills.{code}.value": skill for code, skill in _SKILLS.items()}
_BONUSES: dict[str, BonusOn] = {
    "attributes.ac.bonus": "defense",
    "bonuses.rwak.attack": "attack",
    "bonuses.rwak.damage": "damage",
    "bonuses.abilities.save": "save",
    **{f"abilities.{ability}.bonuses.save": save for ability, save in SAVES.items()},
    **{f"skills.{code}.bonuses.check": skill for code, skill in _SKILLS.items()},
}
_PROFICIENCY = "attributes.prof"
_UNUSED_BONUSES = (
    "attributes.init.bonus",
    *(f"attributes.hp.bonuses.{kind}" for kind in ("level", "overall", "templevel", "tempoverall")),
    "bonuses.abilities.check",
    "bonuses.abilities.skill",
    *(f"abilities.{ability}.bonuses.check" for ability in ABILITIES),
)
# Foundry hangs these on every ship's size, armor and shield. The rules apply them to all ships unasked.
_BUILT_IN = {
    "traits.di.value": ("poison", "psychic", "sonic"),
    "traits.sdi.value": ("poison", "psychic", "sonic"),
    "traits.dr.value": ("ion", "lightning", "necrotic"),
    "traits.sdr.value": ("acid", "cold", "fire", "necrotic"),
}

# The item that has one of these says as much by its name.
_BY_NAME = ("details.role", "attributes.mods.cap.max")

_CUSTOM, _MULTIPLY, _ADD, _DOWNGRADE, _UPGRADE, _OVERRIDE = range(6)
_MODES: dict[int, Callable[[float, float], float]] = {
    _MULTIPLY: operator.mul,
    _ADD: operator.add,
    _DOWNGRADE: min,
    _UPGRADE: max,
    _OVERRIDE: lambda _old, new: new,
}


def read_figures(actor: Document, features: Mapping[str, Feature], report: Report) -> dict[str, Any]:
    """The fields of a ship file that effects can change. `features` are by the names of their items."""
    figures = _stored_figures(actor, report)
    changes = []
    for effect, item in _live_effects(actor, report):
        feature = features.get(item.name) if item else None
        for change in effect["changes"].entries:
            if feature and _is_played_by(feature, _path(change)):
                report.add("Played by the book's rule, in place of Foundry's bonus", feature.name)
                _drop_typed_bonus(_path(change), feature, figures, report)
            else:
                changes.append((effect, change))
    for effect, change in sorted(changes, key=lambda pair: _priority(pair[1])):
        _apply(change, effect.name, figures, report)

    def within(path: str, least: int, most: int) -> int:
        kept = int(min(most, max(least, figures[path])))
        if kept != figures[path]:
            report.add("Changed to the nearest figure allowed", f"{path} from {figures[path]:g} to {kept}")
        return kept

    return {
        "abilities": {ability: within(path, 1, 30) for path, ability in _SCORES.items()},
        "proficiency": within(_PROFICIENCY, 0, 12),
        "saves": [ability for path, ability in _SAVES.items() if figures[path] >= 1],
        "skills": {skill: level for path, skill in _EQUIPPED.items() if (level := _training(figures[path]))},
        "bonuses": {roll: within(path, -100, 100) for path, roll in _BONUSES.items() if figures[path]},
    }


def _training(multiplier: float) -> Training | None:
    return next((training for least, training in _TRAININGS.items() if multiplier >= least), None)


def stored(actor: Document, path: str) -> Document:
    """A field of the actor, from whichever of the module's places holds it."""
    # Foundry drops what a vehicle does not have, such as skills, so the module keeps a copy in its flags.
    roots = ("system", "system.attributes", "flags.sw5e.legacyStarshipActor.system")
    return next((found for root in roots if (found := actor[root][path]).raw is not None), Document(None))


def _stored_figures(actor: Document, report: Report) -> dict[str, float]:
    figures: dict[str, float] = {
        **dict.fromkeys(_SCORES, 10),
        **dict.fromkeys((*_SAVES, *_EQUIPPED, *_BONUSES), 0),
        _PROFICIENCY: 2,
    }
    for path in figures:
        field = stored(actor, path)
        # The module gives a new ship a proficiency of 0, as it has no crew yet.
        if path == _PROFICIENCY and field.number == 0:
            continue
        if field.number is not None:
            figures[path] = field.number
        elif field or path in _SCORES:
            report.add("Left at the default, as the file gives no plain number", path)
    unused = (path for path in _UNUSED_BONUSES if (bonus := stored(actor, path)) and bonus.number != 0)
    report.add("Bonuses left to the table", *unused)
    return figures


def _live_effects(actor: Document, report: Report) -> Iterator[tuple[Document, Document]]:
    """Each with the item that it comes from, if any."""
    items = actor["items"].entries
    by_id = {item["_id"].text: item for item in items if item["_id"].text}
    origins = [(effect, effect["origin"].text.rpartition(".")[2]) for effect in actor["effects"].entries]
    effects = [(effect, by_id.get(origin, Document(None))) for effect, origin in origins]
    # Where the actor has its own copy of an item's effect, that is the one that people edit.
    copied = {origin for _, origin in origins} - {""}
    effects += [
        (effect, item)
        for item in items
        if item["_id"].text not in copied
        for effect in item["effects"].entries
    ]
    for effect, item in effects:
        if effect["disabled"].word in ("true", "1"):
            report.add("Effects that are switched off in Foundry, and not in the figures", effect.name)
        else:
            yield effect, item


def _path(change: Document) -> str:
    return change["key"].text.removeprefix("system.").removeprefix("data.")


def _bonus_meant(path: str) -> str:
    """Some of the module's effects name a save's total in place of its bonus."""
    return path if path in _BONUSES else path.replace(".save", ".bonuses.save")


def _is_played_by(feature: Feature, path: str) -> bool:
    """Put on the sheet as well, this bonus would count twice."""
    bonus = _BONUSES.get(_bonus_meant(path))
    return bonus is not None and stands_for(feature, bonus)


def _drop_typed_bonus(path: str, feature: Feature, figures: dict[str, float], report: Report) -> None:
    """An effect on a save's total does nothing in Foundry, so people type its bonus in."""
    if path not in _BONUSES and figures[meant := _bonus_meant(path)] > 0:
        bonus = f"{_BONUSES[meant]} {figures[meant]:+g} ({feature.name})"
        report.add("Taken to stand for a feature that is played, and left out", bonus)
        figures[meant] = 0


def _priority(change: Document) -> float:
    """Foundry's own order: by priority, which is ten times the mode unless stated."""
    priority = change["priority"].number
    return change["mode"].whole * 10 if priority is None else priority


def _apply(change: Document, effect: str, figures: dict[str, float], report: Report) -> None:
    path, value, mode = _path(change), change["value"], change["mode"].whole
    # What a custom change does is up to the game system. On a bonus, this one adds.
    combine = _MODES.get(_ADD if mode == _CUSTOM and path in _BONUSES else mode)
    if path in figures and combine and value.number is not None:
        figures[path] = combine(figures[path], value.number)
    elif path in figures or path.startswith(("abilities.", "skills.", "bonuses.")):
        report.add("Effects that could not be read", f"{effect} ({clip(path, 40)} {clip(value.text, 40)})")
    elif path and path not in _BY_NAME and value.text not in _BUILT_IN.get(path, ()):
        subject = path.removeprefix("attributes.").removeprefix("details.").partition(".")[0]
        report.add("Effects on what Crosshairs does not track", f"{effect} ({clip(subject, 40)})")
