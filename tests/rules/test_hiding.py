import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm, SetCrosshairs
from bot.rules.round.actions import Action
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import Gambit
from tests.rules.battle import FOE, HERO, THIRD, pair, shootout

HIDE = Action(HERO, "Hide")
ROCKS = THIRD


def hidden(foe=None):
    """Hero has hidden, with a total of 15."""
    return shootout(None, foe).obstacle().act("Hide", 15)


def hidden_in_declare():
    battle = pair().obstacle().next().mark({HERO: ROCKS, FOE: HERO}, 1)
    return battle.turn_of(HERO).act("Hide", 15).next_round().mark({FOE: ROCKS})


@pytest.mark.parametrize(("face", "hides"), [(12, False), (13, True)])
def test_hide_must_be_above_every_opposing_passive_scan(face, hides):
    battle = pair({"dex": 14}, gambits="off").add("Third", wis=15, modifications=["Scanner Mk I"])
    assert bool(battle.obstacle().next().act("Hide", face).hero.hidden) == hides


def test_reinforced_armor_gives_disadvantage_on_hide():
    assert shootout({"armor": "reinforced"}).obstacle().act("Hide", 18, 4).totals == [4]


def test_hiding_needs_an_obstacle():
    assert "nothing to hide behind" in shootout().refusal(HIDE)


def test_a_ship_cannot_hide_from_crosshairs():
    assert "Foe has Crosshairs" in shootout().obstacle().play(SetCrosshairs(FOE, HERO)).refusal(HIDE)


def test_a_ship_cannot_hide_from_a_lock():
    battle = shootout().obstacle().turn_of(FOE).act("Lock", 15, 5, ship=FOE).turn_of(HERO)
    assert "Foe has a lock" in battle.refusal(HIDE)


def test_a_ship_cannot_hide_in_a_turn_in_which_it_attacked():
    battle = shootout().obstacle().play(Attack(HERO), 1)
    assert "has attacked" in battle.refusal(HIDE)
    assert battle.next_round().allows(HIDE)


@pytest.mark.parametrize(
    "move",
    [Attack(FOE, HERO), *(Action(FOE, name, HERO) for name in ("Lock", "Probe", "Interfere", "Board"))],
)
def test_a_hidden_ship_cannot_be_targeted(move):
    assert "Search" in hidden().turn_of(FOE).refusal(move)


def test_a_hidden_ship_loses_its_marks_and_cannot_be_marked():
    battle = pair().obstacle().next().mark({HERO: ROCKS, FOE: HERO}, 1).turn_of(HERO).act("Hide", 15)
    assert battle.foe.mark is None
    assert "hidden" in battle.next_round().refusal(Engage(FOE, HERO))


def test_a_hidden_ship_has_advantage_on_its_first_attack_which_gives_it_away():
    battle = hidden().play(Attack(HERO), 2, 7)
    assert (battle.totals, battle.hero.hidden) == ([9], None)
    assert battle.play(Attack(HERO), 2).totals == [4]


def test_a_ram_action_gives_a_ship_away_even_when_it_misses():
    assert not hidden().next_round().act("Ram", 1, 10).hero.hidden


@pytest.mark.parametrize(
    ("gambit", "faces", "still"), [("Push It", (1,), False), ("Ram", (20,), False), ("Ready Fire", (), True)]
)
def test_push_it_and_ram_give_a_ship_away_and_other_gambits_do_not(gambit, faces, still):
    battle = hidden_in_declare().mark({HERO: FOE}, 1).play(SetCrosshairs(HERO, FOE))
    assert bool(battle.play(Gambit(HERO, gambit), *faces).hero.hidden) == still


@pytest.mark.parametrize(("face", "still"), [(11, True), (12, False)])
def test_winning_a_contest_gives_a_ship_away(face, still):
    assert bool(hidden_in_declare().mark({HERO: ROCKS}, face, 1).hero.hidden) == still


def test_a_ship_may_stop_hiding_for_free():
    hero = hidden().act("Stop hiding").hero
    assert (hero.hidden, hero.this_round.acted) == (None, ["Pilot"])


@pytest.mark.parametrize(("name", "modifier"), [("Search", 3), ("Sweep", 1)])
@pytest.mark.parametrize(("total", "still"), [(15, True), (16, False)])
def test_a_ship_seen_to_hide_is_found_above_its_total_by_probe_or_in_a_sweep_by_scan(
    name, modifier, total, still
):
    battle = hidden({"int": 16, "wis": 12}).turn_of(FOE).act(name, total - modifier, ship=FOE)
    assert (battle.totals, bool(battle.hero.hidden)) == ([total], still)


def test_a_ship_found_by_one_opponent_is_found_by_all():
    battle = pair(gambits="off").add("Third", "Pirates").obstacle().next().act("Hide", 15)
    assert battle.turn_of(FOE).act("Search", 16, ship=FOE).turn_of(THIRD).allows(Attack(THIRD, HERO))


def test_with_no_place_known_a_search_rolls_scan_and_a_sweep_is_not_needed():
    battle = shootout({"int": 16, "wis": 12})
    assert "Search does the same" in battle.refusal(Action(HERO, "Sweep"))
    assert battle.act("Search", 10).totals == [11]


def test_a_ship_whose_opponents_are_all_hidden_need_not_fly_into_the_obstacle():
    battle = pair().obstacle(damage="2d6").next().mark({HERO: ROCKS, FOE: HERO}, 15)
    assert "must mark" in pair().obstacle().next().refusal(Engage(FOE, NO_MARK))
    battle.turn_of(HERO).act("Hide", 15).next_round()
    assert battle.allows(Engage(FOE, ROCKS))
    battle.next(15)
    assert (battle.foe.mark, battle.foe.hull, battle.encounter.phase) == (None, 100, "tactical")


@pytest.mark.parametrize("procedure", ["search", "sweep"])
@pytest.mark.parametrize(("wis", "damage", "found"), [(10, "30", False), (14, "1", True)])
def test_a_search_that_damage_sets_off_is_passive(procedure, wis, damage, found):
    pack = f'[rule.Trace]\nwhen = "takes damage"\ndoes = {{ do = "{procedure}" }}'
    battle = shootout({"wis": wis}, pack=pack + '\n[action.Cloak]\ndoes = { do = "hide" }')
    assert battle.turn_of(FOE).act("Cloak", ship=FOE).foe.hidden.total == 10
    assert (battle.play(Harm(HERO, damage)).foe.hidden is None) == found


@pytest.mark.parametrize(
    ("keys", "faces", "total"),
    [
        ('does = [{ damage = 30, to = "self" }, { do = "hide" }]', (), 10),
        ('roll = { dice = "1d6", dc = 5 }\nsuccess = { do = "hide" }', (6,), 10),
        ('roll = { dice = "2d6 + 10" }\nsuccess = { do = "hide" }', (3, 4), 17),
        (
            'target = "enemy"\nroll = { target_save = "wis", dc = 12 }\n'
            'failure = { do = "hide", to = "self" }',
            (3,),
            10,
        ),
        (
            'roll = { check = "hide", dc = 12 }\nsuccess = [{ damage = 2, to = "self" }, { do = "hide" }]',
            (17,),
            17,
        ),
    ],
)
def test_a_ship_hides_by_its_own_roll_and_by_no_other_amount(keys, faces, total):
    target = {"target": FOE} if "enemy" in keys else {}
    battle = shootout(pack=f"[action.Smoke]\n{keys}").act("Smoke", *faces, **target)
    assert battle.hero.hidden.total == total


def test_a_ship_hides_by_the_total_that_a_reaction_has_raised():
    pack = '[reaction.Luck]\nwhen = "check fails"\ngives = { on = "check", bonus = 8 }'
    assert shootout(pack=pack).obstacle().act("Hide", 6).hero.hidden.total == 14


def test_a_search_that_totals_0_is_not_taken_for_a_passive_one():
    pack = '[action.Cloak]\ndoes = { do = "hide" }'
    battle = shootout({"wis": 8}, {"dex": 2}, pack=pack).turn_of(FOE).act("Cloak", ship=FOE)
    assert battle.foe.hidden.total == 6
    assert battle.next_round().turn_of(HERO).act("Sweep", 1).totals == [0]
    assert battle.foe.hidden
