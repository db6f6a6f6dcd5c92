"""What /orders, its controls and an early move all do."""

from collections.abc import Callable
from functools import partial

from bot.rules.orders.drafting import OrderDraft
from bot.rules.orders.order import PlayerOrders, Slot
from bot.rules.orders.timing import early_slots, pending
from bot.rules.step import Move
from bot.tables.orders import giving, reading
from bot.tables.orders.giving import Amended
from bot.tables.orders.reading import Wanted
from bot.tables.table import Table
from bot.ui.cards.orders import early_card, orders_card
from bot.ui.cards.steps import step_reply
from bot.ui.interaction import Request
from bot.ui.reply import Reply


def _reply(request: Request, amended: Amended, card: Reply) -> Reply:
    """The table hears of what was played, and the player alone of what still waits."""
    if amended.played is None:
        card.in_place = request.from_private_message
        return card
    reply = step_reply(amended.played, request.user)
    # A public reply would show the options, and with them the orders that have not been played.
    reply.secret_options = True
    if pending(amended.table.encounter, amended.orders):
        reply.aside = card
    return reply


async def give(request: Request, table: Table, ship: int, wanted: Wanted) -> Reply:
    change = partial(reading.read, wanted=wanted, key=request.caller.key)
    amended = await giving.amend(request.tables, table, request.caller, ship, change)
    return _reply(request, amended, orders_card(amended.table, amended.orders))


async def _drafted(request: Request, table: Table, ship: int, edit: Callable[[OrderDraft], None]) -> Amended:
    def change(present: Table, orders: PlayerOrders) -> PlayerOrders:
        edit(draft := OrderDraft(present.encounter, orders, request.caller.key))
        return draft.orders

    return await giving.amend(request.tables, table, request.caller, ship, change)


async def redraft(request: Request, table: Table, ship: int, edit: Callable[[OrderDraft], None]) -> Reply:
    amended = await _drafted(request, table, ship, edit)
    return _reply(request, amended, orders_card(amended.table, amended.orders))


def slots_if_early(table: Table, user: int, ship: int, move: Move) -> tuple[Slot, ...]:
    """The decisions for which the move could be kept, as an order of this user's."""
    own = next((each for each in giving.ships_of(table, user) if each.id == ship), None)
    return early_slots(table.encounter, own, user, move) if own else ()


async def keep_early(
    request: Request, table: Table, ship: int, slots: tuple[Slot, ...], move: Move, *, say: str
) -> Reply:
    def edit(draft: OrderDraft) -> None:
        draft.give_early(slots, move)
        if say:
            draft.say(say)

    amended = await _drafted(request, table, ship, edit)
    return _reply(request, amended, early_card(amended.table, amended.orders, request.caller.key))
