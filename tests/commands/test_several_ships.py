"""The GM's damage, healing, effects and outcomes, for several ships at once."""

import pytest


@pytest.fixture
async def squadron(table):
    """Waywarden against Cutter 1 to 4, each with Hull 28, and a lurker on their side."""
    await table.duel(begin=None)
    await table.gm("encounter remove", ship="Cutter")
    await table.gm("encounter add", ship="Cutter", name="Cutter", count=4)
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[15])
    return table


async def hulls(table):
    encounter = (await table.env.bot.tables.required(table.channel.id)).encounter
    return [ship.hull for ship in encounter.ships.values() if ship.status != "removed"]


@pytest.mark.parametrize(
    ("named", "left"),
    [
        ("Cutter 1, cutter 3", [28, 23, 28, 23, 28]),
        ("Cutter 2-4", [28, 28, 23, 23, 23]),
        ("enemies", [28, 23, 23, 23, 23]),
        ("Way, Cutter 1–2, Cutter 2,", [23, 23, 23, 28, 28]),
    ],
)
async def test_damage_is_rolled_once_for_them_all_and_is_one_step(squadron, named, left):
    said = await squadron.gm("gm damage", ship=named, amount="2d6", faces=[2, 3])
    assert await hulls(squadron) == left
    assert "Raider" not in said
    assert not said.asides
    await squadron.gm("encounter undo")
    assert await hulls(squadron) == [28] * 5


async def test_each_ship_that_falls_is_told_of_apart_from_the_next_ones_damage(squadron):
    said = await squadron.gm("gm damage", ship="Cutter 1-2", amount="500")
    assert "Cutter 1 is **destroyed**.\nCutter 2 takes **500**" in said.text


async def test_a_side_leaves_out_those_that_it_cannot_apply_to_and_a_list_does_not(squadron):
    gm = squadron.gm
    await gm("gm outcome", ship="Cutter 1", outcome="escaped")
    assert "Cutter 1 is escaped" in await gm.refused("gm damage", ship="Cutter 2, Cutter 1", amount="5")
    assert "No ship is called" in await gm.refused("gm damage", ship="Cutter 2, Zephyr", amount="5")
    assert "No ship is among" in await gm.refused("gm damage", ship="Cutter 7-9", amount="5")
    assert await hulls(squadron) == [28] * 5
    await gm("gm damage", ship="Enemies", amount="5")
    await gm("gm heal", ship="Enemies", amount="2")
    assert await hulls(squadron) == [28, 28, 25, 25, 25]


async def test_copies_gain_an_effect_and_surrender_in_one_line(squadron):
    said = await squadron.gm("gm effect", name="Glare", ship="Enemies", on="attacks", bonus=-1)
    assert "Cutter 1–4 gain Glare" in said
    said = await squadron.gm("gm outcome", ship="Cutter 1-3", outcome="surrendered")
    assert "Cutter 1–3 have surrendered" in said


async def test_a_lurker_in_the_list_is_told_of_to_the_gm_alone(squadron):
    said = await squadron.gm("gm damage", ship="Raider, Cutter 1", amount="1d4", faces=[3])
    assert "Raider takes 3" in said.asides[0]
    assert "Raider" not in str([each.whole() for each in squadron.public_messages()])
    assert "Raider" not in str(squadron.options_shown())
    assert "Raider" not in str(await squadron.ila.suggestions("gm damage", "ship"))


async def test_a_player_is_refused_before_any_name_is_read(squadron):
    assert "Raider" not in await squadron.ila.refused("gm damage", ship="Raidr, Enemies", amount="5")


async def test_suggestions_go_on_from_what_is_listed(squadron):
    offered = await squadron.gm.suggestions("gm heal", "ship", "Cutter 1, cut")
    assert offered == ["Cutter 1, Cutter 2", "Cutter 1, Cutter 3", "Cutter 1, Cutter 4"]
    assert "Enemies" in await squadron.gm.suggestions("gm heal", "ship")


@pytest.mark.parametrize(
    ("what", "shown"), [("temporary hull", "Hull 28/28 +6"), ("temporary shields", "Shields 0/0 +6")]
)
async def test_temporary_points_are_lost_first(table, what, shown):
    await table.duel()
    assert shown in await table.gm("gm heal", ship="Waywarden", amount="6", what=what)
    assert "Hull 26/28" in await table.gm("gm damage", ship="Waywarden", amount="8")


async def test_a_side_that_gives_up_leaves_its_wrecks_and_runaways_as_they_are(squadron):
    gm = squadron.gm
    await gm("gm outcome", ship="Cutter 1", outcome="destroyed")
    await gm("gm outcome", ship="Cutter 2", outcome="escaped")
    assert "Cutter 3 and 4 have surrendered" in await gm("gm outcome", ship="Enemies", outcome="surrendered")
    assert "name it" in await gm.refused("gm outcome", ship="Cutter 1-2", outcome="captured")
    assert "Cutter 2 is captured" in await gm("gm outcome", ship="Cutter 2", outcome="captured")
    assert "Cutter 1–4 are back" in await gm("gm outcome", ship="Enemies", outcome="back in")


async def test_the_set_up_card_says_which_ships_start_out_of_the_fight(squadron):
    card = await squadron.gm("gm outcome", ship="Cutter 1", outcome="disabled")
    assert "Cutter 1 · Enemies · Medium · Speed +1 · Sensors +2 · disabled\n" in card
    assert "Cutter 2 · Enemies · Medium · Speed +1 · Sensors +2\n" in card


async def test_an_effect_is_cleared_from_several_ships_in_one_step(squadron):
    gm = squadron.gm
    await gm("gm effect", name="Static", ship="Cutter 2-4", on="attacks", bonus=-1)
    assert await gm.suggestions("gm clear", "effect", ship="Enemies") == ["Static"]
    assert "Enemies" in await gm.suggestions("gm clear", "ship")
    assert "Cutter 1 has no such effect" in await gm.refused(
        "gm clear", effect="sta", ship="Cutter 1, Cutter 2"
    )
    assert "GM" in await squadron.ila.refused("gm clear", effect="Static", ship="Enemies")

    assert "Cutter 2–4 lose Static" in await gm("gm clear", effect="sta", ship="Enemies")
    await gm.refused("gm clear", effect="Static", ship="Enemies")
    await gm("encounter undo")
    assert "Cutter 2 and 4 lose Static" in await gm("gm clear", effect="Static", ship="Cutter 2, Cutter 4")
