"""Appendix A, and the lesser effects that modifications leave."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.rolls.checks import Check
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from tests.book.modified import LONE_PILOT, SCORES, case, effects, fire, fitted, under
from tests.rules.battle import FOE, HERO, crew, duel, gun, pair

MISSILE = gun(category="tertiary", save="con", on_save="none")
OPPOSITE = {"advantage": "disadvantage", "disadvantage": "advantage", None: None}


def edge_of(battle, edge, face, **options):
    return fire(battle, *[face] * (2 if edge else 1), **options).step.rolls[0].edge


@pytest.mark.parametrize(
    ("name", "own", "theirs"),
    [
        case("Blinded", "disadvantage", "advantage"),
        case("Invisible", "advantage", "disadvantage"),
        case("Stunned", None, "advantage"),
        case("Tractored", None, None),
        case("Frightened", "disadvantage", None),
        case("Glopped", "disadvantage", "advantage"),
    ],
)
def test_its_edges_on_attacks_are_reversed_on_a_weapons_save(name, own, theirs):
    battle = under(fitted(foe={"weapons": [gun(), MISSILE]}), name)
    assert edge_of(battle, own, 1) == own
    assert edge_of(battle.turn_of(FOE), theirs, 1, ship=FOE) == theirs
    assert edge_of(battle, theirs, 20, ship=FOE, weapon=1) == OPPOSITE[theirs]


@pytest.mark.parametrize(
    ("name", "failing"),
    [
        case("Blinded", ["scan", "probe"]),
        case("Stalled", ["str save", "dex save"]),
        case("Stunned", ["str save", "dex save"]),
        case("Silenced", ["menace"]),
    ],
)
def test_some_rolls_fail_whatever_they_show(name, failing):
    battle = under(pair(), name)
    rolls = ("scan", "probe", "menace", "interfere", "str save", "dex save", "con save")
    assert [roll for roll in rolls if battle.play(Check(HERO, roll), 20).step.rolls[0].fails] == failing


@pytest.mark.parametrize(("name", "edge"), [case("Disabled", None), case("Stalled", "advantage")])
def test_a_disabled_ship_has_no_turn_and_no_reaction(name, edge):
    battle = under(
        pair({"modifications": ["Feedback Shield"]}, gambits="off"), name, "Overloaded" if edge else name
    )
    assert battle.next().encounter.turn == FOE
    assert fire(battle, *[19] * (2 if edge else 1), 1, ship=FOE).step.rolls[0].edge == edge
    assert battle.foe.hull == 100


@pytest.mark.parametrize("name", [case(name) for name in ("Disabled", "Stalled", "Stunned", "Tractored")])
@pytest.mark.book("Immobile")
def test_a_ship_with_no_speed_forfeits_the_contest_and_flies_no_gambit(name):
    battle = under(pair(), name).next()
    assert (battle.foe.crosshairs, battle.at().is_held) == ([HERO], True)
    assert not battle.allows(Gambit(HERO, "Push It"))


@pytest.mark.book("Immobile")
@pytest.mark.parametrize("action", ["Ram", "Evade", "Fly", "SLAM"])
def test_a_ship_with_no_speed_takes_no_action_that_moves_it(action):
    assert "cannot move" in under(fitted("SLAM", pack="sw5e"), "Tractored").refusal(Action(HERO, action))


@pytest.mark.book("Slowed")
@pytest.mark.parametrize(("levels", "feet"), [(1, 150), (2, 250), (3, 300), (4, None)])
def test_levels_of_slowed_add_up(levels, feet):
    name = "Interdiction Drive"
    battle = duel({"modifications": [name], **SCORES, "tier": 4}).turn_of(HERO)
    for _ in range(levels):
        battle.act(name, 1)
    if feet:
        assert battle.next_round(10, 10).totals == [10, 10 - feet // 50]
    else:
        assert "Foe forfeits" in battle.next_round().told
        assert battle.at(FOE).is_held


@pytest.mark.book("Shocked")
def test_a_shocked_crewmember_has_an_action_or_a_bonus_action_and_no_reaction():
    def shocked(**fields):
        return under(fitted("Tuned Engines", "Feedback Shield", **fields), "Shocked")

    assert "Shocked" in shocked(crew=LONE_PILOT).act("Boost engines", 20).refusal(Attack(HERO))
    assert fire(shocked(crew=LONE_PILOT), 1).encounter.turn == FOE
    assert not fire(shocked(crew=crew({})), 1).allows(Action(HERO, "Boost engines", crew="Gunner 1"))
    assert fire(shocked().turn_of(FOE), 19, 1, ship=FOE).foe.hull == 100


@pytest.mark.book("Glopped")
def test_glop_is_shed_by_a_speed_save_of_15():
    battle = under(fitted(), "Glopped")
    assert effects(battle.act("Shed the Glop", 14).hero) == ["Glopped"]
    assert effects(battle.act("Shed the Glop", 15).hero) == []


@pytest.mark.book("Used", "Take System Damage")
@pytest.mark.parametrize(
    ("move", "faces"),
    [(Attack(HERO, weapon=0), [1]), (Action(HERO, "Probe"), [1]), (Attack(FOE, weapon=0), [1, 1])],
    ids=["attack", "check", "save"],
)
@pytest.mark.parametrize(("face", "levels"), [(9, 1), (10, 0)])
def test_a_1_on_a_used_ship_calls_for_a_destruction_save(move, faces, face, levels):
    battle = under(fitted(pack="sw5e", foe={"weapons": [MISSILE | {"category": "primary"}]}), "Used")
    assert battle.turn_of(move.ship).play(move, *faces, face).at().number("system damage") == levels


@pytest.mark.book("Take System Damage")
def test_with_no_pack_system_damage_worsens_a_random_system():
    assert fire(under(fitted(), "Used"), 1, 9, 2).hero.condition.systems == {"weapons": 1}
