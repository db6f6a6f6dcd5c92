"""What a button stands for and cannot carry: a secret, as anyone can read its id, or a long text."""

from bot.store.database import Database, Statement


async def get(database: Database, encounter: int, id_: int) -> str | None:
    rows = await database.rows(
        "SELECT value FROM control_values WHERE id = ? AND encounter = ?", id_, encounter
    )
    return str(rows[0][0]) if rows else None


async def written_by(database: Database, user: int) -> list[tuple[int, str]]:
    """Each one's encounter and text."""
    return await database.rows("SELECT encounter, value FROM control_values WHERE user = ? ORDER BY id", user)


def add(encounter: int, id_: int, value: str, *, user: int | None = None) -> Statement:
    """`user` is whose own words they are, which go with the rest of their data."""
    return "INSERT OR IGNORE INTO control_values VALUES (?, ?, ?, ?)", (id_, encounter, user, value)


def drop_written_by(user: int) -> Statement:
    return "DELETE FROM control_values WHERE user = ?", (user,)
