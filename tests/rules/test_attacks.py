import pytest

from bot.imports.ship_file import read_weapon
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.volleys import Volley
from bot.rules.gm.effects import GrantEffect
from bot.rules.rolls.checks import LooseShots
from bot.rules.round.actions import Action
from bot.rules.terms import DAMAGED
from tests.rules.battle import FOE, HERO, crew, gun, pair, shootout

THREE_GUNS = [gun(name=name) for name in "ABC"]


@pytest.mark.parametrize(("face", "dice", "hull"), [(7, (), 100), (8, (5,), 95)])
def test_an_attack_is_sensors_plus_the_gunners_proficiency_against_defense(face, dice, hull):
    battle = shootout({"wis": 16, "crew": crew({"proficiency": 4})}, {"defense": 15})
    assert battle.play(Attack(HERO), face, *dice).foe.hull == hull


def test_a_gunner_with_no_rank_adds_no_proficiency():
    assert shootout({"crew": crew({"rank": 0})}).play(Attack(HERO), 5).totals == [5]


def test_flat_bonuses_of_the_sheet_and_the_weapon_add_to_the_attack_and_the_damage():
    hero = {"bonuses": {"attack": 1, "damage": 2}, "weapons": [gun(attack_bonus=3, damage_bonus=4)]}
    battle = shootout(hero).play(Attack(HERO), 10, 1)
    assert (battle.totals, battle.foe.hull) == ([16], 93)


def test_range_and_cover_go_through_an_edge_and_a_bonus():
    assert shootout().play(Attack(HERO, edge="disadvantage", bonus="-2"), 18, 9).totals == [9]


def test_a_one_always_misses():
    assert shootout({"wis": 30}, {"defense": 0}).play(Attack(HERO), 1).foe.hull == 100


def test_a_twenty_always_hits_and_rolls_the_dice_twice_but_adds_strength_once():
    battle = shootout({"str": 16}, {"defense": 50}).play(Attack(HERO, on_crit="damage"), 20, 4, 5)
    assert battle.foe.hull == 88


def test_a_twenty_that_disadvantage_drops_is_no_critical_hit():
    assert shootout().play(Attack(HERO, edge="disadvantage"), 20, 15, 4).foe.hull == 96


@pytest.mark.parametrize(
    ("strength", "category", "damage"),
    [(16, "primary", 5), (16, "secondary", 5), (1, "primary", 1), (16, "tertiary", 2), (1, "quaternary", 2)],
)
def test_damage_adds_strength_except_for_ordnance_and_is_at_least_one(strength, category, damage):
    battle = shootout({"str": strength, "weapons": [gun(category=category)]})
    assert battle.play(Attack(HERO), 10, 2).foe.hull == 100 - damage


def test_a_ship_fires_no_more_than_its_shots_each_round():
    battle = shootout({"weapons": THREE_GUNS}).play(Attack(HERO), 1).play(Attack(HERO), 1)
    assert "all of its shots" in battle.refusal(Attack(HERO))
    assert battle.next_round().shots_left == 2


def test_each_weapon_fires_once_a_round_even_beside_its_twin():
    battle = shootout({"weapons": [gun(), gun()]}).play(Attack(HERO, weapon=0), 1)
    assert "Gun has fired" in battle.refusal(Attack(HERO, weapon=0))
    assert battle.allows(Attack(HERO, weapon=1))


def test_a_ship_with_every_weapon_fired_is_not_told_to_choose_another():
    battle = shootout({"weapons": [gun()]}).play(Attack(HERO), 1)
    assert "Every weapon of Hero has fired" in battle.refusal(Attack(HERO))


def test_an_unarmed_ship_is_told_how_to_fit_a_weapon():
    assert "/ship weapon add" in shootout({"weapons": []}).refusal(Attack(HERO))


def test_a_ship_cannot_attack_its_own_side():
    assert "own side" in shootout().refusal(Attack(HERO, HERO))


def test_with_no_mark_and_several_opponents_the_target_must_be_named():
    assert "Name the target: Foe or Third." in pair(gambits="off").add("Third").next().refusal(Attack(HERO))


@pytest.mark.parametrize(
    ("on_save", "face", "dice", "hull"),
    [("half", 12, (5,), 93), ("half", 13, (5,), 97), ("none", 12, (5,), 93), ("none", 13, (), 100)],
)
def test_a_save_weapon_is_resisted_at_eight_plus_sensors_plus_proficiency(on_save, face, dice, hull):
    hero = {"wis": 16, "str": 14, "crew": crew({"proficiency": 4})}
    battle = shootout({**hero, "weapons": [gun(save="con", on_save=on_save)]}, {"con": 14})
    assert battle.play(Attack(HERO), face, *dice).foe.hull == hull


@pytest.mark.parametrize(("edge", "kept"), [("advantage", 3), ("disadvantage", 17)])
def test_an_edge_on_a_save_weapon_is_reversed_on_the_save(edge, kept):
    battle = shootout({"weapons": [gun(save="dex")]})
    assert battle.play(Attack(HERO, edge=edge), 3, 17, 4).totals == [kept]


@pytest.mark.parametrize(
    ("bonus", "faces", "total"), [("1d4+1", (3,), 8), ("-2", (), 14), ("(" * 20 + "2" + ")" * 20, (), 10)]
)
def test_a_bonus_on_a_save_weapon_is_taken_from_the_save(bonus, faces, total):
    battle = shootout({"weapons": [gun(save="dex")]})
    assert battle.play(Attack(HERO, bonus=bonus), 12, *faces, 4).totals == [total]


def test_a_bonus_to_hit_neither_raises_a_save_dc_nor_is_spent_by_it():
    battle = shootout(
        {"bonuses": {"attack": 3}, "weapons": [gun(save="dex", on_save="none", attack_bonus=3)]}
    )
    battle.play(GrantEffect(HERO, "Spotter", ("attack",), bonus=3, once=True)).play(Attack(HERO), 10)
    assert (battle.foe.hull, battle.hero.has("Spotter")) == (100, True)


@pytest.mark.parametrize(
    ("name", "size", "faces", "kept"),
    [
        ("Concussion missile", "tiny", (3, 17), 17),
        ("Concussion missile", "small", (3,), 3),
        ("Proton torpedo", "large", (17,), 17),
        ("Proton torpedo", "huge", (3, 17), 3),
        ("Anti-missile laser", "tiny", (3,), 3),
        ("Bomb", "tiny", (3,), 3),
    ],
)
def test_two_sizes_of_difference_give_an_edge_against_missiles_and_torpedoes(name, size, faces, kept):
    battle = shootout(
        {
            "weapons": [
                read_weapon(gun(name=name, save="dex", category="tertiary") | {"on_save": "half"}, "medium")
            ]
        },
        {"size": size},
    )
    assert battle.play(Attack(HERO), *faces, 4).totals == [kept]


def test_a_volley_fires_until_the_shots_give_out():
    battle = shootout({"weapons": THREE_GUNS}).play(Volley(HERO), 10, 3, 10, 4)
    assert (battle.hero.this_round.fired, battle.foe.hull, battle.awaited) == ([0, 1], 93, [HERO])


def test_a_volley_passes_over_a_weapon_that_cannot_fire():
    battle = shootout({"weapons": [gun("ammo 0", name="Empty"), gun()]}).play(Volley(HERO, then_pass=True), 2)
    assert (battle.hero.this_round.fired, battle.awaited) == ([1], [FOE])


def test_a_volley_waits_for_the_answer_to_a_critical_hit_and_then_fires_on():
    battle = shootout().play(Volley(HERO, then_pass=True), 20)
    assert "critical hit" in battle.refusal(Action(HERO, "Pass"))
    battle.play(Critical(HERO, "comms"), 3, 10, 4)
    assert (battle.foe.hull, battle.foe.condition.systems, battle.awaited) == (93, {"comms": DAMAGED}, [FOE])


def test_with_no_encounter_a_shot_only_rolls():
    battle = pair({"str": 14})
    with battle.unchanged():
        battle.play(LooseShots(HERO, (0, 1)), 20, 3, 4, 1, 5)
    assert all(words in battle.told for words in ("a critical hit", "**9** energy", "a miss", "**7** energy"))


@pytest.mark.parametrize(
    ("properties", "options", "save"),
    [
        ((), {}, "DC 10 Speed save, for half damage"),
        ((), {"edge": "disadvantage"}, "save with advantage,"),
        (("homing",), {}, "save with disadvantage,"),
        ((), {"bonus": "1d4"}, "save, less 1d4,"),
    ],
)
def test_with_no_encounter_a_save_weapon_states_the_whole_save(properties, options, save):
    battle = pair({"weapons": [gun(*properties, save="dex")]})
    assert save in battle.play(LooseShots(HERO, (0,), **options), 4).told
