"""The yardstick: a discord.py bot that does nothing, with the same client class and options as ours."""

import os

import discord
from discord.ext import commands


class Idle(commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        @self.tree.command()
        async def ping(interaction: discord.Interaction) -> None:
            """Answer."""
            await interaction.response.send_message("Pong.")

        await self.tree.sync()


def main() -> None:
    Idle(
        commands.when_mentioned,
        help_command=None,
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
    ).run(os.environ["DISCORD_TOKEN"])
