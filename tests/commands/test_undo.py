"""/encounter undo and the Undo button."""


async def status(table):
    return (await table.gm("encounter status")).text


async def test_a_failed_push_it_is_taken_back_whole(table):
    await table.duel(begin=(5, 15))
    await table.gm("gambit", name="Pass", ship="Cutter")
    before, log = await status(table), (await table.gm("encounter log")).text
    failed = await table.ila("gambit", name="Push It", faces=[2])
    assert "Still to act: Engineer" in failed
    assert "propulsion: Damaged · Forfeits the next contest" in await status(table)

    undone = await table.gm("encounter undo")
    assert not undone.private
    assert "takes back 1 step:\nWaywarden flies Push It" in undone
    assert await status(table) == before
    assert (await table.gm("encounter log")).text == log
    assert "Still to act: Ila" in await table.ila("gambit", name="Pass")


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
    card = await table.to_turns()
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
    assert "Waiting for Cutter" in said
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
    await table.rook("crew join", ship="Waywarden", seat="gunner")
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
    card = await table.ila("attack", faces=[15, 6])
    assert "takes back 1 step" in await table.gm.press("Undo", card)
    assert "counted once" in await table.gm.press("Undo", card)
    await table.restart()
    assert "nothing was taken back" in await table.gm.press("Undo", card)
    assert "Hull 24/28" in await status(table)


async def test_a_double_click_acts_once_when_the_newest_step_is_a_secret_one(table):
    card = await table.to_turns()
    before = await status(table)
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[10])
    assert (await table.gm.press("Undo", card)).private
    assert "counted once" in await table.gm.press("Undo", card)
    assert await status(table) == before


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
