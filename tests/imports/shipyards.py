"""Whole Foundry ships, in both of the module's shapes, with the figures that they must import to.

Six are our own. Drake's Shipyard's are not ours to keep, and are tested too where `../shared/foundry` has
them. Each of ours has, of its counterpart there, the figures that the tests work out.
"""

import csv
import json
from pathlib import Path

import pytest

from bot.rules.terms import ABILITIES
from tests.imports.actors import ammunition, effect, gun, item, launcher

_DRAKES = Path(__file__).parents[3] / "shared" / "foundry"
_COUNTERPARTS = {
    "pod": "escape-pod",
    "interceptor": "tie-ln-starfighter",
    "fighter": "t-65-x-wing-starfighter",
    "freighter": "yt-1300-heavily-modified",
    "destroyer": "imperial-i-class-star-destroyer",
    "dreadnought": "executor-i-class-star-dreadnought",
}
_EXPECTED = """\
file,size,tier,str,dex,con,int,wis,cha,hull,shields
pod,small,0,10,10,14,10,10,10,20,
interceptor,small,1,15,17,11,10,14,10,18,
fighter,small,2,16,18,12,10,14,10,27,37
freighter,medium,3,18,16,14,12,14,10,59,127
destroyer,huge,3,18,8,17,14,16,10,155,170
dreadnought,gargantuan,3,17,4,19,12,15,10,264,370
"""
_SIZE_CODES = {"small": "sm", "medium": "med", "huge": "huge", "gargantuan": "grg"}
_PROTECTION = [
    item("Deflection Armor", "equipment", "starship", equipped=True),
    item("Directional Shield", "equipment", "ssshield", equipped=True),
]
_TWIN, _TURBOLASER = gun("Twin laser cannon", "1d8 + @mod"), gun("Turbolaser battery", "3d10 + @mod")


def _ship(*, role=None, modifications=(), items=(), effects=(), shields=0):
    """Every one has cargo, for its report to name."""
    items = [*items, item("Spare rations", "loot"), *[item(f"Role: {role}", "feat")] * bool(role)]
    return {"modifications": modifications, "items": items, "effects": effects, "shields": shields}


_OURS = {
    "pod": _ship(),
    "interceptor": _ship(items=[_TWIN], effects=[effect("attributes.ac.bonus", 2, "1")]),
    "fighter": _ship(
        role="Attack Fighter",
        modifications=["Scanner, Premium", "Expanded Payload", "Role Spec: Attack Fighter"],
        items=[
            *_PROTECTION,
            _TWIN,
            _TWIN,
            launcher("Torpedo launcher", "sstorpedo"),
            ammunition("Proton torpedo", "sstorpedo", "2d10"),
        ],
        effects=[
            effect("attributes.ac.bonus", 2, "1"),
            effect("abilities.str.proficient", 4, "1"),
            effect("abilities.dex.proficient", 4, "1"),
            effect("skills.prb.value", 4, "1"),
        ],
    ),
    "freighter": _ship(
        role="Freighter",
        modifications=[
            "Navcomputer",
            "Navcomputer, Mark II",
            "Navcomputer, Mark III",
            "Deflection Plating, Mark II",
        ],
        items=[*_PROTECTION, *[gun("Quad laser cannon", "2d4 + @mod")] * 3],
        shields=127,
    ),
    "destroyer": _ship(
        role="Battleship",
        modifications=["Role Spec: Battleship", *["Docking Bay"] * 3],
        items=[*_PROTECTION, *[_TURBOLASER] * 4, *[gun("Light ion cannon", "1d8 + @mod")] * 3],
    ),
    "dreadnought": _ship(
        role="Warship",
        items=[item("Fortress Shield", "equipment", "ssshield", equipped=True), *[_TURBOLASER] * 29],
    ),
}


def _by_file(figures):
    return {row["file"]: row for row in csv.DictReader(figures.splitlines())}


class OurShipyard:
    expected = _by_file(_EXPECTED)

    def export(self, file, shape="vehicle"):
        ship, row = _OURS[file], self.expected[file]
        size, tier = _SIZE_CODES[row["size"]], int(row["tier"])
        system = {
            "abilities": {ability: {"value": int(row[ability])} for ability in ABILITIES},
            "attributes": {"hp": {"tempmax": ship["shields"]}},
        }
        if shape == "starship":
            fitted = [item(name, "starshipmod") for name in ship["modifications"]]
            fitted.append(item("Frame", "starshipsize", size=size, tier=tier))
        else:
            flags = {"legacyStarshipMod": {"quantity": 1}}
            fitted = [item(name, "loot", flags=flags) for name in ship["modifications"]]
            system |= {"traits": {"size": size}, "details": {"tier": tier}}
        actor = {
            "name": file.title(),
            "type": shape,
            "system": system,
            "items": [*fitted, *ship["items"]],
            "effects": ship["effects"],
        }
        return f"{file}.json", json.dumps(actor).encode()


class DrakesShipyard:
    def __init__(self):
        self.expected = _by_file((_DRAKES / "expected.csv").read_text())

    def export(self, file, shape="vehicle"):
        """By its own name, or by that of ours."""
        path = _DRAKES / shape / f"{_COUNTERPARTS.get(file, file)}.json"
        return path.name, path.read_bytes()


SHIPYARDS = {"ours": OurShipyard()} | ({"drakes": DrakesShipyard()} if _DRAKES.is_dir() else {})
in_each_shipyard = pytest.mark.parametrize("yard", SHIPYARDS.values(), ids=list(SHIPYARDS))
in_each_shape = pytest.mark.parametrize("shape", ["starship", "vehicle"])
