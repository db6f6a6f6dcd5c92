import pytest

from bot.ui.controls.ids import decode
from bot.ui.controls.rolls import Called


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("gm damage", {"amount": "9"}, "Hull 19/28"),
        ("gm damage", {"amount": "9", "type": "ion"}, "Hull 24/28"),
        ("gm damage", {"amount": "2d6", "faces": [3, 4]}, "Hull 21/28"),
        ("gm system", {"system": "prop", "state": "major"}, "propulsion: Major Damage"),
        ("gm crosshairs", {"target": "Waywarden"}, "Cutter has Crosshairs on Waywarden"),
        ("gm expose", {"system": "comms"}, "comms exposed"),
        ("gm initiative", {"value": 30}, "initiative 30"),
        ("gm side", {"side": "Pirates"}, "Cutter · Pirates"),
        ("gm effect", {"name": "Cover", "on": "defense", "bonus": 2}, "Defense 13"),
        ("gm outcome", {"outcome": "surrendered"}, "Cutter · Enemies · surrendered"),
    ],
)
async def test_the_gm_sets_any_state_by_hand_and_in_the_open(table, command, options, shown):
    await table.duel()
    assert shown not in await table.gm("encounter status")
    assert not (await table.gm(command, ship="Cutter", **options)).private
    assert shown in await table.gm("encounter status")


async def test_a_destroyed_ship_can_be_put_back_in_and_healed(table):
    await table.duel()
    assert "Paused" in await table.gm("gm damage", ship="Cutter", amount="30")
    assert "Paused" not in await table.gm("gm outcome", ship="Cutter", outcome="back in")
    await table.gm("gm heal", ship="Cutter", amount="9")
    assert "Hull 10/28" in await table.gm("encounter status")


async def test_an_effect_is_named_in_rolls_until_it_is_cleared(table):
    await table.duel()
    await table.gm("gm effect", ship="Waywarden", name="Static", on="scan", bonus=-2)
    assert "+ 1 Sensors − 2 Static = 9" in await table.ila("check", skill="scan", faces=[10])
    assert await table.gm.suggestions("gm clear", "effect", ship="Waywarden") == ["Static"]
    await table.gm("gm clear", ship="Waywarden", effect="static")
    assert "= 11" in await table.ila("check", skill="scan", faces=[10])


async def test_a_called_roll_is_a_button_for_the_crew_to_press_once(table):
    await table.duel()
    call = await table.gm("gm call", ship="Waywarden", skill="scan", dc="easy")
    assert (await table.rook.press("Roll Scan", call)).private
    assert "10 against DC 10, success" in await table.ila.press("Roll Scan", call, faces=[9])
    assert "counted once" in await table.ila.press("Use my own perception, at disadvantage", call)


async def test_the_role_is_shared_passed_on_or_taken_over_in_the_open(table):
    await table.duel()
    assert "Only the GM, or a member" in await table.rook.refused("gm transfer")
    await table.gm("gm add", user=table.rook.actor)
    assert "Hull 28/28" in await table.rook("ship show", ship="Cutter")
    moderator = table.person("moderator", manage_channels=True)
    assert not (await moderator("gm transfer")).private
    assert "Only the GM" in await table.gm.refused("encounter next")
    assert "Waywarden's turn" in await moderator("encounter next")


async def test_a_blind_calls_dc_is_the_gms_alone(table):
    await table.duel()
    call = await table.gm("gm call", ship="Waywarden", skill="scan", dc="987654", blind=True)
    assert "987654" not in str(call.whole())
    await table.restart()
    stub = await table.ila.press("Roll Scan", call, faces=[9])
    assert "987654" not in str(stub.whole())
    assert "against DC 987654, failure" in await table.gm.press("Open", stub)
    assert "987654" not in await table.ila("encounter log")


def test_an_older_calls_button_still_carries_its_dc():
    assert decode('["call",1,2,"scan",17,null,true]') == Called(1, 2, "scan", dc=17, blind=True)
