"""The first format."""

_SCHEMA = """
CREATE TABLE ships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    private INTEGER NOT NULL,
    deleted_at REAL,
    version INTEGER NOT NULL,
    condition TEXT NOT NULL,
    players TEXT NOT NULL,
    sheet TEXT NOT NULL
) STRICT;
-- Covers the search behind autocomplete, which then never reads a sheet.
CREATE INDEX ships_by_name ON ships (guild, deleted_at, folded, name, owner, private);
CREATE INDEX ships_by_owner ON ships (owner, guild);
CREATE INDEX deleted_ships ON ships (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE seats (
    user INTEGER NOT NULL,
    ship INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    PRIMARY KEY (user, ship)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_ship ON seats (ship);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE encounters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    party TEXT NOT NULL
) STRICT;
CREATE INDEX encounters_by_channel ON encounters (channel);
CREATE INDEX encounters_by_guild ON encounters (guild, ended_at);
CREATE UNIQUE INDEX one_open_encounter ON encounters (channel) WHERE ended_at IS NULL;

CREATE TABLE sheets (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    revision TEXT NOT NULL,
    sheet TEXT NOT NULL,
    UNIQUE (encounter, revision)
) STRICT;

CREATE TABLE fieldings (
    source TEXT NOT NULL,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    PRIMARY KEY (encounter, source)
) STRICT, WITHOUT ROWID;

CREATE TABLE steps (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    number INTEGER NOT NULL,
    beat INTEGER NOT NULL,
    secret INTEGER NOT NULL,
    key TEXT NOT NULL,
    user INTEGER,
    at REAL NOT NULL,
    hulls TEXT,
    lines TEXT NOT NULL,
    format INTEGER NOT NULL,
    snapshot BLOB,
    replay TEXT,
    UNIQUE (encounter, number)
) STRICT;
-- A step too old to return to keeps only its log. As a trigger, it leaves a step one statement.
CREATE TRIGGER forget_old_snapshots AFTER INSERT ON steps WHEN NEW.number > 100 BEGIN
    UPDATE steps SET snapshot = NULL, replay = NULL
    WHERE encounter = NEW.encounter AND number = NEW.number - 101;
END;

CREATE TABLE secret_rolls (
    id INTEGER PRIMARY KEY,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    roller INTEGER,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX secret_rolls_by_encounter ON secret_rolls (encounter);
CREATE INDEX secret_rolls_by_roller ON secret_rolls (roller);

-- A log outlasts a seat and a name, so erasing someone takes every encounter that they were ever part
-- of and every name that they have had. Triggers keep both, so that no way to a seat can miss them.
CREATE TABLE attendance (
    user INTEGER NOT NULL,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    PRIMARY KEY (user, encounter)
) STRICT, WITHOUT ROWID;
CREATE INDEX attendance_by_encounter ON attendance (encounter);

CREATE TABLE aliases (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user, guild, name)
) STRICT, WITHOUT ROWID;

-- An encounter's first step sets its party, so there is no need to watch the insert.
CREATE TRIGGER note_party AFTER UPDATE OF party ON encounters WHEN json_valid(NEW.party) BEGIN
    INSERT OR IGNORE INTO attendance SELECT atom, NEW.id FROM json_tree(NEW.party)
    WHERE type = 'integer' AND (path IN ('$.gms', '$.visitors') OR key IN ('owner', 'user'));
    INSERT OR IGNORE INTO aliases
    SELECT json_extract(hand.value, '$.user'), NEW.guild, json_extract(hand.value, '$.name')
    FROM json_each(NEW.party, '$.aboard') AS ship, json_each(ship.value, '$.players') AS hand
    WHERE json_extract(hand.value, '$.name') != json_extract(hand.value, '$.place');
END;
CREATE TRIGGER note_players AFTER INSERT ON ships BEGIN
    INSERT OR IGNORE INTO aliases
    SELECT json_extract(value, '$.user'), NEW.guild, json_extract(value, '$.name')
    FROM json_each(NEW.players) WHERE json_extract(value, '$.name') != json_extract(value, '$.place');
END;

CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at REAL NOT NULL
) STRICT;
"""

STEPS = (_SCHEMA,)
