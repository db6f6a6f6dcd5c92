"""A player's ship at 0 Hull, and the levels of system damage. Two allies keep the fight going."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.combat.damage import take_damage
from bot.rules.features import counters
from bot.rules.features.outcomes import set_counter
from bot.rules.features.triggers import play_triggered
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.actions import Action
from bot.rules.ships.rests import Rest
from bot.rules.ships.ship import ALLIES
from bot.rules.step import Step
from tests.rules.battle import ANN, FOE, HERO, gun, pair, shootout

book = pytest.mark.book


def downed(*faces, gambits="off", kind="energy", **hero):
    """It falls on Foe's turn, which Next then ends."""
    battle = pair({"owner": ANN, "hull": 20, **hero}, gambits=gambits, pack="sw5e")
    battle.add("Friend", ALLIES, kind="minor").next()
    if gambits != "off":
        battle.mark({FOE: HERO}, 20, 1)
    battle.turn_of(FOE)
    left = list(faces)
    step = Step(battle.encounter, RecordedDice(lambda sides: left.pop(0)))
    take_damage(step, battle.hero, 40 if kind == "ion" else 20, kind)
    play_triggered(step)
    assert (battle.hero.status, left) == ("disabled", [])
    return battle


def figure(battle, name):
    return battle.at().number(name)


def saves(battle, *faces):
    for face in faces:
        battle.next_round(face)
    return battle


@book("Destruction Saves", "Destruction Save")
def test_three_successes_make_a_ship_stable():
    battle = saves(downed(), 10, 10, 19)
    assert (figure(battle, "system damage"), figure(battle, "saves made")) == (1, 3)
    assert battle.next_round().hero.status == "disabled"


@book("Destruction Save", "Failed Save")
def test_a_failure_is_a_level_a_one_is_two_and_the_sixth_is_the_end():
    battle = saves(downed(), 9, 1)
    assert figure(battle, "system damage") == 4
    assert saves(battle, 1).hero.status == "destroyed"


@book("Destruction Save")
def test_a_twenty_restores_one_hull():
    battle = saves(downed(), 20)
    assert (battle.hero.status, battle.hero.hull) == ("fighting", 1)


@book("Destruction Saves")
def test_ion_damage_leaves_a_ship_stable():
    assert figure(downed(kind="ion").next_round(), "saves made") == 3


@book("Destruction Saves", "Failed Save")
def test_damage_at_0_hull_is_a_level_and_a_critical_hit_two_and_no_ship_stays_stable():
    battle = downed(kind="ion").play(Attack(FOE, HERO), 15, 1)
    assert (figure(battle, "system damage"), figure(battle, "saves made")) == (2, 0)
    assert figure(battle.play(Attack(FOE, HERO, on_crit="damage"), 20, 1, 1), "system damage") == 4
    assert not battle.hero.condition.systems


@book("Hold Together")
def test_hold_together_makes_damage_at_0_hull_a_save():
    battle = downed(tier=3, modifications=["Role: Freighter"]).play(Attack(FOE, HERO), 15, 1, 10)
    assert (figure(battle, "system damage"), figure(battle, "saves made")) == (1, 1)


@book("Failed Save", "Take System Damage")
def test_with_gambits_on_a_failure_worsens_a_system_and_the_third_destroys():
    battle = downed(2, gambits="default")
    assert battle.hero.condition.systems == {"weapons": 1}
    for system in (1, 3, 4):
        assert battle.hero.status == "disabled"
        battle.next_round().next(9, system)
    assert (battle.hero.status, figure(battle, "system damage")) == ("destroyed", 0)


@book("Stabilize")
def test_a_crewmember_stabilizes_a_ship_that_has_no_hull_die_left():
    battle = downed()
    battle.hero.condition.hull_dice_spent = battle.hero.sheet.hit_dice
    saves(battle, 12).act("Stabilize", 9, 9)
    assert figure(battle, "saves made") == 1
    assert figure(battle.act("Stabilize", 10, 10), "saves made") == 3
    assert battle.encounter.turn == FOE


@book("Disabling Fire")
def test_a_gunner_can_choose_to_disable():
    weapons = [gun(), gun(name="Torpedo", category="tertiary", save="dex")]
    battle = shootout({"weapons": weapons}, {"hull": 3}, pack="sw5e")
    assert "held back" in battle.refusal(Attack(HERO, FOE, 1, using="Disabling Fire"))
    battle.play(Attack(HERO, FOE, 0, using="Disabling Fire"), 15, 8)
    assert (battle.foe.status, battle.at(FOE).number("saves made")) == ("disabled", 3)


def damaged(level, **hero):
    battle = shootout(hero, pack="sw5e")
    counters.set_value(battle.at(), "system damage", level)
    return battle


@book("System Damage Levels")
def test_the_first_level_hinders_checks_and_the_third_attacks():
    assert damaged(1).act("Probe", 18, 2).totals == [2]
    assert damaged(2).play(Attack(HERO, FOE), 2).totals == [4]
    assert damaged(3).play(Attack(HERO, FOE), 18, 2).totals == [4]


@book("System Damage Levels")
def test_the_fourth_level_halves_hull_shields_and_regeneration():
    battle = damaged(3, shields=20)
    step = Step(battle.encounter, RecordedDice(max))
    set_counter(step, battle.at(), "system damage", 4)
    play_triggered(step)
    assert (battle.hero.hull, battle.hero.shields, battle.at().total("regeneration", 8)) == (50, 10, 4)
    assert battle.act("Patch", 20, 20, 8, 8).hero.hull == 50


@book("System Damage Levels", "Surge Protector")
@pytest.mark.parametrize(("modifications", "left"), [([], 2), (["Surge Protector"], 1)])
def test_a_refit_takes_off_one_level(modifications, left):
    assert figure(damaged(3, modifications=modifications).play(Rest(HERO, "refit")), "system damage") == left


def test_a_ship_that_is_whole_has_nothing_to_stabilize():
    assert "no destruction saves" in shootout(pack="sw5e").refusal(Action(HERO, "Stabilize"))
