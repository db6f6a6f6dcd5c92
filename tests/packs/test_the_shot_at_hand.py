"""Firing changes a ship, and yet every part of a shot counts what its odds counted."""

import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import FOE, GM, HERO, THIRD, crew, duel, gun, pair, shootout

# Hero has a crew of four, two shots and two primary weapons.
BEFORE_THE_FIRST_SHOT = [
    "shots fired = 0",
    "shots left = 2",
    "actions left = 4",
    "primary weapons left = 2",
]
TORPEDO = {"weapons": [gun(save="dex", on_save="half")]}


def rule(modifier):
    return f"[rule.Opening]\nmodifiers = {{ {modifier} }}"


def hidden(pack, hero=None):
    return shootout(hero, pack=pack).obstacle().act("Hide", 15)


def chance(battle, move):
    return move.plan(battle.encounter, GM).chance()


@pytest.mark.parametrize("needs", BEFORE_THE_FIRST_SHOT)
def test_a_bonus_to_the_first_shots_damage_is_for_the_first_shot_alone(needs):
    battle = shootout(pack=rule(f'on = "damage", bonus = 10, needs = "{needs}"'))
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 13
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 13 - 3


@pytest.mark.parametrize("needs", [*BEFORE_THE_FIRST_SHOT, "not acted"])
def test_that_bonus_outlasts_the_choice_on_a_critical_hit(needs):
    battle = shootout(pack=rule(f'on = "damage", bonus = 10, needs = "{needs}"'))
    assert battle.play(Attack(HERO), 20).play(Critical(HERO), 3, 4).foe.hull == 100 - 17


def test_a_weapon_is_not_its_own_twin():
    battle = shootout(pack=rule('on = "damage", bonus = 10, needs = "twin"'))
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 3
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 3 - 13


def test_a_dc_is_the_one_that_the_odds_were_for():
    battle = shootout(TORPEDO, pack=rule('on = "save dc", bonus = 5, needs = "shots fired = 0"'))
    assert chance(battle, Attack(HERO)) == pytest.approx(14 / 20)
    assert battle.play(Attack(HERO), 14, 6).foe.hull == 100 - 6


def test_so_is_the_targets_defense():
    battle = shootout(pack=rule('on = "defense", bonus = 5, needs = "target.shots fired = 0"'))
    assert chance(battle, Attack(HERO)) == pytest.approx(8 / 20)
    assert battle.play(Attack(HERO), 12).foe.hull == 100


def test_a_targets_own_shots_are_all_counted():
    battle = shootout(pack=rule('against = "damage", bonus = 10, needs = "shots fired = 1"'))
    battle.play(Attack(HERO), 2).turn_of(FOE)
    assert battle.play(Attack(FOE), 15, 3).hero.hull == 100 - 13


def test_what_a_shot_sets_off_counts_it():
    pack = '[rule.Recoil]\nwhen = "fires"\nneeds = "shots fired = 1"\ndoes = { damage = 5, to = "self" }'
    assert shootout(pack=pack).play(Attack(HERO), 2).hero.hull == 95


def test_so_does_a_reaction_that_steps_into_it():
    pack = """
    [reaction.Brace]
    when = "is hit"
    needs = "target.shots fired = 1"
    gives = { on = "defense", bonus = 20 }
    """
    assert shootout(pack=pack).play(Attack(HERO), 15).foe.hull == 100


@pytest.mark.parametrize(
    "modifier",
    [
        'on = "damage", bonus = 10, needs = "hidden"',
        'against = "damage", bonus = 10, needs = "target.hidden"',
    ],
)
def test_a_shot_from_hiding_is_hidden_for_its_damage_and_the_next_is_not(modifier):
    battle = hidden(rule(modifier))
    assert battle.play(Attack(HERO), 15, 2, 3).foe.hull == 100 - 13
    assert battle.play(Attack(HERO), 15, 3).foe.hull == 100 - 13 - 3


def test_it_is_hidden_for_its_critical_range_and_after_the_gunners_choice():
    pack = """
    [rule.Ambush]
    modifiers = [
        { on = "critical range", bonus = 2, needs = "hidden" },
        { on = "damage", bonus = 10, needs = "hidden" },
    ]
    """
    assert hidden(pack).play(Attack(HERO), 18, 2).play(Critical(HERO), 3, 4).foe.hull == 100 - 17


def test_it_is_hidden_for_what_it_sets_off():
    battle = hidden(
        '[rule.Shock]\nwhen = "hits"\nneeds = "hidden"\ndoes = { worsen = "comms", to = "target" }'
    )
    assert battle.play(Attack(HERO), 15, 2, 3).foe.condition.systems == {"comms": 1}
    assert battle.play(Attack(HERO), 15, 3).foe.condition.systems == {"comms": 1}


def test_it_is_hidden_from_every_ship_in_its_area():
    battle = pair(TORPEDO, gambits="off", pack=rule('on = "targets", bonus = 1')).add("Third").obstacle()
    battle.next().act("Hide", 15).play(Attack(HERO, FOE, others=(THIRD,)), 20, 2, 6, 20, 3)
    assert battle.totals == [2, 3]


def test_a_feature_that_gives_its_ship_away_is_rolled_as_its_odds_say():
    pack = """
    [action.Zap]
    target = "enemy"
    gives_away = true
    roll = { check = "attack", versus = "defense" }
    success = { damage = 5, to = "target" }
    """
    battle = hidden(pack)
    assert Action(HERO, "Zap", FOE).plan(battle.encounter, GM).roll().chance() == pytest.approx(1 - 0.35**2)
    assert (battle.act("Zap", 2, 15).foe.hull, battle.hero.hidden) == (95, None)


def test_a_feat_whose_owner_has_acted_is_refused_with_their_name():
    pack = '[feat.Sniper]\nwhen = "on a shot"\ngives = { on = "attack roll", bonus = 2 }'
    battle = shootout({"crew": crew({"features": ["Sniper"]})}, pack=pack).act("Search", 10, crew="Gunner 1")
    assert "only to a shot by Gunner 1" in battle.refusal(Attack(HERO, using="Sniper"))


@pytest.mark.parametrize(("needs", "hull"), [("natural = 16", 100), ("advantage", 100), ("natural < 16", 97)])
def test_a_reaction_to_a_hit_sees_how_the_d20_fell(needs, hull):
    pack = f'[reaction.Jink]\nwhen = "is hit"\nneeds = "{needs}"\ngives = {{ on = "defense", bonus = 20 }}'
    damage = () if hull == 100 else (3,)
    assert shootout(pack=pack).play(Attack(HERO, edge="advantage"), 16, 2, *damage).foe.hull == hull


def test_a_critical_hit_that_a_reaction_undoes_is_critical_no_longer():
    pack = """
    [reaction.Flinch]
    when = "is hit"
    needs = "critical"
    gives = { against = "attack", edge = "disadvantage" }

    [rule.Salt]
    when = "fires"
    needs = "critical"
    does = { damage = 5, to = "target" }
    """
    assert shootout(pack=pack).play(Attack(HERO), 20, 2).foe.hull == 100


def test_a_reaction_to_a_miss_sees_its_edge():
    pack = '[reaction.Press]\nwhen = "misses"\nneeds = "advantage"\ngives = { on = "attack roll", bonus = 9 }'
    assert shootout(pack=pack).play(Attack(HERO, edge="advantage"), 2, 2, 3).foe.hull == 97


def test_a_reaction_to_a_weapons_save_sees_its_face():
    pack = '[reaction.Luck]\nwhen = "save fails"\nneeds = "natural = 1"\ngives = { on = "save", bonus = 20 }'
    assert shootout(TORPEDO, pack=pack).play(Attack(HERO), 1, 6).foe.hull == 97


POUNCE = '[rule.Pounce]\nwhen = "gains crosshairs"\nneeds = "hidden"\ndoes = { damage = 5, to = "self" }'


def test_a_ship_that_wins_a_contest_from_hiding_is_hidden_for_what_that_sets_off():
    battle = duel(contest=(10, 10), pack=POUNCE).obstacle().turn_of(HERO).act("Hide", 15).next_round()
    battle.mark({HERO: THIRD}).next(20)
    assert (battle.hero.hull, battle.hero.hidden) == (95, None)


def test_so_is_one_that_pushes_it():
    battle = duel(contest=(10, 10), pack=POUNCE).obstacle().turn_of(HERO).act("Hide", 15).next_round()
    battle.mark({HERO: FOE}).next().play(Gambit(HERO, "Push It"), 20)
    assert (battle.hero.hull, battle.hero.hidden) == (95, None)
