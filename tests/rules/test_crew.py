import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.volleys import Volley
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import ANN, BO, FOE, HERO, STRANGER, crew, duel, pair, seated, shootout


def two_players(**bo):
    return {"players": [seated(ANN, "Pilot", "pilot"), seated(BO, "Gunner", "gunner", **bo)]}


def test_a_player_takes_over_a_place_or_adds_one():
    players = [seated(ANN, "Gunner", "gunner"), seated(BO, "Operator", "operator")]
    names = [member.name for member in pair({"players": players}).hero.crew]
    assert names == ["Pilot", "Engineer", "Player 2", "Gunner 2", "Player 3"]


def test_each_crewmember_has_one_action_and_the_turn_ends_with_the_last():
    battle = shootout({"crew": crew({})}).act("Search", 1, crew="Gunner 1")
    assert "has used this round's action" in battle.refusal(Attack(HERO, crew="Gunner 1"))
    assert battle.act("Search", 1).awaited == [FOE]
    assert len(battle.next_round().hero.idle_crew) == 2


def test_seats_restrict_nothing_but_the_pilots_own_actions():
    battle = shootout().obstacle()
    assert battle.allows(Attack(HERO, crew="Engineer"))
    assert battle.allows(Action(HERO, "Boost weapons", crew="Pilot"))
    for name in ("Hide", "Ram"):
        assert "Only the pilot" in battle.refusal(Action(HERO, name, crew="Gunner"))


@pytest.mark.parametrize("name", ["Hide", "Ram"])
def test_a_pilot_who_has_acted_is_not_told_to_have_someone_else_fly(name):
    battle = shootout().obstacle().act("Search", 1, crew="Pilot")
    assert "Only the pilot" in battle.refusal(Action(HERO, name))


@pytest.mark.parametrize("move", [Attack(HERO), Volley(HERO), Action(HERO, "Pass"), Action(HERO, "Search")])
def test_the_crew_the_owner_and_the_gm_act_for_a_ship_and_nobody_else(move):
    battle = shootout({"owner": ANN, "players": [seated(BO, "Gunner", "gunner", away=True)]})
    assert (battle.allows(move, by=ANN), battle.allows(move, by=BO), battle.allows(move)) == (True,) * 3
    assert "Only its crew and the GM" in battle.refusal(move, by=STRANGER)


def test_a_player_cannot_act_for_the_enemy():
    assert "Only its crew and the GM" in duel({"owner": ANN}).refusal(Gambit(FOE, "Pass"), by=ANN)


def test_a_player_spends_their_own_action_first_and_then_those_of_crew_with_no_player():
    battle = shootout(two_players())
    for _ in range(3):
        battle.act("Search", 1, by=BO)
    assert battle.hero.this_round.acted == ["Gunner", "Engineer", "Gunner 2"]
    assert "Player 2 may still act" in battle.refusal(Action(HERO, "Search"), by=BO)


@pytest.mark.parametrize("away", [False, True])
def test_only_the_gm_spends_the_action_of_another_player_unless_they_are_away(away):
    battle = shootout(two_players(away=away))
    assert battle.allows(Attack(HERO, crew="Gunner"), by=ANN) == away
    assert battle.allows(Attack(HERO, crew="Gunner"))


def test_the_mark_and_the_gambit_are_the_pilots():
    battle = pair(two_players()).add("Third").next()
    assert "Player 2's player" in battle.refusal(Engage(HERO, FOE, then="Push It"), by=BO)
    assert "Player 2's player" in battle.refusal(Engage(HERO, FOE), by=BO)
    battle.play(Engage(HERO, FOE), 15, 5, by=ANN)
    assert [battle.allows(Gambit(HERO, "Maintain"), by=actor) for actor in (ANN, BO)] == [True, False]


def test_a_critical_hit_is_for_its_gunner_to_answer():
    battle = shootout(two_players()).play(Attack(HERO), 20, by=BO)
    assert [battle.allows(Critical(HERO), by=actor) for actor in (ANN, BO)] == [False, True]


def test_a_pass_gives_up_only_the_players_own_action_while_another_player_has_one():
    battle = shootout(two_players()).act("Pass", by=ANN)
    assert (battle.awaited, battle.hero.this_round.acted) == ([HERO], ["Pilot"])
    assert "waits for Player 3" in battle.refusal(Action(HERO, "Pass"), by=ANN)
    assert battle.act("Pass", by=BO).awaited == [FOE]


def test_a_pass_does_not_wait_for_a_player_who_is_away():
    assert shootout(two_players(away=True)).act("Pass", by=ANN).awaited == [FOE]


def test_the_gm_can_end_a_turn_that_players_have_not():
    assert shootout(two_players()).act("Pass").awaited == [FOE]


def test_a_volley_never_spends_another_players_action():
    hero = {"crew": crew({}), "players": [seated(ANN, "Pilot", "pilot"), seated(BO, "Gunner 1", "gunner")]}
    battle = shootout(hero)
    assert "before Player 3 has acted" in battle.refusal(Volley(HERO, then_pass=True), by=ANN)
    battle.play(Volley(HERO), 2, by=ANN)
    assert (battle.awaited, battle.hero.this_round.acted) == ([HERO], ["Pilot"])
