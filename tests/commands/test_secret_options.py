"""Discord shows anyone the options typed, under a command's public reply."""

import discord
import pytest


def seen_only_by(person):
    return [
        message for message in person.table.channel.history(viewer=person.actor) if message.flags.ephemeral
    ]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm heal", {"ship": "Cutter", "amount": "7"}),
        ("gm call", {"ship": "Waywarden", "skill": "scan", "dc": "17", "blind": True}),
        ("gm effect", {"ship": "Cutter", "name": "Cloak", "on": "defense", "bonus": 4}),
        ("encounter add", {"ship": "Raider", "name": "Merchant"}),
        ("encounter undo", {"steps": 1}),
        ("check", {"skill": "scan", "ship": "Cutter", "bonus": "4"}),
        ("roll", {"dice": "scan +4"}),
        ("roll", {"dice": "1d20+9", "visibility": "gm"}),
    ],
)
async def test_the_table_gets_the_gms_result_without_the_options_and_nothing_is_left_over(
    table, command, options
):
    await table.to_turns()
    await table.gm("gm damage", ship="Cutter", amount="20")
    table.dice.roll_freely()
    before = seen_only_by(table.gm)
    said = await table.gm(command, **options)
    assert not said.private
    assert table.options_under(said) == {}
    assert f"gm used /{command}" in said
    assert len(seen_only_by(table.gm)) == len(before) + len(said.asides)


async def test_a_scenario_with_a_lurker_is_not_named_in_options(table):
    await table.gm("encounter start", scenario="ambush", faces=[19])
    assert table.options_shown() == []


async def test_a_players_sealed_roll_and_planned_gambit_are_not_shown(table):
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Raider")
    await table.gm("encounter next")
    table.dice.roll_freely()
    for command, options in (
        ("check", {"skill": "scan", "visibility": "blind"}),
        ("engage", {"target": "Cutter", "then": "Push It"}),
    ):
        said = await table.ila(command, **options)
        assert (said.private, table.options_under(said)) == (False, {})


@pytest.mark.parametrize("opposed", [False, True])
async def test_a_players_weapon_is_named_in_options_only_where_no_player_opposes_them(table, opposed):
    await table.to_turns()
    if opposed:
        await table.rook("ship create", name="Rival")
        await table.gm("encounter add", ship="Rival", side="Enemies")
        await table.rook.press("Bring the ship itself")
    said = await table.ila("attack", weapon="Light laser cannon", faces=[2])
    assert not said.private
    assert table.options_under(said) == ({} if opposed else {"weapon": "Light laser cannon"})


async def test_options_that_the_reply_gives_anyway_cost_no_second_message(table):
    await table.to_turns()
    assert table.options_under(await table.gm("roll", dice="1d20", faces=[3])) == {"dice": "1d20"}
    said = await table.gm("check", skill="scan", ship="cutter", faces=[3])
    assert table.options_under(said) == {"skill": "scan", "ship": "cutter"}


async def test_it_is_posted_where_the_bot_has_no_permission(table):
    closed = discord.PermissionOverwrite(send_messages=False)
    table.channel = table.guild.create_text_channel("locked", overwrites={table.guild.default_role: closed})
    await table.duel()
    said = await table.gm("gm damage", ship="Cutter", amount="7")
    assert said.message.id in [each.message.id for each in table.public_messages()]
    assert table.options_under(said) == {}


async def test_a_gambit_is_named_in_options_only_once_it_is_flown(table):
    await table.duel()
    waiting = await table.gm("gambit", name="Defensive Maneuver", ship="Cutter")
    flown = await table.ila("gambit", name="Displasive Maneuver")

    assert "waits for Waywarden" in waiting
    assert table.options_under(waiting) == {}
    assert table.options_under(flown) == {"name": "Displasive Maneuver"}
