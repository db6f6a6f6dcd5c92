"""What commands and controls both do with a saved ship."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.rules.permissions import Act
from bot.rules.ships.sheet import Sheet
from bot.rules.step import Move, Step
from bot.rules.visibility.narration import narrate
from bot.rules.visibility.view import View
from bot.store import ships
from bot.tables.campaigns.between import play_for
from bot.tables.ships import access, editing, leftovers, lookup
from bot.tables.ships.found import FoundShip, Where
from bot.tables.ships.listing import nearby
from bot.ui.cards.edit_form import edit_form
from bot.ui.cards.saved_ships import ship_list
from bot.ui.interaction import Request
from bot.ui.pages import PAGE, fit
from bot.ui.reply import Reply, embed
from cogs.support import between
from cogs.support.command import Option


async def _keepable(request: Request, text: str) -> list[str]:
    own = await ships.own(request.tables.database, request.caller.guild, request.user)
    left = await leftovers.open_to(request.tables, request.caller)
    return list(dict.fromkeys([*(ship.name for ship in own if ship.owned), *(ship.name for ship in left)]))


KEEPABLE = Option("One of yours, or one from this channel's last fight", _keepable)


async def readable(
    request: Request, ship: str | None, among: tuple[Where, ...] = lookup.EVERYWHERE
) -> FoundShip:
    """A fight that opens a sheet shows neither the ship's doctrine nor the name behind its disguise."""
    found_ship = await access.find_readable(request.tables, request.caller, ship, among)
    if not found_ship.fielded or found_ship.allows(Act.READ):
        return found_ship
    name = (found_ship.here or found_ship.sheet).name
    sheet = found_ship.sheet.revised(name=name, doctrine="pair off", doctrine_target=None)
    return replace(found_ship, sheet=sheet)


async def change(
    request: Request,
    ship: str | None,
    edit: Callable[[Sheet], Sheet],
    news: Callable[[Sheet, Sheet], str] | None = None,
    *,
    private: bool | None = None,
    renames: bool = False,
) -> Reply:
    """`news` says what the edited sheet alone would not make plain, from it and the one before."""
    found_ship = await lookup.find(request.tables, request.caller, ship, or_original=True)
    changed = await editing.edit(
        request.tables, request.caller, found_ship, edit, private=private, renames=renames
    )
    return await between.edited(
        request, changed, news(found_ship.sheet, changed.found_ship.sheet) if news else ""
    )


async def rest_or_jump(request: Request, ship: str | None, move: Callable[[int], Move]) -> Reply:
    """`move` is given the ship's id."""
    found_ship = await lookup.find(request.tables, request.caller, ship)
    done = await play_for(request.tables, request.caller, found_ship, move)
    if isinstance(done, Step):
        lines = narrate(done.events, View.of_gm(done.encounter))
        return Reply(embeds=[embed(fit(lines, PAGE, "/ship show"))], private=True)
    return await between.told(request, done)


def form_for(found_ship: FoundShip) -> discord.ui.Modal:
    editing.require_editor(found_ship)
    return edit_form(found_ship)


async def listing(request: Request, page: int = 0) -> Reply:
    return ship_list(await nearby(request.tables, request.caller), page)
