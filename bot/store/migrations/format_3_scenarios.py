"""The third format's prepared fights."""

SCHEMA = """
CREATE TABLE scenarios (
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    outline TEXT NOT NULL,
    guests TEXT NOT NULL,
    scenario TEXT NOT NULL,
    UNIQUE (owner, guild, folded)
) STRICT;
CREATE INDEX scenarios_by_guild ON scenarios (guild);

-- A draft is an encounter that is in no channel: its own has the negative of its id.
CREATE TABLE drafts (
    encounter INTEGER PRIMARY KEY REFERENCES encounters ON DELETE CASCADE,
    user INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    UNIQUE (user, channel)
) STRICT;
"""
