import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.features.effects import Effect
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import ALLIES
from tests.rules.battle import FOE, HERO, THIRD, Battle, crew, duel, pair

ROCKS = 2


def holders(battle):
    return {ship.id: ship.crosshairs for ship in battle.encounter.ships.values() if ship.crosshairs}


def asteroids(*faces, **hero):
    return Battle().add("Hero", ALLIES, **hero).obstacle(dc=12, damage="2d6").next(*faces)


@pytest.mark.parametrize(
    ("contest", "held"), [((10, 11), {HERO: [FOE]}), ((10, 13), {FOE: [HERO]}), ((10, 12), {})]
)
def test_ships_that_marked_each_other_roll_speed_and_the_winner_has_crosshairs(contest, held):
    hero = {"dex": 16, "crew": crew(piloting="expert"), "saves": ["dex"]}
    assert holders(duel(hero, {"dex": 12}, contest)) == held


def test_crosshairs_is_announced_with_both_names():
    assert "Hero has Crosshairs on Foe" in duel().told_in_public


def test_crosshairs_lasts_until_the_next_tactical_phase():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).next_round()
    assert (battle.encounter.phase, holders(battle)) == ("declare", {HERO: [FOE]})
    assert holders(battle.mark({HERO: THIRD}, 5, 15)) == {THIRD: [HERO]}


def test_crosshairs_on_one_ship_gives_nothing_against_another():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).turn_of(HERO)
    assert battle.allows(Attack(HERO, FOE, system="weapons"))
    assert "needs Crosshairs on Third" in battle.refusal(Attack(HERO, THIRD, system="weapons"))


@pytest.mark.parametrize(("first", "held"), [((15, 5), {HERO: [FOE]}), ((5, 15), {FOE: [HERO]})])
def test_on_a_tie_whoever_held_crosshairs_keeps_it(first, held):
    assert holders(duel(contest=first).next_round(9, 9)) == held


def test_a_ship_marked_by_two_contests_only_with_the_one_that_it_marked():
    battle = pair().add("Third").next().mark({HERO: THIRD}, 5, 15)
    assert [roll.ship for roll in battle.step.rolls] == [HERO, THIRD]


def test_a_one_sided_marker_may_push_it_and_takes_its_turn_as_usual():
    battle = pair().add("Third").next().mark({HERO: THIRD}, 15, 5).play(Gambit(FOE, "Push It"), 8)
    assert holders(battle) == {HERO: [THIRD], FOE: [HERO]}
    battle.turn_of(FOE)
    assert all(battle.allows(move) for move in (Attack(FOE), Action(FOE, "Lock"), Action(FOE, "Board")))


def test_contests_are_rolled_in_initiative_order_and_the_earlier_ship_first():
    battle = pair(None, {"dex": 12}).add("Third", ALLIES, dex=14).add("Fourth", dex=16).next()
    battle.mark({HERO: FOE, FOE: HERO, THIRD: 4, 4: THIRD}, 1, 2, 3, 4)
    assert [roll.ship for roll in battle.step.rolls] == [4, THIRD, FOE, HERO]


def test_a_ship_that_must_forfeit_loses_without_a_roll_and_only_once():
    battle = duel().play(Gambit(HERO, "Evasive Maneuver"), 1).next_round()
    assert holders(battle) == {FOE: [HERO]}
    assert holders(battle.next_round(15, 5)) == {HERO: [FOE]}


def test_when_both_forfeit_neither_has_crosshairs():
    battle = duel().play(Gambit(HERO, "Evasive Maneuver"), 1).play(Gambit(FOE, "Evasive Maneuver"), 1)
    assert holders(battle.next_round()) == {}


def test_what_waited_for_a_contest_is_spent_even_when_the_other_ship_forfeits():
    battle = duel().play(Gambit(HERO, "Maintain")).play(Gambit(FOE, "Evasive Maneuver"), 1)
    assert battle.next_round().hero.effects == []


def test_what_waited_for_a_contest_is_spent_by_the_ships_own_forfeit():
    battle = duel().play(Gambit(HERO, "Evasive Maneuver"), 1).turn_of(HERO).act("Boost engines", 10)
    assert battle.next_round().hero.effects == []


def test_what_waits_for_a_contest_waits_until_there_is_one_and_does_not_stack():
    battle = pair().add("Third").next()
    for _ in range(2):
        battle.mark({HERO: FOE}, 5, 6).play(Gambit(THIRD, "Displasive Maneuver")).next_round()
    assert battle.mark({HERO: THIRD}, 10, 10).totals == [10, 12]


def test_what_waits_for_a_contest_counts_against_anyone():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).play(Gambit(HERO, "Maintain")).next_round()
    assert battle.mark({HERO: THIRD}, 3, 12, 7).totals == [12, 7]


def test_meeting_an_obstacles_dc_gains_crosshairs_on_it():
    battle = asteroids(10, dex=14)
    assert (holders(battle), battle.hero.hull) == ({HERO: [ROCKS]}, 100)


def test_failing_against_an_obstacle_takes_its_damage_which_armor_does_not_reduce():
    battle = asteroids(11, 3, 4, armor="reinforced")
    assert (holders(battle), battle.hero.hull) == ({}, 93)


def test_an_obstacle_counts_as_a_tactical_contest():
    battle = asteroids(12).play(Gambit(HERO, "Maintain")).next_round(2, 13)
    assert (battle.totals, battle.hero.effects) == ([13], [])
    battle.hero.gain(Effect("Forfeit", "forfeit", once=True))
    assert battle.next_round(1, 1).hero.hull == 98


@pytest.mark.parametrize("gambit", ["Evasive Maneuver", "Gain Traction", "Push It"])
@pytest.mark.parametrize(("face", "forfeits"), [(11, True), (12, False)])
def test_an_obstacles_dc_is_the_dc_of_a_gambit_against_it(gambit, face, forfeits):
    assert asteroids(12).play(Gambit(HERO, gambit), face).hero.has("Forfeit") == forfeits


def test_an_obstacle_can_be_marked_by_anyone_but_neither_rammed_nor_attacked():
    battle = pair().obstacle().next()
    assert battle.allows(Engage(FOE, THIRD))
    battle.mark({HERO: THIRD, FOE: THIRD}, 15, 15)
    assert "cannot be rammed" in battle.refusal(Gambit(HERO, "Ram"))
    assert "can only be marked" in battle.turn_of(HERO).refusal(Attack(HERO, THIRD))


def test_a_ship_wrecked_on_an_obstacle_leaves_its_pursuer_with_no_gambit():
    battle = pair({"hull": 1}).add("Third", ALLIES).obstacle(damage="5").next()
    battle.mark({HERO: 4, FOE: HERO, THIRD: FOE}, 1)
    assert (battle.hero.status, battle.foe.mark, battle.awaited) == ("destroyed", None, [THIRD])
