import asyncio
import sqlite3

import pytest

from bot.store.backup import back_up
from bot.store.database import Database, StorageError


async def test_an_sqlite_without_strict_tables_is_refused_with_its_version(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    path = tmp_path / "crosshairs.db"
    with pytest.raises(StorageError, match=r"needs SQLite 3\.37 or later, and this Python has 3\.34\.1"):
        await Database(path).open()
    with pytest.raises(StorageError, match="needs SQLite"):
        back_up(path, tmp_path / "copy.db")
    assert not path.exists()


async def test_a_commit_reaches_the_disk_itself_and_not_only_its_cache(tmp_path):
    database = Database(tmp_path / "crosshairs.db")
    await database.open()
    try:
        seen = "CREATE TABLE seen AS SELECT * FROM pragma_synchronous, pragma_fullfsync"
        await database.write((seen, ()))
        assert await database.rows("SELECT * FROM seen") == [(2, 1)]
    finally:
        await database.close()


async def test_a_write_is_made_though_its_caller_is_cancelled_and_the_others_hear_of_theirs(tmp_path):
    database = Database(tmp_path / "crosshairs.db")
    await database.open()
    try:
        await database.write(("CREATE TABLE seen (n)", ()))
        cancelled, other = (
            asyncio.create_task(database.write(("INSERT INTO seen VALUES (?)", (n,)))) for n in (1, 2)
        )
        await asyncio.sleep(0)
        cancelled.cancel()
        await asyncio.wait_for(other, 10)
        assert await database.rows("SELECT n FROM seen") == [(1,), (2,)]
    finally:
        await database.close()
