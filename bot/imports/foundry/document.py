"""Looking into a Foundry export, where any field may be absent, null, or a number in quotes."""

import re
from dataclasses import dataclass

from bot.rules.text import MAX_NAME, clip, one_line

_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d{1,9})?")


@dataclass(frozen=True, slots=True)
class Document:
    """An actor, an item, an effect or any part of one. What is not there reads as empty."""

    raw: object

    def __getitem__(self, path: str) -> "Document":
        found = self.raw
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return Document(found)

    def __bool__(self) -> bool:
        return self.raw not in (None, False, "", [], {})

    @property
    def entries(self) -> list["Document"]:
        """Of a list, or the values of a table."""
        values = (
            self.raw.values() if isinstance(self.raw, dict) else self.raw if type(self.raw) is list else ()
        )
        return [Document(value) for value in values]

    @property
    def text(self) -> str:
        return one_line(str(self.raw)) if isinstance(self.raw, str | int | float) else ""

    @property
    def word(self) -> str:
        """One of Foundry's codes, in the form in which it is compared."""
        return self.text.lower()

    @property
    def number(self) -> float | None:
        figure = _NUMBER.fullmatch(self.text.replace(" ", ""))
        return float(figure[0]) if figure else None

    @property
    def whole(self) -> int:
        return int(self.number or 0)

    @property
    def name(self) -> str:
        # Effects had a label before they had a name.
        return clip(self["name"].text or self["label"].text or "Unnamed", MAX_NAME)
