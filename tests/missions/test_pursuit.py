import pytest

from bot.rules.features.effects import Effect
from bot.rules.gm.effects import GrantEffect
from bot.rules.gm.moves import SetCrosshairs, SetOutcome
from bot.rules.missions.moves import SetEscape
from bot.rules.round.gambit_phase import Gambit
from bot.rules.scene import AddObjective, Remove
from bot.rules.ships.ship import ALLIES
from tests.rules.battle import ANN, FOE, HERO, THIRD, pair

CRUISER, INTERCEPTOR, ROCKS, JUMP = FOE, THIRD, 4, 5


def running(*terms):
    """A slow Foe and a fast Third mark Hero, which has begun its escape."""
    battle = (
        pair(foe={"dex": 6}).add("Third", dex=16).obstacle().play(AddObjective("Jump", "astrogation", 10, 1))
    )
    for move in terms:
        battle.play(move)
    battle.next().mark({FOE: HERO, THIRD: HERO, HERO: FOE}, 1, 20)
    return battle.play(Gambit(FOE, "Pass")).play(Gambit(HERO, "Escape"))


def ways_out(make):
    return [id_ for id_ in (CRUISER, INTERCEPTOR, ROCKS) if opens(make(), id_)]


def opens(battle, target):
    return battle.play(SetCrosshairs(HERO, target)).encounter.choices != []


def test_only_the_fastest_ship_that_marks_the_runner_will_do():
    assert ways_out(running) == [INTERCEPTOR]


def test_winning_the_contest_against_the_slow_ship_is_no_escape():
    battle = running().next_round().mark({FOE: HERO, THIRD: HERO, HERO: FOE}, 20, 1)
    assert (battle.hero.crosshairs, battle.encounter.choices) == ([CRUISER], [])


def test_a_fast_ship_that_marks_another_is_no_pursuer():
    battle = running().next_round().mark({FOE: HERO, THIRD: ROCKS, HERO: FOE}, 1, 20, 1)
    assert battle.act("Escape").hero.status == "escaped"


def test_the_escape_outlasts_its_first_pursuer():
    assert opens(running().play(SetOutcome(INTERCEPTOR, "destroyed")), CRUISER)


@pytest.mark.parametrize("named", [CRUISER, ROCKS])
def test_the_gm_names_another_ship_or_an_obstacle(named):
    assert ways_out(lambda: running(SetEscape(ALLIES, named))) == [named]


@pytest.mark.parametrize("gone", [SetOutcome(CRUISER, "disabled"), Remove(CRUISER), SetEscape(ALLIES)])
def test_the_fastest_takes_over_from_a_named_pursuer_that_is_gone(gone):
    assert opens(running(SetEscape(ALLIES, CRUISER)).play(gone), INTERCEPTOR)


def test_an_escape_waits_for_its_objective_and_stays_begun():
    battle = running(SetEscape(ALLIES, objective=JUMP))
    assert not opens(battle, INTERCEPTOR)
    assert "its escape waits for **Jump**" in battle.told
    assert opens(battle.turn_of(HERO).act("Scenario", 15), INTERCEPTOR)


def test_one_sides_terms_do_not_bind_another():
    assert ways_out(lambda: running(SetEscape("Enemies", ROCKS, JUMP))) == [INTERCEPTOR]


def test_a_held_ship_cannot_leave():
    assert ways_out(lambda: running(GrantEffect(HERO, "Held fast"))) == []


def test_a_stored_escape_that_was_begun_on_one_target_still_leaves_by_it():
    battle = running()
    battle.hero.effects = [Effect("Escape", "escape", against=ROCKS)]
    assert opens(battle, ROCKS)


def test_the_terms_are_the_gms_and_name_an_opponent_in_sight():
    battle = pair().add("Shade", "Enemies", 10, lurking=True)
    assert "GM" in battle.refusal(SetEscape(ALLIES, FOE), by=ANN)
    assert "itself" in battle.refusal(SetEscape(ALLIES, HERO))
    assert "have not seen" in battle.refusal(SetEscape(ALLIES, -1))


@pytest.mark.parametrize("closing", [GrantEffect(HERO, "Held fast"), SetEscape(ALLIES, objective=JUMP)])
def test_a_way_out_that_the_gm_closes_while_it_is_on_offer_cannot_be_taken(closing):
    battle = running().play(SetCrosshairs(HERO, INTERCEPTOR)).play(closing).act("Escape")
    assert (battle.hero.status, battle.encounter.choices) == ("fighting", [])
