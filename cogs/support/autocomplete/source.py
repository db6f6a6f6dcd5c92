"""What a source of suggestions is, and how it reads the other options."""

from collections.abc import Awaitable, Callable, Iterable

from bot.rules.names import fold
from bot.rules.visibility.view import View
from bot.ui.interaction import Request
from bot.ui.reply import MAX_ENTRY
from cogs.support import aiming, options

Suggestion = str | tuple[str, str]
"""A value, or a value and its label."""

Suggest = Callable[[Request, str], Awaitable[Iterable[Suggestion]]]


def among(values: Callable[[], Iterable[Suggestion]]) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return values()

    return suggest


def continued(text: str, names: Iterable[str], joiner: str) -> list[Suggestion]:
    """What has been typed of a list up to its last `joiner`, and each name that could follow."""
    head, _, tail = text.rpartition(joiner)
    start, named = text.removesuffix(tail.lstrip()), set(map(fold, head.split(joiner)))
    lists = (start + name for name in names if fold(name) not in named)
    return [each for each in lists if len(each) <= MAX_ENTRY]


def typed(request: Request, option: str) -> str | None:
    return getattr(request.interaction.namespace, option) or None


async def acting(request: Request) -> tuple[View, int]:
    """Between fights the party's condition is everyone's to see, but a private sheet is not."""
    table, named = await request.table_or_campaign(), typed(request, "ship")
    if table.is_between_fights:
        return table.view(request.user), options.own_ship(table, request.user, named).id
    return table.view(request.user), options.ship(table, request.user, named)


def aimed_at(request: Request, view: View, ship: int) -> int | None:
    if text := typed(request, "target"):
        return aiming.targets(view, text)[0]
    return view.target_of(ship)
