"""An encounter as bytes, and back. Sheets, crews, table rules and packs are kept apart, and handed in."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaSerializer

from bot.rules.encounter import Encounter
from bot.rules.packs.pack import Features
from bot.rules.ships.crew import Aboard
from bot.rules.ships.sheet import Sheet
from bot.rules.table_rules import TableRules

FORMAT = 3


def _with_defaults_made(schema: Any) -> Any:
    """To leave a default out, pydantic would make it anew for each field of each ship, only to compare it."""
    if isinstance(schema, list):
        return list(map(_with_defaults_made, schema))
    if not isinstance(schema, dict):
        return schema
    copied = {key: _with_defaults_made(part) for key, part in schema.items()}
    if factory := copied.pop("default_factory", None):
        copied["default"] = factory()
    return copied


_READER = TypeAdapter(Encounter)
_WRITER = SchemaSerializer(_with_defaults_made(_READER.core_schema))


def dump(encounter: Encounter) -> bytes:
    return _WRITER.to_json(encounter, by_alias=True, exclude_defaults=True, warnings="error")


def check(snapshot: bytes, sheets: Mapping[str, Sheet]) -> None:
    """Raises if it would not load."""
    _READER.validate_json(snapshot, context=sheets)


def load(
    snapshot: bytes,
    sheets: Mapping[str, Sheet],
    aboard: Mapping[int, Aboard],
    rules: TableRules,
    packs: tuple[Features, ...] = (),
) -> Encounter:
    encounter = _READER.validate_json(snapshot, context=sheets)
    encounter.rules, encounter.packs = rules, packs
    for id_, ship in encounter.ships.items():
        if id_ in aboard:
            ship.aboard = aboard[id_]
    return encounter


def sheets_of(encounter: Encounter) -> dict[str, Sheet]:
    return {ship.sheet.revision: ship.sheet for ship in encounter.ships_and_lurkers}


def copier(encounter: Encounter) -> Callable[[], Encounter]:
    """Each call gives a copy of the encounter as it is now."""
    aboard = {id_: ship.aboard for id_, ship in encounter.ships.items()}
    return partial(load, dump(encounter), sheets_of(encounter), aboard, encounter.rules, encounter.packs)


def copy(encounter: Encounter) -> Encounter:
    return copier(encounter)()
