"""An effect's rounds are counted from the first round in which its ship takes part."""

import pytest

from tests.missions.test_mission_commands import running

FURY = {"name": "Fury", "on": "attacks", "bonus": 2, "rounds": 2}


async def status_in_round(table, number):
    for _ in range(30):
        if f"Round {number}" in (status := await table.gm("encounter status")).text.splitlines()[0]:
            return status
        await table.gm("encounter next")
    raise AssertionError(status)


async def assert_lasts_two_rounds_from(table, first):
    assert "Fury (+2 on attacks, 2 rounds left)" in await status_in_round(table, first)
    assert "Fury (+2 on attacks, this round)" in await status_in_round(table, first + 1)
    assert "Fury" not in await status_in_round(table, first + 2)


@pytest.fixture(autouse=True)
def free_dice(dice):
    dice.roll_freely()


async def test_a_wave_comes_with_all_the_rounds_of_its_effect(table):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Freighter", side="Allies")
    await table.gm("encounter add", ship="Cutter")
    await table.gm("mission wave", ship="Raider", round=3)
    await table.gm("gm effect", ship="Raider", **FURY)
    await table.gm("encounter settings", gambits="off")

    await assert_lasts_two_rounds_from(table, 3)


@pytest.mark.parametrize(
    ("command", "options"), [("mission wave", {"round": 9}), ("encounter add", {"lurking": True})]
)
async def test_a_ship_that_the_gm_brings_in_has_them_from_its_first_turn(table, command, options):
    await running(table)
    await table.gm(command, ship="Raider", **options)
    await table.gm("gm effect", ship="Raider", **FURY)
    await status_in_round(table, 3)
    await table.gm("gm reveal", ship="Raider")

    await assert_lasts_two_rounds_from(table, 4)


async def test_a_recurring_ship_that_joins_late_has_those_that_it_was_given_between_fights(table):
    await table.gm("campaign start", name="Saga")
    await table.gm("ship create", name="Talon")
    await table.gm("campaign join", ship="Talon")
    await table.gm("gm effect", ship="Talon", **FURY)
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Freighter", side="Allies")
    await table.gm("encounter add", ship="Cutter")
    await table.gm("encounter settings", gambits="off")
    await status_in_round(table, 3)
    await table.gm("encounter add", ship="Talon")

    await assert_lasts_two_rounds_from(table, 4)
