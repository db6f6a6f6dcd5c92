"""Encounters and their steps: a snapshot and a log, so that a corrected rule changes only later steps."""

import zlib
from typing import NamedTuple

from bot.rules.ships.sheet import Sheet
from bot.rules.snapshot import FORMAT
from bot.store.database import Damaged, Database, Statement, StorageError
from bot.store.ships import parse_sheet


class EncounterRow(NamedTuple):
    id: int
    guild: int
    channel: int
    name: str
    started_at: float
    ended_at: float | None
    party: str


class StepRow(NamedTuple):
    number: int
    beat: int
    """How many public steps there have been. Controls carry this, as `number` would count a lurker's too."""
    secret: bool
    key: str
    user: int | None
    at: float
    hulls: str | None
    lines: str
    snapshot: bytes | None = None
    replay: str | None = None


_LOG_COLUMNS = "number, beat, secret, key, user, at, hulls, lines"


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
    rows = await database.rows(
        """SELECT channel FROM encounters WHERE guild = ? AND ended_at IS NULL
        AND EXISTS (SELECT 1 FROM fieldings WHERE encounter = id AND source = ?)""",
        *(guild, source),
    )
    return [channel for (channel,) in rows]


async def channels_reminding(database: Database) -> list[int]:
    rows = await database.rows(
        """SELECT channel FROM encounters
        WHERE ended_at IS NULL AND iif(json_valid(party), json_extract(party, '$.settings.remind'), 0)"""
    )
    return [channel for (channel,) in rows]


async def sheets(database: Database, encounter: int) -> dict[str, Sheet]:
    rows = await database.rows("SELECT revision, sheet FROM sheets WHERE encounter = ?", encounter)
    return {revision: parse_sheet(sheet) for revision, sheet in rows}


async def newest_steps(database: Database, encounter: int, count: int) -> list[StepRow]:
    """The newest first, with their snapshots."""
    rows = await database.rows(
        f"""SELECT {_LOG_COLUMNS}, snapshot, replay, format FROM steps
        WHERE encounter = ? ORDER BY number DESC LIMIT ?""",
        *(encounter, count),
    )
    if any(row[-1] > FORMAT for row in rows):
        raise StorageError("This encounter was saved by a newer Crosshairs. Ask the bot's host to upgrade.")
    steps = (StepRow(*row[:-1]) for row in rows)
    try:
        return [step._replace(snapshot=step.snapshot and zlib.decompress(step.snapshot)) for step in steps]
    except zlib.error as error:
        raise Damaged(
            "An earlier step is damaged in the database, so play cannot go back over it. "
            "Play on, and set things right with /gm."
        ) from error


async def newest_keys(database: Database, encounter: int, count: int) -> list[str]:
    rows = await database.rows(
        "SELECT key FROM steps WHERE encounter = ? ORDER BY number DESC LIMIT ?", encounter, count
    )
    return [key for (key,) in reversed(rows)]


async def log(database: Database, encounter: int) -> list[StepRow]:
    """Every step in order, without snapshots."""
    rows = await database.rows(
        f"SELECT {_LOG_COLUMNS} FROM steps WHERE encounter = ? ORDER BY number", encounter
    )
    return [StepRow(*row) for row in rows]


async def channel_settings(database: Database, channel: int) -> str:
    rows = await database.rows("SELECT settings FROM channels WHERE id = ?", channel)
    return str(rows[0][0]) if rows else "{}"


async def secret_roll(database: Database, id_: int) -> tuple[int, int | None, str] | None:
    """Its encounter, the roller if they may read it, and its text."""
    rows = await database.rows("SELECT encounter, roller, text FROM secret_rolls WHERE id = ?", id_)
    return tuple(rows[0]) if rows else None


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


def _squeezed(snapshot: bytes) -> bytes:
    # With its default sizes, zlib takes longer to clear its tables than to pack a snapshot.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(snapshot) + packer.flush()


def add_step(encounter: int, step: StepRow) -> Statement:
    snapshot = step.snapshot and _squeezed(step.snapshot)
    values = encounter, *step[:-2], FORMAT, snapshot, step.replay
    return "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values


def drop_steps(encounter: int, after: int) -> Statement:
    return "DELETE FROM steps WHERE encounter = ? AND number > ?", (encounter, after)


def set_channel_settings(guild: int, channel: int, settings: str) -> Statement:
    return "INSERT OR REPLACE INTO channels VALUES (?, ?, ?)", (channel, guild, settings)


def add_secret_roll(id_: int, encounter: int, roller: int | None, text: str) -> Statement:
    return "INSERT OR IGNORE INTO secret_rolls VALUES (?, ?, ?, ?)", (id_, encounter, roller, text)
