from bot.rules.scene import AddShip
from bot.rules.ships.condition import Condition
from bot.rules.ships.rests import Rest
from tests.rules.battle import HERO, Battle, gun, sheet


def worn():
    wear = Condition(12, 15, 2, 5, {0: 3}, {"comms": 2})
    return Battle().play(AddShip(sheet(con=14, shields=20, weapons=[gun("ammo 4")]), condition=wear))


def test_a_ship_brings_its_hull_dice_ammunition_and_system_damage_with_it():
    battle = worn()
    hero = battle.hero
    assert (hero.hull, hero.hull_dice, hero.shield_dice, battle.rounds_left(0)) == (88, 3, 0, 1)
    assert hero.condition.systems == {"comms": 2}


def test_a_recharge_restores_the_shields_and_half_the_shield_dice_and_nothing_else():
    assert worn().play(Rest(HERO, "recharge")).hero.condition == Condition(12, 0, 2, 3, {0: 3}, {"comms": 2})


def test_a_recharge_spends_hull_dice_only_while_there_is_hull_to_regain():
    hero = worn().play(Rest(HERO, "recharge", hull_dice=3), 3, 6).hero
    assert (hero.hull, hero.hull_dice) == (100, 1)


def test_a_recharge_cannot_spend_more_hull_dice_than_are_left():
    assert "3 Hull Dice left" in worn().refusal(Rest(HERO, "recharge", hull_dice=4))


def test_a_refit_restores_everything():
    assert worn().play(Rest(HERO, "refit")).hero.condition == Condition()
