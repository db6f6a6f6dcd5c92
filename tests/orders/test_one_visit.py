"""Players who each visit once, in any order, finish a round."""

from itertools import permutations

from tests.orders.ordering import fill_in, now, skirmish

WHOLE_ROUND = {"mark": "Cutter 1", "won": "Maintain", "lost": "Defensive Maneuver", "action": "Fire all"}


async def each_order_of_visits_finishes_a_round(table, visits):
    """One round is played for each."""
    for order in permutations(visits):
        round_ = (await now(table)).encounter.round
        for person in order:
            assert (await now(table)).encounter.round == round_
            await visits[person]()
        encounter = (await now(table)).encounter
        assert (encounter.round, encounter.phase) == (round_ + 1, "declare"), table.last.text


async def test_the_crew_of_one_ship_do(table):
    ila, rook, vex = table.ila, table.rook, table.person("Vex")
    await skirmish(table, {"Waywarden": {ila: "pilot", rook: "gunner", vex: "engineer"}})
    visits = {
        ila: lambda: ila("orders", fallback="Autopilot", **WHOLE_ROUND),
        rook: lambda: rook("orders", action="Fire all", fallback="Pass"),
        vex: lambda: vex("orders", action="Boost engines", fallback="Pass"),
    }
    await each_order_of_visits_finishes_a_round(table, visits)


async def test_a_wing_of_four_does(table):
    pilots = [table.ila, table.rook, table.person("Vex"), table.person("Juno")]
    await skirmish(table, {f"Red {number}": {pilot: "pilot"} for number, pilot in enumerate(pilots, 1)})
    visits = {
        pilot: lambda pilot=pilot: pilot("orders", fallback="Autopilot", **WHOLE_ROUND) for pilot in pilots
    }
    await each_order_of_visits_finishes_a_round(table, visits)


async def test_buttons_and_the_form_are_enough(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Waywarden": {ila: "pilot", rook: "gunner"}})
    kept = await fill_in(rook, await rook.press("Orders"), action="Fire all", target="Cutter 2", say="Mine!")
    assert kept.private
    assert "Action: Fire all at Cutter 2" in kept
    played = await fill_in(ila, await ila.press("Orders"), **WHOLE_ROUND)
    assert not played.private
    assert (await now(table)).encounter.round == 2
    log = await rook("encounter log")
    assert "Rook: “Mine!”" in log
