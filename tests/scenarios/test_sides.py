"""A side as people type it."""

import pytest

SINGULAR = b"""
name = "Picket"
ships = [
  { stock = "Freighter", side = "ally" },
  { stock = "Cutter", side = "Enemy" },
  { stock = "Drone" },
]
mission = { win = [{ defeated = "all of Enemy" }] }
"""


async def sides(table):
    running = await table.env.bot.tables.required(table.channel.id)
    return [ship.side for ship in running.encounter.ships.values()]


@pytest.mark.parametrize(
    ("typed", "side"), [("enemy", "Enemies"), ("Ally", "Allies"), ("ALLIED", "Allies"), ("Navy", "Navy")]
)
async def test_a_usual_side_is_known_in_the_singular(table, typed, side):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Cutter", side=typed)
    assert await sides(table) == [side]


async def test_a_file_may_name_a_side_in_the_singular_in_its_ships_and_its_goals(table):
    await table.gm("scenario import", file=("picket.toml", SINGULAR))
    await table.gm("encounter start", scenario="Picket")
    assert await sides(table) == ["Allies", "Enemies", "Enemies"]
    assert "Every ship of Enemies is defeated" in await table.gm("encounter status")
