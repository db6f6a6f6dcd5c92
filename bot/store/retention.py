"""What is kept only for a time: the data of servers that the bot has left, and deleted ships."""

from bot.store.database import Database, Statement


async def guilds(database: Database) -> set[int]:
    """Every server of which anything is stored."""
    rows = await database.rows(
        """SELECT guild FROM ships UNION SELECT guild FROM encounters
        UNION SELECT guild FROM characters UNION SELECT guild FROM requests
        UNION SELECT guild FROM channels UNION SELECT guild FROM aliases
        UNION SELECT guild FROM packs UNION SELECT guild FROM pack_versions
        UNION SELECT guild FROM scenarios UNION SELECT guild FROM campaigns"""
    )
    return {guild for (guild,) in rows}


async def departures(database: Database) -> dict[int, float]:
    return dict(await database.rows("SELECT guild, at FROM departures"))


async def last_use(database: Database, guild: int) -> float:
    """When it was last played in, or else seen to have left."""
    [(at,)] = await database.rows(
        """SELECT coalesce(max(at), 0) FROM (SELECT at FROM departures WHERE guild = ?1 UNION ALL
        SELECT journal.at FROM campaigns JOIN journal ON campaign = campaigns.id WHERE guild = ?1 UNION ALL
        SELECT steps.at FROM encounters JOIN steps ON steps.encounter = encounters.id WHERE guild = ?1)""",
        guild,
    )
    return float(at)


async def channels_played(database: Database, guild: int) -> list[int]:
    rows = await database.rows("SELECT DISTINCT channel FROM encounters WHERE guild = ?", guild)
    return [channel for (channel,) in rows]


async def empty_write_ahead_log(database: Database) -> None:
    """The write-ahead log holds earlier copies of pages, and so what has been deleted from them."""
    await database.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def add_departure(guild: int, at: float) -> Statement:
    return "INSERT OR REPLACE INTO departures VALUES (?, ?)", (guild, at)


def put_off_departure(guild: int, to: float) -> Statement:
    return "UPDATE departures SET at = ? WHERE guild = ?", (to, guild)


def drop_departure(guild: int) -> Statement:
    return "DELETE FROM departures WHERE guild = ?", (guild,)


def drop_encounters(channel: int) -> Statement:
    return "DELETE FROM encounters WHERE channel = ?", (channel,)


def drop_guild(guild: int) -> list[Statement]:
    """All but its encounters."""
    names = (
        "campaigns",
        "scenarios",
        "ships",
        "characters",
        "requests",
        "channels",
        "aliases",
        "packs",
        "pack_versions",
        "departures",
    )
    return [(f"DELETE FROM {name} WHERE guild = ?", (guild,)) for name in names]


def drop_ships_deleted(before: float) -> Statement:
    return "DELETE FROM ships WHERE deleted_at <= ?", (before,)
