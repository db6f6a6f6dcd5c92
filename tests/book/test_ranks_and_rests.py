"""Chapter 2: how often a feature can be used, when it returns, and that none is spent for nothing."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.features import counters
from bot.rules.gm.moves import Harm
from bot.rules.round.actions import Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.book.crewed import TORPEDO, aboard, book, effects, power, shot, under_fire
from tests.rules.battle import FOE, HERO, THIRD, gun, pair

BOMB = gun(category="quaternary", save="con")


def spent(battle):
    """The uses that wait for a recharge, and those that wait for a refit."""
    condition = battle.hero.condition
    return sum(condition.until_recharge.values()), sum(condition.until_refit.values())


def disturbing(rank, *faces, **more):
    return aboard(f"Operator Deployment {rank}", **more).act("System Disturbance", *faces, target=FOE)


@book("Leader Extraordinaire")
@pytest.mark.parametrize(("rank", "uses", "returns"), [(4, (0, 2), "A refit"), (5, (2, 0), "A recharge")])
def test_a_coordinators_uses_return_at_a_recharge_from_rank_5(rank, uses, returns):
    battle = aboard(f"Coordinator Deployment {rank}").act("Rallying Cry")
    assert spent(battle) == uses
    assert returns in battle.next_round().refusal(Action(HERO, "Rallying Cry"))


@book("Paragon Coordinator")
def test_a_d4_stands_in_for_a_commanding_presence_that_is_used_up():
    battle = aboard("Commanding Presence", "Paragon Coordinator")
    for _ in range(2):
        assert "1d6" in shot(battle, 2, 1).told
        battle.next_round()
    assert "1d4" in shot(battle, 5, 1).told


@book("Masterful Directive")
def test_a_masterful_directive_takes_the_bonus_action():
    battle = aboard("Masterful Directive", "Uplifting Directive", "Rallying Cry", pack="sw5e")
    assert battle.act("Direct", 11, crew="Ace").hero.this_round.bonus_acted == ["Ace"]
    battle.next_round().act("Rallying Cry").act("Direct", 11, crew="Ace")
    assert [each.n for each in battle.hero.effects if each.name == "Uplifted"] == [11]


@book("Incite")
@pytest.mark.parametrize(("die", "damage"), [(1, 4 + 3 + 4), (2, 4 + 3 + 4 + 3)])
def test_incite_counts_for_as_many_rolls_as_its_die_shows(die, damage):
    battle = aboard("Incite", cha=16, third=ALLIES).act("Incite", die, target=THIRD).turn_of(THIRD)
    assert battle.play(Attack(THIRD, FOE), 15, 4).play(Attack(THIRD, FOE), 15, 4).foe.hull == 100 - damage


def test_battle_stations_takes_its_die_and_leaves_the_rest_to_the_table():
    battle = aboard("Battle Stations").act("Battle Stations", 3)
    assert ("surprise" in battle.told, power(battle)) == (True, 3)


@book("Power Distribution")
def test_power_distribution_moves_dice_and_makes_none():
    ace = {"name": "Ace", "seat": "pilot", "features": ["Mechanic Deployment 2", "Power Distribution"]}
    battle = pair({"crew": [ace], "modifications": ["Hub & Spoke Power Coupling"]}, gambits="off").next()
    counters.take(battle.at(), "weapons power", 3)
    at = battle.act("Power Distribution", 5).at()
    systems = [at.number(f"{each} power") for each in ("comms", "engines", "sensors", "shields", "weapons")]
    assert (at.number("power"), sum(systems)) == (2, 2)
    at = battle.next_round().act("Distribute to Weapons", 3).at()
    assert (at.number("power"), at.number("weapons power")) == (1, 1)


@pytest.mark.parametrize("name", ["Power Distribution", "Quiet Electronics"])
def test_a_technique_that_could_do_nothing_does_not_hold_the_turn_open(name):
    assert shot(aboard(name, seat="pilot"), 2).encounter.turn == FOE


@book("System Disturbance")
def test_a_disturbance_spoils_a_save_a_check_and_an_attack_on_an_ally():
    battle = disturbing(2, weapons=[TORPEDO])
    assert shot(battle, 12, 3, 8).foe.hull == 92
    assert disturbing(2).turn_of(FOE).act("Probe", 17, 3, ship=FOE).hero.probed_by == []
    battle = disturbing(2, third=ALLIES).turn_of(FOE).play(Attack(FOE, THIRD), 10, 3)
    assert (battle[THIRD].hull, spent(battle)) == (100, (0, 1))


@book("System Disturbance")
def test_a_disturbance_is_kept_where_its_die_could_change_nothing():
    assert spent(under_fire(disturbing(2), 14, 4)) == (0, 0)
    assert spent(disturbing(2, third=ENEMIES).turn_of(THIRD).play(Attack(THIRD, HERO), 8, 4)) == (0, 0)


@book("System Disturbance")
def test_a_second_enemy_to_disturb_does_not_hold_every_turn_open():
    assert shot(disturbing(2, seat="pilot", third=ENEMIES).next_round(), 2).encounter.turn == FOE


@book("Paragon Operator")
def test_a_paragons_disturbance_returns_at_a_recharge():
    assert spent(under_fire(disturbing(5, 20), 10, 3)) == (1, 0)


@book("Countermeasures Stratagem")
def test_countermeasures_are_for_a_speed_save_alone():
    battle = under_fire(aboard("Countermeasures", foe={"weapons": [BOMB]}), 7, 8)
    assert (power(battle), effects(battle.hero)) == (4, [])


@book("Emergency Reroute")
def test_an_emergency_reroute_is_kept_while_the_shields_cannot_regenerate():
    battle = aboard("Emergency Reroute", shields=5, own={"int": 4})
    battle.hero.condition.systems["shields"] = 1
    assert spent(under_fire(battle, 15, 8)) == (0, 0)


@book("Paragon of Defense")
def test_a_perfect_repair_is_kept_for_a_patch_that_needs_it():
    battle = aboard("Paragon of Defense").play(Harm(HERO, "2"))
    assert spent(battle.act("Patch", 15, 1, crew="Ace")) == (0, 0)


@book("Last Resort")
def test_a_last_resort_counts_for_the_hull_die_of_a_powerful_patch():
    battle = aboard("Last Resort", "Powerful Patch", con=16).play(Harm(HERO, "20"))
    assert battle.act("Powerful Patch", 2, 1).hero.hull == 80 + 6 + 2


@book("Inspiring Display", "Rallying Cry")
@pytest.mark.parametrize("name", ["Inspiring Display", "Rallying Cry"])
def test_a_speech_reaches_two_ships_at_a_proficiency_of_2_or_a_charisma_of_1(name):
    ace = {"name": "Ace", "seat": "pilot", "features": [name], "modifiers": {"cha": 1}}
    battle = pair({"crew": [ace]}, gambits="off").add("Second", ALLIES).add("Last", ALLIES).next()
    if name == "Rallying Cry":
        battle.act(name)
    assert [ship.name for ship in battle.encounter.ships.values() if ship.effects] == ["Hero", "Second"]
