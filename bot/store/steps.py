"""An encounter's steps. Each keeps its log lines, so that a corrected rule changes only later ones.

A step has a snapshot while play can return to it, unless it changed nothing, as a free roll does.
"""

import zlib
from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.rules.snapshot import FORMAT
from bot.store.database import DamagedRecord, Database, Statement, StorageError


class StepId(NamedTuple):
    """What a control knows a step by."""

    key: str
    beat: int | None = None
    """Tells apart two presses of one button, the first of which was undone."""


class StepRow(NamedTuple):
    number: int
    beat: int
    """How many public steps there have been, undone or not. Controls carry this, as `number` would count a
    lurker's too."""
    secret: bool
    key: str
    user: int | None
    at: float
    hulls: str | None
    """The ships' standings, where it closed a round."""
    lines: str
    replay: str | None = None
    undone: bool = False
    old_labels: str | None = None
    facts: str | None = None

    @property
    def id(self) -> StepId:
        return StepId(self.key, self.beat)


class Newest(NamedTuple):
    """Of all an encounter's steps, the undone ones too."""

    number: int
    beat: int
    at: float


_COLUMNS = ", ".join(StepRow._fields)
# Every channel reads through one connection, so a long log is fetched in parts.
_BATCH = 50


async def _select(database: Database, encounter: int, clause: str, *values: object) -> list[StepRow]:
    rows = await database.rows(
        f"SELECT {_COLUMNS} FROM steps WHERE encounter = ? AND {clause}", encounter, *values
    )
    return list(map(StepRow._make, rows))


async def _last(database: Database, encounter: int, condition: str, *values: object) -> StepRow | None:
    rows = await _select(database, encounter, f"{condition} ORDER BY number DESC LIMIT 1", *values)
    return rows[0] if rows else None


async def newest(database: Database, encounter: int) -> Newest:
    [row] = await database.rows(
        """SELECT number, (SELECT max(beat) FROM steps WHERE encounter = ?1), at FROM steps
        WHERE encounter = ?1 ORDER BY number DESC LIMIT 1""",
        encounter,
    )
    return Newest(*row)


async def by_id(database: Database, encounter: int, id_: StepId) -> StepRow | None:
    return await _last(database, encounter, "key = ? AND beat = coalesce(?, beat)", id_.key, id_.beat)


async def at_beat(database: Database, encounter: int, beat: int) -> StepRow | None:
    return await _last(database, encounter, "beat = ? AND NOT secret", beat)


async def newest_known(database: Database, encounter: int, user: int, *, gm: bool) -> StepRow | None:
    return await _last(database, encounter, "NOT undone AND (NOT secret OR user = ? OR ?)", user, gm)


async def beat_before(database: Database, encounter: int, number: int) -> int:
    """Of the last public step that stands."""
    step = await _last(database, encounter, "number < ? AND NOT undone AND NOT secret", number)
    return step.beat if step else 0


async def undoable(database: Database, encounter: int, limit: int) -> list[StepRow]:
    """The newest first."""
    return await _select(
        database,
        encounter,
        """NOT undone AND number > (SELECT min(number) FROM steps WHERE encounter = ? AND snapshot NOT NULL)
        ORDER BY number DESC LIMIT ?""",
        encounter,
        limit,
    )


async def changes_after(database: Database, encounter: int, number: int) -> list[StepRow]:
    """The later steps that stand and that changed something, in order."""
    return await _select(database, encounter, "number > ? AND snapshot NOT NULL ORDER BY number", number)


async def snapshot_before(database: Database, encounter: int, number: int) -> bytes | None:
    """None where that is too far back."""
    rows = await database.rows(
        """SELECT snapshot, format FROM steps WHERE encounter = ? AND number < ? AND NOT (undone OR unchanged)
        ORDER BY number DESC LIMIT 1""",
        encounter,
        number,
    )
    if not rows or rows[0][0] is None:
        return None
    [(packed, format_)] = rows
    if format_ > FORMAT:
        raise StorageError("This encounter was saved by a newer Crosshairs. Ask the bot's host to upgrade.")
    try:
        return zlib.decompress(packed)
    except zlib.error as error:
        raise DamagedRecord(
            "An earlier step is damaged in the database, so play cannot go back over it. "
            "Play on, and set things right with /gm."
        ) from error


async def newest_keys(database: Database, encounter: int, count: int) -> list[str]:
    rows = await database.rows(
        "SELECT key FROM steps WHERE encounter = ? AND NOT undone ORDER BY number DESC LIMIT ?",
        encounter,
        count,
    )
    return [key for (key,) in reversed(rows)]


async def in_order(database: Database, encounter: int) -> AsyncIterator[StepRow]:
    after = -1
    while batch := await _select(database, encounter, "number > ? ORDER BY number LIMIT ?", after, _BATCH):
        for step in batch:
            yield step
        after = batch[-1].number


def _packed(snapshot: bytes) -> bytes:
    # With its default sizes, zlib takes longer to clear its tables than to pack a snapshot.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(snapshot) + packer.flush()


_PUT = f"""INSERT OR REPLACE INTO steps (encounter, format, unchanged, snapshot, {_COLUMNS})
VALUES (?, ?, ?, ?{", ?" * len(StepRow._fields)})"""


def put(encounter: int, step: StepRow, snapshot: bytes | None) -> Statement:
    """A step that is played again takes the place of the old one."""
    return _PUT, (encounter, FORMAT, snapshot is None, snapshot and _packed(snapshot), *step)


def forget_oldest(encounter: int, depth: int) -> Statement:
    """Drop one snapshot, if play can go `depth` steps back without it."""
    return (
        """UPDATE steps SET snapshot = NULL, replay = NULL WHERE encounter = ?1
        AND number = (SELECT min(number) FROM steps WHERE encounter = ?1 AND snapshot NOT NULL)
        AND (SELECT count(*) FROM steps WHERE encounter = ?1 AND snapshot NOT NULL) > ?2 + 1""",
        (encounter, depth),
    )


def set_undone(encounter: int, first: int, last: int) -> Statement:
    return (
        """UPDATE steps SET undone = 1, snapshot = NULL, replay = NULL, old_labels = NULL
        WHERE encounter = ? AND number BETWEEN ? AND ? AND NOT undone""",
        (encounter, first, last),
    )


def set_time(encounter: int, number: int, at: float) -> Statement:
    return "UPDATE steps SET at = ? WHERE encounter = ? AND number = ?", (at, encounter, number)


def set_old_labels(encounter: int, number: int, labels: str) -> Statement:
    return "UPDATE steps SET old_labels = ? WHERE encounter = ? AND number = ?", (labels, encounter, number)
