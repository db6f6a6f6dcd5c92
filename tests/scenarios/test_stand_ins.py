"""A scenario's copies of real ships, and the ships that take their places."""

import pytest


@pytest.fixture
async def heron(table):
    """Ila flies her Heron, in no campaign."""
    await table.ila("ship create", name="Heron", hull=30)
    await table.ila("crew join", ship="Heron", seat="pilot")
    return table


async def keep(gm, opening, *ships):
    await gm(opening, name="Return")
    for name in ships:
        await gm("encounter add", ship=name)
    await gm("encounter save")
    if opening == "encounter start":
        await gm("encounter end")


@pytest.mark.parametrize("opening", ["encounter prepare", "encounter start"])
async def test_a_players_ship_takes_the_place_of_its_copy(heron, opening):
    await keep(heron.gm, opening, "Heron", "Cutter")
    await heron.gm("encounter start", scenario="Return")

    assert "Heron is here itself" in await heron.ila("encounter add", ship="Heron")


async def test_it_keeps_the_effects_that_the_gm_gave_its_copy(heron):
    await heron.gm("encounter prepare", name="Return")
    await heron.gm("encounter add", ship="Heron")
    await heron.gm("gm effect", ship="Heron", name="Glare", on="attacks", bonus=-1)
    await heron.gm("encounter save")
    await heron.gm("encounter start", scenario="Return")

    await heron.ila.choose("Pilot of Heron")

    assert "Glare (−1 on attacks)" in await heron.ila("encounter status")


async def test_a_party_ship_with_no_player_comes_once(saga):
    await saga.gm("ship create", name="Mule")
    await saga.gm("campaign join", ship="Mule", party=True)
    await keep(saga.gm, "encounter start", "Heron", "Mule", "Talon")

    card = await saga.gm("encounter start", scenario="Return")

    assert "Mule · Allies" in card
    assert "Mule 2" not in card


async def test_a_ship_with_no_hull_stays_behind_and_its_crew_can_fly_the_copy(saga):
    await keep(saga.gm, "encounter prepare", "Talon")
    await saga.gm("gm set", ship="Heron", figure="hull", value=0)

    card = await saga.gm("encounter start", scenario="Return")

    assert "Heron has no Hull, and stays behind. A copy stands in for it." in card
    assert "no Hull left" in await saga.ila.refused("encounter add", ship="Heron")
    assert "Ila (pilot)" in await saga.ila.choose("Pilot of Heron", card)
    await saga.gm("encounter end")
    assert "Hull 0/30" in await saga.ila("campaign status")


async def test_a_recurring_ship_with_no_hull_can_be_taken_out_of_its_scenario(saga):
    gm = saga.gm
    await keep(gm, "encounter prepare", "Talon", "Cutter")
    await gm("gm set", ship="Talon", figure="hull", value=0)

    assert (await gm.refused("encounter start", scenario="Return")).text.startswith("Talon has no Hull left")

    await gm("encounter prepare", name="Return")
    await gm("encounter remove", ship="Talon")
    await gm("encounter save")
    assert "Cutter" in await gm("encounter start", scenario="Return")


@pytest.mark.parametrize("party", [True, False])
async def test_a_scenario_of_unseen_ships_opens_in_public_and_tells_only_the_gm_of_them(saga, party):
    await saga.gm("encounter prepare", name="Return")
    await saga.gm("mission wave", ship="Talon", round=2)
    await saga.gm("encounter save")
    if not party:
        await saga.ila("campaign leave", ship="Heron")

    card = await saga.gm("encounter start", scenario="Return")

    assert not card.private
    assert "Talon" not in str([said.whole() for said in saga.public_messages()])
    assert "Talon will come in Round 2" in card.asides[0]


async def test_an_undo_that_brings_the_copy_back_says_so_and_how_to_bring_the_ship_again(heron):
    await keep(heron.gm, "encounter prepare", "Heron", "Cutter")
    await heron.gm("encounter start", scenario="Return")
    await heron.ila.choose("Pilot of Heron")

    undone = await heron.gm("encounter undo")
    await heron.restart()

    assert not undone.private
    assert "Heron is a copy again, and takes no wounds home" in undone
    assert "Heron is here itself" in await heron.ila("encounter add", ship="Heron")
    await heron.gm("gm damage", ship="Heron", amount="4")
    assert "copy" not in await heron.gm("encounter undo")
    await heron.gm("gm damage", ship="Heron", amount="7")
    await heron.gm("encounter end")
    assert "Hull 23/30" in await heron.ila("ship show", ship="Heron")


async def test_a_goal_that_names_one_of_the_party_follows_its_new_name(saga):
    await saga.rook("ship create", name="Skiff")
    await saga.rook.granted("campaign join", ship="Skiff")
    await saga.gm("encounter prepare", name="Return")
    await saga.gm("mission lose", goal="defeated", target="Skiff")
    await saga.gm("encounter save")
    await saga.rook("ship edit", ship="Skiff", name="Dart")

    card = await saga.gm("encounter start", scenario="Return")

    assert "Dart is defeated" in card
    assert "Heron is defeated" not in card


@pytest.mark.parametrize("renamed", ["before the export", "after the import"])
async def test_a_goal_follows_a_party_ships_new_name_through_the_campaigns_file(saga, renamed):
    await saga.rook("ship create", name="Skiff")
    await saga.rook.granted("campaign join", ship="Skiff")
    await saga.gm("encounter prepare", name="Return")
    await saga.gm("mission lose", goal="defeated", target="Skiff")
    await saga.gm("encounter save")
    if renamed == "before the export":
        await saga.rook("ship edit", ship="Skiff", name="Dart")
    content = await (await saga.gm("campaign export")).file()
    heir, there = saga.person("Heir"), saga.guild.create_text_channel("anew")
    await heir("campaign import", file=("saga.json", content), where=there)
    if renamed == "after the import":
        await heir("ship edit", ship="Skiff", name="Dart", where=there)

    card = await heir("encounter start", scenario="Return", where=there)

    assert "Dart is defeated" in card
    assert "Heron" not in next(line for line in card.text.split("\n") if "defeated" in line)
