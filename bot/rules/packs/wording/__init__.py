"""Saying what a feature does from its keys alone, so that a table's own needs no prose."""

from bot.rules.packs.wording.features import (
    counter_words,
    explanation,
    gain_words,
    risk_lead,
    risk_words,
    system_words,
)
from bot.rules.packs.wording.modifiers import effect_words, modifier_words, need_words, requirement_words

__all__ = [
    "counter_words",
    "effect_words",
    "explanation",
    "gain_words",
    "modifier_words",
    "need_words",
    "requirement_words",
    "risk_lead",
    "risk_words",
    "system_words",
]
