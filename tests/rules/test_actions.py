import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, SetSystem
from bot.rules.rolls.checks import Check
from bot.rules.round.actions import Action
from bot.rules.scene import AddObjective
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE
from bot.rules.visibility.view import View
from tests.rules.battle import FOE, HERO, THIRD, crew, duel, gun, pair, shootout


def hurt(amount, **hero):
    return shootout(hero).play(Harm(HERO, str(amount)))


@pytest.mark.parametrize(("missing", "dc"), [(15, 10), (21, 10), (31, 15)])
def test_patch_regains_a_hull_die_plus_constitution_and_a_failure_takes_the_worse_of_two(missing, dc):
    made = hurt(missing, con=14).act("Patch", dc - 2, 6).hero
    failed = hurt(missing, con=14).act("Patch", dc - 3, 6, 3).hero
    assert (made.condition.hull_lost, failed.condition.hull_lost) == (missing - 8, missing - 5)
    assert (made.hull_dice, failed.hull_dice) == (4, 4)


def test_patch_regains_at_least_one_and_never_passes_the_maximum():
    assert hurt(10, con=1).act("Patch", 20, 2).hero.hull == 91
    assert hurt(2).act("Patch", 20, 8).hero.hull == 100


def test_a_crewmember_can_stand_in_for_an_action():
    battle = hurt(10, crew=crew(modifiers={"mechanic's kit": 6})).act("Patch", 15, 4, 7, stand_in=True)
    assert (battle.totals, battle.hero.hull) == ([10], 97)


@pytest.mark.parametrize(
    ("level", "face", "after"),
    [
        (DAMAGED, 9, {"comms": DAMAGED}),
        (DAMAGED, 10, {}),
        (MAJOR_DAMAGE, 14, {"comms": MAJOR_DAMAGE}),
        (MAJOR_DAMAGE, 15, {"comms": DAMAGED}),
    ],
)
def test_repair_improves_a_system_one_step(level, face, after):
    hero = shootout().play(SetSystem(HERO, "comms", level)).act("Repair", face).hero
    assert (hero.condition.systems, hero.hull_dice) == (after, 5)


def test_repair_asks_which_of_several_systems():
    battle = shootout().play(SetSystem(HERO, "comms", DAMAGED)).play(SetSystem(HERO, "sensors", DAMAGED))
    assert "comms or sensors" in battle.refusal(Action(HERO, "Repair"))
    assert battle.act("Repair", 10, system="sensors").hero.condition.systems == {"comms": DAMAGED}


@pytest.mark.parametrize(("missing", "dc"), [(15, 10), (40, 20)])
def test_regenerate_regains_a_shield_die_and_a_failure_takes_the_worse_of_two(missing, dc):
    made = hurt(missing, shields=40, str=14).act("Regenerate", dc - 2, 6).hero
    failed = hurt(missing, shields=40, str=14).act("Regenerate", dc - 3, 6, 3).hero
    assert (made.condition.shields_lost, failed.condition.shields_lost) == (missing - 6, missing - 3)
    assert (made.shield_dice, failed.shield_dice) == (4, 4)


def test_damaged_shields_cannot_be_regenerated():
    battle = hurt(5, shields=20).play(SetSystem(HERO, "shields", DAMAGED))
    assert "Repair" in battle.refusal(Action(HERO, "Regenerate"))


@pytest.mark.parametrize("name", ["Patch", "Regenerate"])
def test_with_no_dice_left_there_is_no_patch_and_no_regenerate(name):
    battle = hurt(30, shields=20)
    battle.hero.condition.hull_dice_spent = battle.hero.condition.shield_dice_spent = 5
    assert "Dice left" in battle.refusal(Action(HERO, name))


@pytest.mark.parametrize(
    ("name", "faces"),
    [("Regenerate", (10, 1)), ("Boost weapons", (1,)), ("Boost shields", (1,)), ("Boost engines", (10,))],
)
def test_regenerating_and_each_boost_can_be_tried_once_a_turn(name, faces):
    battle = hurt(20, shields=20).act(name, *faces)
    assert "once a turn" in battle.refusal(Action(HERO, name))
    assert battle.next_round().allows(Action(HERO, name))


def test_each_boost_in_a_turn_is_five_harder_than_the_last():
    battle = shootout({"shields": 20})
    for name, dc in [("Boost engines", 10), ("Boost shields", 15), ("Boost weapons", 20)]:
        assert f"DC {dc}, **failure**" in battle.act(name, dc - 1).told
    assert "DC 10, **success**" in battle.next_round().act("Boost weapons", 10).told


def test_boost_weapons_rolls_the_next_damage_twice_as_a_group():
    battle = shootout({"weapons": [gun(damage="2d6")] * 2}).act("Boost weapons", 10)
    assert battle.play(Attack(HERO), 10, 6, 1, 4, 4).foe.hull == 92
    assert battle.play(Attack(HERO), 10, 1, 1).foe.hull == 90


def test_the_extra_dice_of_a_boosted_critical_hit_roll_once():
    assert (
        shootout().act("Boost weapons", 10).play(Attack(HERO, on_crit="damage"), 20, 2, 7, 1).foe.hull == 92
    )


def test_boost_weapons_outlasts_a_miss_but_not_the_turn():
    battle = shootout().act("Boost weapons", 10).play(Attack(HERO), 1)
    assert battle.hero.has("Boost weapons")
    assert battle.next_round().play(Attack(HERO), 10, 3).foe.hull == 97


def test_boost_shields_gives_a_die_of_shields_that_go_first_and_last_until_the_next_turn():
    battle = shootout({"shields": 20}).act("Boost shields", 10, 7).turn_of(FOE).play(Attack(FOE), 10, 5)
    assert (battle.hero.temporary_shields, battle.hero.shields, battle.hero.shield_dice) == (2, 20, 5)
    assert battle.next().hero.temporary_shields == 0


def test_boost_engines_adds_two_to_the_next_contest_and_wins_a_tie_there():
    battle = duel(contest=(5, 15)).turn_of(HERO).act("Boost engines", 10).next_round(8, 10)
    assert (battle.totals, battle.hero.crosshairs, battle.hero.effects) == ([10, 10], [FOE], [])


def test_when_both_boosted_their_engines_a_tie_is_a_tie():
    battle = duel(contest=(5, 15)).turn_of(HERO).act("Boost engines", 10)
    assert battle.turn_of(FOE).act("Boost engines", 10, ship=FOE).next(9, 9).foe.crosshairs == [HERO]


@pytest.mark.parametrize(("shields", "lost"), [(0, 11), (20, 5)])
def test_in_a_ram_action_both_take_the_damage_and_the_rammer_half_if_it_has_shields(shields, lost):
    battle = shootout({"str": 14, "shields": shields}).act("Ram", 9, 10, 4, 5)
    assert (battle.foe.hull, battle.hero.hull + battle.hero.shields) == (89, 100 + shields - lost)


def test_ram_is_an_action_only_where_there_are_no_gambits():
    assert "is a gambit" in duel().turn_of(HERO).refusal(Action(HERO, "Ram"))


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("Ram", "Ram", "Maneuvering"),
        ("Board", "Ram", "Maneuvering"),
        ("Lock", "Scan", "Maneuvering"),
        ("Interfere", "Interfere", "Scan"),
    ],
)
def test_a_contested_action_does_nothing_on_a_tie_but_spend_the_action(name, ours, theirs):
    battle = shootout().act(name, 10, 10)
    assert [roll.label for roll in battle.step.rolls] == [ours, theirs]
    assert (battle.hero.effects, battle.foe.effects, battle.foe.hull) == ([], [], 100)
    assert (battle.encounter.boardings, len(battle.hero.this_round.acted)) == ({}, 1)


@pytest.mark.parametrize(("face", "known"), [(12, False), (13, True)])
def test_a_probe_at_fifteen_shows_the_target_to_that_side_alone(face, known):
    battle = pair({"int": 14}, gambits="off").add("Third", "Pirates").next().act("Probe", face, target=FOE)
    sides = [View.of_side(battle.encounter, side).knows(FOE) for side in ("Allies", "Pirates")]
    assert sides == [known, False]


@pytest.mark.parametrize("roll", [Attack(FOE), Check(FOE, "data")])
def test_interfere_gives_disadvantage_on_one_check_or_attack_and_on_no_save(roll):
    battle = shootout().act("Interfere", 11, 10).turn_of(FOE).play(Check(FOE, "con save"), 15)
    assert battle.play(roll, 15, 3).step.rolls[0].natural == 3
    assert battle.foe.effects == []


def test_interfere_reaches_the_next_contest():
    assert duel().turn_of(HERO).act("Interfere", 11, 10).next_round(9, 15, 3).totals == [9, 3]


def test_interfere_ends_at_the_interfering_ships_next_turn():
    battle = shootout(None, {"dex": 12}).act("Interfere", 11, 10).next()
    assert (battle.encounter.round, battle.foe.has("Interference")) == (2, True)
    assert battle.turn_of(HERO).foe.effects == []


def test_a_lock_gives_advantage_on_one_attack_on_that_ship_alone():
    battle = pair(gambits="off").add("Third").next().act("Lock", 11, 10, target=FOE)
    assert battle.play(Attack(HERO, THIRD), 2).totals == [4]
    assert battle.play(Attack(HERO, FOE), 2, 7).totals == [9]
    assert battle.hero.effects == []


def test_a_lock_is_spent_by_a_save_weapon_as_disadvantage_on_the_save():
    battle = shootout({"weapons": [gun(save="dex")]}).act("Lock", 11, 10).play(Attack(HERO), 15, 3, 4)
    assert (battle.totals, battle.hero.effects) == ([3], [])


def test_a_lock_lasts_through_the_next_round():
    battle = shootout().act("Lock", 11, 10)
    assert [battle.next_round().hero.has("Lock", FOE) for _ in range(2)] == [True, False]


def test_a_scenario_action_rolls_the_objectives_skill_and_each_success_is_one_step():
    battle = shootout({"int": 14}).play(AddObjective("Plot a course", "astrogation", 15, 2))
    objective = battle.encounter.objectives[THIRD]
    assert [battle.act("Scenario", face) and objective.progress for face in (12, 13, 20)] == [0, 1, 2]
    assert "No objective is open" in battle.refusal(Action(HERO, "Scenario"))


def test_a_scenario_action_asks_which_of_several_objectives():
    battle = shootout().play(AddObjective("Slice", "data", 10, 1)).play(AddObjective("Jump", "boost", 10, 1))
    assert "Slice or Jump" in battle.refusal(Action(HERO, "Scenario"))
    assert "completes the objective **Jump**" in battle.act("Scenario", 10, objective=4).told


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Patch", "nothing to patch"),
        ("Repair", "is working"),
        ("Regenerate", "has no shields"),
        ("Boost shields", "has no shields"),
        ("Purge", "not ionized"),
        ("Stop hiding", "not hidden"),
        ("Dance", "no such action"),
    ],
)
def test_an_action_that_could_do_nothing_is_refused(name, reason):
    assert reason in shootout().refusal(Action(HERO, name))
