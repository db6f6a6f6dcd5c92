"""A mission is decided when the GM takes its ships away, and one event does not both win and lose it."""

import pytest

from tests.missions.test_mission_commands import running

REMOVE = "encounter remove", {}
TURN = "gm side", {"side": "Allies"}


@pytest.mark.parametrize(("command", "options"), [REMOVE, TURN])
@pytest.mark.parametrize(
    "goal",
    [
        {"goal": "defeated", "target": "Enemies"},
        {"goal": "captured", "target": "Enemies"},
        {"goal": "wrecked", "target": "Enemies", "system": "weapons"},
        {"goal": "escaped", "target": "Waywarden"},
    ],
    ids=lambda goal: goal["goal"],
)
async def test_taking_the_last_enemy_away_wins_until_it_is_undone(table, goal, command, options):
    await table.duel()
    await table.gm("mission win", **goal)

    assert "The mission is won" in await table.gm(command, ship="Cutter", **options)
    await table.restart()
    assert "✅" in await table.ila("encounter status")
    await table.gm("encounter undo")
    assert "✅" not in await table.ila("encounter status")


@pytest.mark.parametrize(("command", "options"), [REMOVE, TURN])
async def test_a_count_asks_for_no_more_ships_than_the_gm_has_left(table, command, options):
    await running(table)
    await table.gm("mission win", goal="defeated", target="Enemies", count=3)
    assert "is won" not in await table.gm(command, ship="Cutter", **options)
    assert "is won" not in await table.gm("gm outcome", ship="Drone 1", outcome="destroyed")
    assert "The mission is won" in await table.gm("gm outcome", ship="Drone 2", outcome="destroyed")


@pytest.mark.parametrize(("command", "options"), [REMOVE, TURN])
async def test_with_only_goals_that_lose_the_last_side_wins(table, command, options):
    await table.duel()
    await table.gm("mission lose", goal="escaped", target="Enemies")
    said = await table.gm(command, ship="Cutter", **options)
    assert "Only one side is left" in said
    assert "Victory for Allies" in said


@pytest.mark.parametrize("goal", ["defeated", "captured"])
async def test_a_named_ship_that_comes_over_counts_as_taken_while_it_stays(table, goal):
    await running(table)
    await table.gm("mission win", goal=goal, target="Cutter")
    assert "is won" not in await table.gm("gm side", ship="Cutter", side="Pirates")
    assert "The mission is won" in await table.gm("gm side", ship="Cutter", side="Allies")
    await table.gm("gm side", ship="Cutter", side="Enemies")
    assert "is won" not in await table.ila("encounter status")


async def test_a_side_that_is_still_to_come_is_not_beaten(table):
    await table.duel(begin=None)
    await table.gm("mission win", goal="defeated", target="Enemies")
    await table.gm("gm side", ship="Cutter", side="Allies")
    await table.gm("mission wave", ship="Raider", round=2)
    table.dice.roll_freely()
    assert "is won" not in await table.gm("encounter next")


async def test_a_newcomer_opens_the_goal_again(table):
    await table.duel()
    await table.gm("mission win", goal="defeated", target="Enemies")
    await table.gm("encounter remove", ship="Cutter")
    table.dice.roll_freely()
    await table.gm("encounter add", ship="Raider")
    assert "▫️ Every ship of Enemies is defeated" in await table.ila("encounter status")


async def test_a_side_with_no_full_ship_escapes_with_those_that_it_has(table):
    await running(table)
    await table.gm("encounter add", ship="Freighter", side="Convoy", kind="target")
    await table.gm("mission win", goal="escaped", target="Convoy")
    assert "The mission is won" in await table.gm("gm outcome", ship="Freighter", outcome="escaped")


@pytest.mark.parametrize(
    ("win", "lose", "fates"),
    [
        ("captured", "defeated", {"captured": "won", "surrendered": "won", "disabled": None}),
        ("captured", "wrecked", {"captured": "won", "disabled": None, "escaped": "lost"}),
        ("defeated", "wrecked", {"disabled": "won", "surrendered": "won"}),
        ("escaped", "defeated", {"escaped": "won", "disabled": "lost"}),
        ("defeated", "captured", {"captured": "lost", "disabled": "won", "destroyed": "won"}),
    ],
)
async def test_what_a_win_asks_of_a_ship_does_not_lose_the_mission(table, win, lose, fates):
    await running(table)
    system = {"system": "weapons"} if lose == "wrecked" else {}
    await table.gm("mission lose", goal=lose, target="Cutter", **system)
    await table.gm("mission win", goal=win, target="Cutter")
    for fate, result in ({"destroyed": "lost"} | fates).items():
        said = await table.gm("gm outcome", ship="Cutter", outcome=fate)
        assert next((each for each in ("won", "lost") if f"mission is {each}" in said), None) == result, fate
        await table.gm("encounter undo")


async def test_a_ship_to_take_alive_is_lost_only_if_destroyed_and_the_tracker_says_so(table):
    await running(table)
    await table.gm("mission win", goal="captured", target="Cutter")
    assert "Lost if: Cutter is destroyed" in await table.gm("mission lose", goal="defeated", target="Cutter")
    await table.gm("mission drop", goal="1")
    assert "Cutter is defeated" in await table.ila("encounter status")
