"""Chapter 3: each role at tiers 0, 2 and 4. A shot is +2 against Defense 10, and every check +0."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm
from bot.rules.names import key_of
from bot.rules.packs.ruleset import core_rules
from bot.rules.rolls.d20 import gather_roll
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.book.crewed import TORPEDO, book, case, each, having
from tests.book.modified import under
from tests.rules.battle import FOE, HERO, THIRD, crew, duel, gun, pair, shootout

# The role, its scores, armor, shields, reactor and coupling.
ROLES = """
Droid, int, deflection, , Fuel Cell, Distributed | Munition, con, reinforced, , Fuel Cell, Direct
Predator, dex, lightweight, , Ionization, Direct | Probe, wis, lightweight, , Ionization, Direct
Satellite, cha, lightweight, , Ionization, Direct | Worker, str, reinforced, , Fuel Cell, Direct
Attack Fighter, str, reinforced, , Power Core, Direct | Bomber, wis, deflection, , Fuel Cell, Hub & Spoke
Scout, int, lightweight, , Ionization, Distributed | Scrambler, cha, deflection, , Power Core, Direct
Shuttle, con, deflection, , Fuel Cell, Direct
Superiority Fighter, dex, lightweight, , Ionization, Hub & Spoke
Courier, dex, lightweight, , Ionization, Hub & Spoke | Freighter, con, deflection, , Fuel Cell, Hub & Spoke
Gunship, str, reinforced, , Power Core, Hub & Spoke | Missile Boat, wis, reinforced, , Power Core, Direct
Navigator, int, deflection, , Ionization, Distributed | Yacht, cha, lightweight, , Fuel Cell, Distributed
Ambassador, cha con, deflection, fortress, Ionization, Hub & Spoke
Corvette, str dex, deflection, directional, Fuel Cell, Direct
Cruiser, wis str, reinforced, fortress, Power Core, Distributed
Explorer, dex int, lightweight, directional, Ionization, Distributed
Picket Ship, dex wis, deflection, quick-charge, Power Core, Hub & Spoke
Ship's Tender, con str, reinforced, quick-charge, Fuel Cell, Direct
Battleship, wis str, reinforced, directional, Power Core, Hub & Spoke
Carrier, cha int, deflection, directional, Ionization, Hub & Spoke
Colonizer, con int, deflection, quick-charge, Ionization, Distributed
Command Ship, cha wis, reinforced, fortress, Fuel Cell, Distributed
Interdictor, dex str, deflection, quick-charge, Power Core, Distributed
Juggernaut, con str, reinforced, fortress, Power Core, Direct
Blockade Ship, dex str, reinforced, directional, Fuel Cell, Direct
Flag Ship, cha wis, reinforced, quick-charge, Power Core, Distributed
Industrial Center, con str, deflection, quick-charge, Fuel Cell, Hub & Spoke
Mobile Metropolis, con wis, deflection, directional, Ionization, Distributed
Researcher, int wis, deflection, fortress, Fuel Cell, Hub & Spoke
Warship, wis str, reinforced, fortress, Power Core, Distributed
"""
ROWS = [[cell.strip() for cell in row.split(",")] for row in ROLES.strip().replace("|", "\n").splitlines()]


@pytest.mark.parametrize(("name", "row"), [case(f"Role: {name}", row) for name, *row in ROWS])
def test_a_role_raises_its_scores_and_brings_its_equipment(name, row):
    scores, armor, shield, reactor, coupling = row
    outfit = core_rules().takeable[key_of(name)].outfit
    assert outfit.raises == dict.fromkeys(scores.split(), "1")
    assert (outfit.armor, outfit.shield or "") == (armor, shield)
    assert outfit.installs == (f"{reactor} Reactor", f"{coupling} Power Coupling")


@pytest.mark.parametrize(
    ("name", "gifts"),
    [
        case("Role Spec: Droid", ["Droid Brain, Makeshift", "Droid Brain, Mk I"]),
        case("Role Mastery: Droid", ["Droid Brain, Mk II"]),
        case(
            "Role Mastery: Satellite", ["Electromagnetic Scrambler, Mk I", "Electromagnetic Scrambler, Mk II"]
        ),
        case("Role Spec: Worker", ["Tractor Beam"]),
        case("Role Mastery: Worker", ["Tractor Beam Heavy Capacitors"]),
        case("Role Spec: Navigator", ["Navcomputer"]),
        case("Role Spec: Explorer", ["Scanner, Mk I"]),
        case("Role Mastery: Ship's Tender", ["Nano-Droid Distributor"]),
        case("Role Spec: Interdictor", ["Tractor Beam", "Gravity Well Projector"]),
        case("Role Spec: Space Station", ["Central Computer, Makeshift"]),
    ],
)
def test_a_role_brings_modifications(name, gifts):
    assert all(having(name).at().level(key_of(gift)) for gift in gifts)


@pytest.mark.parametrize(
    ("name", "roll", "bonus", "edge"),
    [
        case("Role Spec: Scout", "scan", 1, None),
        case("Role Spec: Scout", "probe", 1, None),
        case("Role Mastery: Scout", "astrogation", 2, None),
        case("Role Mastery: Scrambler", "interfere", 2, None),
        case("Role Mastery: Superiority Fighter", "maneuvering", 1, None),
        case("Role Mastery: Yacht", "swindle", 0, "advantage"),
        case("Role Spec: Command Ship", "impress", 0, "advantage"),
        case("Role Mastery: Command Ship", "menace", 0, "advantage"),
        case("Role Spec: Probe", "scan", 2, None),
    ],
)
def test_a_role_helps_a_check(name, roll, bonus, edge):
    check = gather_roll(having(name).at(), roll)
    assert (check.modifier, check.edge) == (bonus, edge)


@pytest.mark.parametrize(
    "name", each("Role Spec: Superiority Fighter; Role Spec: Courier; Role Mastery: Corvette")
)
def test_fifty_feet_of_speed_are_one_on_a_contest(name):
    assert duel({"modifications": [name]}, contest=(10, 10)).totals == [11, 10]


DAMAGING = (
    "Role Spec: Bomber; Role Spec: Gunship; Role Spec: Corvette; Role Spec: Battleship; Role Spec: Warship"
)


@pytest.mark.parametrize(
    ("name", "faces", "damage"),
    [
        *each(DAMAGING, (15, 4), 5),
        case("Role Spec: Attack Fighter", (7, 4), 4),
        case("Role Mastery: Predator", (20, 1, 2, 6), 9),
        case("Role Mastery: Gunship", (20, 1, 2, 3), 6),
        case("Role Mastery: Battleship", (15, 2, 1), 1),
        case("Role Mastery: Warship", (15, 8, 3), 11),
        case("Role Mastery: Warship", (15, 7), 7),
    ],
)
def test_a_role_changes_a_shot(name, faces, damage):
    assert having(name).play(Attack(HERO, FOE, on_crit="damage"), *faces).foe.hull == 100 - damage


@book("Role Spec: Predator")
def test_a_predator_adds_a_d6_to_one_hit_with_advantage():
    battle = having("Role Spec: Predator").play(Attack(HERO, FOE, edge="advantage"), 15, 1, 4, 6)
    assert battle.play(Attack(HERO, FOE, edge="advantage"), 15, 1, 4).foe.hull == 100 - 10 - 4
    assert having("Role Spec: Predator").play(Attack(HERO, FOE), 15, 4).foe.hull == 96


@pytest.mark.parametrize("name", each("Role Mastery: Bomber; Role Spec: Missile Boat; Role Spec: Cruiser"))
def test_a_larger_ship_saves_against_its_ordnance_with_disadvantage(name):
    assert having(name, weapons=[TORPEDO], foe={"size": "large"}).play(
        Attack(HERO, FOE), 18, 2, 4
    ).totals == [2]
    assert having(name, weapons=[TORPEDO]).play(Attack(HERO, FOE), 18, 4).totals == [18]


@book("Role Mastery: Picket Ship")
def test_a_picket_ships_point_defense_is_hard_to_save_against():
    battle = having("Role Mastery: Picket Ship", weapons=[gun("zone", save="dex")])
    assert battle.play(Attack(HERO, FOE), 18, 2, 4).totals == [2]


@pytest.mark.parametrize("name", each("Role Mastery: Attack Fighter; Role Mastery: Blockade Ship"))
def test_shields_regenerate_double(name):
    battle = having(name, shields=40).play(Harm(HERO, "30")).next_round()
    assert battle.hero.shields == 10 + 16


@pytest.mark.parametrize("name", each("Role Spec: Satellite; Role Spec: Scrambler"))
def test_interfere_takes_a_bonus_action(name):
    this_round = having(name).act("Interfere", 10, 10).hero.this_round
    assert (this_round.acted, len(this_round.bonus_acted)) == ([], 1)


@pytest.mark.parametrize(
    ("name", "faces", "theirs", "ours"),
    [
        # Two Hull Dice, and the prow's two more; then 1 for the run, and 2 for each of five Hull Dice.
        case("Role Spec: Munition", (1, 1, 1, 1), 4 + 1 + 10, 4),
        case("Role Mastery: Juggernaut", (1, 1), 2 + 1 + 10, 2),
    ],
)
def test_a_ram_deals_the_target_two_more_for_each_hull_die(name, faces, theirs, ours):
    battle = having(name).act("Ram", 20, 20, 1, *faces)
    assert (battle.foe.hull, battle.hero.hull) == (100 - theirs, 100 - ours)


@book("Role Mastery: Munition")
def test_a_munition_explodes_for_two_more_a_hull_die():
    battle = having("Role Mastery: Munition").act("Self-Destruct Mechanism", 1, 1, 1, 1, 1)
    assert (battle.foe.hull, battle.hero.status) == (100 - 5 - 10, "destroyed")


@book("Role Spec: Droid")
def test_a_droid_has_one_more_action_once():
    battle = having("Role Spec: Droid", size="tiny").act("Overclock").act("Search", 5)
    assert battle.encounter.turn == HERO
    assert "no uses left" in battle.refusal(Action(HERO, "Overclock"))
    assert battle.act("Search", 5).encounter.turn == FOE


@book("Role Mastery: Probe")
def test_a_probe_that_lies_still_is_ten_harder_to_find():
    battle = pair({"modifications": ["Role Mastery: Probe"]}, gambits="off").obstacle().next().turn_of(HERO)
    assert battle.act("Hide", 5).totals == [5 + 2 + 10]


@book("Role Mastery: Navigator")
def test_a_navigator_takes_half_from_the_environment_and_all_from_a_gun():
    battle = having("Role Mastery: Navigator").play(Harm(HERO, "10", "kinetic")).turn_of(FOE)
    assert battle.play(Attack(FOE, HERO), 15, 8).hero.hull == 100 - 5 - 8


@book("Role Mastery: Ambassador")
def test_an_ambassador_saves_against_a_tractor_beam_with_advantage():
    battle = having("Tractor Beam", foe={"modifications": ["Role Mastery: Ambassador"]})
    assert not battle.act("Tractor Beam", 2, 18).foe.effects


@pytest.mark.parametrize(
    ("names", "faces"),
    [
        pytest.param(["Role Spec: Interdictor"], (18, 2), marks=book("Role Spec: Interdictor")),
        pytest.param(
            ["Tractor Beam", "Role Mastery: Interdictor"],
            (18, 18, 2),
            marks=book("Role Mastery: Interdictor"),
        ),
    ],
)
def test_an_interdictors_beam_is_hard_to_save_against(names, faces):
    assert having(*names).act("Tractor Beam", *faces).at(FOE).number("tractored")


@book("Role Spec: Worker")
def test_a_tiny_worker_tractors_as_a_medium_ship():
    assert having("Role Spec: Worker", size="tiny").act("Tractor Beam", 2).at(FOE).number("tractored")


@book("Role Spec: Juggernaut")
def test_a_juggernaut_has_two_more_hull_for_each_hull_die():
    raised = core_rules().takeable["role spec juggernaut"].outfit.raises["hull"]
    assert shootout({"size": "huge", "tier": 2}).at().number(raised) == 26


def with_ally(*names, **ally):
    return pair({"modifications": names}, gambits="off", pack="sw5e").add("Ally", ALLIES, **ally).next()


@book("Role Mastery: Carrier")
def test_a_carriers_ships_start_with_advantage():
    battle = with_ally("Role Mastery: Carrier").turn_of(THIRD)
    assert battle.play(Attack(THIRD, FOE), 2, 5).totals == [7]
    assert battle.play(Attack(THIRD, FOE), 2).totals == [4]


@book("Role Spec: Flag Ship")
def test_a_flag_ships_direct_is_a_third_d20():
    battle = with_ally("Role Spec: Flag Ship").act("Direct", target=THIRD).turn_of(THIRD)
    assert battle.play(Attack(THIRD, FOE), 2, 3, 5).totals == [7]


@book("Role Mastery: Flag Ship")
def test_a_flag_ship_gives_an_allys_crew_another_action_each():
    battle = with_ally("Role Mastery: Flag Ship", crew=crew()).act("Fleet Order", target=THIRD)
    assert battle.turn_of(THIRD).act("Search", 5, ship=THIRD).encounter.turn == THIRD
    assert battle.act("Search", 5, ship=THIRD).encounter.turn == HERO


@book("Role Mastery: Researcher")
def test_a_researchers_superweapon_leaves_conditions_and_is_then_spent():
    battle = pair({"modifications": ["Superweapon", "Role Mastery: Researcher"]}, gambits="off")
    battle.add("Third", ENEMIES).next().act("Disabling Beam", 9, 10, target=FOE, others=(THIRD,))
    assert "Superweapon charge" in battle.refusal(Action(HERO, "Superweapon", FOE))
    battle.next_round()
    assert ([each.name for each in battle.foe.effects], battle[THIRD].effects) == (
        ["Blinded", "Ionized", "Shocked"],
        [],
    )


@book("Role Mastery: Space Station")
def test_a_station_resists_interference_with_advantage():
    battle = having(foe={"modifications": ["Role Mastery: Space Station"]}).act("Interfere", 10, 2, 15)
    assert battle.totals == [10, 15]


@book("Role Mastery: Carrier")
def test_a_carrier_helps_its_ships_once_between_refits():
    assert list(with_ally("Role Mastery: Carrier").hero.condition.until_refit.values()) == [1]


@book("Role Spec: Probe")
def test_a_probe_ignores_invisibility_and_no_other_disadvantage():
    battle = under(having("Role Spec: Probe"), "Invisible", ship=FOE)
    assert battle.play(Attack(HERO, FOE), 2).totals == [4]
    assert battle.play(Attack(HERO, FOE, edge="disadvantage"), 18, 2).totals == [4]


@book("Role Mastery: Navigator")
def test_a_navigator_saves_against_an_obstacle_with_advantage():
    battle = pair({"modifications": ["Role Mastery: Navigator"]}).obstacle()
    at = battle.at()
    assert gather_roll(at, "dex save").edge is None
    at.target = battle.encounter.participant(THIRD)
    assert gather_roll(at, "dex save").edge == "advantage"


@book("Space Station")
def test_a_station_trades_defense_for_hull():
    raises, at = (
        core_rules().takeable["space station"].outfit.raises,
        having("Space Station", size="large").at(),
    )
    assert (at.number(raises["defense"]), at.number(raises["hull"])) == (-2, 14)
    assert at.level("central computer makeshift")
