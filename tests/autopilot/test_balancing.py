import pytest

from bot.autopilot.balancing import propose
from bot.autopilot.rebalancing import Rebalance, skill_of
from bot.rules.encounter import Actor
from bot.rules.engine import play, why_not
from bot.rules.features.context import Context
from bot.rules.missions.moves import AddClock, AddGoal
from bot.rules.missions.state import Goal
from bot.rules.refusal import Refusal
from tests.autopilot.scenes import GM, boat, enemy, fighter, make, player, scene, step_of

SKIFF = fighter(name="Skiff", hull=6)


def proposal(encounter, wanted, **substitutes):
    return propose(encounter, wanted, substitutes, seconds=600, seed=1, battles=100)


def quick(*enemies):
    return scene(player(fighter(hull=20)), *enemies, gambits="off")


def test_too_easy_a_fight_gains_copies_and_too_hard_a_one_loses_them():
    harder = proposal(quick(enemy(SKIFF)), "hard")
    assert (harder.joining[0], harder.leaving, harder.forecast.verdict) == ("Skiff", (), "hard")
    easier = proposal(quick(enemy(SKIFF, count=6)), "fair")
    assert (easier.joining, easier.leaving[0], easier.forecast.verdict) == (None, "Skiff 6", "fair")


def test_where_no_number_of_ships_will_do_their_crews_skill_changes():
    found = proposal(quick(enemy(fighter(hull=20))), "easy")
    assert (found.change.ships, found.forecast.verdict) == (0, "easy")
    assert found.skill < 0


def test_a_last_enemy_that_is_far_too_strong_gives_way_to_a_weaker_one():
    found = proposal(quick(enemy(boat(hull=500))), "easy", skiff=SKIFF, giant=boat(hull=900))
    assert (found.leaving, found.joining, found.change.source) == (("Boat",), ("Skiff", 1), "skiff")


def test_a_fight_with_no_enemy_to_change_is_refused():
    with pytest.raises(Refusal, match="no enemy here"):
        proposal(quick(enemy(boat(), kind="target")), "fair")


def test_no_mission_target_lurker_or_ship_that_a_goal_names_is_withdrawn():
    encounter = quick(
        enemy(SKIFF, count=2),
        enemy(boat(), kind="target"),
        enemy(SKIFF, lurking=True),
        AddGoal(Goal("win", "defeated", (3,))),
    )
    assert "no longer here" in why_not(encounter, Rebalance(ships=-2), GM)
    make(encounter, Rebalance(ships=-1))
    assert (list(encounter.ships), list(encounter.lurkers)) == ([1, 3, 4], [-1])


@pytest.mark.parametrize(
    ("fielded", "name"),
    [
        (enemy(SKIFF, name="Buoy", count=2), "Buoy 3"),
        (enemy(SKIFF, count=2), "Skiff 3"),
        (enemy(fighter(name="Unit 7")), "Unit 7 2"),
    ],
)
def test_a_copy_is_numbered_after_those_that_are_there(fielded, name):
    *_, newest = make(quick(fielded), Rebalance(ships=1)).ships.values()
    assert newest.name == name


def test_skill_is_the_gms_secret_replaces_itself_and_reaches_lurkers():
    encounter = quick(enemy(SKIFF), enemy(SKIFF, lurking=True))
    step = step_of(make(encounter, Rebalance(skill=3)))
    play(step, Rebalance(skill=-2), GM)
    assert step.is_secret
    assert [skill_of(ship) for ship in (*encounter.ships.values(), encounter.lurkers[-1])] == [0, -2, -2]
    assert Context(encounter, encounter.ships[2]).defense == 8


def test_only_the_gm_rebalances():
    assert "Only the GM" in why_not(quick(enemy(SKIFF)), Rebalance(ships=1), Actor(7))


def test_no_change_is_offered_for_a_fight_that_none_can_save():
    lost = quick(enemy(SKIFF, count=3), AddClock("Doom", 1, left=0), AddGoal(Goal("lose", "clock", (5,))))
    found = proposal(lost, "fair")
    assert (found.change, found.leaving, found.skill) == (None, (), None)
