import pytest

from tests.commands.test_import import upload

BOMBER = """name = "Heron"
size = "small"
tier = 1
hull = 90
modifications = ["Direct Power Coupling"]
weapons = ["Burst laser cannon", "Assault laser cannon", "Assault laser cannon"]

[[crew]]
name = "Ila"
seat = "pilot"
deployments = { gunner = 1 }
features = ["Crippling Shot"]

[[crew]]
name = "Rook"
seat = "engineer"
"""


@pytest.fixture
async def turn(table):
    """Heron's turn, by the book and with no gambits, against three Cutters."""
    table.dice.roll_freely()
    await table.gm("encounter settings", packs="sw5e", gambits="off")
    await table.ila("ship import", file=upload(BOMBER))
    await table.ila("ship edit", speed=9)
    await table.gm("ship create", name="Cutter", hull=50, speed=-5)
    await table.gm("encounter start", name="Trial")
    await table.ila("encounter add", ship="Heron")
    await table.gm("encounter add", ship="Cutter", count=3)
    card = await table.gm("encounter next")
    assert "Heron's turn" in card
    return card


async def hulls(table):
    sheets = [await table.gm("ship show", ship=f"Cutter {number}") for number in (1, 2, 3)]
    return [int(sheet.text.partition("Hull ")[2][:2]) for sheet in sheets]


async def test_an_attack_strikes_each_ship_named_with_one_roll_of_damage(table, turn):
    assert "Cutter 1, Cutter 3" in await table.ila.suggestions("attack", "target", "Cutter 1, ")
    # Each saves with advantage, as the shot is from the helm, and the 2d4 are rolled once.
    await table.ila("attack", weapon="Burst", crew="Ila", target="Cutter 1, cutter 3", faces=[2] * 6)
    assert await hulls(table) == [46, 50, 46]


async def test_what_has_no_area_refuses_a_second_target(table, turn):
    both = "Cutter 1, Cutter 2"
    assert "reaches 1 ship" in await table.ila.refused("attack", weapon="Assault", target=both)
    assert "one weapon's" in await table.ila.refused("attack", weapon="all", target=both)
    assert "No ship is called “Yacht”" in await table.ila.refused("attack", target="Cutter 1, Yacht")


async def test_an_areas_ships_are_picked_from_the_card(table, turn):
    picking = await table.ila.choose(
        "Burst laser cannon",
        await table.ila.press(next(label for label in turn.buttons if "More" in label), turn),
    )
    assert picking.private
    assert "In the area: Cutter 1" in picking
    picking = await table.ila.press("Add every enemy", picking)
    picking = await table.ila.choose("Leave out Cutter 2", picking)
    assert "In the area: Cutter 1 and Cutter 3" in picking
    assert await hulls(table) == [50, 50, 50]
    assert not (await table.ila.press("Strike 2 ships", picking, faces=[2] * 4)).private
    assert await hulls(table) == [46, 50, 46]
    assert (await table.ila.press("Strike 2 ships", picking)).private
    assert await hulls(table) == [46, 50, 46]


async def test_a_feature_takes_an_area_of_ships(table, turn):
    await table.ila("ship mod add", name="Warhead Launcher")
    said = await table.ila("use", name="Warhead Launcher", target="Cutter 2, Cutter 3")
    assert "Cutter 2" in said
    assert "Hull 50/50" in await table.gm("ship show", ship="Cutter 1")
    assert "Hull 50/50" not in await table.gm("ship show", ship="Cutter 3")


async def test_a_shot_takes_several_features_and_its_heat_is_shown_and_cooled_by_weapon(table, turn):
    await table.ila("ship mod add", name="Small Starship")
    second = "Assault laser cannon 2"
    assert "Heat 0/2" in (await table.ila.suggestions("attack", "weapon", second, target="Cutter 1"))[0]
    await table.ila("attack", weapon=second, target="Cutter 1", using="crippling + pinpoint")
    sheet = await table.ila("ship show")
    assert "Pinpoint Strike (0 uses left)" in sheet
    assert [entry["description"].count("Heat 1/2") for entry in sheet.entries[-2:]] == [0, 1]
    await table.ila("use", name="Cool", weapon=second)
    assert "Heat 1/2" not in await table.ila("ship show")


async def test_the_seat_menu_has_the_deployments_seats_only_by_the_book(table):
    def seats(card):
        return [entry["label"].split()[0] for entry in card.entries if " of Freighter" in entry["label"]]

    await table.gm("encounter start", name="Trial")
    card = await table.gm("encounter add", ship="Freighter", side="Allies")
    assert seats(card) == ["Pilot", "Gunner", "Engineer", "Operator"]
    assert seats(await table.gm("encounter settings", packs="sw5e"))[4:] == ["Coordinator", "Technician"]
    assert "technician" in await table.ila.join(ship="Freighter", seat="technician")
