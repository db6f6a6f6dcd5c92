"""Getting one interaction's answer to Discord: in time, to the right eyes, and somehow if that fails."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.rules.text import escape, one_line
from bot.ui.client import Client
from bot.ui.pages import width
from bot.ui.reply import MAX_CONTENT, UNREACHED, Reply, private, same_controls

log = logging.getLogger(__name__)

Answer = Reply | discord.ui.Modal
Interaction = discord.Interaction[Client]

DEFER_AFTER_SECONDS = 1.5
"""Half of what Discord allows for the first response, as the call must still get there."""
POSTING = "Posting…"

_ALREADY_ANSWERED = 40060
_FORM_TOO_LATE = "Crosshairs was too slow to open the form. Please ask again."


class Delivery:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None
        self._answered = False
        """Discord has had the first response, which is the one with a deadline."""
        self._thinking_in_public = False

    async def start(self) -> bool:
        """Whether it can still be answered. A gateway that resumes sends old interactions again."""
        if self._waited() < DEFER_AFTER_SECONDS:
            return True
        # Discord is asked, since the fault may be in this host's clock.
        if in_time := await self.defer():
            self._interaction.client.clock_lead = self._age()
        return in_time

    def _age(self) -> float:
        return (discord.utils.utcnow() - self._interaction.created_at).total_seconds()

    def _waited(self) -> float:
        client, age = self._interaction.client, self._age()
        client.clock_lead = min(client.clock_lead, age)
        return age - client.clock_lead

    @contextmanager
    def deferring_when_slow(self) -> Iterator[None]:
        timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS - self._waited(), self.defer)
        try:
            yield
        finally:
            timer.cancel()

    def defer(self, *, in_public: bool = False) -> asyncio.Task[bool]:
        """Privately until the reply is known, as a command's defer fixes who sees a refusal too."""
        self._deferral = self._deferral or asyncio.create_task(self._defer(in_public))
        return self._deferral

    async def _defer(self, in_public: bool) -> bool:
        # A control's defer shows nothing, and leaves any kind of reply open.
        thinking = self._interaction.message is None
        try:
            with self._first_response():
                await self._interaction.response.defer(ephemeral=not in_public, thinking=thinking)
        except UNREACHED as error:
            self._log(error)
            return False
        self._thinking_in_public = in_public
        return True

    @contextmanager
    def _first_response(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            # discord.py tries again after a fault, and its earlier try may have got through.
            if error.code != _ALREADY_ANSWERED:
                raise
        self._answered = True

    async def send(self, answer: Answer) -> bool:
        """Whether it arrived. A step stands either way, so the table must hear of it."""
        if self._deferral:
            await self._deferral
        if isinstance(answer, discord.ui.Modal) and self._answered:
            answer = private(_FORM_TOO_LATE)
        try:
            if isinstance(answer, discord.ui.Modal):
                await self._interaction.response.send_modal(answer)
            else:
                await self._reply(answer)
        except UNREACHED as error:
            self._log(error)
            return isinstance(answer, Reply) and await self._post_in_channel(answer)
        return True

    async def whisper(self, reply: Reply) -> bool:
        """A private word after the answer, and whether it arrived."""
        if self._answered:
            with suppress(*UNREACHED):
                await self._follow_up(replace(reply, private=True))
                return True
        return False

    async def _reply(self, reply: Reply) -> None:
        message = self._interaction.message
        if message and not reply.in_place and "values" in (self._interaction.data or ()):
            await self._reset_menu(message)
        if reply.files and not self._answered:
            # An upload can outlast the deadline by itself.
            await self.defer(in_public=not (reply.private or reply.secret_options))
        if message is None:
            await self._reply_to_command(reply)
        elif reply.in_place:
            await self._edit(reply.edits())
        elif self._answered:
            await self._follow_up(reply)
        else:
            await self._respond(reply)

    async def _reply_to_command(self, reply: Reply) -> None:
        interaction = self._interaction
        if reply.private or self._thinking_in_public or not (reply.secret_options or self._answered):
            await self._respond(reply)
            return
        # Discord shows a command's options under its first response, to whoever sees that. A follow-up
        # needs no permission in the channel, but after a bare defer it would count as the first.
        await self._respond(private(POSTING))
        await self._follow_up(self._signed(reply))
        with suppress(*UNREACHED):
            await interaction.delete_original_response()

    async def _respond(self, reply: Reply) -> None:
        if self._answered:
            await self._interaction.edit_original_response(**reply.edits())
            return
        with self._first_response():
            await self._interaction.response.send_message(**reply.arguments(), ephemeral=reply.private)

    async def _follow_up(self, reply: Reply) -> None:
        interaction = self._interaction
        if reply.private:
            await interaction.followup.send(**reply.arguments(), ephemeral=True)
            return
        # The same webhook, but `followup` would build an object for each part of the message that Discord
        # echoes: a twentieth of the cost of a step, for nothing that is ever read.
        webhook = discord.Webhook.partial(
            interaction.application_id, interaction.token, client=interaction.client
        )
        await webhook.send(**reply.arguments())

    async def _edit(self, changes: dict[str, Any]) -> None:
        """The message whose control was used."""
        if self._answered:
            await self._interaction.edit_original_response(**changes)
            return
        with self._first_response():
            await self._interaction.response.edit_message(**changes)

    async def _reset_menu(self, message: discord.Message) -> None:
        """A client keeps the choice until the message is edited, and sends nothing for the same one again."""
        with suppress(*UNREACHED):
            await self._edit({"view": same_controls(message)})

    async def _post_in_channel(self, reply: Reply) -> bool:
        interaction = self._interaction
        in_private_message = reply.in_place and interaction.message and interaction.message.flags.ephemeral
        if not (reply.private or in_private_message):
            if not interaction.app_permissions.attach_files:
                reply = replace(reply, files=[])
            with suppress(*UNREACHED):
                channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
                await channel.send(**self._signed(reply).arguments())
                return True
        return False

    def _signed(self, reply: Reply) -> Reply:
        """Discord says who asked only above a first response."""
        command = self._interaction.command
        used = f"used /{command.qualified_name}" if command else "asked for this"
        name = escape(one_line(self._interaction.user.display_name))
        content = f"{reply.content or ''}\n-# {name} {used}".lstrip()
        return replace(reply, content=content) if width(content) <= MAX_CONTENT else reply

    def _log(self, error: Exception) -> None:
        # A connection error quotes its address, which holds the interaction's token.
        cause = str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Discord did not take a reply in channel %s: %s", self._interaction.channel_id, cause)
