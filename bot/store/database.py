"""The database file: opening it, reading it, and committing to it."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal

import aiosqlite

from bot.store.migrations import MIGRATIONS
from bot.store.migrations.upgrade import upgrade

log = logging.getLogger(__name__)

Statement = tuple[str, Sequence[object]]
Batch = list[tuple[Sequence[Statement], asyncio.Future[None]]]
Counted = Literal["ships", "encounters", "characters", "requests", "packs", "campaigns", "journal"]

# Discord allows three seconds, and the user should hear within them that nothing was saved.
_LOCK_WAIT_SECONDS = 1.0
# The first with STRICT tables.
_OLDEST_SQLITE = (3, 37)
# Without fullfsync, a sync on macOS stops at the drive's cache. secure_delete is always on, as every update
# leaves behind a row that may name someone.
_SETTINGS = (
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
)


class StorageError(Exception):
    """The database could not do its part, and nothing was changed. The message is for people."""


class DamagedRecord(StorageError):
    """One record cannot be read, and the rest of the database is sound."""


def _explained(error: sqlite3.Error) -> StorageError:
    cause = {
        sqlite3.SQLITE_FULL: "the disk that holds its database is full",
        sqlite3.SQLITE_BUSY: "another program has its database locked",
        sqlite3.SQLITE_NOTADB: "the file that CROSSHAIRS_DATABASE names is not a database",
    }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"its database failed ({error})")
    return StorageError(f"Crosshairs could not go on: {cause}. Nothing was changed.")


def _awaited(batch: Batch) -> list[asyncio.Future[None]]:
    """A write is made even if its caller is cancelled, but then nobody is left to tell."""
    return [done for _, done in batch if not done.cancelled()]


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"Crosshairs needs SQLite 3.37 or later, and this Python has {sqlite3.sqlite_version}. Run it in "
            "Docker, or install it with `uv tool install --managed-python`, whose Python brings its own."
        )


class Database:
    """Writes have one owner and readers their own connection, so nobody sees or undoes half a write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: AsyncExitStack | None = None
        self._waiting: Batch = []
        self._flusher: asyncio.Task[None] | None = None
        self._last_ids: dict[str, int] = {}

    async def open(self) -> None:
        if self._open:
            return
        require_sqlite()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._open = stack = AsyncExitStack()
        try:
            await asyncio.to_thread(self._migrate)
            self._writer = await stack.enter_async_context(
                aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=_LOCK_WAIT_SECONDS)
            )
            self._reader = await stack.enter_async_context(
                aiosqlite.connect(self.path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS)
            )
            for connection in (self._writer, self._reader):
                await connection.executescript(_SETTINGS)
            self._last_ids = dict(await self.rows("SELECT name, seq FROM sqlite_sequence"))
        except (sqlite3.Error, StorageError) as error:
            await self.close()
            raise _explained(error) if isinstance(error, sqlite3.Error) else error from None

    def _migrate(self) -> None:
        with closing(sqlite3.connect(self.path, isolation_level=None, timeout=_LOCK_WAIT_SECONDS)) as old:
            old.executescript(_SETTINGS)
            [(version,)] = old.execute("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise StorageError(
                    f"{self.path} was written by a newer Crosshairs (format {version}; this one reads up to "
                    f"{len(MIGRATIONS)}). Upgrade Crosshairs, or restore a backup. The file is untouched."
                )
            if version == 0 and old.execute("SELECT 1 FROM sqlite_schema").fetchall():
                raise StorageError(
                    f"{self.path} is another program's database, and is untouched. "
                    "Set CROSSHAIRS_DATABASE to a file of its own."
                )
            old.executescript("PRAGMA journal_mode = WAL")
            if 0 < version < len(MIGRATIONS):
                with closing(sqlite3.connect(f"{self.path}.format-{version}")) as backup:
                    backup.executescript(_SETTINGS)
                    old.backup(backup)
        if version < len(MIGRATIONS):
            upgrade(self.path, MIGRATIONS, version, _LOCK_WAIT_SECONDS)

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        if stack := self._open:
            self._open = None
            await stack.aclose()

    def new_id(self, table: Counted) -> int:
        """Given out here, so that a write is a plain list of statements that can share a commit."""
        self._last_ids[table] = self._last_ids.get(table, 0) + 1
        return self._last_ids[table]

    async def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise _explained(error) from error

    async def write(self, *statements: Statement) -> None:
        """All or nothing, and on disk when it returns. Writes that arrive together share one sync."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        await done

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._flusher = None

    async def _settle(self, batch: Batch) -> None:
        try:
            together = [statement for statements, _ in batch for statement in statements]
            await self._commit(together)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
                # The fault is in one write and not in the file, and must not take the others with it.
                for write in batch:
                    await self._settle([write])
                return
            log.error("A write to the database failed", exc_info=error)
            for done in _awaited(batch):
                done.set_exception(_explained(error) if isinstance(error, sqlite3.Error) else error)
        else:
            for done in _awaited(batch):
                done.set_result(None)

    async def _commit(self, statements: list[Statement]) -> None:
        """Each call waits for a turn of the event loop, so like statements share one."""
        writer = self._writer
        runs = [(sql, [values for _, values in run]) for sql, run in groupby(statements, key=itemgetter(0))]
        try:
            # The first begins the transaction, and is the one that may have to wait for another program.
            for run in runs[:1]:
                await writer.executemany(*run)
            others = (writer.executemany(*run) for run in runs[1:])
            for result in await asyncio.gather(*others, return_exceptions=True):
                if isinstance(result, BaseException):
                    raise result
            await writer.commit()
        except BaseException:
            await writer.rollback()
            raise
