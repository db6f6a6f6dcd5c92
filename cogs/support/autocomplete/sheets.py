"""Suggests ships, and what is on a sheet that the user may read."""

from collections.abc import Iterable

from bot.imports.catalogue import weapon_names
from bot.rules.refusal import Refusal
from bot.tables.ships import access, crews, editing, listing
from bot.tables.ships.found import FoundShip, Where
from bot.ui.interaction import Request
from bot.ui.reply import MENU_SIZE
from cogs.support.autocomplete.source import Suggest, Suggestion, typed


def ships(*where: Where) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return [
            name
            for name, _ in await listing.candidates(request.tables, request.caller, where, text, MENU_SIZE)
        ]

    return suggest


async def _readable(request: Request) -> FoundShip:
    return await access.find_readable(request.tables, request.caller, typed(request, "ship"))


async def crew(request: Request, text: str) -> Iterable[Suggestion]:
    return [
        (member.name, f"{member.name} ({member.seat})") for member in crews.crew_of(await _readable(request))
    ]


async def weapons(request: Request, text: str) -> Iterable[Suggestion]:
    return (await _readable(request)).sheet.weapon_names.values()


async def catalogue(request: Request, text: str) -> Iterable[Suggestion]:
    try:
        return weapon_names((await _readable(request)).sheet.size)
    except Refusal:
        # The ship option comes later in the command, and may not be filled in yet.
        return weapon_names("medium")


async def installed(request: Request, text: str) -> Iterable[Suggestion]:
    return dict.fromkeys((await _readable(request)).sheet.modifications)


async def deleted_ships(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await editing.restorable(request.tables, request.caller)]
