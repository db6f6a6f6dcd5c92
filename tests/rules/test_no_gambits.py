from bot.rules.combat.attacks import Attack
from bot.rules.round.actions import Action
from tests.rules.battle import ANN, FOE, HERO, THIRD, gun, pair


def three_ships():
    """Hero has three shots, and Third is disabled by any hit."""
    hero = {"str": 14, "weapons": [gun(), gun(), gun()]}
    return pair(hero, gambits="off").add("Third", hull=10, owner=ANN).next()


def test_the_last_target_is_the_default_until_the_round_ends():
    battle = three_ships().play(Attack(HERO, THIRD), 2)
    assert "at Third" in battle.play(Attack(HERO), 2).told
    assert "Name the target" in battle.next_round().refusal(Attack(HERO))


def test_a_shot_at_a_disabled_ship_leaves_the_default_as_it_was():
    battle = three_ships().play(Attack(HERO, THIRD), 15, 8).play(Attack(HERO, FOE), 2)
    assert battle[THIRD].status == "disabled"
    assert battle.play(Attack(HERO, THIRD), 2).hero.this_round.target == FOE


def test_boarding_a_disabled_ship_has_no_roll_to_aid():
    battle = three_ships().play(Attack(HERO, THIRD), 15, 8)
    assert "takes no edge" in battle.refusal(Action(HERO, "Board", THIRD, edge="advantage"))


def test_boosted_engines_leave_nothing_waiting_for_a_contest():
    assert not three_ships().act("Boost engines", 20).hero.effects


def test_a_free_ram_gambit_does_not_make_the_ram_action_free():
    battle = pair({"free_gambits": ["Ram"]}, gambits="off").next().act("Ram", 1, 20)
    assert battle.hero.this_round.acted == ["Pilot"]


def test_a_disabled_ship_can_be_locked():
    battle = three_ships().play(Attack(HERO, THIRD), 15, 8).act("Lock", 20, 1, target=THIRD)
    assert "advantage: Lock" in battle.play(Attack(HERO, THIRD), 2, 3).told
