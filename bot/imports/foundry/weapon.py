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
    if not found and (base := item["system.damage.base"]):
        dice = f"{base['number'].whole}d{base['denomination'].whole}+{base['bonus'].text}".removesuffix("+")
        formula = base["custom.formula"].text if base["custom.enabled"] else dice
        found = [(formula, "".join(kind.text for kind in base["types"].entries[:1]))]
    packed = [(formula.replace(" ", ""), kind.lower()) for formula, kind in found]
    return [(formula, kind) for formula, kind in packed if formula and not formula.startswith("0d")]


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
    attack, magical = item["system.attack.bonus"], item["system.magicalBonus"].whole
    if attack and attack.number is None:
        report.add("Attack bonuses that could not be read", item.name)
    try:
        return read_weapon(fields | {"attack_bonus": attack.whole + magical, "damage_bonus": magical}, size)
    except Refusal as refusal:
        report.add("Left out as faulty", f"{item.name} ({str(refusal).splitlines()[-1].rstrip('.')})")
        return None


def _own_save(item: Document) -> Document:
    """The save that stands in place of an attack roll. An ion cannon's, which follows a hit, is not one."""
    if item["system.actionType"].word == "save":
        return item["system.save"]
    activities = {activity["type"].word: activity for activity in item["system.activities"].entries}
    return (
        activities["save"]["save"] if "save" in activities and "attack" not in activities else Document(None)
    )


def _resolution(item: Document, category: Category) -> dict[str, Any]:
    ability = _own_save(item)["ability"]
    save = next(iter(ability.entries), ability).text
    return {"name": item.name, "category": category, "save": save, "positional": category == "quaternary"}


def _fixed_dc(item: Document, known: Weapon | None) -> list[str]:
    dc = _own_save(item)["dc"]
    fixed = dc.whole or dc["formula"].whole
    return [f"dc {fixed}"] if fixed and not known else []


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
    if "auto" in traits and not traits.keys() & {"burst", "rapid"}:
        del traits["auto"]
        report.add(
            "Properties left out for want of their number", f"{item.name} (auto, with no burst or rapid)"
        )
    return [f"{word} {number}" if number else word for word, number in traits.items()]
