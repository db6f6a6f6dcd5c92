"""What Discord sends, with the fields that it really has: parsing them is much of a bot's work."""

import time
from itertools import count
from typing import Any, NamedTuple

import discord
from discord.utils import DISCORD_EPOCH

from bot.ui.client import PERMISSIONS

Json = dict[str, Any]

APPLICATION = 1_100_000_000_000_000_000
CHANNELS_IN_GUILD = 10
EPHEMERAL = discord.MessageFlags.ephemeral.flag
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4

_FIRST_GUILD = 1_200_000_000_000_000_000
_WHEN = "2026-01-01T00:00:00.000000+00:00"
_GRANTED = str(PERMISSIONS.value)
_serial = count()


class Person(NamedTuple):
    """Someone in a channel."""

    guild: int
    channel: int
    user: int


def person(channel: int, seat: int = 0) -> Person:
    """Channels are numbered from 0 across the servers, and each has people of its own."""
    server, place = divmod(channel, CHANNELS_IN_GUILD)
    guild = _FIRST_GUILD + (server << 22)
    return Person(guild, guild + 1 + place, guild + 1_000 * (1 + place) + seat)


def snowflake(seconds_ago: float = 0) -> int:
    return (int((time.time() - seconds_ago) * 1_000) - DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


def user(id_: int) -> Json:
    return {
        "id": str(id_),
        "username": f"player{id_ % 1_000}",
        "global_name": f"Player {id_ % 1_000}",
        "discriminator": "0",
        "avatar": "8342729096ea3675442027381ff50dfe",
        "avatar_decoration_data": None,
        "primary_guild": None,
        "public_flags": 0,
    }


BOT = user(APPLICATION) | {"username": "Crosshairs", "global_name": None, "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Crosshairs",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def member(id_: int) -> Json:
    return {
        "user": user(id_),
        "roles": [],
        "nick": None,
        "avatar": None,
        "joined_at": _WHEN,
        "premium_since": None,
        "communication_disabled_until": None,
        "deaf": False,
        "mute": False,
        "pending": False,
        "flags": 0,
        "permissions": _GRANTED,
    }


def _channel(guild: int, id_: int) -> Json:
    return {
        "id": str(id_),
        "guild_id": str(guild),
        "type": 0,
        "name": f"table-{id_ - guild}",
        "position": id_ - guild,
        "parent_id": None,
        "topic": None,
        "nsfw": False,
        "rate_limit_per_user": 0,
        "flags": 0,
        "permission_overwrites": [],
    }


def guild(server: int) -> Json:
    id_ = person(server * CHANNELS_IN_GUILD).guild
    return {
        "id": str(id_),
        "name": f"Server {server}",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 50,
        "roles": [{"id": str(id_), "name": "@everyone", "permissions": _GRANTED}],
        "members": [member(APPLICATION) | {"user": BOT}],
        "channels": [_channel(id_, id_ + 1 + place) for place in range(CHANNELS_IN_GUILD)],
    }


def interaction(who: Person, kind: int, data: Json, message: Json | None = None) -> Json:
    id_ = snowflake()
    event = {
        "id": str(id_),
        "application_id": str(APPLICATION),
        "type": kind,
        "data": data,
        "token": f"interaction-token-{id_}".ljust(200, "x"),
        "version": 1,
        "guild_id": str(who.guild),
        "guild": {"id": str(who.guild), "locale": "en-US", "features": []},
        "channel_id": str(who.channel),
        "channel": _channel(who.guild, who.channel),
        "member": member(who.user),
        "app_permissions": _GRANTED,
        "locale": "en-US",
        "guild_locale": "en-US",
        "entitlements": [],
        "entitlement_sku_ids": [],
        "authorizing_integration_owners": {"0": str(who.guild)},
        "context": 0,
        "attachment_size_limit": 10 * 2**20,
    }
    return event | {"message": message} if message else event


def attachment(name: str, url: str, size: int) -> Json:
    return {"id": str(snowflake()), "filename": name, "size": size, "url": url, "proxy_url": url}


def message(channel: str, sent: Json, *, id_: str | None = None, answering: Json | None = None) -> Json:
    """What the bot sent, as Discord echoes it."""
    echo = {
        "id": id_ or str(snowflake()),
        "channel_id": channel,
        "type": 0,
        "author": BOT,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "attachments": [attachment(file["filename"], "", 0) for file in sent.get("attachments") or ()],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": _WHEN,
        "edited_timestamp": None,
    }
    if answering:
        cause = {"id": answering["id"], "type": answering["type"], "user": answering["member"]["user"]}
        owners = answering["authorizing_integration_owners"]
        echo["interaction_metadata"] = cause | {"authorizing_integration_owners": owners}
        echo["application_id"] = echo["webhook_id"] = str(APPLICATION)
    return echo
