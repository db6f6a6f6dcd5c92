"""The second format's people: characters of their own, requests for consent, and each GM's table rules."""

import json
import logging
import sqlite3
import zlib
from typing import Any

log = logging.getLogger(__name__)

_TABLES = """
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    used INTEGER NOT NULL,
    figures TEXT NOT NULL
) STRICT;
CREATE INDEX characters_by_user ON characters (user, guild);

DROP TRIGGER note_players;
DROP TABLE seats;
CREATE TABLE seats (
    user INTEGER NOT NULL,
    ship INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    character INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    seat TEXT NOT NULL,
    place TEXT NOT NULL,
    away INTEGER NOT NULL,
    UNIQUE (user, ship)
) STRICT;
CREATE INDEX seats_by_ship ON seats (ship);
CREATE INDEX seats_by_character ON seats (character);

CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    subject TEXT NOT NULL,
    at REAL NOT NULL,
    wish TEXT NOT NULL,
    UNIQUE (user, guild, subject)
) STRICT;

-- Nothing says who chose the rules so far, so they stand, under GM 0, for any who has none of their own.
ALTER TABLE channels RENAME TO old_channels;
CREATE TABLE channels (
    id INTEGER NOT NULL,
    gm INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    settings TEXT NOT NULL,
    PRIMARY KEY (id, gm)
) STRICT;
CREATE INDEX channels_by_gm ON channels (gm);
INSERT INTO channels SELECT id, 0, guild, settings FROM old_channels;
DROP TABLE old_channels;
"""

_AFTERWARDS = "ALTER TABLE ships DROP COLUMN players"

_Member = dict[str, Any]
# What damaged JSON can raise. Such a record is left as it is, and must not keep the rest from opening.
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, zlib.error)


class _Characters:
    """Seats held their own figures. Those of one player that are alike become one character."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._ids: dict[tuple[int, int, str], int] = {}
        self._uses = 0

    def of(self, guild: int, member: _Member) -> int:
        figures = {key: value for key, value in member.items() if key not in ("place", "user", "away")}
        key = guild, member["user"], json.dumps(figures | {"seat": None}, sort_keys=True)
        id_ = self._ids.setdefault(key, len(self._ids) + 1)
        self._uses += 1
        self._connection.execute(
            "INSERT OR REPLACE INTO characters VALUES (?, ?, ?, ?, ?)",
            (id_, guild, member["user"], self._uses, json.dumps(figures, ensure_ascii=False)),
        )
        return id_

    def seat(self, guild: int, ship: int, member: _Member) -> None:
        """Unless that player or that place is aboard already."""
        self._connection.execute(
            """INSERT INTO seats SELECT ?1, id, ?3, ?4, ?5, ?6 FROM ships WHERE id = ?2 AND NOT EXISTS (
                SELECT 1 FROM seats
                WHERE ship = ?2 AND (user = ?1 OR place = ?5 OR (seat = 'pilot' AND ?4 = 'pilot'))
            )""",
            (
                member["user"],
                ship,
                self.of(guild, member),
                member["seat"],
                member["place"],
                member.get("away", False),
            ),
        )


def _move_figures(connection: sqlite3.Connection) -> None:
    """The oldest seats come first, so that a player's newest figures are the ones that follow them."""
    characters = _Characters(connection)
    _move_from_encounters(connection, characters, running=False)
    for ship, guild, players in connection.execute("SELECT id, guild, players FROM ships").fetchall():
        try:
            for member in json.loads(players):
                characters.seat(guild, ship, member)
        except _DAMAGE:
            log.exception("The crew of ship %d cannot be read. The copy of the old database has it", ship)
    _move_from_encounters(connection, characters, running=True)


def _move_from_encounters(connection: sqlite3.Connection, characters: _Characters, *, running: bool) -> None:
    """Only a channel's last encounter can be played on. The others keep their crews as a record."""
    rows = connection.execute(
        """SELECT id, guild, party FROM encounters
        WHERE id IN (SELECT max(id) FROM encounters GROUP BY channel) AND (ended_at IS NULL) = ?
        ORDER BY id""",
        (running,),
    )
    for encounter, guild, stored in rows.fetchall():
        try:
            party = json.loads(stored)
            for ship, aboard in party.get("aboard", {}).items():
                is_saved = ship in party.get("versions", {})
                if is_saved and not running:
                    continue
                for member in aboard.get("players", ()):
                    # A seat taken after the ship was deleted was kept by the fight alone.
                    if is_saved and (saved := _saved_id(connection, encounter, ship)):
                        characters.seat(guild, saved, member)
                    member["character"] = characters.of(guild, member)
        except _DAMAGE:
            log.exception("The crews of encounter %d cannot be read", encounter)
            continue
        connection.execute("UPDATE encounters SET party = ? WHERE id = ?", (json.dumps(party), encounter))


def _saved_id(connection: sqlite3.Connection, encounter: int, ship: str) -> int | None:
    """None for a ship that has been taken out of the encounter, whose crew there may be out of date."""
    [snapshot] = connection.execute(
        "SELECT snapshot FROM steps WHERE encounter = ? ORDER BY number DESC LIMIT 1", (encounter,)
    ).fetchone()
    fielded = json.loads(zlib.decompress(snapshot)).get("ships", {}).get(ship)
    if fielded is None or fielded.get("status") == "removed":
        return None
    return int(fielded["source"].removeprefix("saved:"))


STEPS = (_TABLES, _move_figures, _AFTERWARDS)
