"""Keeping each encounter's tracker current. It follows the reply, and play never waits for it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import Interaction

from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.text import listed
from bot.store.database import StorageError
from bot.tables.changes import Change
from bot.tables.table import Table
from bot.tables.tables import Tables
from bot.ui.backlog import Backlog
from bot.ui.cards.tracker import tracker_card
from bot.ui.channel_calls import ChannelCalls, has_bot_user
from bot.ui.live_cards import LiveCards
from bot.ui.reply import UNREACHED, Reply

log = logging.getLogger(__name__)

_TOO_OLD_TO_EDIT = 30046
_TOO_MANY_PINS = 30003
_MISSING_ACCESS = 50001
_PIN = "Pin Messages"
_ROOM_FOR_PIN, _THREAD, _BOT_USER = "room for a pin", "the thread", "a bot user"
_ONLY_THE_PIN = {_PIN, _ROOM_FOR_PIN}
# What else it can lack, besides a permission.
_REMEDIES = {
    _ROOM_FOR_PIN: "the channel has all the pins that Discord allows. Unpin some.",
    _THREAD: "it is no member of this private thread. Mention the bot in this thread.",
    _BOT_USER: "the server has its commands, but not the bot itself. Invite it with its host's link.",
}


class _Cue(NamedTuple):
    """All that is kept of an interaction while its tracker waits, which thousands may do at once."""

    client: discord.Client
    channel: int
    missing: list[str]
    user: int | None = None
    followup: discord.Webhook | None = None
    in_private_thread: bool = False


@contextmanager
def _logging_failure(channel: int) -> Iterator[None]:
    try:
        yield
    except (*UNREACHED, Refusal, StorageError) as error:
        log.warning("The tracker of channel %d is behind (%s)", channel, type(error).__name__)


def _missing(interaction: Interaction) -> list[str]:
    if not has_bot_user(interaction):
        return [_BOT_USER]
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = {
        "View Channel": allowed.view_channel,
        **(
            {"Send Messages in Threads": allowed.send_messages_in_threads}
            if in_thread
            else {"Send Messages": allowed.send_messages}
        ),
        "Embed Links": allowed.embed_links,
        _PIN: allowed.pin_messages,
    }
    return [name for name, granted in needed.items() if not granted]


class Trackers:
    def __init__(self, tables: Tables, calls: ChannelCalls, cards: LiveCards) -> None:
        self._tables, self._calls, self._cards = tables, calls, cards
        self._behind: dict[int, set[int]] = {}
        """A channel's encounters: the next may start before the last one's tracker says that it ended."""
        self._editing = Backlog()
        tables.watchers.append(self._changed)

    def _changed(self, taken: Change) -> None:
        table = taken.table
        if not taken.secret and (table.encounter.round or table.party.tracker):
            self._fall_behind(table.channel, table.id)

    def _fall_behind(self, channel: int, encounter: int) -> None:
        self._behind.setdefault(channel, set()).add(encounter)

    async def follow(self, interaction: Interaction) -> None:
        """Steps that come while an edit is waiting or under way are merged into the next."""
        channel = interaction.channel_id or 0
        if channel not in self._behind or channel in self._editing:
            return
        place = interaction.channel
        cue = _Cue(
            client=interaction.client,
            channel=channel,
            missing=_missing(interaction),
            user=interaction.user.id,
            followup=interaction.followup,
            in_private_thread=isinstance(place, discord.Thread) and place.is_private(),
        )
        with _logging_failure(channel):
            await self._warn(cue)
        self._editing.add(channel, partial(self._catch_up, cue))

    def refresh(self, client: discord.Client, channel: int) -> None:
        """For a change that was asked for somewhere else, so that no interaction here will follow it."""
        self._editing.add(channel, partial(self._catch_up, _Cue(client, channel, missing=[])))

    async def caught_up(self, channel: int) -> None:
        await self._editing.done(channel)

    def under_way(self) -> list[asyncio.Task[None]]:
        return self._editing.under_way()

    async def _catch_up(self, cue: _Cue) -> bool:
        """Whether play has gone on meanwhile."""
        channel = cue.channel
        if set(cue.missing) - _ONLY_THE_PIN or self._calls.is_refused(channel):
            self._behind.pop(channel, None)
        if channel in self._behind:
            with _logging_failure(channel):
                await self._show(cue)
                await self._warn(cue)
                return channel in self._behind
        return False

    async def _show(self, cue: _Cue) -> None:
        client, channel, missing = cue.client, cue.channel, cue.missing
        await self._calls.turn()
        encounter, *later = sorted(self._behind.pop(channel))
        if later:
            self._behind[channel] = set(later)
        table = await self._tables.required(channel, or_ended=True)
        if table.id != encounter:
            table = await self._tables.by_id(channel, encounter)
        try:
            await self._edit_or_post(client.get_partial_messageable(channel), table, missing)
        except discord.Forbidden as error:
            self._calls.refused(channel)
            if error.code == _MISSING_ACCESS:
                missing.append(_THREAD if cue.in_private_thread else "View Channel")
            else:
                missing.append("View Channel" if table.party.tracker else "Send Messages")
        except UNREACHED:
            # The next command tries again; but an ended encounter must not stand in the next one's way.
            if not table.is_over:
                self._fall_behind(channel, encounter)
            raise

    async def _edit_or_post(
        self, channel: discord.PartialMessageable, table: Table, missing: list[str]
    ) -> None:
        card = _pinned_card(table)
        if table.party.tracker:
            old = channel.get_partial_message(table.party.tracker)
            try:
                await old.edit(**_edits(card))
            except discord.NotFound:
                self._calls.owe()
            except (discord.HTTPException, discord.RateLimited) as error:
                if not _is_too_old(old, error):
                    raise
                self._calls.owe()
                await old.delete()
                self._calls.owe()
            else:
                # A channel holds only so many pins, and a campaign has more encounters than that.
                if table.is_over and _PIN not in missing:
                    self._calls.owe()
                    with suppress(discord.HTTPException):
                        await old.unpin()
                return
        if table.is_over or not table.encounter.round:
            return
        posted = await self._in_place_of_setup(channel, table, card) or await channel.send(**card.arguments())
        await self._tables.note(table, tracker=posted.id)
        if _PIN not in missing:
            self._calls.owe()
            try:
                await posted.pin()
            except discord.Forbidden:
                missing.append(_PIN)
            except discord.HTTPException as error:
                if error.code != _TOO_MANY_PINS:
                    raise
                missing.append(_ROOM_FOR_PIN)

    async def _in_place_of_setup(
        self, channel: discord.PartialMessageable, table: Table, card: Reply
    ) -> discord.Message | None:
        """The last set-up card is above the first card of play, which a new message would bury."""
        if not table.party.tracker and (id_ := await self._cards.last_setup_card(channel.id)):
            try:
                tracker = await channel.get_partial_message(id_).edit(**_edits(card))
            except (discord.HTTPException, discord.RateLimited):
                self._calls.owe()
            else:
                self._cards.forget(channel.id, id_)
                return tracker
        return None

    async def _warn(self, cue: _Cue) -> None:
        table = await self._tables.running(cue.channel) if cue.missing else None
        if table is None or cue.followup is None or not table.allows(Act.RUN, cue.user or 0):
            return
        if news := [name for name in cue.missing if name not in table.party.warned]:
            await self._tables.note(table, warned=(*table.party.warned, *news))
            await cue.followup.send(_warning(news), ephemeral=True)


def _pinned_card(table: Table) -> Reply:
    """It keeps the briefing, as it may have taken the place of the only card that had it."""
    card = tracker_card(table, table.public())
    if table.party.briefing:
        card.embeds[0].set_footer(text=table.party.briefing)
    return card


def _edits(card: Reply) -> dict[str, Any]:
    """What the message said above its set-up card stays."""
    return {name: value for name, value in card.edits().items() if name != "content"}


def _is_too_old(tracker: discord.PartialMessage, error: discord.HTTPException | discord.RateLimited) -> bool:
    """Discord caps the edits of a message over an hour old, and says so as it does any rate limit."""
    if isinstance(error, discord.HTTPException):
        return error.code == _TOO_OLD_TO_EDIT
    # Of a limit that is too long to wait out, discord.py keeps no code.
    return discord.utils.utcnow() - tracker.created_at > timedelta(hours=1)


def _warning(lacks: list[str]) -> str:
    loss = "pin the tracker" if set(lacks) <= _ONLY_THE_PIN else "keep the tracker current"
    permissions = [name for name in lacks if name not in _REMEDIES]
    cause = f"it lacks the permission {listed(permissions)}." if permissions else _REMEDIES[lacks[0]]
    return f"Crosshairs cannot {loss} here: {cause} Play goes on, and /encounter status shows the same."
