import pytest

from bot.autopilot.forecast import forecast as play_forecast
from bot.ui.cards.forecast import forecast_card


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


@pytest.mark.parametrize(("battles", "title"), [(3, "perhaps"), (40, "easy for the players")])
async def test_a_verdict_from_too_few_battles_says_so(table, battles, title):
    await walkover(table)
    encounter = (await table.env.bot.tables.required(table.channel.id)).encounter
    [card] = forecast_card(play_forecast(encounter, seconds=600, battles=battles, seed=1), 1).embeds
    assert card.title.startswith(f"Forecast: {title}")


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


async def test_copies_of_a_disguised_ship_come_under_its_disguise(table):
    await table.gm("ship create", name="Assassin", template="Drone", private=True)
    await table.gm("encounter start")
    await table.gm("encounter settings", gambits="off")
    await table.gm("encounter add", ship="Interceptor", side="Allies")
    await table.gm("encounter add", ship="Assassin", name="Buoy")

    proposal = await table.gm("encounter forecast", make="hard")

    assert "× Buoy" in proposal
    assert "Buoy 2" in await table.gm.press("Accept", proposal)
    assert not any("Assassin" in said for said in table.public_messages())


async def test_a_player_is_proposed_nothing(table):
    await table.duel()
    assert "Only the GM" in await table.ila.refused("encounter forecast", make="easy")


@pytest.mark.parametrize(("begin", "options"), [((15, 5), {}), ((15, 5), {"make": "hard"}), (None, {})])
async def test_a_fight_that_is_decided_has_no_more_rounds(table, begin, options):
    await table.duel(begin=begin)
    await table.gm("mission win", goal="captured", target="Cutter")
    await table.gm("gm outcome", ship="Cutter", outcome="surrendered")

    said = await table.gm("encounter forecast", **options)

    assert "decided already: victory for Allies" in said
    assert "more round" not in said
    assert not said.buttons


async def test_a_lurker_keeps_the_forecast_open_and_a_wave_does_not(table):
    await table.duel()
    await table.gm("mission wave", ship="Drone", round=3)
    await table.gm("gm outcome", ship="Cutter", outcome="destroyed")
    assert "Play on to let a wave come" in await table.gm("encounter forecast")

    await table.gm("encounter add", ship="Raider", lurking=True, faces=[15])
    assert "more round" in await table.gm("encounter forecast")
