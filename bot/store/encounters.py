"""Encounters, with their sheets and sealed rolls."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.ships.sheet import Sheet
from bot.store.database import Database, Statement
from bot.store.ships import parse_sheet


class EncounterRow(NamedTuple):
    id: int
    guild: int
    channel: int
    name: str
    started_at: float
    ended_at: float | None
    party: str


class SealedRoll(NamedTuple):
    """One that was no step."""

    id: int
    encounter: int
    roller: int | None
    """None where they may not read it."""
    text: str
    reroll: str | None = None
    """The control that would reroll it in the open, for as long as it can be."""


async def by_id(database: Database, id_: int) -> EncounterRow | None:
    rows = await database.rows("SELECT * FROM encounters WHERE id = ?", id_)
    return EncounterRow(*rows[0]) if rows else None


async def in_channel(database: Database, channel: int, limit: int) -> list[EncounterRow]:
    """The newest first."""
    rows = await database.rows(
        "SELECT * FROM encounters WHERE channel = ? ORDER BY id DESC LIMIT ?", channel, limit
    )
    return list(map(EncounterRow._make, rows))


async def channels_fielding(database: Database, guild: int, source: str) -> list[int]:
    """A draft is in no channel."""
    rows = await database.rows(
        """SELECT channel FROM encounters WHERE guild = ? AND ended_at IS NULL AND channel > 0
        AND EXISTS (SELECT 1 FROM fieldings WHERE encounter = id AND source = ?)""",
        guild,
        source,
    )
    return [channel for (channel,) in rows]


async def channels_reminding(database: Database) -> list[int]:
    rows = await database.rows(
        """SELECT channel FROM encounters
        WHERE ended_at IS NULL AND iif(json_valid(party),
            json_extract(party, '$.settings.remind') OR json_extract(party, '$.settings.deadline'), 0)"""
    )
    return [channel for (channel,) in rows]


async def sheets(database: Database, encounter: int) -> Iterator[tuple[str, Sheet]]:
    """Each with its revision, parsed as it is taken, so that a large fleet's reader can give way."""
    rows = await database.rows("SELECT revision, sheet FROM sheets WHERE encounter = ?", encounter)
    return ((revision, parse_sheet(sheet)) for revision, sheet in rows)


async def channel_settings(database: Database, channel: int, gm: int) -> str:
    """GM 0 has those that the channel had before each GM kept their own."""
    rows = await database.rows(
        "SELECT settings FROM channels WHERE id = ? AND gm IN (?, 0) ORDER BY gm DESC", channel, gm
    )
    return str(rows[0][0]) if rows else "{}"


async def sealed_roll(database: Database, id_: int) -> SealedRoll | None:
    rows = await database.rows("SELECT * FROM secret_rolls WHERE id = ?", id_)
    return SealedRoll(*rows[0]) if rows else None


def create(row: EncounterRow) -> Statement:
    return "INSERT INTO encounters VALUES (?, ?, ?, ?, ?, ?, ?)", row


def set_party(encounter: int, party: str) -> Statement:
    return "UPDATE encounters SET party = ? WHERE id = ?", (party, encounter)


def set_name(encounter: int, name: str) -> Statement:
    return "UPDATE encounters SET name = ? WHERE id = ?", (name, encounter)


def set_ended(encounter: int, at: float | None) -> Statement:
    return "UPDATE encounters SET ended_at = ? WHERE id = ?", (at, encounter)


def add_sheet(encounter: int, sheet: Sheet) -> Statement:
    return "INSERT OR IGNORE INTO sheets VALUES (?, ?, ?)", (encounter, sheet.revision, sheet.stored)


def add_fielding(encounter: int, source: str) -> Statement:
    return "INSERT OR IGNORE INTO fieldings VALUES (?, ?)", (source, encounter)


def set_channel_settings(*, guild: int, channel: int, gm: int, settings: str) -> Statement:
    return "INSERT OR REPLACE INTO channels VALUES (?, ?, ?, ?)", (channel, gm, guild, settings)


def put_sealed_roll(roll: SealedRoll) -> Statement:
    return "INSERT OR REPLACE INTO secret_rolls VALUES (?, ?, ?, ?, ?)", roll
