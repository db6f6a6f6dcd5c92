"""The controls that set a fight up and get people aboard."""

from bot.imports.scenarios import scenarios
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.tables import consent, setup
from bot.tables.campaigns import joining, keeping, undo
from bot.tables.campaigns.undo import Granted
from bot.tables.scenarios import library
from bot.tables.ships import crews, fielding, giving, listing, lookup
from bot.tables.ships.leftovers import Choice
from bot.tables.tables import Stale
from bot.tables.wishes import GiftWish, GmWish, JoinWish, SeatWish, ShipWish, StartWish, UndoWish
from bot.ui.cards.saved_ships import roster_card
from bot.ui.cards.steps import step_reply
from bot.ui.controls.consent import Accept, BringItself, Decline
from bot.ui.controls.setup import Board, Enter, Roster, SetAutopilot, Stage
from bot.ui.interaction import Request
from bot.ui.reply import Reply, mention
from cogs.controls.routing import handles, paged, running
from cogs.support import aboard, between, playing


@handles
async def _board(request: Request, control: Board) -> Reply:
    await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, ("fielded", control.ship))
    if any(
        member.user == request.user and member.seat == control.seat for member in found_ship.aboard.players
    ):
        raise Refusal(f"You are {found_ship.name}'s {control.seat} already.")
    return await aboard.take_seat(request, found_ship, control.seat, {})


@handles
async def _roster(request: Request, control: Roster) -> Reply:
    table = await running(request, control.encounter)
    found = await listing.addable(request.tables, request.caller, gm=table.allows(Act.RUN, request.user))
    return paged(request, roster_card(table, request.user, found, control.page), turning=control.page > 0)


@handles
async def _enter(request: Request, control: Enter) -> Reply:
    table = await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, (control.where, control.ship))
    # Choosing one ship again from this menu means a second copy.
    return await aboard.add_ship(request.repeatable(), table, found_ship, side=control.side)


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


@handles
async def _accept(request: Request, control: Accept) -> Reply:
    pending = await consent.to_answer(
        request.tables, request.caller, control.request, manages=request.manages_channel
    )
    reply = await _granted(request, pending)
    reply.closes = True
    return reply


async def _granted(request: Request, pending: consent.Pending) -> Reply:
    tables, (id_, asker, wish) = request.tables, pending
    match wish:
        case SeatWish():
            changed = await crews.join(
                tables,
                asker,
                await consent.ship_of(tables, asker, wish),
                seat=wish.seat,
                known_as=wish.known_as,
                details=wish.details,
                granted=id_,
            )
            reply = await aboard.seated(request, changed, wish.known_as)
            # The private reply lists the crew. Whoever asked needs only the answer, where they can see it.
            return Reply(reply.content, in_place=True) if reply.private else reply
        case ShipWish():
            taken = await fielding.field(
                tables,
                await consent.table_of(tables, asker, wish.encounter),
                asker,
                await lookup.at(tables, asker, ("saved", wish.saved)),
                side=wish.side,
                kind=wish.kind,
                name=wish.name,
                granted=id_,
            )
            return step_reply(taken, request.user)
        case JoinWish():
            entry = await joining.join(tables, asker, Choice(wish.saved, wish.fielded), granted=id_)
            return await between.told(request, entry)
        case GiftWish():
            gift = await giving.give(
                tables, asker, Choice(wish.saved, wish.fielded), wish.receiver, granted=id_
            )
            return await between.given(request, gift, wish.receiver)
        case GmWish():
            campaign = await consent.campaign_of(tables, asker, wish.campaign)
            gms = await keeping.appoint(
                tables, asker, wish.receiver, alone=wish.alone, manages=wish.manages, granted=id_
            )
            return between.gms_named(campaign.name, gms)
        case UndoWish():
            undone = await undo.undo(tables, asker, wish.campaign, wish.entry, Granted(id_, wish.receiver))
            return await between.taken_back(request, undone)
        case StartWish():
            story = await library.asked_for(tables, asker, wish.scenario) if wish.scenario else None
            reply = step_reply(await setup.start(tables, asker, wish.name, story, granted=id_), request.user)
            reply.content = f"{mention(asker.user)} is the GM.\n{reply.content or ''}".strip()
            reply.pings = [asker.user]
            return reply


@handles
async def _decline(request: Request, control: Decline) -> Reply:
    _, asker, _ = await consent.decline(
        request.tables, request.caller, control.request, manages=request.manages_channel
    )
    if asker.user == request.user:
        return Reply(f"{mention(asker.user)} has withdrawn their request.", in_place=True)
    return Reply(f"{mention(request.user)} has declined {mention(asker.user)}'s request.", in_place=True)


@handles
async def _bring_itself(request: Request, control: BringItself) -> Reply:
    table = await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, ("saved", control.saved))
    return step_reply(
        await fielding.bring_itself(request.tables, table, request.caller, found_ship), request.user
    )
