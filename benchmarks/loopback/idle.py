"""The yardstick: a discord.py bot that does nothing, with the same client class, options and collector."""

import os

import discord
from discord.ext import commands

from bot.serve import collect_seldom


class Idle(commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        @self.tree.command()
        async def ping(interaction: discord.Interaction) -> None:
            """Answer."""
            await interaction.response.send_message("Pong.")

        await self.tree.sync()
        collect_seldom()


def main() -> None:
    Idle(
        commands.when_mentioned,
        help_command=None,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        max_ratelimit_timeout=30,
    ).run(os.environ["DISCORD_TOKEN"])
