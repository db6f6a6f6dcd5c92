"""Chapter 4: what holds, stuns or slices a ship, and how it gets free."""

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.gm.moves import Harm
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.visibility.view import View
from tests.book.modified import LONE_PILOT, SCORES, armed, case, effects, fire, fitted, lost
from tests.rules.battle import ANN, FOE, HERO, THIRD, crew, duel, pair

SMALL = {"size": "small"}


@pytest.mark.parametrize(
    ("effect", "system", "faces", "way_out", "label", "dc"),
    [
        case("Overloaded", "Super-Heavy Ion Cannon", [1], "Restart the Ship", "Constitution save", 14),
        case("Frozen", "Carbonite Launcher, Mk V", [1] * 9, "Crack the Ice", "Strength", 13),
        case("Dampened", "Sensor Dampener", [1], "Clear the Sensors", "Wisdom save", 15),
    ],
)
def test_an_action_ends_it_against_a_dc_that_is_not_shown(effect, system, faces, way_out, label, dc):
    battle = armed(system, foe={"owner": ANN}).act(system, *faces).turn_of(FOE)
    assert effects(battle.act(way_out, dc - 1, ship=FOE).foe) == [effect]
    assert battle.step.rolls[0].label == label
    assert f"DC {dc}" in battle.told
    assert "DC" not in battle.told_to(View(battle.encounter, [FOE]))
    assert effects(battle.act(way_out, dc, ship=FOE).foe) == []


@pytest.mark.book("Tractor Beam", "Tractored")
def test_a_smaller_ship_saves_against_a_tractor_beam_with_disadvantage_each_time():
    battle = armed("Tractor Beam", foe=SMALL).act("Tractor Beam", 20, 14).next().turn_of(FOE)
    assert effects(battle.act("Break the Tractor", 20, 14, ship=FOE).foe) == ["Tractored"]
    assert effects(battle.turn_of(FOE).act("Break the Tractor", 15, 15, ship=FOE).foe) == []
    assert "too large" in armed("Tractor Beam", foe={"size": "large"}).refusal(Action(HERO, "Tractor Beam"))


@pytest.mark.book("Release")
def test_letting_go_takes_no_action():
    battle = armed("Tractor Beam").act("Tractor Beam", 1).act("Release")
    assert (effects(battle.foe), len(battle.hero.this_round.acted)) == ([], 1)
    assert "holds no ship" in battle.refusal(Action(HERO, "Release"))


@pytest.mark.book("Tractored", "Disabled")
def test_a_tractor_beam_fails_when_its_ship_is_disabled():
    slicer = "Ship Slicer, Mk IV"
    battle = armed("Tractor Beam", foe={"modifications": [slicer]}).act("Tractor Beam", 1)
    assert effects(battle.turn_of(FOE).act(slicer, 1, ship=FOE).foe) == []


@pytest.mark.book("Pressor Lensing")
def test_a_lens_holds_through_the_next_turn_and_does_not_cut_short_a_beam():
    fit = ("Pressor Lensing", "Tractor Beam")
    lens = armed(*fit).act(fit[0], *[1] * 6).next_round()
    assert (effects(lens.foe), effects(lens.next().foe)) == (["Tractored"], [])
    both = armed(*fit).act(fit[1], 1).act(fit[0], *[1] * 6).next_round()
    assert effects(both.next().foe) == ["Tractored"]


@pytest.mark.book("Boarding Harpoon", "Harpooned", "Towing")
@pytest.mark.parametrize(
    ("size", "theirs", "ours"),
    [
        ("tiny", 4, 0),
        ("small", 4, 1),
        ("medium", 3, 2),
        ("large", 2, 3),
        ("huge", 1, 4),
        ("gargantuan", 0, 4),
    ],
)
def test_a_ram_harpoons_and_slows_both_ships_by_the_books_tables(size, theirs, ours):
    battle = fitted("Boarding Harpoon", foe={"size": size}).act("Ram", 20, 1, 1, 1)
    assert battle.totals[0] == 20 + 2 * 2
    assert [(each.name, each.n) for each in battle.foe.effects] == [("Harpooned", theirs)]
    assert [(each.name, each.n) for each in battle.hero.effects] == [("Towing", ours)] * bool(ours)


@pytest.mark.book("Harpooned", "Towing")
def test_harpooned_ships_are_slow_in_the_contest_until_the_harpoon_is_cut():
    battle = duel({"modifications": ["Boarding Harpoon"]}).play(Gambit(HERO, "Ram"), 1, 1, 1)
    assert battle.next_round(10, 10).totals == [10 - 5, 10 - 6]
    battle.turn_of(FOE).act("Cut the Harpoon", 11, 10, ship=FOE)
    assert battle.next_round(10, 10).totals == [10, 10]


@pytest.mark.book("Shocking Harpoon")
def test_a_shocking_harpoon_is_hard_to_dodge_and_to_cut_and_carries_lightning():
    battle = armed("Boarding Harpoon", "Shocking Harpoon")
    assert "not harpooned" in battle.refusal(Action(HERO, "Shocking Harpoon"))
    before = lost(battle.act("Ram", 1, 20, 1, 1, 1).foe)
    assert lost(battle.act("Shocking Harpoon", 8).foe) - before == (8 + 4) // 2
    battle.turn_of(FOE).act("Cut the Harpoon", 20, 1, 1, ship=FOE)
    assert effects(battle.foe) == ["Harpooned"]


@pytest.mark.book("Power Harpoon")
@pytest.mark.parametrize(
    ("face", "size", "levels"),
    [(11, "medium", []), (12, "medium", [1]), (12, "tiny", [4]), (12, "huge", [0])],
)
def test_a_power_harpoon_is_an_attack_against_defense(face, size, levels):
    battle = armed("Power Harpoon", foe={"size": size, "defense": 17}).act("Power Harpoon", face)
    assert [effect.n for effect in battle.foe.effects] == levels
    assert "no uses left" in battle.refusal(Action(HERO, "Power Harpoon"))


@pytest.mark.book("Power Harpoon")
def test_a_power_harpoon_is_held_by_maneuvering_where_that_is_the_better():
    battle = fitted("Power Harpoon", dex=16).act("Power Harpoon", 19).turn_of(FOE)
    assert battle.act("Cut the Harpoon", 12, 10, ship=FOE).totals == [12, 13]


@pytest.mark.book("Gravity Well Projector", "Interdicted", "Projecting a Well")
def test_a_gravity_well_keeps_both_ships_from_escaping_for_a_bonus_action_each_turn():
    name = "Gravity Well Projector"
    battle = duel({"modifications": [name], **SCORES}).turn_of(HERO).act(name).next_round(20, 1)
    for ship in (HERO, FOE):
        assert "gravity well" in battle.refusal(Gambit(ship, "Escape"))
    assert len(battle.turn_of(HERO).hero.this_round.bonus_acted) == 1
    battle.act("Release").next_round(20, 1)
    assert (effects(battle.hero), effects(battle.foe)) == ([], [])
    assert "too large" in armed(name, foe={"size": "large"}).refusal(Action(HERO, name))


@pytest.mark.book("Scrambled", "Electromagnetic Scrambler, Mk II")
def test_a_scrambled_ship_loses_a_d4_from_its_first_attack_and_its_first_save():
    name = "Electromagnetic Scrambler, Mk II"
    battle = armed(name, "Junk Disposal", foe={"str": 14}).act(name, 1)
    assert battle.act("Junk Disposal", 20, 4).totals == [16]
    assert battle.act("Junk Disposal", 20).totals == [20]
    assert fire(battle.turn_of(FOE), 5, 3, ship=FOE).totals == [5 + 2 - 3]
    assert fire(battle, 5, ship=FOE, weapon=1).totals == [5 + 2]


@pytest.mark.parametrize(
    ("effect", "system", "faces"),
    [
        case("Sliced", "Ship Slicer, Mk I", [16]),
        case("Blacked Out", "Electromagnetic Scrambler, Mk V", [16]),
        case("Confused", "Electromagnetic Scrambler, Mk III", [16]),
        case("Overridden", "Ship Slicer, Mk V", [16, 16]),
    ],
)
def test_damage_allows_another_save(effect, system, faces):
    battle = armed(system, foe=SMALL).act(system, *faces)
    assert effects(battle.play(Harm(FOE, "1"), 16).foe) == [effect]
    assert effects(battle.play(Harm(FOE, "1"), 17).foe) == []


@pytest.mark.book("Ship Slicer, Mk I", "Sliced")
def test_the_least_slicer_costs_a_small_ship_its_turn():
    name = "Ship Slicer, Mk I"
    assert "Small or Tiny" in armed(name).refusal(Action(HERO, name))
    battle = armed(name, foe=SMALL, dex=30).act(name, 16).next()
    assert (battle.encounter.round, battle.encounter.turn, effects(battle.foe)) == (2, HERO, [])


@pytest.mark.book("Ship Slicer, Mk II", "Crashed")
@pytest.mark.parametrize(("hull", "left"), [(27, ["Crashed"]), (28, [])])
def test_a_virus_stalls_a_ship_with_less_hull_than_7d6_until_it_takes_damage(hull, left):
    battle = armed("Ship Slicer, Mk II", foe={"hull": hull}).act("Ship Slicer, Mk II", *[4] * 7)
    assert effects(battle.foe) == left
    assert "DC" not in battle.told_in_public
    assert effects(battle.play(Harm(FOE, "1")).foe) == []


@pytest.mark.book("Ship Slicer, Mk IV", "Locked Out")
def test_a_locked_out_ship_saves_as_each_of_its_turns_starts():
    battle = armed("Ship Slicer, Mk IV").act("Ship Slicer, Mk IV", 1).next(16)
    assert (battle.encounter.turn, effects(battle.foe)) == (HERO, ["Locked Out"])
    assert "keeps up" in battle.told
    assert battle.next(17).allows(Attack(FOE))


@pytest.mark.book("Living Pilot")
@pytest.mark.parametrize(
    ("system", "modifications", "bonus"),
    [
        ("Electromagnetic Scrambler, Mk III", [], 3),
        ("Electromagnetic Scrambler, Mk IV", [], 3),
        ("Ship Slicer, Mk III", [], 3),
        ("Ship Slicer, Mk III", ["Droid Brain, Makeshift"], 0),
        ("Ship Slicer, Mk IV", [], 0),
    ],
)
def test_a_living_pilot_adds_their_intelligence_against_being_commanded(system, modifications, bonus):
    foe = {"crew": crew(modifiers={"int": 3}), "modifications": modifications}
    assert armed(system, foe=foe).act(system, 10).totals == [10 + bonus]


@pytest.mark.book("EMP Device", "Braced for EMP")
def test_an_emp_stuns_its_own_ship_which_restarts_with_advantage():
    battle = armed("EMP Device", third=True).act("EMP Device", 1, 20, target=FOE, others=(THIRD,))
    assert "Overloaded" in effects(battle.hero)
    assert "Overloaded" not in effects(battle.act("Restart the Ship", 1, 13).hero)


@pytest.mark.parametrize("system", [case("Communications Suppressor, Mk I"), case("Threatening Hardware")])
@pytest.mark.book("Unjammable", "Unafraid")
def test_a_ship_that_has_saved_is_proof_against_it(system):
    assert "Foe" in armed(system).act(system, 20).refusal(Action(HERO, system))


@pytest.mark.book("Remote Override, Makeshift", "Silenced")
def test_a_remote_ship_that_is_silenced_is_out_of_control():
    name = "Communications Suppressor, Mk I"
    foe = {"modifications": ["Remote Override, Makeshift"], "crew": LONE_PILOT}
    battle = pair({"modifications": [name]}, foe, gambits="off").next().act(name, 1)
    assert effects(battle.foe) == ["Silenced", "Disabled"]
