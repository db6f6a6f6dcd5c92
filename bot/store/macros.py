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


async def shared(database: Database, campaign: int) -> dict[str, int]:
    """The owner of each, by its folded name."""
    return dict(await database.rows("SELECT folded, user FROM shared_macros WHERE campaign = ?", campaign))


async def shared_by(database: Database, user: int) -> list[tuple[str, str]]:
    """Each one's name, and the campaign's."""
    return await database.rows(
        """SELECT macros.name, campaigns.name FROM shared_macros JOIN macros USING (user, folded)
        JOIN campaigns ON id = campaign WHERE user = ?""",
        user,
    )


def share(campaign: int, user: int, name: str) -> Statement:
    return "INSERT OR REPLACE INTO shared_macros VALUES (?, ?, ?)", (campaign, user, fold(name))


def unshare(campaign: int, name: str) -> Statement:
    return "DELETE FROM shared_macros WHERE campaign = ? AND folded = ?", (campaign, fold(name))


def put(user: int, name: str, dice: str) -> Statement:
    return (
        "INSERT INTO macros VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET name = ?3, dice = ?4",
        (user, fold(name), name, dice),
    )


def drop(user: int, name: str) -> Statement:
    return "DELETE FROM macros WHERE user = ? AND folded = ?", (user, fold(name))


def drop_owned(user: int) -> Statement:
    return "DELETE FROM macros WHERE user = ?", (user,)
