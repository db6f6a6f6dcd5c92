"""Each channel's newest card: whether the next can take its place, and taking the controls off it if not.

All of this is in memory, and only tidies. A card that keeps its controls answers with the current one.
"""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from pydantic_core import from_json

from bot.tables.steps import Change
from bot.tables.tables import Tables
from bot.ui.channel_calls import ChannelCalls
from bot.ui.pages import width
from bot.ui.reply import GOLD, MAX_CONTENT, UNREACHED, Reply, embed

log = logging.getLogger(__name__)

_CHANNELS = 1_500
_MOST_SPENT = 8


@dataclass(frozen=True, slots=True)
class Posted:
    """A card in a channel."""

    id: int
    content: str
    """Whom it called, and what happened before it."""
    pings: Sequence[int]
    told: list[discord.Embed]
    """What happened, where that was too long for the content."""
    title: str | None
    """None for a set-up card, which keeps its words when it is spent."""

    @classmethod
    def of(cls, id_: int, reply: Reply) -> "Posted":
        *told, card = reply.embeds
        return cls(id_, reply.content or "", reply.pings, told, card.title if _is_gold(card) else None)

    @classmethod
    def read(cls, message: discord.Message) -> "Posted":
        pings = [user.id for user in message.mentions]
        return cls.of(message.id, Reply(message.content, message.embeds, pings=pings))

    def spent(self) -> dict[str, Any]:
        """The edit that leaves only what happened."""
        if self.title is None:
            return {"view": None}
        return {"view": None, "embeds": self.told or ([] if self.content else [embed([self.title])])}


def _is_gold(card: discord.Embed) -> bool:
    return card.colour == discord.Colour(GOLD) and (card.title or "").startswith("Round ")


def is_decision_card(message: discord.Message) -> bool:
    return bool(message.embeds) and _is_gold(message.embeds[-1])


class LiveCards:
    def __init__(self, client: discord.Client, tables: Tables, calls: ChannelCalls) -> None:
        self._client, self._calls = client, calls
        self._live: OrderedDict[int, deque[Posted]] = OrderedDict()
        """Set-up cards stay usable until play begins, as several people take their seats at once."""
        self._spent: dict[int, deque[Posted]] = {}
        self._tidying: dict[int, asyncio.Task[None]] = {}
        self._last_posts: OrderedDict[int, int] = OrderedDict()
        self._changing: set[int] = set()
        tables.watchers.append(self._changed)

    def _changed(self, taken: Change) -> None:
        if taken.table.is_over:
            self._spend(taken.table.channel)

    def read(self, event: str) -> None:
        """A press says which message is its channel's last. discord.py drops that, so it is read here."""
        press = from_json(event).get("d") if '"component_type"' in event else None
        if isinstance(press, dict) and (channel := press.get("channel")):
            _keep(self._last_posts, int(channel["id"]), int(channel.get("last_message_id") or 0))

    def newest(self, interaction: discord.Interaction) -> Posted | None:
        """After a restart, the card that was pressed is taken for it."""
        message = interaction.message
        if cards := self._live.get(interaction.channel_id or 0):
            return cards[-1]
        return Posted.read(message) if message and not message.flags.ephemeral else None

    def is_outdated(self, interaction: discord.Interaction, pressed: discord.Message) -> bool:
        """The card has been changed or spent since the press on it was sent."""
        card = self.newest(interaction)
        return card is not None and (card.id, card.content) != (pressed.id, pressed.content)

    async def claim(self, interaction: discord.Interaction, card: Posted, reply: Reply) -> Reply | None:
        """The reply as it would stand in that card's place, if it can. `release` follows the edit."""
        channel = interaction.channel_id or 0
        content = "\n".join(filter(None, (card.content, reply.content)))
        if channel in self._changing or card.told or len(reply.embeds) > 1 or width(content) > MAX_CONTENT:
            return None
        # Two edits of one message could arrive in either order, so the later card is posted anew.
        self._changing.add(channel)
        if await self._last_post(interaction) != card.id or not self._is_newest(channel, card):
            self.release(channel)
            return None
        changed = replace(reply, content=content, pings=card.pings)
        _keep(self._live, channel, deque([Posted.of(card.id, changed)], maxlen=_MOST_SPENT))
        return changed

    def _is_newest(self, channel: int, card: Posted) -> bool:
        cards = self._live.get(channel)
        return not cards or cards[-1] is card

    def restore(self, channel: int, card: Posted) -> None:
        """The edit failed."""
        self.forget(channel, card.id)
        self._live.setdefault(channel, deque(maxlen=_MOST_SPENT)).appendleft(card)

    def release(self, channel: int) -> None:
        self._changing.discard(channel)

    async def _last_post(self, interaction: discord.Interaction) -> int | None:
        channel = interaction.channel_id or 0
        if last := self._last_posts.get(channel):
            return last
        # Discord does not promise to say it with the press.
        if self._calls.can_reach(interaction) and interaction.app_permissions.read_message_history:
            self._calls.owe()
            try:
                async for message in self._client.get_partial_messageable(channel).history(limit=1):
                    return message.id
            except UNREACHED as error:
                self._failed(channel, error)
        return None

    def posted(self, channel: int, card: Posted, *, pressed: Posted | None = None) -> None:
        """`pressed` is the card that it answers, if that still has its controls."""
        cards = self._live.get(channel) or deque([pressed] if pressed else [], maxlen=_MOST_SPENT)
        _keep(self._live, channel, cards)
        if card.title is not None or any(each.title is not None for each in cards):
            self._spend(channel)
        self._live.setdefault(channel, deque(maxlen=_MOST_SPENT)).append(card)

    async def post(self, channel: int, reply: Reply) -> None:
        """A card that answers nobody, such as a reminder."""
        sent = await self._client.get_partial_messageable(channel).send(**reply.arguments())
        self.posted(channel, Posted.of(sent.id, reply))
        if channel in self._spent and channel not in self._tidying:
            self._tidying[channel] = asyncio.create_task(self._take_controls_off(channel, None))
            await self._tidying[channel]

    def forget(self, channel: int, id_: int) -> None:
        """It has lost its controls already."""
        if cards := self._live.get(channel):
            self._live[channel] = deque((each for each in cards if each.id != id_), maxlen=_MOST_SPENT)

    def _spend(self, channel: int) -> None:
        if cards := self._live.pop(channel, None):
            self._spent.setdefault(channel, deque(maxlen=_MOST_SPENT)).extend(cards)

    def tidy(self, interaction: discord.Interaction, *, after: asyncio.Task[None] | None) -> None:
        """Take the controls off the channel's spent cards, without anyone waiting for it."""
        channel = interaction.channel_id or 0
        if channel in self._spent and channel not in self._tidying:
            if self._calls.can_reach(interaction):
                self._tidying[channel] = asyncio.create_task(self._take_controls_off(channel, after))
            else:
                del self._spent[channel]

    async def _take_controls_off(self, channel: int, after: asyncio.Task[None] | None) -> None:
        spent, place = self._spent[channel], self._client.get_partial_messageable(channel)
        try:
            if after:
                await asyncio.wait([after])
            while spent and not self._calls.is_refused(channel):
                await self._calls.turn()
                card = spent.pop()
                try:
                    await place.get_partial_message(card.id).edit(**card.spent())
                except UNREACHED as error:
                    self._failed(channel, error)
        finally:
            del self._tidying[channel], self._spent[channel]

    def _failed(self, channel: int, error: Exception) -> None:
        if isinstance(error, discord.Forbidden):
            self._calls.refused(channel)
        if not isinstance(error, discord.NotFound):
            log.info("A card in channel %d was left as it is (%s)", channel, type(error).__name__)

    def under_way(self) -> list[asyncio.Task[None]]:
        return list(self._tidying.values())


def _keep(by_channel: OrderedDict[int, Any], channel: int, value: object) -> None:
    by_channel[channel] = value
    by_channel.move_to_end(channel)
    if len(by_channel) > _CHANNELS:
        by_channel.popitem(last=False)
