"""What a scenario's file tells the autopilot, and what the table hears of it."""

import pytest

HUNT = """
name = "Hunt"

[[ships]]
stock = "Drone"
side = "Allies"

[[ships]]
stock = "Cruiser"
name = "Barge"
side = "Allies"
count = 2

[[ships]]
stock = "Interceptor"
doctrine = "hunter"
doctrine_target = "Barge"
"""
ESCORT = """
name = "Hunt"

[[ships]]
stock = "Cutter"
name = "Red"
side = "Allies"
count = 2

[[ships]]
stock = "Cruiser"

[[waves]]
round = 1
ships = [
    { stock = "Drone", name = "Envoy" },
    { stock = "Cutter", name = "Guard", count = 2, doctrine = "escort", doctrine_target = "Envoy" },
]
"""


async def start(table, text, *, kept_again=False):
    table.dice.roll_freely()
    await table.gm("scenario import", file=("hunt.toml", text.encode()))
    if kept_again:
        await table.gm("encounter prepare", name="Hunt")
        await table.gm("encounter save")
    return await table.gm("encounter start", scenario="Hunt")


@pytest.mark.parametrize("kept_again", [False, True])
async def test_a_name_stands_for_its_numbered_copies(table, kept_again):
    await start(table, HUNT, kept_again=kept_again)
    await table.gm("gm outcome", ship="Barge 1", outcome="destroyed")
    await table.restart()
    await table.gm("encounter next")
    await table.gm("engage", ship="Drone", target="Interceptor")
    await table.gm.press("Auto round")
    assert "Interceptor marks Barge 2" in await table.gm("encounter log")


async def test_an_escort_guards_a_ship_of_its_own_wave(table):
    started = await start(table, ESCORT)
    assert started.asides[0].text.count("Guard will guard Envoy") == 1
    assert "Envoy" not in started

    await table.gm("encounter next")
    await table.gm("engage", ship="Red 1", target="Cruiser")
    await table.gm("engage", ship="Red 2", target="Envoy")
    assert "Guard 1 and 2 mark Red 2" in await table.gm.press("Auto round")


async def test_the_table_is_not_told_that_a_ship_starts_with_a_private_effect(table):
    started = await start(table, HUNT + 'effects = { name = "Aces", on = "d20", bonus = 2, private = true }')
    assert "gains" not in started
    assert "Interceptor gains Aces" in started.asides[0]
