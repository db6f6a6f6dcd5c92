"""The yardstick: a discord.py bot that does nothing, with the same client settings and collector."""

import os

import discord

from bot.serve import collect_seldom
from bot.ui.client import BareClient


class Idle(BareClient):
    async def setup_hook(self) -> None:
        @self.tree.command()
        async def ping(interaction: discord.Interaction) -> None:
            """Answer."""
            await interaction.response.send_message("Pong.")

        await self.tree.sync()
        collect_seldom()


def main() -> None:
    Idle().run(os.environ["DISCORD_TOKEN"])
