"""A name or a button means one ship, and an edit changes only what it names."""

import pytest

from bot.imports.stock import stock_ships
from bot.rules.ships.sheet import Sheet
from bot.tables.ships import listing, lookup
from tests.table import Said


@pytest.fixture
async def ambush(table):
    table.dice.roll_freely()
    await table.gm("encounter start", scenario="Ambush")
    await table.ila("crew join", ship="Waywarden", seat="pilot")
    return table


@pytest.mark.parametrize("name", ["Raider", "raid"])
async def test_the_gms_plain_name_for_a_lurker_means_the_lurker(ambush, name):
    public = len(ambush.public_messages())
    for command, options in (
        ("check", {"skill": "hide", "ship": name}),
        ("save", {"ability": "con", "ship": name}),
        ("contest", {"skill": "hide", "ship": name, "opponent": "Waywarden"}),
        ("contest", {"skill": "scan", "ship": "Waywarden", "opponent": name}),
    ):
        said = await ambush.gm(command, **options)
        assert said.private
        assert "d20" in said
    assert "would show them" in await ambush.gm.press("Share", await ambush.gm("ship show", ship=name))
    assert len(ambush.public_messages()) == public


async def test_the_stock_ship_keeps_a_name_for_the_gm_and_its_plain_one_for_players(ambush):
    assert await ambush.gm.suggestions("ship show", "ship", "raid") == ["Raider (lurker 1)", "Raider (stock)"]
    assert await ambush.ila.suggestions("ship show", "ship", "raid") == ["Raider"]
    assert not (await ambush.gm("check", skill="hide", ship="Raider (stock)")).private
    assert not (await ambush.ila("check", skill="hide", ship="Raider")).private


async def test_the_name_of_numbered_copies_means_the_one_still_flying(ambush):
    assert "could be Cutter 1 or Cutter 2" in await ambush.gm.refused("check", skill="scan", ship="Cutter")
    await ambush.gm("gm outcome", ship="Cutter 1", outcome="destroyed")
    assert "Cutter 2" in await ambush.gm("check", skill="scan", ship="Cutter")


async def test_the_sheet_of_a_saved_ship_that_lurks_rolls_in_secret(ambush):
    sheet = await ambush.gm("ship create", name="Shade")
    await ambush.gm("encounter add", ship="Shade", lurking=True)
    assert (await ambush.gm.choose("Hide", sheet)).private
    assert (await ambush.gm("check", skill="hide", ship="Shade")).private


async def test_a_numbered_copy_is_renamed_alone(ambush):
    await ambush.gm("ship edit", ship="Cutter 2", name="Leader")
    await ambush.gm("ship edit", ship="Waywarden", name="Freighter")
    names = await ambush.gm.suggestions("gm damage", "ship")
    assert set(names) == {"Freighter", "Cutter 1", "Leader", "Raider (lurker 1)", "Allies", "Enemies"}


async def test_the_form_changes_only_the_boxes_that_were_changed(table):
    await table.ila("ship create", name="Skiff", hull=20)
    form = await table.ila.actor.slash(table.channel, "ship edit")
    await table.ila("ship edit", hull=40, name="Swift")
    values = {"name": "Skiff", "speed": "3", "sensors": "0", "defense": "10", "hull": "20"}
    said = Said((await table.ila.actor.submit_modal(form, values)).response)
    assert all(words in said for words in ("Swift", "Hull 40/40", "Speed +3", "Defense 13"))


async def test_the_owners_edit_keeps_what_the_gm_set_for_the_fight(table):
    await table.duel()
    await table.gm("ship edit", ship="Waywarden", hull=100, defense=16)
    await table.gm("ship weapon add", ship="Waywarden", name="Loan", damage="1d6")
    await table.gm("gm damage", ship="Waywarden", amount="60")
    said = await table.ila("ship mod add", name="Galley")
    assert all(words in said for words in ("Hull 40/100", "Defense 16", "Galley", "Loan"))
    assert "for this encounter only" in await table.ila("ship weapon remove", name="Loan")
    await table.gm("encounter end")
    said = await table.ila("ship show")
    assert all(words in said for words in ("/28", "Defense 12", "Galley"))


async def test_an_undone_edit_does_not_return_with_the_next(table):
    await table.duel()
    await table.ila("ship edit", defense=30)
    await table.gm("encounter undo")
    assert "Defense 12" in await table.ila("ship mod add", name="Galley")


async def test_undoing_an_end_takes_back_the_condition_that_went_home(table):
    await table.duel()
    await table.gm("gm damage", ship="Waywarden", amount="28")
    await table.gm("encounter end")
    assert "Hull 0/28" in await table.ila("ship show")
    await table.restart()
    await table.gm("encounter undo", steps=5)
    assert "Waywarden" not in await table.gm("encounter status")
    assert "Hull 28/28" in await table.ila("ship show")


async def test_a_stock_ships_buttons_outlast_the_coming_of_another(table, monkeypatch):
    sheet = await table.ila("ship show", ship="Raider")
    assert sheet.buttons["Share"] == '["share","stock",4,0]'
    for module in (listing, lookup):
        monkeypatch.setattr(
            module, "stock_ships", lambda: {"Aardvark": Sheet(name="Aardvark")} | stock_ships()
        )
    assert "Raider" in await table.ila.press("Share", sheet)
    assert "Aardvark" in await table.ila.press("Share", await table.ila("ship show", ship="Aardvark"))


async def test_importing_an_edited_export_advises_replace(table):
    await table.ila("ship create", name="Skiff")
    file = await (await table.ila("ship export")).file()
    assert "replace: True" in await table.ila.refused("ship import", file=("skiff.toml", file))
