from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import SetOutcome
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.scene import AddObjective
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.rules.battle import FOE, HERO, THIRD, Battle, duel, pair


def test_a_ship_with_one_legal_target_marks_it_unasked():
    battle = pair().add("Third").next()
    assert (battle.foe.mark, battle[THIRD].mark, battle.awaited) == (HERO, HERO, [HERO])


def test_a_ship_with_no_legal_target_marks_nothing_and_makes_no_gambit():
    battle = Battle().add("Hero", ALLIES).play(AddObjective("Plot a course", "astrogation", 10, 1)).next()
    assert (battle.hero.mark, battle.encounter.phase) == (None, "turns")


def test_any_two_different_sides_oppose():
    battle = pair().add("Third", "Pirates").next()
    assert all(battle.allows(Engage(*ships)) for ships in [(HERO, THIRD), (FOE, THIRD), (THIRD, FOE)])


def test_a_ship_cannot_mark_its_own_side():
    assert "own side" in pair().add("Third").next().refusal(Engage(FOE, THIRD))


def test_an_enemy_may_mark_an_ally_of_the_players_or_a_mission_target():
    battle = pair().add("Escort", ALLIES).add("Convoy", ALLIES, kind="target").next()
    assert all(battle.allows(Engage(FOE, target)) for target in (HERO, THIRD, 4))


def test_a_ship_has_one_mark_which_can_change_until_the_phase_closes():
    battle = pair().add("Third", "Pirates").next().play(Engage(HERO, FOE)).play(Engage(HERO, THIRD))
    battle.mark({FOE: HERO, THIRD: FOE})
    assert battle.hero.mark == THIRD
    assert "Declare has closed" in battle.refusal(Engage(HERO, FOE))


def test_an_undecided_ship_takes_the_first_target_in_initiative_order():
    assert pair().add("Third", dex=14).next().next(5, 6).hero.mark == THIRD


def test_an_undecided_ship_keeps_last_rounds_mark():
    battle = pair().add("Third").next().mark({HERO: THIRD}, 5, 6).next_round()
    assert battle.awaited == [HERO]
    assert battle.next(5, 6).hero.mark == THIRD


def test_a_ship_whose_mark_leaves_during_declare_is_asked_again():
    battle = pair().add("Third", "Pirates").add("Fourth", ENEMIES).next()
    battle.play(Engage(HERO, FOE, then="Push It")).play(SetOutcome(FOE, "escaped"))
    assert (battle.hero.mark, battle.hero.this_round.planned, HERO in battle.awaited) == (None, None, True)


def test_a_gambit_given_with_the_mark_is_made_once_the_contests_are_rolled():
    battle = pair().add("Third").next().play(Engage(HERO, FOE, then="Maintain"), 15, 5)
    assert battle.hero.has("Maintain")


def test_a_gambit_given_with_the_mark_is_handed_back_if_the_contest_makes_it_illegal():
    battle = pair().add("Third").next().play(Engage(HERO, FOE, then="Maintain"), 5, 15)
    battle.play(Gambit(FOE, "Pass"))
    assert "handed back: Maintain needs Crosshairs on Foe" in battle.told
    assert (HERO in battle.awaited, battle.hero.this_round.acted) == (True, [])


def test_a_new_mark_drops_the_gambit_meant_for_the_old_one():
    battle = pair().add("Third", "Pirates").next().play(Engage(HERO, FOE, then="Push It"))
    assert battle.play(Engage(HERO, THIRD)).hero.this_round.planned is None


def test_a_mark_with_a_gambit_still_works_in_a_duel_whose_declare_closed_by_itself():
    assert duel().play(Engage(HERO, FOE, then="Maintain")).hero.has("Maintain")


def test_a_gambit_needs_a_mark_first():
    assert "/engage" in pair().add("Third").next().refusal(Gambit(HERO, "Push It"))


def test_an_attack_goes_to_the_mark_unless_another_target_is_named():
    battle = pair().add("Third").next().mark({HERO: THIRD}, 5, 6).turn_of(HERO)
    battle.play(Attack(HERO), 10, 3).play(Attack(HERO, FOE), 10, 4)
    assert (battle[THIRD].hull, battle.foe.hull) == (97, 96)
