"""Weapons, modifications, skills, bonuses and free gambits."""

import pytest


@pytest.fixture
async def ila(table):
    await table.ila("ship create", name="Waywarden", sensors=1)
    return table.ila


async def test_a_catalogue_weapon_is_fitted_by_a_part_of_its_name_and_taken_off_again(ila):
    assert "Proton torpedo" in await ila.suggestions("ship weapon add", "name", "torp")
    said = await ila("ship weapon add", name="proton t", count=2)
    assert "Proton torpedo ×2 · DC 11 Speed save" in said
    assert "ammunition 4/4" in said
    assert await ila.suggestions("ship weapon remove", "name", "pro") == [
        "Proton torpedo",
        "Proton torpedo 2",
    ]
    assert "Proton torpedo 2" not in await ila("ship weapon remove", name="proton torpedo")
    assert "could be" in await ila.refused("ship weapon add", name="heavy")
    assert "not in the catalogue. Give its damage" in await ila.refused("ship weapon add", name="Prow lance")


async def test_a_custom_weapon_takes_every_option(ila):
    said = await ila(
        "ship weapon add", name="Prow lance", damage="3D8", damage_type="ion", category="tertiary",
        save="con", positional=True, system="Propulsion",
    )  # fmt: skip
    assert (
        "Prow lance · DC 11 Constitution save · 3d8 ion · ammunition 4/4 · positional · damages propulsion"
        in said
    )
    assert "damage:" in await ila.refused("ship weapon add", name="Dud", damage="lots")


@pytest.mark.parametrize(
    "typed", ["keen: 1, ammo=4", "Keen (1); Ammunition 4", "keen1 ammo x4", "keen 1 and ammo 4"]
)
async def test_properties_apply_however_they_are_typed(ila, typed):
    said = await ila("ship weapon add", name="Lance", damage="1d6", properties=typed)
    assert "ammunition 4/4 · keen 1" in said
    assert "a critical hit" in await ila("attack", weapon="Lance", faces=[19, 1, 2])


async def test_a_property_or_system_that_would_do_nothing_is_refused_or_said_to(ila):
    lance = {"name": "Lance", "damage": "1d6"}
    for typed in ("keen two", "ammo 1d4", "ammo 123456", "molten keen 1"):
        assert f"“{typed}” cannot be read" in await ila.refused("ship weapon add", **lance, properties=typed)
    assert "needs its number" in await ila.refused("ship weapon add", **lance, properties="keen")
    said = await ila("ship weapon add", **lance, properties="hevy; homing", system="engines")
    assert "left to the table: hevy." in said
    assert "Only a ship that lists engines" in said


async def test_a_modification_says_which_skill_it_equips(ila):
    said = await ila("ship mod add", name="stealth device")
    assert "equips Hide, which is now proficient" in said
    said = await ila("ship mod add", name="Sensor Dampener")
    assert "equips Hide, which is now expert" in said
    assert "Hide +4 (expert)" in said
    assert await ila.suggestions("ship mod remove", "name", "damp") == ["Sensor Dampener"]
    assert "Hide +2 (proficient)" in await ila("ship mod remove", name="dampener")


async def test_a_modification_that_equips_nothing_says_so_and_names_the_nearest(ila):
    said = await ila("ship mod add", name="Comms Package, Mk IX")
    assert "give it no effect" in said
    assert "Comms Package, Mk I" in said
    assert sorted(await ila.suggestions("ship mod add", "name", "cryo")) == [
        "Cryogenic Capacitor, Mk I · proficient in Boost",
        "Cryogenic Capacitor, Mk II · expert in Boost",
    ]


async def test_the_better_of_a_modification_and_a_skill_set_directly_counts(ila):
    await ila("ship mod add", name="Scanner, Mk I")
    assert "Scan +5 (expert)" in await ila("ship equip", skill="scan", level="expert")
    assert "A modification keeps Scan proficient" in await ila("ship equip", skill="scan", level="none")
    assert "Scan +" not in await ila("ship mod remove", name="scanner mark 1")


async def test_the_sheet_shows_the_better_of_maneuvering_and_the_pilots_piloting(ila):
    await ila("crew join", ship="Waywarden", seat="pilot", piloting="proficient")
    assert "Maneuvering +4 (expert)" in await ila("ship equip", skill="maneuvering", level="expert")


async def test_a_save_is_proficient_or_not(ila):
    await ila("ship equip", skill="wisdom save")
    assert "Saves: Dex +2 · Wis +3" in await ila("ship equip", skill="speed")
    assert "Saves: Dex +2\n" in await ila("ship equip", skill="wis", level="none")
    assert "or it is not" in await ila.refused("ship equip", skill="wis save", level="expert")


async def test_a_bonus_counts_until_it_is_set_to_0(ila):
    await ila("ship bonus", on="Scan", amount=3)
    assert "3 scan bonus = 14" in await ila("check", skill="scan", faces=[10])
    assert "Bonuses" not in await ila("ship bonus", on="scan", amount=0)
    assert "Defense 12" in await ila("ship bonus", on="def", amount=2)
    await ila("ship edit", defense=15)
    assert "states its Defense" in await ila.refused("ship bonus", on="defense", amount=1)


async def test_a_gambit_can_be_made_free_and_costly_again(ila):
    assert "Free gambits: Push It" in await ila("ship gambit", name="push", cost="free")
    assert "Free gambits" not in await ila("ship gambit", name="push", cost="action")


async def test_a_system_of_ones_own_is_added_once_and_can_be_taken_off_even_when_damaged(table):
    await table.to_turns()
    assert "Every ship has comms" in await table.ila.refused("ship system", name="Comms")
    await table.ila("ship system", name="Life support")
    assert "already" in await table.ila.refused("ship system", name="life-support")
    await table.gm("gm system", ship="Waywarden", system="life", state="damaged")
    assert "life support: Damaged" in await table.ila("ship show")
    await table.ila("ship system", name="life", tracked=False)
    assert "life support" not in await table.ila("ship show")
    assert "Every system" in await table.ila.refused("action", name="Repair")


async def test_a_bonus_is_named_as_the_manual_names_it(table):
    await table.ila("ship create", name="Waywarden")
    for typed, kind in {
        "Speed rolls": "speed",
        "attacks": "attack",
        "saves": "save",
        "Speed saves": "dex save",
    }.items():
        assert f"Bonuses: {kind} +2" in await table.ila("ship bonus", on=typed, amount=2)
        await table.ila("ship bonus", on=typed, amount=0)


async def test_equipping_sensors_equips_the_wisdom_save(table):
    await table.ila("ship create", name="Waywarden", sensors=1)
    assert "Saves: Wis +3" in await table.ila("ship equip", skill="Sensors")
