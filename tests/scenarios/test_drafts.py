"""Preparing a fight in private."""

import pytest

from tests.storage.files import count, sql
from tests.table import Said


@pytest.fixture
async def drafting(table):
    """A duel is at its turns, and its GM has a draft with a Cutter of its own."""
    await table.to_turns()
    table.dice.roll_freely()
    await table.gm("encounter prepare", name="Trap", briefing="It is quiet.")
    await table.gm("encounter add", ship="Cutter (stock)")
    return table


async def test_set_up_commands_go_to_the_draft_and_the_table_sees_nothing(drafting):
    gm, seen = drafting.gm, [said.text for said in drafting.public_messages()]
    fight = (await drafting.ila("encounter status")).text
    for command, options in (
        ("encounter add", {"ship": "Raider", "lurking": True}),
        ("encounter obstacle", {"name": "Mines", "dc": "12"}),
        ("gm damage", {"ship": "Cutter", "amount": "5"}),
        ("gm damage", {"ship": "Waywarden", "amount": "5"}),
        ("ship edit", {"ship": "Cutter", "defense": 19}),
        ("ship show", {"ship": "Cutter"}),
        ("ship upgrade", {"ship": "Cutter"}),
        ("crew deploy", {"ship": "Cutter", "crew": "Pilot", "deployment": "Gunner", "rank": 2}),
        ("encounter status", {}),
        ("encounter log", {}),
        ("encounter undo", {}),
    ):
        said = await gm(command, **options)
        assert said.private, command
        assert "Draft: Trap, which only you see. Trial runs here, untouched." in said, command
        assert "Begin" not in said.buttons
    assert [said.text for said in drafting.public_messages()] == seen
    assert (await drafting.ila("encounter status")).text == fight
    assert "Raider" in " ".join(await gm.suggestions("gm damage", "ship"))
    assert "Raider" not in " ".join(await drafting.ila.suggestions("gm damage", "ship"))


async def test_a_command_that_went_elsewhere_says_so(drafting):
    said = await drafting.gm("encounter next")
    assert not said.private
    assert "That was not done to your draft Trap" in said.asides[0]
    said = await drafting.gm("ship edit", ship="Waywarden", defense=15)
    assert "That was not done to your draft Trap" in said.asides[0]
    assert "Defense 15" in await drafting.ila("ship show")


async def test_it_is_set_aside_and_taken_up_across_a_restart(drafting):
    aside = await drafting.gm.press("Set it aside", await drafting.gm("encounter status"))
    assert not (await drafting.gm("gm damage", ship="Cutter", amount="1")).private
    await drafting.restart()
    assert "Cutter" in await drafting.gm.press("Take it up", aside)
    await drafting.restart()
    assert "Draft: Trap" in await drafting.gm("gm damage", ship="Cutter", amount="1")
    assert "You have a draft here already, Trap" in await drafting.gm("encounter prepare", name="Other")


async def test_the_forecast_and_its_buttons_work_on_the_draft(drafting):
    await drafting.gm("encounter add", ship="Waywarden")
    said = await drafting.gm("encounter forecast")
    assert "Draft: Trap" in said
    assert "Allies" in said
    status = await drafting.gm("encounter status")
    assert "Draft: Trap" in await drafting.gm.press("Log", status)


async def test_nothing_done_to_a_stand_in_reaches_its_ship_or_its_player(drafting):
    before = sql(drafting.database, "SELECT * FROM ships, characters")
    await drafting.gm("encounter add", ship="Waywarden")
    await drafting.gm("ship edit", ship="Waywarden", defense=3)
    await drafting.gm("crew set", ship="Waywarden", crew="Pilot", proficiency=9)
    assert sql(drafting.database, "SELECT * FROM ships, characters") == before
    assert b"Trap" not in await (await drafting.ila("privacy export")).file()


async def test_nor_does_it_reach_a_ship_that_the_gm_owns_and_players_crew(table):
    await table.gm("ship create", name="Heron")
    await table.ila.join(ship="Heron", seat="pilot")
    await table.gm("encounter prepare", name="Trap")
    await table.gm("encounter add", ship="Heron")
    before = sql(table.database, "SELECT * FROM ships")
    assert "Defense 3" in await table.gm("ship edit", ship="Heron", defense=3)
    assert sql(table.database, "SELECT * FROM ships") == before


@pytest.mark.parametrize("by_button", [True, False])
async def test_the_form_edits_the_drafts_ship_and_none_in_the_channel(drafting, by_button):
    gm, fight = drafting.gm, (await drafting.ila("encounter status")).text
    if by_button:
        form = await gm.actor.click((await gm("ship show", ship="Cutter")).message, label="Edit")
    else:
        form = await gm.actor.slash(drafting.channel, "ship edit", ship="Cutter")
    entered = {
        each["component"]["custom_id"]: each["component"]["value"] for each in form.modal["components"]
    }
    said = Said((await gm.actor.submit_modal(form, entered | {"defense": "29"})).response)
    assert (await drafting.ila("encounter status")).text == fight
    assert "Draft: Trap" in said
    assert "Defense 29" in await gm("encounter status")


async def test_it_is_saved_changed_and_run_as_often_as_wanted(drafting):
    gm = drafting.gm
    await gm("gm set", ship="Cutter", figure="hull", value=7)
    saved = await gm("encounter save")
    assert saved.private
    assert "Trial" in await gm("encounter status")
    await gm("encounter prepare", name="trap")
    await gm("encounter add", ship="Waywarden")
    card = await gm("encounter add", ship="Raider", lurking=True)
    await gm.press("Save the draft", card)
    assert "saved or discarded" in await gm.press("Save the draft", card)
    for _ in range(2):
        await gm("encounter end")
        card = await gm("encounter start", scenario="trap")
        assert "It is quiet." in card
        assert "Raider" not in card
        assert "Hull 7/" in await gm("encounter status")
    assert "Waywarden is here itself" in await drafting.ila("encounter add", ship="Waywarden")


async def test_starting_an_encounter_sets_the_draft_aside(drafting):
    await drafting.gm("encounter end")
    assert "is set aside" in (await drafting.gm("encounter start")).asides[0]
    assert not (await drafting.gm("encounter add", ship="Raider")).private


async def test_discarding_asks_first_and_leaves_nothing(drafting):
    asked = await drafting.gm.press("Discard", await drafting.gm("encounter status"))
    assert count(drafting.database, "drafts") == 1
    await drafting.gm.press("Discard it for good", asked)
    assert (count(drafting.database, "drafts"), count(drafting.database, "encounters")) == (0, 1)


async def test_a_damaged_draft_does_not_block_its_gms_commands(drafting):
    sql(drafting.database, "UPDATE encounters SET party = '{' WHERE channel < 0")
    await drafting.restart()
    assert "damaged" in await drafting.gm("encounter status")
    assert "Trial" in await drafting.gm("encounter status")


@pytest.mark.parametrize("in_a_campaign", [True, False])
async def test_a_start_that_had_to_be_asked_for_sets_the_draft_aside_too(table, in_a_campaign):
    rook = table.rook
    if in_a_campaign:
        await table.gm("campaign start", name="Saga")
    else:
        await table.duel()
        await table.gm("encounter end")
    await rook("encounter prepare", name="Trap")
    asked = await rook("encounter start")
    assert "Draft: Trap" in await rook("encounter add", ship="Hauler")

    started = await table.gm.press("Accept", asked)

    assert not any("Trap" in said for said in (started, *started.asides))
    assert not (await rook("encounter add", ship="Raider")).private
    assert "Hauler" in await rook("encounter prepare", name="Trap")


async def test_a_request_for_a_deleted_scenario_neither_starts_nor_names_another(table):
    await table.gm("campaign start", name="Saga")
    for name in ("Trap", "Trap for the GM"):
        await table.rook("encounter prepare", name=name)
        await table.rook("encounter add", ship="Raider")
        await table.rook("encounter save")
    asked = await table.rook("encounter start", scenario="Trap")
    await table.rook("scenario delete", name="Trap")

    answer = await table.gm.press("Accept", asked)

    assert answer.text == "That request has lapsed, as its scenario has been deleted."


async def test_a_draft_that_could_not_start_stays_open_until_it_is_mended(table):
    gm = table.gm
    await gm("encounter prepare", name="Raid", scenario="Duel")
    await gm("encounter add", ship="Drone", side="Pirates")
    await gm("mission win", goal="defeated", target="Pirates")
    await gm("encounter remove", ship="Drone")
    assert "no ship or side “Pirates”" in await gm.refused("encounter save")
    await gm("mission drop", goal="1")
    await gm("encounter save")
    assert "Raid · Set-up" in await gm("encounter start", scenario="Raid")


async def test_a_draft_whose_pursuer_has_changed_sides_starts_without_one(table):
    gm = table.gm
    await gm("encounter prepare", name="Raid", scenario="Duel")
    await gm("mission escape", pursuer="Gunship")
    await gm("gm side", ship="Gunship", side="Allies")
    await gm("encounter save")
    started = await gm("encounter start", scenario="Raid")
    assert "Raid · Set-up" in started
    assert "To escape" not in started
