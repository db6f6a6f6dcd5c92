"""One record is corrupt, in a database that is otherwise sound."""

import zlib

import pytest

from tests.storage.files import dump, restart_after, sql

HEAD = "number = (SELECT max(number) FROM steps)"
RUINS = {
    "snapshot": f"UPDATE steps SET snapshot = x'00ff' WHERE {HEAD}",
    "snapshot's contents": f"UPDATE steps SET snapshot = x'{zlib.compress(b'[1]').hex()}' WHERE {HEAD}",
    "missing snapshot": f"UPDATE steps SET snapshot = NULL WHERE {HEAD}",
    "missing steps": "DELETE FROM steps",
    "party": "UPDATE encounters SET party = substr(party, 1, 20)",
    "sheet": "UPDATE sheets SET sheet = substr(sheet, 1, 20)",
    "missing sheet": "DELETE FROM sheets",
}


async def damage(table, statement):
    await restart_after(table, lambda: sql(table.database, statement))


@pytest.mark.parametrize("part", RUINS)
async def test_a_damaged_encounter_is_explained_and_kept_while_other_channels_play_on(table, part, caplog):
    await table.to_turns()
    await damage(table, RUINS[part])
    before = dump(table.database)

    assert "encounter is damaged in the database" in await table.ila.refused("attack")
    assert "encounter is damaged in the database" in await table.ila.press("Fire all")
    assert "Encounter 1 cannot be read" in caplog.text
    assert dump(table.database) == before

    table.channel = table.guild.create_text_channel("hangar")
    assert "Waywarden" in await table.rook("ship show", ship="Waywarden")
    assert "is Waywarden's gunner" in await table.rook.join(ship="Waywarden", seat="gunner")
    await table.gm("encounter start")
    assert "Waywarden joins" in await table.ila("encounter add", ship="Waywarden")


async def test_a_new_encounter_sets_the_damaged_one_aside(table):
    await table.to_turns()
    await damage(table, RUINS["party"])
    steps = sql(table.database, "SELECT * FROM steps")

    assert not (await table.gm("encounter start", name="Afresh")).private

    assert sql(table.database, "SELECT * FROM steps WHERE encounter = 1") == steps
    assert "Trial" in await table.gm("encounter history")


async def test_an_encounter_from_a_newer_release_is_not_set_aside(table):
    await table.duel()
    await table.gm("encounter settings", remind=24)
    await damage(table, "UPDATE steps SET format = format + 1")
    assert "saved by a newer Crosshairs" in await table.gm.refused("encounter start")


async def test_a_damaged_earlier_step_stops_an_undo_and_not_play(table):
    await table.to_turns()
    await damage(table, f"UPDATE steps SET snapshot = x'00ff' WHERE 1 + {HEAD}")

    assert "An earlier step is damaged" in await table.gm.refused("encounter undo")

    await table.ila("attack", faces=[15, 4])
    assert "takes back 1 step" in await table.gm("encounter undo")


async def test_a_damaged_log_line_costs_only_itself(table):
    await table.to_turns()
    await damage(table, "UPDATE steps SET lines = '[[', hulls = '{' WHERE lines LIKE '%Cutter joins%'")

    book = await table.gm.press("Log as a file", await table.gm("encounter log"))

    log = (await book.file()).decode()
    assert "Waywarden joins Allies.  \n*This step's lines are damaged in the database.*" in log
    assert "damaged in the database" not in await table.rook("encounter log")
    assert not (await table.gm("encounter end")).private


@pytest.mark.parametrize("column", ["sheet", "condition"])
async def test_a_damaged_saved_ship_is_explained_and_kept_while_its_copy_fights_on(table, column, caplog):
    await table.to_turns()
    await damage(table, f"UPDATE ships SET {column} = '{{' WHERE name = 'Waywarden'")
    ships = sql(table.database, "SELECT * FROM ships")

    assert not (await table.ila("check", skill="scan", faces=[9])).private
    assert not (await table.gm("encounter end")).private

    assert "Waywarden is damaged in the database" in await table.ila.refused("ship show", ship="Waywarden")
    assert "Ship 1 cannot be read" in caplog.text
    assert "Waywarden" in await table.ila("ship list")
    assert "Cutter" in await table.gm("ship show", ship="Cutter")
    assert b'"ship 1"' in await (await table.ila("privacy export")).file()
    assert sql(table.database, "SELECT * FROM ships") == ships
