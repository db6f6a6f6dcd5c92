"""A modification that changes a ship's maximum Hull or shields."""

import pytest

from tests.packs.house import play_by

PACK = """
[modification."Reinforced Hull"]
modifiers = [{ on = "max hull", bonus = 10 }, { on = "contest", bonus = -1 }]

[modification.Capacitor]
modifiers = { on = "max shields", bonus = { small = 5, medium = 10 } }

[modification.Stripped]
modifiers = { on = "max hull", bonus = -8 }

[modification.Ribs]
modifiers = { on = "max hull", bonus = "3 * tier" }
"""


@pytest.fixture
async def ila(table):
    """Waywarden has Hull 28 and 28 shields."""
    await play_by(table, PACK)
    await table.duel(shield="directional")
    return table.ila


async def test_a_larger_hull_keeps_its_wounds_and_goes_home_with_the_ship(table, ila):
    await table.gm("gm set", ship="Waywarden", figure="hull", value=20)
    installed = await ila("ship mod add", name="Reinforced Hull")
    assert "+10 maximum Hull and −1 on contests" in installed
    assert "Hull 30/38" in installed
    assert "Hull 38/38" in await table.gm("gm heal", ship="Waywarden", amount="20")

    await table.gm("gm set", ship="Waywarden", figure="hull", value=4)
    await table.gm("encounter end")
    await table.restart()
    assert "Hull 4/38" in await ila("ship show")
    assert "Hull 1/28" in await ila("ship mod remove", name="Reinforced Hull")


@pytest.mark.parametrize(("name", "figure"), [("Capacitor", "Shields 38/38"), ("Stripped", "Hull 20/20")])
async def test_removing_it_takes_back_what_it_changed(ila, name, figure):
    assert figure in await ila("ship mod add", name=name)
    assert "Hull 28/28 · Shields 28/28" in await ila("ship mod remove", name=name)


async def test_a_ship_with_no_shields_gains_none(table, ila):
    assert "Shields" not in await table.gm("ship mod add", name="Capacitor", ship="Cutter")


async def test_a_bonus_by_tier_follows_the_tier(ila):
    await ila("ship edit", hull=50)
    assert "Hull 50/50" in await ila("ship mod add", name="Ribs")
    assert "Hull 56/56" in await ila("ship edit", tier=2)
