"""A database of each format, played by the release that wrote it, must open and play on."""

import json
import zlib

import pytest

from bot.store.database import Database
from bot.store.migrations import MIGRATIONS
from bot.ui.controls.campaigns import EntryRerolls
from bot.ui.controls.rolls import RerollMenu
from bot.ui.reply import Reply, button
from tests.storage.files import dump, forms_of, raw, restart_after, sql
from tests.storage.played import kept


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1))
async def old(played_table, request):
    return await played_table(kept(request.param))


async def test_its_schema_comes_out_as_a_new_databases_does(old, tmp_path):
    def schema(database):
        return [statement.split() for statement in dump(database) if statement.startswith("CREATE")]

    new = tmp_path / "new.db"
    database = Database(new)
    await database.open()
    await database.close()

    assert schema(old.database) == schema(new)


async def test_its_scene_is_all_there(old):
    status, seen = await old.gm("encounter status"), await old.ila("encounter status")

    for part in ("Return match", "23/28", "Ice ring", "Plot the jump", "Nebula static", "Stalker"):
        assert part in status
    assert "Stalker" not in seen
    sheet = await old.ila("ship show")
    assert all(name in sheet for name in ("Ila", "Brannock", "Cog"))


async def test_its_waiting_critical_hit_is_answered_and_play_goes_on(old):
    old.dice.roll_freely()
    card = await old.rook.press("Show my card", await old.rook("help"))

    assert "critical hit goes for the extra dice" in await old.rook.press("Extra dice", card)
    await old.gm("encounter next")
    assert "Stalker" in await old.gm("gm reveal", ship="Stalker", hidden=False)
    assert "Return match" in await old.gm("encounter end")


async def test_its_crew_keep_their_rerolls(old):
    old.dice.roll_freely()
    card = await old.rook("check", skill="scan", faces=[3])
    menu = await old.rook.press("Reroll", card)

    assert "rerolled to 14" in await old.rook.choose("The 3", menu, faces=[14])


async def test_its_newest_step_can_be_rerolled_however_it_was_worded_and_laid_out(old):
    await old.gm("encounter undo", steps=7)
    newest = "encounter = 2 AND number = 3"
    [(packed,)] = sql(old.database, f"SELECT snapshot FROM steps WHERE {newest}")
    spaced = zlib.compress(json.dumps(json.loads(zlib.decompress(packed)), indent=1).encode())
    reworded = f"UPDATE steps SET snapshot = ?, lines = replace(lines, 'rolls', 'throws') WHERE {newest}"
    await restart_after(old, lambda: sql(old.database, reworded, spaced))
    old.dice.roll_freely()
    await old.env.bot.get_channel(old.channel.id).send(
        **Reply("A card of that time", rows=[[button("Reroll", RerollMenu(2))]]).arguments()
    )

    menu = await old.gm.press("Reroll", old.public_messages()[-1])

    assert "Cutter has Crosshairs" in await old.gm.choose("The 15", menu, faces=[3])


async def test_it_undoes_a_step_at_a_time_back_to_its_start(old):
    [(steps,)] = sql(old.database, "SELECT max(number) FROM steps WHERE encounter = 2")
    assert steps == 10

    for _ in range(steps):
        assert "takes back 1 step" in await old.gm("encounter undo")

    assert "nothing more to undo" in await old.gm.refused("encounter undo")


async def test_its_ended_encounter_and_deleted_ship_come_back(old):
    summary = await old.gm("encounter summary", encounter="Trial")
    assert "The Cutter struck her colours." in summary
    assert "surrendered" in summary

    assert "Old Faithful" in await old.ila("ship restore", ship="Old Faithful")


async def test_its_people_can_be_exported_and_erased(old):
    data = json.loads(await (await old.rook("privacy export")).file())
    assert "77" in data["sealed_rolls"][0]["text"]

    await old.rook("privacy delete", confirm=True)

    assert not any(form in raw(old.database) for form in (*forms_of(old.rook.id), b"Brannock"))


async def test_the_first_formats_log_keeps_a_name_as_it_was_until_its_player_is_erased(played_table):
    old = await played_table(kept(1))
    await old.rook("crew set", name="Zebedee")
    assert "proficiency (Brannock)" in await old.gm("encounter log")
    await old.ila("privacy delete", confirm=True)
    assert "proficiency (Brannock)" in await old.gm("encounter log")
    await old.rook("privacy delete", confirm=True)
    assert "proficiency (Someone)" in await old.gm("encounter log")


async def test_the_volley_that_waits_on_its_critical_hit_can_be_rerolled(old):
    old.dice.roll_freely()
    await old.env.bot.get_channel(old.channel.id).send(
        **Reply("A card of that time", rows=[[button("Reroll", RerollMenu(2))]]).arguments()
    )

    menu = await old.gm.press("Reroll", old.public_messages()[-1])
    said = await old.gm.choose("The 20", menu, faces=[2])

    assert "in 5 shots" in said.text.splitlines()[1]
    assert "miss" in said.text.splitlines()[2]


@pytest.mark.parametrize("format_", range(3, len(MIGRATIONS) + 1))
async def test_its_macro_campaign_and_prepared_fight_are_there(played_table, format_):
    old = await played_table(kept(format_))
    old.dice.roll_freely()

    assert "17" in await old.ila("roll", dice="slice", faces=[10])
    assert "Credits 500" in await old.ila("campaign status")
    assert "500" in await old.gm("campaign journal")
    await old.gm("encounter end")
    assert "Next week" in await old.gm("encounter start", scenario="Next week")


async def test_the_fourth_formats_journal_keeps_its_line_its_reroll_and_its_undo_of_a_seat(played_table):
    old = await played_table(kept(4), "hangar")
    [(campaign, key)] = sql(old.database, "SELECT campaign, key FROM journal WHERE maker NOT NULL")
    await old.env.bot.get_channel(old.hangar.id).send(
        **Reply("A card of that time", rows=[[button("Reroll", EntryRerolls(campaign, key))]]).arguments()
    )

    menu = await old.gm.press("Reroll", old.public_messages(old.hangar)[-1])

    assert "Hold together" in await old.gm.choose("The 15", menu, faces=[18])
    journal = await old.gm("campaign journal", where=old.hangar)
    assert "takes back" in await old.gm.choose("Nia: takes the engineer's seat", journal)
