async def walkover(table):
    """A few short rounds, which the players all but always win."""
    await table.gm("encounter start")
    await table.gm("encounter settings", gambits="off")
    await table.gm("encounter add", ship="Interceptor", side="Allies")
    await table.gm("encounter add", ship="Drone")


async def test_a_fight_that_nobody_can_win_is_a_stalemate_and_not_deadly(table):
    await table.gm("ship import", file=("barge.toml", b'name = "Barge"\nhull = 9000\nweapons = []'))
    await table.gm("encounter start")
    await table.gm("encounter settings", gambits="off")
    for side in ("Allies", "Enemies"):
        await table.gm("encounter add", ship="Barge", side=side)

    said = await table.gm("encounter forecast")

    assert "Forecast: a stalemate" in said
    assert "no winner after 30 more rounds" in said


async def test_one_press_proposes_a_change_and_one_more_makes_it_once(table):
    await walkover(table)
    forecast = await table.gm("encounter forecast")
    before = (await table.gm("encounter status")).text

    proposal = await table.gm.press("Make it hard", forecast)
    assert proposal.private
    assert "× Drone" in proposal
    assert (await table.gm("encounter status")).text == before

    await table.gm("gm damage", ship="Interceptor", amount="4")
    assert "The fight has changed" in await table.gm.press("Accept", proposal)
    await table.gm("encounter undo")

    assert "join Enemies" in await table.gm.press("Accept", proposal)
    after = (await table.gm("encounter status")).text
    await table.gm.press("Accept", proposal)
    assert (await table.gm("encounter status")).text == after
    await table.gm("encounter undo")
    assert (await table.gm("encounter status")).text == before


async def test_a_player_is_proposed_nothing(table):
    await table.duel()
    assert "Only the GM" in await table.ila.refused("encounter forecast", make="easy")
