"""Buttons, menus and forms. Each is answered from its id alone, and judged against the present state."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar, get_type_hints

import discord
from discord.ext import commands

from bot.tables.table import Table
from bot.tables.tables import Stale
from bot.ui.controls.ids import Control, decode
from bot.ui.interaction import Answer, Interaction, Request
from bot.ui.reply import Reply
from cogs.support import consent, drafting

C = TypeVar("C", bound=Control)
Handler = Callable[[Request, C], Awaitable[Answer]]

_HANDLERS: dict[type[Control], Handler[Any]] = {}


def handles(handler: Handler[C]) -> Handler[C]:
    _HANDLERS[get_type_hints(handler)["control"]] = handler
    return handler


class Controls(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data: Any = interaction.data
            code = (data.get("values") or [data["custom_id"]])[0]
            # A card that changes in place may offer an entry again, in a menu with another id.
            request = Request(interaction, f"{data['custom_id']} {code}")
            await request.answer(partial(_answer, request, code))


async def _answer(request: Request, code: str) -> Answer:
    control = decode(code)
    handler = _HANDLERS[type(control)]
    return await drafting.control(
        request, control, lambda: consent.or_ask(request, handler(request, control))
    )


async def running(request: Request, encounter: int) -> Table:
    table = await request.tables.running(request.channel)
    if table is None or table.id != encounter:
        raise Stale("That card is from an encounter that has ended.")
    return table


async def on_record(request: Request, encounter: int) -> Table:
    table = await request.tables.newest(request.channel)
    return (
        table if table and table.id == encounter else await request.tables.by_id(request.channel, encounter)
    )


def paged(request: Request, reply: Reply, turning: bool = True) -> Reply:
    """A private page turns where it is. A public one stays, and the reader gets their own."""
    reply.in_place = turning and request.from_private_message
    return reply.privately()
