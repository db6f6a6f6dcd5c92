import pytest

from bot.imports.ship_file import read_sheet


def ship(**fields):
    return read_sheet({"name": "Test", **fields})


def test_the_example_in_the_book_comes_out():
    sheet = ship(size="medium", con=12, str=14, shield="fortress")
    assert (sheet.max_hull, sheet.max_shields, sheet.regeneration) == (33, 57, 5)
    upgraded = sheet.revised(tier=1, abilities=sheet.abilities | {"str": 16})
    assert (upgraded.max_hull, upgraded.max_shields) == (39, 76)


@pytest.mark.parametrize(
    ("size", "initiative", "dice", "hull", "shots", "suites"),
    [
        ("tiny", 11, 2, 4 + 3 + 2 * 2, 3, 0),
        ("small", 10, 4, 6 + 3 * 4 + 4 * 2, 3, 1),
        ("medium", 9, 6, 8 + 5 * 5 + 6 * 2, 5, 5),
        ("large", 8, 8, 10 + 7 * 6 + 8 * 2, 8, 7),
        ("huge", 7, 11, 12 + 10 * 7 + 11 * 2, 6, 12),
        ("gargantuan", 6, 13, 20 + 12 * 11 + 13 * 2, 9, 18),
    ],
)
def test_size_sets_initiative_dice_hull_shots_and_suites(size, initiative, dice, hull, shots, suites):
    sheet = ship(size=size, tier=1, str=16, dex=12, con=14)
    assert (sheet.initiative, sheet.hit_dice, sheet.max_hull) == (initiative, dice, hull)
    assert (sheet.shots, sheet.suites) == (shots, suites)


def test_the_feeblest_ship_has_one_hull_one_shot_and_no_suites():
    sheet = ship(size="small", str=1, con=1)
    assert (sheet.max_hull, sheet.shots, sheet.suites) == (1, 1, 0)


@pytest.mark.parametrize(
    ("shield", "points", "regeneration"),
    [("none", 0, 0), ("directional", 28, 8), ("fortress", 42, 5), ("quick-charge", 18, 12)],
)
def test_the_generator_scales_shields_and_regeneration(shield, points, regeneration):
    sheet = ship(shield=shield)
    assert (sheet.max_shields, sheet.regeneration) == (points, regeneration)


@pytest.mark.parametrize(("armor", "defense"), [("lightweight", 14), ("deflection", 12), ("reinforced", 10)])
def test_armor_caps_dexterity_in_defense_but_never_in_speed(armor, defense):
    sheet = ship(armor=armor, dex=18)
    assert (sheet.base_defense, sheet.speed) == (defense, 4)


def test_defense_gains_from_the_second_tier_on_and_from_bonuses():
    assert [ship(tier=tier).base_defense for tier in range(6)] == [10, 10, 11, 12, 13, 14]
    assert ship(bonuses={"defense": 2}).base_defense == 12


def test_stated_figures_replace_the_derived_ones():
    sheet = ship(hull=20, shields=7, defense=17, ram_damage="4d4", dex=20, bonuses={"defense": 1})
    assert (sheet.max_hull, sheet.max_shields, sheet.base_defense, str(sheet.ram_pool)) == (20, 7, 17, "4d4")


def test_a_stated_hull_follows_a_change_of_constitution():
    assert ship(hull=20).revised(abilities={"con": 14}).max_hull == 20 + 2 * 5


def test_a_default_crew_has_a_gunner_for_each_shot_that_its_weapons_can_take():
    def seats(**fields):
        return [member.seat for member in ship(str=14, **fields).complement]

    assert seats(size="small", weapons=["Laser cannon"] * 2) == ["pilot"]
    assert seats(weapons=["Laser cannon"]) == ["pilot", "engineer", "gunner"]
    assert seats(weapons=["Laser cannon"] * 5).count("gunner") == 3
