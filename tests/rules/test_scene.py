import pytest

from bot.rules.gm.moves import Harm
from bot.rules.revisions import Revise
from bot.rules.scene import AddObstacle, AddShip, Remove
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard
from tests.rules.battle import ANN, FOE, HERO, THIRD, Battle, pair, sheet, shootout

ANNS = Aboard(ANN.user)


def test_a_players_ship_joins_the_allies_and_any_other_the_enemies():
    battle = Battle().play(AddShip(sheet(), aboard=ANNS), by=ANN).play(AddShip(sheet()))
    assert (battle.hero.side, battle.foe.side) == ("Allies", "Enemies")


def test_a_player_adds_only_their_own_ship_and_not_to_the_gms_side():
    assert "own or crew" in pair().refusal(AddShip(sheet()), by=ANN)
    assert "Only the GM" in pair().refusal(AddShip(sheet(), "enemies", aboard=ANNS), by=ANN)


def test_a_player_may_withdraw_in_set_up_but_not_from_a_fight():
    assert HERO not in pair({"owner": ANN}).play(Remove(HERO), by=ANN).encounter.ships
    assert "Only the GM" in shootout({"owner": ANN}).refusal(Remove(HERO), by=ANN)


def test_copies_keep_their_numbers_for_good():
    battle = shootout().play(AddShip(sheet("Drone"), count=2)).play(Remove(4)).play(AddShip(sheet("Drone")))
    assert [battle[id_].name for id_ in (3, 4, 5)] == ["Drone 1", "Drone 2", "Drone 3"]


def test_an_encounter_holds_forty_participants():
    battle = pair().play(AddShip(sheet(), count=37)).obstacle()
    assert all(
        "40 participants" in battle.refusal(move) for move in (AddShip(sheet()), AddObstacle("Ice", 10))
    )


def test_removing_an_obstacle_ends_the_marks_and_crosshairs_on_it():
    hero = pair().obstacle().next().mark({HERO: THIRD, FOE: HERO}, 15).play(Remove(THIRD)).hero
    assert (hero.mark, hero.crosshairs) == (None, [])


@pytest.mark.parametrize(
    ("lost", "con", "hull", "maximum"), [(10, 14, 100, 110), (10, 8, 85, 95), (98, 8, 1, 95)]
)
def test_a_change_of_constitution_moves_the_hull_with_its_maximum_but_never_to_nothing(
    lost, con, hull, maximum
):
    battle = shootout().play(Harm(HERO, str(lost)))
    hero = battle.play(Revise((HERO,), battle.hero.sheet.revised(abilities={"con": con}))).hero
    assert (hero.hull, hero.sheet.max_hull) == (hull, maximum)


def test_an_edit_that_leaves_nobody_with_an_action_ends_the_turn():
    battle = shootout().act("Search", 1, crew="Pilot")
    assert battle.play(Revise((HERO,), sheet("Hero", size="small"))).awaited == [FOE]


def test_a_ship_with_no_hull_must_be_mended_before_it_fights_again():
    assert "/ship rest" in pair().refusal(AddShip(sheet(), condition=Condition(hull_lost=100)))
