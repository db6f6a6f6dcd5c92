"""/encounter undo and the Undo button."""

import pytest


async def status(table):
    return (await table.gm("encounter status")).text


async def test_a_failed_push_it_is_taken_back_whole(table):
    await table.duel(begin=(5, 15))
    await table.gm("gambit", name="Pass", ship="Cutter")
    before = await status(table)
    failed = await table.ila("gambit", name="Push It", faces=[2])
    assert "Still to act: Engineer" in failed
    assert "propulsion: Damaged · Forfeit (" in await status(table)

    undone = await table.gm("encounter undo")
    assert not undone.private
    assert "takes back 1 step:\nWaywarden flies Push It" in undone
    assert await status(table) == before
    assert "Still to act: Ila" in await table.ila("gambit", name="Pass")


async def test_an_undone_step_stays_in_the_log_marked_and_out_of_the_summary(table):
    await table.duel(begin=(5, 15))
    await table.gm("gambit", name="Pass", ship="Cutter")
    await table.ila("gambit", name="Push It", faces=[2])
    await table.gm("gm outcome", ship="Cutter", outcome="surrendered")
    assert "Round 1: Cutter" in await table.gm("encounter summary")
    await table.gm("encounter undo", steps=2)
    await table.ila("gambit", name="Pass")
    await table.restart()

    lines = (await table.rook("encounter log")).text.splitlines()
    marked = [line for line in lines if "(undone)" in line]
    assert "Waywarden flies **Push It**" in marked[0]
    assert any("d20 (2)" in line for line in marked)
    assert any("surrender" in line for line in marked)
    assert lines[lines.index(marked[-1]) + 1] == "Waywarden makes no gambit."
    assert "surrender" not in await table.gm("encounter summary")


async def test_an_undone_secret_step_is_in_the_gms_log_alone(table):
    await table.to_turns()
    before = (await table.ila("encounter log")).whole()
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[10])
    await table.gm("encounter undo")
    assert (await table.ila("encounter log")).whole() == before
    assert "*(undone)* Raider lurks" in await table.gm("encounter log")


async def test_steps_come_back_one_by_one_and_across_a_restart(table):
    await table.to_turns()
    states = []
    for faces in ([15, 4], [15, 6]):
        states.append(await status(table))
        await table.ila("attack", faces=faces)
    states.append(await status(table))
    await table.ila("action", name="Pass")
    assert len({*states, await status(table)}) == 4
    for state in reversed(states):
        await table.gm.press("Undo")
        assert await status(table) == state
        await table.restart()
        assert await status(table) == state


async def test_several_steps_go_at_once_and_each_is_named(table):
    await table.to_turns()
    before = await status(table)
    await table.gm("gm damage", ship="Cutter", amount="3")
    await table.gm("gm system", ship="Cutter", system="comms", state="major")
    said = await table.gm("encounter undo", steps=2)
    assert "takes back 2 steps" in said
    assert "takes 3 energy damage" in said
    assert "comms: Major Damage" in said
    assert await status(table) == before


async def test_undo_goes_a_hundred_steps_deep_and_no_further(table):
    await table.duel(begin=None, hull=200)
    for _ in range(102):
        await table.gm("gm damage", ship="Waywarden", amount="1")
    await table.restart()
    assert "Only 100 steps" in await table.gm.refused("encounter undo", steps=101)
    assert "Hull 98/200" in await status(table)
    await table.gm("encounter undo", steps=60)
    assert "Only 40 steps" in await table.gm.refused("encounter undo", steps=41)
    await table.gm("encounter undo", steps=40)
    assert "Hull 198/200" in await status(table)
    assert "nothing more to undo" in await table.gm.refused("encounter undo")
    await table.gm("gm damage", ship="Waywarden", amount="50")
    await table.gm("encounter undo")
    assert "Hull 198/200" in await status(table)


async def test_a_new_encounter_has_nothing_to_undo(table):
    await table.gm("encounter start")
    assert "nothing more to undo" in await table.gm.refused("encounter undo")


async def test_only_the_gm_can_undo(table):
    card = await table.to_turns()
    before = await status(table)
    assert "Only the GM" in await table.ila.refused("encounter undo")
    assert "Only the GM" in await table.ila.press("Undo", card)
    assert await status(table) == before


async def test_an_end_is_undone_and_the_next_one_takes_the_new_condition_home(table):
    await table.to_turns()
    await table.gm("gm damage", ship="Waywarden", amount="10")
    before = await status(table)
    await table.gm("encounter end")
    await table.restart()
    assert "Waywarden's turn" in await table.gm("encounter undo")
    assert await status(table) == before
    await table.gm("gm heal", ship="Waywarden", amount="4")
    await table.gm("encounter end")
    assert "Hull 22/28" in await table.ila("ship show")


async def test_an_end_stands_once_the_channel_has_a_newer_encounter(table):
    card = await table.gm.more(await table.to_turns())
    await table.gm("encounter end")
    await table.gm("encounter start", name="Sequel")
    assert "nothing more to undo" in await table.gm.refused("encounter undo")
    said = await table.gm.press("Undo", card)
    assert said.private
    assert "earlier encounter" in said
    assert "Sequel · Set-up" in await status(table)


async def test_undo_never_runs_the_autopilot(table):
    await table.duel(begin=(5, 15))
    table.dice.roll_freely()
    await table.gm("encounter settings", autopilot="on")
    table.dice.random = None
    said = await table.gm("encounter undo")
    assert "Tactical" in said
    assert "Waiting for Waywarden (Ila) and Cutter (the GM)" in said
    assert "Autopilot: on" in await table.gm("encounter settings")


async def test_undo_closes_no_phase_not_even_one_that_the_table_has_since_dropped(table):
    await table.duel()
    await table.gm("encounter settings", gambits="off")
    assert "Round 1 · Turns" in await status(table)
    assert "Round 1 · Tactical" in await table.gm("encounter undo")
    assert "Waywarden's turn" in await table.gm("encounter next")


async def test_undo_keeps_the_seats_the_settings_and_the_gms(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.gm("encounter settings", enemy_stats="open")
    mate = table.person("Mate")
    await table.gm("gm add", user=mate.actor)
    await mate("encounter undo")
    await table.restart()
    assert "Hull 28/28" in (said := await table.rook("attack", faces=[2]))
    assert "proficiency (Rook)" in said
    assert "against Defense 11" in said


async def test_a_double_click_on_undo_acts_once(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    card = await table.gm.more(await table.ila("attack", faces=[15, 6]))
    assert "takes back 1 step" in await table.gm.press("Undo", card)
    assert "counted once" in await table.gm.press("Undo", card)
    await table.restart()
    assert "nothing was taken back" in await table.gm.press("Undo", card)
    assert "Hull 24/28" in await status(table)


async def test_a_cards_undo_takes_back_the_step_that_it_shows_and_later_rolls_stand(table):
    await table.to_turns()
    card = await table.ila("attack", faces=[15, 4])
    stub = await table.ila("check", skill="scan", visibility="gm", faces=[7])
    await table.ila("check", skill="probe", faces=[8])

    assert "takes back 1 step:\n💥 Waywarden fires" in await table.gm.press("Undo", card)
    await table.restart()
    assert "Hull 24/28" not in await status(table)
    assert "undone" not in await table.gm.press("Open", stub)
    assert "\nWaywarden rolls Probe" in await table.rook("encounter log")


async def test_a_cards_undo_does_not_reach_past_the_gms_secret_work(table):
    card = await table.to_turns()
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[10])
    before = await status(table)
    said = await table.gm.press("Undo", card)
    assert said.private
    assert "followed by 1 secret step" in said
    assert "secret" not in await table.ila.press("Undo", card)
    assert await status(table) == before


async def test_the_undo_of_an_undone_card_spares_the_step_that_took_its_place(table):
    await table.to_turns()
    card = await table.ila("attack", faces=[15, 4])
    await table.gm("encounter undo")
    await table.restart()
    await table.ila("attack", faces=[15, 6])
    assert "nothing was taken back" in await table.gm.press("Undo", card)
    assert "Hull 22/28" in await status(table)


async def test_free_rolls_push_no_step_out_of_undo(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    card = await table.ila("attack", faces=[15, 6])
    for _ in range(101):
        await table.ila("check", skill="scan", faces=[10])
    await table.restart()

    await table.gm.press("Undo", card)
    assert "Hull 24/28" in await status(table)
    assert "takes back 102 steps" in await table.gm("encounter undo", steps=102)
    assert "Hull 24/28" not in await status(table)


async def test_the_note_of_an_end_goes_with_it_and_an_earlier_one_returns(table):
    await table.to_turns()
    await table.gm("encounter summary", note="So far, so good")
    assert "All is lost" in await table.gm("encounter end", note="All is lost")
    await table.restart()
    await table.gm("encounter undo")
    summary = await table.gm("encounter end")
    assert "So far, so good" in summary
    assert "All is lost" not in summary


@pytest.mark.parametrize("name", [None, "My own"])
async def test_a_scenarios_title_and_briefing_go_with_it(table, name):
    table.dice.roll_freely()
    named = {"name": name} if name else {}
    await table.gm("encounter start", **named)
    plain = await table.gm("encounter add", ship="Drone")
    await table.gm("encounter end")

    assert f"{name or 'Duel'} · Set-up" in await table.gm("encounter start", scenario="Duel", **named)
    await table.gm.press("Undo")
    await table.restart()
    assert (await table.gm("encounter add", ship="Drone")).text == plain.text


async def test_a_button_whose_step_was_undone_works_again(table):
    card = await table.to_turns()
    await table.ila.press("Pass", card)
    await table.gm("encounter undo")
    assert "Cutter's turn" in await table.ila.press("Pass", card)


async def test_the_table_hears_only_of_the_steps_that_it_saw(table):
    await table.to_turns()
    await table.ila("attack", faces=[15, 4])
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[10])
    said = await table.gm("encounter undo", steps=2)
    assert "takes back 1 step:" in said
    assert "Raider" not in said
    assert "Raider" not in await status(table)
