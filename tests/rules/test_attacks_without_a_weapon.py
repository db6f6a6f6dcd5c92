"""A feature's attack roll keeps to the rule of a 1 and a 20."""

import pytest

from bot.rules.round.actions import Action
from tests.rules.battle import FOE, GM, HERO, shootout

PACK = """
[action.Zap]
target = "enemy"
roll = { check = "attack", versus = "defense" }
success = { damage = 5, to = "target" }
"""


@pytest.mark.parametrize(
    ("hero", "foe", "face", "hull", "chance"),
    [({}, {"defense": 30}, 20, 95, 0.05), ({"wis": 30}, {}, 1, 100, 0.95)],
)
def test_a_20_always_hits_and_a_1_always_misses(hero, foe, face, hull, chance):
    battle = shootout(hero, foe, pack=PACK)
    assert Action(HERO, "Zap", FOE).plan(battle.encounter, GM).roll().chance() == pytest.approx(chance)
    assert battle.act("Zap", face).foe.hull == hull
