"""Bringing a database file up to the newest format."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]
"""SQL scripts and functions, run in order. A function works on stored JSON and not on today's models, which
a later release will change."""


def upgrade(path: Path, migrations: Sequence[Migration], version: int, lock_wait: float) -> None:
    """Each format is one transaction. Foreign keys are off, so that a table can be rebuilt."""
    with closing(sqlite3.connect(path, isolation_level=None, timeout=lock_wait)) as connection:
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
        )
        for number, migration in enumerate(migrations[version:], version + 1):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for step in migration:
                    if isinstance(step, str):
                        for statement in _statements(step):
                            connection.execute(statement)
                    else:
                        step(connection)
                connection.execute(f"PRAGMA user_version = {number}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, as `executescript` would commit what came before."""
    statement = ""
    for part in script.split(";"):
        statement += part + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
