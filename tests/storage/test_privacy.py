import gzip
import json

import pytest

from bot.imports.stock import stock_ships
from bot.imports.upload import import_ship
from tests.storage.files import count, dump, forms_of, raw, restart_after, sql
from tests.table import Table


async def exported(person):
    said = await person("privacy export")
    assert said.private
    return json.loads(await said.file())


async def erase(person, where=None):
    said = await person("privacy delete", confirm=True, where=where)
    assert said.private
    assert "Your data is deleted." in said


def traces(table, person, *names):
    stored = raw(table.database)
    return [form for form in (*forms_of(person.id), *map(str.encode, names)) if form in stored]


async def log_of(person):
    return (await (await person.press("Log as a file", await person("encounter log"))).file()).decode()


async def test_the_export_holds_ships_that_import_as_they_were(table):
    await table.ila("ship create", name="Heron", template="Frigate", private=True)
    await table.ila("ship create", name="Wreck")
    await table.ila("ship delete", ship="Wreck")
    await table.rook("ship create", name="Not hers")

    heron, wreck = (await exported(table.ila))["ships"]

    sheet = import_ship(json.dumps(heron["file"]).encode(), "heron.json").sheet
    assert sheet == stock_ships()["Frigate"].revised(name="Heron")
    assert (heron["server"], heron["private"], heron["deleted"]) == (str(table.guild.id), True, None)
    assert wreck["file"]["name"] == "Wreck"
    assert wreck["deleted"]


async def test_the_export_holds_seats_encounters_steps_and_sealed_rolls(table):
    await table.duel()
    await table.ila("check", skill="scan", faces=[12])
    await table.ila("roll", dice="1d100", visibility="gm", faces=[77])

    data = await exported(table.ila)

    assert data["user"] == str(table.ila.id)
    assert [character["name"] for character in data["characters"]] == ["Ila"]
    assert [(seat["ship"], seat["seat"], seat["name"]) for seat in data["seats"]] == [
        ("Waywarden", "pilot", "Ila")
    ]
    [trial] = data["encounters"]
    assert (trial["name"], trial["gm"], trial["ships"]) == ("Trial", False, ["Waywarden"])
    joined, scanned = trial["steps"]
    assert joined["lines"] == ["Waywarden joins Allies."]
    assert "d20 (12)" in scanned["lines"][0]
    [sealed] = data["sealed_rolls"]
    assert "77" in sealed["text"]


async def test_the_export_holds_nothing_that_its_user_may_not_know(table):
    await table.to_turns(cutter={"hull": 987})
    table.dice.roll_freely()
    await table.gm("encounter add", ship="Raider", name="Stalker", lurking=True)
    await table.gm("encounter summary", note="The baron did it", preview=True)
    await table.ila("roll", dice="1d100", label="Unseen", visibility="blind")
    await table.ila("check", skill="probe", visibility="blind")
    await table.rook("roll", dice="1d100", label="Rook's own", visibility="gm")
    await table.ila("attack", faces=[15, 4])

    players, gms = json.dumps(await exported(table.ila)), json.dumps(await exported(table.gm))

    assert "Cutter" in players
    for secret in ("987", "Stalker", "baron", "Unseen", "Probe", "Rook", str(table.gm.id)):
        assert secret not in players
    for secret in ("987", "Stalker", "baron"):
        assert secret in gms


async def test_an_export_too_large_for_discord_comes_packed(table, monkeypatch):
    await table.duel()
    whole = await exported(table.ila)
    monkeypatch.setattr("discord.Interaction.filesize_limit", property(lambda _: 1_000, lambda *_: None))

    said = await table.ila("privacy export")

    assert said.message.attachments[0].filename == "crosshairs-data.json.gz"
    assert json.loads(gzip.decompress(await said.file())) == whole


async def test_a_log_too_large_for_discord_comes_packed_or_is_refused(table, monkeypatch):
    await table.duel()
    whole, card = await log_of(table.gm), await table.gm("encounter log")
    limit = len(whole) - 1
    monkeypatch.setattr("discord.Interaction.filesize_limit", property(lambda _: limit, lambda *_: None))

    said = await table.gm.press("Log as a file", card)

    assert said.message.attachments[0].filename == "encounter-log.md.gz"
    assert gzip.decompress(await said.file()).decode() == whole
    limit = 10
    assert "larger than a file may be" in await table.gm.press("Log as a file", card)


async def test_deleting_says_first_what_would_go_and_changes_nothing(table):
    await table.duel()
    before = dump(table.database)

    said = await table.ila.refused("privacy delete")

    for words in ("1 ship", "1 seat", "1 character", "from 1 encounter", "cannot be undone", "confirm"):
        assert words in said
    assert dump(table.database) == before


async def test_a_stranger_is_told_that_nothing_is_stored(table):
    await table.duel()
    assert "Nothing is stored about you" in await table.rook("privacy delete", confirm=True)


async def test_deleting_leaves_no_id_and_no_name_in_the_file(table):
    table.dice.roll_freely()
    await table.to_turns(str=16)
    await table.ila("crew set", name="Quillon", piloting="expert", skill="perception", modifier=12)
    await table.ila("check", skill="scan")
    await table.ila("check", skill="scan", stand_in=True)
    await table.ila("check", skill="maneuvering", visibility="private")
    await table.ila("check", skill="maneuvering", visibility="gm")
    await table.ila("check", skill="maneuvering", visibility="blind")
    await table.ila("crew set", name="Zebedee")
    await table.ila.press("Fire all", await table.ila.press("Show my card", await table.ila("help")), [20])
    assert len(traces(table, table.ila, "Zebedee")) == 3

    await erase(table.ila)

    assert traces(table, table.ila, "Quillon", "Zebedee") == []
    assert "Nothing is stored about you" in await table.ila("privacy delete")
    assert "expertise (Someone)" in await log_of(table.gm)
    assert "critical hit goes for" in await table.gm.press("Extra dice")


async def test_no_name_outlasts_a_whole_fight(table):
    table.dice.roll_freely()
    await table.gm("encounter start", scenario="Duel")
    ship = (await table.ila.suggestions("crew join", "ship"))[0]
    await table.ila.join(ship=ship, seat="pilot", name="Quillon", piloting="proficient")
    await table.rook.join(ship=ship, seat="gunner", name="Zebedee")
    await table.gm("encounter settings", autopilot="on")
    await table.gm("encounter next")
    for _ in range(4):
        await table.ila("gambit", name="Pass")
        await table.ila("action", name="Pass")
        await table.rook("attack")
        await table.gm("encounter next")
    assert "Quillon passes" in await log_of(table.gm)

    await erase(table.ila)

    assert traces(table, table.ila, "Quillon") == []
    assert "proficiency (Zebedee)" in await log_of(table.gm)


@pytest.mark.parametrize("name", ['*Qu_ill* "\\" [x]', "> Quill", "1. Quill", "Quill 星の人"])
async def test_a_name_that_needs_escaping_goes_too(table, name):
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("crew set", name=name, piloting="proficient")
    await table.ila("check", skill="maneuvering", faces=[9])
    await table.ila("check", skill="scan", stand_in=True, faces=[9, 9])
    await table.ila("action", name="Pass")

    await erase(table.ila)

    log = await log_of(table.gm)
    assert log.count("Someone") == 3
    assert "Qu" not in log


async def test_the_log_names_a_character_by_its_present_name_and_stores_none(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    await table.ila("crew set", name='Qu"ill*')

    assert 'proficiency (Qu"ill\\*)' in await log_of(table.rook)
    assert 'proficiency (Qu"ill\\*)' in await table.gm("encounter undo")
    assert sql(table.database, "SELECT * FROM steps WHERE lines LIKE '%(Ila)%' OR lines LIKE '%Qu%'") == []


async def test_typed_text_cannot_pass_for_a_characters_id(table):
    await table.duel()
    for dice in ("scan", "1d20[<character:1>]"):
        stub = await table.ila("roll", dice=dice, label="\\<character:1>", visibility="gm", faces=[9])
        assert "Ila" not in await table.gm.press("Open", stub)


async def test_a_name_that_is_also_a_word_of_the_log_defaces_nothing(table):
    await table.to_turns()
    await table.ila("crew set", name="Cutter")
    await table.ila("attack", faces=[15, 4])
    before = await log_of(table.gm)

    await erase(table.ila)

    assert await log_of(table.gm) == before.replace("proficiency (Cutter)", "proficiency (Someone)") != before


async def test_someone_who_left_long_ago_is_still_found(table):
    table.dice.roll_freely()
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner", name="Zebedee")
    await table.gm("attack", crew="Zebedee", faces=[15, 4])
    await table.rook("crew leave")
    await table.gm("encounter end")
    await table.gm("encounter start")
    assert traces(table, table.rook, "Zebedee")

    await erase(table.rook)

    assert traces(table, table.rook, "Zebedee") == []


async def test_a_name_in_a_sealed_roll_of_another_table_goes(table):
    await table.rook("ship create", name="Heron")
    await table.ila.join(ship="Heron", seat="pilot", name="Quillon", piloting="proficient")
    await table.gm("encounter start")
    sealed = await table.rook("check", skill="maneuvering", visibility="gm", faces=[9])

    await erase(table.ila)

    assert traces(table, table.ila, "Quillon") == []
    assert "proficiency (Someone)" in await table.gm.press("Open", sealed)


async def test_deleting_reaches_every_server_and_spares_everyone_else(table):
    other = Table(table.env, table.database, table.dice)
    other.ila.actor = other.guild.add_member(table.ila.actor.user)
    await table.duel()
    await other.duel()
    await table.rook("ship create", name="Heron")
    await table.rook.join(ship="Heron", seat="pilot")
    await table.ila.join(ship="Heron", seat="gunner")
    rooks = await exported(table.rook)

    await erase(table.ila)

    assert traces(table, table.ila) == []
    assert sql(table.database, "SELECT name FROM ships ORDER BY 1") == [("Cutter",), ("Cutter",), ("Heron",)]
    assert await exported(table.rook) == rooks
    assert "Rook" in await table.rook("ship show", ship="Heron")


async def test_the_others_play_on_undo_to_the_start_and_end(table):
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("attack", faces=[15, 4])
    steps = count(table.database, "steps")

    await erase(table.ila)

    assert count(table.database, "steps") == steps
    assert "24/28" in await table.gm("encounter status")
    assert "Only its crew" in await table.ila.refused("action", name="Pass", ship="Waywarden")
    assert not (await table.rook("action", name="Pass")).private
    assert "takes back" in await table.gm("encounter undo", steps=steps - 2)
    await table.gm("encounter next", faces=[15, 5])
    assert not (await table.gm("encounter end")).private
    assert traces(table, table.ila) == []


async def test_play_does_not_wait_for_a_player_who_is_erased(table):
    await table.to_turns()
    assert "Ila" in table.trackers()[0]

    await erase(table.ila, where=table.guild.create_text_channel("galley"))

    assert "Ila" not in table.trackers()[0]
    card = table.public_messages()[-1]
    assert "A player has left" in card
    assert f"<@{table.gm.id}> your move" in card
    assert "Cutter's turn" in await table.gm.press("Pass", card)


async def test_the_autopilot_takes_over_from_a_player_who_is_erased(table):
    await table.to_turns()
    await table.rook("ship create", name="Heron")
    await table.gm.press("Accept", await table.rook("encounter add", ship="Heron"))
    await table.gm("encounter settings", autopilot="on")
    table.dice.roll_freely()

    await erase(table.ila)

    assert "Waywarden fires" in table.public_messages()[-1]
    assert "Waiting for Heron" in await table.gm("encounter status")
    assert traces(table, table.ila) == []


async def test_a_note_that_an_undo_would_bring_back_goes_with_its_gm(table):
    await table.duel(begin=None)
    await table.gm("encounter summary", note="The baron did it")
    await table.gm("encounter end", note="The butler did it")
    await erase(table.gm)
    assert traces(table, table.gm, "baron", "butler") == []


async def test_an_erased_secret_step_does_not_hold_up_a_reroll(table):
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.rook("crew set", rerolls=1)
    missed = await table.rook("attack", faces=[2])
    await table.ila("check", skill="scan", visibility="gm", faces=[9])
    await erase(table.ila)

    menu = await table.rook.press("Reroll", missed)

    assert "rerolled to 15" in await table.rook.choose("The 2", menu, faces=[15, 4])
    assert traces(table, table.ila) == []


async def test_an_encounter_whose_only_gm_is_gone_can_be_taken_over(table):
    await table.to_turns()
    await table.gm("encounter summary", note="The baron did it", preview=True)

    await erase(table.gm)

    assert traces(table, table.gm, "baron") == []
    assert not (await table.ila("action", name="Pass")).private
    assert "manage this channel" in await table.rook.refused("gm transfer")
    warden = table.person("Warden", manage_channels=True)
    assert f"the GM is now <@{warden.id}>" in await warden("gm transfer")
    assert "takes back 2 steps" in await warden("encounter undo", steps=2)


async def test_a_damaged_encounter_is_owned_up_to_and_cleared_once_mended(table):
    await table.to_turns()
    await table.ila("crew set", name="Quillon")
    await table.ila("attack", faces=[15, 4])
    [(party,)] = sql(table.database, "SELECT party FROM encounters")
    await restart_after(table, lambda: sql(table.database, "UPDATE encounters SET party = '{' || party"))

    assert (await exported(table.ila))["unreadable"] == ["encounter 1"]
    assert "but for 1 damaged encounter" in await table.ila("privacy delete", confirm=True)
    assert sql(table.database, "SELECT name FROM ships") == [("Cutter",)]

    sql(table.database, "UPDATE encounters SET party = ?", party)
    await erase(table.ila)
    assert traces(table, table.ila, "Quillon") == []


async def test_a_deletion_that_is_cut_short_says_so_and_goes_on_from_there(table):
    await table.duel()
    sql(table.database, "CREATE TRIGGER fail BEFORE UPDATE ON steps BEGIN SELECT raise(FAIL, 'no'); END")
    assert "before all of your data was deleted" in await table.ila("privacy delete", confirm=True)

    sql(table.database, "DROP TRIGGER fail")
    await erase(table.ila)
    assert traces(table, table.ila) == []


async def test_deleted_rows_are_overwritten_whatever_the_build_of_sqlite(table):
    assert await table.env.bot.database.rows("PRAGMA secure_delete") == [(1,)]


async def test_a_bot_with_several_databases_does_not_claim_to_reach_them_all(table, monkeypatch):
    await table.ila("ship create", name="Heron")
    assert "several databases" not in await table.ila("privacy delete")
    monkeypatch.setattr(table.env.bot, "shard_count", 2)
    monkeypatch.setattr(table.env.bot, "shard_ids", [0])
    assert "several databases" in await table.ila("privacy export")
    assert "every server" not in await table.ila("privacy delete")
    assert "several databases" in await table.ila("privacy delete", confirm=True)
