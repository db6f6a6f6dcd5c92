"""Each channel's newest card: whether the next can take its place, and taking the controls off it if not.

This only tidies: a card that keeps its controls answers with the current one.
"""

import asyncio
import json
import logging
import re
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.store.database import StorageError
from bot.store.live_cards import StoredCard
from bot.tables.changes import Change
from bot.tables.tables import Tables
from bot.ui.backlog import Backlog
from bot.ui.card_records import CardRecords
from bot.ui.channel_calls import ChannelCalls
from bot.ui.pages import width
from bot.ui.reply import GOLD, MAX_CONTENT, UNREACHED, Reply, embed

log = logging.getLogger(__name__)

_CHANNELS = 1_500
_MOST_SPENT = 8
# Nobody's text can pass for this key, as the quotes in a JSON string are escaped.
_CHANNEL = re.compile(r'"channel":\s*(?=\{)')
_JSON = json.JSONDecoder()

Wait = Callable[[int], Awaitable[None]]
"""For something in a channel."""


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

    @property
    def is_setup(self) -> bool:
        return self.title is None

    def spent(self) -> dict[str, Any]:
        """The edit that leaves only what happened."""
        if self.title is None:
            return {"view": None}
        return {"view": None, "embeds": self.told or ([] if self.content else [embed([self.title])])}


def _is_gold(card: discord.Embed) -> bool:
    return card.colour == discord.Colour(GOLD) and (card.title or "").startswith("Round ")


def is_decision_card(message: discord.Message) -> bool:
    return bool(message.embeds) and _is_gold(message.embeds[-1])


@dataclass(slots=True)
class _Channel:
    live: deque[Posted] = field(default_factory=partial(deque, maxlen=_MOST_SPENT))
    """Set-up cards stay usable until play begins, as several people take their seats at once."""
    spent: deque[Posted | StoredCard] = field(default_factory=partial(deque, maxlen=_MOST_SPENT))
    """Those whose controls have yet to come off."""
    last_post: int = 0
    is_changing: bool = False
    is_untidy: bool = False
    is_recalled: bool = False
    earlier: list[StoredCard] = field(default_factory=list)
    """Set-up cards, still usable, that only the store knew of."""

    def spend(self) -> None:
        self.spent.extend([*self.earlier, *self.live])
        self.earlier.clear()
        self.live.clear()
        self.is_untidy = True

    def recall(self, stored: list[StoredCard]) -> None:
        """Those from before a restart, or from before the channel dropped out of memory."""
        if self.is_recalled:
            return
        self.is_recalled = True
        known = {card.id for card in self.stored()}
        is_setting_up = bool(self.live) and self.live[-1].is_setup
        earlier = [card for card in stored if card.id not in known]
        self.earlier = [card for card in earlier if card.is_setup and is_setting_up][-_MOST_SPENT:]
        self.spent = deque(
            [*(card for card in earlier if card not in self.earlier), *self.spent], _MOST_SPENT
        )

    def stored(self) -> list[StoredCard]:
        return [StoredCard(card.id, card.is_setup) for card in [*self.spent, *self.earlier, *self.live]]


class LiveCards:
    def __init__(self, client: discord.Client, tables: Tables, calls: ChannelCalls) -> None:
        self._client, self._calls = client, calls
        self._records = CardRecords(tables.database)
        self._channels: OrderedDict[int, _Channel] = OrderedDict()
        self._tidying = Backlog()
        tables.watchers.append(self._changed)

    def _of(self, channel: int) -> _Channel:
        if channel in self._channels:
            self._channels.move_to_end(channel)
        else:
            self._channels[channel] = _Channel()
            if len(self._channels) > _CHANNELS:
                self._channels.popitem(last=False)
        return self._channels[channel]

    def _changed(self, taken: Change) -> None:
        if taken.table.is_over:
            self._of(taken.table.channel).spend()

    def read(self, event: str) -> None:
        """A press says which message is its channel's last. discord.py drops that, so it is read here."""
        if '"component_type"' in event and (key := _CHANNEL.search(event)):
            # Only this part, as the event holds the whole card too.
            channel, _ = _JSON.raw_decode(event, key.end())
            self._of(int(channel.get("id") or 0)).last_post = int(channel.get("last_message_id") or 0)

    def newest(self, interaction: discord.Interaction) -> Posted | None:
        """After a restart, the card that was pressed is taken for it."""
        message = interaction.message
        if live := self._of(interaction.channel_id or 0).live:
            return live[-1]
        return Posted.read(message) if message and not message.flags.ephemeral else None

    def is_outdated(self, interaction: discord.Interaction, pressed: discord.Message) -> bool:
        """The card has been changed or spent since the press on it was sent."""
        card = self.newest(interaction)
        return card is not None and (card.id, card.content) != (pressed.id, pressed.content)

    async def claim(self, interaction: discord.Interaction, card: Posted, reply: Reply) -> Reply | None:
        """The reply as it would stand in that card's place, if it can. `release` follows the edit."""
        cards = self._of(interaction.channel_id or 0)
        content = "\n".join(filter(None, (card.content, reply.content)))
        if cards.is_changing or card.told or len(reply.embeds) > 1 or width(content) > MAX_CONTENT:
            return None
        # Two edits of one message could arrive in either order, so the later card is posted anew.
        cards.is_changing = True
        last_post = cards.last_post or await self._last_post(interaction)
        if last_post != card.id or (cards.live and cards.live[-1] is not card):
            cards.is_changing = False
            return None
        changed = Reply(content, reply.embeds, reply.rows, reply.files, pings=card.pings)
        cards.is_untidy = cards.is_untidy or not cards.live
        cards.live.clear()
        cards.live.append(Posted.of(card.id, changed))
        return changed

    def restore(self, channel: int, card: Posted) -> None:
        """The edit failed."""
        self.forget(channel, card.id)
        self._of(channel).live.appendleft(card)

    def release(self, channel: int) -> None:
        self._of(channel).is_changing = False

    async def _last_post(self, interaction: discord.Interaction) -> int | None:
        """Discord does not promise to say it with the press."""
        channel = interaction.channel_id or 0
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
        cards = self._of(channel)
        if pressed and not cards.live:
            cards.live.append(pressed)
        if not (card.is_setup and all(each.is_setup for each in cards.live)):
            cards.spend()
        cards.live.append(card)
        cards.is_untidy = True

    async def post(self, channel: int, reply: Reply) -> discord.Message:
        """A card that answers nobody, such as a reminder."""
        sent = await self._client.get_partial_messageable(channel).send(**reply.arguments())
        self.posted(channel, Posted.of(sent.id, reply))
        await self._tidy_later(channel, after=None)
        return sent

    def forget(self, channel: int, id_: int) -> None:
        """It has lost its controls already, or is a card no longer."""
        cards = self._of(channel)
        cards.live = deque((each for each in cards.live if each.id != id_), maxlen=_MOST_SPENT)
        for card in [each for each in cards.spent if each.id == id_]:
            cards.spent.remove(card)

    async def last_setup_card(self, channel: int) -> int | None:
        cards = await self._recalled(channel)
        return max((card.id for card in cards.stored() if card.is_setup), default=None)

    async def _recalled(self, channel: int) -> _Channel:
        cards = self._of(channel)
        if not cards.is_recalled:
            cards.recall(await self._records.get(channel))
        return cards

    async def tidy(self, interaction: discord.Interaction, *, after: Wait) -> None:
        """Take the controls off the channel's spent cards, without anyone waiting for it."""
        channel = interaction.channel_id or 0
        cards = self._channels.get(channel)
        if cards and cards.is_untidy and self._calls.can_reach(interaction):
            await self._tidy_later(channel, after)

    async def _tidy_later(self, channel: int, after: Wait | None) -> None:
        try:
            self._records.put(channel, (await self._recalled(channel)).stored())
        except StorageError:
            log.warning("The cards of channel %d could not be read", channel)
        else:
            self._tidying.add(channel, partial(self._tidy, channel, after))

    async def _tidy(self, channel: int, after: Wait | None) -> None:
        if after:
            await after(channel)
        # One that has dropped out of memory meanwhile is on record, and is tidied after its next card.
        if (cards := self._channels.get(channel)) and cards.is_untidy and cards.is_recalled:
            await self._take_controls_off(channel, cards.spent)
            cards.is_untidy = False
            self._records.put(channel, cards.stored())

    async def _take_controls_off(self, channel: int, spent: deque[Posted | StoredCard]) -> None:
        """A card that Discord would not change stays among them, and is tried again after the next."""
        place, left = self._client.get_partial_messageable(channel), []
        while spent and not self._calls.is_refused(channel):
            await self._calls.turn()
            card = spent.pop()
            message = place.get_partial_message(card.id)
            try:
                await message.edit(
                    **(card.spent() if isinstance(card, Posted) else await self._bare(message))
                )
            except UNREACHED as error:
                self._failed(channel, error)
                if not isinstance(error, discord.NotFound | discord.Forbidden):
                    left.append(card)
        spent.extendleft(left)

    async def _bare(self, message: discord.PartialMessage) -> dict[str, Any]:
        """The edit that spends a card of which only the id is known."""
        self._calls.owe()
        try:
            whole = await message.fetch()
        except discord.Forbidden:
            # Reading it takes Read Message History, and editing it does not.
            return {"view": None}
        return Posted.read(whole).spent() if is_decision_card(whole) else {"view": None}

    def _failed(self, channel: int, error: Exception) -> None:
        if isinstance(error, discord.Forbidden):
            self._calls.refused(channel)
        if not isinstance(error, discord.NotFound):
            log.info("A card in channel %d was left as it is (%s)", channel, type(error).__name__)

    def under_way(self) -> list[asyncio.Task[None]]:
        return self._tidying.under_way()

    async def close(self) -> None:
        await self._records.close()
