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
"""
