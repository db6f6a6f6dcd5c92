"""One gun or one kind of ammunition, from its Foundry item.

Foundry's items have lost part of the book on the way: torpedoes are marked as attack rolls, and most
properties have no number. So an item is laid over its namesake in the catalogue, where it has one.
"""

import re
from typing import Any, get_args

from bot.imports.catalogue import catalogue_weapon
from bot.imports.foundry.document import Document
from bot.imports.foundry.report import Report
from bot.imports.ship_file import read_weapon
from bot.rules.dice import parse_pool
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.weapons import Category, Weapon
from bot.rules.terms import DamageType, Size
from bot.rules.text import clip

_PROPERTIES = {
    "aut": "auto", "bur": "burst", "conrq": "constitution", "con": "constitution", "dir": "dire",
    "exp": "explosive", "hid": "hidden", "hom": "homing", "hvy": "heavy", "ion": "ionizing", "ken": "keen",
    "mlt": "melt", "ovr": "overheat", "pic": "piercing", "rap": "rapid", "rel": "reload", "sat": "saturate",
    "spc": "special", "vic": "vicious", "zon": "zone",
}  # fmt: skip
# These say only where the weapon's power comes from.
_SUPPLY = ("power", "pow", "amm")
_NUMBERED = ("burst", "constitution", "keen", "rapid")
# The rules add Strength, and half as much again for a heavy weapon, by themselves.
_STRENGTH = re.compile(r"\+(@mod|@strmod|@abilities\.str\.mod|\(@strmod/2\))(?=[+-]|$)")


def namesake(item: Document, size: Size) -> Weapon | None:
    name = re.sub(r"^adv\b\.?", "advanced", fold(item.name))
    return catalogue_weapon(name, size) or catalogue_weapon(f"{name}s", size)


def damage_parts(item: Document) -> list[tuple[str, str]]:
    """Each formula, without spaces, with its type of damage."""
    parts = [[*part.entries, Document(None), Document(None)] for part in item["system.damage.parts"].entries]
    found = [(formula.text, kind.text) for formula, kind, *_ in parts]
    # Since version 4 of the dnd5e system, the dice are in fields of their own.
    if not found:
        activity = _activity(item, "attack") or _activity(item, "save")
        own = activity["damage.parts"].entries
        alone = activity["type"].word == "save" or activity["damage.includeBase"].raw is False
        found = [_part(part) for part in (own if own and alone else [item["system.damage.base"], *own])]
    packed = [(formula.replace(" ", ""), kind.lower()) for formula, kind in found]
    return [(formula, kind) for formula, kind in packed if formula and not formula.startswith("0d")]


def _part(part: Document) -> tuple[str, str]:
    bonus = part["bonus"].text
    sign = "+" if bonus and not bonus.startswith(("+", "-")) else ""
    dice = f"{part['number'].whole}d{part['denomination'].whole}{sign}{bonus}"
    formula = part["custom.formula"].text if part["custom.enabled"] else dice
    return formula, "".join(kind.text for kind in part["types"].entries[:1])


def read_item(item: Document, category: Category, size: Size, report: Report) -> Weapon | None:
    """None, and a line in the report, if no weapon can be made of it."""
    known = namesake(item, size)
    fields = known.model_dump() if known else _resolution(item, category)
    fields |= _damage(item, report)
    if "damage" not in fields:
        report.add("Left out, with no damage dice that can be read", item.name)
        return None
    if known and known.save and item["system.actionType"].word == "rwak":
        report.add("Resolved by a save as in the book, where Foundry has an attack roll", known.name)
    fields["properties"] = _properties(item, known, report) + _fixed_dc(item, known)
    magical = item["system.magicalBonus"].whole
    fields |= {"attack_bonus": _attack_bonus(item, report) + magical, "damage_bonus": magical}
    _report_unused(item, report)
    try:
        return read_weapon(fields, size)
    except Refusal as refusal:
        report.add("Left out as faulty", f"{item.name} ({str(refusal).splitlines()[-1].rstrip('.')})")
        return None


def _activity(item: Document, kind: str) -> Document:
    """Since version 4 of the dnd5e system, an item keeps its attack and its save as activities."""
    found = (activity for activity in item["system.activities"].entries if activity["type"].word == kind)
    return next(found, Document(None))


def _attack_bonus(item: Document, report: Report) -> int:
    attack = _activity(item, "attack")["attack"]
    if attack["flat"] or item["system.attack.flat"]:
        report.add("Fixed totals to hit, replaced by the usual attack roll", item.name)
        return 0
    bonus = attack["bonus"] or item["system.attack.bonus"] or item["system.attackBonus"]
    if bonus and bonus.number is None:
        report.add("Attack bonuses that could not be read", item.name)
    return bonus.whole


def _report_unused(item: Document, report: Report) -> None:
    attack = _activity(item, "attack")
    if attack["damage.critical.bonus"] or item["system.critical.damage"]:
        report.add("Further damage left out", f"{item.name} (on a critical hit)")
    if (attack["attack.ability"] or item["system.ability"]).word not in ("", "wis"):
        report.add("Aimed as usual, where Foundry names another ability", item.name)


def _own_save(item: Document) -> Document:
    """The save that stands in place of an attack roll. An ion cannon's, which follows a hit, is not one."""
    if item["system.actionType"].word == "save":
        return item["system.save"]
    return Document(None) if _activity(item, "attack") else _activity(item, "save")["save"]


def _resolution(item: Document, category: Category) -> dict[str, Any]:
    ability = _own_save(item)["ability"]
    save = next(iter(ability.entries), ability).text
    return {"name": item.name, "category": category, "save": save, "positional": category == "quaternary"}


def _fixed_dc(item: Document, known: Weapon | None) -> list[str]:
    save = _own_save(item)
    fixed = save["dc"].whole or save["dc.formula"].whole
    # A number stays in the file after its owner has the DC worked out from an ability.
    is_used = (save["scaling"] or save["dc.calculation"]).word in ("", "flat")
    return [f"dc {fixed}"] if fixed and is_used and not known else []


def _damage(item: Document, report: Report) -> dict[str, str]:
    """The item's damage, where it is not simply the catalogue's."""
    if not (parts := damage_parts(item)):
        return {}
    (formula, kind), *further = parts
    report.add("Further damage left out", *(f"{item.name} ({clip(more, 40)})" for more, _ in further))
    fields = {"damage_type": kind} if kind in get_args(DamageType) else {}
    # Ammunition is stored with a small ship's dice, whatever carries it.
    smallest = namesake(item, "tiny")
    if not fields and not smallest:
        report.add("Taken to deal energy damage", item.name)
    try:
        dice = str(parse_pool(_STRENGTH.sub("", formula)))
    except Refusal:
        report.add("Damage that could not be read", f"{item.name} ({clip(formula, 40)})")
        return fields
    return fields if smallest and dice == smallest.damage else fields | {"damage": dice}


def _stated_properties(item: Document) -> dict[str, int]:
    """Each code with its number, or 0. Older exports have a table, newer ones a list and flags."""
    properties = item["system.properties"]
    if isinstance(properties.raw, dict):
        return {code: properties[code].whole for code in properties.raw if properties[code]}
    return {code.text: item["flags.sw5e.properties"][code.text].whole for code in properties.entries}


def _properties(item: Document, known: Weapon | None, report: Report) -> list[str]:
    traits = dict(known.traits) if known else {}
    for code, stated in _stated_properties(item).items():
        word = _PROPERTIES.get(code.lower(), code.lower())
        number = stated or traits.get(word, 0)
        if word in _NUMBERED and not number:
            report.add("Properties left out for want of their number", f"{item.name} ({word})")
        elif word and word not in _SUPPLY:
            traits[word] = number
    threshold = _activity(item, "attack")["attack.critical.threshold"] or item["system.critical.threshold"]
    if 1 < threshold.whole < 20:
        traits["keen"] = max(traits.get("keen", 0), 20 - threshold.whole)
    if "auto" in traits and not traits.keys() & {"burst", "rapid"}:
        del traits["auto"]
        report.add(
            "Properties left out for want of their number", f"{item.name} (auto, with no burst or rapid)"
        )
    return [f"{word} {number}" if number else word for word, number in traits.items()]
