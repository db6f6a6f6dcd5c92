"""An actor's items that are neither weapons nor its frame: protection, modifications, roles and equipment."""

from typing import Any

from bot.imports.foundry.document import Document
from bot.imports.foundry.report import Report
from bot.rules.names import fold
from bot.rules.outfitting.fitted import Packs, at_rest, fittings_of, takes_the_place_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import installed
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Category
from bot.rules.ships.sheet import MAX_MODIFICATIONS, MAX_WEAPONS, Sheet
from bot.rules.terms import GENERATORS, PLATINGS

_CATEGORIES: dict[str, tuple[Category, ...]] = {
    "feat": ("role", "size"),
    "equipment": ("reactor", "coupling", "hyperdrive"),
}
# Foundry's type for each, the figure that tells its three makes apart, and that figure for each make.
_PROTECTIONS: dict[str, tuple[str, str, dict[str, float]]] = {
    "armor": ("starship", "dmgred.value", {word: plating.reduction for word, plating in PLATINGS.items()}),
    "shield": (
        "ssshield",
        "capx.value",
        {word: float(generator.capacity) for word, generator in GENERATORS.items() if generator.capacity},
    ),
}


def _is_modification(item: Document) -> bool:
    return item["type"].word == "starshipmod" or bool(item["flags.sw5e.legacyStarshipMod"])


def _feature_of(item: Document, ruleset: Ruleset) -> Feature | None:
    """Cargo, or a character's feat, can share a name with one, and is none."""
    feature = installed(ruleset, item.name)
    is_meant = feature and (
        _is_modification(item) or feature.category in _CATEGORIES.get(item["type"].word, ())
    )
    return feature if is_meant else None


def read_fittings(
    items: list[Document], ruleset: Ruleset, report: Report
) -> tuple[dict[str, Any], dict[str, Feature]]:
    """Armor, shield and modifications, and by each item's name its feature. The report names the rest."""
    fittings: dict[str, Any] = {}
    names: list[str] = []
    fitted: dict[str, Feature] = {}
    # Equipped first, so that a spare in the hold does not take the place of the one in use.
    for item in sorted(
        items, key=lambda item: item["type"].word == "equipment" and not item["system.equipped"]
    ):
        feature = _feature_of(item, ruleset)
        if feature and any(takes_the_place_of(feature, other) for other in fitted.values()):
            report.add(f"Left out, as a ship has one {feature.category}", item.name)
        elif feature:
            names.append(item.name if _is_modification(item) else feature.name)
            fitted[item.name] = feature
        elif _is_modification(item):
            names.append(item.name)
            report.add("Kept on the sheet, with no rules here", item.name)
        elif (fitting := _protection(item)) and fitting[0] not in fittings:
            fittings[fitting[0]] = fitting[1]
        elif item["system.type.value"].word == "starshipaction":
            report.add("Replaced by the actions of Crosshairs", "Foundry's standard ship actions")
        elif item["type"].word in ("feat", "spell", "power"):
            report.add("Features left to the table, but for their effects on figures", item.name)
        else:
            report.add("Equipment and cargo left out", item.name)
    report.add(f"Left out, past {MAX_MODIFICATIONS} modifications", *names[MAX_MODIFICATIONS:])
    return fittings | {"modifications": names[:MAX_MODIFICATIONS]}, fitted


def with_tier_features(sheet: Sheet, packs: Packs, report: Report) -> Sheet:
    """Those that its role brings are not listed, and so follow its tier. One that is a gun is fitted."""
    of_size = {
        each.name: each.feature
        for each in fittings_of(at_rest(sheet, packs))
        if each.name and each.feature.category == "size"
    }
    bare = sheet.revised(modifications=[name for name in sheet.modifications if name not in of_size])
    brought = {each.feature.id for each in fittings_of(at_rest(bare, packs))}
    others = [name for name, feature in of_size.items() if feature.id not in brought]
    sheet = bare.revised(modifications=(*bare.modifications, *others))
    names = {fold(weapon.name) for weapon in sheet.weapons}
    guns = (each.outfit.weapon for each in fittings_of(at_rest(sheet, packs)))
    lacking = [gun for gun in guns if gun and fold(gun.name) not in names][: MAX_WEAPONS - len(sheet.weapons)]
    report.add("Fitted, as the ship's tier gives it", *(gun.name for gun in lacking))
    return sheet.revised(weapons=(*sheet.weapons, *lacking))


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
