import pytest

from bot.autopilot.batteries import battery
from bot.autopilot.decisions import Auto, decide
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.encounter import Encounter
from bot.rules.gm.effects import EndEffect, GrantEffect
from bot.rules.gm.moves import Expose, Harm, Reveal, SetSystem
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObjective, AddObstacle
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import MAJOR_DAMAGE
from tests.autopilot.scenes import GUN, ally, boat, enemy, fighter, make, player, scene, whole_turn

WINS_THE_CONTEST = (20, 1)
LOSES_THE_CONTEST = (1, 20)


def at_turns(mine, theirs, *rulings, faces=(), **rules):
    """The first ship's turn, with no gambit made."""
    return scene(ally(mine), enemy(theirs), *rulings, Next(), Next(), faces=faces, **rules)


def test_a_battery_has_the_damage_and_chance_that_the_rules_work_out_to():
    [gun] = battery(Encounter(), fighter(), boat(armor="deflection"), False).guns
    # 1d10 averages 5.5, less 3 for the armor; +2 meets Defense 10 on an 8.
    assert (gun.damage, gun.chance[None]) == (2.5, pytest.approx(0.65))


def test_a_battery_counts_the_half_damage_of_a_made_save():
    [gun] = battery(
        Encounter(), fighter(weapons=(Weapon(name="Mine", damage="8", save="dex"),)), boat(), False
    ).guns
    # +0 fails DC 10 on 9 faces of 20.
    assert gun.mean[None] == pytest.approx(0.45 * 8 + 0.55 * 4)


def test_it_marks_the_weaker_of_two_like_ships():
    encounter = scene(ally(boat()), enemy(fighter(), count=2), Harm(3, "20"), Next())
    assert decide(encounter, 1) == Engage(1, 3)


def test_a_raider_goes_for_the_convoy():
    assert decide(scene(enemy(boat()), ally(boat()), ally(boat(), kind="target"), Next()), 1) == Engage(1, 3)


@pytest.mark.parametrize(("own", "gambit"), [(fighter(), "Pass"), (boat(), "Defensive Maneuver")])
def test_under_heavy_fire_a_crew_defends_but_a_lone_pilot_keeps_the_action_for_firing(own, gambit):
    assert decide(scene(ally(own), enemy(boat(size="huge")), Next()), 1) == Gambit(1, gambit)


def test_it_gains_traction_for_a_positional_weapon_and_then_fires_that():
    lance = Weapon(name="Lance", damage="6d6", positional=True)
    encounter = scene(ally(fighter(weapons=(GUN, lance))), enemy(fighter()), Next(), faces=WINS_THE_CONTEST)
    assert decide(encounter, 1) == Gambit(1, "Gain Traction")
    make(encounter, Auto(1), Next(), faces=[20])
    assert decide(encounter, 1) == Attack(1, 2, 1, "normal")


@pytest.mark.parametrize(
    ("figures", "mode"), [({"defense": 25}, "rapid"), ({"bonuses": {"save": 20}}, "normal")]
)
def test_it_fires_in_the_mode_that_suits_a_target_it_has_read(figures, mode):
    twin = Weapon(name="Twin", damage="1d8", properties=("rapid 2",))
    encounter = at_turns(fighter(weapons=(twin,)), fighter(**figures), enemy_stats="open")
    assert decide(encounter, 1) == Attack(1, 2, 0, mode)


def test_it_moves_on_to_another_weapon_when_the_best_is_empty():
    rocket = Weapon(name="Rocket", damage="3d10", properties=("ammo 1",))
    encounter = at_turns(fighter(weapons=(GUN, rocket)), boat(hull=100))
    assert decide(encounter, 1).weapon == 1
    make(encounter, Auto(1), Next(), Next())
    assert decide(encounter, 1).weapon == 0


@pytest.mark.parametrize(
    ("faces", "shields", "effects", "system"),
    [
        (WINS_THE_CONTEST, 0, "on", "weapons"),
        (LOSES_THE_CONTEST, 0, "on", None),
        (WINS_THE_CONTEST, 10, "on", None),
        (WINS_THE_CONTEST, 0, "off", None),
    ],
)
def test_it_calls_a_shot_only_where_that_is_allowed_and_would_tell(faces, shields, effects, system):
    encounter = at_turns(fighter(), boat(shields=shields), faces=faces, system_effects=effects)
    assert decide(encounter, 1) == Attack(1, 2, 0, "normal", system)


def test_it_aims_at_a_system_that_the_gm_has_exposed():
    encounter = at_turns(fighter(), boat(systems=("reactor",), shields=10), Expose(2, "reactor"))
    assert decide(encounter, 1).system == "reactor"


@pytest.mark.parametrize(("harm", "answer"), [("1", "weapons"), ("38", "damage")])
def test_a_critical_hit_cripples_a_sound_ship_and_finishes_a_failing_one(harm, answer):
    encounter = make(at_turns(fighter(), boat(), Harm(2, harm)), Attack(1), faces=[20])
    assert decide(encounter, 1) == Critical(1, answer)


def test_it_repairs_wrecked_weapons():
    encounter = at_turns(fighter(), fighter(), SetSystem(1, "weapons", MAJOR_DAMAGE))
    assert decide(encounter, 1) == Action(1, "Repair", system="weapons")


def test_spare_hands_patch_and_every_gun_still_fires():
    moves = whole_turn(at_turns(boat(), boat(), Harm(1, "15")))
    assert Action(1, "Patch") in moves
    assert [move.weapon for move in moves if isinstance(move, Attack)] == [0, 1]


def test_it_never_patches_a_ship_up_from_no_hull():
    encounter = scene(player(boat()), ally(boat()), enemy(boat()), Harm(1, "40"), Next(), gambits="off")
    assert (encounter.turn, encounter.ships[1].status) == (1, "disabled")
    assert decide(encounter, 1) == Action(1, "Pass")


def test_it_searches_for_a_ship_known_to_be_hidden_but_not_for_a_lurker():
    lurking = scene(ally(boat()), enemy(boat()), enemy(boat(), lurking=True), Next(), Next())
    assert Action(1, "Search") not in whole_turn(lurking)
    hidden = scene(ally(fighter()), enemy(boat(), lurking=True), Reveal(-1), Next(), gambits="off")
    assert decide(hidden, 1) == Action(1, "Search")


@pytest.mark.parametrize(("side", "other", "works"), [(ally, enemy, True), (enemy, ally, False)])
def test_only_the_players_side_works_at_an_objective(side, other, works):
    sides = side(boat()), other(boat(weapons=())), side(boat(), kind="target")
    encounter = scene(*sides, AddObjective("Jump", "astrogation", 10, 9), Next(), gambits="off")
    assert (Action(1, "Scenario", objective=4) in whole_turn(encounter)) == works


def test_a_beaten_ship_flies_escape_then_pushes_it_then_leaves():
    encounter = scene(ally(fighter(saves=("dex",))), enemy(boat()), Harm(1, "28"), Next())
    assert decide(encounter, 1) == Gambit(1, "Escape")
    make(encounter, Auto(1), Next(), Next(), faces=LOSES_THE_CONTEST)
    assert decide(encounter, 1) == Gambit(1, "Push It")
    make(encounter, Gambit(2, "Pass"), Auto(1), Auto(1), faces=[20])
    assert encounter.ships[1].status == "escaped"


def test_a_runner_that_is_held_risks_nothing_for_a_way_out_until_it_is_free():
    encounter = scene(ally(fighter(saves=("dex",))), enemy(boat()), Harm(1, "28"), Next())
    assert decide(make(encounter, GrantEffect(1, "Held fast")), 1) == Gambit(1, "Escape")
    make(encounter, Auto(1), Next(), Next(), faces=LOSES_THE_CONTEST)
    assert decide(encounter, 1) == Gambit(1, "Pass")
    assert decide(make(encounter, EndEffect(1, "Held fast")), 1) == Gambit(1, "Push It")


def test_a_battered_ship_with_strong_friends_stays():
    encounter = scene(ally(fighter()), enemy(boat()), ally(boat()), Harm(1, "28"), Next(), Next())
    assert decide(encounter, 1) == Gambit(1, "Pass")


@pytest.mark.parametrize(("pursuers", "mark"), [(3, 2), (1, 3)])
def test_the_players_run_for_an_obstacle_only_when_outmatched(pursuers, mark):
    encounter = scene(ally(boat(hull=100)), AddObstacle("Rocks", 12), enemy(boat(), count=pursuers), Next())
    assert decide(encounter, 1) == Engage(1, mark)
