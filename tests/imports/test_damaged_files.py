"""Whatever is done to a file, importing it gives a usable sheet or a refusal."""

import copy
import json
import random

import pytest

from bot.imports.ship_file import write_ship
from bot.imports.stock import stock_ships
from bot.imports.upload import import_ship
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Sheet
from tests.imports.actors import actor, ammunition, effect, gun, item, launcher

ODDITIES = [
    None, True, 0, -1, 2.5, 10**30, float("inf"), float("nan"), "", "none", "\0", "\ud800", "{0}", "²", "٣",
    "x" * 5_000, "9999d9999", "1d6/0", "auto", [], [[]], [None], ["x"] * 300, {}, {"": {}}, {"name": []},
]  # fmt: skip
OUR_SHIP = json.loads(write_ship(stock_ships()["Dreadnought"], "json")) | {
    "speed": -3,
    "ram_damage": "2d6",
    "free_gambits": ["Ram"],
    "skills": {"scan": "half"},
    "crew": [{"name": "Ila", "seat": "pilot", "modifiers": {"piloting": 2}}],
}
FOUNDRY_SHIP = actor(
    gun("Maul", properties=["rapid"], flags={"properties": {"rapid": 2}}, attack={"bonus": "1"}, quantity=1),
    launcher("Bay", "ssbomb"),
    ammunition("Charge", "ssbomb", "2d10", 5, actionType="save", save={"ability": "dex", "dc": 15}),
    item("Slab", "equipment", "starship", attributes={"dmgred": {"value": 6}}),
    item("Brace", "starshipmod", effects=[effect("abilities.con.value", 1, "2", priority=1)]),
    effects=[effect("attributes.ac.bonus", 2, "1", origin="Item.Slab")],
    attributes={"hp": {"value": 3, "max": 9, "tempmax": 9}, "ac": {"calc": "flat", "flat": 12}},
)


def slots(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from slots(tree[key])


def with_odd_values(ship, chance):
    ship = copy.deepcopy(ship)
    for holder, key in chance.sample(list(slots(ship)), chance.randint(1, 3)):
        holder[key] = chance.choice(ODDITIES)
    return json.dumps(ship).encode()


def with_odd_bytes(content, chance):
    start = chance.randrange(len(content))
    noise = bytes(chance.choices(b"\"'[]{}=.,#\\\n\r\0\xff 0-d", k=chance.randint(0, 3)))
    return content[:start] + noise + content[start + chance.randint(0, 9) :]


def outcome(content):
    try:
        sheet = import_ship(content, "ship.txt").sheet
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode().decode()) < 1_800  # noqa: PT017
        return "refused"
    assert Sheet.model_validate_json(sheet.stored) == sheet
    assert import_ship(write_ship(sheet, "toml").encode(), "ship.toml").sheet == sheet
    return "imported"


@pytest.mark.parametrize("ship", [OUR_SHIP, FOUNDRY_SHIP], ids=["ours", "foundry"])
def test_odd_values_anywhere_give_a_sheet_or_a_refusal(ship):
    chance = random.Random(1)
    assert {outcome(with_odd_values(ship, chance)) for _ in range(200)} == {"imported", "refused"}


@pytest.mark.parametrize("format", ["toml", "json"])
def test_odd_bytes_anywhere_give_a_sheet_or_a_refusal(format):
    chance, content = random.Random(1), write_ship(stock_ships()["Frigate"], format).encode()
    assert {outcome(with_odd_bytes(content, chance)) for _ in range(200)} == {"imported", "refused"}
