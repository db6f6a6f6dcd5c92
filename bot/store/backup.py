"""A copy of the database, which may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.database import StorageError, require_sqlite


def back_up(database: Path, copy: Path) -> None:
    """The copy is of one moment, and gets its name only once it is whole and on disk."""
    require_sqlite()
    if not database.is_file():
        raise StorageError(
            f"There is no database at {database}. If the bot keeps it elsewhere, set CROSSHAIRS_DATABASE."
        )
    if copy.exists():
        raise StorageError(f"{copy} exists already, and is untouched. Give the backup a new file name.")
    if not copy.parent.is_dir():
        raise StorageError(f"There is no folder {copy.parent}. Make it, or put the backup elsewhere.")
    with TemporaryDirectory(prefix=f".{copy.name}-", dir=copy.parent) as folder:
        draft = Path(folder) / copy.name
        draft.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(database)) as source:
                source.execute("PRAGMA fullfsync = ON")
                # Unlike a copy of its pages, this leaves out free space and whatever lingers there.
                source.execute("VACUUM INTO ?", (str(draft),))
        except sqlite3.Error as error:
            raise StorageError(f"{database} could not be copied ({error}). No backup was made.") from None
        with draft.open("r+b") as written:
            os.fsync(written)
        draft.rename(copy)
