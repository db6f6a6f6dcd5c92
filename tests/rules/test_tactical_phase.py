import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import FOE, HERO, THIRD, duel, gun, pair

POSITIONAL = ["Maintain", "Gain Traction", "Ram"]
OTHERS = ["Ready Fire", "Defensive Maneuver", "Displasive Maneuver", "Evasive Maneuver", "Escape"]
NINE = [*POSITIONAL, *OTHERS, "Push It"]


def open_to(battle, ship):
    return [name for name in NINE if battle.allows(Gambit(ship, name))]


@pytest.mark.parametrize(("table", "without"), [("default", [*OTHERS, "Push It"]), ("strict", ["Push It"])])
def test_the_table_decides_which_gambits_need_crosshairs(table, without):
    battle = duel(gambits=table)
    assert (open_to(battle, HERO), open_to(battle, FOE)) == (NINE, without)


def test_a_locked_gambit_names_the_way_to_unlock_it():
    assert (
        duel().refusal(Gambit(FOE, "Ram"))
        == "Ram needs Crosshairs on Hero. Win the next contest, or Push It."
    )


def test_an_unknown_gambit_is_refused_with_the_known_ones():
    assert "Push It" in duel().refusal(Gambit(HERO, "Barrel Roll"))


def test_a_ship_makes_one_gambit_a_round():
    assert "has decided" in duel().play(Gambit(HERO, "Maintain")).refusal(Gambit(HERO, "Ready Fire"))


@pytest.mark.parametrize(
    ("contest", "first", "second"), [((15, 5), HERO, FOE), ((5, 15), FOE, HERO), ((9, 9), HERO, FOE)]
)
def test_the_holder_of_crosshairs_goes_first_or_else_the_earlier_ship_and_the_other_waits(
    contest, first, second
):
    battle = duel(contest=contest)
    assert battle.awaited == [first, second]
    battle.play(Gambit(second, "Evasive Maneuver"))
    assert battle.awaited == [first]
    battle.play(Gambit(first, "Evasive Maneuver"), 10, 10)
    assert [roll.ship for roll in battle.step.rolls] == [first, second]


def test_a_waiting_choice_is_secret_and_can_be_changed():
    battle = duel().play(Gambit(FOE, "Push It"))
    assert "Push It" not in battle.told_in_public
    battle.play(Gambit(FOE, "Defensive Maneuver")).play(Gambit(HERO, "Pass"))
    assert battle.foe.tally.gambits == {"Defensive Maneuver": 1}


def test_a_one_sided_markers_gambit_resolves_at_once():
    battle = pair().add("Third").next().mark({HERO: FOE}, 15, 5)
    assert battle.play(Gambit(THIRD, "Defensive Maneuver")).at(THIRD).defense == 12


def test_a_waiting_gambit_is_dropped_when_its_target_leaves_the_fight():
    battle = pair({"hull": 1}).add("Third", "Allies").next().mark({FOE: HERO}, 15, 5)
    battle.play(Gambit(FOE, "Push It")).play(Gambit(HERO, "Ram"), 1, 4, 4)
    assert (battle.hero.status, battle.foe.this_round.acted, battle.awaited) == ("destroyed", [], [THIRD])


def test_closing_the_phase_passes_for_the_undecided_and_resolves_what_waited():
    battle = duel().play(Gambit(FOE, "Defensive Maneuver")).next()
    assert (battle.hero.this_round.acted, battle.at(FOE).defense, battle.encounter.phase) == ([], 12, "turns")


def test_closing_the_phase_also_passes_for_a_choice_that_is_handed_back():
    battle = pair().add("Third", "Pirates").next().mark({FOE: HERO}).play(Gambit(FOE, "Ram"))
    battle.mark({HERO: FOE, THIRD: HERO}, 15, 5).next()
    assert battle.encounter.phase == "turns"


def test_the_pass_action_also_passes_on_a_gambit():
    assert duel().act("Pass").awaited == [FOE]


@pytest.mark.parametrize(("gambit", "faces"), [("Maintain", ()), ("Gain Traction", (20,)), ("Push It", (1,))])
def test_a_gambit_spends_the_pilots_action_and_nobody_elses(gambit, faces):
    battle = duel().play(Gambit(HERO, gambit), *faces).turn_of(HERO)
    assert [member.name for member in battle.hero.idle_crew] == ["Engineer", "Gunner", "Gunner 2"]


def test_a_lone_pilot_who_makes_a_gambit_does_not_fire_that_round_and_is_told():
    battle = duel({"size": "small"}).play(Gambit(HERO, "Maintain"))
    assert "does not fire this round" in battle.told
    assert battle.play(Gambit(FOE, "Pass")).awaited == [FOE]


def test_a_free_gambit_leaves_the_pilot_their_action():
    battle = duel({"size": "small", "free_gambits": ["Ready Fire"]}).play(Gambit(HERO, "Ready Fire")).next()
    assert battle.allows(Attack(HERO))


def test_gain_traction_is_free_for_a_lone_pilot():
    battle = duel({"size": "small", "weapons": [gun(positional=True)]})
    assert battle.play(Gambit(HERO, "Gain Traction"), 20).next().allows(Attack(HERO))
