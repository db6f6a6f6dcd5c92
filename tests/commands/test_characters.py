"""A player's character is their own record, and who is aboard is the same wherever one looks."""

import json

import pytest

from bot.tables.ships import characters
from bot.tables.table import Caller
from tests.storage.files import count, forms_of, raw, restart_after, sql

KEST = "Kest (player) · gunner · proficiency +5"


async def sheet(person, **options):
    return await person("ship show", **options)


@pytest.fixture
async def fleet(table):
    for name in ("Heron", "Egret"):
        await table.rook("ship create", name=name)
    await table.rook("crew join", ship="Heron", seat="gunner", name="Kest", proficiency=5)
    return table


async def test_it_outlasts_its_seat_and_goes_to_any_ship(fleet):
    await fleet.rook("crew set", rerolls=2)
    await fleet.rook("crew leave")
    await fleet.restart()
    assert f"{KEST} · 2 rerolls" in await fleet.rook("crew join", ship="Egret", seat="gunner")
    await fleet.rook.choose("Gunner of Waywarden", await fleet.gm("encounter start", scenario="Duel"))
    assert KEST in await sheet(fleet.rook)


async def test_a_change_anywhere_reaches_every_seat(fleet):
    galley = fleet.guild.create_text_channel("galley")
    await fleet.rook.choose("Pilot of Waywarden", await fleet.gm("encounter start", scenario="Duel"))
    await fleet.rook("crew set", name="Vex", proficiency=6, where=galley)
    assert "Vex (player) · pilot · proficiency +6" in await sheet(fleet.rook)
    await fleet.rook("crew set", rank=3)
    assert "Vex (player) · gunner · proficiency +6 · rank 3" in await sheet(fleet.rook, ship="Heron")


async def test_a_new_name_must_be_free_aboard_every_ship(fleet):
    await fleet.rook("crew join", ship="Egret", seat="gunner")
    await fleet.rook("crew add", ship="Egret", name="Cog", seat="operator")
    assert "called Cog already" in await fleet.rook.refused("crew set", ship="Heron", name="Cog")


async def test_another_name_on_another_ship_is_another_character(fleet):
    said = await fleet.rook("crew join", ship="Egret", seat="gunner", name="Vex")
    assert "Vex (player) · gunner · proficiency +2" in said
    assert KEST in await sheet(fleet.rook, ship="Heron")
    assert "You play Kest and Vex" in await fleet.rook.refused("crew set", rank=2)
    assert KEST in await fleet.rook("crew join", ship="Egret", seat="gunner", name="Kest")


async def test_it_can_be_made_before_any_seat(table):
    said = await table.rook("crew set", name="Kest", proficiency=5)
    assert said.private
    assert "Kest · proficiency +5" in said
    await table.rook.choose("Gunner of Waywarden", await table.gm("encounter start", scenario="Duel"))
    assert KEST in await sheet(table.rook)


async def test_one_function_amends_it_seated_or_not(fleet):
    tables = fleet.env.bot.tables
    await fleet.rook.choose("Pilot of Waywarden", await fleet.gm("encounter start", scenario="Duel"))
    for person in (fleet.rook, fleet.ila):
        caller = Caller(fleet.guild.id, fleet.channel.id, person.id, str(person.id), 0)
        await characters.amend_own(
            tables, caller, lambda own: characters.revised(own, rank=7), known_as="New"
        )
    assert "rank 7" in await sheet(fleet.rook)
    assert "New · proficiency +2 · rank 7 · 1 reroll" in await fleet.ila("crew set", rerolls=1)


async def test_only_its_player_and_their_gm_change_it(table):
    await table.duel(begin=None)
    await table.rook("crew join", ship="Waywarden", seat="gunner")
    assert "for Rook's player" in await table.ila.refused("crew set", crew="Rook", proficiency=0)
    assert "is away" in await table.ila("crew away", crew="Rook")
    assert "proficiency +4" in await table.gm("crew set", ship="Waywarden", crew="Rook", proficiency=4)


async def test_a_seat_taken_after_an_end_is_there_when_that_is_undone(table):
    await table.duel()
    await table.gm("encounter end")
    await table.rook.join(ship="Waywarden", seat="gunner", name="Kest", proficiency=5)
    assert "Kest" not in await table.gm("encounter summary")
    await table.gm("encounter undo")
    await table.ila("crew away")
    assert KEST in await sheet(table.ila)
    await table.gm("encounter end")
    assert KEST in await sheet(table.ila)


@pytest.mark.parametrize("begun", [True, False])
async def test_a_removed_ship_comes_back_with_its_present_crew(table, begun):
    galley = table.guild.create_text_channel("galley")
    await table.duel(**{} if begun else {"begin": None})
    await table.gm("encounter remove", ship="Waywarden")
    await table.ila("crew leave", where=galley)
    await table.rook.join(ship="Waywarden", seat="gunner", name="Kest", proficiency=5, where=galley)
    await table.gm("encounter undo")
    said = await sheet(table.gm, ship="Waywarden")
    assert KEST in said
    assert "Ila" not in said


async def test_a_deleted_ship_is_restored_with_its_present_crew(table):
    await table.duel()
    await table.ila("ship delete", ship="Waywarden")
    await table.ila("crew leave")
    await table.rook.join(ship="Waywarden", seat="gunner", name="Kest", proficiency=5)
    await table.gm("encounter end")
    said = await table.ila("ship restore", ship="Waywarden")
    assert KEST in said
    assert "Ila" not in said


async def test_a_renamed_crewmember_has_still_acted_and_their_file_does_not_say_so(table):
    await table.to_turns()
    await table.ila("attack", crew="Gunner 2", faces=[2])
    await table.ila("crew set", crew="Gunner 2", name="Cog")
    assert "Cog has used this round's action" in await table.ila.refused("attack", crew="Cog")

    file = await (await table.ila("ship export")).file()
    assert b"place" not in file
    await table.ila("ship import", file=("ship.toml", file), replace=True)
    assert "Cog has used this round's action" in await table.ila.refused("attack", crew="Cog")
    assert "place" in await table.rook.refused("ship import", file=("ship.toml", file + b'place = "Pilot"\n'))

    await table.ila("crew add", name="Gunner 2", seat="gunner")
    assert {"Cog (gunner)", "Gunner 2 (gunner)"} < set(await table.ila.suggestions("crew set", "crew"))


async def test_a_damaged_character_is_explained_while_its_fight_goes_on(table):
    await table.to_turns()
    await restart_after(table, lambda: sql(table.database, "UPDATE characters SET figures = '{'"))
    assert not (await table.ila("check", skill="scan", faces=[9])).private
    await table.gm("encounter end")
    assert "character is damaged in the database" in await table.ila.refused("ship show")
    assert b'"characters"' in await (await table.ila("privacy export")).file()


async def test_characters_requests_and_table_rules_are_exported_and_erased(table):
    await table.ila("ship create", name="Heron")
    await table.rook("crew set", name="Zebedee", rank=4)
    await table.rook("crew join", ship="Heron", seat="pilot")
    await table.rook("encounter settings", pings="off")

    data = json.loads(await (await table.rook("privacy export")).file())
    assert [(each["name"], each["rank"]) for each in data["characters"]] == [("Zebedee", 4)]
    assert [each["seat"] for each in data["requests"]] == ["pilot"]
    assert data["table_rules"][str(table.channel.id)]["pings"] == "off"
    assert "1 character," in await table.rook("privacy delete")

    await table.rook("privacy delete", confirm=True)
    assert not any(form in raw(table.database) for form in (*forms_of(table.rook.id), b"Zebedee"))
    assert count(table.database, "ships") == 1
