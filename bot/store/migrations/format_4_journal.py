"""The fourth format's journal, which also keeps what was said, rerolls, and an undo for seats."""

SCHEMA = """
-- Set only where the entry holds something of theirs: a line in character, or a move to play again.
ALTER TABLE journal ADD COLUMN maker INTEGER;
CREATE INDEX journal_by_maker ON journal (maker) WHERE maker NOT NULL;

-- Set where the change was to a player's seat or figures, so that it goes with their character.
ALTER TABLE journal_ships ADD COLUMN character INTEGER REFERENCES characters ON DELETE CASCADE;
CREATE INDEX journal_ships_by_character ON journal_ships (character) WHERE character NOT NULL;
"""
