"""Asking for consent, and judging who may answer."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.store import requests
from bot.store.requests import OPEN_DAYS, OPEN_SECONDS, RequestRow
from bot.tables.campaigns.campaign import Campaign
from bot.tables.ships import access, lookup
from bot.tables.ships.found import FoundShip
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables
from bot.tables.wishes import GiftWish, GmWish, JoinWish, SeatWish, ShipWish, StartWish, UndoWish, Wish

_WISH: TypeAdapter[Wish] = TypeAdapter(Wish)


class Pending(NamedTuple):
    id: int
    asker: Caller
    """At the time and with the key of the answer."""
    wish: Wish


async def ask(tables: Tables, caller: Caller, wish: Wish) -> tuple[int, bool]:
    """The request's id, and whether it repeats one that is waiting or was declined, whose place it takes."""
    repeats = any(
        (row.guild, row.subject) == (caller.guild, wish.subject) and row.at > caller.at - OPEN_SECONDS
        for row in await requests.made_by(tables.database, caller.user)
    )
    row = RequestRow(
        id=tables.database.new_id("requests"),
        guild=caller.guild,
        user=caller.user,
        subject=wish.subject,
        at=caller.at,
        wish=wish.model_dump_json(),
    )
    await tables.database.write(requests.put(row))
    return row.id, repeats


async def _pending(tables: Tables, caller: Caller, id_: int) -> Pending:
    row = await requests.by_id(tables.database, caller.guild, id_, caller.at)
    if row is None:
        raise Refusal(
            "That request is closed: it was answered, its asker has made another like it, or it is over "
            f"{OPEN_DAYS} days old."
        )
    return Pending(row.id, replace(caller, user=row.user), _WISH.validate_json(row.wish))


async def to_answer(tables: Tables, caller: Caller, id_: int, *, manages: bool) -> Pending:
    """For someone who may answer it. Whatever grants the wish drops the request in the same write."""
    pending = await _pending(tables, caller, id_)
    match pending.wish:
        case SeatWish() as wish:
            Act.ADMIT.require(await _roles_aboard(tables, caller, await ship_of(tables, caller, wish)))
        case ShipWish(encounter=encounter):
            Act.REINFORCE.require((await table_of(tables, caller, encounter)).roles(caller.user))
        case StartWish(campaign=int(lender)):
            host = await campaign_of(tables, caller, lender)
            Act.KEEP_CAMPAIGN.require(host.roles(caller.user, manages=manages), campaign=host.name)
        case StartWish(after=after):
            ended = await table_of(tables, caller, after, ended=True)
            Act.FOLLOW.require(ended.roles(caller.user, manages=manages))
        case JoinWish(campaign=joined):
            (await campaign_of(tables, caller, joined)).require_gm(caller.user)
        case GiftWish(receiver=receiver) | GmWish(receiver=receiver) | UndoWish(receiver=receiver):
            Act.RECEIVE.require({"player"} if caller.user == receiver else set())
    return pending


async def decline(tables: Tables, caller: Caller, id_: int, *, manages: bool) -> Pending:
    """Whoever asked may withdraw it too."""
    pending = await _pending(tables, caller, id_)
    if pending.asker.user != caller.user:
        await to_answer(tables, caller, id_, manages=manages)
    await tables.database.write(requests.decline(id_))
    return pending


async def table_of(tables: Tables, caller: Caller, encounter: int, *, ended: bool = False) -> Table:
    table = await tables.newest(caller.channel)
    if table is None or table.id != encounter or table.is_over != ended:
        raise Refusal("That request has lapsed, as this channel's encounter has begun anew or ended.")
    return table


async def campaign_of(tables: Tables, caller: Caller, id_: int) -> Campaign:
    if (campaign := await tables.campaigns.required(caller)).id != id_:
        raise Refusal("That request has lapsed, as this channel is in another campaign now.")
    return campaign


async def ship_of(tables: Tables, caller: Caller, wish: SeatWish) -> FoundShip:
    if wish.fielded is None:
        return await lookup.at(tables, caller, ("saved", wish.saved or 0))
    encounter, id_, name = wish.fielded
    ship = (await table_of(tables, caller, encounter)).encounter.ships.get(id_)
    if ship is None or ship.name != name or ship.status == "removed":
        raise Refusal(f"That request has lapsed, as {name} is no longer in the encounter.")
    return await lookup.at(tables, caller, ("fielded", id_))


async def _roles_aboard(tables: Tables, caller: Caller, found_ship: FoundShip) -> set[Role]:
    """Its GM may answer in whichever channel the newcomer asked."""
    fights = await access.fights_crewed(tables, caller, found_ship)
    return found_ship.roles.union(*(table.roles(caller.user) for table, _ in fights))
