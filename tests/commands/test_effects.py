"""/gm effect, /gm clear and /gm set: what each does, and who is told how much."""

import pytest


@pytest.fixture
async def turns(table):
    await table.to_turns()
    return table


async def test_a_closed_ships_effect_is_named_and_its_amount_is_kept_for_its_readers(turns):
    said = await turns.gm("gm effect", ship="Cutter", name="Jinking", on="defense", bonus=7)
    assert "Cutter gains Jinking." in said
    assert not turns.options_under(said)
    for shown in (said, turns.trackers()[0], await turns.ila("encounter status")):
        assert "Jinking" in shown
        assert "+7" not in shown
    assert "Jinking (+7" in await turns.gm("encounter status")


async def test_a_private_effect_is_named_only_to_those_who_may_read_the_sheet(turns):
    given = await turns.gm("gm effect", ship="Cutter", name="Cursed", on="defense", bonus=-3, private=True)
    assert "Cutter gains an effect" in given
    assert "Cursed" in await turns.gm("encounter status")
    assert await turns.gm.suggestions("gm clear", "effect", ship="Cutter") == ["Cursed"]
    assert not await turns.ila.suggestions("gm clear", "effect", ship="Cutter")
    seen = [await turns.ila("encounter status"), await turns.ila("attack", faces=[2])]
    await turns.gm("gm clear", ship="Cutter", effect="Cursed")
    seen += [await turns.ila("encounter log"), *turns.public_messages()]
    assert not any("Cursed" in said for said in seen)
    assert "Cursed" not in str(turns.options_shown())


async def test_an_effect_with_no_ship_is_on_every_ship_until_it_is_cleared(turns):
    said = await turns.gm("gm effect", name="Nebula", on="scan", bonus=-4)
    assert "Every ship is under Nebula" in said
    assert "Nebula (" in turns.trackers()[0]
    assert "4 Nebula" in await turns.ila("check", skill="scan", faces=[10])
    assert "Nebula has ended" in await turns.gm("gm clear", effect="Nebula")
    assert "Nebula" not in await turns.ila("check", skill="scan", faces=[10])


async def test_a_private_effect_on_the_scene_is_the_gms_alone(turns):
    said = await turns.gm("gm effect", name="Haunted", on="scan", bonus=-4, private=True)
    assert said.private
    await turns.ila("check", skill="scan", faces=[10])
    seen = [await turns.ila("encounter status"), await turns.ila("ship show"), *turns.public_messages()]
    assert not any("Haunted" in said for said in seen)


async def test_two_effects_of_one_name_on_different_rolls_both_count(turns):
    await turns.gm("gm effect", ship="Waywarden", name="Static", on="scan", bonus=-4)
    await turns.gm("gm effect", ship="Waywarden", name="Static", on="attacks", bonus=-1)
    assert "4 Static" in await turns.ila("check", skill="scan", faces=[10])
    assert "1 Static" in await turns.ila("attack", faces=[2])
    said = await turns.gm("gm effect", ship="Waywarden", name="Static", on="scan", bonus=-2)
    assert "in place of the earlier one" in said
    assert "2 Static" in await turns.ila("check", skill="scan", faces=[10])


async def test_cards_show_an_effects_amount_and_the_time_that_it_has_left(turns):
    card = await turns.gm("gm effect", ship="Waywarden", name="Tuned", on="attacks", bonus=2, rounds=2)
    for said in (card, turns.trackers()[0]):
        assert "Tuned (+2 on attacks, 2 rounds left)" in said
    turns.dice.roll_freely()
    while "Round 2" not in turns.last:
        await turns.gm("encounter next")
    assert "Tuned (+2 on attacks, this round)" in await turns.ila("encounter status")


async def test_the_gm_sets_hull_behind_shields_and_a_closed_ships_figure_stays_closed(table):
    await table.to_turns(shield="directional", cutter={"hull": 90})
    before = await table.ila("ship show")
    await table.gm("gm set", ship="Waywarden", figure="hull", value=9)
    assert before.text.replace("Hull 28/28", "Hull 9/28") == (await table.ila("ship show")).text
    said = await table.gm("gm set", ship="Cutter", figure="hull", value=67)
    assert "67" not in f"{said.text} {table.options_shown()}"
    assert "Hull 67/90" in await table.gm("encounter status")
    assert "28" in await table.gm.refused("gm set", ship="Waywarden", figure="hull", value=29)
    assert "Only the GM" in await table.ila.refused("gm set", ship="Waywarden", figure="hull", value=28)
    assert "Shields" in await table.gm.suggestions("gm set", "figure", ship="Waywarden")
