import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.encounter import AUTOMATIC
from bot.rules.gm.moves import Harm, SetCrosshairs, SetInitiative, SetOutcome
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.round.rounds import End, Next
from bot.rules.scene import AddObjective
from bot.rules.ships.ship import ALLIES
from tests.rules.battle import ANN, FOE, HERO, THIRD, Battle, duel, gun, pair, shootout


def test_a_round_is_declare_then_tactical_then_each_ships_turn():
    battle, seen = pair().add("Third"), []
    for faces in [(), (10, 5), (), (), (), ()]:
        encounter = battle.next(*faces).encounter
        seen.append((encounter.round, encounter.phase, encounter.turn))
    turns = [(1, "turns", ship) for ship in (HERO, FOE, THIRD)]
    assert seen == [(1, "declare", None), (1, "tactical", None), *turns, (2, "declare", None)]


def test_each_phase_closes_by_itself_once_everyone_has_decided():
    battle = duel().play(Gambit(HERO, "Pass"))
    assert (battle.encounter.phase, battle.awaited) == ("tactical", [FOE])
    battle.play(Gambit(FOE, "Pass"))
    assert (battle.encounter.phase, battle.awaited) == ("turns", [HERO])
    battle.act("Pass").act("Pass", 3, 4, ship=FOE)
    assert (battle.encounter.round, battle.encounter.phase) == (2, "tactical")


@pytest.mark.parametrize(
    ("foe", "order"),
    [
        ({}, [HERO, FOE]),
        ({"size": "small"}, [FOE, HERO]),
        ({"dex": 12}, [FOE, HERO]),
        ({"dex": 11}, [FOE, HERO]),
        ({"size": "small", "dex": 9}, [HERO, FOE]),
        ({"size": "large", "dex": 12}, [FOE, HERO]),
    ],
)
def test_initiative_is_size_plus_speed_and_ties_go_to_dexterity_then_the_first_added(foe, order):
    assert pair(None, foe, gambits="off").next().encounter.order == order


def test_rolled_initiative_is_a_dexterity_check_made_once():
    battle = pair({"dex": 14, "size": "tiny"}, gambits="off", initiative="rolled").next(8, 11)
    assert battle.totals == [10, 11]
    assert battle.next_round().encounter.order == [FOE, HERO]


def test_a_new_initiative_gives_nobody_a_second_turn_or_none():
    battle = pair(gambits="off").add("Third").next().play(SetInitiative(THIRD, 30))
    assert [battle.next().encounter.turn for _ in range(3)] == [THIRD, FOE, THIRD]
    assert battle.encounter.round == 2


def test_a_minor_ship_takes_a_turn_but_neither_marks_nor_makes_gambits():
    battle = pair(None, {"kind": "minor"}).next()
    assert (battle.hero.mark, battle.foe.mark, battle.awaited) == (FOE, None, [HERO])
    assert "minor ship" in battle.refusal(Gambit(FOE, "Push It"))
    assert "minor ship" in battle.refusal(Engage(FOE, HERO))
    assert battle.turn_of(FOE).play(Attack(FOE), 10, 3).hero.hull == 97


def test_a_mission_target_can_be_marked_and_attacked_but_takes_no_turn():
    battle = pair(None, {"kind": "target"}).next().turn_of(HERO).play(Attack(HERO), 10, 3)
    assert (battle.hero.mark, battle.foe.hull, battle.encounter.order) == (FOE, 97, [HERO])
    assert "mission target" in battle.refusal(Attack(FOE))


def test_a_ship_added_in_mid_round_can_neither_act_nor_be_attacked_until_the_next():
    battle = shootout().add("Third")
    assert "arrives next round" in battle.refusal(Attack(HERO, THIRD))
    assert "next round" in battle.refusal(Attack(THIRD))
    assert battle.next_round().encounter.order == [HERO, FOE, THIRD]
    assert battle.allows(Attack(HERO, THIRD))


def test_play_pauses_when_one_side_is_left_and_resumes_when_another_joins():
    battle = shootout().play(Harm(FOE, "100"))
    assert (battle.encounter.paused, battle.awaited) == ("one side", [])
    assert "paused" in battle.refusal(Action(HERO, "Pass"))
    assert battle.add("Third").awaited == [HERO]


def test_the_gm_can_play_on_with_one_side_and_is_asked_again_only_when_it_happens_anew():
    battle = shootout().play(Harm(FOE, "100")).next().act("Pass")
    assert (battle.encounter.round, battle.awaited) == (2, [HERO])
    battle.play(SetOutcome(FOE, "fighting")).play(SetOutcome(FOE, "escaped"))
    assert battle.encounter.paused == "one side"


def test_play_pauses_when_no_ship_is_left():
    battle = shootout().play(Harm(FOE, "100")).play(Harm(HERO, "100"))
    assert battle.encounter.paused == "no side"


@pytest.mark.parametrize(("gambits", "kind"), [("off", "full"), ("default", "minor")])
def test_play_pauses_when_no_ship_has_a_target_and_an_obstacle_that_none_can_mark_is_none(gambits, kind):
    battle = pair({"kind": kind}, {"kind": kind}, gambits=gambits).obstacle().next()
    battle.act("Hide", 15).next().act("Hide", 15, ship=FOE).next()
    assert (battle.encounter.paused, battle.encounter.round) == ("no targets", 1)
    assert battle.next().awaited == [HERO]


@pytest.mark.parametrize("rounds_played", [0, 2])
def test_play_pauses_after_three_whole_rounds_with_no_move_by_a_person(rounds_played):
    battle = shootout()
    for _ in range(rounds_played):
        battle.next_round()
    for _ in range(6):
        battle.play(Action(battle.encounter.turn, "Pass"), by=AUTOMATIC)
    assert (battle.encounter.paused, battle.encounter.round) == ("idle", rounds_played + 3)
    assert battle.next().awaited == [HERO]


def test_with_gambits_off_a_round_is_only_the_turns():
    battle = pair(gambits="off").next()
    assert (battle.encounter.phase, battle.hero.mark) == ("turns", None)
    assert "without engagements" in battle.refusal(Gambit(HERO, "Push It"))
    assert "without engagements" in battle.refusal(Engage(HERO, FOE))


def test_with_gambits_off_positional_weapons_fire_freely_and_engines_can_be_boosted():
    battle = shootout({"weapons": [gun(positional=True)]})
    assert battle.allows(Attack(HERO))
    assert battle.allows(Action(HERO, "Boost engines"))


def test_turning_gambits_off_goes_on_to_the_turns_and_crosshairs_lapse_with_the_round():
    battle = duel().table(gambits="off")
    assert (battle.encounter.turn, battle.hero.crosshairs) == (HERO, [FOE])
    battle.next_round()
    assert (battle.hero.mark, battle.hero.crosshairs) == (None, [])


def test_with_gambits_off_the_gm_can_still_give_crosshairs_for_a_round():
    battle = shootout().play(SetCrosshairs(HERO, FOE))
    assert battle.allows(Attack(HERO, system="weapons"))
    assert not battle.next_round().allows(Attack(HERO, system="weapons"))


def test_a_fight_cannot_begin_with_no_ships_or_with_nothing_to_oppose_them():
    assert "no ship" in Battle().refusal(Next())
    assert "one side" in Battle().add("Hero", ALLIES).refusal(Next())


def test_the_gm_is_told_to_bring_in_a_lurker_that_is_the_only_opponent():
    assert "/gm reveal" in Battle().add("Hero", ALLIES).add("Foe", "Enemies", 10, lurking=True).refusal(
        Next()
    )


def test_one_side_can_play_alone_for_an_objective():
    battle = Battle().add("Hero", ALLIES).play(AddObjective("Plot a course", "astrogation", 10, 2))
    assert battle.next().next_round().awaited == [HERO]


@pytest.mark.parametrize(
    ("battle", "move", "remedy"),
    [
        (pair, Attack(HERO), "/encounter next"),
        (lambda: pair().add("Third").next(), Attack(HERO), "/engage"),
        (duel, Attack(HERO), "/gambit"),
        (lambda: duel().next(), Gambit(HERO, "Maintain"), "/attack"),
        (shootout, Attack(FOE), "Foe must wait"),
        (lambda: shootout().next(), Attack(HERO), "Hero has had its turn"),
        (lambda: shootout().play(End()), Attack(HERO), "/encounter start"),
    ],
)
def test_a_move_at_the_wrong_time_is_told_what_time_it_is(battle, move, remedy):
    assert remedy in battle().refusal(move)


@pytest.mark.parametrize("move", [Next(), End()])
def test_only_the_gm_moves_play_on_or_ends_it(move):
    assert "Only the GM" in shootout({"owner": ANN}).refusal(move, by=ANN)
