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
