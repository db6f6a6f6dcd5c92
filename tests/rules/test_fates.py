import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, Heal, SetOutcome
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.scene import Remove
from bot.rules.ships.ship import ALLIES
from bot.rules.terms import DAMAGED
from tests.rules.battle import ANN, FOE, HERO, THIRD, pair, seated, shootout

DEPARTURES = [
    Harm(FOE, "100"),
    Harm(FOE, "200", "ion"),
    SetOutcome(FOE, "escaped"),
    SetOutcome(FOE, "surrendered"),
    Remove(FOE),
]


def foe_disabled(**foe):
    """With a third ship, so that the fight goes on."""
    return pair(None, foe, gambits="off").add("Third").next().play(Harm(FOE, "200", "ion"))


@pytest.mark.parametrize(
    ("foe", "amount", "kind", "status"),
    [
        ({}, 99, "energy", "fighting"),
        ({}, 100, "energy", "destroyed"),
        ({}, 200, "lightning", "destroyed"),
        ({}, 200, "ion", "disabled"),
        ({}, 9999, "ion", "disabled"),
        ({"owner": ANN}, 199, "energy", "disabled"),
        ({"players": [seated(ANN, "Gunner", "gunner")]}, 100, "energy", "disabled"),
        ({"owner": ANN}, 200, "energy", "destroyed"),
    ],
)
def test_no_hull_disables_a_players_ship_or_an_ion_victim_and_destroys_any_other(foe, amount, kind, status):
    assert shootout(None, foe).play(Harm(FOE, str(amount), kind)).foe.status == status


@pytest.mark.parametrize(("amount", "status"), [(99, "disabled"), (100, "destroyed")])
def test_a_disabled_ship_is_destroyed_only_by_its_whole_hull_at_once(amount, status):
    assert foe_disabled().play(Harm(FOE, str(amount))).foe.status == status


def test_a_hit_on_a_disabled_ship_worsens_a_system_at_random():
    assert foe_disabled().play(Attack(HERO, FOE), 10, 3, 2).foe.condition.systems == {"weapons": DAMAGED}


def test_a_disabled_ship_cannot_be_marked():
    battle = pair().add("Third").add("Fourth").next().play(Harm(FOE, "200", "ion"))
    assert "Foe is disabled" in battle.refusal(Engage(HERO, FOE))


def test_a_disabled_ship_with_no_player_takes_no_turn():
    assert foe_disabled().next().awaited == [THIRD]


def test_players_aboard_a_disabled_ship_keep_their_turn_only_to_patch():
    battle = foe_disabled(owner=ANN).next()
    assert "Patch" in battle.refusal(Attack(FOE), by=ANN)
    assert "Patch" in battle.refusal(Action(FOE, "Search"), by=ANN)
    battle.act("Patch", 1, 1, 1, ship=FOE, by=ANN)
    assert (battle.foe.status, battle.foe.hull, battle.allows(Attack(FOE), by=ANN)) == ("fighting", 1, True)


def test_players_aboard_a_disabled_ship_are_told_to_wait_for_their_turn_and_not_for_the_gm():
    assert "Patch it on its turn" in foe_disabled(owner=ANN).refusal(Action(FOE, "Patch"), by=ANN)


def test_a_disabled_ship_with_no_hull_dice_does_not_hold_up_play():
    battle = foe_disabled(owner=ANN)
    battle.foe.condition.hull_dice_spent = 5
    assert battle.next().awaited == [THIRD]


def test_the_gm_can_play_on_so_that_the_last_players_ship_can_patch_itself_back():
    battle = shootout({"owner": ANN}).play(Harm(HERO, "100"))
    assert battle.encounter.paused == "one side"
    assert battle.next().act("Patch", 1, 1, 1, by=ANN).allows(Attack(HERO), by=ANN)


def test_any_hull_brings_a_disabled_ship_back():
    assert foe_disabled().play(Heal(FOE, "1")).foe.status == "fighting"


@pytest.mark.parametrize("departure", DEPARTURES)
def test_all_that_is_aimed_at_a_ship_ends_when_it_leaves(departure):
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5).play(Gambit(HERO, "Gain Traction"), 15)
    hero = battle.turn_of(HERO).act("Lock", 15, 5).play(departure).hero
    assert (hero.mark, hero.crosshairs, hero.effects) == (None, [], [])


@pytest.mark.parametrize("departure", DEPARTURES)
def test_all_that_a_ship_holds_ends_when_it_leaves(departure):
    battle = pair().add("Third").next().mark({HERO: FOE}, 5, 15).play(Gambit(FOE, "Maintain"))
    battle.turn_of(FOE).act("Lock", 15, 5, ship=FOE).act("Interfere", 15, 5, ship=FOE).play(departure)
    assert (battle.foe.mark, battle.foe.crosshairs, battle.foe.effects) == (None, [], [])
    assert (battle.hero.effects, battle.awaited) == ([], [THIRD])


@pytest.mark.parametrize("leaver", [HERO, FOE])
def test_an_open_question_ends_when_either_ship_leaves(leaver):
    battle = pair(gambits="off").add("Third").add("Fourth", ALLIES).next().play(Attack(HERO, FOE), 20)
    battle.play(Remove(leaver))
    assert (battle.encounter.choices, battle.awaited) == ([], [FOE if leaver == HERO else HERO])
