"""The third format."""

from bot.store.migrations import format_3_campaigns, format_3_macros, format_3_scenarios, format_3_story
from bot.store.migrations.upgrade import Migration

STEPS: Migration = (
    format_3_campaigns.SCHEMA,
    format_3_macros.SCHEMA,
    format_3_story.SCHEMA,
    format_3_scenarios.SCHEMA,
)
