"""A weapon is itself, whatever it is called and wherever it stands on the sheet."""

import pytest


def upload(*weapons):
    return "ship.toml", f'name = "Waywarden"\nweapons = [{", ".join(weapons)}]'.encode()


async def fight(table, *weapons):
    """Waywarden's turn, against a Cutter."""
    await table.ila("ship import", file=upload(*weapons))
    await table.gm("encounter settings", gambits="off")
    await table.gm("encounter start")
    await table.ila("encounter add", ship="Waywarden")
    await table.gm("encounter add", ship="Cutter")
    await table.gm("gm initiative", ship="Waywarden", value=99)
    return await table.gm("encounter next")


async def test_removing_one_of_two_twins_leaves_the_other_its_own_ammunition(table):
    pod = '{name = "Pod", damage = "1d6", properties = ["ammo 6"]}'
    await fight(table, pod, pod)
    await table.ila("attack", weapon="Pod", faces=[1])
    await table.ila("ship weapon remove", name="Pod")
    assert "spends 1 of 6" in (await table.ila.suggestions("attack", "weapon"))[1]


@pytest.mark.parametrize("by_import", [False, True])
async def test_an_old_sheet_fires_the_weapon_that_it_names_or_none(table, by_import):
    first, second, third = (f'{{name = "{name}", damage = "1d6"}}' for name in ("Alpha", "Beta", "Gamma"))
    await table.ila("ship import", file=upload(first, second, third))
    sheet = await table.ila("ship show")
    if by_import:
        await table.ila("ship import", file=upload(third, second), replace=True)
    else:
        await table.ila("ship weapon remove", name="Alpha")
    table.dice.roll_freely()
    assert "no longer aboard" in await table.ila.choose("Alpha", sheet)
    for name in ("Beta", "Gamma"):
        assert name in await table.ila.choose(name, sheet)


@pytest.mark.parametrize(
    ("weapon", "is_guided"),
    [
        ('{name = "Anti-missile laser", damage = "1d6", save = "dex"}', False),
        ('{name = "Old Faithful", damage = "1d6", save = "dex", properties = ["guided"]}', True),
    ],
)
async def test_a_weapon_is_guided_by_its_property_and_not_by_its_name(table, weapon, is_guided):
    await fight(table, weapon)
    await table.gm("ship edit", ship="Cutter", size="tiny")
    table.dice.roll_freely()
    assert ("much smaller than the attacker" in await table.ila("attack")) == is_guided


async def test_a_torpedo_that_is_renamed_in_its_export_stays_guided(table):
    await table.ila("ship import", file=upload('{name = "Big torpedo", damage = "4d10", save = "dex"}'))
    exported = await (await table.ila("ship export")).file()
    renamed = exported.replace(b"Big torpedo", b"Old Faithful")
    said = await table.ila("ship import", file=("ship.toml", renamed), replace=True)
    assert "guided" in said


async def test_the_sheet_says_which_figures_are_stated(table):
    assert "Stated" not in await table.ila("ship create", name="Skiff", con=14)
    assert "Stated, not derived: Hull and Defense" in await table.ila("ship edit", hull=50, defense=17)
    assert "Stated, not derived: Defense" in await table.ila("ship edit", derive="hull")


async def test_a_four_number_ship_has_no_constitution_to_fall_short(table):
    await table.ila("ship create", name="Skiff", speed=2, sensors=1, defense=12, hull=20)
    await table.ila("ship weapon add", name="Laser cannon")
    table.dice.roll_freely()
    assert "disadvantage" not in await table.ila("attack", weapon="Laser cannon")
    await table.ila("ship edit", con=8)
    assert "disadvantage" in await table.ila("attack", weapon="Laser cannon")
