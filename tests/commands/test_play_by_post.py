HOUR = 3600


def pinged(said):
    return [user.id for user in said.message.message.mentions]


def nudges(table):
    return [message for message in table.channel.history() if "waiting for you" in message.content]


async def test_whoever_is_awaited_is_mentioned_once_and_never_for_their_own_move(table):
    assert pinged(await table.duel()) == [table.ila.id]
    assert pinged(await table.gm("gambit", name="Pass")) == []
    assert pinged(await table.ila("gambit", name="Pass")) == []
    assert pinged(await table.ila("action", name="Pass")) == [table.gm.id]


async def test_a_player_who_has_acted_is_not_called_back_for_crew_with_no_player(table):
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.rook("action", name="Pass")
    said = await table.ila("attack", faces=[2])
    assert "Still to act: Engineer" in said
    assert pinged(said) == []


async def test_pings_can_be_turned_off(table):
    await table.gm("encounter settings", pings="off")
    assert pinged(await table.duel()) == []


async def test_one_post_covers_both_phases_even_when_declare_closed_by_itself(table):
    await table.duel()
    assert "flies Maintain" in await table.ila("engage", target="Cutter", then="maintain")


async def test_a_planned_gambit_that_became_illegal_is_handed_back_with_a_mention(table):
    await table.duel(begin=None)
    await table.gm("encounter obstacle", name="Rocks", dc="10")
    await table.gm("encounter next")
    await table.ila("engage", target="Cutter", then="Ram")
    said = await table.gm("engage", target="Waywarden", then="Pass", faces=[5, 15])
    assert "handed back" in said
    assert pinged(said) == [table.ila.id]


async def test_the_nudge_comes_once_and_survives_a_restart(table):
    await table.gm("encounter settings", remind=24)
    await table.to_turns()
    await table.env.advance_time(23 * HOUR)
    await table.restart()
    assert nudges(table) == []
    await table.env.advance_time(2 * HOUR)
    [nudge] = nudges(table)
    assert [user.id for user in nudge.mentions] == [table.ila.id]
    await table.restart()
    await table.env.advance_time(72 * HOUR)
    assert len(nudges(table)) == 1
    await table.ila("action", name="Pass")
    await table.env.advance_time(25 * HOUR)
    assert len(nudges(table)) == 2


async def test_the_others_act_for_a_player_who_is_away(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.rook.refused("gambit", name="Maintain")
    assert pinged(await table.ila("crew away")) == [table.rook.id]
    assert "flies Maintain" in await table.rook("gambit", name="Maintain")


async def test_the_log_opens_on_what_happened_since_the_user_last_acted(table):
    await table.to_turns()
    await table.ila("action", name="Pass")
    await table.gm("attack", faces=[2])
    log = await table.ila("encounter log")
    assert "Cutter fires" in log
    assert "rolls Speed" not in log
    assert "rolls Speed" in await table.ila.press("◀ Earlier", log)


async def test_the_gm_is_not_called_for_a_gambit_that_the_autopilot_will_make(table):
    await table.duel(begin=None)
    await table.gm("encounter obstacle", name="Rocks", dc="30", damage="9d6")
    await table.gm("encounter settings", autopilot="on")
    await table.gm("encounter next")
    card = await table.ila("engage", target="Cutter", faces=[15, 5])
    assert pinged(card) == []
    assert card.message.embeds[-1].description.endswith("Waiting for Waywarden (Ila)")
    assert len(card.menus) == 1
