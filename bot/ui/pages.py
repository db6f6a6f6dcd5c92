"""Making long text fit a message."""

from collections.abc import Callable, Iterable, Sequence

from bot.rules.text import counted, unmarked
from bot.ui.controls.ids import Control
from bot.ui.reply import Attachment, Component, button

PAGE = 3_800
# A line that is too long for a page leaves room for those around it.
_SHORTENED = 1_000


def width(text: str) -> int:
    """As Discord counts it, where an emoji is two."""
    # Less the byte order mark. The codec that has none takes three times as long to look up.
    return len(text.encode("utf-16")) // 2 - 1


def shortened(line: str, limit: int = _SHORTENED) -> str:
    """Without its middle, as a roll begins with who made it and ends with how it went."""
    if width(line) <= limit:
        return line
    half = (limit - len(" … ")) // 2
    if width(line) > len(line):
        half //= 2
    start, end = line[:half], line[-half:]
    # Cut at spaces, so that no number or escape is left in half.
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"


def paginate(lines: Iterable[str], limit: int = PAGE) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = width(line) + 1
        if size > limit:
            line = shortened(line, min(limit - 1, _SHORTENED))
            size = width(line) + 1
        if used + size > limit:
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += size
    return pages


def fit(lines: Sequence[str], limit: int, elsewhere: str) -> list[str]:
    """As many lines as there is room for, and where to find the rest."""
    shown = paginate(lines, limit)[0]
    rest = len(lines) - len(shown)
    return [*shown, f"*… and {counted(rest, 'more line')}: {elsewhere}.*"] if rest else shown


def fit_or_attach(
    lines: list[str], limit: int, *, title: str, filename: str
) -> tuple[list[str], list[Attachment]]:
    """As many lines as there is room for and, if that is not all, the whole as a plain file."""
    shown = fit(lines, limit, "see the file")
    if shown == lines:
        return shown, []
    return shown, [Attachment(filename, "\n".join([title, *map(unmarked, lines)]).encode())]


def turned_to(
    pages: Sequence[list[str]], page: int, turn: Callable[[int], Control]
) -> tuple[list[str], list[Component]]:
    """One page, and the buttons to those on either side."""
    page = min(page, len(pages) - 1)
    buttons = [button("◀ Back", turn(page - 1))] if page else []
    if page + 1 < len(pages):
        buttons.append(button(f"More ({page + 1}/{len(pages)}) ▶", turn(page + 1)))
    return pages[page], buttons
