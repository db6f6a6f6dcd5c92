"""Making a ship stand down, and drawing one off a friend."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.figures import SetFigure
from bot.rules.gm.moves import SetCrosshairs, SetOutcome
from bot.rules.legal_moves import actions
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.ships.ship import ALLIES
from tests.rules.battle import ANN, FOE, HERO, THIRD, pair, shootout

HAILS = ("Hail: Menace", "Hail: Impress", "Hail: Swindle")


def beaten(battle=None):
    return (battle or shootout()).play(SetFigure(HERO, "hull", 99)).play(SetFigure(FOE, "hull", 49))


def listed(battle):
    return {each.name for each in actions(battle.encounter, battle.hero, FOE)} & {*HAILS, "Draw fire"}


@pytest.mark.parametrize("hail", HAILS)
def test_a_hail_of_fifteen_makes_a_beaten_ship_stand_down(hail):
    assert beaten().act(hail, 14).foe.status == "fighting"
    battle = beaten().act(hail, 15)
    assert (battle.foe.status, battle.step.rolls[0].label) == ("surrendered", hail.removeprefix("Hail: "))


def test_only_a_beaten_ship_is_hailed_and_only_then_is_the_menu_longer():
    battle = shootout().play(SetFigure(FOE, "hull", 50))
    assert ("not beaten" in battle.refusal(Action(HERO, HAILS[0])), listed(battle)) == (True, set())
    assert listed(battle.play(SetFigure(FOE, "hull", 49))) == set(HAILS)


def test_no_roll_takes_a_ship_from_its_players():
    assert "Only its players" in beaten(shootout(foe={"owner": ANN})).refusal(Action(HERO, HAILS[0]))


def test_a_ship_hails_once_a_round():
    battle = beaten().act(HAILS[0], 1)
    assert "has hailed" in battle.refusal(Action(HERO, HAILS[1]))
    assert battle.next_round().allows(Action(HERO, HAILS[1]))


def test_friends_stiffen_a_ship_except_against_a_bluff_which_its_sensors_see_through():
    def dc(hail):
        battle = beaten(pair(foe={"wis": 16}, gambits="off").add("Third").next())
        return battle.act(hail, 1, target=FOE).told.split("DC ")[1][:2]

    assert [dc(hail) for hail in HAILS] == ["16", "16", "18"]


def test_crosshairs_helps_a_threat_and_a_whole_hull_impresses():
    assert beaten().play(SetCrosshairs(HERO, FOE)).act(HAILS[0], 1, 15).foe.status == "surrendered"
    assert shootout().play(SetFigure(FOE, "hull", 49)).act(HAILS[1], 1, 15).foe.status == "surrendered"


def on_a_friend():
    """Foe has Crosshairs on Friend, and it is Hero's turn."""
    return pair().add("Friend", ALLIES).next().mark({FOE: THIRD}, 20, 1).turn_of(HERO)


def test_only_a_ship_that_marks_a_friend_can_be_drawn_off():
    assert listed(on_a_friend()) == {"Draw fire"}
    battle = pair().add("Friend", ALLIES).next().mark({FOE: HERO}, 20, 1).turn_of(HERO)
    assert ("does not mark a friend" in battle.refusal(Action(HERO, "Draw fire")), listed(battle)) == (
        True,
        set(),
    )


def test_a_failed_draw_changes_nothing():
    foe = on_a_friend().act("Draw fire", 10, 10).foe
    assert (foe.mark, foe.crosshairs, foe.effects) == (THIRD, [THIRD], [])


def test_a_ship_that_is_drawn_off_loses_its_crosshairs_and_fires_at_the_friend_at_disadvantage():
    battle = on_a_friend().act("Draw fire", 11, 10).turn_of(FOE)
    assert (battle.foe.mark, battle.foe.crosshairs) == (HERO, [])
    assert battle.play(Attack(FOE, THIRD), 20, 1).totals == [3]
    assert battle.play(Attack(FOE, HERO), 1).totals == [3]


def test_it_must_contest_the_next_round_and_is_then_free():
    battle = on_a_friend().act("Draw fire", 11, 10).next_round(5, 15)
    assert [roll.ship for roll in battle.step.rolls] == [HERO, FOE]
    assert battle.next_round().allows(Engage(FOE, THIRD))


def test_it_cannot_mark_another_while_declare_is_open():
    battle = pair().add("Friend", ALLIES).add("Other").next()
    battle.mark({HERO: FOE, THIRD: 4, 4: HERO, FOE: THIRD}).turn_of(HERO).act(
        "Draw fire", 11, 10
    ).next_round()
    assert "must keep its mark on Hero" in battle.refusal(Engage(FOE, THIRD))
    assert battle.play(SetOutcome(HERO, "destroyed")).foe.effects == []
