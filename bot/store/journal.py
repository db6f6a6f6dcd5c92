"""A campaign's journal, which is only ever read a page at a time."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.store.database import Database, Statement


class EntryRow(NamedTuple):
    id: int
    campaign: int
    key: str
    """What a control knows it by, as a gap in the ids would tell of a secret entry."""
    at: float
    author: str
    """In words, as the lines are."""
    lines: str
    secret: bool
    terms: str = "{}"
    reader: int | None = None
    """Who may open it besides the GMs, if it is a sealed roll."""
    undone: bool = False
    maker: int | None = None
    """Whose line in character it holds, or whose move, to play that again."""
    can_undo: bool = False
    """Worked out when it is read."""


class ShipRow(NamedTuple):
    """What an entry did to one ship."""

    ship: int
    old: str
    new: str
    giver: int | None = None
    receiver: int | None = None
    character: int | None = None
    """The one whose seat or figures changed, and not the ship itself."""


_CAN_UNDO = """NOT undone AND (
    json_type(terms, '$.counter') NOT NULL OR EXISTS (SELECT 1 FROM journal_ships WHERE entry = journal.id)
)"""
_BATCH = 100


async def _select(database: Database, clause: str, *values: object) -> list[EntryRow]:
    rows = await database.rows(f"SELECT *, {_CAN_UNDO} FROM journal WHERE {clause}", *values)
    return list(map(EntryRow._make, rows))


async def by_key(database: Database, campaign: int, key: str) -> EntryRow | None:
    """The newest, as what was undone can be done again."""
    rows = await _select(database, "campaign = ? AND key = ? ORDER BY id DESC LIMIT 1", campaign, key)
    return rows[0] if rows else None


async def newest(
    database: Database, campaign: int, limit: int, *, secret_too: bool, up_to: int | None = None
) -> list[EntryRow]:
    clause = "campaign = ? AND id <= ? AND (? OR NOT secret) ORDER BY id DESC LIMIT ?"
    return await _select(database, clause, campaign, up_to or 2**63 - 1, secret_too, limit)


async def newest_to_undo(database: Database, campaign: int) -> EntryRow | None:
    rows = await _select(database, f"campaign = ? AND {_CAN_UNDO} ORDER BY id DESC LIMIT 1", campaign)
    return rows[0] if rows else None


async def in_order(database: Database, campaign: int) -> AsyncIterator[EntryRow]:
    after = 0
    while batch := await _select(
        database, "campaign = ? AND id > ? ORDER BY id LIMIT ?", campaign, after, _BATCH
    ):
        for entry in batch:
            yield entry
        after = batch[-1].id


async def ships_of(database: Database, entry: int) -> list[ShipRow]:
    rows = await database.rows(
        f"SELECT {', '.join(ShipRow._fields)} FROM journal_ships WHERE entry = ?", entry
    )
    return list(map(ShipRow._make, rows))


def add(entry: EntryRow) -> Statement:
    return "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entry[:-1]


def free_key(campaign: int, key: str) -> Statement:
    """Controls know an entry by its key, and a press that is made again has the key that it had before."""
    return "UPDATE journal SET key = '#' || id WHERE campaign = ? AND key = ?", (campaign, key)


def drop(entry: int) -> Statement:
    return "DELETE FROM journal WHERE id = ?", (entry,)


def set_words(entry: int, lines: str, terms: str) -> Statement:
    return "UPDATE journal SET lines = ?, terms = ? WHERE id = ?", (lines, terms, entry)


def add_ship(entry: int, row: ShipRow) -> Statement:
    return "INSERT INTO journal_ships VALUES (?, ?, ?, ?, ?, ?, ?)", (entry, *row)


def set_undone(entry: int) -> list[Statement]:
    return [
        ("UPDATE journal SET undone = 1 WHERE id = ?", (entry,)),
        ("DELETE FROM journal_ships WHERE entry = ?", (entry,)),
    ]


def release_ship(ship: int) -> Statement:
    """No undo reaches a ship that has left."""
    return "DELETE FROM journal_ships WHERE ship = ?", (ship,)
