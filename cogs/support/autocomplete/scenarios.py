"""Scenarios. Each user is offered only their own, and those that come with Crosshairs."""

from bot.rules.names import fold
from bot.rules.text import MAX_NAME, clip, one_line
from bot.tables.scenarios import drafts, library
from bot.ui.interaction import Request
from cogs.support.autocomplete.source import Suggestion


def _described(found: dict[str, str]) -> list[Suggestion]:
    return [(name, f"{name}: {words}") for name, words in found.items()]


async def every_scenario(request: Request, text: str) -> list[Suggestion]:
    return _described(await library.every(request.tables, request.caller))


async def own_scenarios(request: Request, text: str) -> list[Suggestion]:
    return _described(await library.own(request.tables, request.caller))


async def scenarios_to_prepare(request: Request, text: str) -> list[Suggestion]:
    """Enter takes the first, which must not be an old scenario when a new name is being typed."""
    draft = await drafts.of(request.tables, request.caller)
    names = [draft.table.name] if draft else list(await library.own(request.tables, request.caller))
    is_new = text.strip() and fold(text) not in map(fold, names)
    return [*([clip(one_line(text), MAX_NAME)] if is_new else []), *names]
