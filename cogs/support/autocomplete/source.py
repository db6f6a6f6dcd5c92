"""What a source of suggestions is, and how it reads the other options."""

from collections.abc import Awaitable, Callable, Iterable

from bot.rules.visibility.view import View
from bot.ui.interaction import Request
from cogs.support import options

Suggestion = str | tuple[str, str]
"""A value, or a value and its label."""

Suggest = Callable[[Request, str], Awaitable[Iterable[Suggestion]]]


def among(values: Callable[[], Iterable[Suggestion]]) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return values()

    return suggest


def typed(request: Request, option: str) -> str | None:
    return getattr(request.interaction.namespace, option) or None


async def acting(request: Request) -> tuple[View, int]:
    table = await request.table_or_campaign()
    return table.view(request.user), options.ship(table, request.user, typed(request, "ship"))


def aimed_at(request: Request, view: View, ship: int) -> int | None:
    if text := typed(request, "target"):
        return options.participant(view, text)
    return view.target_of(ship)
