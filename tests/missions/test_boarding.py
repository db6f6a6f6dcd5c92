import pytest

from bot.rules.gm.effects import GrantEffect
from bot.rules.gm.figures import SetFigure
from bot.rules.gm.moves import Heal, SetCrosshairs, SetOutcome, SetSide
from bot.rules.legal_moves import actions
from bot.rules.missions.moves import SetGround
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import ANN, FOE, HERO, THIRD, duel, pair, shootout

BOARD = Action(HERO, "Board", FOE)
SHIELDED = {"shields": 10}


def boarded(hero=None, foe=None):
    """One of Hero's four is across, for +2 on the roll. Foe's four defend, for +4."""
    return shootout(hero, foe).act("Board", 11, 10, crew="Engineer")


def ground(battle):
    return battle.encounter.boardings[HERO].ground


def test_an_untouched_ship_cannot_be_boarded():
    assert "disabled or held, or Crosshairs" in duel(contest=(1, 20)).turn_of(HERO).refusal(BOARD)


def test_crosshairs_opens_a_ship_only_once_its_shields_are_down():
    battle = duel(foe=SHIELDED).turn_of(HERO)
    assert "shields are up" in battle.refusal(BOARD)
    assert "has **boarded** Foe" in battle.play(SetFigure(FOE, "shields", 0)).play(BOARD, 11, 10).told


@pytest.mark.parametrize("opening", [SetOutcome(FOE, "disabled"), GrantEffect(FOE, "Held fast")])
def test_a_disabled_or_held_ship_is_boarded_with_no_roll_whatever_its_shields(opening):
    battle = pair(foe=SHIELDED).add("Third").next().mark({HERO: THIRD}, 1, 20).turn_of(HERO).play(opening)
    assert ground(battle.play(BOARD)) == 2


def test_any_feature_can_hold_a_ship():
    pack = (
        '[action.Grapple]\ntarget = "enemy"\nto = "target"\ngives = { on = "moving", ban = true }\nrounds = 1'
    )
    battle = shootout(foe=SHIELDED, pack=pack)
    assert not battle.allows(BOARD)
    assert battle.act("Grapple").allows(BOARD)
    assert not battle.next_round().allows(BOARD)


def test_boarders_are_away_from_their_stations_round_after_round():
    battle = boarded().next_round(12, 10)
    assert [member.place for member in battle.hero.idle_crew] == ["Pilot", "Gunner", "Gunner 2"]
    assert "Engineer has used" in battle.refusal(Action(HERO, "Search", crew="Engineer"))


@pytest.mark.parametrize("amount", ["1", "4"])
def test_the_gm_gives_actions_back_only_to_those_at_their_stations(amount):
    battle = shootout().act("Search", 10, crew="Pilot").act("Board", 11, 10, crew="Engineer")
    assert battle.play(Heal(HERO, amount, "action")).hero.this_round.acted == ["Engineer"]


@pytest.mark.parametrize(("faces", "held"), [((13, 10), 3), ((12, 10), 2), ((11, 10), 1)])
def test_the_contest_moves_the_counter_as_the_round_ends(faces, held):
    assert ground(boarded().next_round(*faces)) == held


def test_a_feature_gives_an_action_back_only_to_one_at_their_station():
    battle = shootout(pack='[action.Surge]\ncost = "bonus action"\ndoes = { do = "regain action" }')
    battle.act("Board", 11, 10, crew="Engineer").act("Search", 10, crew="Pilot").act("Surge")
    assert battle.hero.this_round.acted == ["Engineer"]


def test_each_boarder_adds_two_and_joins_with_no_roll():
    battle = boarded().act("Board", crew="Gunner").next_round(10, 10)
    assert battle.totals == [14, 14]


def test_two_steps_capture_a_medium_ship_and_bring_the_boarders_home():
    battle = boarded().next_round(13, 10).next_round(13, 10)
    assert (battle.foe.status, battle.encounter.boardings) == ("captured", {})
    assert (battle.encounter.paused, battle.encounter.round) == ("one side", 2)
    assert len(battle.next().hero.idle_crew) == 4


def test_a_win_by_ten_is_two_steps_and_a_larger_ship_takes_more():
    assert boarded().next_round(20, 8).foe.status == "captured"
    battle = boarded(foe={"size": "huge"}).next_round(20, 8)
    assert (battle.foe.status, "4/6" in battle.told) == ("fighting", True)


def test_repelled_boarders_are_back_for_the_next_round():
    battle = boarded().next_round(2, 10)
    assert "Foe **repels** the boarders" in battle.told
    assert (battle.encounter.boardings, len(battle.hero.idle_crew)) == ({}, 4)


def test_a_disabled_ship_defends_at_disadvantage_and_repel_gives_advantage():
    assert boarded().play(SetOutcome(FOE, "disabled")).next().next(10, 20, 8).totals == [12, 12]
    assert boarded().turn_of(FOE).act("Repel", ship=FOE).next(10, 1, 8).totals == [12, 12]


def test_recalled_boarders_act_again_only_next_round():
    battle = boarded().act("Recall")
    assert (battle.encounter.boardings, len(battle.hero.idle_crew)) == ({}, 3)
    assert len(battle.next_round().hero.idle_crew) == 4


def test_repel_and_recall_are_listed_only_during_a_boarding():
    def listed(battle, ship):
        return {each.name for each in actions(battle.encounter, battle[ship], None)} & {"Repel", "Recall"}

    assert listed(shootout(), HERO) == set()
    assert (listed(boarded(), HERO), listed(boarded(), FOE)) == ({"Recall"}, {"Repel"})


def test_a_ship_whose_pilot_is_across_marks_nothing():
    battle = pair().add("Third").next().mark({HERO: FOE}, 20, 1).turn_of(HERO)
    battle.act("Board", 11, 10, crew="Pilot").next_round(12, 10)
    assert (battle.hero.mark, battle.encounter.phase) == (None, "tactical")
    assert all(
        "with the boarders" in battle.refusal(move) for move in (Engage(HERO, FOE), Gambit(HERO, "Ram"))
    )


def test_a_pilot_who_is_recalled_during_declare_marks_again_only_next_round():
    battle = pair().add("Third").obstacle().next().mark({HERO: FOE, FOE: HERO, THIRD: HERO}, 20, 1)
    battle.turn_of(HERO).act("Board", 11, 10, crew="Pilot").next_round(12, 10)
    assert battle.act("Recall").encounter.phase == "declare"
    assert "with the boarders" in battle.refusal(Engage(HERO, FOE))
    assert battle.next_round().allows(Engage(HERO, FOE))


def test_a_boarded_ship_cannot_escape():
    battle = duel().play(Gambit(HERO, "Pass")).play(Gambit(FOE, "Escape")).act("Board", 11, 10)
    assert "but it is held" in battle.next_round(12, 10, 1, 20).told
    assert not battle.encounter.choices


def test_a_ship_boards_one_ship_at_a_time():
    battle = pair().add("Third").next().mark({HERO: FOE}, 20, 1).turn_of(HERO).act("Board", 11, 10)
    assert "boarders on Foe" in battle.play(SetCrosshairs(HERO, THIRD)).refusal(Action(HERO, "Board", THIRD))


@pytest.mark.parametrize(
    "move", [SetOutcome(FOE, "destroyed"), SetOutcome(HERO, "escaped"), SetSide(FOE, "Allies")]
)
def test_a_boarding_ends_when_either_ship_leaves_or_changes_side(move):
    assert boarded().play(move).encounter.boardings == {}


def test_the_gm_sets_the_counter():
    assert "GM" in boarded().refusal(SetGround(HERO, 3), by=ANN)
    assert "captured at 4" in boarded().refusal(SetGround(HERO, 5))
    assert "no boarders" in boarded().refusal(SetGround(FOE, 1))
    assert boarded().play(SetGround(HERO, 4)).foe.status == "captured"


def test_a_capture_after_the_gm_has_played_on_pauses_play_again():
    battle = boarded().play(SetGround(HERO, 3)).play(SetOutcome(FOE, "disabled"))
    assert battle.encounter.paused == "one side"
    battle.next().next(20, 1, 1)
    assert (battle.foe.status, battle.encounter.paused, battle.encounter.round) == (
        "captured",
        "no targets",
        1,
    )


def test_a_ship_that_changes_side_with_its_pilot_across_is_not_asked_for_a_mark():
    battle = pair().add("Third").obstacle().next().mark({HERO: THIRD, FOE: HERO, THIRD: 4}, 20)
    battle.turn_of(HERO).play(GrantEffect(FOE, "Held fast")).act(
        "Board", target=FOE, crew="Pilot"
    ).next_round(12, 10)
    assert battle.encounter.phase == "declare"
    assert HERO not in battle.play(SetSide(HERO, "Pirates")).awaited
