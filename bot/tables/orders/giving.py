"""Changing a player's orders, which is no step unless one of them can be played at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.rules.engine import require_unended
from bot.rules.orders.order import PlayerOrders
from bot.rules.orders.timing import ready_gambit
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.round.gambit_phase import WithdrawGambit
from bot.rules.round.rounds import Settle
from bot.rules.ships.ship import PRESENT, Ship
from bot.tables import changes
from bot.tables.changes import Change
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


class Amended(NamedTuple):
    table: Table
    orders: PlayerOrders
    played: Change | None
    """The step that followed, if any."""


def ships_of(table: Table, user: int) -> list[Ship]:
    """Those that the user can give orders to, the one in which they have a seat first."""
    own = [
        ship
        for ship in table.encounter.ships.values()
        if ship.status in PRESENT and ship.kind != "target" and Act.ORDER.allows(ship.aboard.roles(user))
    ]
    return sorted(own, key=lambda ship: "crew" not in ship.aboard.roles(user))


def orders_of(table: Table, user: int, id_: int | None = None) -> PlayerOrders:
    """The user's own and nobody else's, for this ship or else their first."""
    require_unended(table.encounter)
    ship = next((ship for ship in ships_of(table, user) if id_ in (None, ship.id)), None)
    if ship is None:
        raise Refusal(Act.ORDER.refusal)
    stored = (each for each in table.party.orders if (each.user, each.ship) == (user, ship.id))
    return next(stored, PlayerOrders(user=user, ship=ship.id))


async def amend(
    tables: Tables,
    seen: Table,
    caller: Caller,
    ship: int,
    change: Callable[[Table, PlayerOrders], PlayerOrders],
) -> Amended:
    async with tables.locked(seen, caller) as table:
        before = orders_of(table, caller.user, ship)
        orders = change(table, before)
        # They keep their place, which settles whose orders a pilot with no player follows.
        kept = {(each.user, each.ship): each for each in (*table.party.orders, orders)}.values()
        noted = changes.seat(table, table.party.but(orders=tuple(each for each in kept if not each.is_empty)))
        # A preference is no move, and must not set off a round of standing orders.
        is_move = any(
            order not in (*before.given, *before.standing) for order in (*orders.given, *orders.standing)
        )
        actor = replace(
            table.actor(caller.user), absent=not is_move and orders.plays_standing == before.plays_standing
        )
        is_overruled = ready_gambit(table.encounter, table.encounter.ships[ship]) and any(
            order.slot in ("won", "lost") and order not in before.given for order in orders.given
        )
        move = WithdrawGambit(ship) if is_overruled else Settle()
        settled = await tables.take(noted.table, caller, move, actor=actor)
        if settled.events:
            played = await tables.commit(changes.joined(noted, settled))
            return Amended(played.table, orders, played)
        return Amended((await tables.commit(replace(noted, secret=True))).table, orders, None)
