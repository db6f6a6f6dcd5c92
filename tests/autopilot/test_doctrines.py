from collections import Counter

import pytest

from bot.autopilot.decisions import Auto, decide, flying
from bot.imports.ship_file import read_sheet, write_ship
from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, SetCrosshairs, SetOutcome
from bot.rules.gm.tactics import SetTactics
from bot.rules.missions.moves import AddGoal
from bot.rules.missions.state import Goal
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObstacle
from bot.rules.ships.weapons import Weapon
from tests.autopilot.scenes import GUN, ally, boat, enemy, fighter, make, player, scene, step_of, whole_turn

ION = Weapon(name="Ion", damage="1d10", damage_type="ion")


def marks_of_enemies(encounter):
    list(flying(step_of(encounter)))
    return [ship.mark for ship in encounter.ships.values() if ship.side == "Enemies"]


def test_six_enemies_spread_over_four_fighters_and_answer_those_that_mark_them():
    encounter = scene(*[player(fighter())] * 4, enemy(fighter(), count=6), Next())
    make(encounter, *(Engage(id_, 11 - id_) for id_ in (1, 2, 3, 4)))
    marks = marks_of_enemies(encounter)
    assert marks[2:] == [4, 3, 2, 1]
    assert sorted(Counter(marks).values()) == [1, 1, 2, 2]


def test_they_spread_out_when_they_mark_first_and_however_hurt_one_fighter_is():
    encounter = scene(*[player(fighter())] * 4, enemy(fighter(), count=4), Harm(1, "29"), Next())
    assert sorted(marks_of_enemies(encounter)) == [1, 2, 3, 4]


def test_a_ship_fires_at_the_one_that_it_marked():
    encounter = scene(enemy(fighter()), ally(fighter(), count=2), Harm(2, "29"), Next(), Engage(1, 3), Next())
    assert decide(encounter, 1) == Attack(1, 3, 0, "normal")


def test_minor_ships_spread_their_fire_too():
    encounter = scene(enemy(fighter(), kind="minor", count=2), ally(boat(), count=2), Next(), gambits="off")
    make(encounter, Auto(1), Auto(2))
    assert {encounter.ships[id_].this_round.target for id_ in (1, 2)} == {3, 4}


def test_hunters_all_go_after_their_ship_whoever_marks_them():
    hunter = fighter(doctrine="hunter", doctrine_target="waywarden")
    encounter = scene(player(fighter()), player(boat(name="Waywarden")), enemy(hunter, count=2), Next())
    assert marks_of_enemies(make(encounter, Engage(1, 3))) == [2, 2]


def test_the_gms_orders_go_before_the_sheets_and_a_lost_target_before_none():
    hunter = fighter(doctrine="hunter", doctrine_target="Boat")
    encounter = scene(
        enemy(hunter), ally(boat()), ally(fighter(), count=2), SetTactics(1, "hunter", 4), Next()
    )
    assert decide(encounter, 1) == Engage(1, 4)
    assert decide(make(encounter, SetOutcome(4, "escaped")), 1) == Engage(1, 3)


def test_a_duellist_picks_the_strongest_and_never_flees():
    duellist = fighter(doctrine="duellist")
    encounter = scene(enemy(duellist), ally(fighter()), ally(boat()), Harm(1, "29"), Next())
    assert decide(encounter, 1) == Engage(1, 3)
    make(encounter, Engage(1, 3))
    assert decide(encounter, 1) == Gambit(1, "Pass")


def test_an_escort_takes_on_whoever_marks_its_ward_and_draws_them_off():
    escort = boat(doctrine="escort", doctrine_target="Barge")
    encounter = scene(enemy(escort), enemy(boat(name="Barge")), ally(boat(), count=2), Next())
    make(encounter, Engage(3, 1), Engage(4, 2))
    assert decide(encounter, 1) == Engage(1, 4)
    make(encounter, Engage(1, 4), Next(), Next())
    assert decide(encounter, 1) == Action(1, "Draw fire", 4)


@pytest.mark.parametrize(("harm", "gambit"), [("15", "Pass"), ("16", "Escape")])
def test_one_that_flees_when_hurt_does_so_below_half_its_hull(harm, gambit):
    encounter = scene(enemy(fighter(doctrine="flee when hurt")), ally(fighter()), Harm(1, harm), Next())
    assert decide(encounter, 1) == Gambit(1, gambit)


def test_a_runner_marks_the_pursuer_that_it_must_outrun():
    fast, slow = fighter(abilities={"dex": 18}), boat(abilities={"dex": 6})
    encounter = scene(
        enemy(fighter(doctrine="flee when hurt")), ally(slow), ally(fast), Harm(1, "20"), Next()
    )
    assert decide(make(encounter, Engage(2, 1), Engage(3, 1)), 1) == Engage(1, 3)


def test_a_raider_prefers_ion_and_boards_a_disabled_ship_with_all_but_its_pilot():
    raider = boat(doctrine="raider", doctrine_target="Prize", weapons=(GUN, ION))
    encounter = scene(
        enemy(raider), player(boat(name="Prize", shields=5)), ally(boat()), Next(), gambits="off"
    )
    assert next(move for move in whole_turn(encounter) if isinstance(move, Attack)) == Attack(
        1, 2, 1, "normal"
    )
    make(encounter, SetOutcome(2, "disabled"))
    while encounter.turn != 1:
        make(encounter, Next())
    assert whole_turn(encounter).count(Action(1, "Board", 2)) == 3
    assert "Pilot" not in encounter.boardings[1].boarders


def test_a_raider_holds_its_fire_and_boards_a_prize_that_another_hit_would_destroy():
    encounter = scene(
        enemy(boat(doctrine="raider")),
        ally(boat(), kind="target"),
        Harm(2, "35"),
        Next(),
        Next(),
        SetCrosshairs(1, 2),
    )
    moves = whole_turn(encounter)
    assert moves[0] == Action(1, "Board", 2)
    assert not any(isinstance(move, Attack) for move in moves)


def test_the_players_side_goes_for_the_ship_and_the_system_that_the_mission_names():
    goal = AddGoal(Goal("win", "wrecked", (3,), system="comms"))
    encounter = scene(ally(fighter()), enemy(fighter()), enemy(boat()), goal, Next(), Engage(2, 1))
    assert decide(encounter, 1) == Engage(1, 3)
    make(encounter, Engage(1, 3), Next(), SetCrosshairs(1, 3))
    assert decide(encounter, 1).system == "comms"


def test_it_hides_before_it_fires_where_there_is_cover():
    sneak = boat(
        weapons=(Weapon(name="Gun", damage="4d10"),),
        skills={"hide": "expert", "scan": "none"},
        abilities={"dex": 18},
    )
    encounter = scene(enemy(sneak), ally(boat(hull=200)), AddObstacle("Rocks", 10), Next(), gambits="off")
    assert decide(encounter, 1) == Action(1, "Hide")


def test_a_spare_hand_probes_a_ship_that_will_last_and_only_once():
    encounter = scene(
        enemy(boat(skills={"probe": "expert"})), ally(boat(size="large")), Next(), gambits="off"
    )
    assert Action(1, "Probe", 2) in whole_turn(encounter)
    encounter = scene(enemy(boat()), ally(boat(size="large")), Next(), gambits="off", enemy_stats="open")
    assert Action(1, "Probe", 2) not in whole_turn(encounter)


def test_a_ship_file_keeps_its_doctrine_however_it_is_spelled():
    sheet = read_sheet({"name": "Guard", "Doctrine": "Flee-When-Hurt", "doctrine target": "Hauler"})
    assert 'doctrine = "flee when hurt"\ndoctrine_target = "Hauler"' in write_ship(sheet, "toml")
