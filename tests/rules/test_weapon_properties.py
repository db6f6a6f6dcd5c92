import pytest

from bot.imports.ship_file import read_weapon
from bot.rules.combat.attacks import Attack
from bot.rules.rolls.checks import Check
from tests.rules.battle import FOE, HERO, gun, shootout


def armed(weapon, foe=None, **hero):
    return shootout({"weapons": [weapon], **hero}, foe)


def ionized():
    return armed(gun("ionizing")).play(Attack(HERO), 10, 1, 12)


def test_ammunition_is_spent_by_hits_and_misses_until_it_runs_out():
    battle = armed(gun("ammo 2")).play(Attack(HERO), 1).next_round().play(Attack(HERO), 10, 3).next_round()
    assert "0 of the 1 ammunition" in battle.refusal(Attack(HERO))


@pytest.mark.parametrize(("mode", "left"), [("rapid", 2), ("burst", 1)])
def test_a_rapid_or_burst_shot_spends_its_number(mode, left):
    battle = armed(gun("ammo 5", "rapid 3", "burst 4")).play(Attack(HERO, mode=mode), 20).next_round()
    assert battle.rounds_left(0) == left
    assert (battle.allows(Attack(HERO, mode=mode)), battle.allows(Attack(HERO))) == (False, True)


@pytest.mark.parametrize(
    ("weapon", "rounds"),
    [
        (gun("rapid 4"), None),
        (gun(category="tertiary"), 4),
        (gun(category="quaternary"), 4),
        (read_weapon(gun(name="Cluster bomb", category="tertiary"), "medium"), 12),
        (gun("ammo 7", category="tertiary"), 7),
    ],
)
def test_ordnance_has_four_rounds_or_twelve_for_clusters_unless_stated(weapon, rounds):
    assert armed(weapon).rounds_left(0) == rounds


@pytest.mark.parametrize(("face", "dice", "hull"), [(17, (), 100), (18, (3, 4), 93)])
def test_keen_widens_the_critical_range(face, dice, hull):
    battle = armed(gun("keen 2"), {"defense": 30})
    assert battle.play(Attack(HERO, on_crit="damage"), face, *dice).foe.hull == hull


@pytest.mark.parametrize(("strength", "added"), [(8, -1 + 1), (10, 0 + 1), (16, 3 + 2), (18, 4 + 2)])
def test_heavy_adds_half_of_strength_rounded_up_and_at_least_one(strength, added):
    assert armed(gun("heavy"), str=strength).play(Attack(HERO), 10, 5).foe.hull == 95 - added


def test_heavy_adds_nothing_without_an_attack_roll():
    assert armed(gun("heavy", "burst 1")).play(Attack(HERO, mode="burst"), 1, 5).foe.hull == 95


@pytest.mark.parametrize(("scores", "best"), [({"str": 18, "wis": 12}, 4), ({"str": 12, "wis": 16}, 3)])
def test_saturate_uses_the_better_of_strength_and_wisdom_to_hit_and_for_the_dc(scores, best):
    assert armed(gun("saturate"), **scores).play(Attack(HERO), 2).totals == [2 + best + 2]
    battle = armed(gun("saturate", "burst 1"), **scores).play(Attack(HERO, mode="burst"), 20)
    assert f"DC {8 + best + 2}" in battle.told


@pytest.mark.parametrize(("score", "faces", "total"), [(12, (7, 2), 4), (13, (7,), 9)])
def test_a_weapon_is_at_disadvantage_under_its_constitution(score, faces, total):
    assert armed(gun("constitution 13"), con=score).play(Attack(HERO), *faces).totals == [total]


def test_homing_gives_disadvantage_on_the_save():
    assert armed(gun("homing", save="dex")).play(Attack(HERO), 18, 3, 4).totals == [3]


def test_a_fixed_dc_ignores_the_ship_and_its_gunner():
    assert "DC 9" in armed(gun("dc 9", save="dex"), wis=20).play(Attack(HERO), 9, 4).told


@pytest.mark.parametrize(
    ("mode", "faces", "hull"),
    [("rapid", (7, 3, 4), 92), ("rapid", (8,), 100), ("burst", (7, 3), 96), ("burst", (8,), 100)],
)
def test_rapid_and_burst_are_a_dexterity_save_for_no_damage_and_rapid_rolls_twice(mode, faces, hull):
    battle = armed(gun("rapid 2", "burst 2"), {"dex": 14, "armor": "reinforced"}, str=12)
    assert battle.play(Attack(HERO, mode=mode), *faces).foe.hull == hull


def test_a_weapon_has_only_the_modes_that_it_lists():
    assert "no rapid mode" in armed(gun("burst 2")).refusal(Attack(HERO, mode="rapid"))


def test_an_auto_weapon_has_no_normal_shot_and_bursts_by_default():
    battle = armed(gun("auto", "rapid 2", "burst 2", save="con"))
    assert "burst or rapid" in battle.refusal(Attack(HERO, mode="normal"))
    assert "(burst) at Foe. Its Speed save" in battle.play(Attack(HERO), 20).told


@pytest.mark.parametrize(("face", "expected"), [(10, True), (11, False)])
def test_an_ionizing_hit_forces_a_constitution_save_at_thirteen(face, expected):
    assert armed(gun("ionizing"), {"con": 14}).play(Attack(HERO), 10, 1, face).foe.has("Ionized") == expected


def test_a_larger_target_has_advantage_against_being_ionized():
    assert not armed(gun("ionizing"), {"size": "large"}).play(Attack(HERO), 10, 1, 2, 13).foe.has("Ionized")


@pytest.mark.parametrize(("faces", "expected"), [((9, 4, 1), True), ((10, 4), False)])
def test_an_ionizing_save_weapon_ionizes_only_after_a_failed_save(faces, expected):
    assert armed(gun("ionizing", save="dex")).play(Attack(HERO), *faces).foe.has("Ionized") == expected


def test_an_ionized_ship_has_disadvantage_on_attacks_and_checks_but_not_on_saves():
    battle = ionized().turn_of(FOE)
    assert battle.play(Attack(FOE), 18, 3).totals == [5]
    assert battle.play(Check(FOE, "speed"), 18, 3).totals == [3]
    assert battle.play(Check(FOE, "dex save"), 18).totals == [18]


def test_a_ship_stays_ionized_for_ten_rounds():
    battle = ionized()
    assert [battle.next_round().foe.has("Ionized") for _ in range(10)] == [True] * 9 + [False]


@pytest.mark.parametrize(("face", "still"), [(12, True), (13, False)])
def test_purge_is_a_constitution_save_at_thirteen_that_ends_it(face, still):
    assert ionized().turn_of(FOE).act("Purge", face, ship=FOE).foe.has("Ionized") == still


def test_other_properties_are_left_to_the_table():
    assert armed(gun("overheat 1", "dire 1", "hidden")).play(Attack(HERO), 10, 1).foe.hull == 99


@pytest.mark.parametrize(
    ("size", "category", "target", "faces", "kept"),
    [
        ("huge", "secondary", "medium", (7, 2), 2),
        ("gargantuan", "secondary", "large", (7, 2), 2),
        ("huge", "secondary", "huge", (7,), 7),
        ("huge", "primary", "tiny", (7,), 7),
        ("large", "secondary", "tiny", (7,), 7),
    ],
)
def test_a_capital_ships_secondary_weapons_are_at_disadvantage_against_lesser_ships(
    size, category, target, faces, kept
):
    battle = armed(gun(category=category), {"size": target}, size=size)
    assert battle.play(Attack(HERO), *faces).totals == [kept + 2]


@pytest.mark.parametrize("target", ["tiny", "small"])
def test_a_capital_ships_secondary_weapons_cannot_fire_at_the_smallest(target):
    battle = armed(gun(category="secondary"), {"size": target}, size="huge")
    assert "primary weapon" in battle.refusal(Attack(HERO))


@pytest.mark.parametrize(("scores", "faces", "total"), [({}, (5,), 7), ({"str": 12}, (5, 3), 5)])
def test_a_ship_of_four_numbers_is_never_too_frail_for_its_gun(scores, faces, total):
    battle = shootout({"weapons": [gun("constitution 11")], **scores})
    assert battle.play(Attack(HERO), *faces).totals == [total]
