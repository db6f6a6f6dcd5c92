"""Discord's side of an interaction: one first response, due in 3 seconds, and then edits and follow-ups."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass

from discord import InteractionResponseType as Kind
from discord.utils import snowflake_time

from benchmarks.loopback import payloads
from benchmarks.loopback.errors import ALREADY_ACKNOWLEDGED, UNKNOWN_INTERACTION, UNKNOWN_WEBHOOK, Rejected
from benchmarks.loopback.payloads import Json
from bot.ui.delivery import PLAYED, POSTING

DEADLINE_SECONDS = 3

_REMEMBERED = 5_000


class Missed(Exception):
    """The first response came after the deadline, so the user saw "The application did not respond"."""


@dataclass(slots=True)
class _Exchange:
    event: Json
    seen: asyncio.Future[Json] | None
    """The message that answers the user, or else the suggestions or the form."""
    original: Json | None = None
    acknowledged: bool = False

    def show(self, shown: Json) -> None:
        if self.seen and not self.seen.done() and shown.get("content") not in (POSTING, PLAYED):
            self.seen.set_result(shown)


class Interactions:
    def __init__(self) -> None:
        self._exchanges: OrderedDict[str, _Exchange] = OrderedDict()
        self._last_posts: dict[str, str] = {}
        self._played: dict[str, list[_Exchange]] = {}
        """By channel, the moves from a private card, whose result may be an edit of the channel's."""

    def edited(self, message: Json) -> Json:
        """By the bot itself. The tracker has no content."""
        if message["content"]:
            for exchange in self._played.pop(message["channel_id"], ()):
                exchange.show(message)
        return message

    def posted(self, message: Json) -> Json:
        if not message["flags"] & payloads.EPHEMERAL:
            self._last_posts[message["channel_id"]] = message["id"]
        return message

    def open(self, event: Json, seen: asyncio.Future[Json] | None = None) -> None:
        event["channel"]["last_message_id"] = self._last_posts.get(event["channel_id"])
        self._exchanges.setdefault(event["token"], _Exchange(event, seen))
        if len(self._exchanges) > _REMEMBERED:
            token, oldest = self._exchanges.popitem(last=False)
            if oldest.seen and not oldest.seen.done():
                self._exchanges[token] = oldest

    def respond(self, token: str, sent: Json) -> Json:
        exchange = self._in_time(token)
        exchange.acknowledged = True
        event, kind, data = exchange.event, Kind(sent["type"]), sent.get("data") or {}
        echo: Json = {"interaction": {"id": event["id"], "type": event["type"]}}
        if kind in (Kind.channel_message, Kind.deferred_channel_message):
            exchange.original = self.posted(payloads.message(event["channel_id"], data, answering=event))
            if kind is Kind.channel_message:
                exchange.show(exchange.original)
        elif kind in (Kind.message_update, Kind.deferred_message_update):
            exchange.original = event["message"]
            self.edit_original(token, data)
        else:
            exchange.show(data)
        if exchange.original:
            echo["resource"] = {"type": kind.value, "message": exchange.original}
            echo["interaction"] |= {
                "response_message_id": exchange.original["id"],
                "response_message_loading": kind is Kind.deferred_channel_message,
                "response_message_ephemeral": bool(exchange.original["flags"] & payloads.EPHEMERAL),
            }
        return echo

    def edit_original(self, token: str, sent: Json) -> Json:
        exchange = self._acknowledged(token)
        old = exchange.original or {}
        new = payloads.message(old["channel_id"], old | sent | {"flags": old["flags"]}, id_=old["id"])
        exchange.original = new
        if new["content"] == PLAYED:
            self._played.setdefault(new["channel_id"], []).append(exchange)
        # An edit that leaves the text alone resets a menu or spends a card, and the answer is still to come.
        if "content" in sent:
            exchange.show(new)
        return new

    def edit(self, token: str, id_: str, sent: Json) -> Json:
        """A message by its id, as when a picture is added to it."""
        return payloads.message(self._acknowledged(token).event["channel_id"], sent, id_=id_)

    def delete_original(self, token: str) -> None:
        self._acknowledged(token).original = None

    def follow_up(self, token: str, sent: Json) -> Json:
        exchange = self._acknowledged(token)
        message = self.posted(payloads.message(exchange.event["channel_id"], sent, answering=exchange.event))
        exchange.show(message)
        return message

    def _in_time(self, token: str) -> _Exchange:
        exchange = self._exchanges.get(token)
        if exchange is None:
            raise Rejected(UNKNOWN_INTERACTION)
        if exchange.acknowledged:
            raise Rejected(ALREADY_ACKNOWLEDGED)
        if time.time() > snowflake_time(int(exchange.event["id"])).timestamp() + DEADLINE_SECONDS:
            if exchange.seen and not exchange.seen.done():
                exchange.seen.set_exception(Missed())
            raise Rejected(UNKNOWN_INTERACTION)
        return exchange

    def _acknowledged(self, token: str) -> _Exchange:
        exchange = self._exchanges.get(token)
        if exchange is None or not exchange.acknowledged:
            raise Rejected(UNKNOWN_WEBHOOK)
        return exchange
