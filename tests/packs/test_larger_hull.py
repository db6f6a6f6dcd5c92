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


async def test_a_derived_hull_still_follows_the_ship(ila):
    """A Large ship derives 46: 10 for its first Hull Die, and 6 for each of six more."""
    await ila("ship mod add", name="Reinforced Hull")
    assert "Hull 56/56" in await ila("ship edit", size="large")
    await ila("ship edit", hull=70)
    assert "Hull 56/56" in await ila("ship edit", derive="hull")
    assert "Hull 46/46" in await ila("ship mod remove", name="Reinforced Hull")


async def test_larger_shields_go_and_come_with_the_generator(ila):
    await ila("ship mod add", name="Capacitor")
    assert "Shields" not in await ila("ship edit", shield="none")
    assert "Shields 38/38" in await ila("ship edit", shield="directional")


@pytest.mark.parametrize("stated", [{}, {"hull": 28}])
async def test_a_removal_takes_back_what_was_added_though_the_pack_has_changed_or_gone(table, ila, stated):
    await ila("ship edit", tier=0, **stated)
    await ila("ship mod add", name="Reinforced Hull")
    await play_by(table, PACK.replace("bonus = 10", "bonus = 20"))
    assert "Hull 28/28" in await ila("ship mod remove", name="Reinforced Hull")
    assert "Hull 48/48" in await ila("ship mod add", name="Reinforced Hull")

    await table.gm("encounter settings", packs="none")
    assert "Hull 28/28" in await ila("ship mod remove", name="Reinforced Hull")
    assert "Hull 28/28" in await ila("ship mod add", name="Reinforced Hull")
    await table.gm("encounter settings", packs="House")
    assert "Hull 28/28" in await ila("ship mod remove", name="Reinforced Hull")


async def test_the_same_goes_for_a_score(table, ila):
    await play_by(table, "[modification.Vanes]\noutfit.raises.dex = 2")
    assert "Speed +3" in await ila("ship mod add", name="Vanes")
    await play_by(table, "[modification.Vanes]\noutfit.raises.dex = 6")
    assert "Speed +2" in await ila("ship mod remove", name="Vanes")


async def test_a_file_states_the_larger_hull(ila):
    await ila("ship mod add", name="Reinforced Hull")
    file = await (await ila("ship export")).file()
    assert b"hull = 38" in file
    assert "Hull 38/38" in await ila("ship import", file=("ship.toml", file), replace=True)
    assert "Hull 28/28" in await ila("ship mod remove", name="Reinforced Hull")


async def test_one_that_would_leave_no_hull_is_refused(ila):
    await ila("ship edit", hull=8)
    assert "takes 8" in await ila.refused("ship mod add", name="Stripped")


async def test_the_largest_hull_is_not_passed(ila):
    await ila("ship edit", hull=99_995)
    assert "100000" in (await ila("ship mod add", name="Reinforced Hull")).text.replace(",", "")


async def test_a_bonus_by_size_is_put_in_words(ila):
    assert "+5 (Small) / +10 (Medium) maximum shields" in await ila("ship mod add", name="Capacitor")
