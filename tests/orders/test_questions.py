"""Who answers a question that comes up while orders are played."""

import pytest

from tests.orders.ordering import now, skirmish

STEADY = b"""name = "Steady"

[reaction.Steady]
when = "misses"
gives = { on = "attack roll", edge = "advantage" }
"""


async def test_a_way_out_that_was_put_to_the_crew_is_not_taken_by_an_outsiders_orders(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "gunner"}, "Red 2": {rook: "pilot"}}, autopilot="off")
    await table.gm("gm effect", name="Escape", ship="Red 1")
    await table.gm("engage", ship="Cutter 1", target="Red 1")
    await table.gm("engage", ship="Cutter 2", target="Red 2")
    await rook("engage", target="Cutter 1")
    assert "A way out" in await ila("engage", target="Cutter 1", faces=[20, 1])
    assert (await rook("orders", action="Pass")).private
    assert "stays in the fight" in await ila("action", name="Stay")


async def test_a_critical_hit_by_orders_is_not_waited_for_after_a_shipmates_reaction(table):
    ila, rook = table.ila, table.rook
    await table.gm("pack import", file=("steady.toml", STEADY))
    await table.gm("encounter settings", packs="Steady")
    await table.duel()
    await rook.join(ship="Waywarden", seat="engineer")
    await rook("crew reactions", name="Steady", setting="ask")
    await ila("orders", action="Fire all")
    table.dice.roll_freely()
    card = await table.gm("encounter next", faces=[2])
    assert (await now(table)).awaited_people() == [rook.id]
    assert "critical hit" in await rook.press("React", card, faces=[20])
    assert not (await now(table)).encounter.choices


@pytest.mark.parametrize(("per", "told"), [("recharge", "holds its reaction"), ("encounter", "reacts with")])
async def test_the_autopilot_answers_for_a_player_who_is_away_without_spending_what_takes_a_rest(
    table, per, told
):
    jink = f"""name = "Jink"
        [reaction.Jink]
        when = "is hit"
        gives = {{ on = "defense", bonus = 20 }}
        uses = 1
        per = "{per}"
    """
    await table.gm("pack import", file=("jink.toml", jink.encode()))
    await table.gm("encounter settings", packs="Jink")
    await table.to_turns()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("crew reactions", name="Jink", setting="ask")
    await table.ila("crew away")
    await table.gm("encounter next")
    table.dice.roll_freely()
    assert f"Waywarden {told}" in await table.gm("attack", faces=[15])
