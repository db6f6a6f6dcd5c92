"""Four players who have read nothing crew a freighter against two cutters.

Waywarden has Hull 33, Shields 15 and Defense 12, and fires at +4. A cutter has Hull 27 and Defense 13, and
fires at +5 for 1d10+4.
"""

import pytest


@pytest.fixture
async def crew(table):
    """Seated from the card, with the pilot about to choose a gambit with Crosshairs on Cutter 1."""
    crew = ila, rook, wen, bo = table.ila, table.rook, table.person("Wen"), table.person("Bo")
    await table.gm("encounter start", name="Trouble at Kessek")
    await table.gm.choose("Ambush", faces=[10])
    await table.gm("encounter remove", ship="Raider")
    for player, seat in (ila, "Pilot"), (rook, "Gunner"), (wen, "Gunner"), (bo, "Engineer"):
        await player.choose(f"{seat} of Waywarden")
    await table.gm.press("Begin")
    assert "Waywarden has Crosshairs on Cutter 1" in await ila.choose("Cutter 1", faces=[3, 17])
    return crew


async def to_their_turn(table):
    await table.ila.choose("Gain Traction", faces=[15])
    await table.gm.press("Next")
    assert "miss" in await table.gm.press("Fire all and end turn", faces=[2])
    return await table.gm.press("Fire all and end turn", faces=[15, 4])


async def test_four_players_beat_two_cutters_and_the_gm_posts_the_summary(table, crew):
    gm, (ila, rook, wen, bo) = table.gm, crew
    card = await to_their_turn(table)
    assert "Shields 7/15" in card
    assert "Waiting for Waywarden (Rook, Wen, Bo)" in card
    assert "Hull critical" in await rook.choose("Prow lance", faces=[15, 8, 8, 8])
    await wen.choose("Laser cannon", faces=[15, 5])
    await gm("gm outcome", ship="Cutter 1", outcome="destroyed")

    # With one opponent left, it is marked for them.
    assert "Waywarden has Crosshairs on Cutter 2" in await bo.press("Pass", faces=[4, 16])
    await ila.choose("Ready Fire")
    await gm.press("Pass")
    await gm.press("Fire all and end turn", faces=[3])
    assert "advantage: Ready Fire" in await rook.choose("Laser cannon", faces=[2, 14, 10])
    await gm("gm outcome", ship="Cutter 2", outcome="surrendered")

    summary = await gm.press("End and post the summary")
    assert not summary.private
    assert "Victory for Allies, after 2 rounds" in summary
    assert "Damage dealt 45 · taken 8 · contests won 2 of 2" in summary
    assert all(each in summary for each in ("Ila (pilot)", "Rook (gunner)", "Wen (gunner)", "Bo (engineer)"))
    assert (await summary.file()).startswith(b"\x89PNG")


async def test_the_gambit_card_names_each_target_and_says_whose_pass_it_offers(table, crew):
    assert "Waywarden marks Cutter 1" in table.last.message.embeds[-1].description
    assert table.last.menus[0]["placeholder"] == "Waywarden: choose a gambit"
    assert "Waywarden makes no gambit" in await table.ila.press("Pass")


async def test_no_button_offers_to_end_a_turn_that_other_players_share(table, crew):
    _, _, wen, bo = crew
    assert not any("end turn" in label for label in (await to_their_turn(table)).buttons)
    await wen.press("Pass")
    # Rook is the last, but Ila could press it too, and his shot is his own.
    assert list((await bo.press("Pass")).buttons)[:2] == ["Fire all at Cutter 1", "Pass"]


async def test_once_the_shots_are_spent_the_card_offers_only_what_is_left(table, crew):
    ila, rook, wen, _ = crew
    await to_their_turn(table)
    await rook.choose("Laser cannon", faces=[2])
    await wen.choose("Prow lance", faces=[2])
    card = await ila.choose("Twin laser cannon", faces=[2])
    assert "Shots left: 0" in card
    card = await crew[3].more(card)
    assert [menu["placeholder"] for menu in card.menus] == ["Choose another target", "Take another action"]


async def test_help_does_not_ask_the_gm_for_a_scenario_that_is_chosen_already(table):
    await table.gm("encounter start")
    assert "Choose a scenario" in await table.gm("help")
    await table.gm.choose("Duel")
    assert "Let the players take their seats" in await table.gm("help")


async def test_a_set_up_card_with_no_seats_says_how_to_get_some(table):
    await table.gm("encounter start")
    assert "Add a ship to Allies" in await table.gm("encounter add", ship="Cutter")
    assert "Players take a seat" in await table.gm("encounter add", ship="Freighter", side="Allies")


async def test_fire_all_leaves_a_shot_for_the_other_player_at_a_gun(table, crew):
    _, rook, wen, _ = crew
    await to_their_turn(table)
    table.dice.roll_freely()
    card = await rook.press("Fire all at Cutter 1", faces=[2])
    assert "Shots left: 1" in card
    assert "(Wen)" in await wen("attack", faces=[2])


async def test_fire_all_is_refused_when_every_shot_left_is_a_gunners(table, crew):
    ila, _, _, bo = crew
    await to_their_turn(table)
    await bo.choose("Laser cannon", faces=[2])
    assert "to the players at its guns" in await ila.press("Fire all at Cutter 1")


async def test_an_encounter_with_no_name_takes_its_scenarios(table):
    await table.gm("encounter start")
    assert "Duel · Set-up" in await table.gm.choose("Duel")
    await table.gm.press("Undo")
    await table.gm.choose("Convoy")
    await table.restart()
    assert "Convoy · Set-up" in await table.gm("encounter status")


async def test_nothing_that_a_newcomer_need_not_know_is_on_the_set_up_card(table):
    await table.gm("encounter start")
    await table.gm.choose("Duel")
    card = await table.ila.choose("Pilot of Waywarden")
    assert "Table rules" not in card
    assert "Orders" not in card.buttons
    card = await table.gm("encounter settings", remind=24)
    assert card.text.endswith("Table rules\nRemind: after 24 h")
    assert "Orders" in card.buttons


async def test_their_guesses_lead_them_on(table, crew):
    ila, rook, _, _ = crew
    assert "Waiting for Waywarden (Ila) and Cutter 1 and 2 (the GM)" in table.last
    assert "macro" not in await rook("help")
    for guess in ({}, {"topic": "how do I play?"}):
        assert "press what is on it" in await rook("rules", **guess)
    assert "Mk I" not in await rook.refused("rules", topic="am I winnig")
    assert "use /attack" in await rook.refused("roll", dice="attack")
    assert (await ila.refused("gambit", name="redy fire")).text.endswith("The nearest: Ready Fire.")


async def test_a_wing_of_four_finds_its_helms_first_and_each_is_named_among_the_awaited(table):
    await table.gm("encounter start", scenario="Wing")
    for number, pilot in enumerate((table.ila, table.rook, table.person("Wen"), table.person("Bo")), 1):
        assert table.last.entries[0]["label"] == f"Pilot of Red {number}"
        await pilot.choose("Pilot of")
    card = await table.gm.press("Begin")
    assert "Red 3 (Wen), Red 4 (Bo), Interceptor 1–3 (the GM) and 1 more" in card
