"""The third format's facts, and the reports that are counted from them."""

SCHEMA = """
ALTER TABLE steps ADD COLUMN facts TEXT;

CREATE TABLE reports (
    encounter INTEGER PRIMARY KEY REFERENCES encounters ON DELETE CASCADE,
    result TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    drama INTEGER NOT NULL,
    said_step INTEGER,
    said_drama INTEGER NOT NULL,
    report TEXT NOT NULL
) STRICT;

CREATE TABLE report_scores (
    encounter INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    character INTEGER NOT NULL,
    shots INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    criticals INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    repairs INTEGER NOT NULL,
    contests INTEGER NOT NULL,
    contests_won INTEGER NOT NULL,
    saves INTEGER NOT NULL,
    saves_made INTEGER NOT NULL,
    checks INTEGER NOT NULL,
    checks_passed INTEGER NOT NULL,
    PRIMARY KEY (encounter, character)
) STRICT, WITHOUT ROWID;

CREATE TABLE report_fates (
    encounter INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    name TEXT NOT NULL,
    status TEXT NOT NULL,
    ships INTEGER NOT NULL
) STRICT;
CREATE INDEX report_fates_by_encounter ON report_fates (encounter);

-- What a recap tells of the time between fights.
CREATE INDEX journal_news ON journal (campaign, at) WHERE instr(lines, '"turning point"');

-- An end that is undone takes its report with it.
CREATE TRIGGER drop_report AFTER UPDATE OF ended_at ON encounters BEGIN
    DELETE FROM reports WHERE encounter = NEW.id;
END;
"""
