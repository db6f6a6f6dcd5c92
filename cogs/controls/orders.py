"""The controls of a player's orders."""

import discord

from bot.rules.orders.drafting import OrderDraft
from bot.rules.speech import spoken
from bot.tables.orders.giving import orders_of
from bot.tables.orders.reading import Wanted
from bot.tables.tables import Stale
from bot.ui.cards.orders import orders_card
from bot.ui.cards.orders_form import AS_ORDERED, orders_form
from bot.ui.controls.orders import CancelOrders, Prefer, RepeatOrders, ShowOrders, WriteOrders
from bot.ui.interaction import Answer, Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, paged, running
from cogs.support import ordering


@handles
async def _show(request: Request, control: ShowOrders) -> Reply:
    table = await running(request, control.encounter)
    card = orders_card(table, orders_of(table, request.user, control.ship))
    return paged(request, card, turning=control.ship is not None)


def _entered(request: Request) -> Wanted:
    names = {name: text for name, text in request.entered.items() if text != AS_ORDERED}
    return Wanted(
        mark=names.get("mark"),
        won=names.get("won"),
        lost=names.get("lost"),
        action=names.get("action"),
        target=names.get("target"),
        say=spoken(names.get("say")),
        from_form=True,
    )


@handles
async def _write(request: Request, control: WriteOrders) -> Answer:
    table = await running(request, control.encounter)
    if request.interaction.type is discord.InteractionType.component:
        return orders_form(table, orders_of(table, request.user, control.ship))
    return await ordering.give(request.repeatable(), table, control.ship, _entered(request))


@handles
async def _prefer(request: Request, control: Prefer) -> Reply:
    table = await running(request, control.encounter)
    wanted = Wanted(on_crit=control.on_crit, fallback=control.fallback, standing=control.standing)
    return await ordering.give(request.repeatable(), table, control.ship, wanted)


@handles
async def _repeat(request: Request, control: RepeatOrders) -> Reply:
    table = await running(request, control.encounter)
    if table.encounter.round != control.round:
        raise Stale("That was offered in an earlier round, so nothing was ordered.")
    return await ordering.redraft(request, table, control.ship, OrderDraft.repeat)


@handles
async def _cancel(request: Request, control: CancelOrders) -> Reply:
    table = await running(request, control.encounter)
    return await ordering.redraft(
        request.repeatable(), table, control.ship, lambda draft: draft.cancel(control.given_by)
    )
