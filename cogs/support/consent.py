"""Whatever needs someone's consent is answered with a request for it."""

from collections.abc import Awaitable

from bot.tables import consent
from bot.tables.wishes import ConsentNeeded
from bot.ui.cards.consent import request_card
from bot.ui.interaction import Answer, Request


async def or_ask(request: Request, work: Awaitable[Answer]) -> Answer:
    try:
        return await work
    except ConsentNeeded as needed:
        id_, repeats = await consent.ask(request.tables, request.caller, needed.wish)
        return request_card(request.user, needed, id_, ping=not repeats)
