"""Chapter 3: the features of each size and tier; and chapter 5's power dice."""

import re

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.features import counters
from bot.rules.gm.moves import Harm
from bot.rules.names import key_of
from bot.rules.packs.ruleset import core_rules
from bot.rules.rolls.d20 import gather_roll
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.book.crewed import TORPEDO, book, case, each, having
from tests.rules.battle import FOE, HERO, THIRD, crew, gun, pair, shootout


def attacked(*names, faces, foe=None, **hero):
    return having(*names, foe=foe, **hero).turn_of(FOE).play(Attack(FOE, HERO, 0, on_crit=None), *faces)


def uses(battle, name):
    return counters.uses_left(battle.at(), core_rules().takeable[key_of(name)])


def in_a_wing(*names, foe=None, **hero):
    return pair({"modifications": names, **hero}, foe, gambits="off").add("Wing", ALLIES).next().turn_of(HERO)


@pytest.mark.parametrize(
    ("name", "role", "by_tier"),
    [
        case(
            "Tiny Starship",
            "Droid",
            ["Swarm Tactics", "Nimble Aerobatics", "Swarm Defense", "Elusive Target", "Keen Accuracy"],
        ),
        case(
            "Small Starship",
            "Bomber",
            ["Pinpoint Strike", "Retro Thrusters", "Auto-Thrusters", "Standing By", "A Leaf on the Wind"],
        ),
        case(
            "Medium Starship",
            "Yacht",
            ["Evasive Maneuvers", "Nimble Starship", "Hold Together", "Adaptive Armor", "Paragon Transport"],
        ),
        case(
            "Large Starship",
            "Cruiser",
            ["Blockade Runner", "Concentrated Fire", "Versatile Frigate", "Tactical Retreat", "Spinal Mount"],
        ),
        case(
            "Huge Starship",
            "Carrier",
            ["Damage Control", "Staging Ground", "Capital Railgun", "Broadside", "Capital Ship"],
        ),
        case(
            "Gargantuan Starship",
            "Warship",
            ["Superior Firepower", "Prime Doctrine", "Superweapon", "Citadel", "Devastator"],
        ),
    ],
)
def test_a_role_brings_the_features_of_its_size_up_to_the_ships_tier(name, role, by_tier):
    for tier in range(6):
        size = name.split()[0].lower()
        at = pair({"size": size, "tier": tier, "modifications": [role]}).at()
        assert [feature for feature in by_tier if at.level(key_of(feature))] == by_tier[:tier]
        assert not pair({"size": size, "tier": tier}).at().level(key_of(by_tier[0]))


@pytest.mark.parametrize(
    ("name", "increases"),
    [
        *each("Paragon Swarmer; Paragon Snubfighter", (2,)),
        case("Paragon Transport", (2, 2)),
        case("Paragon Frigate", (2, 2, 2)),
        case("Paragon Cruiser", (4, 2, 2)),
        case("Paragon Dreadnought", (4, 4, 2)),
    ],
)
def test_a_paragon_raises_scores(name, increases):
    assert core_rules().takeable[key_of(name)].outfit.improves == increases


@pytest.mark.parametrize(
    ("name", "damage"), [case("Super-Heavy Turbolaser Battery", "3d12"), case("Capital Railgun", "7d12")]
)
def test_a_great_gun_asks_for_no_constitution(name, damage):
    weapon = core_rules().takeable[key_of(name)].outfit.weapon
    assert (weapon.damage, weapon.category, weapon.has("constitution")) == (damage, "secondary", False)


@book("Swarm Tactics")
def test_swarm_tactics_add_a_d6_at_tier_2_against_a_larger_ship():
    battle = in_a_wing("Swarm Tactics", size="tiny", tier=2).play(Attack(HERO, FOE), 2, 6, 4)
    assert (battle.foe.hull, uses(battle, "Swarm Tactics")) == (96, 3)
    battle = in_a_wing("Swarm Tactics", size="tiny", tier=2, foe={"size": "tiny"})
    assert uses(battle.play(Attack(HERO, FOE), 2), "Swarm Tactics") == 4


@book("Swarm Defense")
def test_swarm_defense_is_one_for_each_wingmate():
    assert in_a_wing("Swarm Defense", tier=3).at().defense == 12 + 1


@book("Nimble Aerobatics")
def test_a_nimble_ship_breaks_a_tractor_beam_for_a_bonus_action():
    battle = having("Tractor Beam", foe={"modifications": ["Nimble Aerobatics"]}).act("Tractor Beam", 2)
    this_round = battle.turn_of(FOE).act("Break the Tractor", 20, ship=FOE).foe.this_round
    assert (this_round.acted, this_round.bonus_acted) == ([], ["Pilot"])


@book("Uncanny Evasion")
@pytest.mark.parametrize(("save", "damage"), [(10, 0), (9, 4)])
def test_evasion_leaves_nothing_or_half(save, damage):
    assert attacked("Uncanny Evasion", foe={"weapons": [TORPEDO]}, faces=(save, 8)).hero.hull == 100 - damage


@book("Elusive Target")
def test_no_primary_weapon_has_advantage_on_an_elusive_target():
    battle = having("Elusive Target", foe={"weapons": [gun(), gun(category="secondary")]}).turn_of(FOE)
    assert battle.play(Attack(FOE, HERO, 0, edge="advantage"), 2).totals == [4]
    assert battle.play(Attack(FOE, HERO, 1, edge="advantage"), 2, 5).totals == [7]


@book("Keen Accuracy")
def test_keen_accuracy_makes_a_19_critical():
    assert having("Keen Accuracy").play(Attack(HERO, FOE, on_crit="damage"), 19, 3, 4).foe.hull == 93


@book("Pinpoint Strike")
def test_a_pinpoint_strike_adds_its_die_and_passes_shields():
    battle = shootout({"modifications": ["Pinpoint Strike"], "tier": 1}, {"shields": 20})
    battle.act("Pinpoint Strike", 4, 4, 6)
    assert (battle.totals, battle.foe.shields, battle.foe.hull) == ([10], 20, 94)
    assert (battle.hero.this_round.reacted, uses(battle, "Pinpoint Strike")) == (["Pilot"], 0)


@book("Retro Thrusters")
def test_retro_thrusters_halve_one_hit():
    assert attacked("Retro Thrusters", faces=(15, 8)).play(Attack(FOE, HERO), 15, 8).hero.hull == 100 - 4 - 8


@pytest.mark.parametrize(
    ("name", "left"),
    [
        case("Versatile Snubfighter", 3),
        case("Versatile Frigate", 9),
        *each("Versatile Transport; Versatile Cruiser; Versatile Dreadnought", 6),
    ],
)
def test_a_versatile_ship_rolls_again_for_an_attack_a_check_or_a_save(name, left):
    battle = having(name, tier=3, foe={"weapons": [TORPEDO]}).play(Attack(HERO, FOE), 2, 15, 4)
    assert (battle.foe.hull, battle.act("Probe", 2, 15).foe.probed_by) == (96, [ALLIES])
    battle.turn_of(FOE).play(Attack(FOE, HERO), 2, 15, 8)
    assert (battle.hero.hull, uses(battle, name)) == (96, left - 3)


@pytest.mark.parametrize(
    ("name", "scores", "save", "bonus"),
    [
        case("Auto-Thrusters", {"str": 18}, "dex save", 2),
        case("Auto-Thrusters", {}, "dex save", 1),
        case("Nimble Starship", {"dex": 18}, "con save", 2),
        case("Nimble Starship", {"dex": 18}, "dex save", 4),
    ],
)
def test_half_a_modifier_helps_a_save(name, scores, save, bonus):
    assert gather_roll(pair({"modifications": [name], **scores}).at(), save).modifier == bonus


@pytest.mark.parametrize(
    ("name", "people"), [case("Standing By", crew()), case("Capital Ship", crew({}, {}))]
)
def test_more_actions(name, people):
    battle = having(name, crew=people).act(name)
    for _ in range(2 * len(people)):
        assert battle.encounter.turn == HERO
        battle.act("Search", 5)
    assert battle.encounter.turn == FOE


@book("A Leaf on the Wind")
def test_a_leaf_on_the_wind_turns_a_miss_into_a_20():
    battle = having("A Leaf on the Wind").play(Attack(HERO, FOE, on_crit="damage"), 1, 3, 4)
    assert battle.play(Attack(HERO, FOE), 1).foe.hull == 93


@book("Evasive Maneuvers")
def test_evasive_maneuvers_help_the_first_contest():
    battle = pair({"modifications": ["Evasive Maneuvers"], "tier": 3}).next(8, 5, 10)
    assert (battle.totals, uses(battle, "Evasive Maneuvers")) == ([13, 10], 5)


@book("Adaptive Armor")
def test_adaptive_armor_turns_a_hit_that_constitution_can():
    battle = attacked("Adaptive Armor", tier=1, con=14, faces=(10, 5)).play(Attack(FOE, HERO), 9)
    assert (battle.hero.hull, uses(battle, "Adaptive Armor")) == (95, 0)


@pytest.mark.parametrize("name", each("Best Ship in the 'Verse; Devastator"))
def test_a_minute_of_resistance(name):
    assert having(name).act(name).turn_of(FOE).play(Attack(FOE, HERO), 15, 8).hero.hull == 96


@book("Devastator")
def test_a_devastator_scores_critical_hits_on_a_19():
    assert (
        having("Devastator").act("Devastator").play(Attack(HERO, FOE, on_crit="damage"), 19, 3, 4).foe.hull
        == 93
    )


@book("Blockade Runner")
def test_a_blockade_runner_takes_a_die_off_a_large_ships_hit():
    assert attacked("Blockade Runner", tier=1, foe={"size": "large"}, faces=(10, 3)).hero.hull == 100
    assert attacked("Blockade Runner", tier=1, faces=(10, 3)).hero.hull == 97


@book("Concentrated Fire")
def test_concentrated_fire_is_advantage_once_a_round():
    battle = in_a_wing("Concentrated Fire", foe={"size": "large"})
    assert (battle.play(Attack(HERO, FOE), 2, 5).totals, battle.play(Attack(HERO, FOE), 2).totals) == (
        [7],
        [4],
    )


@book("Tactical Retreat")
def test_a_1_on_astrogation_is_rolled_again():
    battle = having("Tactical Retreat")
    faces = iter([1, 7])
    battle.step.dice.roll = lambda sides: next(faces)
    assert gather_roll(battle.at(), "astrogation").roll(battle.step).total == 7


@book("Spinal Mount")
def test_a_spinal_mount_adds_strength_to_hit_or_intelligence_to_damage():
    battle = having("Spinal Mount", str=14, int=16).play(Attack(HERO, FOE), 6, 4)
    assert battle.foe.hull == 100 - 4 - 2
    assert battle.play(Attack(HERO, FOE), 15, 4).foe.hull == 94 - 4 - 2 - 3


@book("Damage Control")
def test_damage_control_takes_a_die_off():
    battle = attacked("Damage Control", tier=1, faces=(15, 8, 3))
    assert (battle.hero.hull, uses(battle, "Damage Control")) == (95, 3)


def against_two(*names, **hero):
    return pair({"modifications": names, **hero}, gambits="off").add("Third", ENEMIES).next().turn_of(HERO)


@book("Broadside")
def test_a_broadside_fires_the_same_weapon_at_a_second_ship():
    battle = against_two("Broadside").play(Attack(HERO, FOE, 0), 15, 4, 15, 5)
    assert (battle.foe.hull, battle[THIRD].hull, battle.hero.this_round.fired) == (96, 95, [0, 0])
    assert battle.allows(Attack(HERO, FOE, 1))


@book("Superior Firepower")
@pytest.mark.parametrize(("size", "faces", "damage"), [("large", (15, 3, 4), 7), ("medium", (15, 4), 4)])
def test_superior_firepower_adds_a_die_against_a_large_ship(size, faces, damage):
    battle = having("Superior Firepower", tier=1, foe={"size": size}).play(Attack(HERO, FOE), *faces)
    assert battle.foe.hull == 100 - damage


@book("Prime Doctrine")
def test_prime_doctrine_daunts_until_a_save_meets_the_menace():
    battle = pair({"modifications": ["Prime Doctrine"]}, gambits="off").next(15, 10).turn_of(FOE)
    assert battle.play(Attack(FOE, HERO), 18, 2).totals == [4]
    assert battle.play(Attack(FOE, HERO), 2).totals == [4]
    assert not battle.next(15).foe.effects


@book("Superweapon")
def test_a_superweapon_deals_15d10_along_a_line_once():
    battle = against_two("Superweapon").act("Superweapon", 9, *[2] * 15, 10, target=FOE, others=(THIRD,))
    assert (battle.foe.hull, battle[THIRD].hull) == (70, 85)
    assert "no Superweapon charge" in battle.refusal(Action(HERO, "Superweapon", FOE))


STORES = ("power", "comms power", "engines power", "sensors power", "shields power", "weapons power")


def stores(battle):
    return [battle.at().number(name) for name in STORES]


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        case("Direct Power Coupling", [4, 0, 0, 0, 0, 0]),
        case("Distributed Power Coupling", [0, 2, 2, 2, 2, 2]),
        case("Hub & Spoke Power Coupling", [2, 1, 1, 1, 1, 1]),
    ],
)
def test_a_coupling_is_full_as_a_fight_starts(name, dice):
    assert stores(shootout({"modifications": [name, "Power Core Reactor"]})) == dice


@pytest.mark.parametrize(
    ("name", "faces", "dice"),
    [
        case("Fuel Cell Reactor", (), [2, 1, 1, 1, 1, 0]),
        case("Ionization Reactor", (1,), [1, 1, 1, 1, 1, 0]),
        case("Ionization Reactor", (2,), [2, 1, 1, 1, 1, 0]),
        case("Power Core Reactor", (2,), [2, 1, 1, 1, 1, 1]),
    ],
)
def test_a_systems_dice_go_first_and_a_reactor_fills_the_center_first(name, faces, dice):
    battle = shootout({"modifications": [name, "Hub & Spoke Power Coupling"]})
    counters.take(battle.at(), "weapons power", 2)
    assert stores(battle) == [1, 1, 1, 1, 1, 0]
    assert stores(battle.next_round(*faces)) == dice


@pytest.mark.parametrize("name", each("Best Ship in the 'Verse; Devastator"))
def test_the_minute_of_resistance_ends_when_the_ship_is_disabled(name):
    assert having(name).act(name).play(Harm(HERO, "400", "ion")).hero.effects == []


def test_an_opponents_reactor_tells_nothing_of_its_dice():
    battle = shootout(foe={"modifications": ["Fuel Cell Reactor", "Direct Power Coupling"]})
    counters.take(battle.at(FOE), "power", 2)
    assert "Foe's **Fuel Cell Reactor**: Power 3/4" in battle.next().told
    assert not {"Power", "Reactor"} & set(re.findall(r"\w+", battle.told_in_public))
