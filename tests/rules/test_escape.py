from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import ALLIES
from tests.rules.battle import ANN, BO, FOE, HERO, THIRD, Battle, duel, pair, seated


def escaping(hero=None):
    return duel(hero).play(Gambit(HERO, "Escape"))


def offered(battle):
    return battle.allows(Action(HERO, "Escape"))


def test_crosshairs_already_held_is_no_way_out():
    assert "no way out yet" in escaping().refusal(Action(HERO, "Escape"))


def test_the_next_gain_of_crosshairs_offers_the_escape_and_play_waits():
    battle = escaping().next_round(15, 5)
    assert (offered(battle), battle.awaited) == (True, [HERO])
    assert "waiting for Hero" in battle.refusal(Gambit(FOE, "Push It"))


def test_an_escaped_ship_is_out_of_the_encounter_and_whole():
    battle = escaping().next_round(15, 5).act("Escape")
    assert (battle.hero.status, battle.hero.hull, battle.foe.mark) == ("escaped", 100, None)


def test_staying_ends_the_attempt_and_costs_nothing():
    battle = escaping().next_round(15, 5).act("Stay")
    assert battle.allows(Gambit(HERO, "Maintain"))
    assert not offered(battle.next_round(15, 5))


def test_the_default_is_to_stay():
    battle = escaping().next_round(15, 5).next()
    assert (battle.hero.status, battle.hero.effects, battle.encounter.phase) == ("fighting", [], "tactical")


def test_the_attempt_outlasts_lost_contests():
    battle = escaping().next_round(5, 15)
    assert not offered(battle)
    assert offered(battle.next_round(15, 5))


def test_keeping_crosshairs_on_a_tie_is_no_gain():
    assert not offered(escaping().next_round(9, 9))


def test_push_it_is_a_gain():
    battle = escaping().next_round(5, 15).play(Gambit(FOE, "Pass"))
    assert offered(battle.play(Gambit(HERO, "Push It"), 8))


def test_a_contest_won_by_forfeit_is_a_gain():
    assert offered(escaping().play(Gambit(FOE, "Evasive Maneuver"), 1).next_round())


def test_crosshairs_on_another_ship_is_no_way_out():
    battle = pair().add("Third").next().mark({HERO: FOE}, 5, 15).play(Gambit(HERO, "Escape")).next_round()
    assert not offered(battle.mark({HERO: THIRD}, 15, 5))


def test_a_ship_can_escape_through_an_obstacle():
    battle = Battle().add("Hero", ALLIES).obstacle().next(1).play(Gambit(HERO, "Escape")).next_round(12)
    assert battle.act("Escape").hero.status == "escaped"


def test_two_ships_offered_an_escape_at_once_each_answer():
    battle = pair().obstacle().next().mark({HERO: THIRD, FOE: THIRD}, 1, 1)
    battle.play(Gambit(HERO, "Escape")).play(Gambit(FOE, "Escape")).next_round().next(12, 12)
    battle.act("Escape", ship=FOE).act("Escape")
    assert (battle.hero.status, battle.foe.status) == ("escaped", "escaped")


def test_the_gambit_cannot_be_wasted_on_an_escape_already_begun():
    assert "already" in escaping().next_round(5, 15).refusal(Gambit(HERO, "Escape"))


def test_the_answer_is_the_pilots():
    players = [seated(ANN, "Pilot", "pilot"), seated(BO, "Gunner", "gunner")]
    battle = escaping({"players": players}).next_round(15, 5)
    assert [battle.allows(Action(HERO, "Escape"), by=actor) for actor in (ANN, BO)] == [True, False]
