"""The second format's packs."""

SCHEMA = """
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    revision TEXT NOT NULL,
    features INTEGER NOT NULL,
    has_secrets INTEGER NOT NULL,
    filename TEXT NOT NULL,
    file BLOB NOT NULL
) STRICT;
CREATE INDEX packs_by_guild ON packs (guild);
CREATE INDEX packs_by_owner ON packs (owner);

-- Never changed, and kept for as long as a pack, an encounter or a channel's table rules point to it.
CREATE TABLE pack_versions (
    guild INTEGER NOT NULL,
    revision TEXT NOT NULL,
    pack TEXT NOT NULL,
    UNIQUE (guild, revision)
) STRICT;

CREATE TABLE pack_pins (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    revision TEXT NOT NULL,
    PRIMARY KEY (encounter, revision)
) STRICT, WITHOUT ROWID;
CREATE INDEX pack_pins_by_revision ON pack_pins (revision);
"""
