"""A campaign's file as JSON. Each part is encoded once it is read, so that the whole is never worked on."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic_core import to_json

from bot.imports.documents import json_marks
from bot.rules.refusal import Refusal
from bot.tables.campaigns.file import CAMPAIGN_FILE


@dataclass(slots=True)
class Writer:
    """It is held to what an import reads, so that no file is written that would be refused."""

    remedy: str
    """For a file that would be too large."""
    _values: dict[str, str] = field(default_factory=dict)
    _lists: dict[str, list[str]] = field(default_factory=dict)
    # With room for the keys and brackets around the parts.
    _bytes: int = 1_000
    _marks: int = 100

    def put(self, key: str, value: object) -> None:
        self._values[key] = self._encoded(value)

    def append(self, key: str, item: object) -> None:
        self._lists.setdefault(key, []).append(self._encoded(item))

    def _encoded(self, value: object) -> str:
        encoded = to_json(value, indent=1)
        self._bytes += len(encoded) + len(",\n")
        self._marks += json_marks(text := encoded.decode()) + 1
        if self._bytes > CAMPAIGN_FILE.most_bytes or self._marks > CAMPAIGN_FILE.most_json_marks:
            raise Refusal(
                f"A campaign's file holds up to {CAMPAIGN_FILE.most_bytes >> 20} MB before it is packed, and "
                f"this one would be larger. None was written. {self.remedy}".strip()
            )
        return text

    def pieces(self) -> Iterator[str]:
        yield "{\n" + ",\n".join(f'"{key}": {value}' for key, value in self._values.items())
        for key, (first, *others) in self._lists.items():
            yield f',\n"{key}": [\n{first}'
            yield from (f",\n{item}" for item in others)
            yield "\n]"
        yield "\n}\n"
