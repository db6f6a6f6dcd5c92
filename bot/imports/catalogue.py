"""The weapons that can be fitted by name alone, with figures from SW5e's Starships of the Galaxy."""

import csv
from functools import cache
from importlib.resources import files
from typing import get_args

from bot.rules.names import fold
from bot.rules.ships.weapons import Weapon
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
