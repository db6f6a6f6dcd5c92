"""Writing a control as an id, and reading it back."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.rules.refusal import Refusal

_CONTROLS: dict[str, type["Control"]] = {}


@cache
def layout(kind: Any) -> dict[str, Any]:
    """A control's or a move's fields in order, with their defaults."""
    return {field.name: field.default for field in fields(kind)}


@cache
def _flattening(kind: Any) -> tuple[Callable[[Any], tuple[Any, ...]], tuple[Any, ...]]:
    """What reads the tag and the fields, and the defaults from the last one back."""
    defaults = layout(kind)
    read = attrgetter("tag", *defaults) if defaults else lambda value: (value.tag,)
    return read, tuple(reversed(defaults.values()))


def flat(value: Any) -> list[Any]:
    """Its tag and its fields in order, less the defaults at the end: an id holds 100 characters."""
    read, defaults = _flattening(value.__class__)
    entries = list(read(value))
    for default in defaults:
        if entries[-1] != default:
            break
        entries.pop()
    return entries


@dataclass(frozen=True, slots=True)
class Control:
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "tag" in vars(cls):
            _CONTROLS[cls.tag] = cls

    @property
    def code(self) -> str:
        return to_json(flat(self)).decode()


@dataclass(frozen=True, slots=True)
class AtTable(Control):
    encounter: int


@cache
def _reader(tag: str) -> TypeAdapter[Control]:
    return TypeAdapter(_CONTROLS[tag])


def decode(code: str) -> Control:
    try:
        tag, *values = from_json(code)
        kind: Any = _CONTROLS[tag]
        return _reader(tag).validate_python(dict(zip(layout(kind), values, strict=False)))
    except (ValueError, KeyError, TypeError):
        raise Refusal(
            "This version of Crosshairs does not know that control. /help has what to do next."
        ) from None
