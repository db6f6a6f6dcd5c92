"""Chapter 5 at a table that plays by the book. A shot is +2 or DC 10, against Defense 10 or a save of +0."""

import pytest

from bot.imports.catalogue import catalogue_weapon
from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.features import counters
from bot.rules.ships.ship import ENEMIES
from tests.rules.battle import ANN, FOE, HERO, THIRD, crew, gun, pair, seated, shootout

book = pytest.mark.book


def armed(*weapons, foe=None, **hero):
    return shootout({"weapons": weapons, **hero}, foe, pack="sw5e")


def three(*weapons, **hero):
    battle = pair({"weapons": weapons, **hero}, gambits="off", pack="sw5e").add("Third", ENEMIES)
    return battle.next().turn_of(HERO)


def missile(*properties, **fields):
    return gun(*properties, **{"category": "tertiary", "save": "dex"} | fields)


def heat(battle, weapon=0):
    return counters.value(battle.at().with_weapon(weapon), "heat")


def again(battle):
    return battle.next_round().turn_of(HERO)


@book("overheat")
def test_a_weapon_fires_until_it_overheats_and_a_spare_bonus_action_cools_it():
    battle = armed(gun("overheat 2"), gun("overheat 2", name="Other"))
    assert heat(battle.play(Attack(HERO, FOE, 0), 1)) == 1
    assert (heat(again(battle).play(Attack(HERO, FOE, 0), 1)), heat(battle, 1)) == (2, 0)
    assert heat(battle.next()) == 0
    assert "cools" in battle.told


@book("overheat")
def test_rapid_fire_makes_its_number_in_heat_and_is_refused_where_that_is_too_much():
    battle = armed(gun("overheat 5", "rapid 3"))
    assert heat(battle.play(Attack(HERO, FOE, 0, "rapid"), 20)) == 3
    assert "too hot" in again(battle).refusal(Attack(HERO, FOE, 0, "rapid"))
    assert battle.allows(Attack(HERO, FOE, 0))


@book("overheat", "Quick Cooling")
def test_cooling_takes_a_bonus_action_and_then_an_action():
    hot = gun("overheat 9"), gun("overheat 9", name="Other")
    battle = armed(*hot).play(Attack(HERO, FOE, 0), 1).play(Attack(HERO, FOE, 1), 1)
    battle.act("Cool", weapon=1, crew="Engineer")
    assert (heat(battle), heat(battle, 1), battle.hero.this_round.bonus_acted) == (1, 0, ["Engineer"])
    assert "Engineer" in battle.act("Cool", crew="Engineer").hero.this_round.acted
    assert heat(battle) == 0


def test_heat_is_not_counted_without_the_book():
    battle = shootout({"weapons": [gun("overheat 1", "rapid 3")]})
    assert battle.allows(Attack(HERO, FOE, 0, "rapid"))


def test_a_warm_weapon_does_not_hold_the_turn_open():
    battle = armed(gun("overheat 9"), crew=crew()).play(Volley(HERO), 1)
    assert battle.encounter.turn == FOE


@pytest.mark.parametrize(
    ("name", "total", "damage"),
    [
        pytest.param("dire", 15 + 2 - 2, 4 + 2, marks=book("dire")),
        pytest.param("piercing", 15 + 2 + 2, 4 - 2, marks=book("piercing")),
        pytest.param("melt", 15, 4 + 2, marks=book("melt")),
    ],
)
def test_a_property_trades_aim_for_damage_only_when_it_is_chosen(name, total, damage):
    weapon = gun("melt" if name == "melt" else f"{name} 2")
    battle = armed(weapon).play(Attack(HERO, FOE, using=name), 15, 4)
    assert (battle.totals, battle.foe.hull) == ([total], 100 - damage)
    assert armed(weapon).play(Attack(HERO, FOE), 15, 4).foe.hull == 96


@book("melt")
@pytest.mark.parametrize(("save", "damage"), [(7, 4 + 2), (8, 4 // 2)])
def test_melt_lowers_a_dc_by_proficiency(save, damage):
    assert armed(missile("melt")).play(Attack(HERO, FOE, using="melt"), save, 4).foe.hull == 100 - damage


@book("vicious")
def test_vicious_adds_its_number_for_each_highest_face():
    assert armed(gun("vicious 1", damage="3d4")).play(Attack(HERO, FOE), 15, 4, 4, 1).foe.hull == 100 - 11


@book("Dead Hit")
def test_a_one_on_the_save_against_a_missile_takes_the_maximum():
    assert armed(missile(damage="2d10")).play(Attack(HERO, FOE), 1, 2, 3).foe.hull == 80
    assert armed(missile(damage="2d10")).play(Attack(HERO, FOE), 2, 2, 3).foe.hull == 95
    assert armed(missile(category="quaternary")).play(Attack(HERO, FOE), 1, 2).foe.hull == 98


@book("Magazines")
@pytest.mark.parametrize(
    ("size", "rounds"),
    [("tiny", 2), ("small", 4), ("medium", 8), ("large", 16), ("huge", 8), ("gargantuan", 16)],
)
def test_a_launcher_holds_more_on_a_larger_ship(size, rounds):
    battle = armed(missile(), missile("ammo 3"), size=size)
    assert (battle.rounds_left(0), battle.rounds_left(1)) == (rounds, 3)


@book("Areas")
def test_a_burst_strikes_each_ship_that_is_picked_with_one_roll_of_damage():
    battle = three(gun("burst 1"), gun(name="Plain"))
    assert "reaches 1 ship" in battle.refusal(Attack(HERO, FOE, 1, others=(THIRD,)))
    assert "its own area" in battle.refusal(Attack(HERO, FOE, 0, "burst", others=(HERO,)))
    battle.play(Attack(HERO, FOE, 0, "burst", others=(THIRD,)), 3, 6, 9)
    assert (battle.foe.hull, battle[THIRD].hull) == (94, 94)


@book("Areas")
def test_a_bomb_deals_half_to_the_ship_that_saves():
    battle = three(missile(category="quaternary")).play(Attack(HERO, FOE, others=(THIRD,)), 10, 7, 9)
    assert (battle.foe.hull, battle[THIRD].hull) == (97, 93)


@book("zone", "Point Defense", "Flak Screen")
def test_point_defense_stays_on_fires_at_an_attacker_and_helps_against_missiles():
    foe = {"size": "small", "weapons": [missile()]}
    battle = shootout({"size": "huge", "dex": 20, "weapons": [gun("zone", save="dex")]}, foe, pack="sw5e")
    battle.turn_of(HERO).play(Attack(HERO, FOE), 5, 6).turn_of(FOE)
    # The flak makes up for the Huge ship's size, and it saves for half of 8. The fighter then fails.
    battle.play(Attack(FOE, HERO, 0), 15, 8, 5, 4)
    assert (battle.hero.hull, battle.foe.hull) == (96, 100 - 6 - 4)


@book("conner net")
def test_a_conner_net_deals_nothing_and_stuns_on_a_second_failed_save():
    battle = armed(missile("conner net", on_save="none")).play(Attack(HERO, FOE), 9, 14)
    assert (battle.foe.hull, battle.at(FOE).number("stunned")) == (100, 1)
    assert not armed(missile("conner net")).play(Attack(HERO, FOE), 9, 15).foe.effects


@pytest.mark.parametrize(
    ("name", "condition", "way_out"),
    [
        pytest.param("emp", "stunned", "Restart the Ship", marks=book("emp")),
        pytest.param("glop", "blinded", "Shed the Glop", marks=book("glop")),
    ],
)
def test_a_bomb_leaves_a_condition_until_a_dc_15_save(name, condition, way_out):
    battle = armed(missile(name, "dc 15", category="quaternary")).play(Attack(HERO, FOE), 14).turn_of(FOE)
    assert battle.act(way_out, 14, ship=FOE).at(FOE).number(condition)
    assert not battle.act(way_out, 15, ship=FOE).at(FOE).number(condition)
    assert battle.foe.hull == 100


@book("discord", "Buzz Droids")
def test_buzz_droids_deal_a_level_of_system_damage_each_turn_until_they_are_shaken_off():
    battle = armed(missile("discord")).play(Attack(HERO, FOE), 9).next_round()
    assert battle.at(FOE).number("system damage") == 1
    battle.turn_of(FOE).act("Shake Off the Droids", 15, ship=FOE).next()
    assert battle.at(FOE).number("system damage") == 1
    assert not armed(missile("discord"), foe={"size": "large"}).play(Attack(HERO, FOE), 9).foe.effects


@book("gravity", "Mass Shadow")
def test_a_gravity_bomb_holds_a_ship_until_it_passes_a_strength_save():
    battle = armed(missile("gravity", category="quaternary")).play(Attack(HERO, FOE), 9)
    assert battle.next(14).at(FOE).ban("escape")
    assert not battle.next().next(15).at(FOE).ban("escape")


@book("Rockets by Size")
@pytest.mark.parametrize("properties", [(), ("guided",)])
@pytest.mark.parametrize(("size", "total"), [("tiny", 18), ("huge", 2)])
def test_size_tells_on_the_save_against_any_tertiary_weapon(properties, size, total):
    battle = armed(missile(*properties), foe={"size": size})
    assert battle.play(Attack(HERO, FOE), 18, 2, 4).totals == [total]


@book("Cluster Pods")
@pytest.mark.parametrize(
    ("size", "rounds"),
    [("tiny", 6), ("small", 12), ("medium", 24), ("large", 48), ("huge", 24), ("gargantuan", 48)],
)
def test_a_cluster_pod_holds_more_on_a_larger_ship(size, rounds):
    pods = [catalogue_weapon(name, size) for name in ("Cluster missile", "Nano cluster rocket")]
    battle = armed(*pods, missile("ammo 12", "homing", "guided"), size=size)
    assert [battle.rounds_left(weapon) for weapon in range(3)] == [rounds, rounds, 12]


@book("Pulse Bombs", "ionizing")
def test_a_pulse_bomb_ionizes_on_its_one_failed_save():
    bomb = catalogue_weapon("Pulse bomb", "medium")
    assert armed(bomb).play(Attack(HERO, FOE), 14, 5, 5).at(FOE).number("ionized")
    assert not armed(bomb, foe={"size": "large"}).play(Attack(HERO, FOE), 14, 15, 5, 5).foe.effects
    assert not armed(gun("ionizing")).play(Attack(HERO, FOE), 15, 4, 13).foe.effects


@book("Countermeasures")
@pytest.mark.parametrize("name", ["EMP bomb", "Glop bomb"])
def test_countermeasures_help_against_a_bomb_that_leaves_a_condition(name):
    battle = armed(catalogue_weapon(name, "medium"), foe={"modifications": ["Countermeasures"]})
    assert not battle.play(Attack(HERO, FOE), 14).foe.effects


def test_an_explosive_hit_reminds_players_aboard_of_their_concentration():
    assert "concentrating" not in armed(missile("explosive")).play(Attack(HERO, FOE), 2, 4).told
    battle = armed(missile("explosive"), foe={"players": [seated(ANN, "Pilot", "pilot")]})
    assert "concentrating" in battle.play(Attack(HERO, FOE), 2, 4).told_in_public
