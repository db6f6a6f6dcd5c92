"""Which of an actor's items are its weapons: guns, and each launcher with each kind that it can fire."""

from typing import get_args

from bot.imports.catalogue import default_magazine
from bot.imports.foundry.document import Document
from bot.imports.foundry.report import Report
from bot.imports.foundry.weapon import damage_parts, namesake, read_item
from bot.imports.ship_file import read_weapon
from bot.rules.names import fold
from bot.rules.ships.sheet import MAX_WEAPONS
from bot.rules.ships.weapons import Category, Weapon
from bot.rules.terms import Size

_LARGEST_MAGAZINE = 9_999
_PAST_THE_LIMIT = f"Left out, past {MAX_WEAPONS} weapons"
# Foundry's kinds of ship ammunition, by the word that tells them apart. A cluster missile is a cluster.
_KINDS = {
    "cluster": "sscluster",
    "torpedo": "sstorpedo",
    "missile": "ssmissile",
    "rocket": "ssmissile",
    "bomb": "ssbomb",
    "mine": "ssbomb",
}


def is_armament(item: Document) -> bool:
    return _category(item) is not None or _is_ammunition(item)


def read_armament(items: list[Document], size: Size, report: Report) -> list[Weapon]:
    stacks = [item for item in items if _is_ammunition(item)]
    weapons: list[Weapon] = []
    launchers: list[Document] = []
    for item in items:
        if _is_ammunition(item) or (category := _category(item)) is None:
            continue
        if item["system.equipped"].raw is False:
            report.add("Fitted, though not marked as equipped", item.name)
        copies = min(max(1, item["system.quantity"].whole), MAX_WEAPONS + 1)
        if _kinds_fired(item):
            launchers += [item] * copies
        elif gun := read_item(item, category, size, report):
            weapons += [gun] * copies
    weapons += _ordnance(launchers[: MAX_WEAPONS + 1], stacks, size, report)
    report.add(_PAST_THE_LIMIT, *(weapon.name for weapon in weapons[MAX_WEAPONS:]))
    return weapons[:MAX_WEAPONS]


def _category(item: Document) -> Category | None:
    """None for all but a ship's weapon: a hand weapon is cargo."""
    if item["type"].word != "weapon":
        return None
    word = (item["system.type.value"] or item["system.weaponType"]).word.partition(" ")[0]
    # Hand blasters share a name or two with ships' guns.
    known = None if word in ("simpleb", "martialb", "exoticb") else namesake(item, "medium")
    return next((found for found in get_args(Category) if found == word), known.category if known else None)


def _is_ammunition(item: Document) -> bool:
    if item["type"].word == "consumable" and item["system.type.subtype"].word in _KINDS.values():
        return True
    # The module files some ordnance, such as the thermite torpedo, among the hand weapons.
    known = namesake(item, "medium") if item["type"].word in ("consumable", "weapon") else None
    return known is not None and known.is_ordnance


def _kind_by_name(item: Document) -> set[str]:
    return next(({kind} for word, kind in _KINDS.items() if word in fold(item.name)), set())


def _kinds_fired(item: Document) -> set[str]:
    """Empty for a gun, which has damage dice of its own."""
    if damage_parts(item):
        return set()
    kinds = {kind.word for kind in item["system.ammo.types"].entries} & {*_KINDS.values()}
    # A pod launcher fires clusters, though some of the module's ships have it marked for missiles.
    pods = {"sscluster"} if "pod launcher" in fold(item.name) else set()
    return (kinds or _kind_by_name(item)) | pods


def _ordnance(launchers: list[Document], stacks: list[Document], size: Size, report: Report) -> list[Weapon]:
    by_name: dict[str, list[Document]] = {}
    for stack in stacks:
        by_name.setdefault(fold(stack.name), []).append(stack)
    fired = [_kinds_fired(launcher) for launcher in launchers]
    loaded: set[int] = set()
    weapons: list[Weapon] = []
    for alike in by_name.values():
        round_ = alike[0]
        kind = {round_["system.type.subtype"].word} & {*_KINDS.values()} or _kind_by_name(round_)
        tubes = [index for index, kinds in enumerate(fired) if kinds & kind]
        quantities = [
            1 if (count := stack["system.quantity"]).number is None else count.whole for stack in alike
        ]
        if not tubes:
            report.add("Left out, with no launcher to fire them", round_.name)
        elif max(quantities) <= 0:
            report.add("Left out, with none aboard", round_.name)
        elif len(weapons) >= MAX_WEAPONS:
            report.add(_PAST_THE_LIMIT, round_.name)
        elif weapon := read_item(round_, "quaternary" if "ssbomb" in kind else "tertiary", size, report):
            loaded.update(tubes)
            weapons += _loaded(weapon, len(tubes), quantities, size, report)
    idle = (launcher.name for index, launcher in enumerate(launchers) if index not in loaded)
    report.add("Left out, with nothing to fire", *idle)
    return weapons


def _loaded(
    weapon: Weapon, launchers: int, quantities: list[int], size: Size, report: Report
) -> list[Weapon]:
    """The weapon once for each launcher, with the ship's rounds shared out among them."""
    if max(quantities) == 1:
        reason = "Given the default magazine, as a quantity of 1 is only a placeholder"
        report.add(reason, f"{weapon.name} ({default_magazine(weapon)} rounds)")
        return [weapon] * launchers
    share, spare = divmod(sum(quantity for quantity in quantities if quantity > 0), launchers)
    magazines = (min(share + (tube < spare), _LARGEST_MAGAZINE) for tube in range(launchers))
    fields, others = weapon.model_dump(), [word for word in weapon.properties if not word.startswith("ammo ")]
    return [read_weapon(fields | {"properties": [*others, f"ammo {n}"]}, size) for n in magazines]
