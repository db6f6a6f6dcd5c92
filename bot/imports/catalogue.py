"""The weapons that can be fitted by name alone, with figures from SW5e's Starships of the Galaxy."""

import csv
import re
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from bot.rules.combat.weapon_figures import magazine
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.names import fold
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import MAX_PROPERTIES, Weapon
from bot.rules.terms import Size


@cache
def _catalogue() -> dict[str, dict[Size, Weapon]]:
    """Under each folded name, the weapon as it is made for each size of ship."""
    sizes: tuple[Size, ...] = get_args(Size)
    catalogue: dict[str, dict[Size, Weapon]] = {}
    for row in csv.DictReader((files("data") / "weapons.csv").read_text("utf-8").splitlines()):
        made_for = sizes[sizes.index(row.pop("smallest")) : sizes.index(row.pop("largest")) + 1]
        properties = row["properties"].split("; ")
        weapon = Weapon.model_validate(
            row
            | {
                "save": row["save"] or None,
                "on_save": row["on_save"] or "half",
                # As a field, so that a sheet can switch it off without restating the other properties.
                "positional": "positional" in properties,
                "properties": [word for word in properties if word != "positional"],
            }
        )
        catalogue.setdefault(fold(weapon.name), {}).update(dict.fromkeys(made_for, weapon))
    return catalogue


def weapon_names(size: Size) -> list[str]:
    """Those that are made for a ship of this size."""
    return [makes[size].name for makes in _catalogue().values() if size in makes]


def catalogue_weapon(name: str, size: Size) -> Weapon | None:
    """The weapon as made for this size or, where it is made for others only, as made for them."""
    makes = _catalogue().get(fold(name), {})
    return makes.get(size) or next(iter(makes.values()), None)


def with_implied_properties(weapon: dict[str, Any]) -> dict[str, Any]:
    """What the name of a piece of ordnance says of it, written down so that no rule need read a name."""
    name, properties = str(weapon.get("name", "")).lower(), weapon.get("properties", ())
    if not isinstance(properties, list | tuple) or len(properties) >= MAX_PROPERTIES:
        return weapon
    is_ordnance = weapon.get("category") in ("tertiary", "quaternary")
    words = [str(each).lower() for each in properties]
    implied = []
    if is_ordnance and "cluster" in name and not any(word.startswith("ammo") for word in words):
        implied.append("ammo 12")
    if (
        (weapon.get("save") or any(word.startswith(("burst", "rapid")) for word in words))
        and re.search("(?<!anti-)(?<!anti )(?:missile|torpedo)", name)
        and "guided" not in words
    ):
        implied.append("guided")
    return weapon | {"properties": (*properties, *implied)[:MAX_PROPERTIES]} if implied else weapon


def default_magazine(weapon: Weapon) -> int | None:
    """Under the built-in rules, on a ship with nothing else."""
    ship = Ship(1, "Ship", Sheet(name="Ship", weapons=(weapon,)))
    return magazine(Context(Encounter(), ship, weapon_id=0))
