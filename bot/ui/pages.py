"""Making long text fit a message."""

from collections.abc import Callable, Iterable, Sequence

from bot.rules.text import clip, counted
from bot.ui.controls.ids import Control
from bot.ui.reply import Component, button

PAGE = 3_800


def width(text: str) -> int:
    """As Discord counts it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def paginate(lines: Iterable[str], limit: int = PAGE) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = width(line) + 1
        if size > limit:
            line = clip(line, limit // 2 if size > len(line) + 1 else limit - 1)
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


def turned_to(
    pages: Sequence[list[str]], page: int, turn: Callable[[int], Control]
) -> tuple[list[str], list[Component]]:
    """One page, and the buttons to those on either side."""
    page = min(page, len(pages) - 1)
    buttons = [button("◀ Back", turn(page - 1))] if page else []
    if page + 1 < len(pages):
        buttons.append(button(f"More ({page + 1}/{len(pages)}) ▶", turn(page + 1)))
    return pages[page], buttons
