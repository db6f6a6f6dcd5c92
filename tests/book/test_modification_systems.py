"""Chapter 4: training, scores, speed, and the systems that save a crew's actions."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm
from bot.rules.packs.ruleset import core_rules
from bot.rules.rolls.checks import Check
from bot.rules.rolls.d20 import gather_roll
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES
from tests.book.modified import LONE_PILOT, case, effects, fire, fitted, lost, under
from tests.rules.battle import FOE, HERO, THIRD, duel, pair

MARKS = ("Mk I", "Mk II", "Mk III", "Mk IV", "Mk V")
SERIES = {
    "Data Core": "int",
    "Frame": "con",
    "Reactor": "str",
    "Sensor Array": "wis",
    "Thrusters": "dex",
    "Transmitters": "cha",
}


def entry(name):
    return core_rules().named(name, for_ship=True)


# What else is aboard, the roll, what it adds with proficiency 2, and how many d20s it takes the best of.
@pytest.mark.parametrize(
    ("name", "others", "roll", "bonus", "dice"),
    [
        case("Comms Package, Mk I", [], "data", 2, 1),
        case("Comms Package, Mk II", [], "data", 4, 1),
        case("Comms Package, Mk III", [], "data", 0, 2),
        case("Communications Suppressor, Mk I", [], "interfere", 2, 1),
        case("Communications Suppressor, Mk II", [], "interfere", 4, 1),
        case("Communications Suppressor, Mk III", [], "interfere", 0, 2),
        case("Navcomputer", [], "astrogation", 2, 1),
        case("Navcomputer, Mk II", [], "astrogation", 4, 1),
        case("Navcomputer, Mk III", [], "astrogation", 0, 2),
        case("Navcomputer, Mk IV", ["Navcomputer, Mk III"], "astrogation", 0, 3),
        *(case("Scanner, Mk I", [], skill, 2, 1) for skill in ("probe", "scan")),
        *(case("Scanner, Mk II", [], skill, 4, 1) for skill in ("probe", "scan")),
        *(case("Scanner, Mk III", [], skill, 0, 2) for skill in ("probe", "scan")),
        case("Secondary Transponder Code", [], "swindle", 2, 1),
        case("Disguised Features", [], "swindle", 2, 1),
        case("Disguised Features", ["Secondary Transponder Code"], "swindle", 4, 1),
        case("Sensor Dampener", [], "hide", 2, 1),
        case("Stealth Device", ["Sensor Dampener"], "hide", 4, 1),
        # Half of tier 3, rounded up, on top of expertise.
        case("Stealth Device, Active Camo", ["Stealth Device", "Sensor Dampener"], "hide", 6, 1),
        case("Plating, Deflection Mk III", ["Plating, Deflection Mk II"], "hide", 0, 1),
        case("Central Computer, Mk I", [], "astrogation", 0, 2),
        case("Central Computer, Mk III", [], "maneuvering", 2, 1),
        case("Central Computer, Mk V", [], "maneuvering", 4, 1),
        case("Cryogenic Capacitor, Mk I", [], "boost", 2, 1),
        case("Cryogenic Capacitor, Mk II", [], "boost", 4, 1),
        case("Droid Brain, Makeshift", [], "maneuvering", 2, 1),
        case("Droid Brain, Mk IV", [], "maneuvering", 4, 1),
        case("Impressive Exterior", [], "impress", 2, 1),
        case("Impressive Interior", [], "impress", 2, 1),
        case("Impressive Interior", ["Impressive Exterior"], "impress", 4, 1),
        case("Power Converter, Mk I", [], "regulation", 2, 1),
        case("Power Converter, Mk II", [], "regulation", 4, 1),
        case("Remote Override, Mk I", ["Remote Override, Makeshift"], "scan", 0, 1),
        case("Threatening Design", [], "menace", 2, 1),
        case("Threatening Hardware", [], "menace", 4, 1),
        case("Resilient Comms", [], "cha save", 2, 1),
        case("Resilient Hull", [], "con save", 2, 1),
        case("Resilient Processors", [], "int save", 2, 1),
        case("Resilient Reactor", [], "str save", 2, 1),
        case("Resilient Sensors", [], "wis save", 2, 1),
        case("Resilient Thruster", [], "dex save", 2, 1),
        case("Combat Thrusters, Makeshift", [], "maneuvering", 1, 1),
        *(case(f"Combat Thrusters, {mark}", [], "maneuvering", 1, 1) for mark in MARKS),
        case("Sublight Drive, Makeshift", [], "maneuvering", -1, 1),
    ],
)
def test_it_improves_a_roll(name, others, roll, bonus, dice):
    battle = pair({"modifications": [name, *others], "tier": 3})
    assert battle.play(Check(HERO, roll), *[1] * (dice - 1), 10).totals == [10 + bonus]


@pytest.mark.parametrize(
    ("name", "roll"), [case("Plating, Deflection Mk II", "hide"), case("Remote Override, Makeshift", "scan")]
)
def test_it_hinders_a_roll(name, roll):
    assert fitted(name).play(Check(HERO, roll), 20, 5).totals == [5]


@pytest.mark.book("Navcomputer, Mk V")
def test_the_best_navcomputer_rerolls_a_poor_course():
    battle = fitted("Navcomputer, Mk III", "Navcomputer, Mk IV", "Navcomputer, Mk V")
    assert battle.play(Check(HERO, "astrogation"), 1, 2, 3, 18).totals == [18]


@pytest.mark.book("Adaptive Ailerons", "Atmosphere")
def test_ailerons_count_only_in_air():
    def figures(battle):
        rolls = (battle.play(Check(HERO, roll), 10).totals[0] for roll in ("dex save", "maneuvering"))
        return battle.at().defense, *rolls

    battle = fitted("Adaptive Ailerons")
    assert figures(battle) == (10, 10, 10)
    assert figures(under(battle, "Atmosphere")) == (11, 11, 12)


@pytest.mark.book("Droid Brain, Mk II")
def test_a_droid_brain_rolls_initiative_with_advantage():
    assert pair({"modifications": ["Droid Brain, Mk II"]}, initiative="rolled", gambits="off").next(
        1, 15, 3
    ).totals == [15, 3]


@pytest.mark.book("Anti-Boarding System")
def test_boarders_are_repelled_with_advantage():
    assert (
        gather_roll(fitted("Anti-Boarding System").at(), "con", also=("repelling roll",)).edge == "advantage"
    )


@pytest.mark.parametrize(
    ("name", "grade", "raises", "lowers"),
    [
        *(case(f"{series}, Makeshift", 0, {score: "1"}, (-1,)) for series, score in SERIES.items()),
        *(
            case(f"{series}, {mark}", grade, {score: "2" if grade == 5 else "1"}, ())
            for series, score in SERIES.items()
            for grade, mark in enumerate(MARKS, 1)
        ),
        case("Plating, Deflection Mk I", 1, {"defense": "1"}, ()),
        case("Plating, Lightweight Mk I", 1, {"defense": "1"}, ()),
        case("Plating, Lightweight Mk II", 2, {"defense": "1"}, ()),
        *(case(f"Droid Brain, {MARKS[grade - 1]}", grade, {"proficiency": "1"}, ()) for grade in range(2, 6)),
    ],
)
def test_installing_it_raises_a_figure(name, grade, raises, lowers):
    feature = entry(name)
    assert (feature.grade, feature.outfit.raises, feature.outfit.improves) == (grade, raises, lowers)


@pytest.mark.parametrize(
    ("name", "feet"),
    [
        case("Sublight Drive, Makeshift", 50),
        *(case(f"Sublight Drive, {mark}", 50) for mark in MARKS),
        case("Plating, Lightweight Mk III", 50),
        case("Combat Thrusters, Makeshift", -50),
    ],
)
def test_each_50_feet_of_speed_is_1_on_a_contest(name, feet):
    assert duel({"modifications": [name]}, contest=(10, 1)).totals == [10 + feet // 50, 1]


@pytest.mark.parametrize(
    ("name", "faces", "total"), [case("SLAM", [1, 10], 10), case("Upgraded Retrorockets", [10], 12)]
)
@pytest.mark.book("SLAM Burn")
def test_a_burst_of_speed_counts_for_the_next_contest(name, faces, total):
    battle = duel({"modifications": [name], "tier": 2}).turn_of(HERO).act(name)
    assert not battle.allows(Action(HERO, name))
    assert battle.next_round(*faces, 1).totals == [total, 1]
    assert fitted(name, tier=2).act(name).next_round().allows(Action(HERO, name))


@pytest.mark.book("SLAM, Advanced")
def test_an_advanced_slam_makes_fly_a_third_d20_and_is_not_spent_where_there_are_no_contests():
    battle = duel({"modifications": ["SLAM, Advanced"]}, pack="sw5e").turn_of(HERO).act("Fly")
    assert battle.next_round(1, 2, 15, 1).totals == [15, 1]
    assert fitted("SLAM, Advanced", pack="sw5e").act("Fly").hero.condition.until_recharge == {}


@pytest.mark.book("Inertial Dampeners", "Jinking")
def test_dampeners_spare_the_ships_own_rolls_on_one_evade():
    battle = fitted("Inertial Dampeners", pack="sw5e").act("Evade")
    assert fire(battle, 2).step.rolls[0].edge is None
    assert fire(battle.next_round().act("Evade"), 2, 2).step.rolls[0].edge == "disadvantage"


@pytest.mark.parametrize(
    ("name", "action", "faces"),
    [
        case("Astromech Socket", "Patch", [20, 1]),
        case("Flight Computer", "Regenerate", [20, 1]),
        case("Flight Computer", "Evade", []),
        case("Flight Computer", "Fly", []),
        case("Tuned Engines", "Boost engines", [20]),
        case("Tuned Shields", "Boost shields", [20, 1]),
        case("Tuned Weapons", "Boost weapons", [20]),
    ],
)
def test_it_takes_a_bonus_action(name, action, faces):
    battle = fitted(name, pack="sw5e", crew=LONE_PILOT, shields=10).play(Harm(HERO, "15"))
    this_round = battle.act(action, *faces).hero.this_round
    assert (this_round.acted, this_round.bonus_acted) == ([], ["Pilot"])


@pytest.mark.parametrize(
    "name",
    [case(name) for name in ("Astromech Socket", "Damage Control System", "Tuned Weapons", "S-Foils")],
)
def test_a_bonus_action_that_would_gain_nothing_does_not_hold_the_turn_open(name):
    assert fire(fitted(name, crew=LONE_PILOT), 1).encounter.turn == FOE


COMPUTERS = [f"Central Computer, {mark}" for mark in ("Makeshift", *MARKS)]


@pytest.mark.parametrize(
    ("name", "move", "faces"),
    [
        case(COMPUTERS[0], Action(HERO, "Junk Disposal"), [20]),
        case(COMPUTERS[1], Action(HERO, "Search"), [1]),
        case(COMPUTERS[2], Attack(HERO, weapon=0, crew="Gunner"), [1]),
        case(COMPUTERS[3], Action(HERO, "Evade"), []),
    ],
)
def test_each_central_computer_can_take_one_more_kind_of_action(name, move, faces):
    lesser = COMPUTERS[: COMPUTERS.index(name)]
    assert fitted("Junk Disposal", *lesser, pack="sw5e").play(move, *faces).hero.this_round.acted
    battle = fitted("Junk Disposal", *lesser, name, pack="sw5e", tier=2).play(move, *faces)
    assert not battle.hero.this_round.acted
    assert battle.act("Junk Disposal", 20).hero.this_round.acted


@pytest.mark.book(COMPUTERS[1], COMPUTERS[2])
def test_a_central_computer_has_a_bonus_action_and_a_reaction_for_modifications():
    battle = fitted(*COMPUTERS[:3], "S-Foils", "Feedback Shield").act("S-Foils")
    this_round = fire(battle.turn_of(FOE), 19, 1, 5, ship=FOE).hero.this_round
    assert (lost(battle.foe), this_round.bonus_acted, this_round.reacted) == (5, [], [])


@pytest.mark.book(COMPUTERS[4])
def test_a_central_computer_interferes_with_advantage_once_a_round():
    battle = fitted(COMPUTERS[4])
    assert battle.act("Interfere", 1, 10, 20).totals == [10, 20]
    assert battle.act("Interfere", 1, 20).totals == [1, 20]


@pytest.mark.book("Droid Brain, Mk I")
@pytest.mark.parametrize(
    ("size", "proficiency", "actions"), [("small", 2, 1), ("small", 3, 2), ("medium", 3, 3)]
)
def test_a_droid_brain_has_actions_by_its_proficiency(size, proficiency, actions):
    battle = fitted("Droid Brain, Mk I", size=size, crew=[LONE_PILOT[0] | {"proficiency": proficiency}])
    for _ in range(actions):
        battle.act("Search", 1)
    assert not battle.allows(Action(HERO, "Search"))


@pytest.mark.book("Command Center", "Second Direct", "Directed")
@pytest.mark.parametrize("target", [HERO, THIRD])
def test_a_command_center_directs_one_more(target):
    battle = fitted("Command Center", pack="sw5e", third=ALLIES).act("Direct", target=target)
    assert effects(battle.hero) == effects(battle[THIRD]) == ["Directed"]
    assert battle.act("Search", 1, 15).totals == [15]


@pytest.mark.book("Ejection Pod")
def test_a_crew_ejects_at_0_hull():
    assert "eject" in fitted("Ejection Pod").play(Harm(HERO, "100")).told


@pytest.mark.book("Docking Bay, Rapid Launch")
def test_a_rapid_launch_costs_the_carrier_nothing():
    battle = fitted("Docking Bay, Rapid Launch").act("Docking Bay, Rapid Launch")
    assert "/encounter add" in battle.told
    assert not battle.hero.this_round.acted
