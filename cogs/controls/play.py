"""The controls of the cards of a fight."""

from dataclasses import replace
from functools import partial

from bot.rules.authority import own_ship
from bot.rules.combat.attacks import Attack
from bot.rules.refusal import Refusal
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.store.steps import StepId
from bot.tables import reroll
from bot.tables.ships import access, lookup
from bot.tables.table import Table
from bot.tables.tables import Stale
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.decisions.area import area_card, with_picked
from bot.ui.cards.rolls import reroll_button
from bot.ui.cards.sheet import sheet_card
from bot.ui.cards.tracker import scene_of, tracker_card
from bot.ui.controls.area import Area
from bot.ui.controls.play import Finish, Mark, MyShip, Panel, Play, ShowPicture, Status
from bot.ui.interaction import Request
from bot.ui.pictures import tactical_picture
from bot.ui.reply import Attachment, Component, Reply
from cogs.controls.routing import handles, on_record, paged, running
from cogs.support import playing


@handles
async def _play(request: Request, control: Play) -> Reply:
    return await playing.play(
        request, await running(request, control.encounter), control.move, control.moment
    )


@handles
async def _area(request: Request, control: Area) -> Reply:
    table, move = await running(request, control.encounter), control.move
    view = table.view(request.user)
    if not isinstance(move, Attack | Action) or table.encounter.moment != control.moment:
        raise Stale("Play has gone on since that card. /encounter status shows where it is.")
    own_ship(table.encounter, move.ship, view.actor)
    if control.go:
        return await playing.play(request, table, with_picked(view, move, control), control.moment)
    return paged(request, area_card(view, move, control))


@handles
async def _mark(request: Request, control: Mark) -> Reply:
    table = await running(request, control.encounter)
    own = [ship.id for ship in table.view(request.user).own_ships()]
    if not own:
        raise Refusal(
            "That menu marks for a player's own ship, and you have none here. The GM's are under More."
        )
    awaited = [ship for ship in table.awaited() if ship in own and request.user in table.deciders(ship)]
    ship = (awaited or own)[0]
    return await playing.play(request, table, Engage(ship, control.target), control.moment)


async def _reroll_for(request: Request, table: Table, control: Panel) -> Component | None:
    shown = StepId(control.step, control.beat or 0) if control.step else None
    try:
        step, _ = await reroll.rerollable(request.tables, table, request.user, shown)
    except Refusal:
        return None
    return reroll_button(table, step)


@handles
async def _panel(request: Request, control: Panel) -> Reply:
    table = await running(request, control.encounter)
    view = table.view(request.user)
    if control.ship is not None:
        own_ship(table.encounter, control.ship, view.actor)
    focus = control.ship if control.ship in table.awaited() else None
    again = await _reroll_for(request, table, control)
    if control.beat is not None:
        table = replace(table, beat=control.beat)
    card = decision_card(table, view, focus=focus, target=control.target, page=control.page, reroll=again)
    return paged(request, card, turning=bool(control.page or control.target))


@handles
async def _finish(request: Request, control: Finish) -> Reply:
    table = await running(request, control.encounter)
    if table.encounter.moment != control.moment:
        raise Stale("Play has gone on since that card. To end it now, use /encounter end.")
    return await playing.end(request, table)


@handles
async def _status(request: Request, control: Status) -> Reply:
    table = await on_record(request, control.encounter)
    return paged(request, tracker_card(table, table.view(request.user), control.page))


@handles
async def _my_ship(request: Request, control: MyShip) -> Reply:
    await running(request, control.encounter)
    advice = "You have no ship in this fight. Name one of yours in /ship show"
    found_ship = await lookup.find_own(request.tables, request.caller, if_several=advice)
    return sheet_card(await access.require_readable(request.tables, request.caller, found_ship))


@handles
async def _picture(request: Request, control: ShowPicture) -> Reply:
    table = await on_record(request, control.encounter)
    picture = await request.draw(partial(tactical_picture, scene_of(table, table.view(request.user))))
    return Reply(files=[Attachment("tactical.png", picture.png, picture.alt)], private=True)
