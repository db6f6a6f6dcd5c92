"""A campaign's counters: credits, fuel, days and clocks."""

from typing import NamedTuple

from bot.rules.names import fold
from bot.store.database import Database, Statement


class Counter(NamedTuple):
    name: str
    value: int
    maximum: int | None = None
    """One that has a maximum stays between 0 and that."""
    private: bool = False


async def of_campaign(database: Database, campaign: int) -> list[Counter]:
    """In the order in which they were made."""
    rows = await database.rows(
        "SELECT name, value, maximum, private FROM counters WHERE campaign = ? ORDER BY rowid", campaign
    )
    return [Counter(name, value, maximum, bool(private)) for name, value, maximum, private in rows]


def put(campaign: int, counter: Counter) -> Statement:
    return (
        """INSERT INTO counters VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, folded) DO UPDATE
        SET value = excluded.value, maximum = excluded.maximum, private = excluded.private""",
        (campaign, fold(counter.name), *counter),
    )


def drop(campaign: int, name: str) -> Statement:
    return "DELETE FROM counters WHERE campaign = ? AND folded = ?", (campaign, fold(name))
