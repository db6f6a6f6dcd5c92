import pytest

from bot.imports.catalogue import default_magazine
from bot.rules.refusal import Refusal
from tests.imports.actors import actor, ammunition, effect, gun, imported, item, launcher
from tests.imports.figures import modes


def test_a_bare_ship_imports_with_nothing_to_report():
    sheet, report = imported(actor())
    assert (sheet.name, sheet.size, sheet.tier, sheet.max_hull, report) == ("Kestrel", "small", 1, 18, "")


def test_a_vehicle_takes_size_and_tier_from_itself_and_skills_from_its_flags():
    relic = item("Small Starship", "feat", flags={"legacyStarshipSize": {"size": "sm", "tier": 0}})
    armory = item("Armory", "loot", flags={"legacyStarshipMod": {"quantity": 1}})
    legacy = {"legacyStarshipActor": {"system": {"skills": {"hid": {"value": 0.5}}}}}
    vehicle = actor(traits={"size": "lg"}, details={"tier": "3"})
    sheet, report = imported(
        vehicle | {"type": "vehicle", "items": [relic, armory], "flags": {"sw5e": legacy}}
    )
    assert (sheet.size, sheet.tier, sheet.modifications, report) == ("large", 3, ("Armory",), "")
    assert sheet.skills == {"hide": "half"}


def test_a_missing_size_and_tier_are_assumed_aloud():
    sheet, report = imported(actor() | {"items": []})
    assert (sheet.size, sheet.tier) == ("medium", 0)
    assert "Medium size and tier 0" in report


def test_foundrys_codes_match_in_any_letter_case():
    shouted = actor(gun("Maul") | {"type": "WEAPON"}, size="SM") | {"type": "Starship"}
    assert imported(shouted) == imported(actor(gun("Maul")))


def test_effects_add_before_they_raise_and_disabled_ones_do_nothing():
    effects = [
        effect("abilities.str.value", 4, "13"),
        effect("abilities.str.value", 2, "+2"),
        effect("abilities.dex.value", 2, "4", disabled=True),
    ]
    sheet, _ = imported(actor(effects=effects))
    assert (sheet.abilities["str"], sheet.abilities["dex"]) == (13, 10)


@pytest.mark.parametrize(
    ("copies", "score"),
    [
        ([], 11),
        ([effect("abilities.con.value", 2, "4", origin="Actor.x.Item.Brace")], 14),
        ([effect("abilities.con.value", 2, "4", origin="Actor.x.Item.Brace", disabled=True)], 10),
    ],
)
def test_an_items_effect_counts_only_when_the_actor_has_no_copy(copies, score):
    brace = item("Brace", "starshipmod", effects=[effect("abilities.con.value", 2, "1")])
    assert imported(actor(brace, effects=copies))[0].abilities["con"] == score


def test_effects_equip_skills_and_saves_and_give_bonuses():
    effects = [
        effect("skills.scn.value", 4, "2"),
        effect("skills.scn.value", 4, "1"),
        effect("abilities.wis.proficient", 4, "1"),
        effect("attributes.prof", 5, "4"),
        effect("attributes.ac.bonus", 2, "1"),
        effect("bonuses.rwak.attack", 0, "1"),
        effect("skills.ast.bonuses.check", 2, "+2"),
    ]
    sheet, _ = imported(actor(effects=effects))
    assert (sheet.skills, sheet.saves, sheet.proficiency) == ({"scan": "expert"}, ("wis",), 4)
    assert sheet.bonuses == {"defense": 1, "attack": 1, "astrogation": 2}


@pytest.mark.parametrize(
    "change",
    [("attributes.ac.bonus", 2, "@prof"), ("abilities.str.value", 0, "2"), ("traits.dr.value", 2, "fire")],
)
def test_an_effect_that_cannot_be_used_is_named_and_changes_nothing(change):
    sheet, report = imported(actor(effects=[effect(*change)]))
    assert sheet == imported(actor())[0]
    assert "Tuning" in report


def test_a_score_driven_out_of_range_is_brought_back_and_reported():
    sheet, report = imported(actor(effects=[effect("abilities.dex.value", 2, "-10")]))
    assert sheet.abilities["dex"] == 1
    assert "from 0 to 1" in report


@pytest.mark.parametrize(("stored", "figures"), [(40, (40, 40, 40)), (0, (18, 18, 10)), (None, (18, 18, 10))])
def test_a_stored_figure_above_zero_wins_over_the_formula(stored, figures):
    attributes = {"hp": {"max": stored, "tempmax": stored}, "ac": {"calc": "flat", "flat": stored}}
    sheet, _ = imported(actor(item("Directional Shield", "equipment", "ssshield"), attributes=attributes))
    assert (sheet.max_hull, sheet.max_shields, sheet.base_defense) == figures


def test_the_equipped_armor_counts_and_renamed_protection_is_known_by_its_rating():
    spare = item("Deflection Armor", "equipment", "starship", equipped=False)
    slab = item("Slab", "equipment", "starship", equipped=True, attributes={"dmgred": {"value": 6}})
    bubble = item("Bubble", "equipment", "ssshield", attributes={"capx": {"value": 0.667}})
    sheet, report = imported(actor(spare, slab, bubble))
    assert (sheet.armor, sheet.shield) == ("reinforced", "quick-charge")
    assert "Deflection Armor" in report


def test_a_catalogue_gun_keeps_what_its_owner_changed():
    tuned = gun(
        "Laser Cannon",
        "2d10 + @mod + 1",
        properties=["keen", "power"],
        flags={"properties": {"keen": 2}},
        attack={"bonus": "1"},
        quantity=2,
    )
    first, second = imported(actor(tuned))[0].weapons
    assert first == second
    assert (first.damage.replace(" ", ""), first.attack_bonus) == ("2d10+1", 1)
    assert first.traits == {"constitution": 11, "overheat": 4, "keen": 2}


@pytest.mark.parametrize(
    "system",
    [
        {"formula": "3d6 + @mod + (@strmod/2)", "properties": ["hvy"]},
        {"formula": "3d6+@mod", "properties": {"hvy": True, "aut": False}},
        {"damage": {"base": {"number": 3, "denomination": 6, "types": ["energy"]}}, "properties": ["hvy"]},
    ],
)
def test_a_custom_gun_reads_the_same_from_any_version(system):
    sheet, report = imported(actor(gun("Maul", **system)))
    assert ([(weapon.damage, weapon.properties) for weapon in sheet.weapons], report) == (
        [("3d6", ("heavy",))],
        "",
    )


def test_an_ion_guns_save_does_not_replace_its_attack_roll():
    sheet, report = imported(
        actor(gun("Arc", actionType="rwak", save={"ability": "con"}, properties=["auto"]))
    )
    assert (sheet.weapons[0].save, modes(sheet, 0)) == (None, ("normal",))
    assert "Arc (auto" in report


def test_each_launcher_fires_each_kind_that_fits_it_at_the_ships_own_size():
    sheet, report = imported(
        actor(
            *[launcher("Tube", "sstorpedo")] * 2,
            ammunition("Proton Torpedo", "sstorpedo", "2d10"),
            item("Thermite Torpedo", "weapon", "simpleVW", damage={"parts": [["2d10", "fire"]]}),
            size="huge",
        )
    )
    assert [(weapon.name, weapon.damage, default_magazine(weapon)) for weapon in sheet.weapons] == [
        *[("Proton torpedo", "4d10", 4)] * 2,
        *[("Thermite torpedo", "4d10", 4)] * 2,
    ]
    assert "default magazine" in report


def test_counted_rounds_are_shared_among_the_launchers():
    missiles = ammunition("Adv. Concussion Missile", "ssmissile", "2d10", quantity=7)
    sheet, report = imported(actor(*[launcher("Rack", "ssmissile")] * 2, missiles))
    assert ([default_magazine(weapon) for weapon in sheet.weapons], report) == ([4, 3], "")


def test_a_bomb_that_is_not_in_the_catalogue_keeps_its_save_and_dc():
    charge = ammunition(
        "Quake Charge", "ssbomb", "2d10", actionType="save", save={"ability": "con", "dc": 16}
    )
    (bomb,) = imported(actor(launcher("Bay", "ssbomb"), charge))[0].weapons
    assert (bomb.save, bomb.traits, bomb.has("positional"), bomb.is_ordnance) == (
        "con",
        {"dc": 16},
        True,
        True,
    )


def test_all_that_cannot_be_fired_is_named():
    items = [
        launcher("Empty Rack", "ssmissile"),
        ammunition("Tracer Missile", "ssmissile", None),
        ammunition("Ion Pulse Missile", "ssmissile", "2d10", quantity=0),
        ammunition("Proton Torpedo", "sstorpedo", "2d10"),
        item("Blaster cannon", "weapon", "martialB", damage={"parts": [["1d12 + @mod", "energy"]]}),
        gun("Scaling Beam", "(@details.tier)d6"),
        item("Doom Ray", "feat"),
    ]
    sheet, report = imported(actor(*items))
    assert sheet.weapons == ()
    assert [part["name"] for part in items if part["name"] not in report] == []


def test_what_is_past_the_limits_of_a_sheet_is_left_out_and_reported():
    export = actor(gun("Laser cannon", quantity=10**8), *[item("Armory", "starshipmod")] * 201)
    sheet, report = imported(export | {"name": "x" * 65})
    assert (len(sheet.weapons), len(sheet.modifications), len(sheet.name)) == (60, 200, 64)
    assert all(limit in report for limit in ("60 weapons", "200 modifications", "64 characters"))


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ({"name": "Old", "type": "starship", "data": {}}, "Export Data again"),
        (actor(*[{}] * 2_000), "2,000 items"),
    ],
)
def test_an_export_that_cannot_be_read_is_refused(export, message):
    with pytest.raises(Refusal, match=message):
        imported(export)


@pytest.mark.parametrize(
    ("kind", "method", "flat", "defense"),
    [
        ("vehicle", "flat", 10, 15),
        ("vehicle", "flat", 12, 12),
        ("starship", "flat", 10, 10),
        ("vehicle", "natural", 12, 13),
    ],
)
def test_an_armor_class_is_kept_unless_it_is_a_new_vehicles_placeholder(kind, method, flat, defense):
    attributes = {"ac": {"calc": method, "flat": flat, "bonus": "1"}}
    sheet, report = imported(actor(abilities={"dex": {"value": 18}}, attributes=attributes) | {"type": kind})
    assert sheet.base_defense == defense
    assert ("every new ship" in report) == (defense == 15)


@pytest.mark.parametrize(("stored", "proficiency"), [(0, 2), (3, 3)])
def test_a_new_ships_proficiency_of_nothing_is_a_placeholder(stored, proficiency):
    assert imported(actor(attributes={"prof": stored}))[0].proficiency == proficiency


def test_a_bonus_to_hull_points_is_reported():
    assert "hp.bonuses.overall" in imported(actor(attributes={"hp": {"bonuses": {"overall": "5"}}}))[1]


def attacking(**fields):
    return {"activities": {"a1": {"type": "attack", **fields}}}


@pytest.mark.parametrize(
    "system",
    [
        {"attackBonus": "2", "critical": {"threshold": 18}},
        {"attack": {"bonus": "+2"}, "critical": {"threshold": 18}},
        attacking(attack={"bonus": "2", "critical": {"threshold": 18}}) | {"attack": {"bonus": "1"}},
    ],
)
def test_an_attack_bonus_and_a_critical_range_are_read_from_any_version(system):
    sheet, report = imported(actor(gun("Maul", **system)))
    assert (sheet.weapons[0].attack_bonus, sheet.weapons[0].traits, report) == (2, {"keen": 2}, "")


def dice(number, bonus=""):
    return {"number": number, "denomination": 6, "bonus": bonus, "types": ["ion"]}


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        ({"attackBonus": "@prof"}, "could not be read"),
        (attacking(attack={"bonus": "7", "flat": True}), "Fixed totals"),
        ({"ability": "dex"}, "another ability"),
        ({"critical": {"damage": "1d6"}}, "on a critical hit"),
        (attacking(damage={"parts": [dice(1)]}) | {"damage": {"base": dice(2)}}, "Maul (1d6)"),
    ],
)
def test_what_a_gun_cannot_keep_is_reported(system, reason):
    sheet, report = imported(actor(gun("Maul", **system)))
    assert sheet.weapons[0].attack_bonus == 0
    assert reason in report


@pytest.mark.parametrize(
    ("system", "damage"),
    [
        ({"damage": {"base": dice(2, "-1")}}, "2d6-1"),
        ({"damage": {"base": dice(2, "+1")}}, "2d6+1"),
        (attacking(damage={"parts": [dice(3)]}) | {"damage": {}}, "3d6"),
        (attacking(damage={"includeBase": False, "parts": [dice(3)]}) | {"damage": {"base": dice(2)}}, "3d6"),
    ],
)
def test_dice_are_read_from_the_item_or_from_its_attack(system, damage):
    sheet, report = imported(actor(gun("Maul", **system)))
    assert (sheet.weapons[0].damage.replace(" ", ""), report) == (damage, "")


def test_a_dc_that_foundry_works_out_is_not_fixed():
    beam = gun("Beam", actionType="save", save={"ability": "dex", "dc": 13, "scaling": "wis"})
    assert imported(actor(beam))[0].weapons[0].traits == {}


def test_a_pod_launcher_marked_for_missiles_fires_clusters():
    pod = launcher("Rocket pod launcher", "ssmissile")
    sheet, _ = imported(actor(pod, ammunition("Cluster Missile", "sscluster", "3d4")))
    assert sheet.weapon_names == {0: "Cluster missile"}
