"""A player's whole round, given at any time."""

from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.rules.names import pick
from bot.rules.orders.order import PlayerOrders, Slot, StandingMode
from bot.rules.refusal import Refusal
from bot.rules.speech import spoken
from bot.tables.orders import giving
from bot.tables.orders.overview import Overview
from bot.tables.orders.reading import AUTOPILOT, HAND_BACK, UNDECIDED, Wanted, action_named, other_aims
from bot.tables.table import Table
from bot.ui.cards.orders import orders_card
from bot.ui.cards.orders_form import choices
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import autocomplete, ordering, playing
from cogs.support.autocomplete.source import Suggest, Suggestion, typed
from cogs.support.command import Option, command


def _own_orders(table: Table, user: int, ship: str | None) -> PlayerOrders:
    return giving.orders_of(table, user, pick(ship, table.view(user).names(), "ship") if ship else None)


async def _overview(request: Request) -> Overview:
    table = await request.table()
    return Overview(table, _own_orders(table, request.user, typed(request, "ship")))


def _suggesting(slot: Slot, *first: str) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        offered = choices(await _overview(request), slot)
        return [*first, *((name, " · ".join(filter(None, words))) for name, words in offered.items())]

    return suggest


async def _targets(request: Request, text: str) -> Iterable[Suggestion]:
    if action := typed(request, "action"):
        overview = await _overview(request)
        staged = overview.staged("action")
        with suppress(Refusal):
            move = action_named(staged, staged.ships[overview.orders.ship], action, to_be_aimed=True)
            if aims := other_aims(staged, move):
                return list(aims)
    return await autocomplete.targets(request, text)


async def _critical_answers(request: Request, text: str) -> Iterable[Suggestion]:
    return [*(await _overview(request)).critical_answers(), UNDECIDED]


class Orders(commands.Cog):
    @app_commands.guild_only
    @command(
        mark=Option("The ship or obstacle to mark", _suggesting("mark")),
        won=Option("The gambit to fly if you win the contest", _suggesting("won")),
        lost=Option("The gambit to fly if you lose it, or have none", _suggesting("lost")),
        action=Option("Fire all, a weapon, an action, or Pass", _suggesting("action")),
        target=Option("Of the action: your mark unless you say otherwise", _targets),
        on_crit=Option("What your critical hits do: damage, or a system", _critical_answers),
        fallback=Option(
            "What to do if an order has turned illegal", _suggesting("action", HAND_BACK, AUTOPILOT)
        ),
        standing="Keep these orders, and say when they are played",
        ship=Option("Which of your ships", autocomplete.ships("fielded")),
        say=playing.SAY,
    )
    async def orders(
        self,
        request: Request,
        mark: str | None = None,
        won: str | None = None,
        lost: str | None = None,
        action: str | None = None,
        target: str | None = None,
        on_crit: str | None = None,
        fallback: str | None = None,
        standing: StandingMode | None = None,
        ship: str | None = None,
        say: str | None = None,
    ) -> Reply:
        """Give your whole round ahead of time, privately. With no options, see your orders."""
        table = await request.table()
        own = _own_orders(table, request.user, ship)
        wanted = Wanted(
            mark=mark,
            won=won,
            lost=lost,
            action=action,
            target=target,
            on_crit=on_crit,
            fallback=fallback,
            standing=standing,
            say=spoken(say) or None,
        )
        if wanted == Wanted():
            return orders_card(table, own)
        return await ordering.give(request, table, own.ship, wanted)
