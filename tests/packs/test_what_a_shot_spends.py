"""What a shot uses up, an effect or a counter, still counts for the rest of that shot."""

import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.gm.effects import GrantEffect
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.ui.cards.packs import described
from tests.rules.battle import FOE, GM, HERO, THIRD, duel, gun, shootout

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


@pytest.mark.parametrize(
    ("kind", "spender", "move", "faces"),
    [
        ("action", 'does = { say = "Vented." }', Action(HERO, "Vent"), ()),
        (
            "action",
            'when = "on a shot"\ncost = "free"\ngives = { on = "damage", bonus = 1 }',
            Attack(HERO, using="Vent"),
            (2,),
        ),
        ("rule", 'when = "fires"\ndoes = { say = "Vented." }', Attack(HERO), (2,)),
        ("reaction", 'when = "misses"\ngives = { on = "attack roll", bonus = 1 }', Attack(HERO), (7, 3)),
    ],
)
def test_spending_changes_a_counter_whatever_spends_it(kind, spender, move, faces):
    pack = f"""
    [counter.Charge]
    start = 3

    [rule.Backlash]
    when = "counter changes"
    needs = "by charge"
    does = {{ damage = "-amount" }}

    [{kind}.Vent]
    spend = {{ Charge = 2 }}
    {spender}
    """
    assert shootout(pack=pack).play(move, *faces).hero.hull == 98


def test_a_wider_critical_range_for_one_roll_is_for_one_shot():
    battle = with_edge('[{ on = "critical range", bonus = 5 }, { on = "damage", bonus = 10 }]')
    assert battle.play(Attack(HERO, on_crit="damage"), 15, 3, 4).foe.hull == 100 - 17
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 17 - 3


@pytest.mark.parametrize(("on", "uses"), [('"critical range"', 1), ('["critical range", "attack roll"]', 2)])
def test_each_shot_takes_one_use_of_a_wider_critical_range(on, uses):
    pack = f"[rule.Luck]\nuses = {uses}\nmodifiers = {{ on = {on}, bonus = 5 }}"
    battle = shootout({"str": 14, "weapons": [gun(name=name) for name in "ABC"]}, pack=pack)
    for _ in range(uses):
        assert "critical hit" in battle.play(Attack(HERO, on_crit="damage"), 15, 3, 4).told
    assert "critical hit" not in battle.play(Attack(HERO), 15, 3).told


def test_a_higher_dc_for_one_roll_is_for_every_ship_in_one_shots_area():
    torpedoes = {"weapons": [gun(name=name, save="dex", on_save="none") for name in "AB"]}
    wide = '[rule.Wide]\nmodifiers = { on = "targets", bonus = 1 }'
    battle = with_edge('{ on = "save dc", bonus = 5 }', wide, hero=torpedoes).add("Third")
    battle.next_round().play(Attack(HERO, FOE, others=(THIRD,)), 14, 3, 14)
    assert (battle.foe.hull, battle[THIRD].hull) == (97, 97)
    assert battle.play(Attack(HERO, FOE), 14).foe.hull == 97


@pytest.mark.parametrize(
    ("on", "words"),
    [("defense", "+2 Defense against one shot"), ("critical range", "+2 on critical range for one shot")],
)
def test_the_rules_say_that_it_is_for_one_shot(on, words):
    [pack] = with_edge(f'{{ on = "{on}", bonus = 2 }}').encounter.packs
    assert [each.says for each in described(pack)] == [f"Effect. {words}."]


def test_what_it_spent_outlasts_the_choice_on_a_critical_hit():
    battle = locked(CHARGE + '[rule.Painted]\nmodifiers = { on = "damage", bonus = 5, needs = "lock" }')
    battle.play(Attack(HERO, using="Dump"), 20, 2).play(Critical(HERO), 3, 4)
    assert battle.foe.hull == 100 - 7 - 3 - 5


@pytest.mark.parametrize(("when", "faces"), [("gains crosshairs", (20, 1, 5)), ("loses contest", (1, 2, 15))])
def test_a_contest_sets_off_what_needs_the_effect_that_it_spends(when, faces):
    pack = f'[rule.Strain]\nwhen = "{when}"\nneeds = "maintain"\ndoes = {{ damage = 5, to = "self" }}'
    battle = duel(pack=pack).play(Gambit(HERO, "Maintain")).next_round(*faces)
    assert (battle.hero.hull, battle.foe.hull) == (95, 100)
