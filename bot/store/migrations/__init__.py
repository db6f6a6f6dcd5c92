"""The schema, as one migration for each format. A released one is never edited: a change is a new format."""

from bot.store.migrations import format_1, format_2, format_3, format_4
from bot.store.migrations.upgrade import Migration

UNDO_DEPTH = 100

MIGRATIONS: tuple[Migration, ...] = (format_1.STEPS, format_2.STEPS, format_3.STEPS, format_4.STEPS)
