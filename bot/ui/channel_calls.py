"""Calls that the bot makes by itself, which Discord limits and may refuse. Replies are none of these."""

import asyncio

import discord

_CALLS_AT_ONCE = 8
_SECONDS_AFTER_REFUSAL = 300
_SECONDS_BEHIND = 1


class ChannelCalls:
    a_second: float = 40
    """Discord allows a bot 50 requests in any second besides its replies."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._waiting = 0
        self._next_slot = 0.0
        self._refused_until: dict[int, float] = {}

    def owe(self) -> None:
        earliest = _now() - _CALLS_AT_ONCE / self.a_second
        self._next_slot = max(self._next_slot, earliest) + 1 / self.a_second

    async def turn(self) -> None:
        """One channel waits at a time, so that a pin which another owes meanwhile puts off all the rest."""
        self._waiting += 1
        try:
            async with self._queue:
                self.owe()
                await asyncio.sleep(max(0, self._next_slot - _now()))
        finally:
            self._waiting -= 1

    @property
    def is_behind(self) -> bool:
        """The bot is under load, and does without what play does not need."""
        return self._waiting > _SECONDS_BEHIND * self.a_second

    def refused(self, channel: int) -> None:
        """Discord bans a bot that keeps being refused."""
        self._refused_until[channel] = _now() + _SECONDS_AFTER_REFUSAL

    def is_refused(self, channel: int) -> bool:
        if self._refused_until.get(channel, 0) > _now():
            return True
        self._refused_until.pop(channel, None)
        return False

    def can_reach(self, interaction: discord.Interaction) -> bool:
        """Whether the bot itself could read and edit in this interaction's channel."""
        return (
            interaction.app_permissions.view_channel
            and has_bot_user(interaction)
            and not self.is_refused(interaction.channel_id or 0)
        )


def has_bot_user(interaction: discord.Interaction) -> bool:
    """A server can have the commands and not the bot."""
    return not interaction.client.is_ready() or bool(interaction.client.get_guild(interaction.guild_id or 0))


def _now() -> float:
    return asyncio.get_running_loop().time()
