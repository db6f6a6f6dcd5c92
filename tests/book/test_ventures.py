"""Chapter 6: the ventures that need no character class."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm
from bot.rules.outfitting.deployments import new_breaches
from bot.rules.rolls.d20 import gather_roll
from bot.rules.ships.crew import Character
from bot.rules.ships.ship import ALLIES
from tests.book.crewed import TORPEDO, aboard, book, case, effects, shot, under_fire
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
    assert (effects(battle.foe), battle.hero.this_round.bonus_acted) == (["Interference"], ["Ace"])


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
    assert (battle.hero.this_round.acted, battle.hero.this_round.bonus_acted) == ([], ["Ace"])
    assert battle.act("Search", 1, crew="Ace").hero.this_round.acted == ["Ace"]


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


@book("Storming Gunner")
def test_a_gunners_score_takes_the_place_of_the_strength_that_saturate_uses():
    battle = aboard("Storming Gunner", own={"str": 4}, str=16, weapons=[gun("saturate")])
    assert shot(battle, 1, weapon=0).totals == [1 + 4 + 2]


@pytest.mark.parametrize(
    ("name", "techniques"),
    [("Gunner Adept", ["Precision Shot", "Crippling Shot"]), ("Pilot Adept", ["Snap Roll", "Barrel Roll"])],
)
def test_an_adept_learns_two_techniques_of_another_deployment(name, techniques):
    own = ["Operator Deployment 2", "Sensor Blast", "Remote Sensors", "Systems Block", name]
    before, after = (
        Character(name="Ace", seat="gunner", rank=2, features=own + more) for more in ([], techniques)
    )
    assert new_breaches(before, after, ()) == []


@pytest.mark.parametrize(
    ("part", "left"),
    [
        ("Engines", "Slowed"),
        ("Vanes", "Shocked"),
        ("Sensors", "Seeing Double"),
        ("Reactor", "Unstable Reactor"),
    ],
)
def test_targeting_fire_leaves_its_effect_and_the_point_to_the_table(part, left):
    battle = shot(aboard("Targeting Fire"), 15, 4, using=f"Target {part}")
    assert (effects(battle.foe), battle.hero.this_round.reacted) == ([left], ["Ace"])
    assert "a point of force or tech" in battle.told


def test_targeted_weapons_and_fire_control_cost_a_d6():
    assert under_fire(shot(aboard("Targeting Fire"), 15, 4, using="Target Weapons"), 15, 8, 5).hero.hull == 97
    battle = shot(aboard("Targeting Fire", foe={"weapons": [TORPEDO]}), 15, 4, using="Target Fire Control")
    assert (under_fire(battle, 7, 3, 8, 6).hero.hull, battle.foe.hull) == (96, 96 - 3)


@book("Force Piloting", "Intuitive Gunner")
def test_a_forcecaster_adds_half_their_better_score():
    battle = aboard(
        "Force Piloting", "Intuitive Gunner", seat="pilot", own={"wis": 1, "cha": 3}, weapons=[TORPEDO]
    )
    assert (check(battle, "maneuvering").modifier, battle.at().defense) == (2, 12)
    assert shot(battle, 10, 8).foe.hull == 92
    assert aboard("Force Piloting", own={"cha": 3}).at().defense == 10


@book("Protected by the Force")
def test_the_force_adds_to_defense_until_the_next_turn():
    battle = under_fire(aboard("Protected by the Force", own={"wis": 3}), 10)
    assert (battle.hero.hull, battle.at().defense) == (100, 13)


@book("Sneak Firing")
def test_sneak_firing_is_a_d6_with_advantage():
    assert shot(aboard("Sneak Firing"), 15, 1, 4, 6, edge="advantage").foe.hull == 90
    assert shot(aboard("Sneak Firing"), 15, 4).foe.hull == 96


@pytest.mark.parametrize(("name", "action"), [case("Slippery Pilot", "Evade"), case("Infiltration", "Fly")])
def test_an_action_of_the_helm_takes_a_bonus_action(name, action):
    this_round = aboard(name, seat="pilot", pack="sw5e").act(action).hero.this_round
    assert (this_round.acted, this_round.bonus_acted) == ([], ["Ace"])


@book("Trust in the Force")
@pytest.mark.parametrize(("face", "is_open"), [(11, False), (10, True)])
def test_a_sentinels_dogfight_leaves_no_opening(face, is_open):
    battle = aboard("Trust in the Force", seat="pilot", pack="sw5e").act("Dogfight", 15, 10, face, 2)
    assert ("Preoccupied" in effects(battle.hero)) == is_open


@pytest.mark.parametrize(
    ("name", "faces", "damage"),
    [
        ("Force-Empowered Blasting", (15, 4, 8), 12),
        ("Flurry of Fire", (15, 4, 15, 5), 9),
        ("Furious Gunner", (10, 4), 8),
        ("Lock on Target", (15, 4), 4),
    ],
)
def test_a_class_venture_is_rolled_and_says_what_it_takes(name, faces, damage):
    battle = shot(aboard(name), *faces, using=name)
    assert (battle.foe.hull, "That takes" in battle.told) == (100 - damage, True)
