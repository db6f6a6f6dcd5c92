"""Suggests ships, and what is on a sheet that the user may read."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from bot.imports.catalogue import weapon_names
from bot.rules.packs import fittings
from bot.rules.refusal import Refusal
from bot.rules.terms import ABILITIES, Size
from bot.tables.ships import access, characters, crews, listing, restoring
from bot.tables.ships.found import FoundShip, Where
from bot.ui.interaction import Request
from bot.ui.reply import MENU_SIZE
from cogs.support import options
from cogs.support.autocomplete.source import Suggest, Suggestion, continued, typed


def ships(*where: Where) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return [
            name
            for name, _ in await listing.candidates(request.tables, request.caller, where, text, MENU_SIZE)
        ]

    return suggest


async def readable(request: Request) -> FoundShip:
    return await access.find_readable(request.tables, request.caller, typed(request, "ship"))


async def crew(request: Request, text: str) -> Iterable[Suggestion]:
    return [
        (member.name, f"{member.name} ({member.seat})") for member in crews.crew_of(await readable(request))
    ]


async def weapons(request: Request, text: str) -> Iterable[Suggestion]:
    return (await readable(request)).sheet.weapon_names.values()


async def mountable(request: Request, text: str) -> Iterable[Suggestion]:
    """The weapons that the modification which has been filled in can go on."""
    sheet = (await readable(request)).sheet
    feature = fittings.installed(await options.rules_here(request), typed(request, "name") or "")
    return [
        name
        for id_, name in sheet.weapon_names.items()
        if not feature or fittings.suits(feature, sheet.fitted[id_])
    ]


async def scores(request: Request, text: str) -> Iterable[Suggestion]:
    return continued(text, ABILITIES.values(), ",")


async def size_at_hand(request: Request) -> Size:
    # The ship option may come later in the command, and not be filled in yet.
    with suppress(Refusal):
        return cast(Size | None, typed(request, "size")) or (await readable(request)).sheet.size
    return "medium"


async def catalogue(request: Request, text: str) -> Iterable[Suggestion]:
    return weapon_names(await size_at_hand(request))


async def learned_names(request: Request, text: str = "") -> tuple[str, ...]:
    """Of the crewmember who has been filled in, or else of the user's own character."""
    with suppress(Refusal):
        if not (typed(request, "ship") or typed(request, "crew")):
            own = await characters.own(request.tables, request.caller)
            return own.figures.features if own else ()
        aboard, named = crews.crew_of(await readable(request)), typed(request, "crew")
        place = named and options.member(aboard, named)
        for member in aboard:
            if member.place == place if place else member.user == request.user:
                return member.features
    return ()


async def installed(request: Request, text: str) -> Iterable[Suggestion]:
    return dict.fromkeys((await readable(request)).sheet.modifications)


async def deleted_ships(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await restoring.restorable(request.tables, request.caller)]
