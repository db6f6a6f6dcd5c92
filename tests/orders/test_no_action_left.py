"""Orders for a turn that waits although every action is spent: for word on boarders, or a bonus action."""

import pytest

from tests.orders.ordering import form_of, now

TUNING = b"""name = "Tuning"

[action.Tune]
cost = "bonus action"
gives = { on = "damage", bonus = 1 }
once = true
"""


async def across(table):
    """Round 2 opens, with Dart's lone pilot aboard Cutter 1. Declare waits for the GM."""
    gm, ila = table.gm, table.ila
    table.dice.roll_freely()
    await gm("ship create", name="Cutter", size="gargantuan")
    await ila("ship create", name="Dart", size="small")
    await ila.join(ship="Dart", seat="pilot")
    await gm("encounter start")
    await ila("encounter add", ship="Dart")
    await gm("encounter add", ship="Cutter", count=2)
    await gm("encounter obstacle", name="Ice", dc="1")
    await gm("gm effect", name="Held fast", ship="Cutter 1")
    await ila("orders", mark="Cutter 1", won="Pass", lost="Pass", action="Board")
    while not (await now(table)).encounter.boardings:
        await gm("encounter next")
    await gm("mission boarding", ship="Dart", ground=4)
    while (await now(table)).encounter.round < 2:
        await gm("encounter next")


@pytest.mark.parametrize(("action", "told"), [("Recall", "boarders return"), ("Pass", "Dart ends its turn")])
async def test_a_whole_crew_that_is_across_orders_this_rounds_turn(table, action, told):
    await across(table)
    assert f"__Round 2__\nAction: {action}" in await table.ila("orders", action=action)
    await table.gm("encounter next")
    assert told in await table.gm("encounter next")
    assert (await now(table)).awaited_people() == [table.gm.id]


async def test_a_pilot_who_is_across_is_asked_for_the_next_rounds_mark_and_gambit(table):
    await across(table)
    card = await table.ila("orders")
    assert "wait for your action, and your mark and gambit in Round 3" in card
    assert (await form_of(table.ila, card))["action"] == ["Pass", "Recall · free"]
    assert "__Round 3__\nMark: Cutter 2" in await table.ila("orders", mark="Cutter 2")


async def test_a_lone_pilot_who_has_flown_a_gambit_orders_this_rounds_bonus_action(table):
    await table.gm("pack import", file=("tuning.toml", TUNING))
    await table.gm("encounter settings", packs="Tuning")
    await table.duel(size="small")
    await table.ila("gambit", name="Maintain")
    assert "__Round 1__\nAction: Tune" in await table.ila("use", name="Tune")
    said = await table.gm("gambit", name="Pass")
    assert "uses Tune" in said
    assert "Cutter's turn" in said
