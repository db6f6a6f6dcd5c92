"""The fourth format."""

from bot.store.migrations.upgrade import Migration

_LIVE_CARDS = """
-- The ids of a channel's messages that still have a card's controls. It goes with the encounter.
CREATE TABLE live_cards (
    channel INTEGER PRIMARY KEY,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    cards TEXT NOT NULL
) STRICT;
CREATE INDEX live_cards_by_encounter ON live_cards (encounter);
"""

_UNCOUNTED_STEPS = """
-- Of a fight that goes on from a format that noted no facts. A step that had none to note has NULL.
UPDATE steps SET facts = '[]' WHERE encounter IN (
    SELECT id FROM encounters WHERE ended_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM steps WHERE encounter = id AND facts NOT NULL)
);
"""

_JOURNAL = """
-- Set only where the entry holds something of theirs: a line in character, or a move to play again.
ALTER TABLE journal ADD COLUMN maker INTEGER;
CREATE INDEX journal_by_maker ON journal (maker) WHERE maker NOT NULL;

-- Set where the change was to a player's seat or figures, so that it goes with their character.
ALTER TABLE journal_ships ADD COLUMN character INTEGER REFERENCES characters ON DELETE CASCADE;
CREATE INDEX journal_ships_by_character ON journal_ships (character) WHERE character NOT NULL;
"""

STEPS: Migration = (_LIVE_CARDS, _UNCOUNTED_STEPS, _JOURNAL)
