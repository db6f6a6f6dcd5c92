"""One interaction, from its arrival to its reply, and the one error boundary."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.rules.refusal import Refusal
from bot.rules.text import clip, escape
from bot.store.database import StorageError
from bot.store.retention import put_off_departure
from bot.tables.campaigns import between
from bot.tables.table import Caller, Table
from bot.tables.tables import Stale
from bot.ui.cards.decisions import decision_card
from bot.ui.delivery import Answer, Delivery, Interaction
from bot.ui.pictures import Picture
from bot.ui.reply import MAX_CONTENT, Reply, private

__all__ = ["Answer", "Interaction", "Request"]

T = TypeVar("T")

_APOLOGY = (
    "Sorry, something went wrong on the bot's side, and its log has the details. "
    "/encounter status shows where play stands."
)
_LATE = "-# Discord did not deliver this earlier answer."


def is_users_own_install(interaction: discord.Interaction[Any]) -> bool:
    """The command is there for this user alone, and not because the server has added Crosshairs."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


class Request:
    def __init__(self, interaction: Interaction, pressed: str | None = None) -> None:
        """`pressed` names the control that was used."""
        self.interaction = interaction
        self.client = interaction.client
        self.tables = self.client.tables
        self.user = interaction.user.id
        self.channel = interaction.channel_id or 0
        self._pressed = pressed
        self._delivery = Delivery(interaction)

    def pressed_as(self, pressed: str | None) -> "Request":
        """The same request, taken as a press of that control."""
        request = copy(self)
        request._pressed = pressed
        return request

    def repeatable(self) -> "Request":
        """For a control that stays open and is used again and again, where each use counts."""
        return self.pressed_as(None)

    @property
    def caller(self) -> Caller:
        interaction, key = self.interaction, str(self.interaction.id)
        if self._pressed and interaction.message:
            # Each click of a double click is an interaction of its own, but they are one press.
            press = f"{interaction.message.id} {self.user} {self._pressed}"
            key = hashlib.blake2b(press.encode(), digest_size=8).hexdigest()
        return Caller(
            guild=interaction.guild_id or 0,
            channel=self.channel,
            user=self.user,
            key=key,
            at=discord.utils.utcnow().timestamp(),
            parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
        )

    @property
    def command(self) -> str:
        """The whole name of the one that was typed."""
        return self.interaction.command.qualified_name if self.interaction.command else ""

    @property
    def from_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def manages_channel(self) -> bool:
        return self.interaction.permissions.manage_channels

    @property
    def entered(self) -> dict[str, str]:
        """What each box of the form that was submitted holds, by the box's id."""
        data: Any = self.interaction.data
        boxes = (label["component"] for label in data["components"])
        return {box["custom_id"]: box.get("value") or "".join(box.get("values", ())) for box in boxes}

    def require_first_press(self, refusal: str) -> None:
        """For a control that posts without making a step, whose key would catch a double click."""
        if not self.client.is_first_sight(self.caller.key):
            raise Refusal(refusal)

    async def table(self, *, or_ended: bool = False) -> Table:
        return await self.tables.required(self.channel, or_ended=or_ended)

    async def table_or_campaign(self) -> Table:
        """For what also works between fights, on the ships of this channel's campaign."""
        return await between.table_here(self.tables, self.caller)

    async def thinking(self) -> None:
        """Show at once that slow work is under way. Any work is deferred by itself when it runs long."""
        await self._delivery.defer()

    async def draw(self, picture: Callable[[], Picture]) -> Picture:
        return await self.client.pictures.run(self.caller, picture)

    async def short_job(self, job: Callable[[], T]) -> T:
        """In another process, for what seldom takes a second. The job and its result must pickle."""
        return await self.client.short_jobs.run(self.caller, job)

    async def long_job(self, job: Callable[[], T]) -> T:
        """As `short_job`, for what always takes seconds."""
        return await self.client.long_jobs.run(self.caller, job)

    async def shared_job(self, job: Callable[[int, int], T]) -> list[T]:
        """A `long_job` that can be done in shares."""
        return await self.client.long_jobs.run_in_shares(self.caller, job)

    async def answer(self, work: Callable[[], Awaitable[Answer]]) -> None:
        if not self.client.is_first_sight(self.interaction.id):
            return
        task = asyncio.current_task()
        assert task
        self.client.answering.add(task)
        try:
            await self._answer(work)
            if self.interaction.guild_id and not self.client.get_guild(self.interaction.guild_id):
                await self._note_use(self.interaction.guild_id)
        finally:
            self.client.answering.discard(task)

    async def _note_use(self, guild: int) -> None:
        """A server can install the commands with no bot user, and is then in use and yet never listed."""
        now = discord.utils.utcnow()
        if not is_users_own_install(self.interaction) and self.client.is_first_sight((guild, now.date())):
            await self.client.database.write(put_off_departure(guild, now.timestamp()))

    async def _answer(self, work: Callable[[], Awaitable[Answer]]) -> None:
        delivery = self._delivery
        if not await delivery.start():
            return
        try:
            answer = await delivery.deferring_when_slow(work())
        except Stale as stale:
            await delivery.send(await self._with_current_card(str(stale)))
        except (Refusal, StorageError) as refusal:
            await delivery.send(private(clip(escape(str(refusal)), MAX_CONTENT)))
        except Exception:
            await delivery.send(private(_APOLOGY))
            # discord.py logs the traceback, for commands, buttons and forms alike.
            raise
        else:
            await self._make_known(answer, delivery)
        await self.client.trackers.follow(self.interaction)
        # When calls are scarce, a current tracker matters more.
        await self.client.cards.tidy(self.interaction, after=self.client.trackers.caught_up)

    async def _make_known(self, answer: Answer, delivery: Delivery) -> None:
        """What is private has no other way to its reader, so it waits for their next command here."""
        arrived = await delivery.send(answer)
        if not isinstance(answer, Reply):
            return
        if answer.scene and delivery.posted:
            edit = partial(self.interaction.followup.edit_message, delivery.posted)
            self.client.round_pictures.add(edit, self.caller, answer.scene)
        if arrived and (missed := self.client.take_undelivered(self.channel, self.user)):
            await delivery.whisper(missed)
        lost = None if arrived else answer
        if answer.aside and not await delivery.whisper(answer.aside):
            lost = answer.aside
        if lost and lost.private and not lost.files:
            content = clip(f"{_LATE}\n{lost.content or ''}".strip(), MAX_CONTENT)
            self.client.keep_undelivered(self.channel, self.user, replace(lost, content=content))

    async def _with_current_card(self, explanation: str) -> Reply:
        table = await self.tables.running(self.channel)
        reply = decision_card(table, table.view(self.user)) if table else Reply()
        reply.content, reply.private = explanation + (" Here is the current card." if table else ""), True
        return reply
