"""Chapter 9's actions. Every check is +0, and a shot +2 against Defense 10."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.book.modified import under
from tests.rules.battle import FOE, HERO, THIRD, crew, duel, gun, pair, shootout

book = pytest.mark.book
ALONE = {"crew": crew()}
TORPEDO = gun(category="tertiary", save="dex")


def by_the_book(hero=None, foe=None):
    return shootout(hero, foe, pack="sw5e")


def with_third(side):
    return pair(gambits="off", pack="sw5e").add("Third", side).next().turn_of(HERO)


@book("Firing from the Helm")
def test_the_pilot_fires_a_gun_with_disadvantage_and_a_gunner_does_not():
    assert by_the_book(ALONE).play(Attack(HERO, FOE, 0), 18, 3).totals == [5]
    assert by_the_book().play(Attack(HERO, FOE, 0), 3).totals == [5]
    assert by_the_book(ALONE | {"weapons": [TORPEDO]}).play(Attack(HERO, FOE, 0), 5, 4).foe.hull == 96


@book("Attack Run")
def test_fire_all_makes_a_pilots_shot_an_attack_run():
    battle = by_the_book(ALONE).play(Volley(HERO), 12, 5)
    assert battle.foe.hull == 95
    assert "Attack Run" in battle.told


@book("Attack Run")
@pytest.mark.parametrize(("strength", "more"), [(10, 1), (16, 3)])
def test_an_attack_run_adds_strength_to_ordnance(strength, more):
    battle = by_the_book(ALONE | {"weapons": [TORPEDO], "str": strength}).act("Attack Run", 5, 4)
    assert battle.foe.hull == 100 - 4 - more


@book("Attack Run")
def test_an_attack_run_is_the_pilots_shot_and_nobody_elses():
    battle = by_the_book({"weapons": [TORPEDO, TORPEDO]})
    assert battle.play(Attack(HERO, FOE), 5, 4).foe.hull == 96
    assert battle.act("Attack Run", 5, 4).hero.this_round.acted == ["Gunner", "Pilot"]


@book("Ramming Run")
def test_a_ram_is_the_helms_action_and_is_made_as_an_attack_run():
    # Two d8 for 7, and Constitution's 2 for the target alone.
    battle = by_the_book({"con": 14, "modifications": ["Flight Computer"]}).act("Ram", 2, 15, 10, 3, 4)
    assert (battle.foe.hull, battle.hero.hull) == (100 - 9, 100 - 7)
    assert "no Helm actions left" in battle.refusal(Action(HERO, "Evade"))


@book("Dogfight", "Weaving", "Preoccupied", "Outflown")
def test_a_dogfight_fires_spoils_the_targets_attack_and_helps_anothers():
    battle = with_third(ENEMIES).act("Dogfight", 15, 10, 12, 5, target=FOE)
    assert battle.foe.hull == 95
    assert battle.turn_of(FOE).play(Attack(FOE, HERO), 18, 2).totals == [4]
    assert battle.play(Attack(FOE, HERO), 2).totals == [4]
    assert battle.turn_of(THIRD).play(Attack(THIRD, HERO), 2, 18, 1).totals == [20]


@book("Dogfight")
def test_a_dogfight_that_is_lost_fires_nothing():
    battle = by_the_book().act("Dogfight", 10, 10)
    assert (battle.hero.this_round.fired, battle.hero.effects) == ([], [])


@book("Evade", "Jinking")
def test_evading_hinders_attacks_until_the_next_turn_and_its_own_through_that():
    battle = by_the_book(foe={"weapons": [gun(), TORPEDO]}).act("Evade")
    assert battle.play(Attack(HERO, FOE), 18, 2).totals == [4]
    assert battle.turn_of(FOE).play(Attack(FOE, HERO, 0), 18, 2).totals == [4]
    assert battle.play(Attack(FOE, HERO, 1), 2, 18, 4).hero.hull == 98
    assert battle.next().play(Attack(HERO, FOE), 18, 2).totals == [4]
    assert battle.turn_of(FOE).play(Attack(FOE, HERO, 0), 2).totals == [4]
    assert not battle.hero.effects


@book("Fly", "Flat Out")
def test_flying_wins_ground_and_spoils_the_aim():
    battle = duel(pack="sw5e").turn_of(HERO).act("Fly")
    assert battle.play(Attack(HERO, FOE), 18, 2).totals == [4]
    assert battle.next_round(3, 17, 10).totals == [17, 10]


@book("Hard Turn")
def test_a_hard_turn_is_two_on_the_next_contest_and_wins_a_tie():
    battle = duel(contest=(1, 20), pack="sw5e").turn_of(HERO).act("Hard Turn").next_round(8, 10)
    assert battle.hero.crosshairs == [FOE]


@book("Harass", "Harassed", "Parting Shot")
def test_a_harassed_ship_that_flies_takes_a_critical_hit():
    battle = by_the_book().act("Harass", 15, 10).turn_of(FOE)
    assert battle.act("Fly", 1, 3, 4, ship=FOE).foe.hull == 93
    assert "within one size" in by_the_book(foe={"size": "huge"}).refusal(Action(HERO, "Harass"))


@book("Harass", "Harassed")
def test_a_harassed_ship_that_stays_takes_nothing():
    battle = by_the_book().act("Harass", 15, 10).next_round().turn_of(HERO)
    assert (battle.foe.hull, battle.foe.effects) == (100, [])


@book("Direct", "Directed")
def test_direct_gives_advantage_on_one_roll_of_this_ship_or_an_ally():
    battle = by_the_book().act("Direct")
    assert battle.play(Attack(HERO, FOE), 2, 5).totals == [7]
    assert battle.play(Attack(HERO, FOE), 2).totals == [4]
    battle = with_third(ALLIES).act("Direct", target=THIRD).turn_of(THIRD)
    assert battle.play(Attack(THIRD, FOE), 2, 5).totals == [7]


def test_a_table_without_the_book_has_none_of_these():
    battle = shootout(ALONE)
    assert all(
        "no such action" in battle.refusal(Action(HERO, name)) for name in ("Direct", "Evade", "Dogfight")
    )
    assert battle.play(Attack(HERO, FOE, 0), 3).totals == [5]


def test_a_gambit_and_the_helms_actions_take_the_same_action():
    battle = duel(pack="sw5e").play(Gambit(HERO, "Defensive Maneuver")).turn_of(HERO)
    assert "have acted" in battle.refusal(Action(HERO, "Evade"))


@book("One Helm Action")
@pytest.mark.parametrize(
    ("first", "faces", "second"), [("Hide", (1,), "Evade"), ("Evade", (), "Hide"), ("Fly", (), "Ram")]
)
def test_a_pilot_with_two_actions_takes_one_of_the_helms(first, faces, second):
    battle = pair({"crew": crew(features=["Multitasker, Legendary"])}, gambits="off", pack="sw5e")
    battle.obstacle().next().turn_of(HERO).act(first, *faces)
    assert "helm" in battle.refusal(Action(HERO, second)).lower()


@book("Evade")
def test_evading_is_of_no_use_to_a_ship_that_is_then_held():
    battle = by_the_book(foe={"weapons": [TORPEDO]}).act("Evade")
    assert under(battle, "Tractored").turn_of(FOE).play(Attack(FOE, HERO), 2, 4).totals == [2]


@book("Harass")
def test_harassing_holds_one_primary_weapon_back():
    assert "primary weapon" in by_the_book({"weapons": [TORPEDO]}).refusal(Action(HERO, "Harass"))
    battle = by_the_book().act("Harass", 15, 10).play(Attack(HERO, FOE, 0), 2)
    assert "held back" in battle.refusal(Attack(HERO, FOE, 1))
    assert battle.turn_of(FOE).act("Fly", 1, 3, 4, ship=FOE).foe.hull == 93
