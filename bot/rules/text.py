"""Keeping people's text as text, and putting figures into words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

MAX_NAME = 64
MAX_NOTE = 1_000

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|^[>#]|^[+-](?=[ #])|(?<=^\d)\.(?= )", re.MULTILINE)
# Control characters, and the overrides that would turn the rest of a line around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Markdown that shows `text` as it was typed."""
    return _MARKUP.sub(r"\\\g<0>", text)


def unmarked(markdown: str) -> str:
    """For a terminal: without the bold, underline and escapes that a card's line has."""
    return re.sub(r"\\(.)|\*\*|__", r"\1", markdown)


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).split())


def _tidy(value: object) -> object:
    return one_line(value) if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), BeforeValidator(_tidy)]


def listed(items: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def first_few(items: Sequence[str], most: int) -> list[str]:
    """So many of them, and then how many more there are."""
    return [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)


def times(count: int) -> str:
    """What follows the name of several that are alike."""
    return f" ×{count}" if count > 1 else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
