import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from bot.cli import main
from tests.storage.files import dump, restore, sql


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSHAIRS_DATABASE", str(tmp_path / "crosshairs.db"))
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "monday.db"


def refusal(copy):
    with pytest.raises(SystemExit) as caught:
        main(["backup", str(copy)])
    return caught.value.code


async def test_a_backup_made_while_the_bot_runs_restores_play_to_that_moment(table, copy, capsys):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    main(["backup", str(copy)])
    assert str(copy) in capsys.readouterr().out
    await table.gm("gm damage", ship="Cutter", amount="10")

    await restore(table, copy.read_bytes())

    assert "24/28" in await table.gm("encounter status")
    assert "takes back 1 step" in await table.gm("encounter undo")
    await table.ila("ship create", name="Heron")
    assert sql(table.database, "SELECT max(id) FROM ships") == [(3,)]


async def test_a_backup_holds_all_that_is_committed_and_nothing_half_written(table, copy):
    await table.duel()
    committed = dump(table.database)
    with closing(sqlite3.connect(table.database)) as writing:
        writing.execute("DELETE FROM steps")
        main(["backup", str(copy)])

    assert dump(copy) == committed
    assert sql(copy, "PRAGMA integrity_check") == [("ok",)]
    assert list(copy.parent.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


async def test_a_backup_never_overwrites(table, copy):
    copy.write_text("last week's")
    assert "exists already" in refusal(copy)
    assert copy.read_text() == "last week's"


async def test_a_backup_needs_its_folder(table, copy):
    assert "There is no folder" in refusal(copy.parent / "weekly" / copy.name)


def test_with_no_database_there_is_no_backup_and_none_is_made(copy, tmp_path):
    assert f"There is no database at {tmp_path / 'crosshairs.db'}" in refusal(copy)
    assert list(tmp_path.rglob("*")) == [copy.parent]


def test_a_file_that_is_no_database_leaves_no_backup(copy, tmp_path):
    (tmp_path / "crosshairs.db").write_text("Session 12: the baron did it.\n" * 40)
    assert "file is not a database" in refusal(copy)
    assert list(copy.parent.iterdir()) == []


def test_a_backup_that_runs_out_of_room_leaves_no_half_file(copy, tmp_path):
    sql(tmp_path / "crosshairs.db", "CREATE TABLE cargo AS SELECT zeroblob(1000000)")
    cramped = "from resource import *; setrlimit(RLIMIT_FSIZE, (100_000,) * 2); from bot.cli import *; main()"

    run = subprocess.run([sys.executable, "-c", cramped, "backup", copy], capture_output=True, text=True)

    assert run.returncode == 1
    assert "No backup was made" in run.stderr
    assert list(copy.parent.iterdir()) == []
