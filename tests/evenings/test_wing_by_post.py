"""A month in a wing of four, one of whom goes silent, on a bot that is restarted now and then."""

from tests.orders.ordering import HOUR, now, skirmish
from tests.storage.files import count

ROUND = {"mark": "Cutter 1", "won": "Pass", "lost": "Pass", "action": "Fire all"}


async def test_the_wing_plays_on_without_her_and_she_comes_back(table):
    gm, ila, rook, vex, juno = table.gm, table.ila, table.rook, table.person("Vex"), table.person("Juno")
    wing = {f"Red {number}": {pilot: "pilot"} for number, pilot in enumerate((ila, rook, vex, juno), 1)}
    assert "Red 4 (Juno)" in await skirmish(table, wing, deadline=72, system_effects="off")

    async def days(count):
        for _ in range(count * 2):
            await table.env.advance_time(12 * HOUR + 1)

    async def two_visit():
        for pilot in (ila, vex):
            await days(1)
            await pilot("orders", **ROUND)

    async def round_():
        return (await now(table)).encounter.round

    def told(words):
        return [said for said in table.public_messages() if words in said]

    await rook("orders", standing="every round", **ROUND)
    await juno("orders", standing="at the deadline", **ROUND | {"mark": "Cutter 2"})
    await two_visit()
    assert await round_() == 2

    # Juno has gone silent. Each round takes its three days and no more, whatever the others do.
    for missed in (1, 2, 3):
        await two_visit()
        await table.restart()
        await days(1)
        assert await round_() == 2 + missed
        assert len(told("passed for Red 4.")) == len(told(f"<@{juno.id}> the table is waiting")) == missed
    assert "Red 4 marks Cutter 2" in told("passed for Red 4.")[-1]

    # Once the GM says that she is away, nobody waits for her, and the GM is not asked to fly her ship.
    await gm("crew away", ship="Red 4", crew="Juno")
    for played in range(8):
        assert await round_() == 5 + played
        await two_visit()
    assert "Juno's standing orders are played" in table.last
    assert len(told("passed for Red 4.")) == 3
    assert not told(f"<@{gm.id}>")

    await table.restart()
    assert "You are away" in await juno("orders")
    assert "Since you last acted" in await juno("encounter log")
    await juno("crew away")
    await two_visit()
    assert (await now(table)).awaited_people() == [juno.id]
    assert "Round 14" in await juno("orders", **ROUND)

    assert [said.message.id for said in table.public_messages() if "More" in said.buttons] == [
        table.last.message.id
    ]
    assert "Round 14" in table.trackers()[0]
    assert count(table.database, "departures") == 0
    assert "Juno" in await gm("encounter end")
