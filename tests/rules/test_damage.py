import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, SetSystem
from bot.rules.round.actions import Action
from bot.rules.terms import DAMAGED
from tests.rules.battle import FOE, HERO, gun, shootout


def struck(amount, kind="energy", **foe):
    """What Foe's shields and Hull lose to a hit by attack roll."""
    battle = shootout({"weapons": [gun(damage=str(amount), damage_type=kind)]}, foe).play(Attack(HERO), 19)
    return battle.foe.condition.shields_lost, battle.foe.condition.hull_lost


@pytest.mark.parametrize(
    ("armor", "amount", "lost"),
    [("lightweight", 10, 10), ("deflection", 10, 7), ("reinforced", 10, 4), ("reinforced", 5, 1)],
)
def test_armor_reduces_a_hit_and_at_least_one_gets_through(armor, amount, lost):
    assert struck(amount, armor=armor) == (0, lost)


def test_armor_does_not_reduce_a_save_weapon():
    battle = shootout({"weapons": [gun(save="dex")]}, {"armor": "reinforced"})
    assert battle.play(Attack(HERO), 1, 8).foe.hull == 92


def test_damage_meets_armor_then_shields_then_hull():
    assert struck(20, armor="deflection", shields=10) == (10, 7)
    assert struck(13, "fire", armor="deflection", shields=10) == (5, 0)


@pytest.mark.parametrize(
    ("kinds", "to_shields", "to_hull"),
    [
        (["energy", "kinetic", "force", "true"], 11, 11),
        (["acid", "cold", "fire"], 5, 11),
        (["ion", "lightning"], 11, 5),
        (["necrotic"], 5, 5),
        (["poison", "psychic", "sonic"], 0, 0),
    ],
)
def test_shields_and_hull_each_halve_some_types_and_three_types_do_nothing(kinds, to_shields, to_hull):
    assert {struck(11, kind, shields=50) for kind in kinds} == {(to_shields, 0)}
    assert {struck(11, kind) for kind in kinds} == {(0, to_hull)}


@pytest.mark.parametrize(
    ("kind", "amount", "to_hull"), [("fire", 20, 12), ("necrotic", 20, 6), ("ion", 20, 8), ("fire", 9, 0)]
)
def test_what_a_shield_cannot_take_passes_on_at_its_size_before_halving(kind, amount, to_hull):
    assert struck(amount, kind, shields=4) == (4, to_hull)


def test_the_summary_counts_damage_as_it_was_rolled():
    battle = shootout(None, {"armor": "reinforced"}).play(Attack(HERO), 19, 8)
    assert (battle.hero.tally.dealt, battle.foe.tally.taken, battle.foe.hull) == (8, 8, 98)


@pytest.mark.parametrize(("lost", "shields", "dice"), [(7, 13, 5), (8, 20, 4), (19, 9, 4), (20, 0, 5)])
def test_shields_that_are_up_and_short_by_their_regeneration_spend_a_die_as_the_turn_starts(
    lost, shields, dice
):
    foe = shootout(None, {"shields": 20}).play(Harm(FOE, str(lost))).turn_of(FOE).foe
    assert (foe.shields, foe.shield_dice) == (shields, dice)


def test_shields_stop_regenerating_when_their_dice_run_out():
    battle = shootout(None, {"shields": 100}).play(Harm(FOE, "90"))
    for _ in range(7):
        battle.next_round()
    assert (battle.foe.shields, battle.foe.shield_dice) == (50, 0)


def test_a_feature_that_mends_shields_says_so_where_there_are_none():
    pack = '[action.Top]\ndoes = { mend = "3", what = "shields" }'
    assert "Hero has no shields to regain" in shootout(pack=pack).play(Action(HERO, "Top")).told


def test_damaged_shields_do_not_regenerate():
    battle = shootout(None, {"shields": 20}).play(Harm(FOE, "10")).play(SetSystem(FOE, "shields", DAMAGED))
    assert battle.turn_of(FOE).foe.shields == 10
