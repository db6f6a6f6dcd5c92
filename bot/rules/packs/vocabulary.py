"""The words that a pack may use, and the kinds of text that it may write."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
)

from bot.rules.names import key_of
from bot.rules.packs.amounts import MAX_TEXT, parse_amount, parse_condition
from bot.rules.packs.tags import tag_of
from bot.rules.text import one_line

MAX_FEATURE_NAME = 40
MAX_ENTRIES = 20
MAX_WORDS = 300

T = TypeVar("T")

Kind = Literal["gambit", "action", "reaction", "rule", "modification", "feat", "property", "effect", "system"]
Cost = Literal["action", "bonus action", "reaction", "free"]
Period = Literal["round", "encounter", "recharge", "refit"]
Group = Literal["allies", "enemies", "markers", "everyone"]
Aim = Literal["enemy", "ally", "system", "objective", Group]
Recipient = Literal["self", "target", "weapon", Group]
Interrupt = Literal["is attacked", "is hit", "misses", "save fails", "check fails", "takes damage"]
"""What a feature gives at these moments counts for the very roll or damage that set it off."""
Trigger = Literal[
    Interrupt,
    "encounter starts",
    "round starts",
    "turn starts",
    "turn ends",
    "fires",
    "hits",
    "critical hit",
    "is missed",
    "destroys",
    "gains crosshairs",
    "loses contest",
    "shields reach 0",
    "hull reaches 0",
    "counter changes",
]
When = Literal["chosen", "on a shot", Trigger]
Procedure = Literal[
    "seize crosshairs",
    "lose crosshairs",
    "break position",
    "offer escape",
    "surrender",
    "hide",
    "reveal",
    "search",
    "sweep",
    "probe",
    "board",
    "progress",
    "regain action",
]
"""What is too peculiar to be said with the other outcomes."""


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,)


def _amount_text(value: object) -> object:
    if isinstance(value, Mapping):
        return "; ".join(f"{size}: {amount}" for size, amount in value.items())
    return str(value) if type(value) is int and value.bit_length() < 64 else value


def _is_amount(text: str) -> str:
    parse_amount(text)
    return text


def _is_condition(text: str) -> str:
    parse_condition(text)
    return text


def _is_name(text: str) -> str:
    name = one_line(text)
    if not key_of(name) or {'"', "\\"} & set(name):
        raise ValueError("a name needs a letter or digit, and has no double quote or backslash")
    return name


Several = Annotated[tuple[T, ...], Field(max_length=MAX_ENTRIES), BeforeValidator(_listed)]
"""A list, whose brackets may be left off a single entry."""
AmountText = Annotated[
    str, StringConstraints(max_length=MAX_TEXT), BeforeValidator(_amount_text), AfterValidator(_is_amount)
]
ConditionText = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_is_condition)]
FeatureName = Annotated[str, StringConstraints(max_length=MAX_FEATURE_NAME), AfterValidator(_is_name)]
Tag = Annotated[FeatureName, AfterValidator(tag_of)]
Words = Annotated[str, StringConstraints(max_length=MAX_WORDS), AfterValidator(one_line)]
