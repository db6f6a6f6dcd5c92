"""The controls that set a fight up and get people aboard."""

from bot.imports.scenarios import scenarios
from bot.rules.refusal import Refusal
from bot.tables import setup
from bot.tables.ships import fielding, lookup
from bot.tables.tables import Stale
from bot.ui.cards.saved_ships import roster_card
from bot.ui.cards.steps import step_reply
from bot.ui.controls.setup import Board, Enter, Roster, SetAutopilot, Stage
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs import crew
from cogs.controls.routing import handles, paged, running
from cogs.support import playing


@handles
async def _board(request: Request, control: Board) -> Reply:
    await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, ("fielded", control.ship))
    if any(
        member.user == request.user and member.seat == control.seat for member in found_ship.aboard.players
    ):
        raise Refusal(f"You are {found_ship.name}'s {control.seat} already.")
    return await crew.board(request, found_ship, control.seat, {})


@handles
async def _roster(request: Request, control: Roster) -> Reply:
    table = await running(request, control.encounter)
    found = await lookup.addable(request.tables, request.caller, gm=request.user in table.party.gms)
    return paged(request, roster_card(table, request.user, found, control.page), turning=control.page > 0)


@handles
async def _enter(request: Request, control: Enter) -> Reply:
    table = await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, (control.where, control.ship))
    # Choosing one ship again from this menu means a second copy, so the press is no key here.
    caller = Request(request.interaction).caller
    return step_reply(
        await fielding.field(request.tables, table, caller, found_ship, side=control.side), request.user
    )


@handles
async def _stage(request: Request, control: Stage) -> Reply:
    table = await running(request, control.encounter)
    return step_reply(
        await setup.stage(request.tables, table, request.caller, scenarios()[control.scenario]), request.user
    )


@handles
async def _autopilot(request: Request, control: SetAutopilot) -> Reply:
    table, wanted = await running(request, control.encounter), "on" if control.on else "off"
    if table.party.settings.autopilot == wanted:
        raise Stale(f"The autopilot is {wanted} already.")
    return await playing.configure(request, {"autopilot": wanted})
