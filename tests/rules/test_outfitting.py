"""What installing, removing and upgrading do to a sheet. The figures are worked from chapters 3 and 4."""

import pytest

from bot.imports.edits import edited, new_ship
from bot.imports.modifications import installable, warnings, with_modification, without_modification
from bot.imports.ship_file import read_sheet, write_ship
from bot.imports.upload import import_ship
from bot.rules.outfitting.fitted import at_rest
from bot.rules.outfitting.limits import room_in
from bot.rules.outfitting.upgrades import Question, upgrade
from bot.rules.packs.fittings import mounts
from bot.rules.packs.ruleset import core_rules
from bot.rules.refusal import Refusal


def ship(**fields):
    return read_sheet({"name": "Kestrel", "size": "small"} | fields)


def add(sheet, *names, **options):
    for name in names:
        sheet = with_modification(sheet, name, (), **options)
    return sheet


def warned(sheet, name):
    return " ".join(warnings(sheet, add(sheet, name), ()))


def upgraded(sheet, *labels):
    codes = []
    for label in labels:
        codes += [answer.code for answer in upgrade(sheet, (), codes).next.answers if answer.label == label]
    chosen, done = upgrade(sheet, (), codes)
    assert len(chosen) == len(labels)
    assert not isinstance(done, Question), done
    return done


def test_each_modification_that_changes_figures_changes_them_back():
    sheets = ship(size="huge", tier=4, con=13, str=13), ship(tier=4, hull=40, shields=9, defense=15, dex=13)
    changing = [each for each in installable(core_rules()) if each.outfit and not each.outfit.installs]
    assert len(changing) > 40
    for feature in changing:
        scores = next(each for each in ("cha", "wis") if each not in feature.outfit.raises)
        for sheet in sheets:
            fitted = add(sheet, feature.name, scores=scores if feature.outfit.improves else None)
            assert fitted.revised(modifications=()) != sheet, feature.name
            assert without_modification(fitted, feature.name, ()) == sheet, feature.name
            assert (
                import_ship(write_ship(fitted, "toml").encode(), "k.toml").sheet.abilities == fitted.abilities
            )


def test_a_stated_defense_hull_and_shields_follow():
    sheet = ship(dex=13, con=11, str=11, shield="directional", defense=15, hull=30, shields=20)
    sheet = add(sheet, "Thrusters Mk 1", "Lightweight Plating, Mark I", "Frame, Mk I", "Reactor, Mk I")
    assert (sheet.base_defense, sheet.max_hull, sheet.max_shields) == (17, 33, 23)


def test_a_file_has_its_modifications_in_its_figures_already():
    sheet = ship(str=13, role="Attack Fighter", reactor="fuel cell", modifications=["Reactor, Mk I"])
    assert (sheet.abilities["str"], sheet.armor) == (13, "lightweight")
    assert sheet.modifications == ("Reactor, Mk I", "Role: Attack Fighter", "Fuel Cell Reactor")
    assert edited(sheet, {"tier": 3}).abilities["str"] == 13
    assert without_modification(sheet, "Reactor Mk I", ()).abilities["str"] == 12


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"role": "Bombardier"}, "No role is called"),
        ({"reactor": "ionization", "modifications": ["Fuel Cell Reactor"]}, "a ship has one reactor"),
        ({"crew": [{"name": "Ila", "seat": "pilot", "deployments": {"cook": 1}}]}, "should be Coordinator"),
        ({"crew": [{"name": "Ila", "seat": "pilot", "deployments": {"pilot": 6}}]}, "a rank, 0 to 5"),
        ({"crew": [{"name": "Ila", "seat": "pilot", "deployments": "pilot"}]}, "a table of ranks"),
    ],
)
def test_a_files_faults_are_named(fields, fault):
    with pytest.raises(Refusal, match=fault):
        ship(**fields)


@pytest.mark.parametrize(("stated", "rank"), [({}, 4), ({"rank": 1}, 1)])
def test_a_files_crew_have_deployments_and_modifiers_and_read_back(stated, rank):
    ila = {
        "name": "Ila",
        "seat": "pilot",
        "deployments": {"Gunner": "3", "pilot": 1},
        "modifiers": {"Charisma": 3},
    }
    sheet = ship(crew=[ila | stated])
    [pilot] = sheet.crew
    assert (pilot.features, pilot.rank) == (("Gunner Deployment 3", "Pilot Deployment 1"), rank)
    assert pilot.modifiers == {"cha": 3}
    assert import_ship(write_ship(sheet, "toml").encode(), "k.toml").sheet == sheet


def test_a_choice_of_score_is_required_and_kept_for_removal():
    for scores in (None, "str", "dex, wis"):
        with pytest.raises(Refusal, match="1 other score of your choice, by -1"):
            add(ship(), "Reactor, Makeshift", scores=scores)
    sheet = add(ship(), "Reactor, Makeshift", scores="Wisdom")
    assert (sheet.abilities["str"], sheet.abilities["wis"]) == (11, 9)
    assert sheet == add(ship(), "Reactor, Makeshift (Wis)")


def test_a_role_brings_its_score_armor_and_equipment_and_replaces_the_last():
    bomber = new_ship(None, {"name": "Kestrel", "role": "bomber"})
    assert (bomber.size, bomber.abilities["wis"], bomber.armor) == ("small", 11, "deflection")
    scout = add(bomber, "Scout")
    assert (scout.abilities["wis"], scout.abilities["int"], scout.armor) == (10, 11, "lightweight")
    assert scout.modifications == ("Role: Scout", "Ionization Reactor", "Distributed Power Coupling")
    assert add(scout, "Role: Scout").abilities == scout.abilities
    assert add(scout, "Fuel Cell Reactor").modifications[1:] == (
        "Distributed Power Coupling",
        "Fuel Cell Reactor",
    )


def test_a_figure_that_is_given_beside_a_role_is_final():
    sheet = new_ship(
        None, {"name": "K", "role": "Bomber", "wis": 14, "armor": "reinforced", "coupling": "direct"}
    )
    assert (sheet.abilities["wis"], sheet.armor, sheet.modifications[-1]) == (
        14,
        "reinforced",
        "Direct Power Coupling",
    )


def test_what_a_tier_brings_comes_and_goes_with_it():
    huge = add(ship(size="huge", tier=2), "Role: Juggernaut", "Role Spec: Juggernaut")
    assert huge.max_hull == 12 + 12 * 7 + 2 * 13
    higher = upgraded(huge, "Wisdom +2")
    assert (higher.max_hull, [gun.name for gun in higher.weapons]) == (
        12 + 14 * 7 + 2 * 15,
        ["Capital railgun"],
    )
    assert edited(higher, {"tier": 2}).weapons == ()


def test_an_upgrade_asks_for_each_choice_and_a_lower_tier_takes_back_the_paragons():
    sheet = add(ship(size="medium", tier=3, defense=14), "Role: Yacht", "Role Spec: Courier")
    sheet = upgraded(sheet, "Role Mastery: Gunship", "Dexterity +2")
    assert (sheet.tier, sheet.abilities["dex"], sheet.base_defense) == (4, 12, 16)
    sheet = upgraded(sheet, "Strength +2", "Wisdom +2", "Strength +1, Charisma +1")
    assert [sheet.abilities[each] for each in ("str", "wis", "cha")] == [13, 12, 12]
    lower = edited(sheet, {"tier": 4})
    assert (lower.abilities["str"], lower.abilities["wis"], lower.modifications) == (
        11,
        10,
        sheet.modifications[:-1],
    )
    with pytest.raises(Refusal, match="the highest"):
        upgrade(sheet, (), [])


@pytest.mark.parametrize(
    ("fields", "name", "warning"),
    [
        ({}, "Scanner, Mk II", "Scanner, Mk II needs Scanner, Mk I."),
        ({}, "Casino", "needs size ≥ large"),
        ({}, "Armory", "uses 1 suite, and has 0"),
        ({"size": "tiny", "modifications": ["Hardpoint"] * 10}, "Hardpoint", "uses 11 slots, and has 10"),
        ({"modifications": ["Navcomputer"]}, "Navcomputer", "taken only once, and this makes 2"),
        ({"dex": 22}, "Thrusters, Mk I", "Dexterity 23 is over its maximum of 22"),
        ({}, "Expanded Payload", "until the ship has a tertiary or quaternary weapon"),
        ({"tier": 2, "bonuses": {"attack": 1}}, "Role Spec: Attack Fighter", "its flat attack bonus"),
    ],
)
def test_a_breach_is_warned_of(fields, name, warning):
    assert warning in warned(ship(**fields), name)


def test_what_the_book_allows_is_not_warned_of():
    assert warned(ship(modifications=["Hardpoint"]), "Hardpoint") == ""
    assert warned(ship(str=20, modifications=["Reactor, Mk IV"]), "Reactor, Mk V") == ""


def test_only_what_is_installed_from_the_five_categories_takes_room():
    sheet = add(ship(size="medium", tier=2), "Freighter", "Role Spec: Freighter", "Armory", "Navcomputer")
    assert list(map(str, room_in(at_rest(sheet, ())))) == ["slots 2/30", "suites 1/3"]
    with pytest.raises(Refusal, match="comes with Kestrel's role"):
        without_modification(sheet, "Storage Compartment", ())


def test_a_weapons_modification_goes_on_the_weapon_named():
    sheet = ship(weapons=["Twin laser cannon", "Laser cannon", "Proton torpedo"])
    assert mounts(core_rules(), add(sheet, "Gauss Rounds", weapon="laser cannon")) == {1: ("Gauss Rounds",)}
    assert add(sheet, "gauss rounds (twin)").modifications == ("Gauss Rounds (Twin laser cannon)",)
    with pytest.raises(Refusal, match="Proton torpedo is none"):
        add(sheet, "Gauss Rounds", weapon="Proton")
    with pytest.raises(Refusal, match="takes no weapon"):
        add(sheet, "Navcomputer", weapon="Proton")
