"""The first format's logs held names as text, which the upgrade finds."""

import json
import lzma

import pytest

from bot.rules.text import escape
from tests.storage.files import DAY, raw, restore, sql
from tests.storage.played import kept


@pytest.mark.parametrize("name", ['*Qu_ill* "\\" [x]', "> Quill", "1. Quill (2)", "Quill's 星の人"])
async def test_each_way_of_naming_is_found_and_no_other_text_is_touched(table, tmp_path, name):
    def worded(who):
        return [
            f"+ 2 proficiency ({who})",
            f"+ 4 expertise ({who})",
            f"+ 3 {who}'s perception",
            f"{who} passes, so",
        ]

    path = tmp_path / "older.sqlite"
    path.write_bytes(lzma.decompress(kept(1).read_bytes()))
    texts = [*worded(escape(name)), "Cutter fires"]
    lines = json.dumps([[1, "move", text, text, {"Allies": text}] for text in texts])
    sql(path, "UPDATE steps SET lines = ? WHERE encounter = 2 AND number = 10", lines)
    sql(path, "UPDATE secret_rolls SET roller = NULL, text = ?", texts[0])
    for alias in (name, "Cutter"):
        sql(path, "INSERT INTO aliases VALUES (?, ?, ?)", table.rook.id, table.guild.id, alias)
    await table.env.advance_time(DAY)
    await restore(table, path.read_bytes())
    for copy in tmp_path.glob("*.format-*"):
        copy.unlink()

    assert "\n".join(texts) in await table.gm("encounter log")
    await table.rook("privacy delete", confirm=True)
    assert "\n".join([*worded("Someone"), "Cutter fires"]) in await table.gm("encounter log")
    assert b"Qu" not in raw(table.database)
