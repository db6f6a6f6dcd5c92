"""The second format."""

from bot.store.migrations import (
    format_2_names,
    format_2_packs,
    format_2_people,
    format_2_rules,
    format_2_steps,
)
from bot.store.migrations.upgrade import Migration

STEPS: Migration = (
    *format_2_people.STEPS,
    format_2_steps.SCHEMA,
    *format_2_names.STEPS,
    *format_2_rules.STEPS,
    format_2_packs.SCHEMA,
)
