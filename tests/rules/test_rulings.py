import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.effects import EndEffect, GrantEffect
from bot.rules.gm.moves import (
    Expose,
    Harm,
    Heal,
    Reveal,
    SetCrosshairs,
    SetInitiative,
    SetOutcome,
    SetSide,
    SetSystem,
)
from bot.rules.rolls.checks import Check
from bot.rules.scene import AddShip
from tests.rules.battle import ANN, FOE, HERO, THIRD, duel, gun, pair, sheet, shootout


@pytest.mark.parametrize(
    "ruling",
    [
        Harm(HERO, "1"),
        Heal(HERO, "1"),
        SetSystem(HERO, "comms", 0),
        Expose(HERO, "comms"),
        SetCrosshairs(HERO, FOE),
        Reveal(HERO),
        SetInitiative(HERO, 30),
        SetSide(HERO, "Pirates"),
        SetOutcome(HERO, "escaped"),
        GrantEffect(HERO, "Luck", ("check",)),
        EndEffect(HERO, "Luck"),
    ],
)
def test_rulings_are_the_gms_alone(ruling):
    assert "Only the GM" in shootout({"owner": ANN}).refusal(ruling, by=ANN)


def test_the_gms_damage_may_be_rolled_and_meets_shields_but_not_armor():
    foe = pair(None, {"armor": "reinforced", "shields": 4}).play(Harm(FOE, "2d6+1"), 3, 6).foe
    assert (foe.shields, foe.hull) == (0, 94)


@pytest.mark.parametrize("amount", ["-5", "2x 1d6"])
def test_an_amount_is_one_positive_roll(amount):
    assert "above zero" in pair().refusal(Harm(FOE, amount))


@pytest.mark.parametrize("amount", ["2d6 ion", "2d6[ion]"])
def test_a_damage_type_typed_into_the_amount_is_refused_and_not_dropped(amount):
    assert "type option" in pair().refusal(Harm(FOE, amount))


def test_the_gm_restores_anything_and_never_past_its_maximum():
    battle = shootout({"shields": 10, "weapons": [gun("ammo 3")] * 2}).play(Harm(HERO, "30"))
    battle.play(Attack(HERO), 1).act("Patch", 10, 1).act("Regenerate", 10, 1)
    for what in ("hull", "shields", "hull dice", "shield dice", "ammunition", "action"):
        battle.play(Heal(HERO, "99", what))
    hero = battle.hero
    assert (hero.hull, hero.shields, hero.hull_dice, hero.shield_dice) == (100, 10, 5, 5)
    assert (battle.rounds_left(0), hero.this_round.acted) == (3, [])


def test_an_action_is_not_restored_to_a_ship_whose_turn_is_over():
    assert "/encounter undo" in shootout().next().refusal(Heal(HERO, "1", "action"))


def test_crosshairs_given_by_hand_is_never_held_both_ways_and_can_be_taken_away():
    battle = duel().play(SetCrosshairs(FOE, HERO))
    assert (battle.hero.crosshairs, battle.foe.crosshairs, battle.awaited) == ([], [HERO], [FOE, HERO])
    assert battle.play(SetCrosshairs(FOE, HERO, held=False)).foe.crosshairs == []


def test_crosshairs_is_only_between_opponents_in_the_fight():
    battle = pair().add("Third").play(SetOutcome(HERO, "escaped"))
    assert "one side" in battle.refusal(SetCrosshairs(FOE, THIRD))
    assert "not in the fight" in battle.refusal(SetCrosshairs(FOE, HERO))


def test_a_ship_that_changes_sides_drops_its_engagement():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).play(SetSide(FOE, "allies"))
    assert (battle.foe.side, battle.foe.mark, battle.hero.mark) == ("Allies", None, None)
    assert (battle.hero.crosshairs, battle.awaited) == ([], [THIRD])


def test_a_destroyed_ship_comes_back_with_one_hull():
    battle = shootout().play(SetOutcome(FOE, "destroyed"))
    assert "/gm outcome" in battle.refusal(Heal(FOE, "5"))
    assert (battle.play(SetOutcome(FOE, "fighting")).foe.hull, battle.awaited) == (1, [HERO])


def test_a_ship_cannot_come_back_to_a_full_encounter():
    battle = pair().play(SetOutcome(FOE, "escaped")).play(AddShip(sheet(), count=39))
    assert "40 participants" in battle.refusal(SetOutcome(FOE, "fighting"))


def test_an_effect_lasts_its_rounds_counting_this_one():
    battle = shootout().play(GrantEffect(HERO, "Cover", ("defense",), bonus=5, rounds=2))
    assert [battle.next_round().at().defense for _ in range(2)] == [15, 10]


def test_an_effect_for_one_roll_is_spent_by_the_first_that_it_touches():
    battle = pair().play(GrantEffect(HERO, "Luck", ("save",), bonus=3, once=True))
    rolls = ["scan", "con save", "con save"]
    assert [battle.play(Check(HERO, roll), 10).totals[0] for roll in rolls] == [10, 13, 10]


def test_an_effect_with_no_end_lasts_until_the_gm_ends_it():
    battle = shootout().play(GrantEffect(HERO, "Overcharge", ("damage",), bonus=3)).next_round()
    assert battle.play(Attack(HERO), 10, 1).foe.hull == 96
    assert battle.play(EndEffect(HERO, "overcharge")).hero.effects == []


def test_defense_takes_no_edge():
    assert "not rolled" in pair().refusal(GrantEffect(HERO, "Cover", ("defense",), edge="advantage"))
