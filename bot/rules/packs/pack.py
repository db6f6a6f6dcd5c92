"""A pack is a file of features. The built-in rules are packs too."""

import hashlib
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, get_args

from pydantic import Field

from bot.rules.packs.definitions import Counter, Definition, System
from bot.rules.packs.parts import Part
from bot.rules.packs.vocabulary import FeatureName, Kind, Words
from bot.rules.ships.weapons import SystemName

MAX_FEATURES = 600
CORE = "core"
BOOK = "sw5e"
BUILT_IN = (CORE, "dogfight", BOOK)
"""Those that users know by name."""

DEFINED: tuple[Kind, ...] = tuple(kind for kind in get_args(Kind) if kind != "system")
"""The kinds whose entries are each one definition."""

Definitions = Annotated[dict[FeatureName, Definition], Field(max_length=MAX_FEATURES)]


class Features(Part):
    gambit: Definitions = Field(default_factory=dict)
    action: Definitions = Field(default_factory=dict)
    reaction: Definitions = Field(default_factory=dict)
    rule: Definitions = Field(default_factory=dict)
    modification: Definitions = Field(default_factory=dict)
    feat: Definitions = Field(default_factory=dict)
    property: Definitions = Field(default_factory=dict)
    effect: Definitions = Field(default_factory=dict)
    system: Annotated[dict[SystemName, System], Field(max_length=10)] = Field(default_factory=dict)
    counter: Annotated[dict[FeatureName, Counter], Field(max_length=40)] = Field(default_factory=dict)

    @cached_property
    def stored(self) -> str:
        # Not less its defaults: an empty list is how a pack takes away an earlier one's.
        return self.model_dump_json(exclude_unset=True)

    @cached_property
    def revision(self) -> str:
        return hashlib.blake2b(self.stored.encode(), digest_size=8).hexdigest()

    def __hash__(self) -> int:
        return hash(self.revision)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Features) and self.revision == other.revision

    def entries(self) -> Iterator[tuple[str, str, Definition | System | Counter]]:
        """Each with its kind and its name."""
        for kind in Features.model_fields:
            for name, entry in getattr(self, kind).items():
                yield kind, name, entry


class Pack(Features):
    name: FeatureName
    about: Words = ""


def _text(*path: str) -> str:
    """Of a file, or of all that is in a folder."""
    place = files("data").joinpath("packs", *path)
    if not place.is_dir():
        return place.read_text("utf-8")
    return "\n".join(_text(*path, name) for name in sorted(entry.name for entry in place.iterdir()))


def builtin_files(name: str) -> dict[str, str]:
    """By file name. The book is more than a pack can hold, so it comes in parts that each make one."""
    if name != BOOK:
        return {f"{name}.toml": _text(f"{name}.toml")}
    parts = {"table": _text(BOOK, "table")}
    for file in sorted(entry.name for entry in files("data").joinpath("packs", BOOK, "carried").iterdir()):
        part = file.removesuffix(".toml").partition("-")[0]
        parts[part] = parts.get(part, "") + _text(BOOK, "carried", file)
    credit = _text(BOOK, "about.toml").partition("\n")[0]
    return {f"{BOOK}-{part}.toml": f"{credit}\n{text}" for part, text in parts.items()}


@cache
def carried() -> Features:
    """The part of the book that goes with a ship or a character, and so counts at any table."""
    return Features.model_validate(tomllib.loads(_text(BOOK, "carried")))


@cache
def builtin(name: str) -> Pack:
    if name != BOOK:
        return Pack.model_validate(tomllib.loads(_text(f"{name}.toml")))
    document = tomllib.loads(_text(BOOK, "about.toml") + _text(BOOK, "table"))
    for kind in carried().model_fields_set:
        document[kind] = getattr(carried(), kind) | document.get(kind, {})
    return Pack.model_validate(document)
