"""Chapter 4: the systems that force a save, or deal damage without one."""

import pytest

from bot.rules.gm.moves import Harm, Heal, SetCrosshairs
from bot.rules.round.actions import Action
from bot.rules.ships.rests import Rest
from bot.rules.ships.ship import ALLIES
from bot.rules.visibility.view import View
from tests.book.modified import SCORES, armed, case, effects, fitted, lost
from tests.rules.battle import ANN, FOE, HERO, THIRD, duel, pair

LARGE = {"size": "large"}
TRACTOR_FED = ("Pressor Field Generator", "Pressor Lensing")

# The save and its DC; the dice; the Hull lost on a failure and on a success, with each die at its highest;
# and what a failure leaves. A hull halves lightning.
SAVES = [
    case("Carbonite Launcher, Mk I", "Constitution", 13, [6] * 2, 12, 6, ["Slowed"]),
    case("Carbonite Launcher, Mk II", "Speed", 13, [6] * 3, 18, 9, ["Slowed"]),
    case("Carbonite Launcher, Mk III", "Speed", 13, [8] * 2 + [6] * 4, 40, 20, []),
    case("Carbonite Launcher, Mk V", "Constitution", 13, [6] * 8, 68, 34, ["Frozen"]),
    case("Electrical Dischargers", "Speed", 14, [6] * 3, 9, 0, []),
    case("Electromagnetic Scrambler, Mk I", "Wisdom", 17, [6] * 3, 9, 0, []),
    case("Electromagnetic Scrambler, Mk II", "Wisdom", 17, [], 0, 0, ["Scrambled"]),
    case("Electromagnetic Scrambler, Mk III", "Wisdom", 17, [], 0, 0, ["Confused"]),
    case("Electromagnetic Scrambler, Mk IV", "Wisdom", 17, [], 0, 0, ["Confused"]),
    case("Electromagnetic Scrambler, Mk V", "Wisdom", 17, [], 0, 0, ["Blacked Out"]),
    case("Gravitic Polarization Beam", "Constitution", 15, [8] * 8, 64, 32, []),
    case("Gravity Slice", "Speed", 15, [6] * 8, 48, 24, []),
    case("Hyperspace Pulsemass Generator", "Constitution", 15, [8] * 3, 24, 12, ["Slowed"]),
    case("Interdiction Drive", "Strength", 14, [], 0, 0, ["Slowed"]),
    case("Junk Disposal", "Speed", 11, [6], 6, 0, ["Shocked"]),
    case("Pressor Field Generator", "Strength", 15, [6] * 3, 18, 9, []),
    case("Pressor Lensing", "Constitution", 15, [8] * 5, 40, 20, ["Tractored"]),
    case("Repulsor Ray", "Constitution", 15, [6] * 8, 48, 24, ["Shocked"]),
    case("Ship Slicer, Mk III", "Intelligence", 17, [], 0, 0, ["Disabled"]),
    case("Ship Slicer, Mk IV", "Intelligence", 17, [], 0, 0, ["Locked Out"]),
    case("Super-Heavy Ion Cannon", "Constitution", 14, [], 0, 0, ["Overloaded"]),
    case("Tibanna Gas Projector, Mk I", "Speed", 11, [], 0, 0, ["Ionized"]),
    case("Tibanna Gas Projector, Mk II", "Speed", 11, [6] * 3, 18, 9, []),
    case("Tibanna Gas Projector, Mk III", "Speed", 11, [8] * 3, 24, 12, []),
    case("Tibanna Gas Projector, Mk IV", "Speed", 11, [8] * 5, 40, 20, []),
    case("Tibanna Gas Projector, Mk V", "Speed", 11, [10] * 7, 70, 35, []),
    case("Tractor Beam", "Strength", 15, [], 0, 0, ["Tractored"]),
    case("Tractor Beam Heavy Capacitors", "Strength", 15, [], 0, 0, []),
    case("Warhead Launcher", "Speed", 12, [6] * 40, 240, 120, ["Shocked"]),
    case("EMP Device", "Constitution", 14, [], 0, 0, ["Overloaded"]),
    # These three are 8 + a skill: Charisma's 7, and proficiency once or, for an expert, twice.
    case("Communications Suppressor, Mk I", "Charisma", 17, [], 0, 0, ["Silenced"]),
    case("Sensor Dampener", "Wisdom", 15, [], 0, 0, ["Dampened"]),
    case("Threatening Hardware", "Wisdom", 19, [], 0, 0, ["Frightened"]),
]
LEFT_BY_A_SUCCESS = {
    "Carbonite Launcher, Mk V": ["Stunned"],
    "Hyperspace Pulsemass Generator": ["Slowed"],
    "Communications Suppressor, Mk I": ["Unjammable"],
    "Threatening Hardware": ["Unafraid"],
}


def ready(name, **fields):
    return armed(name, *["Tractor Beam"] * (name in TRACTOR_FED), **fields)


@pytest.mark.parametrize(("name", "save", "dc", "dice", "full", "saved", "left"), SAVES)
def test_a_save_decides_it(name, save, dc, dice, full, saved, left):
    failed = ready(name).act(name, dc - 1, *dice)
    assert (failed.step.rolls[0].label, lost(failed.foe), effects(failed.foe)) == (f"{save} save", full, left)
    assert f"DC {dc}" in failed.told
    assert "DC" not in failed.told_to(View(failed.encounter, [FOE]))

    passed = ready(name).act(name, dc, *dice if saved else ())
    assert (lost(passed.foe), effects(passed.foe)) == (saved, LEFT_BY_A_SUCCESS.get(name, []))


@pytest.mark.parametrize(
    ("name", "faces", "tier", "uses", "rest"),
    [
        case("Junk Disposal", [20], 0, 1, "recharge"),
        case("Electrical Dischargers", [20], 2, 2, "recharge"),
        case("Interdiction Drive", [20], 1, 1, "recharge"),
        case("Tractor Beam", [20], 2, 2, "recharge"),
        case("Buzz Droid Cloud", [1] * 4, 2, 2, "refit"),
        case("Warhead Launcher", [20] + [1] * 40, 3, 1, "refit"),
    ],
)
def test_its_uses_return_with_the_rest_that_the_book_names(name, faces, tier, uses, rest):
    battle, use = armed(name, tier=tier), Action(HERO, name)
    for _ in range(uses):
        battle.play(use, *faces)
    assert f"A {rest} restores" in battle.refusal(use)
    assert battle.play(Rest(HERO, "recharge")).allows(use) == (rest == "recharge")
    assert battle.play(Rest(HERO, "refit")).allows(use)


@pytest.mark.parametrize(
    ("name", "others"),
    [
        case("Super-Heavy Ion Cannon", ["Super-Heavy Ion Cannon"]),
        case("Tractor Beam", ["Tractor Beam"]),
        case("Tractor Beam", ["Pressor Lensing"]),
    ],
)
def test_each_further_one_is_one_more_use(name, others):
    battle = armed(name, *others, tier=1).act(name, 20).act(name, 20)
    assert "left" in battle.refusal(Action(HERO, name))


@pytest.mark.book("Tibanna Gas Projector, Mk II")
def test_an_area_rolls_its_damage_once_and_each_ship_saves_for_itself():
    name = "Tibanna Gas Projector, Mk II"
    battle = armed(name, third=True).act(name, 1, 6, 5, 4, 20, target=FOE, others=(THIRD,))
    assert (lost(battle.foe), lost(battle[THIRD])) == (15, 7)


@pytest.mark.parametrize("name", [case("Interdiction Drive"), case("Super-Heavy Ion Cannon")])
@pytest.mark.parametrize(("size", "edge"), [("tiny", "disadvantage"), ("large", None), ("huge", "advantage")])
def test_two_sizes_of_difference_are_an_edge_on_the_save(name, size, edge):
    battle = armed(name, foe={"size": size}).act(name, *[20] * (2 if edge else 1))
    assert battle.step.rolls[0].edge == edge


@pytest.mark.book("Buzz Droid Cloud")
def test_buzz_droids_tear_at_the_hull_past_the_shields():
    battle = armed("Buzz Droid Cloud", foe={"shields": 20}).act("Buzz Droid Cloud", 4, 4, 3, 2)
    assert (battle.foe.shields, lost(battle.foe)) == (20, 13)


@pytest.mark.book("Carbonite Launcher, Mk IV")
def test_the_icy_fog_allows_no_save_and_slows_through_the_targets_turn():
    battle = armed("Carbonite Launcher, Mk IV").act("Carbonite Launcher, Mk IV", 6, 6, 6, 6)
    assert (lost(battle.foe), effects(battle.turn_of(FOE).foe)) == (24, ["Slowed"])
    assert effects(battle.next().foe) == []


@pytest.mark.book("Carbonite Launcher, Mk V")
def test_a_ship_that_carbonite_brings_to_0_shatters_although_players_fly_it():
    name = "Carbonite Launcher, Mk V"
    battle = pair({"modifications": [name]}, {"hull": 20, "owner": ANN}, gambits="off").next()
    assert battle.act(name, 1, *[1] * 8).foe.status == "destroyed"


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        case("Electromagnetic Scrambler, Mk I", 3),
        case("Gravity Slice", 8),
        case("Pressor Field Generator", 3),
        case("Tractor Beam Heavy Capacitors", 0),
    ],
)
def test_a_ship_that_is_pushed_loses_its_crosshairs(name, dice):
    battle = duel({"modifications": [name, "Tractor Beam"], **SCORES}, contest=(1, 20)).turn_of(HERO)
    assert battle.foe.crosshairs == [HERO]
    assert battle.act(name, 1, *[1] * dice).foe.crosshairs == []


@pytest.mark.book("Pressor Beam Generator")
def test_a_pressor_beam_throws_only_a_ship_two_sizes_smaller():
    fit = ("Pressor Beam Generator", "Tractor Beam")
    assert "two sizes smaller" in armed(*fit, **LARGE).refusal(Action(HERO, fit[0]))
    assert "3d8 kinetic" in armed(*fit, foe={"size": "small"}, **LARGE).act(fit[0]).told


@pytest.mark.book("Two-Wave Gravshock", "Gravshock", "Wracked")
def test_a_gravshock_leaves_a_hull_point_and_what_it_took_cannot_be_mended():
    name = "Two-Wave Gravshock"
    assert "Large or larger" in armed(name).refusal(Action(HERO, name))
    assert lost(armed(name, foe=LARGE).act(name, 15, *[6] * 14).foe) == 42
    assert armed(name, foe={"hull": 60, **LARGE}).act(name, 14, *[6] * 14).foe.hull == 1

    battle = armed(name, foe=LARGE).play(Harm(FOE, "30")).act(name, 14, *[6] * 14)
    assert lost(battle.play(Heal(FOE, "200")).foe) == 84


@pytest.mark.book("Mining Laser")
@pytest.mark.parametrize(("faces", "damage"), [((12,), 0), ((13, 8), 12)])
def test_a_mining_laser_is_a_boost_check_against_a_defense_that_stays_secret(faces, damage):
    battle = armed("Mining Laser", foe={"defense": 17}).act("Mining Laser", *faces)
    assert lost(battle.foe) == damage
    assert "DC 17" in battle.told
    assert "DC" not in battle.told_in_public


@pytest.mark.book("Mining Laser")
def test_touching_a_ship_takes_crosshairs():
    battle = duel({"modifications": ["Mining Laser"]}, contest=(1, 20)).turn_of(HERO)
    assert "needs Crosshairs" in battle.refusal(Action(HERO, "Mining Laser"))
    assert battle.play(SetCrosshairs(HERO, FOE)).allows(Action(HERO, "Mining Laser"))


@pytest.mark.book("Self-Destruct Mechanism")
def test_self_destruction_deals_each_hull_die_with_strength():
    # A Medium ship has five d8s at tier 0, and eight at tier 3.
    battle = armed("Self-Destruct Mechanism").act("Self-Destruct Mechanism", *[8] * 8)
    assert (lost(battle.foe), battle.hero.status) == (8 * (8 + 4), "destroyed")


@pytest.mark.book("Shield Disruptor", "Disrupted")
def test_a_disruptor_takes_two_shield_dice_and_halves_regeneration_until_it_is_thrown_off():
    foe = {"shields": 40, "shield": "directional"}
    battle = armed("Shield Disruptor", foe=foe).act("Shield Disruptor", 10, 16, 8, 7)
    assert battle.foe.shields == 25
    assert battle.turn_of(FOE).foe.shields == 25 + 8 // 2
    assert effects(battle.act("Retune the Shields", 17, 10, ship=FOE).foe) == ["Disrupted"]
    assert effects(battle.act("Retune the Shields", 18, 10, ship=FOE).foe) == []


@pytest.mark.book("Shield Disruptor")
@pytest.mark.parametrize(("size", "edge"), [("small", "disadvantage"), ("large", "advantage")])
def test_size_is_an_edge_on_the_roll_of_the_disrupted_ship(size, edge):
    battle = armed("Shield Disruptor", foe={"size": size}).act("Shield Disruptor", 1, 20, 20)
    assert [roll.edge for roll in battle.step.rolls] == [None, edge]


@pytest.mark.book("Boarding Pods")
def test_a_boarding_pod_is_dodged_with_disadvantage_against_12():
    battle = armed("Boarding Pods", **LARGE).act("Boarding Pods", 20, 11, 4, 3)
    assert lost(battle.foe) == 7
    assert "droids are aboard Foe" in battle.told


@pytest.mark.book("Electromagnetic Scrambler, Mk V")
def test_the_greatest_scrambler_strikes_friends_too():
    name = "Electromagnetic Scrambler, Mk V"
    battle = fitted(name, third=ALLIES).act(name, 20, 1)
    assert [effects(battle[id_]) for id_ in (HERO, FOE, THIRD)] == [[], [], ["Blacked Out"]]
