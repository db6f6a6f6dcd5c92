"""Chapter 2: the coordinator, the mechanic, the operator and the technician."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.features import counters
from bot.rules.gm.moves import Harm
from bot.rules.rolls.d20 import gather_roll
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.book.crewed import TORPEDO, aboard, book, case, effects, power, shot, under_fire
from tests.rules.battle import FOE, HERO, THIRD, gun

LAUNCHER = {"weapons": [TORPEDO]}


def pilots_shot(battle, *faces):
    return shot(battle, *faces, crew="Pilot", weapon=0)


@book("Bolster")
def test_bolster_gives_temporary_hull_that_goes_first():
    battle = aboard("Bolster", own={"cha": 2}).act("Bolster", 3)
    assert under_fire(battle, 15, 8).hero.hull == 97


@book("Head's Up")
def test_heads_up_moves_a_ship_up_the_order():
    assert aboard("Head's Up", foe={"dex": 14}, opening=(3,)).encounter.order == [HERO, FOE]


@book("Incite")
def test_incite_adds_the_ships_charisma_to_damage():
    assert pilots_shot(aboard("Incite", cha=16).act("Incite", 2), 15, 4).foe.hull == 93


@book("Overwhelming Presence")
def test_an_overwhelming_presence_frightens():
    battle = aboard("Overwhelming Presence").act("Overwhelming Presence", 3, 8, 10)
    assert under_fire(battle, 18, 2).totals == [4]


@book("Steady As She Goes")
def test_steady_as_she_goes_helps_every_friendly_save():
    battle = aboard("Steady As She Goes", third=ALLIES).act("Steady As She Goes", 3)
    assert [gather_roll(battle.at(ship), "con save").modifier for ship in (HERO, FOE, THIRD)] == [3, 0, 3]


@book("Watch Out")
@pytest.mark.parametrize("ship", [HERO, THIRD])
def test_watch_out_saves_this_ship_or_an_ally(ship):
    battle = aboard("Watch Out", foe=LAUNCHER, third=ALLIES).turn_of(FOE).play(Attack(FOE, ship), 7, 3, 8)
    assert (battle[ship].hull, power(battle)) == (96, 3)


@pytest.mark.parametrize(
    ("name", "features", "faces", "total"),
    [
        case("Uplifting Directive", [], (11,), 13),
        case("Masterful Directive", ["Uplifting Directive"], (11,), 15),
        case("Leader Extraordinaire", ["Uplifting Directive"], (1,), 22),
    ],
)
def test_a_directed_roll_counts_as_the_directives_d20(name, features, faces, total):
    battle = aboard(name, *features, third=ALLIES, pack="sw5e").act(
        "Direct", *faces, target=THIRD, crew="Ace"
    )
    damage = (4, 4) if total == 22 else (4,)
    assert battle.turn_of(THIRD).play(Attack(THIRD, FOE, on_crit="damage"), 1, 1, *damage).totals == [total]


@book("Inspiring Display")
def test_an_inspiring_display_gives_temporary_hull_and_one_d6():
    battle = aboard("Inspiring Display", own={"cha": 3}, third=ALLIES)
    assert (battle.hero.temporary_hull, battle[THIRD].temporary_hull) == (3, 3)
    assert (pilots_shot(battle, 2, 6, 4).foe.hull, effects(battle.hero)) == (96, [])


@book("Rallying Cry")
def test_a_rallying_cry_gives_a_d8_at_rank_3():
    battle = aboard("Coordinator Deployment 3")
    pilots_shot(battle, 2, 1).act("Rallying Cry")
    assert shot(battle, 2, 8, 4).foe.hull == 96


@book("Commanding Presence")
def test_a_commanding_presence_helps_an_allys_miss():
    battle = aboard("Commanding Presence", third=ALLIES).turn_of(THIRD).play(Attack(THIRD, FOE), 2, 6, 4)
    assert (battle.foe.hull, battle.hero.this_round.reacted) == (96, ["Ace"])


@book("Contingency Plan", "Second Direct")
def test_a_contingency_plan_directs_two():
    battle = aboard("Contingency Plan", third=ALLIES, pack="sw5e").act("Direct", target=THIRD, crew="Ace")
    assert effects(battle.hero) == effects(battle[THIRD]) == ["Directed"]


def mechanic(*features, rank=2, **more):
    return aboard(f"Mechanic Deployment {rank}", *features, **more)


@pytest.mark.parametrize(
    ("name", "roll"),
    [
        case("Comms Boost", "interfere"),
        case("Quiet Electronics", "hide"),
        case("Sensor Boost", "scan"),
        case("Sensor Boost", "probe"),
        case("Engine Tuning", "speed"),
    ],
)
def test_a_tech_die_helps_the_next_roll_and_spends_nothing(name, roll):
    battle = mechanic(name).act(name, 5)
    assert (gather_roll(battle.at(), roll, also=("contest",)).modifier, power(battle)) == (5, 4)


@book("Weapon Overload", "Shield Reinforcement")
def test_a_tech_die_adds_to_damage_or_to_shields_but_only_one_a_turn():
    battle = mechanic("Weapon Overload", "Engine Tuning").act("Weapon Overload", 5)
    assert "one technique" in battle.refusal(Action(HERO, "Engine Tuning"))
    assert shot(battle, 15, 4).foe.hull == 91
    battle = mechanic("Shield Reinforcement", shields=20).play(Harm(HERO, "10"))
    assert battle.act("Shield Reinforcement", 5).hero.shields == 15


@book("Reactor Boost")
def test_a_reactor_boost_burns_the_hull_for_dice_that_do_not_fit_and_for_a_failed_check():
    battle = mechanic("Reactor Boost")
    counters.set_value(battle.at(), "power", 2)
    assert (battle.act("Reactor Boost", 5, 14, 6).hero.hull, power(battle)) == (100 - 3 - 6, 4)


@book("Creative Thinking")
@pytest.mark.parametrize(("face", "next_die"), [(1, "1d4"), (3, "1d6"), (6, "1d8")])
def test_a_1_shrinks_the_tech_die_and_its_highest_face_grows_it(face, next_die):
    battle = mechanic("Comms Boost").act("Comms Boost", face).next_round()
    assert next_die in battle.act("Comms Boost", 2).told


@book("Creative Thinking", "Dependable Tech")
def test_a_d4_that_shrinks_is_gone_and_a_dependable_tech_has_theirs_back():
    battle = mechanic("Comms Boost", rank=1).act("Comms Boost", 1).next_round()
    assert "spent" in battle.refusal(Action(HERO, "Comms Boost"))
    assert (
        "1d8" in mechanic("Comms Boost", rank=3).act("Comms Boost", 1).next_round().act("Comms Boost", 2).told
    )


@book("Quick Fixer", "Rapid Repairman")
def test_a_mechanic_patches_with_advantage_or_with_two_dice():
    assert mechanic().play(Harm(HERO, "20")).act("Patch", 2, 15, 6, crew="Ace").hero.hull == 86
    battle = aboard("Rapid Repairman", con=12, skills={"patch": "proficient"}).play(Harm(HERO, "20"))
    battle.act("Rapid Repairman", 9, 3, 4)
    assert (battle.totals, battle.hero.hull, battle.hero.condition.hull_dice_spent) == ([10], 80 + 7 + 2, 2)


@pytest.mark.parametrize(
    ("name", "to", "dealt", "taken"),
    [
        case("Reroute Power", "Weapons", 8, 12),
        case("Reroute Power", "Shields", 2, 3),
        case("Reroute Power", "Engines", 2, 12),
        case("Efficient Reroute", "Weapons", 8, 6),
        case("Efficient Reroute", "Shields", 4, 3),
    ],
)
def test_rerouted_power_doubles_one_system_and_halves_others(name, to, dealt, taken):
    battle = mechanic(rank=3 if name == "Reroute Power" else 4, shields=30).act(f"Reroute to {to}")
    assert pilots_shot(battle, 15, 4).foe.hull == 100 - dealt
    assert under_fire(battle, 15, 6).hero.shields == 30 - taken


@book("Paragon Tech")
def test_a_paragon_tech_takes_a_20_on_a_boost():
    assert effects(aboard("Paragon Tech").act("Boost weapons", 1, crew="Ace").hero) == ["Boost weapons"]


@book("Supreme Boost")
def test_a_supreme_boost_is_two_techniques_at_their_maximum():
    battle = mechanic("Weapon Overload", "Sensor Boost", rank=5).act("Supreme Boost")
    battle.act("Weapon Overload", 1).act("Sensor Boost", 1)
    assert [effect.n for effect in battle.hero.effects if effect.once] == [12, 12]


@book("Enhance Scopes")
def test_enhanced_scopes_add_a_die_to_the_next_shot_alone():
    battle = aboard("Enhance Scopes").act("Enhance Scopes", 3)
    assert (pilots_shot(battle, 15, 4).foe.hull, shot(battle, 15, 4).foe.hull) == (93, 89)


@book("Disarming Shot")
def test_a_disarming_shot_adds_a_die_and_takes_out_one_weapon():
    battle = aboard("Disarming Shot", foe={"weapons": [gun(), gun(name="Big gun", damage="2d8")]})
    pilots_shot(battle.act("Disarming Shot", 3), 5, 4, 9)
    assert "Big gun" not in battle.told_in_public
    assert "shot out" in battle.turn_of(FOE).refusal(Attack(FOE, HERO, 1))
    assert (battle.allows(Attack(FOE, HERO, 0)), effects(battle.hero)) == (True, [])


@pytest.mark.parametrize(
    ("name", "save", "damage"),
    [case("Hacked Communications", 11, (3 + 2) // 2), case("Experienced Slicer", 13, (3 + 2 + 2) // 2)],
)
def test_hacked_communications_deal_ion_damage_against_a_dc_of_charisma(name, save, damage):
    battle = aboard("Hacked Communications", name, cha=14, own={"int": 4}).act(
        "Hacked Communications", 3, save
    )
    assert (battle.foe.hull, effects(battle.foe)) == (100 - damage, ["Silenced"])


@pytest.mark.parametrize(
    ("name", "faces", "damage", "left"),
    [
        case("Reactor Vulnerability", (15, 3, 4, 9), 7, ["Shocked"]),
        case("Reactor Vulnerability", (15, 3, 4, 10), 7, []),
        case("Sensor Blast", (15, 3, 4, 9), 7, ["Dazzled"]),
        case("Systems Block", (5, 3, 4), 4, ["Blocked Aim", "Blocked Shields"]),
        case("Systems Block", (5, 1), 0, []),
        case("Systems Block", (15, 4), 4, ["Blocked Aim", "Blocked Shields"]),
        case("Targeted Strike", (15, 3, 4), 7, []),
        case("Targeted Strike", (5, 3, 4), 7, []),
    ],
)
@pytest.mark.parametrize("ship", [HERO, THIRD])
def test_an_operator_reacts_to_a_friendly_shot(ship, name, faces, damage, left):
    battle = aboard(name, third=ALLIES).turn_of(ship).play(Attack(ship, FOE, crew="Pilot"), *faces)
    assert (battle.foe.hull, effects(battle.foe), power(battle)) == (100 - damage, left, 3)


@pytest.mark.parametrize(("name", "faces"), [case("Remote Sensors", (12, 3)), case("Paragon Operator", (1,))])
def test_an_operator_saves_a_probe(name, faces):
    assert aboard(name).act("Probe", *faces, crew="Ace").foe.probed_by == [ALLIES]


def disturbing(rank, *faces, **more):
    return aboard(f"Operator Deployment {rank}", **more).act("System Disturbance", *faces, target=FOE)


@book("System Disturbance")
def test_a_disturbed_ship_is_easier_to_probe_and_its_hit_loses_a_d6():
    battle = disturbing(2).act("Probe", 2, 15, crew="Ace")
    assert (battle.foe.probed_by, under_fire(battle, 13, 6).hero.hull) == ([ALLIES], 100)


@book("Disturbed Defenses")
def test_a_disturbed_ships_first_damage_each_round_is_a_d8_more():
    assert shot(pilots_shot(disturbing(3), 15, 4, 8), 15, 4).foe.hull == 100 - 12 - 4


@book("Haywire")
def test_a_ship_gone_haywire_loses_a_d4_once_a_round():
    battle = disturbing(4, 7)
    assert (under_fire(battle, 5, 4).totals, battle.play(Attack(FOE, HERO), 5).totals) == ([3], [7])


@book("Improved Interference", "Masterful Interference")
def test_interference_has_advantage_or_lasts():
    assert aboard("Improved Interference").act("Interfere", 2, 15, 10, crew="Ace").totals == [15, 10]
    battle = aboard("Masterful Interference", skills={"interfere": "proficient"}).act(
        "Masterful Interference", 15, 10
    )
    assert battle.totals == [15, 10]
    assert under_fire(battle, 18, 2).play(Attack(FOE, HERO), 18, 2).totals == [4]


@book("Overload Systems")
def test_overloaded_systems_cost_defense_and_shots_until_a_save():
    battle = disturbing(5, 20).act("Overload Systems", 7, target=FOE)
    assert battle.at(FOE).defense == 8
    assert "once a round" in under_fire(battle, 1).refusal(Attack(FOE, HERO))
    assert battle.next(20).at(FOE).defense == 10


@pytest.mark.parametrize(
    ("name", "shields", "faces", "after"),
    [
        case("Angle Deflector Shields", 20, (15, 8, 3), (20 - 4, 100)),
        case("Angle Deflector Shields", 0, (15, 8), (0, 92)),
        case("Close Blast Doors", 0, (15, 8, 3), (0, 100 - 3)),
        case("Close Blast Doors", 20, (15, 8), (12, 100)),
        case("Brace for Impact", 5, (15, 8), (1, 100)),
        case("Intensify Shields", 20, (10, 3), (20, 100)),
        case("Emergency Reroute", 5, (15, 8), (4, 97)),
    ],
)
def test_a_technician_reacts_only_where_it_helps(name, shields, faces, after):
    hero = under_fire(aboard(name, shields=shields, int=12, con=14, own={"int": 4}), *faces).hero
    assert (hero.shields, hero.hull) == after


@book("Intensify Shields", "Countermeasures Stratagem")
def test_a_stratagem_lasts_until_the_next_turn():
    assert under_fire(aboard("Intensify Shields"), 10, 3).at().defense == 13
    battle = under_fire(aboard("Countermeasures", foe=LAUNCHER), 7, 3, 8)
    assert (battle.hero.hull, gather_roll(battle.at(), "dex save").modifier) == (96, 3)


@book("Supreme Save")
def test_a_supreme_save_keeps_one_hull():
    assert under_fire(aboard("Supreme Save", hull=6), 15, 8).hero.hull == 1


@book("Dependable Damage Control")
def test_dependable_damage_control_passes_a_constitution_save():
    battle = aboard("Dependable Damage Control", foe={"weapons": [gun("ionizing")]})
    assert effects(under_fire(battle, 15, 4, 1).hero) == []


def battered(*features, **more):
    return aboard(*features, shields=20, **more).play(Harm(HERO, "40"))


@pytest.mark.parametrize(
    ("name", "action", "faces", "after"),
    [
        case("Bring 'Em Back Up!", "Bring 'Em Back Up!", (3,), (8 + 3, 80)),
        case("I Need More Power!", "Regenerate", (15, 5, 3), (5 + 3, 80)),
        case("Powerful Patch", "Powerful Patch", (3, 5), (0, 80 + 5 + 3 + 3)),
        case("Last Resort", "Patch", (15, 1), (0, 80 + 6)),
        case("Last Resort", "Regenerate", (15, 1), (6, 80)),
        case("Paragon of Defense", "Patch", (15, 1), (0, 80 + 8 + 3)),
    ],
)
def test_a_technician_restores_more(name, action, faces, after):
    hero = battered(name, con=16).act(action, *faces, crew="Ace").hero
    assert (hero.shields, hero.hull) == after


@book("Quick Regen")
def test_quick_regen_is_advantage_on_boosting_shields():
    assert (
        battered("Quick Regen", third=ENEMIES)
        .act("Boost shields", 2, 15, 5, crew="Ace")
        .hero.temporary_shields
        == 5
    )
