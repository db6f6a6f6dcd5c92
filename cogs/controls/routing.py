"""Buttons, menus and forms. Each is answered from its id alone, and judged against the present state."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar, get_type_hints

import discord
from discord.ext import commands

from bot.tables.table import Table
from bot.tables.tables import Stale
from bot.ui import controls
from bot.ui.interaction import Answer, Interaction, Visit
from bot.ui.reply import Reply

C = TypeVar("C", bound=controls.Control)
Handler = Callable[[Visit, C], Awaitable[Answer]]

_HANDLERS: dict[type[controls.Control], Handler[Any]] = {}


def handles(handler: Handler[C]) -> Handler[C]:
    _HANDLERS[get_type_hints(handler)["control"]] = handler
    return handler


class Clicks(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data: Any = interaction.data
            code = (data.get("values") or [data["custom_id"]])[0]
            visit = Visit(interaction, code)
            await visit.answer(partial(_answer, visit, code))


async def _answer(visit: Visit, code: str) -> Answer:
    control = controls.decode(code)
    return await _HANDLERS[type(control)](visit, control)


async def running(visit: Visit, encounter: int) -> Table:
    table = await visit.tables.running(visit.channel)
    if table is None or table.id != encounter:
        raise Stale("That card is from an encounter that has ended.")
    return table


async def on_record(visit: Visit, encounter: int) -> Table:
    table = await visit.tables.newest(visit.channel)
    return table if table and table.id == encounter else await visit.tables.by_id(visit.channel, encounter)


def paged(visit: Visit, reply: Reply, turning: bool = True) -> Reply:
    """A private page turns where it is. A public one stays, and the reader gets their own."""
    reply.in_place = turning and visit.from_private_message
    return reply.privately()
