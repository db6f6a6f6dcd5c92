"""A player's ship between encounters."""

import pytest


@pytest.fixture
async def battered(table):
    """The duel, with Waywarden's shields gone, Hull 18/28 and its propulsion Damaged."""
    await table.duel(shield="directional")
    await table.gm("gm damage", ship="Waywarden", amount="38")
    await table.gm("gm system", ship="Waywarden", system="propulsion", state="damaged")
    table.galley = table.guild.create_text_channel("galley")
    return table


async def test_a_players_ship_carries_its_condition_to_any_channel_and_the_gms_does_not(battered):
    await battered.gm("gm damage", ship="Cutter", amount="5")
    await battered.gm("encounter end")
    await battered.restart()
    await battered.gm("encounter start", where=battered.galley)
    await battered.ila("encounter add", ship="Waywarden", where=battered.galley)
    status = await battered.ila("encounter status", where=battered.galley)
    for words in ("Hull 18/28", "Shields 0/28", "propulsion: Damaged"):
        assert words in status
    assert "Hull 28/28" in await battered.gm("ship show", ship="Cutter")


async def test_ammunition_is_carried_until_a_refit(table):
    await table.to_turns()
    await table.ila("ship weapon add", name="Lance", damage="1d6", properties="ammo 3")
    await table.ila("attack", weapon="Lance", faces=[2])
    await table.gm("encounter end")
    await table.ila("ship rest", kind="recharge")
    assert "ammunition 2/3" in await table.ila("ship show")
    await table.ila("ship rest", kind="refit")
    assert "ammunition 3/3" in await table.ila("ship show")


async def test_a_recharge_restores_shields_and_spends_hull_dice_and_a_refit_everything(battered):
    assert "between fights" in await battered.ila.refused("ship rest", kind="refit")
    await battered.gm("encounter end")
    assert "Only its crew" in await battered.rook.refused("ship rest", kind="refit", ship="Waywarden")
    assert "5 Hull Dice left" in await battered.ila.refused("ship rest", kind="recharge", hull_dice=6)
    await battered.ila("ship rest", kind="recharge", hull_dice=2, faces=[3, 4])
    sheet = await battered.ila("ship show")
    for words in ("Hull 25/28 · Shields 28/28", "Hull Dice 3/5", "propulsion: Damaged"):
        assert words in sheet
    await battered.ila("ship rest", kind="refit")
    sheet = await battered.ila("ship show")
    assert "Hull 28/28" in sheet
    assert "Damaged" not in sheet


async def test_the_newer_condition_stays_and_the_summary_says_so(battered):
    await battered.gm("encounter start", where=battered.galley)
    await battered.ila("encounter add", ship="Waywarden", where=battered.galley)
    await battered.gm("gm damage", ship="Waywarden", amount="31", where=battered.galley)
    assert "newer one stays" not in await battered.gm("encounter end", where=battered.galley)
    assert "newer one stays" in await battered.gm("encounter end")
    assert "Hull 25/28" in await battered.ila("ship show")


async def test_a_rest_elsewhere_that_mends_nothing_does_not_wipe_out_the_fight(battered):
    await battered.ila("ship rest", kind="refit", where=battered.galley)
    assert "newer one stays" not in await battered.gm("encounter end")
    assert "Hull 18/28" in await battered.ila("ship show")


async def test_an_end_that_is_undone_and_made_again_takes_home_the_later_condition(battered):
    await battered.gm("encounter end")
    await battered.gm("encounter undo")
    await battered.gm("gm damage", ship="Waywarden", amount="3")
    assert "newer one stays" not in await battered.gm("encounter end")
    assert "Hull 15/28" in await battered.ila("ship show")


async def test_a_refit_after_an_end_outlasts_its_undoing(battered):
    await battered.gm("encounter end")
    await battered.ila("ship rest", kind="refit")
    await battered.gm("encounter undo")
    assert "newer one stays" in await battered.gm("encounter end")
    assert "Hull 28/28" in await battered.ila("ship show")


async def test_a_wreck_must_be_mended_before_it_fights_again(battered):
    await battered.gm("gm damage", ship="Waywarden", amount="18")
    await battered.gm("encounter end")
    await battered.gm("encounter start")
    assert "no Hull left" in await battered.ila.refused("encounter add", ship="Waywarden")
    await battered.ila("ship rest", kind="recharge", hull_dice=1, faces=[6])
    await battered.ila("encounter add", ship="Waywarden")
    assert "Hull 6/28" in await battered.ila("encounter status")
    assert "already" in await battered.ila.refused("encounter add", ship="Waywarden")


async def test_a_ship_that_joins_the_gms_copies_of_it_still_takes_its_own_condition_home(table):
    await table.ila("ship create", name="Waywarden")
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Waywarden", count=2, name="Mimic")
    await table.ila("encounter add", ship="Waywarden")
    await table.gm("gm damage", ship="Mimic 1", amount="9")
    await table.gm("gm damage", ship="Waywarden", amount="4")
    await table.gm("encounter end")
    assert "Hull 24/28" in await table.ila("ship show")
