"""Fire all does what a good gunner would."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.gm.moves import SetSystem
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import ANN, BO, FOE, HERO, THIRD, crew, duel, gun, pair, seated, shootout

HEAVY = gun(name="Heavy", damage="1d12")


def test_shots_that_are_left_go_to_the_next_target():
    battle = pair(None, {"hull": 3}, gambits="off").add("Third").next()
    battle.play(Volley(HERO, FOE), 10, 3, 10, 5)
    assert (battle.foe.status, battle[THIRD].hull) == ("destroyed", 95)


def test_an_edge_that_was_given_for_one_target_does_not_follow_to_the_next():
    battle = pair(None, {"hull": 3}, gambits="off").add("Third").next()
    assert battle.play(Volley(HERO, FOE, edge="advantage"), 10, 2, 3, 4).totals == [12, 6]


def test_the_best_weapons_fire_wherever_they_stand_on_the_sheet():
    battle = shootout({"weapons": [gun(), gun(), HEAVY, HEAVY]}).play(Volley(HERO), 10, 12, 10, 11)
    assert (battle.hero.this_round.fired, battle.foe.hull) == ([2, 3], 77)


def test_a_positional_weapon_fires_once_traction_is_gained():
    lance = gun(name="Lance", damage="3d8", positional=True)
    battle = duel({"weapons": [gun(), gun(), lance]}).play(Gambit(HERO, "Gain Traction"), 15).turn_of(HERO)
    assert battle.play(Volley(HERO), 2, 2).hero.this_round.fired == [2, 0]


@pytest.mark.parametrize(("shield", "first"), [("none", 0), ("directional", 1)])
def test_a_damage_type_counts_as_the_target_would_take_it(shield, first):
    weapons = [gun(name="Flame", damage="1d10", damage_type="fire"), gun()]
    assert shootout({"weapons": weapons}, {"shield": shield}).play(Attack(HERO), 2).hero.this_round.fired == [
        first
    ]


def test_the_choice_of_weapon_tells_nothing_of_a_closed_sheet():
    weapons = [gun(name="Sure", damage="1d6", attack_bonus=5), HEAVY]
    fired = [
        shootout({"weapons": weapons}, foe).play(Attack(HERO), 1).hero.this_round.fired
        for foe in ({}, {"defense": 22})
    ]
    assert fired == [[1], [1]]


def test_a_better_mode_is_used_only_where_it_costs_no_more_ammunition():
    weapons = [gun("rapid 4", "ammo 8"), gun("auto", "burst 1", "rapid 1", "ammo 4", name="Pod")]
    battle = shootout({"weapons": weapons}).play(Volley(HERO), 20, 2)
    assert ("Pod (rapid)" in battle.told, battle.hero.condition.rounds_fired) == (True, {0: 1, 1: 1})


def test_the_last_target_stays_the_default_for_the_turn():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).turn_of(HERO)
    battle.play(Attack(HERO, THIRD), 2).play(Attack(HERO), 10, 4)
    assert (battle.hero.mark, battle[THIRD].hull) == (FOE, 96)


def test_a_pilots_volley_leaves_the_last_shot_to_the_player_at_the_gun():
    players = [seated(ANN, "Pilot", "pilot"), seated(BO, "Gunner 1", "gunner")]
    battle = shootout({"crew": crew({}), "players": players, "weapons": [gun()]})
    assert "leaves Hero's last shots" in battle.refusal(Volley(HERO), by=ANN)


def test_a_weapon_that_cannot_fire_is_no_shot_to_leave_them():
    players = [seated(ANN, "Pilot", "pilot"), seated(BO, "Gunner 1", "gunner")]
    battle = shootout({"str": 14, "crew": crew({}), "players": players, "weapons": [gun(), gun("ammo 2")]})
    battle.hero.condition.rounds_fired[1] = 2
    assert "leaves Hero's last shots" in battle.refusal(Volley(HERO), by=ANN)


def test_shots_left_counts_only_weapons_that_can_fire():
    battle = duel({"str": 14, "weapons": [gun(), gun(), gun(positional=True)]}).turn_of(HERO)
    assert battle.shots_left == 2
    assert battle.play(SetSystem(HERO, "weapons", 2)).shots_left == 0
