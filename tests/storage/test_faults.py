import sqlite3
from contextlib import closing

import pytest

from bot.store import database as storage
from bot.store.database import Database, StorageError
from bot.store.migrations import MIGRATIONS
from bot.tables.ships import editing
from bot.tables.tables import Tables
from tests.storage.files import dump, restart_after, sql
from tests.table import Said

SECOND = "ALTER TABLE channels ADD COLUMN motto TEXT; CREATE TABLE pennants (name TEXT)"


async def refusal_to_open(path):
    before, database = path.read_bytes(), Database(path)
    try:
        with pytest.raises(StorageError) as caught:
            await database.open()
    finally:
        # Left open, its threads would keep a failed run from ending.
        await database.close()
    assert path.read_bytes() == before
    return str(caught.value)


async def cap_pages(database, pages):
    """SQLite answers a write past this cap just as it answers one to a full disk."""
    await database._writer.executescript(f"PRAGMA max_page_count = {pages}")


async def test_a_full_disk_loses_nothing_and_play_resumes_once_there_is_room(table):
    await table.to_turns()
    await cap_pages(table.env.bot.database, 1)
    table.dice.roll_freely()
    for _ in range(100):
        before, status = dump(table.database), await table.gm("encounter status")
        if (said := await table.gm("gm effect", ship="Cutter", name="Fog", on="attacks")).private:
            break

    assert "the disk that holds its database is full. Nothing was changed." in said
    assert dump(table.database) == before
    assert (await table.gm("encounter status")).text == status.text
    assert not (await table.rook("roll", dice="d20")).private

    await cap_pages(table.env.bot.database, 1_000_000)
    await table.ila("attack", faces=[15, 4])
    await table.restart()
    assert "24/28" in await table.gm("encounter status")


async def test_a_locked_database_refuses_the_step_and_takes_it_afterwards(table):
    await table.to_turns()
    before = dump(table.database)
    with closing(sqlite3.connect(table.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        said = await table.ila.refused("attack", faces=[15, 4])
        assert "another program has its database locked. Nothing was changed." in said
        assert "24/28" not in await table.gm("encounter status")
    assert dump(table.database) == before

    await table.ila("attack", faces=[15, 4])
    assert "24/28" in await table.gm("encounter status")


async def test_a_database_from_a_newer_release_is_refused_untouched(table):
    await table.duel()
    await table.env.bot.close()
    sql(table.database, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    assert "written by a newer Crosshairs" in await refusal_to_open(table.database)


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Session 12: the baron did it.\n" * 40)
    assert "is not a database" in await refusal_to_open(path)


async def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / "recipes.db"
    sql(path, "CREATE TABLE recipes (name TEXT)")
    assert "another program's database" in await refusal_to_open(path)


async def test_an_upgrade_keeps_a_copy_of_the_old_format_and_play_goes_on(table, monkeypatch):
    await table.to_turns()
    await table.restart()
    before, old = dump(table.database), len(MIGRATIONS)

    await restart_after(table, lambda: monkeypatch.setattr(storage, "MIGRATIONS", (*MIGRATIONS, [SECOND])))

    assert sql(table.database, "PRAGMA user_version") == [(old + 1,)]
    assert sql(table.database, "SELECT * FROM pennants") == []
    await table.ila("attack", faces=[15, 4])
    assert "24/28" in await table.gm("encounter status")
    copy = f"{table.database}.format-{old}"
    assert sql(copy, "PRAGMA user_version") == [(old,)]
    assert dump(copy) == before


async def test_an_upgrade_that_fails_halfway_leaves_the_old_format(table, monkeypatch):
    await table.duel()
    await table.env.bot.close()
    steps = [SECOND, lambda connection: connection.execute("DELETE FROM steps"), "DROP TABLE missing"]
    monkeypatch.setattr(storage, "MIGRATIONS", (*MIGRATIONS, steps))
    assert "no such table: missing" in await refusal_to_open(table.database)


async def test_a_new_database_needs_no_copy(table):
    assert not list(table.database.parent.glob("*.format-*"))


async def by_command(table):
    return await table.ila("attack")


async def by_button(table):
    return await table.ila.press("Fire all")


async def by_form(table):
    sheet = await table.ila("ship show")
    form = await table.ila.actor.click(sheet.message, label="Edit")
    entries = {label["component"]["custom_id"]: "2" for label in form.modal["components"]}
    return Said((await table.ila.actor.submit_modal(form, entries)).response)


@pytest.mark.parametrize("act", [by_command, by_button, by_form])
async def test_an_unexpected_error_gets_an_apology_and_a_traceback(table, act, monkeypatch, caplog):
    def fail(*_, **__):
        raise ZeroDivisionError("the inner workings")

    await table.to_turns()
    before = dump(table.database)
    with monkeypatch.context() as patch:
        patch.setattr(Tables, "take", fail)
        patch.setattr(editing, "edit", fail)
        said = await act(table)

    assert said.private
    assert "Sorry, something went wrong" in said
    assert "inner workings" not in said
    assert "Traceback" in caplog.text
    assert "ZeroDivisionError: the inner workings" in caplog.text
    assert dump(table.database) == before
    assert not (await table.ila("attack", faces=[15, 4])).private
    # The fixture fails a test in which the bot raised anything.
    assert len(table.env.errors) == 1
    table.env.raise_errors = lambda: None
