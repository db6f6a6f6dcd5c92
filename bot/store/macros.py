"""Each user's saved rolls."""

from typing import NamedTuple

from bot.rules.names import fold
from bot.store.database import Database, Statement


class MacroRow(NamedTuple):
    name: str
    dice: str


async def owned(database: Database, user: int) -> list[MacroRow]:
    rows = await database.rows("SELECT name, dice FROM macros WHERE user = ? ORDER BY folded", user)
    return list(map(MacroRow._make, rows))


def put(user: int, name: str, dice: str) -> Statement:
    return (
        "INSERT INTO macros VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET name = ?3, dice = ?4",
        (user, fold(name), name, dice),
    )


def drop(user: int, name: str) -> Statement:
    return "DELETE FROM macros WHERE user = ? AND folded = ?", (user, fold(name))


def drop_owned(user: int) -> Statement:
    return "DELETE FROM macros WHERE user = ?", (user,)
