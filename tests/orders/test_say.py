import json

import pytest

from bot.tables import log
from tests.storage.files import sql

LINE = "Never tell me the odds"


@pytest.mark.parametrize(
    ("command", "options", "faces"),
    [
        ("attack", {}, [2]),
        ("action", {"name": "Pass"}, []),
        ("use", {"name": "Probe"}, [2]),
    ],
)
async def test_a_move_of_the_turn_opens_with_its_line(table, command, options, faces):
    await table.to_turns()
    said = await table.ila(command, say=LINE, faces=faces, **options)
    assert f"💬 Ila: “{LINE}”" in said
    assert LINE in await table.gm("encounter log")


async def test_a_gm_speaks_as_the_ship_and_the_words_stay_text(table):
    await table.duel()
    await table.ila("engage", target="Cutter", then="Maintain", say=LINE)
    said = await table.gm("gambit", name="Pass", say="**Stop**\n<@1> {0} <character:1>")
    assert r"💬 Cutter: “\*\*Stop\*\* \<@1> {0} \<character:1>”" in said.text
    stored = [
        line for (lines,) in sql(table.database, "SELECT lines FROM steps") for line in log.load_lines(lines)
    ]
    assert [line.speaker for line in stored if line.weight == "said"] == [table.ila.id, table.gm.id]


async def test_a_refused_move_or_a_speech_says_nothing(table):
    await table.to_turns()
    await table.ila.refused("action", name="Patch", say=LINE)
    assert "at most 200" in await table.ila.refused("attack", say="a" * 201)
    assert "💬" not in await table.gm("encounter log")


async def test_a_reroll_keeps_the_line(table):
    await table.to_turns()
    await table.ila("attack", say=LINE, faces=[2])
    dice = await table.gm.press("Reroll")
    assert LINE in await table.gm.choose(dice.entries[0]["label"], dice, faces=[3])


async def test_a_line_is_exported_and_erased_with_its_speaker(table):
    await table.to_turns()
    await table.ila("attack", say=LINE, faces=[2])
    [encounter] = json.loads(await (await table.ila("privacy export")).file())["encounters"]
    assert encounter["said"] == [f"💬 Ila: “{LINE}”"]
    await table.ila("privacy delete", confirm=True)
    assert LINE not in str(sql(table.database, "SELECT * FROM steps"))
    assert "Waywarden fires" in await table.gm("encounter log")
