from itertools import product

import pytest

from bot.rules.gm.effects import GrantEffect
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import Check, Contest, dc_called, roll_called
from bot.rules.rolls.d20 import unaimed_roll
from bot.rules.rolls.recorded_dice import with_one_rerolled
from bot.rules.terms import modifier
from tests.rules.battle import ANN, FOE, HERO, STRANGER, crew, pair, seated, shootout

SCORES = {"str": 12, "dex": 14, "con": 16, "int": 18, "wis": 20, "cha": 22}


def total(hero, roll, **options):
    return pair(hero).play(Check(HERO, roll, **options), 10).totals[0]


@pytest.mark.parametrize(("score", "expected"), [(1, -5), (9, -1), (10, 0), (11, 0), (15, 2), (30, 10)])
def test_a_modifier_is_half_the_distance_from_ten_rounded_down(score, expected):
    assert modifier(score) == expected


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        (["str", "str save", "boost", "ram"], 11),
        (["dex", "dex save", "speed", "hide", "maneuvering"], 12),
        (["con", "con save", "patch", "regulation"], 13),
        (["int", "int save", "astrogation", "data", "probe"], 14),
        (["wis", "wis save", "scan"], 15),
        (["cha", "cha save", "impress", "interfere", "menace", "swindle"], 16),
    ],
)
def test_each_check_and_save_adds_the_modifier_of_its_ability(rolls, expected):
    assert {total(SCORES, roll) for roll in rolls} == {expected}


@pytest.mark.parametrize(("face", "verdict"), [(12, "failure"), (13, "success"), (14, "success")])
def test_a_roll_succeeds_at_or_above_the_dc(face, verdict):
    assert f"**{verdict}**" in pair({"wis": 14}).play(Check(HERO, "scan", dc=15), face).told


@pytest.mark.parametrize(("face", "dc", "verdict"), [(1, 1, "success"), (20, 21, "failure")])
def test_a_one_or_a_twenty_is_nothing_special_on_a_check(face, dc, verdict):
    assert f"**{verdict}**" in pair().play(Check(HERO, "scan", dc=dc), face).told


def test_difficulties_have_names():
    typed = ["very easy", "Easy", "medium", "hard", "Very-Hard", "nearly impossible", "DC 17"]
    assert [dc_called(name) for name in typed] == [5, 10, 15, 20, 25, 30, 17]


def test_an_unknown_difficulty_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match="nearly impossible"):
        dc_called("tricky")


def test_speed_is_dexterity_and_sensors_is_wisdom():
    typed = ["Speed save", "Dexterity saving throw", "sensors", "Wisdom check", "speed roll"]
    assert [roll_called(name) for name in typed] == ["dex save", "dex save", "sensors", "wis", "speed"]


@pytest.mark.parametrize(("training", "added"), [("none", 0), ("half", 1), ("proficient", 3), ("expert", 6)])
def test_proficiency_is_left_out_halved_added_or_doubled(training, added):
    assert total({"proficiency": 3, "skills": {"data": training}}, "data") == 10 + added


def test_proficiency_from_several_sources_is_added_and_doubled_only_once():
    once = {"skills": {"scan": "proficient"}, "modifications": ["Scanner, Mk I"]}
    doubled = {"skills": {"hide": "expert"}, "modifications": ["Active Camouflage", "Stealth Device"]}
    assert (total(once, "scan"), total(doubled, "hide")) == (12, 14)


@pytest.mark.parametrize("roll", ["scan", "wis save"])
def test_proficiency_needs_a_deployment_rank_and_twice_nothing_is_nothing(roll):
    assert total({"crew": crew(rank=0), "skills": {"scan": "expert"}, "saves": ["wis"]}, roll) == 10


def test_a_check_uses_the_proficiency_of_whoever_makes_it():
    hero = {"crew": crew({"proficiency": 5}, proficiency=3), "skills": {"scan": "proficient"}}
    assert [total(hero, "scan", crew=place) for place in ("Pilot", "Gunner 1")] == [13, 15]


def test_a_player_checks_with_their_own_proficiency():
    hero = {"players": [seated(ANN, "Gunner", "gunner", proficiency=4)], "skills": {"scan": "proficient"}}
    assert pair(hero).play(Check(HERO, "scan"), 10, by=ANN).totals == [14]


@pytest.mark.parametrize("ability", SCORES)
def test_a_save_adds_the_pilots_proficiency_whoever_rolls_it(ability):
    hero = {"crew": crew({"proficiency": 5}, proficiency=3), "saves": [ability]}
    assert total(hero, f"{ability} save", crew="Gunner 1") == 13


def test_a_speed_roll_adds_no_proficiency_but_a_speed_save_can():
    hero = {"dex": 14, "crew": crew(piloting="expert"), "saves": ["dex"]}
    assert (total(hero, "speed"), total(hero, "dex save")) == (12, 14)


@pytest.mark.parametrize(
    ("bonuses", "roll", "expected"),
    [
        ({"speed": 1}, "speed", 11),
        ({"speed": 1}, "dex save", 10),
        ({"save": 1, "con save": 2}, "con save", 13),
        ({"save": 1, "con save": 2}, "wis save", 11),
        ({"scan": -2}, "scan", 8),
        ({"scan": -2}, "probe", 10),
    ],
)
def test_a_flat_bonus_on_the_sheet_touches_only_its_own_rolls(bonuses, roll, expected):
    assert total({"bonuses": bonuses}, roll) == expected


@pytest.mark.parametrize(("edge", "kept"), [("advantage", 17), ("disadvantage", 5)])
def test_an_edge_keeps_the_higher_or_the_lower_of_two_dice(edge, kept):
    assert pair().play(Check(HERO, "scan", edge=edge), 17, 5).totals == [kept]


def test_two_advantages_roll_only_one_more_die():
    battle = pair().play(GrantEffect(HERO, "Luck", ("check",), edge="advantage"))
    assert battle.play(Check(HERO, "scan", edge="advantage"), 3, 9).totals == [9]


def test_one_disadvantage_cancels_any_number_of_advantages_and_all_are_named():
    battle = pair()
    for name in ("Luck", "Help"):
        battle.play(GrantEffect(HERO, name, ("check",), edge="advantage"))
    assert battle.play(Check(HERO, "scan", edge="disadvantage"), 7).totals == [7]
    assert "advantage: Luck, Help; disadvantage: called for; they cancel" in battle.told


def test_extra_dice_roll_once_under_an_edge():
    assert pair().play(Check(HERO, "scan", edge="advantage", bonus="1d4"), 3, 9, 4).totals == [13]


@pytest.mark.parametrize("bonus", ["1d4 adv", "2x 1d4"])
def test_a_bonus_with_its_own_edge_or_repeats_is_refused(bonus):
    assert "rolled once" in pair().refusal(Check(HERO, "scan", bonus=bonus))


@pytest.mark.parametrize(("die", "new", "expected"), [(0, 18, 20), (0, 2, 15), (1, 4, 6)])
def test_a_reroll_replaces_one_die_and_the_new_face_stands(die, new, expected):
    check = Check(HERO, "scan", edge="advantage", bonus="1d4")
    first = pair().play(check, 1, 13, 2).step
    [roll] = first.rolls
    kept = with_one_rerolled(first.dice.faces, roll.purpose, die, new)
    again = pair().play(check, kept=kept, rerolled={roll.purpose: (die, roll.faces[die])})
    assert again.totals == [expected]
    assert f"~~{roll.faces[die]}~~ rerolled to" in again.told


@pytest.mark.parametrize(
    ("faces", "result"), [((10, 10), "Hero wins"), ((10, 12), "Foe wins"), ((10, 11), "stay as they were")]
)
def test_a_contest_goes_to_the_higher_total_and_a_tie_changes_nothing(faces, result):
    battle = pair({"cha": 16}, {"wis": 14})
    assert result in battle.play(Contest(HERO, "swindle", FOE, "scan"), *faces).told


def test_a_player_cannot_burn_off_an_opponents_effect_by_asking_for_a_contest():
    battle = pair({"owner": ANN}).play(GrantEffect(FOE, "Luck", ("check",), bonus=5, once=True))
    battle.play(Contest(HERO, "hide", FOE, "scan"), 10, 10, by=ANN)
    assert battle.foe.has("Luck")


def test_a_ship_cannot_contest_itself():
    assert "another ship" in pair().refusal(Contest(HERO, "hide", HERO, "scan"))


@pytest.mark.parametrize(("edge", "score"), [(None, 14), ("advantage", 19), ("disadvantage", 9)])
def test_a_passive_score_is_ten_plus_the_modifiers_and_five_either_way_for_an_edge(edge, score):
    battle = pair({"wis": 15, "tier": 1, "modifications": ["Scanner, Mk I"]})
    assert unaimed_roll(battle.encounter, battle.hero, "scan").aided(edge).passive == score


@pytest.mark.parametrize(("edge", "keep"), [("advantage", max), ("disadvantage", min)])
def test_the_odds_of_a_roll_and_of_a_contest_match_a_count_of_every_outcome(edge, keep):
    battle = pair({"wis": 16}, {"dex": 12})
    ours = unaimed_roll(battle.encounter, battle.hero, "scan").aided(edge)
    totals = [keep(faces) + 3 for faces in product(range(1, 21), repeat=2)]
    wins = sum(mine > face + 1 for mine in totals for face in range(1, 21))
    assert ours.chance(15) == pytest.approx(sum(mine >= 15 for mine in totals) / 400)
    assert ours.chance_against(unaimed_roll(battle.encounter, battle.foe, "hide")) == pytest.approx(
        wins / 8000
    )


def test_a_check_costs_no_action_and_can_be_made_out_of_turn():
    battle = shootout().play(Check(FOE, "scan"), 10).play(Check(HERO, "con save"), 10)
    assert (battle.hero.this_round.acted, battle.foe.this_round.acted, battle.awaited) == ([], [], [HERO])


def test_only_its_people_and_the_gm_roll_for_a_ship():
    assert "Only its crew and the GM" in pair({"owner": ANN}).refusal(Check(HERO, "scan"), by=STRANGER)
