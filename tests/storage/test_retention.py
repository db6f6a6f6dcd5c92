import asyncio

import pytest
import simcord
from simcord.backend.serializers import guild_create_payload

from bot.app import create_bot
from tests.storage.files import DAY, count, forms_of, raw, restart_after, sql
from tests.table import Table


def remove_bot(table):
    """Returns what invites it back."""
    backend = table.env.backend
    guild = backend.guilds.pop(table.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})

    def invite():
        backend.guilds[guild.id] = guild
        # Discord tells a new server from one that is back after an outage by leaving this out.
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild) | {"unavailable": None})

    return invite


def kept(table):
    return bool(sql(table.database, "SELECT 1 FROM encounters WHERE guild = ?", table.guild.id))


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(table):
    other = Table(table.env, table.database, table.dice)
    await other.duel()
    await table.duel()
    await table.gm("encounter settings", pings="off")
    await table.ila("roll", dice="d6", visibility="gm", faces=[3])
    remove_bot(table)

    await table.env.advance_time(30 * DAY - 60)
    assert kept(table)
    await table.env.advance_time(DAY + 60)

    stored = raw(table.database)
    for id_ in (table.guild.id, table.channel.id, table.gm.id, table.ila.id):
        assert not any(form in stored for form in forms_of(id_))
    assert "Waywarden" in await other.ila("encounter status")
    assert count(table.database, "ships") == 2


async def test_a_server_that_invites_the_bot_back_keeps_its_data(table):
    await table.duel()
    invite = remove_bot(table)
    await table.env.advance_time(29 * DAY)

    invite()
    await table.env.settle()

    assert count(table.database, "departures") == 0
    await table.env.advance_time(5 * DAY)
    assert "Waywarden" in await table.ila("encounter status")


async def test_a_server_that_comes_back_too_late_starts_afresh(table):
    await table.duel()
    invite = remove_bot(table)
    await table.env.advance_time(31 * DAY)

    invite()

    assert "No encounter is running" in await table.gm.refused("encounter status")
    assert not (await table.gm("encounter start")).private


async def test_a_server_that_has_the_commands_and_no_bot_user_keeps_its_data_while_it_uses_them(table):
    await table.ila("ship create", name="Heron")
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})

    for _ in range(2):
        await table.env.advance_time(25 * DAY)
        assert "Heron" in await table.ila("ship list")
    await table.env.advance_time(32 * DAY)

    assert count(table.database, "ships") == 0


async def test_recent_play_outweighs_a_departure_that_is_overdue(table):
    await table.duel()
    remove_bot(table)
    await table.env.settle()
    sql(table.database, "UPDATE departures SET at = 0")

    await table.env.advance_time(2 * DAY)

    assert kept(table)


async def test_an_outage_is_no_removal(table):
    await table.duel()
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})

    await table.env.advance_time(32 * DAY)

    assert table.env.bot.get_guild(table.guild.id).unavailable
    assert kept(table)
    assert count(table.database, "departures") == 0


async def test_a_removal_while_the_bot_was_off_counts_from_its_next_start(table):
    await table.duel()
    await restart_after(table, lambda: table.env.backend.guilds.pop(table.guild.id))

    await table.env.advance_time(29 * DAY)
    assert kept(table)
    await table.env.advance_time(2 * DAY)
    assert not kept(table)


async def test_an_invitation_while_the_bot_was_off_saves_data_that_is_overdue(table):
    await table.duel()

    await restart_after(
        table, lambda: sql(table.database, "INSERT INTO departures VALUES (?, 0)", table.guild.id)
    )

    assert kept(table)
    assert count(table.database, "departures") == 0


async def test_only_servers_of_the_bots_own_shards_can_be_missed(tmp_path):
    database = tmp_path / "crosshairs.db"
    bot = create_bot(database)
    bot.shard_count, bot.shard_ids = 2, [1]
    own, anothers = 1 << 22, 2 << 22
    async with simcord.run(bot) as env:
        try:
            sql(database, "INSERT INTO channels VALUES (1, 0, ?, '{}'), (2, 0, ?, '{}')", own, anothers)
            await env.advance_time(32 * DAY)
        finally:
            await bot.close()

    assert sql(database, "SELECT guild FROM channels") == [(anothers,)]


@pytest.mark.parametrize(("days", "left"), [(29, ["Heron", "Wreck"]), (31, ["Heron"])])
async def test_a_deleted_ship_goes_after_its_30_days(table, days, left):
    await table.ila("ship create", name="Heron")
    await table.ila("ship create", name="Wreck")
    await table.ila("ship delete", ship="Wreck")

    await table.env.advance_time(days * DAY)

    assert [name for (name,) in sql(table.database, "SELECT name FROM ships ORDER BY id")] == left


async def test_a_sweep_that_fails_is_logged_and_tried_the_next_day(table, caplog):
    await table.ila("ship create", name="Wreck")
    sql(table.database, "UPDATE ships SET deleted_at = 1")
    sql(table.database, "CREATE TRIGGER fail BEFORE DELETE ON ships BEGIN SELECT raise(FAIL, 'no'); END")
    await table.env.advance_time(DAY)
    assert "Housekeeping failed" in caplog.text

    sql(table.database, "DROP TRIGGER fail")
    await table.env.advance_time(DAY)

    assert count(table.database, "ships") == 0


async def test_one_sweeper_runs_however_often_the_bot_reconnects_and_it_stops_on_close(env):
    def sweepers():
        return [task for task in asyncio.all_tasks() if "Housekeeping" in task.get_name()]

    env.bot.dispatch("ready")
    await env.settle()
    assert len(sweepers()) == 1

    await env.bot.close()
    assert sweepers() == []


async def test_a_request_goes_after_a_week_and_a_character_with_its_server(table):
    await table.ila("ship create", name="Heron")
    await table.rook("crew set", name="Zebedee")
    await table.rook("crew join", ship="Heron", seat="pilot")
    await table.env.advance_time(8 * DAY)
    assert sql(table.database, "SELECT * FROM requests") == []
    assert b"Zebedee" in raw(table.database)

    remove_bot(table)
    await table.env.advance_time(32 * DAY)
    assert b"Zebedee" not in raw(table.database)
