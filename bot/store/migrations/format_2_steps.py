"""The second format's steps."""

SCHEMA = """
-- An undone step stays in the log.
ALTER TABLE steps ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
-- One that changed nothing has no snapshot of its own.
ALTER TABLE steps ADD COLUMN unchanged INTEGER NOT NULL DEFAULT 0;
-- The title, briefing or note that the step replaced, for an undo to put back.
ALTER TABLE steps ADD COLUMN old_labels TEXT;

-- Only the steps that changed something count towards the depth of undo, so free rolls push none out.
CREATE INDEX snapshots ON steps (encounter, number) WHERE snapshot NOT NULL;
DROP TRIGGER forget_old_snapshots;

ALTER TABLE secret_rolls ADD COLUMN reroll TEXT;

CREATE TABLE control_values (
    id INTEGER PRIMARY KEY,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    user INTEGER,
    value TEXT NOT NULL
) STRICT;
CREATE INDEX control_values_by_encounter ON control_values (encounter);
CREATE INDEX control_values_by_user ON control_values (user);

-- An encounter had one previewed note, and its button holds only the encounter's id.
INSERT INTO control_values
SELECT id, id, json_extract(party, '$.gms[0]'), json_extract(party, '$.draft') FROM encounters
WHERE iif(json_valid(party), json_extract(party, '$.draft'), NULL) NOT NULL;
UPDATE encounters SET party = json_remove(party, '$.draft') WHERE id IN (SELECT id FROM control_values);
"""
