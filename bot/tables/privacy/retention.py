"""Letting go of what is no longer needed."""

import logging
from collections.abc import Callable

from bot.store import requests, retention
from bot.tables.ships.editing import RESTORE_SECONDS
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

_GRACE_SECONDS = 30 * 24 * 3600


async def sweep(tables: Tables, has_left: Callable[[int], bool], now: float) -> None:
    """`has_left(guild)` is true only where it is certain that the bot is no longer in that server."""
    database = tables.database
    departures = await retention.departures(database)
    unnoticed = filter(has_left, await retention.guilds(database) - departures.keys())
    await database.write(
        *(retention.add_departure(guild, now) for guild in unnoticed),
        *(retention.drop_departure(guild) for guild in departures if not has_left(guild)),
        retention.drop_ships_deleted(now - RESTORE_SECONDS),
        requests.drop_expired(now),
    )
    expired = now - _GRACE_SECONDS
    for guild, at in departures.items():
        if at <= expired and await retention.last_use(database, guild) <= expired and has_left(guild):
            await _drop(tables, guild)
            log.info("Deleted the data of server %d, which removed the bot", guild)
    await retention.empty_write_ahead_log(database)


async def _drop(tables: Tables, guild: int) -> None:
    """A channel at a time, so that other servers' steps never queue behind years of play."""
    async with tables.ships_lock(guild):
        for channel in await retention.channels_played(tables.database, guild):
            async with tables.lock(channel):
                await tables.database.write(retention.drop_encounters(channel))
                tables.forget(channel)
        await tables.campaigns.write(guild, *retention.drop_guild(guild))
