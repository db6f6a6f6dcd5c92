"""Rerolls, sealed rolls, and rolls that the GM called for."""

from dataclasses import replace

from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.store.steps import StepId
from bot.tables import reroll, rolling
from bot.tables.ships import lookup
from bot.tables.table import Table
from bot.tables.tables import Stale
from bot.ui.cards.dice import lines_reply, offers_reroll, reroll_buttons, reroll_line, rerolled
from bot.ui.cards.rolls import reroll_button, reroll_menu
from bot.ui.cards.steps import step_reply
from bot.ui.controls.rolls import (
    Called,
    LooseReroll,
    Reroll,
    RerollMenu,
    SealedReroll,
    Unseal,
    UnsealStep,
    stored_reroll,
)
from bot.ui.interaction import Request
from bot.ui.reply import Attachment, Reply
from cogs.controls.routing import handles, on_record, paged, running
from cogs.support import rolling as rolls


@handles
async def _reroll_menu(request: Request, control: RerollMenu) -> Reply:
    table = await running(request, control.encounter)
    shown = StepId(control.step, control.beat) if control.step else None
    step, d20s = await reroll.rerollable(request.tables, table, request.user, shown)
    return paged(
        request,
        reroll_menu(table, table.view(request.user), step, d20s, control.page),
        turning=control.page > 0,
    )


@handles
async def _reroll(request: Request, control: Reroll) -> Reply:
    table = await running(request, control.encounter)
    taken = await reroll.reroll(
        request.tables,
        table,
        request.caller,
        StepId(control.step, control.beat),
        control.purpose,
        control.die,
    )
    return step_reply(taken, request.user, "🔁 **With one die rerolled, that step goes like this instead:**")


@handles
async def _loose_reroll(request: Request, control: LooseReroll) -> Reply:
    table, message = await request.tables.running(request.channel), request.interaction.message
    if table and table.encounter.is_live and not request.from_private_message:
        Act.REROLL.require(table.roles(request.user))
    elif request.user != control.user:
        raise Refusal("Only whoever rolled it can reroll it.")
    if (
        message is None
        or not offers_reroll(message)
        or not request.client.is_first_sight(("reroll", message.id))
    ):
        raise Refusal("That roll has been rerolled already, and the new face stands.")
    reply = rerolled(message, control, request.tables.roll(20))
    # An edit keeps only the files that it is given.
    reply.files = [Attachment(file.filename, await file.read()) for file in message.attachments]
    return reply


async def _opened(request: Request, id_: int) -> Reply:
    roll = await rolling.unseal(request.tables, request.caller, id_)
    reply = lines_reply(roll.text.split("\n"))
    if roll.reroll:
        reply.rows = [reroll_buttons(stored_reroll(roll.reroll), sealed=roll.id)]
    return reply.privately()


@handles
async def _unseal(request: Request, control: Unseal) -> Reply:
    return await _opened(request, control.roll)


@handles
async def _sealed_reroll(request: Request, control: SealedReroll) -> Reply:
    def line(code: str) -> str:
        return reroll_line(stored_reroll(code, control.die), request.tables.roll(20))

    await rolling.reroll_sealed(request.tables, request.caller, control.roll, line)
    return paged(request, await _opened(request, control.roll))


@handles
async def _unseal_step(request: Request, control: UnsealStep) -> Reply:
    table, step = await on_record(request, control.encounter), StepId(control.step, control.beat)
    opened = await rolling.unseal_step(request.tables, table, request.user, step)
    reply = lines_reply(opened.lines)
    if opened.rerollable:
        reply.rows = [[reroll_button(table, step)]]
    return reply.privately()


async def _between(request: Request, control: Called) -> Table:
    table = await request.table_or_campaign()
    if table.id != control.encounter or control.ship not in table.encounter.ships:
        raise Stale("That call has lapsed: a fight has started since, or the ship has left the campaign.")
    return table


@handles
async def _called(request: Request, control: Called) -> Reply:
    table = await (
        running(request, control.encounter) if control.encounter > 0 else _between(request, control)
    )
    dc = (
        await rolling.sealed_dc(request.tables, table, control.sealed_dc) if control.sealed_dc else control.dc
    )
    found_ship = await lookup.at(
        request.tables, request.caller, ("saved" if table.is_between_fights else "fielded", control.ship)
    )
    visibility: rolls.Visibility = "blind" if control.blind else "public"
    # With or without the stand-in, it is one call and is answered once.
    request = request.pressed_as(replace(control, stand_in=False).code)
    return await rolls.check(
        request,
        found_ship,
        control.roll,
        dc=dc,
        edge=control.edge,
        stand_in=control.stand_in,
        visibility=visibility,
        called=True,
    )
