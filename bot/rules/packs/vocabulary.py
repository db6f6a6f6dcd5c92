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
Group = Literal["allies", "enemies", "markers", "everyone", "fleet"]
Aim = Literal["enemy", "ally", "friend", "area", "system", "objective", Group]
Recipient = Literal["self", "target", "weapon", "their weapon", "foe", "wingmate", Group]
Until = Literal["next turn", "end of next turn", "their turn", "end of their turn"]
Handling = Literal["played", "counted", "noted"]
Category = Literal[
    "engineering", "operation", "suite", "universal", "weapon", "reactor", "coupling", "hyperdrive", "role",
    "size", "deployment", "technique", "style", "mastery", "venture", "condition",
]  # fmt: skip
Interrupt = Literal[
    "is attacked", "is hit", "misses", "save fails", "check fails", "succeeds", "deals damage", "takes damage"
]  # fmt: skip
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
    "uses a feature",
    "gains an effect",
    "wins a check",
]
When = Literal["chosen", "on a shot", "played", Trigger]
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
    "recall",
    "draw mark",
    "progress",
    "regain action",
    "gain initiative",
    "release",
    "destroy",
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
