"""The main button does what a good gunner would, and no label, menu or report misleads."""

import pytest


@pytest.fixture
async def two_cutters(table):
    """Declare, with Waywarden against Cutter and Cutter 2."""
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Cutter")
    await table.gm("encounter next")
    return table


@pytest.fixture
async def outnumbered(two_cutters):
    """Waywarden's turn, with Cutter marked."""
    await two_cutters.ila("engage", target="Cutter", faces=[15, 5])
    await two_cutters.gm("encounter next")
    return two_cutters


async def test_a_gunner_cannot_overwrite_the_mark_of_a_pilot_who_is_there(two_cutters):
    table = two_cutters
    await table.rook.join(ship="Waywarden", seat="gunner")
    card = table.last
    assert "Ila's player" in await table.rook.refused("engage", target="Cutter 2")
    assert "Ila's player" in await table.rook.choose("Cutter 2", card)
    await table.ila("crew away")
    assert "Waywarden marks Cutter 2" in await table.rook("engage", target="Cutter 2", faces=[15, 5])


async def test_fire_all_follows_on_to_the_next_target(outnumbered):
    card = await outnumbered.gm("gm set", ship="Cutter", figure="hull", value=1)
    said = await outnumbered.ila.press("Fire all at Cutter and end turn", card, faces=[15, 8, 15, 6])
    assert "at Cutter 2" in said
    assert "Cutter 2's turn" in said
    assert "Hull 22/28" in await outnumbered.gm("encounter status")


async def test_fire_all_and_a_bare_attack_take_the_best_weapons(table):
    await table.to_turns()
    await table.ila("ship weapon add", name="Heavy", damage="1d12", count=2)
    assert "fires Heavy at" in await table.ila("attack", faces=[2])
    assert "Heavy 2" in await table.ila.press("Fire all", faces=[2])


async def test_the_next_card_stays_on_the_target_that_was_switched_to(outnumbered):
    ila = outnumbered.ila
    aimed = await ila.choose("Switch to Cutter 2")
    card = await ila.choose(aimed.entries[0]["label"], aimed, faces=[2])
    assert "Target: 🔺 Cutter 2" in card
    assert "at Cutter 2" in await ila.press("Fire all at Cutter 2", card, faces=[2])


async def test_and_end_turn_is_offered_only_to_someone_who_can_end_it(table):
    await table.to_turns()
    card = await table.rook.join(ship="Waywarden", seat="gunner")
    assert "Fire all and end turn" not in card.buttons
    assert "Fire all and end turn" not in (await table.ila.press("What now?", table.trackers()[0])).buttons
    card = await table.ila.press("Fire all", card, faces=[2])
    assert "Waiting for Waywarden (Rook)" in card
    own = await table.rook.press("What now?", table.trackers()[0])
    assert "Cutter's turn" in await table.rook.press("Fire all and end turn", own, faces=[2])


async def test_shots_left_counts_only_the_weapons_that_can_fire(table):
    await table.to_turns(str=14)
    await table.ila("ship weapon remove", name="Light laser cannon 3")
    await table.ila("ship weapon add", name="Lance", damage="3d8", positional=True)
    assert "Shots left: 2" in await table.ila.press("What now?", table.trackers()[0])
    assert "Shots left: 0" in await table.gm("gm system", ship="Waywarden", system="weapons", state="major")


async def test_boost_weapons_warns_when_no_shot_is_left(table):
    await table.duel()
    await table.ila("crew add", name="Cog", seat="engineer")
    card = await table.gm("encounter next")
    assert not (await table.ila.entry("Boost weapons", card))["label"].startswith("⚠️")
    await table.ila("attack", faces=[2])
    entry = await table.ila.entry("Boost weapons", await table.ila("attack", faces=[2]))
    assert entry["label"].startswith("⚠️")
    assert "shot" in entry["description"]


async def test_gain_traction_warns_against_an_obstacle(table):
    await table.duel(begin=None)
    await table.ila("ship weapon add", name="Lance", damage="3d8", positional=True)
    await table.gm("encounter obstacle", name="Ice", dc="5")
    await table.gm("encounter next")
    await table.gm("engage", ship="Cutter", target="Waywarden")
    entry = await table.ila.entry("Gain Traction", await table.ila("engage", target="Ice", faces=[15]))
    assert entry["label"].startswith("⚠️")
    assert "obstacle" in entry["description"]


async def test_a_ship_whose_opponents_are_all_hidden_need_not_fly_into_the_obstacle(table):
    table.dice.roll_freely()
    await table.duel(begin=None)
    await table.gm("encounter remove", ship="Cutter")
    await table.gm("ship edit", ship="Cutter", dex=30)
    await table.gm("encounter add", ship="Cutter", lurking=True)
    await table.gm("gm reveal", ship="Cutter")
    await table.gm("encounter obstacle", name="Ice", dc="30", damage="10d10")
    card = await table.gm("encounter next")
    assert "Waywarden marks nothing" in await table.ila.choose("Nothing", card)
    await table.gm("encounter undo")
    assert "Waywarden marks nothing" in await table.ila("engage", target="nothing")
    await table.gm("encounter next")
    assert "Hull 28/28" in await table.ila("ship show")


async def test_with_gambits_off_nothing_points_to_contests_or_gambits(table):
    await table.gm("encounter settings", gambits="off")
    await table.duel(begin=None)
    card = await table.gm("encounter next")
    words = [
        str((await table.ila.more(card)).entries),
        (await table.ila("action", name="Boost engines", faces=[20])).text,
        (await table.ila.refused("action", name="Escape")).text,
    ]
    assert not any(word in text.lower() for text in words for word in ("contest", "gambit", "crosshairs"))


async def test_a_called_shot_against_shields_promises_no_system_damage(table):
    card = await table.to_turns(cutter={"shield": "directional"})
    entry = await table.ila.entry("propulsion", card)
    assert entry["label"].startswith("⚠️")
    assert entry["description"] == "Its shields would take this as an ordinary hit"


async def test_push_it_shows_its_whole_risk_and_says_that_it_cancels_maintain(table):
    await table.duel(begin=(5, 15))
    card = await table.gm("gambit", ship="Cutter", name="Maintain")
    detail = card.entry("Push It")["description"]
    assert "…" not in detail.partition("Fail")[2]
    assert "propulsion" in detail
    assert "Maintain" in await table.ila.choose("Push It", card, faces=[20])


async def test_players_come_first_among_the_awaited(table):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Interceptor", count=3)
    await table.gm("encounter obstacle", name="Ice", dc="10")
    await table.gm("encounter add", ship="Hauler", side="Allies")
    await table.ila("crew join", ship="Hauler", seat="pilot")
    card = await table.gm("encounter next")
    assert "Waiting for Hauler (Ila) and Interceptor 1–3 (the GM)" in card


async def test_a_lost_convoy_is_no_victory_in_the_summary_or_the_forecast(table):
    table.dice.roll_freely()
    await table.gm("encounter start", scenario="Convoy")
    while await table.gm.suggestions("mission drop", "goal"):
        await table.gm("mission drop", goal="1")
    await table.gm("encounter next")
    ships = await table.gm.suggestions("gm outcome", "ship")
    for name in ships:
        if "Hauler" in name:
            await table.gm("gm outcome", ship=name, outcome="destroyed")
    forecast = await table.gm("encounter forecast")
    for name in ships:
        if "Hauler" not in name and name != "Waywarden":
            await table.gm("gm outcome", ship=name, outcome="destroyed")
    summary = await table.gm("encounter end")
    assert "Allies lost the convoy" in summary
    assert "Victory" not in summary
    assert "victory for Enemies" in forecast


async def test_two_ships_with_nobody_seated_wait_for_their_owners(table):
    await table.gm("encounter start")
    for player, name in ((table.ila, "Kestrel"), (table.rook, "Moth")):
        await player("ship create", name=name)
        await player("encounter add", ship=name)
    await table.gm("encounter add", ship="Cutter", count=2)

    assert "Waiting for Kestrel and Moth (their owners)" in await table.gm("encounter next")
