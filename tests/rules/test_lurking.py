from dataclasses import replace

import pytest

from bot.imports.scenarios import Scenario, StageScenario
from bot.rules import snapshot
from bot.rules.combat.attacks import Attack
from bot.rules.gm.effects import SCENE, GrantEffect
from bot.rules.gm.moves import Harm, Heal, Reveal, SetInitiative, SetOutcome, SetSide, SetSystem
from bot.rules.revisions import Revise
from bot.rules.rolls.checks import Check, Contest
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.scene import AddShip, Remove
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.visibility.view import View
from tests.rules.battle import ANN, FOE, HERO, LURKER, THIRD, Battle, pair, sheet, shootout, shown


def lurked(battle, total=15, name="Shade"):
    return battle.add(name, ENEMIES, total, lurking=True)


@pytest.mark.parametrize(
    ("total", "verdict"), [(12, "passive Scan of Hero notices"), (13, "No passive Scan")]
)
def test_a_lurker_rolls_hide_privately_and_the_gm_is_told_who_notices(total, verdict):
    battle = lurked(pair({"wis": 14}), total)
    assert verdict in battle.told
    assert (battle.told_in_public, battle[LURKER].lurking) == ("", True)


def test_a_scenarios_lurker_is_judged_against_all_of_its_ships():
    ships = {"sheet": sheet("Shade"), "lurking": True}, {"sheet": sheet("Hero"), "side": ALLIES}
    assert (
        "passive Scan of Hero notices"
        in Battle().play(StageScenario(Scenario(name="Trap", ships=ships)), 5).told
    )


def test_players_get_the_same_with_and_without_a_lurker():
    def seen(battle):
        yield battle.add("Foe").told_in_public
        yield battle.next().told_in_public
        yield battle.refusal(Engage(HERO, LURKER), by=ANN)
        yield battle.refusal(Remove(LURKER), by=ANN)
        yield battle.refusal(Contest(HERO, "scan", LURKER, "hide"), by=ANN)
        yield battle.mark({HERO: FOE}, 15, 5).told_in_public
        yield battle.turn_of(HERO).act("Search", 15, by=ANN).told_in_public
        yield battle.play(Harm(FOE, "100")).play(Harm(THIRD, "100")).told_in_public
        view = View.of(battle.encounter, ANN)
        yield view.names(), list(map(shown, view.sightings())), view.order, view.paused, view.moment

    assert list(seen(lurked(pair({"owner": ANN}), name="Foe"))) == list(seen(pair({"owner": ANN})))


@pytest.mark.parametrize(
    ("move", "faces"),
    [
        (Harm(LURKER, "1d6"), (3,)),
        (Harm(LURKER, "100"), ()),
        (Heal(LURKER, "5"), ()),
        (SetSystem(LURKER, "comms", 1), ()),
        (SetInitiative(LURKER, 30), ()),
        (SetSide(LURKER, "Pirates"), ()),
        (SetOutcome(LURKER, "escaped"), ()),
        (GrantEffect(LURKER, "Luck", ("check",), bonus=1), ()),
        (Check(LURKER, "scan"), (10,)),
        (Contest(HERO, "scan", LURKER, "hide"), (10, 10)),
        (Remove(LURKER), ()),
    ],
)
def test_what_the_gm_does_to_a_lurker_stays_private(move, faces):
    battle = lurked(shootout()).play(move, *faces)
    assert (battle.told_in_public, "Shade" in battle.told) == ("", True)


def test_a_search_that_beats_its_total_finds_a_lurker_which_can_be_attacked_at_once():
    battle = lurked(shootout()).act("Search", 16)
    assert "Hero finds Shade" in battle.told_in_public
    assert battle.allows(Attack(HERO, THIRD))


def test_a_probe_for_a_ship_seen_to_hide_misses_a_lurker_that_a_sweep_finds():
    battle = lurked(shootout().obstacle()).turn_of(FOE).act("Hide", 19, ship=FOE).turn_of(HERO)
    assert battle.act("Search", 18)[LURKER].lurking
    assert "Hero finds Shade" in battle.act("Sweep", 18).told_in_public


def test_the_gm_brings_a_lurker_in_hidden_and_it_acts_from_the_next_round():
    battle = lurked(shootout()).play(Reveal(LURKER))
    assert "hidden" in battle.refusal(Attack(HERO, THIRD))
    assert "next round" in battle.refusal(Action(THIRD, "Pass"))
    assert battle.next_round().turn_of(THIRD).play(Attack(THIRD), 2, 7).totals == [9]


def test_a_lurker_brought_in_is_searched_for_by_scan_as_its_place_is_unknown():
    battle = lurked(shootout()).play(Reveal(LURKER)).act("Search", 16)
    assert (battle.step.rolls[0].label, battle[THIRD].hidden) == ("Scan", None)


def test_a_lurker_brought_in_openly_can_be_attacked_at_once():
    assert lurked(shootout()).play(Reveal(LURKER, hidden=False)).allows(Attack(HERO, THIRD))


def test_a_lurker_takes_its_number_only_when_it_is_brought_in():
    battle = lurked(pair(), name="Foe").add("Foe").play(Reveal(LURKER))
    assert (battle[THIRD].name, battle[4].name) == ("Foe 2", "Foe 3")


def test_the_id_of_a_ship_brought_in_does_not_count_the_other_lurkers():
    battle = lurked(lurked(pair())).play(Reveal(-2))
    assert list(battle.encounter.ships) == [HERO, FOE, THIRD]


def test_a_lurkers_initiative_does_not_reorder_the_round():
    battle = lurked(shootout()).play(Revise((FOE,), sheet("Foe", dex=30)))
    assert battle.play(SetInitiative(LURKER, 5)).encounter.order == [HERO, FOE]


def test_a_players_ship_cannot_lurk():
    assert "neither lurk" in pair().refusal(AddShip(sheet(), lurking=True, aboard=Aboard(ANN.user)))


SHARED = """name = "Shared"
[effect.Cover]
once = true
modifiers = { on = "check", bonus = 3, to = "allies" }
[rule.Knack]
uses = 1
modifiers = { on = "scan", bonus = 2 }
"""


def seen(battle):
    return snapshot.dump(replace(battle.encounter, lurkers={}))


@pytest.mark.parametrize(
    "grant", [GrantEffect(FOE, "Cover"), GrantEffect(SCENE, "Calm", ("check",), 3, once=True)]
)
def test_a_lurkers_roll_spends_nothing_that_the_players_can_see(grant):
    battle = lurked(shootout(pack=SHARED)).play(grant)
    before = seen(battle)
    assert battle.play(Check(LURKER, "hide"), 10).totals == [10]
    assert seen(battle) == before


def test_a_contest_with_a_lurker_spends_no_use_of_a_ship_in_sight():
    battle = lurked(shootout(pack=SHARED))
    before = seen(battle)
    assert battle.play(Contest(HERO, "scan", LURKER, "hide"), 10, 10).totals == [10, 10]
    assert seen(battle) == before


def test_a_contest_that_a_player_asks_for_spends_no_use_of_the_other_ship():
    battle = Battle(SHARED, gambits="off").add("Hero", ALLIES, owner=ANN).add("Foe").next()
    assert battle.play(Contest(HERO, "hide", FOE, "scan"), 10, 10, by=ANN).totals == [10, 10]
    assert battle.play(Check(FOE, "scan"), 10).totals == [12]


def test_a_free_roll_uses_up_no_hindrance_that_has_only_so_many_uses():
    battle = shootout(pack=SHARED.replace("bonus = 2", "bonus = -2"))
    totals = [battle.play(Check(HERO, "scan", free=free), 10).totals for free in (True, False, False)]
    assert totals == [[8], [8], [10]]


def test_a_lurker_joins_its_side_however_that_was_spelt_in_the_meantime():
    battle = pair().add("Shade", "Pirates", 15, lurking=True).add("Corsair", "pirates")
    battle.play(Reveal(LURKER))
    assert battle.encounter.standing_sides == [ALLIES, ENEMIES, "pirates"]
