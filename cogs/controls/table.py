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
from bot.ui.interaction import Visit
from bot.ui.pictures import tactical_picture
from bot.ui.reply import Attachment, Reply
from cogs import crew, ships
from cogs.controls.routing import handles, on_record, paged, running
from cogs.support import playing


@handles
async def _play(visit: Visit, control: controls.Play) -> Reply:
    return await playing.play(visit, await running(visit, control.encounter), control.move, control.moment)


@handles
async def _panel(visit: Visit, control: controls.Panel) -> Reply:
    table = await running(visit, control.encounter)
    view = table.view(visit.user)
    if control.ship is not None:
        own_ship(table.encounter, control.ship, view.actor)
    focus = control.ship if control.ship in table.awaited() else None
    card = decision_card(table, view, focus=focus, target=control.target, page=control.page)
    return paged(visit, card, turning=bool(control.page or control.target))


@handles
async def _undo(visit: Visit, control: controls.Undo) -> Reply:
    return await playing.take_back(visit, await on_record(visit, control.encounter), 1, control.beat)


@handles
async def _finish(visit: Visit, control: controls.Finish) -> Reply:
    table = await running(visit, control.encounter)
    if table.encounter.moment != control.moment:
        raise Stale("Play has gone on since that card. To end it now, use /encounter end.")
    return await playing.end(visit, table)


@handles
async def _board(visit: Visit, control: controls.Board) -> Reply:
    await running(visit, control.encounter)
    berth = await lookup.at(visit.tables, visit.caller, ("fielded", control.ship))
    if any(hand.user == visit.user and hand.seat == control.seat for hand in berth.aboard.players):
        raise Refusal(f"You are {berth.name}'s {control.seat} already.")
    return await crew.board(visit, berth, control.seat, {})


@handles
async def _roster(visit: Visit, control: controls.Roster) -> Reply:
    table = await running(visit, control.encounter)
    found = await lookup.addable(visit.tables, visit.caller, gm=visit.user in table.party.gms)
    return paged(visit, roster_card(table, visit.user, found, control.page), turning=control.page > 0)


@handles
async def _enter(visit: Visit, control: controls.Enter) -> Reply:
    table = await running(visit, control.encounter)
    berth = await lookup.at(visit.tables, visit.caller, (control.where, control.ship))
    # Choosing one ship again from this menu means a second copy, so the press is no key here.
    caller = Visit(visit.interaction).caller
    return step_reply(await fielding.field(visit.tables, table, caller, berth, side=control.side), visit.user)


@handles
async def _stage(visit: Visit, control: controls.Stage) -> Reply:
    table = await running(visit, control.encounter)
    return step_reply(
        await setup.stage(visit.tables, table, visit.caller, scenarios()[control.scenario]), visit.user
    )


@handles
async def _autopilot(visit: Visit, control: controls.SetAutopilot) -> Reply:
    table, wanted = await running(visit, control.encounter), "on" if control.on else "off"
    if table.party.settings.autopilot == wanted:
        raise Stale(f"The autopilot is {wanted} already.")
    return await playing.configure(visit, {"autopilot": wanted})


@handles
async def _status(visit: Visit, control: controls.Status) -> Reply:
    table = await on_record(visit, control.encounter)
    return paged(visit, tracker_card(table, table.view(visit.user), control.page))


@handles
async def _my_ship(visit: Visit, control: controls.MyShip) -> Reply:
    await running(visit, control.encounter)
    return sheet_card(await ships.readable(visit, None))


@handles
async def _picture(visit: Visit, control: controls.ShowPicture) -> Reply:
    table = await on_record(visit, control.encounter)
    picture = await visit.client.draw(partial(tactical_picture, scene_of(table, table.view(visit.user))))
    return Reply(files=[Attachment("tactical.png", picture.png, picture.alt)], private=True)


@handles
async def _log(visit: Visit, control: controls.ReadLog) -> Reply:
    table = await on_record(visit, control.encounter)
    card = log_card(table, await records.logbook(visit.tables, table, visit.user), control)
    return paged(visit, card, turning=(control.start, control.end) != (None, None))


@handles
async def _log_file(visit: Visit, control: controls.LogFile) -> Reply:
    table = await on_record(visit, control.encounter)
    return log_file(table, await records.logbook(visit.tables, table, visit.user))


@handles
async def _summary(visit: Visit, control: controls.SummaryPage) -> Reply:
    return await playing.summary(
        visit, await on_record(visit, control.encounter), page=control.page, private=True
    )


@handles
async def _post_summary(visit: Visit, control: controls.PostSummary) -> Reply:
    table = await on_record(visit, control.encounter)
    require_gm(table.actor(visit.user))
    visit.require_first_press("That summary is posted already.")
    return await playing.summary(visit, await visit.tables.note(table, note=table.party.draft))
