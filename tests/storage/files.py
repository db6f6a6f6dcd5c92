"""Reaching the database file behind the bot's back, as a host or a fault would."""

import sqlite3
import zlib
from contextlib import closing

from bot.app import create_bot

DAY = 24 * 3600


def sql(database, statement, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return sorted(connection.iterdump())


def count(database, name):
    return sql(database, f"SELECT count(*) FROM {name}")[0][0]


def raw(database):
    """Every byte on disk, free space and journal too, and then each snapshot unpacked."""
    files = [path.read_bytes() for path in database.parent.glob(f"{database.name}*")]
    snapshots = sql(database, "SELECT snapshot FROM steps WHERE snapshot IS NOT NULL")
    return b"".join([*files, *(zlib.decompress(snapshot) for (snapshot,) in snapshots)])


def forms_of(user):
    """An id as JSON has it, and as SQLite stores an integer."""
    return str(user).encode(), user.to_bytes(8, "big")


async def restart_after(table, meddle):
    await table.env.bot.close()
    meddle()
    await table.env.restart_bot(create_bot(table.database, roll=table.dice))


async def restore(table, backup):
    """As a host does: stop the bot, clear the database and its journal away, and put the copy there."""

    def swap():
        for path in table.database.parent.glob(f"{table.database.name}*"):
            path.unlink()
        table.database.write_bytes(backup)

    await restart_after(table, swap)
