"""Each of the nine. Escape has a file of its own, and so have the cost and the order of gambits."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import SetOutcome, SetSystem
from bot.rules.rolls.checks import Check
from bot.rules.round.gambit_phase import Gambit
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE
from tests.rules.battle import FOE, HERO, THIRD, crew, duel, gun, pair

LANCER = {"weapons": [gun(positional=True)]}


def test_maintain_gives_advantage_on_the_next_contest_and_no_later_one():
    battle = duel().play(Gambit(HERO, "Maintain"))
    assert battle.next_round(3, 14, 9).totals == [14, 9]
    assert battle.next_round(3, 14).totals == [3, 14]


def test_maintain_does_nothing_for_a_speed_roll_outside_a_contest():
    battle = duel().play(Gambit(HERO, "Maintain")).play(Check(HERO, "speed"), 3)
    assert battle.hero.has("Maintain")


def test_maintain_outlasts_the_ship_that_it_was_made_against():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).play(Gambit(HERO, "Maintain"))
    assert battle.play(SetOutcome(FOE, "escaped")).hero.has("Maintain")


def test_ready_fire_gives_advantage_on_one_attack_roll():
    battle = duel().play(Gambit(HERO, "Ready Fire")).turn_of(HERO)
    assert battle.play(Attack(HERO), 2, 7).totals == [9]
    assert battle.play(Attack(HERO), 2).totals == [4]


def test_a_save_weapon_neither_gains_from_ready_fire_nor_spends_it():
    battle = duel({"weapons": [gun(save="dex", on_save="none")]}).play(Gambit(HERO, "Ready Fire"))
    assert battle.turn_of(HERO).play(Attack(HERO), 15).hero.has("Ready Fire")


def test_defensive_maneuver_adds_two_to_defense():
    battle = duel().play(Gambit(HERO, "Defensive Maneuver")).turn_of(FOE)
    assert battle.play(Attack(FOE), 9).play(Attack(FOE), 10, 4).hero.hull == 96


@pytest.mark.parametrize(
    ("gambit", "faces"),
    [("Ready Fire", ()), ("Defensive Maneuver", ()), ("Evasive Maneuver", (20,)), ("Gain Traction", (20,))],
)
def test_a_gambit_for_this_round_lasts_through_its_last_turn_and_no_longer(gambit, faces):
    battle = duel().play(Gambit(HERO, gambit), *faces).turn_of(FOE)
    assert [effect.name for effect in battle.hero.effects] == [gambit]
    assert battle.next(5, 6).hero.effects == []


@pytest.mark.parametrize(("rank", "expected"), [(1, 14), (0, 10)])
def test_displasive_maneuver_adds_the_pilots_proficiency_to_the_next_contest(rank, expected):
    hero = {"crew": crew({"proficiency": 6}, proficiency=4, rank=rank)}
    battle = duel(hero).play(Gambit(HERO, "Displasive Maneuver"))
    assert battle.next_round(10, 5).totals == [expected, 5]
    assert battle.next_round(10, 5).totals == [10, 5]


@pytest.mark.parametrize(("gambit", "dc"), [("Evasive Maneuver", 12), ("Gain Traction", 9), ("Push It", 9)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_a_failed_speed_save_gains_nothing_and_forfeits_the_next_contest(gambit, dc, short_by):
    battle = duel({"dex": 16, "saves": ["dex"]}, {"dex": 12, "wis": 18})
    battle.play(Gambit(HERO, gambit), dc - 5 - short_by)
    assert (battle.hero.has("Forfeit")) == bool(short_by)


def test_evasive_maneuver_gives_advantage_on_every_save_and_on_no_check():
    battle = duel().play(Gambit(HERO, "Evasive Maneuver"), 8)
    assert battle.play(Check(HERO, "dex save"), 3, 12).totals == [12]
    assert battle.play(Check(HERO, "con save"), 3, 12).totals == [12]
    assert battle.play(Check(HERO, "maneuvering"), 3).totals == [3]


@pytest.mark.parametrize("weapon", [gun(positional=True), gun("positional")])
def test_a_positional_weapon_needs_gain_traction_and_crosshairs_is_not_enough(weapon):
    assert "Gain Traction" in duel({"weapons": [weapon]}).turn_of(HERO).refusal(Attack(HERO))


def test_gain_traction_lets_positional_weapons_fire_at_that_target_alone():
    battle = pair(LANCER).add("Third").next().mark({HERO: FOE}, 15, 5)
    battle.play(Gambit(HERO, "Gain Traction"), 8).turn_of(HERO)
    assert [battle.allows(Attack(HERO, target)) for target in (FOE, THIRD)] == [True, False]


def test_a_minor_ship_is_not_told_to_make_a_gambit_for_its_positional_weapon():
    battle = pair({"kind": "minor", **LANCER}).next().turn_of(HERO)
    assert "a minor ship makes none" in battle.refusal(Attack(HERO))


def test_push_it_takes_crosshairs_from_the_target():
    battle = duel().play(Gambit(HERO, "Pass")).play(Gambit(FOE, "Push It"), 8)
    assert (battle.hero.crosshairs, battle.foe.crosshairs) == ([], [HERO])


@pytest.mark.parametrize(
    ("gambit", "faces", "survives"),
    [
        ("Maintain", (), False),
        ("Gain Traction", (20,), False),
        ("Ready Fire", (), True),
        ("Defensive Maneuver", (), True),
        ("Displasive Maneuver", (), True),
    ],
)
def test_push_it_undoes_only_the_targets_positional_gambits(gambit, faces, survives):
    battle = duel().play(Gambit(HERO, gambit), *faces).play(Gambit(FOE, "Push It"), 8)
    assert bool(battle.hero.effects) == survives


def test_push_it_leaves_alone_what_the_target_holds_against_another_ship():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).play(Gambit(HERO, "Maintain"))
    battle.play(Gambit(THIRD, "Push It"), 8)
    assert (battle.hero.crosshairs, battle.hero.has("Maintain")) == ([FOE], True)


def test_a_failed_push_it_damages_propulsion():
    battle = duel(contest=(9, 9)).play(Gambit(HERO, "Push It"), 7)
    assert (battle.hero.condition.systems, battle.hero.crosshairs) == ({"propulsion": DAMAGED}, [])
    assert "propulsion: Damaged" in battle.told_in_public


def test_a_failed_push_it_on_damaged_propulsion_is_major_damage():
    battle = duel().play(SetSystem(HERO, "propulsion", DAMAGED)).play(Gambit(HERO, "Push It"), 20, 7)
    assert battle.hero.condition.systems == {"propulsion": MAJOR_DAMAGE}


def test_a_target_that_makes_its_speed_save_dodges_a_ram():
    battle = duel({"dex": 16}, {"dex": 12, "saves": ["dex"]}).play(Gambit(HERO, "Ram"), 8)
    assert (battle.hero.hull, battle.foe.hull, battle.hero.effects) == (100, 100, [])


def test_a_ram_deals_two_hull_dice_plus_strength_and_half_to_the_rammer_whatever_their_armor():
    armor = {"armor": "reinforced"}
    battle = duel({"dex": 16, "str": 14, **armor}, armor).play(Gambit(HERO, "Ram"), 10, 8, 5)
    assert (battle.foe.hull, battle.hero.hull) == (85, 93)
    assert "15 kinetic" in battle.told


@pytest.mark.parametrize(
    ("hero", "faces", "damage"),
    [
        ({"size": "tiny", "str": 1}, (1, 1), 1),
        ({"size": "gargantuan", "dex": 16}, (20, 19), 39),
        ({"ram_damage": "1d4+1", "str": 20}, (4,), 5),
    ],
)
def test_ram_damage_follows_the_rammers_size_or_its_sheet_and_is_at_least_one(hero, faces, damage):
    battle = duel(hero).play(Gambit(HERO, "Ram"), 1, *faces)
    assert (battle.foe.hull, battle.hero.hull) == (100 - damage, 100 - damage // 2)


def test_the_rammer_takes_half_of_the_roll_however_little_the_target_had_left():
    assert duel(None, {"hull": 1}).play(Gambit(HERO, "Ram"), 1, 8, 8).hero.hull == 92


def test_an_edge_and_a_bonus_help_the_ship_that_makes_its_own_save():
    assert duel().play(Gambit(HERO, "Push It", "advantage", "1d4"), 2, 6, 3).totals == [9]


def test_an_edge_and_a_bonus_on_a_ram_count_against_the_targets_save():
    battle = duel().play(Gambit(HERO, "Ram", "advantage", "1d4+1"), 18, 10, 2, 4, 4)
    assert (battle.totals, battle.foe.hull) == ([7], 92)


def test_a_gambit_with_no_roll_refuses_an_edge():
    assert "no roll" in duel().refusal(Gambit(HERO, "Maintain", "advantage"))
