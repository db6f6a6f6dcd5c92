import pytest


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("cogs.controls.forecast._FORECAST_SECONDS", 0.5)
    monkeypatch.setattr("cogs.controls.forecast._PROPOSAL_SECONDS", 4)


async def test_one_press_proposes_a_change_and_one_more_makes_it_once(table):
    await table.duel(hull=500, cutter={"hull": 1})
    forecast = await table.gm("encounter forecast")
    assert list(forecast.buttons) == ["Make it easy", "Make it fair", "Make it hard"]
    before = (await table.gm("encounter status")).text

    proposal = await table.gm.press("Make it hard", forecast)
    assert proposal.private
    assert "× Cutter" in proposal
    assert (await table.gm("encounter status")).text == before

    assert "Cutter 2 joins Enemies" in await table.gm.press("Accept", proposal)
    after = (await table.gm("encounter status")).text
    await table.gm.press("Accept", proposal)
    assert (await table.gm("encounter status")).text == after
    await table.gm("encounter undo")
    assert (await table.gm("encounter status")).text == before


async def test_a_proposal_is_not_applied_to_a_fight_that_has_changed(table):
    await table.duel(hull=500, cutter={"hull": 1})
    proposal = await table.gm("encounter forecast", make="hard")
    await table.gm("gm damage", ship="Waywarden", amount="400")
    assert "The fight has changed" in await table.gm.press("Accept", proposal)


async def test_a_player_is_proposed_nothing(table):
    await table.duel()
    assert "Only the GM" in await table.ila.refused("encounter forecast", make="easy")
