"""Players taking, changing and leaving their places aboard."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from bot.imports.faults import explained
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import MAX_CREW, Aboard, Crewmember, Hand
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.skills import StandIn
from bot.rules.terms import Seat
from bot.rules.visibility.view import player_sides, sides_of
from bot.store import ships
from bot.tables import setup, steps
from bot.tables.ships import access, editing, lookup
from bot.tables.ships.editing import Changed
from bot.tables.ships.lookup import Berth
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables

Players = tuple[Hand, ...]
Details = dict[str, object]
"""Fields of a crewmember, as they were typed."""
Modifiers = dict[StandIn, int]
Member = TypeVar("Member", bound=Crewmember)


def crew_of(berth: Berth) -> Players:
    return berth.aboard.crew(berth.sheet.complement)


async def _change(tables: Tables, caller: Caller, seen: Berth, change: Callable[[Berth], Players]) -> Changed:
    """Who is aboard is the same everywhere: in the hangar, and in every fight that the ship itself is in."""
    async with editing.holding(tables, caller, seen) as berth:
        with explained():
            players = change(berth)
        statements = ships.save(replace(berth.saved, players=players)) if berth.saved else []
        fights = [
            (table, ship.id)
            for table, ship in await access.fights_of(tables, caller, berth)
            if ship is berth.here or lookup.is_itself(table, ship)
        ]
        here = None
        for seen_table, id_ in fights:
            async with tables.turn_at(seen_table) as table:
                party = _with_players(table, id_, players)
                if table.channel == caller.channel:
                    here = await tables.commit(setup.reseat(tables, table, caller, party), *statements)
                else:
                    await tables.commit(steps.seat(table, party), *statements)
        if not fights:
            await tables.database.write(*statements)
        return Changed(await lookup.at(tables, caller, berth.reference), here)


def _with_players(table: Table, id_: int, players: Players) -> Party:
    owner = table.encounter.ship(id_).aboard.owner
    return table.party.but(aboard=table.party.aboard | {id_: Aboard(owner, players)})


async def _require_welcome(tables: Tables, caller: Caller, berth: Berth) -> None:
    if berth.here and berth.here.lurking:
        raise Refusal(f"{berth.name} is lurking, and takes no players. Bring it in first, with /gm reveal.")
    if berth.aboard.includes(caller.user) or (berth.saved and berth.saved.owner == caller.user):
        return
    for table, ship in await access.fights_of(tables, caller, berth):
        # A seat shows its side's figures, so nobody may sit on two sides or on the GM's.
        sides = sides_of(table.encounter, caller.user) or player_sides(table.encounter)
        if ship.side not in sides and caller.user not in table.party.gms:
            raise Refusal(
                f"{berth.name} is fielded against you, with {ship.side}. "
                "Join a ship of your own side, or ask the GM to move it there with /gm side."
            )
    if berth.saved and berth.saved.private and not berth.is_run_by(caller.user):
        raise Refusal(f"{berth.name} is private. Its owner can open it with /ship edit.")


def _require_room(crew: Players) -> None:
    if len(crew) >= MAX_CREW:
        raise Refusal(f"A ship holds {MAX_CREW} crew. Make room with /crew remove.")


def _require_unique(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise Refusal(f"Someone aboard is called {name} already. Give another name.")


def _new_place(crew: Players, seat: Seat) -> str:
    _require_room(crew)
    taken = {fold(name) for hand in crew for name in (hand.place, hand.name)}
    places = (seat.title() if number == 1 else f"{seat.title()} {number}" for number in count(1))
    return next(place for place in places if fold(place) not in taken)


def _is_character(hand: Hand) -> bool:
    """Their place is someone whom the sheet names, and not only a seat such as Gunner 2."""
    return not re.fullmatch(rf"{hand.seat}( \d+)?", fold(hand.place))


def _seated(berth: Berth, user: int, seat: Seat, known_as: str, details: Details) -> Players:
    before = next((hand for hand in crew_of(berth) if hand.user == user), None)
    others = tuple(hand for hand in berth.aboard.players if hand.user != user)
    crew = Aboard(None, others).crew(berth.sheet.complement)
    if seat == "pilot" and crew[0].user is not None:
        raise Refusal(
            f"{crew[0].name} is at {berth.name}'s helm. Take another seat, or have them /crew leave."
        )
    free = [hand for hand in crew if hand.seat == seat and hand.user is None]
    wanted = fold(str(details.get("name", before.place if before else known_as)))
    place = next((hand for hand in free if fold(hand.name) == wanted), free[0] if free else None)
    # A player takes their own figures from seat to seat, but a character of the sheet's stays in theirs.
    if before and (before.seat == seat or before.name != before.place):
        fields = dict(before)
    elif place:
        fields = dict(place) | ({} if _is_character(place) else {"name": known_as})
    else:
        fields = {"name": known_as, "proficiency": berth.sheet.proficiency}
    fields |= {"seat": seat, "user": user, "away": False}
    hand = Hand.model_validate(fields | details | {"place": place.place if place else _new_place(crew, seat)})
    _require_unique(hand.name, (other.name for other in crew if other is not place))
    return (*others, hand)


async def join(
    tables: Tables, caller: Caller, seen: Berth, seat: Seat, known_as: str, details: Details
) -> Changed:
    """Take over a free place of that seat, or add one. Someone who is aboard already changes seats."""
    await _require_welcome(tables, caller, seen)
    return await _change(
        tables, caller, seen, lambda berth: _seated(berth, caller.user, seat, known_as, details)
    )


def _require_theirs(berth: Berth, caller: Caller, hand: Hand) -> None:
    if hand.user != caller.user and not berth.is_run_by(caller.user):
        raise Refusal(f"That is for {hand.name}'s player, {berth.name}'s owner or the GM to do.")


def _amended(member: Member, details: Details, modifiers: Modifiers) -> Member:
    return member.model_validate(dict(member) | details | {"modifiers": member.modifiers | modifiers})


async def amend(
    tables: Tables, caller: Caller, seen: Berth, hand: Hand, details: Details, modifiers: Modifiers
) -> Changed:
    """A player's figures are kept with their seat, and anyone else's on the sheet."""
    if "name" in details:
        _require_unique(str(details["name"]), (other.name for other in crew_of(seen) if other != hand))

    def on_sheet(sheet: Sheet) -> Sheet:
        crew = (
            _amended(member, details, modifiers) if member.name == hand.place else member
            for member in sheet.complement
        )
        return sheet.revised(crew=tuple(crew))

    def in_seat(berth: Berth) -> Players:
        return tuple(
            _amended(player, details, modifiers) if player.user == hand.user else player
            for player in berth.aboard.players
        )

    if hand.user is None:
        return await editing.edit(tables, caller, seen, on_sheet)
    _require_theirs(seen, caller, hand)
    return await _change(tables, caller, seen, in_seat)


async def remove(tables: Tables, caller: Caller, seen: Berth, hand: Hand) -> Changed:
    def off_sheet(sheet: Sheet) -> Sheet:
        if hand.seat == "pilot":
            raise Refusal(
                "A ship always has a pilot. Change this one with /crew set, or take the seat with /crew join."
            )
        return sheet.revised(crew=tuple(member for member in sheet.complement if member.name != hand.place))

    def ashore(berth: Berth) -> Players:
        return tuple(player for player in berth.aboard.players if player.user != hand.user)

    if hand.user is None:
        return await editing.edit(tables, caller, seen, off_sheet)
    _require_theirs(seen, caller, hand)
    return await _change(tables, caller, seen, ashore)


async def enlist(tables: Tables, caller: Caller, seen: Berth, member: Crewmember) -> Changed:
    """A crewmember with no player. A pilot replaces the one listed."""

    # Judged only once the caller is known to be an editor, or a refusal would tell of a closed sheet's crew.
    def add(sheet: Sheet) -> Sheet:
        crew = crew_of(seen)
        if member.seat != "pilot":
            _require_room(crew)
        elif crew[0].user is not None:
            raise Refusal(f"{crew[0].name} is at {seen.name}'s helm. Have them /crew leave first.")
        _require_unique(member.name, (name for hand in crew for name in (hand.name, hand.place)))
        kept = (other for other in sheet.complement if not (other.seat == member.seat == "pilot"))
        return sheet.revised(crew=(*kept, member))

    return await editing.edit(tables, caller, seen, add)
