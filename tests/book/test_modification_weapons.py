"""Chapter 4: the weapon systems."""

import pytest

from bot.rules.ships.ship import ENEMIES
from tests.book.modified import LONE_PILOT, armed, case, effects, fire, fitted, lost
from tests.rules.battle import FOE, HERO, THIRD, crew, duel, gun

MISSILE = gun(category="tertiary", save="dex", on_save="none")
LINK = "Fire-Linked Mounting"

ROUNDS = [
    case("Blinding Rounds", "fire", "Blinded"),
    case("Ionizing Rounds", "energy", "Ionized"),
    case("Shocking Rounds", "kinetic", "Shocked"),
    case("Stunning Rounds", "ion", "Stunned"),
]


@pytest.mark.parametrize(("name", "kind", "condition"), ROUNDS)
def test_special_rounds_force_a_save_after_a_telling_hit(name, kind, condition):
    def left_by(*faces, weapon=None, forced, **options):
        battle = armed(name, weapons=[(weapon or gun()) | {"damage_type": kind}])
        return effects(fire(battle, *faces, *[13] * forced, **options).foe) == [condition] * forced

    on_both_dice, on_a_critical = name != "Stunning Rounds", name != "Blinding Rounds"
    assert left_by(15, 1, forced=False)
    assert left_by(15, 2, 1, edge="advantage", forced=False)
    assert left_by(15, 5, 1, edge="advantage", forced=on_both_dice)
    assert left_by(12, 5, 1, weapon=MISSILE, edge="advantage", forced=on_both_dice)
    assert left_by(20, 1, 1, on_crit="damage", forced=on_a_critical)
    assert left_by(1, 1, weapon=MISSILE, forced=on_a_critical)


@pytest.mark.parametrize(("name", "kind", "condition"), ROUNDS)
@pytest.mark.parametrize(("size", "saves"), [("small", False), ("large", True)])
def test_size_is_an_edge_against_special_rounds_which_last_a_round(name, kind, condition, size, saves):
    battle = armed(name, weapons=[MISSILE | {"damage_type": kind}], foe={"size": size})
    fire(battle, 1, 1, 1, 13, 14, edge="advantage")
    assert effects(battle.foe) == [condition] * (not saves)
    assert effects(battle.next().turn_of(HERO).foe) == []


@pytest.mark.book("Ionizing Rounds")
def test_a_round_of_ionization_does_not_cut_short_a_minute_of_it():
    battle = armed("Ionizing Rounds", weapons=[gun("ionizing")])
    fire(battle, 20, 1, 1, 1, 1, on_crit="damage")
    assert effects(battle.next_round().foe) == ["Ionized"]


@pytest.mark.book("Gauss Rounds")
def test_gauss_rounds_reroll_a_1_or_a_2_once_on_their_own_weapon():
    battle = fitted("Gauss Rounds (Other gun)", weapons=[gun(), gun(name="Other gun", damage="3d8")])
    assert lost(fire(battle, 15, 1).foe) == 1
    assert lost(fire(battle, 15, 1, 2, 3, 8, 1, weapon=1).foe) == 1 + 8 + 1 + 3


@pytest.mark.book("Direct Controller")
def test_a_direct_controller_aims_with_the_gunners_dexterity():
    def manned():
        gunner = crew({"modifiers": {"dex": 4}})
        return fitted("Direct Controller", wis=12, crew=gunner, weapons=[gun("burst 2")])

    assert fire(manned(), 2).totals == [2 + 4 + 2]
    assert "DC 14" in fire(manned(), 20, mode="burst").told


@pytest.mark.book("Expanded Payload")
def test_an_expanded_payload_holds_half_as_much_again():
    battle = fitted("Expanded Payload", weapons=[MISSILE, MISSILE], pack="sw5e")
    assert (battle.rounds_left(0), battle.rounds_left(1)) == (12, 8)


@pytest.mark.book("Explosive Payload")
@pytest.mark.parametrize(("face", "damage"), [(16, 4), (17, 0)])
def test_an_explosive_payload_catches_a_wingmate_for_strength(face, damage):
    battle = fitted("Explosive Payload", weapons=[MISSILE], third=ENEMIES, str=18, wis=16)
    assert lost(fire(battle, 2, 8, face)[THIRD]) == damage


@pytest.mark.book("Shield Bleedthrough")
def test_strength_bleeds_through_the_shields():
    foe = fire(armed("Shield Bleedthrough", foe={"shields": 50}), 15, 6).foe
    assert (foe.shields, lost(foe)) == (50 - 6, 4)


@pytest.mark.parametrize(
    ("name", "weapons", "faces", "damage"),
    [
        case(LINK, [gun(), gun()], [15, 5, 15, 5], 8 + 5),
        case("Fire-Linked Primer", [gun(), gun()], [15, 5, 15, 5], 8 + 8),
        case("Fire-Linked Variable Compensator", [gun(), gun(damage="1d6")], [15, 5, 15, 5], 8 + 5),
        case("Fire-Linked Weapon Reinforcement", [gun("constitution 9")] * 2, [15, 5, 15, 5], 8 + 5),
        case("Full Salvo Protocol", [MISSILE] * 2, [2, 5, 2, 5], 5 + 5),
    ],
)
def test_a_bonus_action_fires_a_linked_weapon(name, weapons, faces, damage):
    ship = {"weapons": weapons, "crew": LONE_PILOT, "str": 16, "con": 14}
    battle = fire(fitted(*{LINK, name}, **ship), *faces)
    assert (lost(battle.foe), battle.hero.this_round.bonus_acted) == (damage, ["Pilot"])
    if weapons != [gun(), gun()]:
        assert not fire(fitted(LINK, **ship), *faces[:2]).hero.this_round.bonus_acted


@pytest.mark.book("S-Foils", "Foils Locked")
def test_s_foils_trade_aim_for_speed():
    battle = duel({"modifications": ["S-Foils"]}).turn_of(HERO)
    assert fire(battle, 2).totals == [2 + 2 + 1]
    assert fire(battle.act("S-Foils"), 2, weapon=1).totals == [2 + 2 - 2]
    assert battle.next_round(10, 1).totals == [11, 1]
    assert fire(battle.turn_of(HERO).act("Open the Foils"), 2).totals == [2 + 2 + 1]


@pytest.mark.book("Foils Locked")
def test_locked_foils_do_not_hold_the_turn_open():
    battle = fitted("S-Foils", crew=LONE_PILOT).act("S-Foils").next_round()
    assert fire(battle, 1).encounter.turn == FOE


@pytest.mark.book("Tributary Beam", "spinal")
def test_each_tributary_beam_is_one_more_die_for_the_great_gun():
    battle = fitted(
        "Tributary Beam", "Tributary Beam", size="large", weapons=[gun("spinal", damage="3d12"), gun()]
    )
    assert lost(fire(battle, 15, *[12] * 5).foe) == 60
    assert lost(fire(battle, 15, 1, weapon=1).foe) == 61


@pytest.mark.parametrize("name", [case("Weapon Slave Array"), case("Weapon Slave Array, Mk II")])
def test_a_slave_array_spares_its_weapon_the_helms_disadvantage(name):
    def piloted():
        return fitted(name, pack="sw5e", crew=LONE_PILOT)

    assert fire(piloted(), 2).step.rolls[0].edge is None
    assert fire(piloted(), 2, 2, weapon=1).step.rolls[0].edge == "disadvantage"
