import random
from dataclasses import replace
from typing import get_args

import pytest

from benchmarks.tactics import match, only_fires, random_pilot
from bot.autopilot.battle import Battle
from bot.autopilot.decisions import Auto, decide, flying
from bot.autopilot.forecast import seeded_dice
from bot.imports.stock import stock_ships
from bot.rules import snapshot
from bot.rules.encounter import AUTOMATIC, Actor
from bot.rules.engine import play, why_not
from bot.rules.gm.moves import Reveal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.awaiting import awaited
from bot.rules.round.gambit_phase import Gambit
from bot.rules.round.rounds import Next
from bot.rules.scene import AddObjective, AddObstacle, AddShip
from bot.rules.ships.ship import Kind
from bot.rules.ships.weapons import Weapon
from bot.rules.step import Step
from bot.rules.table_rules import EnemyStats, GambitSetting, Switch
from bot.rules.visibility.view import View
from tests.autopilot.scenes import GM, ally, boat, enemy, fighter, make, player, scene, step_of


def melee(seed, **rules):
    draw = random.Random(seed)
    odd = [
        fighter(weapons=(Weapon(name="Stink", damage="1d6", damage_type="poison"),)),
        fighter(weapons=(Weapon(name="Lance", damage="2d6", positional=True),), free_gambits=("Ready Fire",)),
        boat(armor="reinforced", defense=50, systems=("reactor",)),
    ]
    sheets = [*stock_ships().values(), *odd]
    moves = [
        player(draw.choice(sheets)),
        enemy(draw.choice(sheets)),
        *(
            AddShip(
                draw.choice(sheets),
                draw.choice(["Allies", "Enemies", "Pirates"]),
                draw.choice(get_args(Kind)),
            )
            for _ in range(draw.randrange(4))
        ),
        *draw.choice([[], [enemy(draw.choice(sheets), lurking=True), Reveal(-1)]]),
        *draw.choice([[], [AddObstacle("Rocks", 12, "1d6")]]),
        *draw.choice([[], [AddObjective("Chart", "scan", 12, 3)]]),
    ]
    table = {"gambits": GambitSetting, "system_effects": Switch, "enemy_stats": EnemyStats}
    return scene(
        *moves, Next(), **{name: draw.choice(get_args(kind)) for name, kind in table.items()} | rules
    )


def play_checking(encounter, seed, check):
    """Random moves, one time in three, lead into states that the autopilot would not reach alone."""
    draw, erratic = random.Random(seed), random_pilot(seed)

    def pilot(encounter, ship):
        move = decide(encounter, ship)
        check(ship, move)
        return erratic(encounter, ship) if draw.random() < 1 / 3 else move

    assert list(Battle(encounter).moves(pilot, seeded_dice(seed)))


@pytest.mark.parametrize("seed", range(40))
def test_every_decision_is_legal_repeatable_and_changes_nothing(seed):
    encounter = melee(seed)

    def check(ship, move):
        assert why_not(encounter, move, AUTOMATIC) is None
        copy = snapshot.copy(encounter)
        assert decide(copy, ship) == move
        assert copy == encounter

    play_checking(encounter, seed, check)


@pytest.mark.parametrize("seed", range(15))
def test_no_decision_depends_on_an_unread_sheet_or_a_lurker(seed):
    encounter = melee(seed, enemy_stats="hidden")

    def check(id_, move):
        other = snapshot.copy(encounter)
        view = View.of_side(other, other.ships[id_].side)
        for ship in other.ships.values():
            if not view.knows(ship.id):
                figures = {"defense": 30, "bonuses": {"save": 9}, "weapons": (), "armor": "reinforced"}
                ship.sheet = ship.sheet.revised(hull=2 * ship.sheet.max_hull, **figures)
                ship.condition.hull_lost *= 2
        other.lurkers[-9] = replace(other.ships[2], id=-9, side="Ghosts", status="fighting", lurking=True)
        assert decide(other, id_) == move

    play_checking(encounter, seed, check)


def test_it_beats_a_random_player_and_one_that_only_fires():
    assert match("Gunship", decide, random_pilot(0), 60) >= 0.85 * 60
    assert match("Gunship", decide, only_fires, 60) >= 0.6 * 60


def test_flying_stops_at_a_players_turn():
    encounter = scene(enemy(fighter(), count=2), player(boat()), Next(), gambits="off")
    list(flying(step_of(encounter)))
    assert [ship.id for ship in awaited(encounter)] == [3]
    assert encounter.ships[3].hull == 40 - 2 * 5


def test_a_gambit_that_waits_for_a_players_is_chosen_after_it():
    encounter = scene(player(boat()), enemy(boat()), Next(), faces=(20, 1))
    list(flying(step_of(encounter)))
    assert encounter.ships[2].this_round.planned is None
    assert encounter.ships[2].this_round.must_gambit
    list(flying(step_of(make(encounter, Gambit(1, "Pass")))))
    assert (encounter.phase, encounter.turn) == ("turns", 1)


def test_flying_ends_at_the_pause_when_nobody_plays_and_nobody_can_win():
    encounter = scene(ally(boat(hull=9_000)), enemy(boat(hull=9_000)), Next())
    list(flying(Step(encounter, RecordedDice(seeded_dice(0)))))
    assert encounter.paused == "idle"


def test_auto_makes_one_gambit_for_the_first_ship_with_no_player():
    encounter = make(scene(player(boat()), enemy(boat()), Next(), faces=(1, 20)), Auto())
    assert [ship.id for ship in awaited(encounter)] == [1]


def test_auto_takes_a_whole_turn_critical_hits_and_all_and_no_more():
    encounter = scene(enemy(boat(hull=500)), ally(boat(hull=500)), Next(), gambits="off")
    play(Step(encounter, RecordedDice(lambda sides: sides)), Auto(), GM)
    assert encounter.ships[1].this_round.fired == [0, 1]
    assert (encounter.turn, encounter.choices, encounter.ships[2].this_round.acted) == (2, [], [])


def test_auto_stops_at_the_end_of_the_round_even_if_the_same_ship_is_next():
    encounter = scene(ally(fighter()), enemy(boat(), kind="target"), Next(), gambits="off")
    make(encounter, Auto())
    assert (encounter.round, encounter.ships[2].hull) == (2, 35)


def test_auto_counts_as_a_persons_move():
    encounter = scene(ally(fighter()), enemy(boat(), kind="target"), Next(), gambits="off")
    encounter.round = 9
    step = step_of(encounter)
    play(step, Auto(), GM)
    assert encounter.round == 10
    assert not any("⏸" in event.template for event in step.events)


@pytest.mark.parametrize(
    ("move", "actor", "refusal"),
    [
        (Auto(1), Actor(7), "Only the GM"),
        (Auto(), GM, "not waiting for any ship without a player"),
        (Auto(2), GM, "Boat 2 has no decision to make"),
        (Auto(9), GM, "not in this encounter"),
    ],
)
def test_auto_says_why_it_cannot_act(move, actor, refusal):
    assert refusal in why_not(scene(player(boat()), enemy(boat()), Next(), gambits="off"), move, actor)
