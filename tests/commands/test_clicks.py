"""A table that runs on clicks."""

import pytest

from bot.imports.scenarios import scenarios

DAY = 24 * 3600


async def press_something(table, player):
    """What someone who has read nothing would do: the boldest button, else the first thing on offer."""
    card = table.last
    for label in ("Fire all and end turn", "Extra dice", "Escape"):
        if label in card.buttons:
            return await player.press(label)
    if "Declare" in card or "Tactical" in card:
        return await player.choose(card.entries[0]["label"])
    return await player.press("Pass")


async def board(table, scenario):
    table.dice.roll_freely()
    await table.gm("encounter start")
    await table.gm.choose(scenario)
    await table.ila.choose("Pilot of")


@pytest.mark.parametrize("scenario", scenarios())
async def test_each_scenario_is_played_to_its_summary_by_clicks_alone(table, scenario):
    await board(table, scenario)
    await table.gm.press("Begin")
    for _ in range(600):
        if "End and post the summary" in table.last.buttons:
            break
        is_the_gms = "Auto round" in table.last.buttons
        said = await (table.gm.press("Auto round") if is_the_gms else press_something(table, table.ila))
        assert not said.private, said
    summary = await table.gm.press("End and post the summary")
    assert "Summary" in summary
    assert "Turning points" in summary


async def test_a_round_against_two_costs_a_lone_player_at_most_four_presses(table):
    await board(table, "Ambush")
    await table.gm.press("Turn autopilot on")
    await table.gm.press("Begin")
    presses = 0
    while "Round 2" not in table.last:
        await press_something(table, table.ila)
        presses += 1
    assert presses <= 4


async def test_ships_are_added_from_the_set_up_card(table):
    await table.ila("ship create", name="Waywarden")
    card = await table.gm("encounter start")
    roster = await table.ila.press("Add a ship", card)
    assert [entry["label"] for entry in roster.entries] == ["Waywarden"]
    assert "Waywarden joins Allies" in await table.ila.choose("Waywarden", roster)
    assert "in this encounter already" in await table.ila.choose("Waywarden", roster)
    assert "Cutter joins Enemies" in await table.gm.choose("Cutter", await table.gm.press("Add a ship", card))


async def test_a_button_works_after_three_days_and_a_restart(table):
    card = await table.duel()
    await table.env.advance_time(3 * DAY)
    await table.restart()
    assert "flies Maintain" in await table.ila.choose("Maintain", card)


async def test_a_double_click_acts_once_even_across_a_restart(table):
    card = await table.to_turns()
    await table.ila.choose("Probe", card, faces=[5])
    await table.restart()
    again = await table.ila.choose("Probe", card)
    assert again.private
    assert "counted once" in again
    assert "Still to act: Engineer, Gunner and Gunner 2" in again


async def test_two_players_can_both_use_one_card(table):
    await table.to_turns()
    card = await table.rook.join(ship="Waywarden", seat="gunner")
    assert "(Rook)" in await table.rook.choose("Light laser cannon 2", card, faces=[2])
    assert "(Ila)" in await table.ila.choose("Light laser cannon", card, faces=[2])


async def test_an_old_button_explains_itself_privately_and_offers_the_current_card(table):
    old = await table.duel()
    gms = await table.gm.more(old)
    await table.gm("encounter next")
    current = await table.ila.choose("Maintain", old)
    assert current.private
    assert "Play has moved on" in current
    assert "fires" in await table.ila.press("Fire all", current, faces=[2, 2])
    await table.gm("encounter end")
    assert "has ended" in await table.gm.press("Next", gms)


async def test_a_locked_entry_gives_its_reason_and_does_nothing(table):
    card = await table.duel(begin=(5, 15))
    assert "Ram needs Crosshairs" in await table.ila.choose("🔒 Ram", card)
    assert "waits for Cutter's" in await table.ila.choose("Ready Fire", card)


async def test_the_gm_gets_an_enemys_full_menus_privately(table):
    await table.to_turns()
    card = await table.ila.press("Pass")
    assert not card.menus
    assert not (await table.ila.more(card)).menus
    panel = await table.gm.press("More", card)
    assert panel.private
    # +4 against Defense 12 needs an 8.
    assert not (await table.gm.choose("Light laser cannon · 65%", panel, faces=[2])).private


async def test_another_target_and_last_rounds_mark_are_a_press_away(table):
    await board(table, "Ambush")
    await table.gm.press("Begin")
    await table.ila.choose("Cutter 1")
    while "Waywarden's turn" not in table.last:
        await table.gm.press("Next")
    panel = await table.ila.choose("Switch to Cutter 2")
    assert "at Cutter 2" in await table.ila.choose("Laser cannon", panel, faces=[1])
    while "Declare" not in table.last:
        await table.gm.press("Next")
    assert "Waywarden marks Cutter 1" in await table.ila.press("Keep Cutter 1")


async def test_help_answers_from_where_the_user_stands(table):
    assert "/encounter start" in await table.ila("help")
    await table.duel()
    assert "Your move, for Waywarden" in await table.ila("help")
    assert "You are the GM" in await table.gm("help")
    watching = await table.rook("help")
    assert "/crew join" in watching
    assert "Round 1 · Tactical" in await table.rook.press("Show my card", watching)


async def test_a_rule_is_given_with_its_source(table):
    said = await table.ila("rules", topic="push it")
    assert "*text*" in said
    assert "*ruling*" in said
    assert "Gain Traction" in await table.ila.suggestions("rules", "topic", "tract")
