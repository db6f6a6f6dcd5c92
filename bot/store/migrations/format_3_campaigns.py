"""The third format's campaigns."""

SCHEMA = """
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    settings TEXT NOT NULL
) STRICT;
CREATE INDEX campaigns_by_guild ON campaigns (guild);

CREATE TABLE campaign_people (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER NOT NULL,
    role TEXT NOT NULL,
    UNIQUE (campaign, user)
) STRICT;
CREATE INDEX campaign_people_by_user ON campaign_people (user);

CREATE TABLE campaign_channels (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel INTEGER NOT NULL UNIQUE
) STRICT;
CREATE INDEX campaign_channels_by_campaign ON campaign_channels (campaign);

CREATE TABLE campaign_ships (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    ship INTEGER NOT NULL UNIQUE REFERENCES ships ON DELETE CASCADE,
    part TEXT NOT NULL
) STRICT;
CREATE INDEX campaign_ships_by_campaign ON campaign_ships (campaign);

CREATE TABLE campaign_encounters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    encounter INTEGER PRIMARY KEY REFERENCES encounters ON DELETE CASCADE
) STRICT;
CREATE INDEX campaign_encounters_by_campaign ON campaign_encounters (campaign);

CREATE TABLE counters (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    maximum INTEGER,
    private INTEGER NOT NULL,
    UNIQUE (campaign, folded)
) STRICT;

CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    lines TEXT NOT NULL,
    secret INTEGER NOT NULL,
    terms TEXT NOT NULL,
    reader INTEGER,
    undone INTEGER NOT NULL
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign);
CREATE INDEX journal_by_key ON journal (campaign, key);
CREATE INDEX journal_by_reader ON journal (reader) WHERE reader NOT NULL;

-- What an undo needs. It is apart from the entry, as it goes with its ship.
CREATE TABLE journal_ships (
    entry INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    ship INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    giver INTEGER,
    receiver INTEGER,
    UNIQUE (entry, ship)
) STRICT;
CREATE INDEX journal_ships_by_ship ON journal_ships (ship);
CREATE INDEX journal_ships_by_giver ON journal_ships (giver) WHERE giver NOT NULL;
CREATE INDEX journal_ships_by_receiver ON journal_ships (receiver) WHERE receiver NOT NULL;
"""
