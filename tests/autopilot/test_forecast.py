import pickle
from itertools import count
from statistics import fmean

import pytest

from benchmarks.tactics import scenario
from bot.autopilot.battle import Battle
from bot.autopilot.decisions import decide
from bot.autopilot.forecast import ShipOutlook, forecast, margin, play_battles, seeded_dice
from bot.autopilot.remembering import RememberingPilot
from bot.imports.scenarios import scenarios
from bot.rules import snapshot
from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm
from bot.rules.missions.moves import SetEscape
from bot.rules.refusal import Refusal
from bot.rules.round.declare import Engage
from bot.rules.round.rounds import End, Next
from bot.rules.scene import AddObjective, AddObstacle
from bot.rules.ships.weapons import Weapon
from tests.autopilot.scenes import ally, boat, enemy, fighter, make, player, scene

# No save meets its DC, so it always deals 10.
SURE = Weapon(name="Sure", damage="10", save="dex", properties=("dc 99",))
KILLER = fighter(name="Killer", hull=5_000, weapons=(SURE,))
SLOW_DEATH = Weapon(name="Needle", damage="1", save="dex", properties=("dc 99",))


def outlook(encounter, battles=20):
    return forecast(encounter, seconds=600, battles=battles, seed=1)


def chances(encounter):
    return {side.name: side.chance for side in outlook(encounter).sides}


def test_a_foregone_fight_is_forecast_exactly():
    result = outlook(scene(ally(KILLER), enemy(boat(hull=30), kind="target")))
    assert [(side.name, side.chance) for side in result.sides] == [("Allies", 1), ("Enemies", 0)]
    assert (result.battles, result.undecided, result.rounds, result.verdict) == (20, 0, (3, 3, 3), "trivial")
    assert result.ships == (ShipOutlook("Killer", 5_000, 5_000, 0, 0),)


def test_it_starts_from_where_the_fight_stands():
    encounter = scene(ally(KILLER), enemy(boat(hull=30), kind="target"), *[Next()] * 5, Harm(2, "20"))
    assert encounter.round == 3
    assert outlook(encounter).rounds == (1, 1, 1)


def test_only_the_players_ships_have_an_outlook_and_a_disabled_one_is_a_loss():
    result = outlook(scene(enemy(KILLER), player(boat(hull=10)), ally(boat(hull=10)), gambits="off"))
    assert (result.ships, result.verdict) == ((ShipOutlook("Boat", 0, 10, 1, 0),), "deadly")


def test_like_ships_have_like_chances():
    allies, enemies = outlook(scene(ally(fighter()), enemy(fighter()), initiative="rolled"), 300).sides
    # One seed in twenty is outside the margin itself.
    assert abs(allies.chance - 0.5) < 1.5 * allies.margin
    assert abs(enemies.chance - 0.5) < 1.5 * enemies.margin


def test_a_stalemate_is_undecided():
    result = outlook(scene(ally(boat(hull=9_000)), enemy(boat(hull=9_000))), 2)
    assert (result.undecided, [side.chance for side in result.sides]) == (1, [0, 0])


def test_a_side_that_loses_half_its_convoy_has_lost():
    escort = boat(hull=9_000, weapons=(SLOW_DEATH,))
    encounter = scene(enemy(KILLER, kind="minor"), ally(escort), ally(boat(hull=20), kind="target", count=2))
    assert chances(encounter) == {"Enemies": 1, "Allies": 0}
    assert outlook(encounter).rounds == (2, 2, 2)


def test_an_escort_wins_by_completing_the_objectives():
    convoy = ally(boat(hull=9_000)), ally(boat(hull=9_000), kind="target")
    assert chances(scene(*convoy, enemy(KILLER), AddObjective("Jump", "astrogation", 1, 3)))["Allies"] == 1


def test_an_objective_alone_wins_no_fight():
    encounter = scene(ally(boat()), enemy(KILLER), AddObjective("Salvage", "scan", 1, 1))
    assert chances(encounter)["Allies"] == 0


@pytest.mark.parametrize(
    ("scenery", "won"),
    [
        ([AddObstacle("Rocks", 1), SetEscape("Allies", 3)], 1),
        ([AddObstacle("Rocks", 1), AddObjective("Chart", "scan", 1, 2), SetEscape("Allies", 3)], 1),
        ([], 0),
    ],
)
def test_getting_away_is_a_win_only_through_an_obstacle(scenery, won):
    runner = boat(hull=400, weapons=(), abilities={"dex": 30})
    result = outlook(scene(ally(runner), enemy(KILLER), *scenery))
    assert (result.sides[0].chance, result.ships[0].escaped) == (won, 1)


def test_an_unopposed_ship_still_has_to_get_through():
    assert chances(scene(ally(boat()), AddObstacle("Wall", 99, "50"))) == {"Allies": 0}
    assert chances(scene(ally(boat()), AddObstacle("Dust", 1))) == {"Allies": 1}


def test_lurkers_are_brought_in_and_the_forecast_says_so():
    result = outlook(scene(ally(boat()), enemy(KILLER, lurking=True)))
    assert (result.with_lurkers, result.verdict) == (True, "deadly")
    assert not outlook(scene(ally(boat()), enemy(KILLER))).with_lurkers


def test_it_leaves_the_encounter_alone_and_survives_the_trip_to_a_worker():
    encounter = make(scenario("Ambush"), Next())
    before = snapshot.dump(encounter)
    result = outlook(encounter)
    assert snapshot.dump(encounter) == before
    assert pickle.loads(pickle.dumps(outlook(pickle.loads(pickle.dumps(encounter))))) == result


@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        ([], "no ship to fight with"),
        ([ally(boat())], "Every ship is on one side"),
        ([ally(boat()), enemy(boat()), End()], "has ended"),
    ],
)
def test_a_fight_that_cannot_begin_is_refused(moves, refusal):
    with pytest.raises(Refusal, match=refusal):
        forecast(scene(*moves))


def test_the_deadline_cuts_a_battle_short_and_that_one_is_not_counted(monkeypatch):
    # The clock ticks once a move, and a battle is three rounds of a gambit and a shot.
    monkeypatch.setattr("bot.autopilot.forecast.monotonic", count().__next__)
    encounter = scene(ally(KILLER), enemy(boat(hull=30), kind="target"))
    assert forecast(encounter, seconds=15).battles == 2
    assert len(play_battles(encounter, seconds=3, overtime=1_000)) == 30
    assert len(play_battles(encounter, 0, 2, seconds=3, overtime=1_000)) == 15
    with pytest.raises(Refusal, match="Not one battle"):
        forecast(encounter, seconds=3)


def test_the_shares_of_a_forecast_are_different_battles_and_add_up_to_its_number():
    shares = [play_battles(scenario("Duel"), share, 2, seconds=600, battles=15, seed=1) for share in range(2)]
    assert [len(share) for share in shares] == [8, 7]
    assert shares[0][:7] != shares[1]


def test_initiative_is_rolled_anew_for_each_battle():
    """Whoever fires first wins."""
    glass = boat(hull=10, weapons=(SURE,))
    assert chances(scene(ally(glass), enemy(glass), gambits="off")) == {"Allies": 1, "Enemies": 0}
    assert min(chances(scene(ally(glass), enemy(glass), gambits="off", initiative="rolled")).values()) > 0


@pytest.mark.parametrize(
    ("wins", "battles", "expected"), [(50, 100, 0.0962), (10, 10, 0.2775), (0, 10, 0.2775)]
)
def test_the_margin_is_that_of_wilsons_interval(wins, battles, expected):
    assert margin(wins, battles) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", scenarios())
def test_the_players_usually_win_each_scenario_in_three_to_eight_rounds(name):
    result = outlook(scenario(name), 80)
    allies = result.sides[0]
    assert 0.6 - allies.margin <= allies.chance <= 0.85 + allies.margin
    assert 3 <= result.rounds[1] <= 8


def test_a_forecast_decides_afresh_only_in_a_state_that_it_has_no_precedent_for(monkeypatch):
    asked = []
    monkeypatch.setattr("bot.autopilot.remembering.decide", lambda *state: asked.append(1) or decide(*state))
    pilot, encounter = RememberingPilot(), scene(ally(boat(hull=80)), enemy(boat()), Next(), gambits="off")
    first = pilot(make(encounter, Harm(1, "1")), 1)

    assert (pilot(make(encounter, Harm(1, "1")), 1), len(asked)) == (first, 1)
    assert pilot(make(encounter, Harm(1, "20")), 1) == decide(encounter, 1) != first


@pytest.mark.parametrize("name", scenarios())
def test_a_forecasts_ships_make_the_autopilots_own_move_nineteen_times_in_twenty(name):
    pilot, roll, agreed = RememberingPilot(), seeded_dice(1), []

    def compared(encounter, ship):
        agreed.append((move := pilot(encounter, ship)) == decide(encounter, ship))
        return move

    for _ in range(12):
        list(Battle(make(scenario(name), Next())).moves(compared, roll))
    assert fmean(agreed) >= 0.95


def test_a_forecasts_crew_keep_at_an_objective_that_in_another_battle_was_met_by_now():
    convoy = ally(boat()), ally(boat(), kind="target"), enemy(boat(), kind="minor")
    objectives = AddObjective("Chart", "scan", 5, 1), AddObjective("Jump", "scan", 19, 9)
    pilot, second_moves = RememberingPilot(), []
    for face in (20, 1):
        encounter = scene(*convoy, *objectives, Next(), gambits="off")
        make(encounter, pilot(encounter, 1), faces=[face])
        second_moves.append(pilot(encounter, 1))
    assert [move.objective for move in second_moves] == [None, min(encounter.objectives)]


def test_what_one_ship_decided_serves_its_sister_against_her_own_opponent():
    encounter = scene(ally(fighter(), count=2), enemy(fighter(), count=2), Next())
    pilot = RememberingPilot()
    make(encounter, Engage(1, 3), Engage(2, 4), Engage(3, 1), Engage(4, 2), Next())
    assert pilot(encounter, 1) == Attack(1, 3, 0, "normal")
    assert pilot(make(encounter, Next()), 2) == Attack(2, 4, 0, "normal")
