"""A whole Foundry actor, put into the fields of a ship file."""

from collections.abc import Mapping

from bot.imports.foundry.armament import is_armament, read_armament
from bot.imports.foundry.crew import is_training, with_training
from bot.imports.foundry.document import Document
from bot.imports.foundry.effects import read_figures, stored
from bot.imports.foundry.fittings import read_fittings, with_tier_features
from bot.imports.foundry.report import Report
from bot.imports.ship_file import read_sheet
from bot.rules.outfitting.fitted import Packs
from bot.rules.packs.ruleset import ruleset_of
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Size
from bot.rules.text import MAX_NAME, counted

SHIP_TYPES = ("starship", "vehicle")
MAX_ITEMS = 2_000

_NEW_VEHICLE_ARMOR_CLASS = 10
_SIZES: dict[str, Size] = {
    "tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan",
}  # fmt: skip


def read_actor(
    export: Mapping[str, object], packs: Packs, *, damage: bool
) -> tuple[Sheet, tuple[str, ...], Condition | None]:
    """The sheet, a sentence on each kind of thing left out or assumed, and its `damage` if wanted."""
    actor, report, ruleset = Document(export), Report(), ruleset_of("default", packs)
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
    others = [item for item in items if not (is_armament(item) or _frame(item) or is_training(item, ruleset))]
    fittings, features = read_fittings(others, ruleset, report)
    figures = read_figures(actor, features, report)
    fields = {
        "name": actor.name,
        "size": size,
        "tier": tier,
        **figures,
        **_stated_points(actor),
        "defense": _stated_defense(actor, figures["bonuses"].get("defense", 0), report),
        "weapons": read_armament(items, size, report),
        **fittings,
    }
    deployment = stored(actor, "attributes.deployment")
    if deployment["pilot.value"] or deployment["crew.items"]:
        report.add("Left out, as the file only points to them", "the deployed crew")
    sheet = with_training(
        with_tier_features(read_sheet(fields, packs), packs, report), items, ruleset, report
    )
    condition = _condition(actor, sheet, report, wanted=damage)
    return sheet, report.sentences(), condition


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


def _stated_points(actor: Document) -> dict[str, int]:
    """Hull and shields. Foundry stores 0 or null where it works them out."""
    points = actor["system.attributes.hp"]
    figures = {"hull": points["max"].whole, "shields": points["tempmax"].whole}
    return {key: figure for key, figure in figures.items() if figure > 0}


def _condition(actor: Document, sheet: Sheet, report: Report, *, wanted: bool) -> Condition | None:
    """The Hull, shields and dice that the file has used up."""
    points = actor["system.attributes.hp"]
    frame = next(filter(None, map(_frame, actor["items"].entries)), Document(None))
    lost = {}
    for key, most, noun in (("value", sheet.max_hull, "Hull"), ("temp", sheet.max_shields, "shields")):
        left = most if points[key].number is None else min(most, max(0, points[key].whole))
        lost[key] = most - left
        if left < most:
            reason = (
                "Brought in as damaged" if wanted else "Imported at full strength, without the damage option"
            )
            report.add(reason, f"{noun} ({left} of {most} in the file)")
    if not wanted:
        return None
    if levels := stored(actor, "attributes.systemDamage").whole:
        report.add(
            "Left for the GM to set, as the file names no system",
            counted(levels, "level") + " of system damage",
        )
    return Condition(
        hull_lost=lost["value"],
        shields_lost=lost["temp"],
        hull_dice_spent=min(sheet.hit_dice, max(0, frame["hullDiceUsed"].whole)),
        shield_dice_spent=min(sheet.hit_dice, max(0, frame["shldDiceUsed"].whole)),
    )
