"""A whole Foundry actor, put into the fields of a ship file."""

from collections.abc import Mapping
from typing import Any

from bot.imports.foundry.armament import is_armament, read_armament
from bot.imports.foundry.document import Document
from bot.imports.foundry.effects import read_figures, stored
from bot.imports.foundry.report import Report
from bot.imports.ship_file import read_sheet
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import MAX_MODIFICATIONS, Sheet
from bot.rules.ships.skills import Skill
from bot.rules.terms import GENERATORS, PLATINGS, Size, Training
from bot.rules.text import MAX_NAME

SHIP_TYPES = ("starship", "vehicle")
MAX_ITEMS = 2_000

_NEW_VEHICLE_ARMOR_CLASS = 10
_SIZES: dict[str, Size] = {
    "tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan",
}  # fmt: skip
# Foundry's type for each, the figure that tells its three makes apart, and that figure for each make.
_PROTECTIONS: dict[str, tuple[str, str, dict[str, float]]] = {
    "armor": ("starship", "dmgred.value", {word: plating.reduction for word, plating in PLATINGS.items()}),
    "shield": (
        "ssshield",
        "capx.value",
        {word: float(generator.capacity) for word, generator in GENERATORS.items() if generator.capacity},
    ),
}


def read_actor(export: Mapping[str, object]) -> tuple[Sheet, tuple[str, ...]]:
    """The sheet, and a sentence on each kind of thing that was left out or assumed."""
    actor, report = Document(export), Report()
    if not actor["system.abilities"]:
        raise Refusal(
            "This Foundry file has no ability scores where version 10 and later keep them. "
            "Open the ship in a current Foundry and choose Export Data again."
        )
    items = actor["items"].entries
    if len(items) > MAX_ITEMS:
        raise Refusal(
            f"This Foundry ship has more than {MAX_ITEMS:,} items. Unload some cargo and export again."
        )
    if len(actor["name"].text) > MAX_NAME:
        report.add(f"Shortened to {MAX_NAME} characters", "the ship's name")
    elif not actor["name"].text:
        report.add("Assumed, as the file does not say", f"the name {actor.name}")
    size, tier = _size_and_tier(actor, items, report)
    figures = read_figures(actor, report)
    others = [item for item in items if not is_armament(item) and not _frame(item)]
    fields = {
        "name": actor.name,
        "size": size,
        "tier": tier,
        **figures,
        **_stated_points(actor, report),
        "defense": _stated_defense(actor, figures["bonuses"].get("defense", 0), report),
        "weapons": read_armament(items, size, report),
        **_fittings(others, figures["skills"], report),
    }
    deployment = stored(actor, "attributes.deployment")
    if deployment["pilot.value"] or deployment["crew.items"]:
        report.add("Left out, as the file only points to them", "the deployed crew")
    return read_sheet(fields), report.sentences()


def _frame(item: Document) -> Document:
    """What the size item says, if this is it."""
    return item["system"] if item["type"].word == "starshipsize" else item["flags.sw5e.legacyStarshipSize"]


def _size_and_tier(actor: Document, items: list[Document], report: Report) -> tuple[Size, int]:
    frame = next(filter(None, map(_frame, items)), Document(None))
    sizes = [frame["size"], frame["identifier"], stored(actor, "traits.size")]
    tiers = [frame["tier"], stored(actor, "details.tier")]
    if actor["type"].word == "vehicle":
        # A vehicle's size item is a relic of its migration, which later edits do not reach.
        sizes.reverse()
        tiers.reverse()
    words = [size.word for size in sizes]
    size = next((size for word in words for code, size in _SIZES.items() if word in (code, size)), None)
    tier = next((tier.whole for tier in tiers if tier.number is not None), None)
    if size is None:
        report.add("Assumed, as the file does not say", "Medium size")
    if tier is None:
        report.add("Assumed, as the file does not say", "tier 0")
    return size or "medium", tier or 0


def _stated_defense(actor: Document, bonus: int, report: Report) -> int | None:
    armor_class = actor["system.attributes.ac"]
    method, flat = armor_class["calc"].word, armor_class["flat"].whole
    if method == "custom":
        report.add("Replaced by the usual Defense", "the custom armor class formula")
    elif method == "flat" and flat == _NEW_VEHICLE_ARMOR_CLASS and actor["type"].word == "vehicle":
        report.add("Replaced by the usual Defense", f"the armor class of {flat} that every new ship has")
    elif method == "flat" and flat > 0:
        return flat
    elif method == "natural" and flat > 0:
        return flat + bonus
    return None


def _stated_points(actor: Document, report: Report) -> dict[str, int]:
    """Hull and shields. Foundry stores 0 or null where it works them out."""
    points = actor["system.attributes.hp"]
    figures = {"hull": points["max"].whole, "shields": points["tempmax"].whole}
    for now, most, noun in (("value", "hull", "Hull"), ("temp", "shields", "shields")):
        if points[now].number is not None and points[now].whole < figures[most]:
            report.add(
                "Imported at full strength", f"{noun} ({points[now].whole} of {figures[most]} in the file)"
            )
    return {key: figure for key, figure in figures.items() if figure > 0}


def _fittings(items: list[Document], skills: Mapping[Skill, Training], report: Report) -> dict[str, Any]:
    """Armor, shield and modifications. Every other item is named in the report."""
    fittings: dict[str, Any] = {}
    modifications = []
    # Equipped first, so that a spare in the hold does not take the place of the one in use.
    for item in sorted(
        items, key=lambda item: item["type"].word == "equipment" and not item["system.equipped"]
    ):
        if item["type"].word == "starshipmod" or item["flags.sw5e.legacyStarshipMod"]:
            modifications.append(item.name)
        elif (fitting := _protection(item)) and fitting[0] not in fittings:
            fittings[fitting[0]] = fitting[1]
        elif item["system.type.value"].word == "starshipaction":
            report.add("Replaced by the actions of Crosshairs", "Foundry's standard ship actions")
        elif item["type"].word in ("feat", "spell", "power"):
            report.add("Features left to the table, but for their effects on figures", item.name)
        else:
            report.add("Equipment and cargo left out", item.name)
    report.add(f"Left out, past {MAX_MODIFICATIONS} modifications", *modifications[MAX_MODIFICATIONS:])
    return fittings | {"modifications": modifications[:MAX_MODIFICATIONS]}


def _protection(item: Document) -> tuple[str, str] | None:
    """The field and the word for a suit of armor or a shield: by its name or, if renamed, by its rating."""
    if item["type"].word != "equipment":
        return None
    name = fold(item.name).replace(" ", "-")
    for field, (kind, rated_by, ratings) in _PROTECTIONS.items():
        if item["system.type.value"].word == kind or name in (f"{word}-{field}" for word in ratings):
            rating = item["system.attributes"][rated_by].number
            named = [word for word in ratings if word in name]
            rated = [word for word in ratings if rating is not None and abs(ratings[word] - rating) < 0.05]
            return next(((field, word) for word in named + rated), None)
    return None
