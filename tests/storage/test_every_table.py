"""Export, erasure, retention and the manual's SQL each list tables by hand, and none may miss one."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import retention
from bot.store.backup import back_up
from bot.store.database import Database
from bot.tables.privacy.retention import sweep
from tests.storage.files import count, sql
from tests.storage.played import kept

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"

EXPORTED_AS = {
    "aliases": "earlier_names",
    "attendance": "encounters",
    "campaign_people": "campaigns",
    "channels": "table_rules",
    "characters": "characters",
    "control_values": "previewed_notes",
    "drafts": "encounters",
    "encounters": "encounters",
    "macros": "macros",
    "journal": "campaigns",
    "journal_ships": "campaigns",
    "packs": "packs",
    "requests": "requests",
    "scenarios": "scenarios",
    "seats": "seats",
    "secret_rolls": "sealed_rolls",
    "shared_macros": "shared_macros",
    "ships": "ships",
    "steps": "encounters",
}
"""Each table that holds a user's id, and where their export has what it holds."""
OF_NO_SERVER = {"macros"}


def tables_of(database):
    rows = sql(database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {name for (name,) in rows}


def filled(database):
    return {name for name in tables_of(database) if count(database, name)}


def naming(database, person):
    return {
        name for name in tables_of(database) if str(person.id) in str(sql(database, f"SELECT * FROM {name}"))
    }


@pytest.fixture
async def full(played_table):
    """One server, with a row in every table. Only an upgraded database has aliases."""
    table = await played_table(kept(1))
    await table.gm("pack import", file=("dust.toml", b'[effect.Dust]\nsays = "dust"'))
    await table.gm("encounter settings", pings="on", packs="dust")
    await table.gm("encounter summary", note="A draft", preview=True)
    await table.ila("ship create", name="Heron")
    await table.ila("macro save", name="slice", dice="1d20+7")
    await table.rook("crew join", ship="Heron", seat="pilot")
    second = table.guild.create_text_channel("second")
    await table.gm("campaign start", name="Long Haul", where=second)
    await table.ila.granted("campaign join", ship="Heron", where=second)
    await table.gm("macro save", name="flak", dice="2d6")
    await table.gm("macro share", name="flak", where=second)
    table.dice.roll_freely()
    await table.ila("crew join", ship="Heron", seat="pilot", where=second)
    await table.gm("counter set", name="Credits", value=5, where=second)
    await table.rook("roll", dice="1d4", visibility="gm", where=second, faces=[2])
    await table.gm("ship create", name="Prize")
    await table.gm("ship give", ship="Prize", user=table.ila.actor, where=second)
    await table.gm("encounter start", where=second)
    await table.ila("encounter add", ship="Heron", where=second)
    await table.gm("encounter add", ship="Raider", where=second)
    for command in ("next", "end", "start"):
        await table.gm(f"encounter {command}", where=second)
    await table.gm("encounter prepare", name="Next week", scenario="Duel", where=second)
    await table.gm("encounter save", where=second)
    await table.gm("encounter prepare", name="The week after", where=second)
    sql(table.database, "INSERT INTO departures VALUES (?, 0)", table.guild.id)
    assert filled(table.database) == tables_of(table.database), "play something here that fills the new table"
    return table


async def test_the_export_has_something_of_every_table_that_names_its_user(full):
    seen = set()
    for person in (full.gm, full.ila, full.rook):
        exported = json.loads(await (await person("privacy export")).file())
        names = naming(full.database, person)
        assert [name for name in names if not exported.get(EXPORTED_AS.get(name))] == []
        seen |= names
    assert seen == set(EXPORTED_AS)


async def test_erasure_reaches_every_table(full):
    for person in (full.rook, full.gm, full.ila):
        await person("privacy delete", confirm=True)
        assert naming(full.database, person) == set()


async def test_a_departed_servers_data_goes_from_every_table(full):
    await sweep(full.env.bot.tables, has_left=lambda guild: True, now=float("inf"))
    assert filled(full.database) == OF_NO_SERVER


async def test_a_server_is_known_by_a_row_in_any_table(full, tmp_path):
    back_up(full.database, whole := tmp_path / "whole.db")
    columns = "SELECT name FROM pragma_table_info(?)"
    for name in tables_of(whole) - {"departures"}:
        if ("guild",) in sql(whole, columns, name):
            copy = Path(shutil.copy(whole, tmp_path / f"{name}.db"))
            with closing(sqlite3.connect(copy)) as connection, connection:
                for other in tables_of(whole) - {name}:
                    connection.execute(f"DELETE FROM {other}")
            database = Database(copy)
            await database.open()
            try:
                assert await retention.guilds(database) == {full.guild.id}, name
            finally:
                await database.close()


@pytest.mark.parametrize("ours", [True, False])
async def test_the_manuals_sql_takes_another_shards_server_from_every_table(full, tmp_path, ours):
    [script] = re.findall(r"```sql\n(.*?)```", HOSTING.read_text(), re.DOTALL)
    shard = ((full.guild.id >> 22) + (not ours)) % 4
    back_up(full.database, copy := tmp_path / "copy.db")

    with closing(sqlite3.connect(copy)) as connection:
        connection.executescript(script.replace("(0, 1)", f"({shard})"))

    assert filled(copy) == (tables_of(copy) if ours else OF_NO_SERVER)
