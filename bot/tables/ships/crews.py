"""Players taking, changing and leaving their places aboard."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from bot.imports.faults import explained
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import MAX_CREW, Aboard, Character, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.skills import StandIn
from bot.rules.terms import Seat
from bot.rules.visibility.view import player_sides, sides_of
from bot.store import ships
from bot.tables import setup, steps
from bot.tables.ships import access, editing, lookup
from bot.tables.ships.editing import Changed
from bot.tables.ships.lookup import FoundShip
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables

Players = tuple[Crewmember, ...]
Details = dict[str, object]
"""Fields of a crewmember, as they were typed."""
Modifiers = dict[StandIn, int]
Member = TypeVar("Member", bound=Character)


def crew_of(found_ship: FoundShip) -> Players:
    return found_ship.aboard.crew(found_ship.sheet.complement)


async def _change(
    tables: Tables, caller: Caller, seen: FoundShip, change: Callable[[FoundShip], Players]
) -> Changed:
    """Who is aboard is the same everywhere: in the hangar, and in every fight that the ship itself is in."""
    async with editing.holding(tables, caller, seen) as found_ship:
        with explained():
            players = change(found_ship)
        statements = ships.save(replace(found_ship.saved, players=players)) if found_ship.saved else []
        fights = [
            (table, ship.id)
            for table, ship in await access.fights_of(tables, caller, found_ship)
            if ship is found_ship.here or lookup.is_itself(table, ship)
        ]
        here = None
        for seen_table, id_ in fights:
            async with tables.locked(seen_table) as table:
                party = _with_players(table, id_, players)
                if table.channel == caller.channel:
                    here = await tables.commit(setup.reseat(tables, table, caller, party), *statements)
                else:
                    await tables.commit(steps.seat(table, party), *statements)
        if not fights:
            await tables.database.write(*statements)
        return Changed(await lookup.at(tables, caller, found_ship.reference), here)


def _with_players(table: Table, id_: int, players: Players) -> Party:
    owner = table.encounter.ship(id_).aboard.owner
    return table.party.but(aboard=table.party.aboard | {id_: Aboard(owner, players)})


async def _require_welcome(tables: Tables, caller: Caller, found_ship: FoundShip) -> None:
    if found_ship.here and found_ship.here.lurking:
        raise Refusal(
            f"{found_ship.name} is lurking, and takes no players. Bring it in first, with /gm reveal."
        )
    if found_ship.aboard.includes(caller.user) or (
        found_ship.saved and found_ship.saved.owner == caller.user
    ):
        return
    for table, ship in await access.fights_of(tables, caller, found_ship):
        # A seat shows its side's figures, so nobody may sit on two sides or on the GM's.
        sides = sides_of(table.encounter, caller.user) or player_sides(table.encounter)
        if ship.side not in sides and caller.user not in table.party.gms:
            raise Refusal(
                f"{found_ship.name} is fielded against you, with {ship.side}. "
                "Join a ship of your own side, or ask the GM to move it there with /gm side."
            )
    if found_ship.saved and found_ship.saved.private and not found_ship.is_run_by(caller.user):
        raise Refusal(f"{found_ship.name} is private. Its owner can open it with /ship edit.")


def _require_room(crew: Players) -> None:
    if len(crew) >= MAX_CREW:
        raise Refusal(f"A ship holds {MAX_CREW} crew. Make room with /crew remove.")


def _require_unique(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise Refusal(f"Someone aboard is called {name} already. Give another name.")


def _new_place(crew: Players, seat: Seat) -> str:
    _require_room(crew)
    taken = {fold(name) for member in crew for name in (member.place, member.name)}
    places = (seat.title() if number == 1 else f"{seat.title()} {number}" for number in count(1))
    return next(place for place in places if fold(place) not in taken)


def _is_character(member: Crewmember) -> bool:
    """Their place is someone whom the sheet names, and not only a seat such as Gunner 2."""
    return not re.fullmatch(rf"{member.seat}( \d+)?", fold(member.place))


def _seated(found_ship: FoundShip, user: int, seat: Seat, known_as: str, details: Details) -> Players:
    before = next((member for member in crew_of(found_ship) if member.user == user), None)
    others = tuple(member for member in found_ship.aboard.players if member.user != user)
    crew = Aboard(None, others).crew(found_ship.sheet.complement)
    if seat == "pilot" and crew[0].user is not None:
        raise Refusal(
            f"{crew[0].name} is at {found_ship.name}'s helm. Take another seat, or have them /crew leave."
        )
    free = [member for member in crew if member.seat == seat and member.user is None]
    wanted = fold(str(details.get("name", before.place if before else known_as)))
    place = next((member for member in free if fold(member.name) == wanted), free[0] if free else None)
    # A player takes their own figures from seat to seat, but a character of the sheet's stays in theirs.
    if before and (before.seat == seat or before.name != before.place):
        fields = dict(before)
    elif place:
        fields = dict(place) | ({} if _is_character(place) else {"name": known_as})
    else:
        fields = {"name": known_as, "proficiency": found_ship.sheet.proficiency}
    fields |= {"seat": seat, "user": user, "away": False}
    member = Crewmember.model_validate(
        fields | details | {"place": place.place if place else _new_place(crew, seat)}
    )
    _require_unique(member.name, (other.name for other in crew if other is not place))
    return (*others, member)


async def join(
    tables: Tables, caller: Caller, seen: FoundShip, seat: Seat, known_as: str, details: Details
) -> Changed:
    """Take over a free place of that seat, or add one. Someone who is aboard already changes seats."""
    await _require_welcome(tables, caller, seen)
    return await _change(
        tables, caller, seen, lambda found_ship: _seated(found_ship, caller.user, seat, known_as, details)
    )


def _require_theirs(found_ship: FoundShip, caller: Caller, member: Crewmember) -> None:
    if member.user != caller.user and not found_ship.is_run_by(caller.user):
        raise Refusal(f"That is for {member.name}'s player, {found_ship.name}'s owner or the GM to do.")


def _amended(member: Member, details: Details, modifiers: Modifiers) -> Member:
    return member.model_validate(dict(member) | details | {"modifiers": member.modifiers | modifiers})


async def amend(
    tables: Tables,
    caller: Caller,
    seen: FoundShip,
    member: Crewmember,
    details: Details,
    modifiers: Modifiers,
) -> Changed:
    """A player's figures are kept with their seat, and anyone else's on the sheet."""
    if "name" in details:
        _require_unique(str(details["name"]), (other.name for other in crew_of(seen) if other != member))

    def on_sheet(sheet: Sheet) -> Sheet:
        crew = (
            _amended(listed, details, modifiers) if listed.name == member.place else listed
            for listed in sheet.complement
        )
        return sheet.revised(crew=tuple(crew))

    def in_seat(found_ship: FoundShip) -> Players:
        return tuple(
            _amended(player, details, modifiers) if player.user == member.user else player
            for player in found_ship.aboard.players
        )

    if member.user is None:
        return await editing.edit(tables, caller, seen, on_sheet)
    _require_theirs(seen, caller, member)
    return await _change(tables, caller, seen, in_seat)


async def remove(tables: Tables, caller: Caller, seen: FoundShip, member: Crewmember) -> Changed:
    def off_sheet(sheet: Sheet) -> Sheet:
        if member.seat == "pilot":
            raise Refusal(
                "A ship always has a pilot. Change this one with /crew set, or take the seat with /crew join."
            )
        return sheet.revised(crew=tuple(listed for listed in sheet.complement if listed.name != member.place))

    def ashore(found_ship: FoundShip) -> Players:
        return tuple(player for player in found_ship.aboard.players if player.user != member.user)

    if member.user is None:
        return await editing.edit(tables, caller, seen, off_sheet)
    _require_theirs(seen, caller, member)
    return await _change(tables, caller, seen, ashore)


async def enlist(tables: Tables, caller: Caller, seen: FoundShip, member: Character) -> Changed:
    """A crewmember with no player. A pilot replaces the one listed."""

    # Judged only once the caller is known to be an editor, or a refusal would tell of a closed sheet's crew.
    def add(sheet: Sheet) -> Sheet:
        crew = crew_of(seen)
        if member.seat != "pilot":
            _require_room(crew)
        elif crew[0].user is not None:
            raise Refusal(f"{crew[0].name} is at {seen.name}'s helm. Have them /crew leave first.")
        _require_unique(member.name, (name for other in crew for name in (other.name, other.place)))
        kept = (other for other in sheet.complement if not (other.seat == member.seat == "pilot"))
        return sheet.revised(crew=(*kept, member))

    return await editing.edit(tables, caller, seen, add)
