"""Rerolls, sealed rolls, and rolls that the GM called for."""

from dataclasses import replace

from bot.rules.refusal import Refusal
from bot.tables import reroll, rolling
from bot.tables.ships import lookup
from bot.ui import controls
from bot.ui.cards.rolls import lines_reply, reroll_menu, rerolled
from bot.ui.cards.steps import step_reply
from bot.ui.interaction import Visit
from bot.ui.reply import Attachment, Reply
from cogs.controls.routing import handles, paged, running
from cogs.support import rolling as rolls


@handles
async def _reroll_menu(visit: Visit, control: controls.RerollMenu) -> Reply:
    table = await running(visit, control.encounter)
    step, d20s = await reroll.rerollable(visit.tables, table, visit.user)
    return paged(
        visit, reroll_menu(table, table.view(visit.user), step, d20s, control.page), turning=control.page > 0
    )


@handles
async def _reroll(visit: Visit, control: controls.Reroll) -> Reply:
    table = await running(visit, control.encounter)
    taken = await reroll.reroll(visit.tables, table, visit.caller, control.step, control.purpose, control.die)
    return step_reply(
        taken, visit.user, "🔁 **With one die rerolled, the last step goes like this instead:**"
    )


@handles
async def _loose_reroll(visit: Visit, control: controls.LooseReroll) -> Reply:
    table, message = await visit.tables.running(visit.channel), visit.interaction.message
    if table and table.encounter.is_live and not visit.from_private_message:
        if visit.user not in table.party.gms:
            raise Refusal(
                "In an encounter the GM rerolls plain dice. A crewmember's own rerolls serve for /check."
            )
    elif visit.user != control.user:
        raise Refusal("Only whoever rolled it can reroll it.")
    if message is None or not message.components or not visit.client.is_first_sight(("reroll", message.id)):
        raise Refusal("That roll has been rerolled already, and the new face stands.")
    reply = rerolled(message, control, visit.tables.roll(20))
    # An edit keeps only the files that it is given.
    reply.files = [Attachment(file.filename, await file.read()) for file in message.attachments]
    return reply


@handles
async def _unseal(visit: Visit, control: controls.Unseal) -> Reply:
    return lines_reply(
        (await rolling.unseal(visit.tables, visit.caller, control.roll)).split("\n")
    ).privately()


@handles
async def _called(visit: Visit, control: controls.Called) -> Reply:
    await running(visit, control.encounter)
    berth = await lookup.at(visit.tables, visit.caller, ("fielded", control.ship))
    visibility: rolls.Visibility = "blind" if control.blind else "public"
    # With or without the stand-in, it is one call and is answered once.
    visit = Visit(visit.interaction, replace(control, stand_in=False).code)
    return await rolls.check(
        visit,
        berth,
        control.roll,
        dc=control.dc,
        edge=control.edge,
        stand_in=control.stand_in,
        visibility=visibility,
    )
