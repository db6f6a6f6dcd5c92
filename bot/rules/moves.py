"""Moves as plain values, by tag and never by class path."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.rules.ships.sheet import Sheet
from bot.rules.step import MOVES, Move


@cache
def _codec(tag: str) -> TypeAdapter[Move]:
    return TypeAdapter(MOVES[tag])


def fields_of(move: Move) -> dict[str, Any]:
    fields: dict[str, Any] = _codec(move.tag).dump_python(move, mode="json", exclude_defaults=True)
    return fields


def move_from(tag: str, fields: Mapping[str, Any], sheets: Mapping[str, Sheet]) -> Move:
    return _codec(tag).validate_python(fields, context=sheets)
