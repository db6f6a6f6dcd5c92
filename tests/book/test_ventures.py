"""Chapter 6: the ventures that need no character class."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm_moves import Harm
from bot.rules.rolls.d20 import gather_roll
from bot.rules.ships.ship import ALLIES
from tests.book.crewed import aboard, book, case, effects, shot, under_fire
from tests.rules.battle import FOE, HERO, THIRD, gun


def check(battle, name):
    return gather_roll(battle.at().by(battle.hero.crew[-1]), name)


@pytest.mark.parametrize(
    ("name", "own", "roll", "bonus"),
    [
        case("Astrogation Mechanic", {"technology": 5}, "astrogation", 2),
        case("Astrogation Mechanic", {"mechanic's kit": 5}, "patch", 2),
        case("Astrogation Mechanic", {}, "patch", 0),
        case("Hot Wire", {"mechanic's kit": 5}, "patch", 5),
        case("Natural Slicer", {"slicer's kit": 6}, "interfere", 6),
        case("Perceptive Techie", {"wis": 3}, "scan", 3),
        case("Perceptive Techie", {"wis": 3}, "probe", 3),
        case("Pilot in Training", {}, "maneuvering", 2),
    ],
)
def test_a_characters_own_skill_helps_a_check(name, own, roll, bonus):
    assert check(aboard(name, seat="pilot", own=own), roll).modifier == bonus


@pytest.mark.parametrize(
    ("name", "ability", "weapon", "bonus"),
    [
        case("Calculating Gunner", "int", gun(category="secondary"), 4),
        case("Calculating Gunner", "int", gun(), 1),
        case("Precision Gunner", "dex", gun(), 4),
        case("Storming Gunner", "str", gun("rapid 2"), 4),
        case("Storming Gunner", "str", gun(), 1),
    ],
)
def test_a_gunner_aims_with_a_score_of_their_own(name, ability, weapon, bonus):
    battle = aboard(name, own={ability: 4}, wis=12, weapons=[weapon])
    assert shot(battle, 1, weapon=0).totals == [1 + bonus + 2]


@book("Counterslicer")
def test_beating_interference_helps_the_next():
    battle = aboard("Counterslicer").turn_of(FOE).act("Interfere", 2, 15, ship=FOE)
    assert check(battle, "interfere").edge == "advantage"


@book("Cunning Operator")
def test_a_failed_interfere_is_tried_again_for_a_bonus_action():
    battle = aboard("Cunning Operator").act("Interfere", 2, 15, 15, 2, crew="Ace")
    assert (effects(battle.foe), battle.hero.orders.bonus_acted) == (["Interference"], ["Ace"])


@pytest.mark.parametrize(
    ("name", "action", "faces", "ship", "roll", "edge"),
    [
        case("Persistent Interference", "Interfere", (15, 2), FOE, "interfere", "disadvantage"),
        case("Recurrent Repairs", "Patch", (15, 2), HERO, "patch", "advantage"),
        case("Strong Alone, Stronger Together", "Direct", (), HERO, "con save", "advantage"),
    ],
)
def test_an_action_leaves_an_edge(name, action, faces, ship, roll, edge):
    battle = aboard(name, pack="sw5e").play(Harm(HERO, "10")).act(action, *faces, crew="Ace")
    assert name in effects(battle[ship])
    assert gather_roll(battle.at(ship), roll).edge == edge


@book("Explosive Gambits")
def test_a_power_die_that_shows_its_highest_face_is_rolled_again():
    battle = shot(aboard("Explosive Gambits", "Crippling Shot"), 15, 4, 2, 5, using="Crippling Shot")
    assert battle.foe.hull == 100 - 5 - 6


@book("Multitasker")
def test_a_multitasker_reacts_twice():
    battle = under_fire(aboard("Multitasker", "Uncanny Dodge"), 15, 8)
    assert battle.play(Attack(FOE, HERO), 15, 8).hero.hull == 92


@book("Multitasker, Improved", "Multitasker, Legendary")
def test_a_better_multitasker_has_two_bonus_actions_and_two_actions():
    battle = aboard(
        "Multitasker, Improved", "Multitasker, Legendary", modifications=["Tuned Weapons", "Tuned Engines"]
    )
    battle.act("Boost weapons", 1, crew="Ace").act("Boost engines", 1, crew="Ace").act(
        "Search", 1, crew="Ace"
    )
    assert (battle.hero.orders.acted, battle.hero.orders.bonus_acted) == ([], ["Ace"])
    assert battle.act("Search", 1, crew="Ace").hero.orders.acted == ["Ace"]


@pytest.mark.parametrize(
    ("name", "technique"),
    [
        case("Resourceful Boost", "Weapon Overload"),
        case("Resourceful Disruption", "Enhance Scopes"),
        case("Resourceful Tactics", "Target Acquired"),
    ],
)
def test_a_resourceful_crewmember_takes_the_better_of_two_dice(name, technique):
    assert aboard(name, technique).act(technique, 2, 3).hero.effects[0].n == 3


@book("Resourceful Gambits", "Resourceful Technician", "Resourceful Display")
def test_so_does_a_gunner_a_technician_and_a_coordinator():
    assert (
        shot(aboard("Resourceful Gambits", "Precision Shot"), 1, 3, 5, 4, using="Precision Shot").foe.hull
        == 93
    )
    assert under_fire(aboard("Resourceful Technician", "Intensify Shields"), 10, 1, 3).hero.hull == 100
    battle = aboard("Resourceful Display", "Commanding Presence", third=ALLIES).turn_of(THIRD)
    assert battle.play(Attack(THIRD, FOE), 2, 1, 6, 4).foe.hull == 96


@book("Scanner Specialist")
def test_a_scanner_specialist_searches_with_advantage():
    assert aboard("Scanner Specialist").act("Search", 2, 15, crew="Ace").totals == [15]
