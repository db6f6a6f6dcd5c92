"""Small Foundry actors, built from parts."""

import json

from bot.imports.upload import import_ship
from bot.rules.terms import ABILITIES


def item(name, kind, subtype="", effects=(), flags=None, **system):
    value, _, subtype = subtype.partition("/")
    return {
        "_id": name,
        "name": name,
        "type": kind,
        "effects": list(effects),
        "flags": {"sw5e": flags or {}},
        "system": {"type": {"value": value, "subtype": subtype}, **system},
    }


def gun(name, formula="1d10 + @mod", **system):
    return item(name, "weapon", "primary (starship)", **{"damage": {"parts": [[formula, "energy"]]}} | system)


def launcher(name, fires):
    damage = {"parts": [["0d0 + @mod", ""]]}
    return item(name, "weapon", "tertiary (starship)", damage=damage, ammo={"types": [fires]})


def ammunition(name, kind, dice, quantity=1, **system):
    damage = {"parts": [[dice, "energy"]] if dice else []}
    return item(name, "consumable", f"ammo/{kind}", damage=damage, quantity=quantity, **system)


def effect(key, mode, value, **fields):
    return {"name": "Tuning", "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **fields}


def actor(*items, effects=(), size="sm", **system):
    return {
        "name": "Kestrel",
        "type": "starship",
        "system": {"abilities": {ability: {"value": 10} for ability in ABILITIES}, **system},
        "items": [item("Frame", "starshipsize", size=size, tier=1), *items],
        "effects": list(effects),
    }


def imported(export):
    """The sheet, and the report as one text."""
    result = import_ship(json.dumps(export).encode(), "export.json")
    return result.sheet, "\n".join(result.skipped)
