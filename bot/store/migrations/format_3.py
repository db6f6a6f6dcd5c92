"""The third format."""

from bot.store.migrations.upgrade import Migration

STEPS: Migration = ()
