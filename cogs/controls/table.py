"""The controls of the cards, the tracker, the log and the summary."""

from functools import partial

from bot.imports.scenarios import scenarios
from bot.rules.authority import own_ship, require_gm
from bot.rules.refusal import Refusal
from bot.tables import records, setup
from bot.tables.ships import fielding, lookup
from bot.tables.tables import Stale
from bot.ui import controls
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.log import log_card, log_file
from bot.ui.cards.saved_ships import roster_card
from bot.ui.cards.sheet import sheet_card
from bot.ui.cards.steps import step_reply
from bot.ui.cards.tracker import scene_of, tracker_card
from bot.ui.interaction import Request
from bot.ui.pictures import tactical_picture
from bot.ui.reply import Attachment, Reply
from cogs import crew, ships
from cogs.controls.routing import handles, on_record, paged, running
from cogs.support import playing


@handles
async def _play(request: Request, control: controls.Play) -> Reply:
    return await playing.play(
        request, await running(request, control.encounter), control.move, control.moment
    )


@handles
async def _panel(request: Request, control: controls.Panel) -> Reply:
    table = await running(request, control.encounter)
    view = table.view(request.user)
    if control.ship is not None:
        own_ship(table.encounter, control.ship, view.actor)
    focus = control.ship if control.ship in table.awaited() else None
    card = decision_card(table, view, focus=focus, target=control.target, page=control.page)
    return paged(request, card, turning=bool(control.page or control.target))


@handles
async def _undo(request: Request, control: controls.Undo) -> Reply:
    return await playing.take_back(request, await on_record(request, control.encounter), 1, control.beat)


@handles
async def _finish(request: Request, control: controls.Finish) -> Reply:
    table = await running(request, control.encounter)
    if table.encounter.moment != control.moment:
        raise Stale("Play has gone on since that card. To end it now, use /encounter end.")
    return await playing.end(request, table)


@handles
async def _board(request: Request, control: controls.Board) -> Reply:
    await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, ("fielded", control.ship))
    if any(
        member.user == request.user and member.seat == control.seat for member in found_ship.aboard.players
    ):
        raise Refusal(f"You are {found_ship.name}'s {control.seat} already.")
    return await crew.board(request, found_ship, control.seat, {})


@handles
async def _roster(request: Request, control: controls.Roster) -> Reply:
    table = await running(request, control.encounter)
    found = await lookup.addable(request.tables, request.caller, gm=request.user in table.party.gms)
    return paged(request, roster_card(table, request.user, found, control.page), turning=control.page > 0)


@handles
async def _enter(request: Request, control: controls.Enter) -> Reply:
    table = await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, (control.where, control.ship))
    # Choosing one ship again from this menu means a second copy, so the press is no key here.
    caller = Request(request.interaction).caller
    return step_reply(
        await fielding.field(request.tables, table, caller, found_ship, side=control.side), request.user
    )


@handles
async def _stage(request: Request, control: controls.Stage) -> Reply:
    table = await running(request, control.encounter)
    return step_reply(
        await setup.stage(request.tables, table, request.caller, scenarios()[control.scenario]), request.user
    )


@handles
async def _autopilot(request: Request, control: controls.SetAutopilot) -> Reply:
    table, wanted = await running(request, control.encounter), "on" if control.on else "off"
    if table.party.settings.autopilot == wanted:
        raise Stale(f"The autopilot is {wanted} already.")
    return await playing.configure(request, {"autopilot": wanted})


@handles
async def _status(request: Request, control: controls.Status) -> Reply:
    table = await on_record(request, control.encounter)
    return paged(request, tracker_card(table, table.view(request.user), control.page))


@handles
async def _my_ship(request: Request, control: controls.MyShip) -> Reply:
    await running(request, control.encounter)
    return sheet_card(await ships.readable(request, None))


@handles
async def _picture(request: Request, control: controls.ShowPicture) -> Reply:
    table = await on_record(request, control.encounter)
    picture = await request.client.draw(partial(tactical_picture, scene_of(table, table.view(request.user))))
    return Reply(files=[Attachment("tactical.png", picture.png, picture.alt)], private=True)


@handles
async def _log(request: Request, control: controls.ReadLog) -> Reply:
    table = await on_record(request, control.encounter)
    card = log_card(table, await records.logbook(request.tables, table, request.user), control)
    return paged(request, card, turning=(control.start, control.end) != (None, None))


@handles
async def _log_file(request: Request, control: controls.LogFile) -> Reply:
    table = await on_record(request, control.encounter)
    return log_file(table, await records.logbook(request.tables, table, request.user))


@handles
async def _summary(request: Request, control: controls.SummaryPage) -> Reply:
    return await playing.summary(
        request, await on_record(request, control.encounter), page=control.page, private=True
    )


@handles
async def _post_summary(request: Request, control: controls.PostSummary) -> Reply:
    table = await on_record(request, control.encounter)
    require_gm(table.actor(request.user))
    request.require_first_press("That summary is posted already.")
    return await playing.summary(request, await request.tables.note(table, note=table.party.draft))
