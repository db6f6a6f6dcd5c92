"""Getting people and ships into a fight, whether by a command, a control or an accepted request."""

from collections.abc import Callable
from contextlib import suppress

from bot.rules.ships.ship import Kind
from bot.rules.terms import Seat
from bot.rules.text import MAX_NAME, clip, escape, one_line
from bot.tables.ships import crews, fielding
from bot.tables.ships.editing import Changed
from bot.tables.ships.found import FoundShip
from bot.tables.ships.seating import Details
from bot.tables.table import Table
from bot.ui.cards.consent import offer_reply
from bot.ui.cards.saved_ships import crew_reply
from bot.ui.cards.steps import step_reply
from bot.ui.interaction import Request
from bot.ui.reply import UNREACHED, Reply


def known_as(request: Request) -> str:
    return clip(one_line(request.interaction.user.display_name), MAX_NAME) or "Player"


async def announced(request: Request, changed: Changed, news: Callable[[str], str]) -> Reply:
    """Every table where the ship fights hears of it. `news` makes plain text of the ship's name there."""
    for channel, name in changed.elsewhere.items():
        with suppress(*UNREACHED):
            await request.client.get_partial_messageable(channel).send(escape(news(name)))
        request.client.trackers.refresh(request.client, channel)
    return crew_reply(changed, request.user, escape(news(changed.found_ship.name)))


async def seated(request: Request, changed: Changed, player: str) -> Reply:
    member = changed.found_ship.own_member
    assert member is not None, "the ship was found again by whoever has just sat down"
    who = player if member.name == player else f"{member.name} ({player})"
    return await announced(request, changed, lambda ship: f"{who} is {ship}'s {member.seat}.")


async def take_seat(request: Request, found_ship: FoundShip, seat: Seat, details: Details) -> Reply:
    tables, caller, player = request.tables, request.caller, known_as(request)
    # Its own people mean the ship itself, and not the copy that stands in for it.
    if found_ship.table and (own := await fielding.claimable(tables, caller, found_ship)):
        await crews.planned_seat(tables, caller, own, seat=seat, known_as=player, details=details)
        await fielding.bring_itself(tables, found_ship.table, caller, own)
    changed = await crews.join(tables, caller, found_ship, seat=seat, known_as=player, details=details)
    return await seated(request, changed, player)


async def add_ship(
    request: Request,
    table: Table,
    found_ship: FoundShip,
    *,
    side: str | None = None,
    kind: Kind = "full",
    count: int = 1,
    name: str | None = None,
    lurking: bool = False,
) -> Reply:
    taken = await fielding.field(
        request.tables,
        table,
        request.caller,
        found_ship,
        side=side,
        kind=kind,
        count=count,
        name=name,
        lurking=lurking,
    )
    if found_ship.saved and (copy := fielding.offered_in(taken)):
        return offer_reply(taken, request.user, copy.name, found_ship.saved)
    return step_reply(taken, request.user)
