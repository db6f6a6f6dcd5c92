import math
from itertools import islice

from benchmarks.tactics import scenario
from bot.autopilot.decisions import decide
from bot.autopilot.forecast import battles_of, seeded_dice
from bot.imports.scenarios import scenarios
from bot.rules.packs.ruleset import core_rules


def test_in_the_scenarios_the_autopilot_finds_a_use_for_each_of_the_nine_gambits():
    unflown = {gambit.name for gambit in core_rules().gambits if gambit.everyone}
    assert len(unflown) == 9
    fights = [battles_of(scenario(name), decide, seeded_dice(1), math.inf) for name in scenarios()]
    for battles in islice(zip(*fights, strict=True), 100):
        unflown.difference_update(
            *(ship.tally.gambits for each in battles for ship in each.encounter.ships.values())
        )
        if not unflown:
            break
    assert not unflown
