"""A file's fights and journal, made ready to store. It is a worker's job."""

import pickle
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeVar

from bot.rules.text import escape, one_line
from bot.tables import log
from bot.tables.campaigns.file import CampaignFile, FileFight, FileLine
from bot.tables.log import Line

T = TypeVar("T")

# In characters. Each is small enough for the event loop to take in one go.
_LINE, _ROW, _BATCH = 4_000, 16_000, 200_000
_WEIGHT_OF_A_LINE, _WEIGHT_OF_A_RECORD, _WEIGHT_OF_A_FIGHT = 100, 1_000, 10_000

_ESCAPED_OR_UNSAFE = re.compile(r"\\[!-/:-@\[-`{-~]|([\\|`\[\]<]|:(?=//)|^[>#]|#(?= ))")


class LogPart(NamedTuple):
    """Of the fight that came last."""

    lines: str
    secret: bool
    undone: bool


class JournalPart(NamedTuple):
    at: float
    author: str
    lines: str
    secret: bool
    undone: bool


Storable = FileFight | LogPart | JournalPart
"""A fight comes without its log, and with what was said in it as Markdown."""


def _emphasis_only(markdown: str) -> str:
    """So that no line can pose as a link, a heading, a mention or one of this server's characters."""
    return _ESCAPED_OR_UNSAFE.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], markdown)


def _grouped(items: Iterable[T], weight: Callable[[T], int], most: int) -> Iterator[list[T]]:
    group, total = list[T](), 0
    for item in items:
        group.append(item)
        if (total := total + weight(item)) >= most:
            yield group
            group, total = [], 0
    if group:
        yield group


def _pieces(text: str) -> list[str]:
    text = one_line(text)
    return [text[start : start + _LINE] for start in range(0, len(text), _LINE)]


def _stored(line: str | FileLine, safe: Callable[[str], str]) -> list[Line]:
    if isinstance(line, str):
        return [Line(0, "move", safe(piece), "", {}) for piece in _pieces(line)]
    return [
        Line(0, "turning point" if line.news else "move", safe(public), safe(gm), {})
        for public, gm in zip_longest(_pieces(line.public), _pieces(line.gm), fillvalue="")
    ]


def _rows(lines: Iterable[str | FileLine], safe: Callable[[str], str]) -> Iterator[tuple[str, bool]]:
    """The stored lines of each, and whether they are all secret. What is long takes several."""
    stored = (each for line in lines for each in _stored(line, safe))
    for row in _grouped(stored, lambda line: _WEIGHT_OF_A_LINE + len(line.public) + len(line.gm), _ROW):
        yield log.dump_lines(row), not any(line.public for line in row)


def _records(file: CampaignFile) -> Iterator[Storable]:
    safe = escape if file.campaign_format == 1 else _emphasis_only
    for fight in file.fights:
        yield fight.model_copy(update={"log": (), "said": safe(fight.said)})
        for undone, lines in groupby(fight.log, lambda line: not isinstance(line, str) and line.undone):
            yield from (LogPart(*row, undone) for row in _rows(lines, safe))
    for entry in file.journal:
        for stored, secret in _rows(entry.lines, safe):
            yield JournalPart(entry.at.timestamp(), escape(entry.by), stored, secret, entry.undone)


def _weight(record: Storable) -> int:
    return _WEIGHT_OF_A_FIGHT if isinstance(record, FileFight) else _WEIGHT_OF_A_RECORD + len(record.lines)


def packed(file: CampaignFile) -> list[bytes]:
    """In batches, as the event loop would be held while one large result was unpickled."""
    return [zlib.compress(pickle.dumps(batch), 1) for batch in _grouped(_records(file), _weight, _BATCH)]


def unpacked(batch: bytes) -> list[Storable]:
    records: list[Storable] = pickle.loads(zlib.decompress(batch))
    return records
