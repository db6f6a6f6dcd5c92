"""An edge or a reroll that comes once the d20 is down. Hero hits on an 8, and Foe has 100 Hull."""

import pytest

from bot.rules.combat.attacks import Attack
from tests.book.crewed import TORPEDO, aboard, book, having, shot, under_fire
from tests.book.test_sizes import uses
from tests.rules.battle import FOE, HERO, shootout

VERSATILE = "Versatile Transport"
JINK = """name = "Ours"
[reaction.Jink]
when = "is hit"
gives = { against = "attack", edge = "disadvantage" }
"""


def test_a_roll_that_had_advantage_gets_no_third_d20_and_spends_no_use():
    battle = having(VERSATILE, tier=3).play(Attack(HERO, FOE, edge="advantage"), 2, 3)
    assert (battle.foe.hull, uses(battle, VERSATILE)) == (100, 6)


def test_advantage_cancels_disadvantage_so_that_the_first_d20_counts():
    battle = having(VERSATILE, tier=3).play(Attack(HERO, FOE, edge="disadvantage"), 15, 2, 4)
    assert (battle.foe.hull, uses(battle, VERSATILE)) == (96, 5)
    assert "cancels the disadvantage, so the first d20 counts: 15" in battle.told


def test_no_use_is_spent_where_the_first_d20_would_miss_as_well():
    battle = having(VERSATILE, tier=3).play(Attack(HERO, FOE, edge="disadvantage"), 2, 15)
    assert (battle.foe.hull, uses(battle, VERSATILE)) == (100, 6)


@pytest.mark.parametrize(
    ("edge", "faces", "hull"),
    [
        (None, (15, 2), 100),
        ("disadvantage", (15, 16, 4), 96),
        ("advantage", (2, 15), 100),
        ("advantage", (15, 2, 4), 96),
    ],
)
def test_a_targets_late_disadvantage_neither_stacks_nor_prevails(edge, faces, hull):
    assert shootout(pack=JINK).play(Attack(HERO, FOE, edge=edge), *faces).foe.hull == hull


@book("Flare Pods")
def test_a_flare_is_one_more_d20_even_for_a_save_with_advantage():
    battle = having("Flare Pods", foe={"weapons": [TORPEDO]})
    assert under_fire(battle, 2, 3, 15, 8, edge="disadvantage").hero.hull == 96


@pytest.mark.parametrize(
    ("edge", "faces", "hull"),
    [
        (None, (2, 15, 4), 96),
        ("advantage", (2, 3, 15, 4), 96),
        ("disadvantage", (12, 2, 15, 4), 96),
        ("disadvantage", (12, 2, 3), 100),
        ("disadvantage", (2, 3), 100),
    ],
)
def test_a_reroll_is_of_one_die_and_the_other_still_counts(edge, faces, hull):
    assert shot(aboard("Force-Empowered Accuracy"), *faces, edge=edge).foe.hull == hull


@pytest.mark.parametrize("name", ["Diamond Deployment", "Indomitable Starship"])
def test_a_failed_save_is_rerolled(name):
    battle = under_fire(aboard(name, foe={"weapons": [TORPEDO]}), 2, 15, 8)
    assert battle.hero.hull == 96
    assert "rerolls a d20" in battle.told
