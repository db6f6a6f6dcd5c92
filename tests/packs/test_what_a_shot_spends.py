"""What a shot uses up, an effect or a counter, still counts for the rest of that shot."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.effects import GrantEffect
from tests.rules.battle import FOE, GM, HERO, shootout

CHARGE = """
[counter.Charge]
start = 3

[action.Dump]
when = "on a shot"
cost = "free"
spend = { Charge = 3 }
gives = { on = "damage", bonus = "charge" }
"""


def locked(pack):
    return shootout(pack=pack).act("Lock", 20, 1, target=FOE)


def with_edge(modifiers, more="", ship=HERO, hero=None):
    pack = f"[effect.Edge]\nonce = true\nmodifiers = {modifiers}\n{more}"
    return shootout(hero, pack=pack).play(GrantEffect(ship, "Edge"))


@pytest.mark.parametrize(
    "rule",
    [
        'modifiers = { on = "damage", bonus = 5, needs = "lock" }',
        'modifiers = { on = "damage", bonus = "5 * lock" }',
        'when = "hits"\nneeds = "lock"\ndoes = { damage = 5, to = "target" }',
    ],
)
def test_a_lock_counts_for_the_shot_that_spends_it_and_for_no_other(rule):
    battle = locked(f"[rule.Painted]\n{rule}")
    assert battle.play(Attack(HERO), 15, 2, 3).foe.hull == 100 - 8
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 8 - 3


def test_so_does_an_effect_of_the_targets():
    rule = '[rule.Painted]\nmodifiers = { on = "damage", bonus = 5, needs = "target.edge" }'
    battle = with_edge('{ against = "attack roll", bonus = 1 }', rule, FOE)
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 8
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 8 - 3


def test_what_the_target_spends_on_the_roll_counts_against_the_damage():
    battle = with_edge('[{ on = "defense", bonus = 1 }, { against = "damage", bonus = -2 }]', ship=FOE)
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 1
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 1 - 3


def test_what_the_attack_spends_does_not_help_a_roll_that_it_sets_off():
    rule = '[rule.Trace]\nwhen = "hits"\nroll = { check = "scan", dc = 10 }\nsuccess = { say = "Traced." }'
    battle = with_edge('{ on = "d20", bonus = 5 }', rule)
    assert battle.play(Attack(HERO), 10, 3, 10).totals == [17, 10]


def test_a_shots_modifiers_read_a_counter_as_its_odds_did():
    battle = shootout(pack=CHARGE + '[rule.Hot]\nmodifiers = { on = "attack roll", bonus = "charge" }')
    shot = Attack(HERO, using="Dump")
    assert shot.plan(battle.encounter, GM).chance() == pytest.approx(16 / 20)
    assert battle.play(shot, 5, 3).foe.hull == 100 - 6
    assert battle.play(Attack(HERO), 5).totals == [7]


def test_so_they_do_hull_dice():
    battle = shootout(pack=CHARGE.replace("{ Charge", '{ "hull dice"').replace('"charge"', '"hull dice"'))
    assert battle.play(Attack(HERO, using="Dump"), 15, 3).foe.hull == 100 - 3 - 5


def test_what_the_shot_sets_off_reads_what_is_left():
    rule = '[rule.Dry]\nwhen = "fires"\nneeds = "charge = 0"\ndoes = { damage = 5, to = "self" }'
    assert shootout(pack=CHARGE + rule).play(Attack(HERO, using="Dump"), 2).hero.hull == 95
