"""Options that take dice, and so take macros."""

import re

from bot.imports.macros import Macro, Macros, amount_written_out, may_name_macro, with_hint, written_out
from bot.imports.named_rolls import is_ships_roll, named_roll
from bot.rules import dice
from bot.rules.names import fold
from bot.rules.text import clip
from bot.tables import macros
from bot.ui.cards.macros import macros_card
from bot.ui.interaction import Request
from bot.ui.reply import MAX_ENTRY, Reply
from cogs.support import labels

# All that comes before the name that is being typed.
_START = re.compile(r"(?:.*[;+*/({,]|.*[\d)]-)? *(?:\d+ ?[x#]? ?)?")


def _label(value: str, macro: Macro) -> str:
    return clip(f"{value} · {macro.dice}", MAX_ENTRY)


def _completions(text: str, known: Macros) -> list[tuple[str, str]]:
    """Enter takes the first, so dice that are whole as they stand get none."""
    start = _START.match(text)
    assert start
    begun = fold(text[start.end() :])
    if not begun and start[0].rstrip()[-1:].isdigit():
        return []
    found = [(start[0] + macro.name, macro) for key, macro in sorted(known.items()) if key.startswith(begun)]
    offered = [(value, _label(value, macro)) for value, macro in found if len(value) <= MAX_ENTRY]
    return [(text, text), *offered] if offered and is_ships_roll(text) and begun not in known else offered


async def suggest(request: Request, text: str) -> list[tuple[str, str]]:
    return _completions(text, await macros.usable(request.tables, request.caller))


async def listing(request: Request, page: int = 0) -> Reply:
    shared = await macros.shared_here(request.tables, request.caller)
    return macros_card(await macros.own(request.tables, request.user), shared, page)


async def _with_macros(request: Request, text: str) -> tuple[str, Macros]:
    """A label of the user's own may look like a suggestion's, so only an exact one means its value."""
    known = await macros.usable(request.tables, request.caller)
    values = (value for value, label in _completions(labels.head(text), known) if label == text)
    return next(values, text), known


def _read_roll(text: str) -> object:
    return named_roll(text, dc=None, edge=None) or dice.parse_command(text)


async def roll(request: Request, text: str) -> str:
    if not may_name_macro(text):
        return text
    text, known = await _with_macros(request, text)
    return with_hint(written_out(text, known), known, _read_roll)


async def amount(request: Request, text: str) -> str:
    if not may_name_macro(text):
        return text
    text, known = await _with_macros(request, text)
    return with_hint(amount_written_out(text, known), known, dice.parse)
