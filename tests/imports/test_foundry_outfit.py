"""What a Foundry ship brings of the book, and that none of it counts twice."""

import json

import pytest

from bot.imports.ship_file import read_sheet
from bot.imports.upload import import_ship
from bot.rules.combat.damage import reduction_of
from bot.rules.combat.weapon_figures import attack_roll, mode_of
from bot.rules.features.effects import Effect
from bot.rules.outfitting.fitted import at_rest
from bot.rules.refusal import Refusal
from tests.imports.actors import actor, effect, gun, imported, item


def to_hit(sheet):
    at = at_rest(sheet, ())
    armed = at.by(at.ship.pilot).with_weapon(0)
    return attack_roll(armed, mode_of(armed, None)).modifier


def test_roles_and_equipment_come_by_their_older_names_and_one_of_each():
    sheet, report = imported(
        actor(
            item("Role: Strike Fighter", "feat", effects=[effect("abilities.str.value", 2, 1)]),
            item("Pinpoint Strike", "feat"),
            item("Standing By", "feat"),
            item("Ionization Reactor", "equipment", "reactor", equipped=False),
            item("Fuel Cell Reactor", "equipment", "reactor", equipped=True),
            item("Hyperdrive, Class 2", "equipment", "hyper", equipped=True),
            item("Deflection Plating, Mark II", "starshipmod"),
            item("Tea Urn", "starshipmod"),
            item("Scout", "loot"),
        )
    )
    assert sheet.modifications == (
        *("Role: Attack Fighter", "Fuel Cell Reactor", "Hyperdrive, Class 2"),
        *("Deflection Plating, Mark II", "Tea Urn", "Standing By"),
    )
    assert (sheet.abilities["str"], reduction_of(at_rest(sheet, ()))) == (11, 4)
    assert "one reactor: Ionization Reactor" in report
    assert "no rules here: Tea Urn" in report
    assert "cargo left out: Scout" in report


def test_a_bonus_that_a_feature_plays_is_not_put_on_the_sheet_too():
    bonus = effect("bonuses.rwak.attack", 0, 1)
    spec = item("Role Spec: Strike Fighter", "feat", effects=[bonus])
    for effects in ([], [bonus | {"origin": "Actor.a.Item.Role Spec: Strike Fighter"}]):
        sheet, report = imported(actor(gun("Light laser cannon"), spec, effects=effects))
        assert (sheet.bonuses, to_hit(sheet)) == ({}, 3)
        assert "in place of Foundry's bonus: Role Spec: Attack Fighter" in report
    second = actor(gun("Light laser cannon"), item("Role Spec: Scout", "feat"), spec)
    assert to_hit(imported(second)[0]) == 3


def test_a_bonus_that_was_typed_in_for_a_broken_effect_counts_once():
    thrusters = item("Auto-Thrusters", "feat", effects=[effect("abilities.dex.save", 2, "((@str.mod)/2)")])
    export = actor(thrusters)
    export["system"]["abilities"]["dex"]["bonuses"] = {"save": "1"}
    sheet, report = imported(export)
    assert (sheet.bonuses, sheet.modifications) == ({}, ("Auto-Thrusters",))
    assert "left out: dex save +1 (Auto-Thrusters)" in report


def test_plating_is_in_the_figures_once_and_an_effect_that_is_off_is_reported():
    plating = item(
        "Lightweight Plating, Mark I", "starshipmod", effects=[effect("attributes.ac.bonus", 2, 1)]
    )
    off = effect("abilities.str.value", 2, 2, disabled=True, name="Overdrive")
    sheet, report = imported(actor(plating, effects=[off]))
    assert (at_rest(sheet, ()).defense, sheet.abilities["str"]) == (11, 10)
    assert "switched off in Foundry, and not in the figures: Overdrive" in report


@pytest.mark.parametrize(("bonuses", "in_space"), [({}, 10), ({"defense": 1, "dex save": 1}, 11)])
def test_ailerons_count_once_on_a_ship_that_the_first_release_imported_too(bonuses, in_space):
    at = at_rest(read_sheet({"name": "K", "modifications": ["Adaptive Ailerons"], "bonuses": bonuses}), ())
    assert at.defense == in_space
    at.encounter.effects.append(Effect("Atmosphere", feature="atmosphere"))
    assert at.defense == 11


def test_deployments_among_a_ships_items_go_to_its_crew():
    feats = (item(name, "feat", "deployment") for name in ("Crippling Shot", "Improved Critical"))
    mechanic = item("Mechanic", "feat", flags={"legacyDeployment": {"rank": 1}})
    sheet, _ = imported(
        actor(gun("Laser cannon"), item("Gunner", "deployment", rank=2), mechanic, *feats, size="med")
    )
    assert [(each.seat, each.rank, each.features) for each in sheet.crew] == [
        ("pilot", 1, ()),
        ("engineer", 1, ("Mechanic Deployment 1",)),
        ("gunner", 2, ("Gunner Deployment 2", "Crippling Shot")),
    ]


async def test_present_damage_comes_only_on_request(table):
    points = {"hp": {"value": 7, "max": 20, "temp": 3, "tempmax": 10}}
    file = "kestrel.json", json.dumps(actor(attributes=points)).encode()
    assert "Hull 20/20 · Shields 10/10" in await table.ila("ship import", file=file)
    assert "Hull 7/20 · Shields 3/10" in await table.ila("ship import", file=file, replace=True, damage=True)
    assert "Hull 7/20" in await table.ila("ship import", file=file, name="Twin", damage=True)
    with pytest.raises(Refusal, match="Only a Foundry export"):
        import_ship(b'name = "Skiff"', "skiff.toml", damage=True)
