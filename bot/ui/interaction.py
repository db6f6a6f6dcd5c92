"""One interaction, from its arrival to its reply: the one place that replies, and the one error boundary."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.rules.refusal import Refusal
from bot.rules.text import clip, escape
from bot.store.database import StorageError
from bot.tables.table import Caller, Table
from bot.tables.tables import Stale
from bot.ui.cards.decisions import decision_card
from bot.ui.client import Client
from bot.ui.reply import UNREACHED, Reply, private

log = logging.getLogger(__name__)

Answer = Reply | discord.ui.Modal
Interaction = discord.Interaction[Client]

_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_ALREADY_ANSWERED = 40060
_APOLOGY = (
    "Sorry, something went wrong on the bot's side, and its log has the details. "
    "/encounter status shows where play stands."
)


class Request:
    def __init__(self, interaction: Interaction, pressed: str | None = None) -> None:
        """`pressed` is the id of the control that was used."""
        self.interaction = interaction
        self.client = interaction.client
        self.tables = self.client.tables
        self.user = interaction.user.id
        self.channel = interaction.channel_id or 0
        self._pressed = pressed

    @property
    def caller(self) -> Caller:
        interaction, key = self.interaction, str(self.interaction.id)
        if self._pressed and interaction.message:
            # Each click of a double click is an interaction of its own, but they are one press.
            press = f"{interaction.message.id} {self.user} {self._pressed}"
            key = hashlib.blake2b(press.encode(), digest_size=8).hexdigest()
        return Caller(
            interaction.guild_id or 0, self.channel, self.user, key, discord.utils.utcnow().timestamp()
        )

    @property
    def from_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    def require_first_press(self, refusal: str) -> None:
        """For a control that posts without making a step, whose key would catch a double click."""
        if not self.client.is_first_sight(self.caller.key):
            raise Refusal(refusal)

    async def table(self, *, or_ended: bool = False) -> Table:
        return await self.tables.required(self.channel, or_ended=or_ended)

    async def thinking(self) -> None:
        """Show that slow work is under way. Privately, as a defer fixes who sees a refusal too."""
        await self.interaction.response.defer(ephemeral=True, thinking=True)

    async def answer(self, work: Callable[[], Awaitable[Answer]]) -> None:
        if not self.client.is_first_sight(self.interaction.id):
            return
        try:
            reply = await work()
        except Stale as stale:
            reply = await self._with_current_card(str(stale))
        except (Refusal, StorageError) as refusal:
            reply = private(clip(escape(str(refusal)), 2_000))
        except Exception:
            await self._deliver(private(_APOLOGY))
            # discord.py logs the traceback, for commands, buttons and forms alike.
            raise
        await self._deliver(reply)
        if isinstance(reply, Reply) and reply.aside:
            with suppress(*UNREACHED):
                await self.interaction.followup.send(**reply.aside.arguments(), ephemeral=True)
        await self.client.trackers.follow(self.interaction)

    async def _with_current_card(self, explanation: str) -> Reply:
        table = await self.tables.running(self.channel)
        reply = decision_card(table, table.view(self.user)) if table else Reply()
        reply.content, reply.private = explanation + (" Here is the current card." if table else ""), True
        return reply

    async def _deliver(self, reply: Answer) -> None:
        response = self.interaction.response
        try:
            if isinstance(reply, discord.ui.Modal):
                await response.send_modal(reply)
            elif response.is_done():
                await self.interaction.edit_original_response(**reply.edits())
            elif reply.in_place:
                await response.edit_message(**reply.edits())
            else:
                await _respond(self.interaction, reply)
        except UNREACHED as error:
            log.warning("Discord did not take a reply in channel %d: %s", self.channel, _cause(error))
            answered = isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED
            # The step stands whether or not Discord took the reply, so the table must hear of it.
            if isinstance(reply, Reply) and not (reply.private or reply.in_place or answered):
                with suppress(*UNREACHED):
                    await self.client.get_partial_messageable(self.channel).send(**reply.arguments())


async def _respond(interaction: Interaction, reply: Reply) -> None:
    """As `send_message`, which has Discord echo the message back and then builds an object for each part of
    it: a tenth of the cost of a step, for nothing that is ever read."""
    arguments = reply.arguments()
    arguments.setdefault("allowed_mentions", interaction.client.allowed_mentions)
    if reply.private:
        arguments["flags"] = discord.MessageFlags(ephemeral=True)
    body = interaction_message_response_params(type=_NEW_MESSAGE, **arguments)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )


def _cause(error: Exception) -> str:
    """A connection error quotes its address, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
