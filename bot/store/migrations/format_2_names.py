"""The second format's logs, which name players' characters by id.

The first had the names in its text, and kept every one that a player had used, as an alias. A character
may have had several, so its old lines point at the alias, by a negative id, and read as they did.
"""

import json
import re
import sqlite3
from collections.abc import Callable
from functools import lru_cache

_SCHEMA = """
DROP TRIGGER note_party;
ALTER TABLE aliases RENAME TO old_aliases;
CREATE TABLE aliases (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX aliases_by_user ON aliases (user);
CREATE INDEX aliases_by_guild ON aliases (guild);
INSERT INTO aliases (user, guild, name) SELECT user, guild, name FROM old_aliases;
DROP TABLE old_aliases;

-- An encounter's first step sets its party, so there is no need to watch the insert.
CREATE TRIGGER note_party AFTER UPDATE OF party ON encounters WHEN json_valid(NEW.party) BEGIN
    INSERT OR IGNORE INTO attendance SELECT atom, NEW.id FROM json_tree(NEW.party)
    WHERE type = 'integer' AND (path IN ('$.gms', '$.visitors') OR key IN ('owner', 'user'));
END;
"""

# What came before and after a crewmember's name, wherever a line had one. Anywhere else, a character called
# "Hull" or "20" would take over the record of the whole table.
_NAMINGS = (
    (r"(?<=proficiency \()", r"(?=\))"),
    (r"(?<=expertise \()", r"(?=\))"),
    (r"(?<=[\d💡] )", "(?='s )"),
    ("^", "(?= passes, )"),
)

_Aliases = tuple[tuple[str, int], ...]


@lru_cache(maxsize=8)
def _marker(aliases: _Aliases) -> Callable[[str], str]:
    """Of two aliases with one name, the later has it."""
    # Which of a name's characters were escaped depends on where in the line it stood.
    ids = {name.replace("\\", ""): id_ for name, id_ in aliases}
    spellings = (r"\\*".join(["", *map(re.escape, name), ""]) for name in sorted(ids, key=len, reverse=True))
    names = f"(?:{'|'.join(spellings)})"
    naming = re.compile("|".join(before + names + after for before, after in _NAMINGS))

    def mark(found: re.Match[str]) -> str:
        id_ = ids[found[0].replace("\\", "")]
        return f"<character:-{id_}>"

    return lambda text: naming.sub(mark, text)


def _marked_lines(stored: str, marked: Callable[[str], str]) -> str:
    try:
        lines = [
            [round_, weight, marked(public), marked(gm), {side: marked(text) for side, text in sides.items()}]
            for round_, weight, public, gm, sides in json.loads(stored)
        ]
    except (ValueError, TypeError, AttributeError):
        # Damaged lines stay for the host to mend, and must not keep the rest from opening.
        return marked(stored)
    return json.dumps(lines, ensure_ascii=False, separators=(",", ":"))


def _mark_names(connection: sqlite3.Connection) -> None:
    for encounter, guild in connection.execute("SELECT id, guild FROM encounters").fetchall():
        aliases = connection.execute(
            """SELECT name, id, user IN (SELECT user FROM attendance WHERE encounter = ?) AS attended
            FROM aliases WHERE guild = ? ORDER BY attended, id""",
            (encounter, guild),
        ).fetchall()
        if present := tuple((name, id_) for name, id_, attended in aliases if attended):
            steps = connection.execute("SELECT rowid, lines FROM steps WHERE encounter = ?", (encounter,))
            connection.executemany(
                "UPDATE steps SET lines = ? WHERE rowid = ?",
                [(_marked_lines(lines, _marker(present)), row) for row, lines in steps],
            )
        # A sealed roll can be for any ship of the server, and so name someone who was never at that table.
        if anyone := tuple((name, id_) for name, id_, _ in aliases):
            rolls = connection.execute("SELECT id, text FROM secret_rolls WHERE encounter = ?", (encounter,))
            connection.executemany(
                "UPDATE secret_rolls SET text = ? WHERE id = ?",
                [(_marker(anyone)(text), id_) for id_, text in rolls],
            )


STEPS = (_SCHEMA, _mark_names)
