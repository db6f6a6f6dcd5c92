import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.volleys import Volley
from bot.rules.gm.moves import Expose, Harm, SetSystem
from bot.rules.rolls.checks import Check, Contest
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE
from bot.rules.visibility.view import View
from tests.rules.battle import FOE, HERO, SYSTEMS, duel, gun, pair, shootout

CALLED = Attack(HERO, system="weapons")


def state(battle):
    return battle.foe.hull, battle.foe.condition.systems


def with_crosshairs(hero=None, foe=None):
    return duel(hero, foe).turn_of(HERO)


def impaired(system, level, hero=None, **rules):
    return shootout(hero, **rules).play(SetSystem(HERO, system, level))


def test_an_ordinary_hit_touches_no_system():
    assert state(with_crosshairs().play(Attack(HERO), 19, 8)) == (92, {})


def test_a_weapon_that_names_a_system_damages_and_worsens_it_a_step_at_a_time():
    battle, levels = shootout({"weapons": [gun(system="comms")]}), []
    for _ in range(3):
        levels.append(battle.play(Attack(HERO), 10, 2).foe.condition.systems["comms"])
        battle.next_round()
    assert (levels, battle.foe.hull) == ([DAMAGED, MAJOR_DAMAGE, MAJOR_DAMAGE], 94)


@pytest.mark.parametrize(("face", "expected"), [(9, (96, {"comms": DAMAGED})), (10, (98, {}))])
def test_a_save_weapon_worsens_its_system_only_on_a_failed_save(face, expected):
    battle = shootout({"weapons": [gun(system="comms", save="dex")]})
    assert state(battle.play(Attack(HERO), face, 4)) == expected


@pytest.mark.parametrize(
    ("faces", "expected"),
    [((7,), (100, {})), ((8,), (100, {"weapons": DAMAGED})), ((20, 5), (95, {"weapons": DAMAGED}))],
)
def test_a_called_shot_worsens_in_place_of_damage_and_a_critical_one_does_both(faces, expected):
    assert state(with_crosshairs().play(CALLED, *faces)) == expected


def test_crosshairs_allows_one_called_shot_a_round_hit_or_miss():
    battle = with_crosshairs().play(CALLED, 1)
    assert "one called shot" in battle.refusal(CALLED)
    assert battle.next_round(15, 5).turn_of(HERO).allows(CALLED)


def test_a_called_shot_is_an_attack_roll():
    assert "forces a save" in with_crosshairs({"weapons": [gun(save="dex")]}).refusal(CALLED)


def test_shields_take_a_called_shot_as_an_ordinary_hit_and_the_gunner_is_told_first():
    battle = with_crosshairs(None, {"shields": 3})
    assert "ordinary hit" in View.public(battle.encounter).preview(HERO, CALLED).warning
    assert state(battle.play(CALLED, 10, 5)) == (98, {})
    assert battle.told.startswith("Foe's shields are up")


def test_a_called_shot_that_shields_took_does_not_spend_the_rounds_called_shot():
    battle = with_crosshairs(None, {"shields": 3}).play(CALLED, 10, 3)
    assert state(battle.play(CALLED, 10)) == (100, {"weapons": DAMAGED})


def test_a_volley_calls_one_shot_and_fires_the_rest_as_usual():
    battle = with_crosshairs().play(Volley(HERO, system="weapons"), 10, 10, 4)
    assert state(battle) == (96, {"weapons": DAMAGED})


def test_a_critical_hit_deals_nothing_until_it_is_answered():
    battle = shootout().play(Attack(HERO), 20)
    assert (state(battle), battle.awaited) == ((100, {}), [HERO])
    assert "critical hit" in battle.refusal(Attack(HERO))


@pytest.mark.parametrize(
    ("answer", "dice", "expected"), [("damage", (3, 4), (93, {})), ("comms", (3,), (97, {"comms": DAMAGED}))]
)
def test_a_critical_hit_takes_the_extra_dice_or_a_system_asked_or_chosen_beforehand(answer, dice, expected):
    assert state(shootout().play(Attack(HERO), 20).play(Critical(HERO, answer), *dice)) == expected
    assert state(shootout().play(Attack(HERO, on_crit=answer), 20, *dice)) == expected


def test_the_default_for_a_critical_hit_is_the_extra_dice():
    assert state(shootout().play(Attack(HERO), 20).next(3, 4)) == (93, {})


def test_a_system_chosen_for_a_critical_hit_is_safe_from_an_ordinary_one():
    assert state(shootout().play(Attack(HERO, on_crit="comms"), 19, 3)) == (97, {})


def test_a_critical_hit_asks_nothing_when_no_system_can_get_worse():
    battle = shootout()
    for system in SYSTEMS:
        battle.play(SetSystem(FOE, system, MAJOR_DAMAGE))
    assert battle.play(Attack(HERO), 20, 3, 4).foe.hull == 93


def test_an_exposed_system_takes_any_number_of_called_shots_through_shields():
    battle = shootout(None, {"shields": 50}).play(Expose(FOE, "weapons")).play(CALLED, 10).play(CALLED, 10)
    assert (state(battle), battle.foe.shields) == ((100, {"weapons": MAJOR_DAMAGE}), 50)


def test_there_is_no_fifth_way_to_aim_at_a_system():
    battle = duel({"weapons": [gun(system="comms")]}, contest=(5, 15)).turn_of(HERO)
    battle.play(Expose(FOE, "sensors")).play(Expose(FOE, "weapons")).play(Expose(FOE, "weapons", False))
    battle.act("Lock", 15, 5).act("Probe", 15)
    assert [name for name in SYSTEMS if battle.allows(Attack(HERO, system=name))] == ["sensors", "comms"]
    assert "no critical hit" in battle.refusal(Critical(HERO, "weapons"))


@pytest.mark.parametrize(("gambits", "kind"), [("off", "full"), ("default", "minor")])
def test_a_ship_that_has_no_contests_is_not_told_to_win_one_for_a_called_shot(gambits, kind):
    assert "/gm expose" in pair({"kind": kind}, gambits=gambits).next().turn_of(HERO).refusal(CALLED)


@pytest.mark.parametrize("option", ["system", "on_crit"])
def test_a_shot_is_not_wasted_on_a_system_that_is_missing_or_can_get_no_worse(option):
    battle = with_crosshairs().play(SetSystem(FOE, "comms", MAJOR_DAMAGE))
    assert "already" in battle.refusal(Attack(HERO, **{option: "comms"}))
    assert "no such system" in battle.refusal(Attack(HERO, **{option: "hyperdrive"}))


def test_a_sheets_own_systems_are_tracked():
    battle = with_crosshairs(None, {"systems": ["hyperdrive"]}).play(Attack(HERO, system="hyperdrive"), 10)
    assert state(battle) == (100, {"hyperdrive": DAMAGED})


@pytest.mark.parametrize("level", [DAMAGED, MAJOR_DAMAGE])
@pytest.mark.parametrize(
    ("system", "hindered", "spared"),
    [
        ("propulsion", ["dex", "speed", "hide", "maneuvering", "dex save"], ["boost", "con save"]),
        ("sensors", ["scan", "probe"], ["wis", "wis save", "data"]),
        ("comms", ["cha", "impress", "interfere", "menace", "swindle"], ["cha save", "data"]),
    ],
)
def test_a_damaged_system_gives_disadvantage_on_its_own_rolls(system, level, hindered, spared):
    battle = impaired(system, level)
    assert {battle.play(Check(HERO, roll), 15, 3).totals[0] for roll in hindered} == {3}
    assert {battle.play(Check(HERO, roll), 15).totals[0] for roll in spared} == {15}


def test_damaged_propulsion_gives_disadvantage_in_the_contest():
    assert pair().play(SetSystem(HERO, "propulsion", DAMAGED)).next(15, 3, 9).totals == [3, 9]


def test_wrecked_propulsion_forfeits_every_contest_and_makes_no_gambit():
    battle = pair().play(SetSystem(HERO, "propulsion", MAJOR_DAMAGE)).next().next_round()
    assert (battle.foe.crosshairs, battle.awaited) == ([HERO], [FOE])
    assert "Repair" in battle.refusal(Gambit(HERO, "Defensive Maneuver"))


@pytest.mark.parametrize(
    ("system", "level", "faces"),
    [("weapons", DAMAGED, (15, 3)), ("sensors", MAJOR_DAMAGE, (15, 3)), ("sensors", DAMAGED, (3,))],
)
def test_damaged_weapons_and_wrecked_sensors_give_disadvantage_on_attacks(system, level, faces):
    assert impaired(system, level).play(Attack(HERO), *faces).totals == [5]


def test_wrecked_weapons_cannot_fire():
    assert "Repair" in impaired("weapons", MAJOR_DAMAGE).refusal(Volley(HERO))


def test_wrecked_sensors_allow_no_lock_and_no_called_shot():
    battle = impaired("sensors", MAJOR_DAMAGE).play(Expose(FOE, "weapons"))
    assert all("Repair" in battle.refusal(move) for move in (CALLED, Action(HERO, "Lock")))


@pytest.mark.parametrize(("level", "left"), [(DAMAGED, (15, 100)), (MAJOR_DAMAGE, (20, 95))])
def test_wrecked_shields_absorb_nothing(level, left):
    hero = impaired("shields", level, {"shields": 20}).play(Harm(HERO, "5")).hero
    assert (hero.shields, hero.hull) == left


def test_wrecked_shields_do_not_stop_a_called_shot():
    battle = with_crosshairs(None, {"shields": 20}).play(SetSystem(FOE, "shields", MAJOR_DAMAGE))
    assert battle.play(CALLED, 10).foe.condition.systems["weapons"] == DAMAGED


def test_with_wrecked_comms_charisma_checks_fail_whatever_the_dice():
    battle = impaired("comms", MAJOR_DAMAGE)
    assert "**failure**" in battle.play(Check(HERO, "menace", dc=5), 20, 20).told
    assert "Foe wins" in battle.play(Contest(HERO, "swindle", FOE, "scan"), 20, 20, 1).told
    assert "**failure**" in battle.act("Interfere", 20, 20, 20).told
    assert battle.act("Interfere", 20, 20, 1).foe.effects == []


def test_with_system_effects_off_damage_is_tracked_and_does_nothing():
    battle = pair({"shields": 20}, system_effects="off")
    for system in SYSTEMS:
        battle.play(SetSystem(HERO, system, MAJOR_DAMAGE))
    battle.next(15, 5).play(Gambit(HERO, "Maintain")).play(Harm(HERO, "10")).turn_of(HERO).play(CALLED, 10)
    assert (battle.hero.shields, state(battle)) == (18, (100, {"weapons": DAMAGED}))
