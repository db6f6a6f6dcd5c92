"""The fourth format."""

from bot.store.migrations import format_4_journal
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

STEPS: Migration = (_LIVE_CARDS, format_4_journal.SCHEMA)
