import lzma

import discord
import pytest
import simcord
from discord.ext import commands

from tests.storage.files import DAY, restore, sql
from tests.table import Table


@pytest.fixture
async def played_table(tmp_path, dice, quick_settling):
    """Opens a kept database, at a table whose server, channel and people have the ids that played it."""
    # SimCord counts its ids up, one of them for each command, so the real bot starts only afterwards.
    env = simcord.Env(commands.Bot("!", intents=discord.Intents(guilds=True)), settle_timeout=60)
    await env.start()

    async def open_(kept, *channels, meddle=None):
        (copy := tmp_path / "kept.db").write_bytes(lzma.decompress(kept.read_bytes()))
        [(guild,)] = sql(copy, "SELECT DISTINCT guild FROM encounters")
        while env.create_user("nobody").id < guild - 1:
            pass
        table = Table(env, tmp_path / "crosshairs.db", dice)
        assert table.guild.id == guild
        for name in channels:
            setattr(table, name, table.guild.create_text_channel(name))
        if meddle:
            meddle(copy, table)
        # It would repeat the interactions' ids too, but for the clock.
        await env.advance_time(DAY)
        await restore(table, copy.read_bytes())
        # The copy that an upgrade leaves is a backup, which is the host's to delete.
        for backup in tmp_path.glob("*.format-*"):
            backup.unlink()
        return table

    try:
        yield open_
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
