"""What wins and loses, and the clocks and waves that bear on it."""

import pytest

from bot.rules.gm.moves import Reveal, SetOutcome, SetSystem
from bot.rules.missions.goals import goal_words
from bot.rules.missions.moves import AddClock, AddGoal, DropGoal, SetClock, SetNeeds
from bot.rules.missions.state import Arrival, Goal
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObjective, AddShip, Remove
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.victory import judge
from bot.rules.visibility.view import View
from tests.rules.battle import ANN, FOE, HERO, LURKER, THIRD, Battle, pair, sheet, shootout

HAULER, JUMP, CLOCK = 4, 5, 6


def mission(*goals, needs="all"):
    """Hero and a Hauler against Foe and Third, with an objective and a clock of two rounds."""
    battle = pair(gambits="off").add("Third").add("Hauler", ALLIES, kind="target")
    battle.play(AddObjective("Jump", "astrogation", 10, 1)).play(AddClock("Patrol", 2))
    for goal in goals:
        battle.play(AddGoal(goal))
    return (battle if needs == "all" else battle.play(SetNeeds(needs))).next()


def result(battle, **fates):
    """The pause, which must agree with the verdict."""
    for name, fate in fates.items():
        battle.play(SetOutcome({"hero": HERO, "foe": FOE, "third": THIRD, "hauler": HAULER}[name], fate))
    verdict, paused = judge(battle.encounter), battle.encounter.paused
    assert verdict.is_over == (paused is not None)
    assert paused == "one side" or (verdict.winner == ALLIES) == (paused == "won")
    return paused


@pytest.mark.parametrize(
    ("fact", "fate", "expected"),
    [
        ("captured", "captured", "won"),
        ("captured", "surrendered", "won"),
        ("captured", "disabled", None),
        ("captured", "destroyed", "lost"),
        ("captured", "escaped", "lost"),
        ("defeated", "disabled", "won"),
        ("defeated", "escaped", "won"),
    ],
)
def test_a_ship_to_take_or_defeat(fact, fate, expected):
    assert result(mission(Goal("win", fact, (FOE,))), foe=fate) == expected


def test_play_goes_on_with_one_side_left_while_a_prize_is_still_to_be_taken():
    battle = mission(Goal("win", "captured", (FOE,)))
    assert result(battle, third="destroyed", foe="disabled") is None
    battle.act("Board", target=FOE).next(20, 1, 1)
    assert result(battle) == "won"


def test_a_ship_to_keep_alive_loses_the_fight_but_not_by_getting_away():
    keep = Goal("lose", "defeated", (HERO,))
    assert result(mission(keep), hero="disabled") == "lost"
    assert judge(mission(keep).play(SetOutcome(HERO, "escaped")).encounter).by != "mission"


def test_goals_that_lose_replace_the_convoy_and_leave_the_usual_win():
    assert result(mission(), hauler="destroyed") == "lost"
    battle = mission(Goal("lose", "escaped", (FOE,)))
    assert result(battle, hauler="destroyed") is None
    assert result(battle, foe="destroyed", third="destroyed") == "one side"
    assert judge(battle.encounter).winner == ALLIES


def test_a_wiped_out_side_has_lost_whatever_its_goals():
    battle = mission(Goal("win", "clock", (CLOCK,)), Goal("lose", "escaped", (FOE,)))
    assert result(battle, hero="destroyed", hauler="destroyed") == "lost"
    assert judge(battle.encounter).winner == ENEMIES


def test_all_goals_are_needed_unless_the_gm_says_any():
    goals = Goal("win", "objective", (JUMP,)), Goal("win", "wrecked", (FOE,), system="weapons")
    battle = mission(*goals).act("Scenario", 15)
    assert result(battle.play(SetSystem(FOE, "weapons", 1))) is None
    assert result(battle.play(SetSystem(FOE, "weapons", 2))) == "won"
    assert result(mission(*goals, needs="any").act("Scenario", 15)) == "won"
    assert result(mission(*goals, needs="any"), foe="escaped") is None


def test_a_count_of_a_side_takes_in_those_that_come_later():
    battle = mission(Goal("win", "defeated", side="enemies", count=3))
    assert result(battle, foe="destroyed", third="destroyed") is None
    battle.add("Late").next()
    assert result(battle.play(SetOutcome(7, "destroyed"))) == "won"


def test_an_escape_wins_and_so_does_leaving_nobody_to_escape_from():
    escape = Goal("win", "escaped", side=ALLIES)
    assert result(mission(escape), hero="escaped") == "won"
    assert result(mission(escape), foe="destroyed", third="disabled") == "won"


@pytest.mark.parametrize(("stated", "expected"), [("win", "won"), ("lose", "lost")])
def test_a_clock_runs_down_as_each_round_ends_and_decides_before_the_next(stated, expected):
    battle = mission(Goal(stated, "clock", (CLOCK,))).next_round()
    assert ("Patrol: 1 round left" in battle.told_in_public, result(battle)) == (True, None)
    assert (result(battle.next_round()), battle.encounter.round) == (expected, 2)
    assert (battle.next().encounter.round, battle.encounter.paused) == (3, None)


def test_a_win_that_the_gm_plays_on_from_stays_won():
    battle = mission(Goal("win", "objective", (JUMP,)), Goal("lose", "clock", (CLOCK,))).act("Scenario", 15)
    battle.next().next_round().next_round()
    assert (judge(battle.encounter).winner, battle.encounter.paused) == (ALLIES, None)


def test_the_gm_stops_and_sets_a_clock():
    battle = mission(Goal("lose", "clock", (CLOCK,))).play(SetClock(CLOCK, running=False)).next_round()
    assert battle.encounter.clocks[CLOCK].left == 2
    assert result(battle.play(SetClock(CLOCK, 0))) == "lost"
    assert result(battle.play(SetClock(CLOCK, 5))) is None


def test_what_is_removed_or_dropped_is_no_goal_any_more():
    clock, pair_ = Goal("lose", "clock", (CLOCK,)), Goal("win", "captured", (FOE, THIRD), count=1)
    battle = mission(clock, pair_).play(Remove(CLOCK)).play(Remove(FOE))
    assert battle.encounter.mission.goals == (left := Goal("win", "captured", (THIRD,)),)
    assert battle.play(DropGoal(left)).encounter.mission is None


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Goal("win", "captured", (FOE, THIRD)), "Foe and Third are captured"),
        (Goal("win", "escaped", (FOE, THIRD), count=1), "Foe or Third escapes"),
        (Goal("win", "defeated", side=ENEMIES, count=3), "3 ships of Enemies are defeated"),
        (Goal("win", "wrecked", (FOE,), system="comms"), "Foe has comms at Major Damage"),
    ],
)
def test_a_goal_in_words(goal, words):
    assert goal_words(mission().encounter, goal) == words


@pytest.mark.parametrize(
    "move",
    [AddGoal(Goal("win", "defeated", (FOE,))), AddClock("Doom", 1), SetClock(CLOCK, 0), SetNeeds("any")],
)
def test_a_mission_is_the_gms_to_state(move):
    assert "GM" in mission().refusal(move, by=ANN)


def test_one_thing_cannot_both_win_and_lose():
    battle = mission(Goal("win", "clock", (CLOCK,)))
    assert "wins the mission already" in battle.refusal(AddGoal(Goal("lose", "clock", (CLOCK,))))


def wave(**when):
    return AddShip(sheet("Raider"), count=2, arrival=Arrival(**when))


def in_sight(battle):
    return [ship.name for ship in View.public(battle.encounter).sightings()][2:]


def test_a_wave_is_unseen_and_unnumbered_until_its_round_and_then_takes_its_turn():
    battle = shootout().play(wave(round=3))
    assert battle.step.is_secret
    assert "finds nothing" in battle.act("Search", 20).told
    assert in_sight(battle.next_round().add("Raider")) == ["Raider"]
    assert "Raider 2 arrives.\nRaider 3 arrives." in battle.next_round().told_in_public
    assert (battle.encounter.order, battle.encounter.waves) == ([1, 2, 3, 4, 5], {})
    assert not battle.step.revealed


def test_a_wave_comes_as_the_round_after_its_clock_starts():
    battle = shootout().play(AddClock("Launch", 1)).play(wave(clock=THIRD))
    assert "Remove its ships first" in battle.refusal(Remove(THIRD))
    assert in_sight(battle.next_round()) == ["Raider 1", "Raider 2"]


def test_a_wave_changes_no_verdict_and_no_pause_before_it_comes():
    battle = shootout().play(wave(round=2)).play(SetOutcome(FOE, "destroyed"))
    assert (battle.encounter.paused, judge(battle.encounter).winner) == ("one side", ALLIES)
    assert not judge(battle.play(Next()).next().encounter).is_over


def test_the_gm_brings_a_ship_of_a_wave_early_or_removes_it():
    battle = shootout().play(wave(round=9)).play(Remove(-2)).play(Reveal(LURKER))
    assert (battle[THIRD].status, battle.encounter.waves, battle.encounter.lurkers) == ("arriving", {}, {})


def test_a_fight_that_only_a_wave_would_oppose_begins_on_a_clock_that_everyone_sees():
    battle = Battle().add("Hero", ALLIES).play(wave(round=2))
    assert "/mission clock" in battle.refusal(Next())
    assert len(battle.play(AddClock("Watch", 3)).next().next().encounter.order) == 3
