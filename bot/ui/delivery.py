"""Getting one interaction's answer to Discord: in time, to the right eyes, and somehow if that fails."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

import discord

from bot.rules.text import escape, one_line
from bot.ui.client import Client
from bot.ui.live_cards import Posted, is_decision_card
from bot.ui.pages import width
from bot.ui.reply import MAX_CONTENT, UNREACHED, Reply, private, same_controls

log = logging.getLogger(__name__)

T = TypeVar("T")
Answer = Reply | discord.ui.Modal
Interaction = discord.Interaction[Client]

DEFER_AFTER_SECONDS = 1.5
"""Half of what Discord allows for the first response, as the call must still get there."""
POSTING = "Posting…"
PLAYED = "-# Played."

_ALREADY_ANSWERED = 40060
# Discord caps a bot's own edits of a message that is older, but not those that answer a press on it.
_FREELY_EDITED = timedelta(hours=1)
_FORM_TOO_LATE = "Crosshairs was too slow to open the form. Please ask again."


class Delivery:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        # `interaction.response` is kept by its interaction, a cycle that only the collector could free.
        self._response = discord.InteractionResponse(interaction)
        self._deferral: asyncio.Task[bool] | None = None
        self._defer_at = 0.0
        self._answered = False
        """Discord has had the first response, which is the one with a deadline."""
        self._thinking_in_public = False
        self.posted: int | None = None
        """The id of the card that it posted as an answer."""

    async def start(self) -> bool:
        """Whether it can still be answered. A gateway that resumes sends old interactions again."""
        client, age = self._interaction.client, self._age()
        client.clock_lead = min(client.clock_lead, age)
        time_left = DEFER_AFTER_SECONDS - (age - client.clock_lead)
        self._defer_at = client.loop.time() + time_left
        if time_left > 0:
            return True
        # Discord is asked, since the fault may be in this host's clock.
        if in_time := await self.defer():
            client.clock_lead = self._age()
        return in_time

    def _age(self) -> float:
        return (discord.utils.utcnow() - self._interaction.created_at).total_seconds()

    async def deferring_when_slow(self, work: Awaitable[T]) -> T:
        timer = self._interaction.client.loop.call_at(self._defer_at, self.defer)
        try:
            return await work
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
            await self._first(self._response.defer(ephemeral=not in_public, thinking=thinking))
        except UNREACHED as error:
            self._log(error)
            return False
        self._thinking_in_public = in_public
        return True

    async def _first(self, response: Awaitable[T]) -> T | None:
        echo = None
        try:
            echo = await response
        except discord.HTTPException as error:
            # discord.py tries again after a fault, and its earlier try may have got through.
            if error.code != _ALREADY_ANSWERED:
                raise
        self._answered = True
        return echo

    async def send(self, answer: Answer) -> bool:
        """Whether it arrived. A step stands either way, so the table must hear of it."""
        if self._deferral:
            await self._deferral
        if isinstance(answer, discord.ui.Modal) and self._answered:
            answer = private(_FORM_TOO_LATE)
        if isinstance(answer, Reply) and answer.closes and not answer.in_place:
            with suppress(*UNREACHED):
                await self._edit({"view": None})
        try:
            if isinstance(answer, discord.ui.Modal):
                await self._response.send_modal(answer)
            elif answer.card and not answer.private:
                await self._show_card(answer)
            else:
                await self._post(answer)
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

    async def _show_card(self, reply: Reply) -> None:
        """In the place of the channel's card where it can, and else below it, which spends that one."""
        interaction, cards = self._interaction, self._interaction.client.cards
        channel, message = interaction.channel_id or 0, interaction.message
        pressed = None
        if message and is_decision_card(message):
            if message.flags.ephemeral:
                with suppress(*UNREACHED):
                    await self._edit(Reply(PLAYED).edits())
            if reply.continues and not reply.pings and await self._change_card(message, reply):
                return
            pressed = None if message.flags.ephemeral else await self._left_to_tidy(message)
            id_ = await (self._follow_up(reply) if self._answered else self._respond(reply))
        else:
            id_ = await self._post(reply)
        if id_:
            cards.posted(channel, Posted.of(id_, reply), pressed=pressed)
        self.posted = id_

    async def _change_card(self, message: discord.Message, reply: Reply) -> bool:
        interaction, client = self._interaction, self._interaction.client
        card, channel = client.cards.newest(interaction), interaction.channel_id or 0
        if card is None or card.title is None:
            return False
        if card.id != message.id and not (message.flags.ephemeral and self._can_edit(card.id)):
            return False
        changed = await self.deferring_when_slow(client.cards.claim(interaction, card, reply))
        try:
            if self._deferral:
                await self._deferral
            if changed and card.id == message.id:
                await self._edit(changed.card_edits())
            elif changed:
                client.calls.owe()
                place = client.get_partial_messageable(channel)
                await place.get_partial_message(card.id).edit(**changed.card_edits())
        except UNREACHED as error:
            self._log(error)
            client.cards.restore(channel, card)
            return False
        finally:
            if changed:
                client.cards.release(channel)
        return changed is not None

    def _can_edit(self, message: int) -> bool:
        """By itself, and not in answer to a press."""
        age = discord.utils.utcnow() - discord.utils.snowflake_time(message)
        return age < _FREELY_EDITED and self._interaction.client.calls.can_reach(self._interaction)

    async def _left_to_tidy(self, message: discord.Message) -> Posted | None:
        """The pressed card, if its controls can come off later. Otherwise they come off now."""
        cards, card = self._interaction.client.cards, Posted.read(message)
        if self._can_edit(message.id):
            return card
        with suppress(*UNREACHED):
            await self._edit(card.spent())
        cards.forget(self._interaction.channel_id or 0, message.id)
        return None

    async def _post(self, reply: Reply) -> int | None:
        """With the id of a new card."""
        message = self._interaction.message
        if message and not reply.in_place and "values" in (self._interaction.data or ()):
            await self._reset_menu(message)
        if reply.files and not self._answered:
            # An upload can outlast the deadline by itself.
            await self.defer(in_public=not (reply.private or reply.secret_options))
        if message is None:
            return await self._reply_to_command(reply)
        if reply.in_place:
            await self._edit(reply.edits())
            return None
        return await (self._follow_up(reply) if self._answered else self._respond(reply))

    async def _reply_to_command(self, reply: Reply) -> int | None:
        interaction = self._interaction
        if reply.private or self._thinking_in_public or not (reply.secret_options or self._answered):
            return await self._respond(reply)
        # Discord shows a command's options under its first response, to whoever sees that. A follow-up
        # needs no permission in the channel, but after a bare defer it would count as the first.
        await self._respond(private(POSTING))
        id_ = await self._follow_up(self._signed(reply))
        with suppress(*UNREACHED):
            await interaction.delete_original_response()
        return id_

    async def _respond(self, reply: Reply) -> int | None:
        interaction = self._interaction
        if self._answered:
            return (await interaction.edit_original_response(**reply.edits())).id
        sent = await self._first(self._response.send_message(**reply.arguments(), ephemeral=reply.private))
        return sent.message_id if sent else None

    async def _follow_up(self, reply: Reply) -> int | None:
        interaction = self._interaction
        sent: discord.WebhookMessage = await interaction.followup.send(
            **reply.arguments(), ephemeral=reply.private, wait=True
        )
        return sent.id

    async def _edit(self, changes: dict[str, Any]) -> None:
        """The message whose control was used."""
        if self._answered:
            await self._interaction.edit_original_response(**changes)
        else:
            await self._first(self._response.edit_message(**changes))

    async def _reset_menu(self, message: discord.Message) -> None:
        """A client keeps the choice until the message is edited, and sends nothing for the same one again."""
        is_a_card = is_decision_card(message) and not message.flags.ephemeral
        if is_a_card and self._interaction.client.cards.is_outdated(self._interaction, message):
            # The controls that came with the press would go back on it.
            return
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
                sent = await channel.send(**self._signed(reply).arguments())
                if reply.card:
                    interaction.client.cards.posted(channel.id, Posted.of(sent.id, reply))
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
