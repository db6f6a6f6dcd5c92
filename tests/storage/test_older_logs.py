"""The first format's logs held names as text, which the upgrade finds."""

import json

import pytest

from bot.rules.text import escape
from tests.storage.files import raw, sql
from tests.storage.played import kept


@pytest.mark.parametrize("name", ['*Qu_ill* "\\" [x]', "> Quill", "1. Quill (2)", "Quill's 星の人"])
async def test_each_way_of_naming_is_found_and_no_other_text_is_touched(played_table, name):
    def worded(who):
        return [
            f"+ 2 proficiency ({who})",
            f"+ 4 expertise ({who})",
            f"+ 3 {who}'s perception",
            f"{who} passes, so",
        ]

    texts = [*worded(escape(name)), "Cutter fires"]

    def write_texts(path, table):
        lines = json.dumps([[1, "move", text, text, {"Allies": text}] for text in texts])
        sql(path, "UPDATE steps SET lines = ? WHERE encounter = 2 AND number = 10", lines)
        sql(path, "UPDATE secret_rolls SET roller = NULL, text = ?", texts[0])
        for alias in (name, "Cutter"):
            sql(path, "INSERT INTO aliases VALUES (?, ?, ?)", table.rook.id, table.guild.id, alias)

    table = await played_table(kept(1), meddle=write_texts)

    assert "\n".join(texts) in await table.gm("encounter log")
    # The critical hit that waits for them is then taken as extra dice.
    table.dice.roll_freely()
    await table.rook("privacy delete", confirm=True)
    assert "\n".join([*worded("Someone"), "Cutter fires"]) in await table.gm("encounter log")
    assert b"Qu" not in raw(table.database)
