"""Campaigns, with their people, channels, ships and encounters."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from bot.store.database import Database, Statement
from bot.store.encounters import EncounterRow

ShipPart = Literal["party", "recurring"]
"""What a ship is to its campaign: the players', or the GM's and secret."""
_BATCH = 100
_IMPORTED = """SELECT id FROM campaign_encounters JOIN encounters ON id = encounter
WHERE campaign = ?1 AND channel < 0"""
Membership = Literal["gm", "turned away"]


class CampaignRow(NamedTuple):
    id: int
    guild: int
    name: str
    started_at: float
    """0 while it is being imported or deleted, which takes many writes. Nobody can find it then."""
    settings: str


async def guilds(database: Database) -> set[int]:
    return {guild for (guild,) in await database.rows("SELECT DISTINCT guild FROM campaigns")}


async def in_server(database: Database, guild: int) -> list[CampaignRow]:
    rows = await database.rows("SELECT * FROM campaigns WHERE guild = ? AND started_at ORDER BY id", guild)
    return list(map(CampaignRow._make, rows))


async def _listed(database: Database, columns: str, table: str, campaign: int) -> list[Any]:
    return await database.rows(f"SELECT {columns} FROM {table} WHERE campaign = ? ORDER BY rowid", campaign)


async def people(database: Database, campaign: int) -> dict[int, Membership]:
    return dict(await _listed(database, "user, role", "campaign_people", campaign))


async def channels(database: Database, campaign: int) -> list[int]:
    return [channel for (channel,) in await _listed(database, "channel", "campaign_channels", campaign)]


async def ships(database: Database, campaign: int) -> dict[int, ShipPart]:
    """In the order in which they joined."""
    return dict(await _listed(database, "ship, part", "campaign_ships", campaign))


async def encounters(database: Database, campaign: int, limit: int = -1) -> list[EncounterRow]:
    """The newest first."""
    rows = await database.rows(
        """SELECT encounters.* FROM campaign_encounters JOIN encounters ON id = encounter
        WHERE campaign = ? ORDER BY encounter DESC LIMIT ?""",
        campaign,
        limit,
    )
    return list(map(EncounterRow._make, rows))


async def has_encounter(database: Database, campaign: int, encounter: int) -> bool:
    sql = "SELECT 1 FROM campaign_encounters WHERE campaign = ? AND encounter = ?"
    return bool(await database.rows(sql, campaign, encounter))


async def fight_ids(database: Database, campaign: int) -> list[int]:
    """In order."""
    return [id_ for (id_,) in await _listed(database, "encounter", "campaign_encounters", campaign)]


async def sealed_rolls(database: Database, encounter: int) -> list[str]:
    rows = await database.rows("SELECT text FROM secret_rolls WHERE encounter = ? ORDER BY id", encounter)
    return [text for (text,) in rows]


async def newest_fight(database: Database, campaign: int) -> int:
    """Its id, or 0."""
    sql = "SELECT coalesce(max(encounter), 0) FROM campaign_encounters WHERE campaign = ?"
    [(id_,)] = await database.rows(sql, campaign)
    return int(id_)


async def has_fought(database: Database, campaign: int, user: int) -> bool:
    """Whether they were aboard a ship in one of its ended fights. Anyone can be, in one that never began."""
    rows = await database.rows(
        """SELECT 1 FROM attendance JOIN campaign_encounters USING (encounter) JOIN reports USING (encounter)
        JOIN encounters ON id = encounter WHERE user = ?1 AND campaign = ?2 AND rounds AND iif(
            json_valid(party),
            instr(json_extract(party, '$.aboard'), ?1)
            AND NOT EXISTS (SELECT 1 FROM json_each(party, '$.turned_away') WHERE value = ?1),
            0
        ) LIMIT 1""",
        user,
        campaign,
    )
    return bool(rows)


async def of_person(database: Database, user: int) -> list[tuple[int, int]]:
    """The server and id of each that knows them, or has a ship that they own or crew."""
    return await database.rows(
        """SELECT guild, id FROM campaigns WHERE id IN (
            SELECT campaign FROM campaign_people WHERE user = ?1
            UNION SELECT campaign FROM journal WHERE reader = ?1 OR maker = ?1
            OR id IN (SELECT entry FROM journal_ships WHERE giver = ?1 OR receiver = ?1)
            UNION SELECT campaign FROM campaign_ships WHERE ship IN (
                SELECT id FROM ships WHERE owner = ?1 UNION SELECT ship FROM seats WHERE user = ?1
            )
        ) ORDER BY id""",
        user,
    )


def create(row: CampaignRow) -> Statement:
    """Or finishes one that is being imported."""
    return (
        """INSERT INTO campaigns VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET started_at = excluded.started_at, settings = excluded.settings""",
        row,
    )


def withdraw(campaign: int) -> list[Statement]:
    """Its people, channels, ships and packs are free at once. `discard` does the rest."""
    statements = (
        "UPDATE campaigns SET started_at = 0, settings = '{}' WHERE id = ?",
        "DELETE FROM campaign_people WHERE campaign = ?",
        "DELETE FROM campaign_channels WHERE campaign = ?",
        "DELETE FROM campaign_ships WHERE campaign = ?",
    )
    return [(sql, (campaign,)) for sql in statements]


async def discard(database: Database, campaign: int) -> None:
    """One that nobody can find, with the fights and names that it was imported with.

    It goes a little at a time, as every table's steps wait for the same writer.
    """
    for table, rows_of_it in (
        ("steps", f"SELECT rowid FROM steps WHERE encounter IN ({_IMPORTED})"),
        ("encounters", _IMPORTED),
        ("journal", "SELECT id FROM journal WHERE campaign = ?1"),
        ("characters", "SELECT id FROM characters WHERE user = -?1"),
    ):
        while batch := await database.rows(f"{rows_of_it} LIMIT {_BATCH}", campaign):
            await database.write(*((f"DELETE FROM {table} WHERE rowid = ?", row) for row in batch))
    await database.write(("DELETE FROM campaigns WHERE id = ?", (campaign,)))


async def discard_unfinished(database: Database) -> None:
    """At a start, whatever import or deletion was cut short."""
    for (campaign,) in await database.rows("SELECT id FROM campaigns WHERE NOT started_at"):
        await discard(database, campaign)


def drop_imported_secrets(campaign: int) -> list[Statement]:
    """From the fights that it came with, whose notes go as those of its own do."""
    statements = (
        f"""UPDATE steps SET lines = (
            SELECT json_group_array(json_replace(value, '$[3]', '')) FROM json_each(lines)
        ) WHERE encounter IN ({_IMPORTED}) AND json_valid(lines)""",
        f"""UPDATE encounters SET party = json_remove(party, '$.note')
        WHERE id IN ({_IMPORTED}) AND json_valid(party)""",
    )
    return [(sql, (campaign,)) for sql in statements]


def set_settings(campaign: int, settings: str) -> Statement:
    return "UPDATE campaigns SET settings = ? WHERE id = ?", (settings, campaign)


def set_standing(campaign: int, user: int, standing: Membership) -> Statement:
    return "INSERT OR REPLACE INTO campaign_people VALUES (?, ?, ?)", (campaign, user, standing)


def take_back_in(campaign: int, user: int) -> Statement:
    sql = "DELETE FROM campaign_people WHERE campaign = ? AND user = ? AND role = 'turned away'"
    return sql, (campaign, user)


def set_gms(campaign: int, gms: Iterable[int]) -> list[Statement]:
    return [
        ("DELETE FROM campaign_people WHERE campaign = ? AND role = 'gm'", (campaign,)),
        *(set_standing(campaign, gm, "gm") for gm in gms),
    ]


def add_channel(campaign: int, channel: int) -> Statement:
    return "INSERT INTO campaign_channels VALUES (?, ?)", (campaign, channel)


def drop_channel(channel: int) -> Statement:
    return "DELETE FROM campaign_channels WHERE channel = ?", (channel,)


def set_part(campaign: int, ship: int, part: ShipPart | None) -> Statement:
    """None takes the ship out."""
    if part is None:
        return "DELETE FROM campaign_ships WHERE campaign = ? AND ship = ?", (campaign, ship)
    return "INSERT OR REPLACE INTO campaign_ships VALUES (?, ?, ?)", (campaign, ship, part)


def add_encounter(campaign: int, encounter: int) -> Statement:
    return "INSERT OR REPLACE INTO campaign_encounters VALUES (?, ?)", (campaign, encounter)
