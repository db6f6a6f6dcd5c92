"""Bringing a ship to a fight: itself, for those with a claim on it, and otherwise a copy."""

from contextlib import suppress
from dataclasses import replace

from bot.rules.authority import sides_of
from bot.rules.missions.state import Arrival
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.rules.scene import AddShip, ReplaceCopy
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import ALLIES, Kind, Ship
from bot.store import characters, encounters, requests
from bot.store.campaigns import ShipPart
from bot.store.characters import SavedCharacter
from bot.store.database import Statement
from bot.store.ships import SavedShip
from bot.tables import changes
from bot.tables.campaigns import crew_entries, members
from bot.tables.campaigns.crew_entries import CrewChange
from bot.tables.changes import Change
from bot.tables.ships import access, editing, lookup, seating
from bot.tables.ships.found import FoundShip
from bot.tables.ships.sources import is_itself, is_offered, offered_source, saved_id, saved_source
from bot.tables.ships.stand_ins import for_draft
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, ShipWish


def _claim(table: Table, saved: SavedShip, user: int) -> set[Role]:
    """A seat is easily had, and a GM can do anything to a ship. So theirs is no claim on it."""
    roles = Aboard(saved.owner, saved.players).roles(user)
    return roles - {"crew"} if table.allows(Act.RUN, user) else roles


def _people(table: Table, saved: SavedShip) -> Aboard:
    return Aboard(None if table.allows(Act.RUN, saved.owner) else saved.owner, saved.players)


def _present(table: Table, saved: SavedShip) -> Ship | None:
    """The ship itself, or the copy that stands in for it."""
    for ship in table.encounter.ships_and_lurkers:
        stands_for_it = saved_id(ship) == saved.id and (is_itself(table, ship) or is_offered(ship))
        if stands_for_it and ship.status != "removed":
            return ship
    return None


def linked(taken: Change, id_: int, saved: SavedShip, aboard: Aboard) -> Change:
    party = taken.table.party
    party = party.but(versions=party.versions | {id_: saved.version}, aboard=party.aboard | {id_: aboard})
    return changes.joined(taken, changes.seat(taken.table, party))


async def field(
    tables: Tables,
    seen: Table,
    caller: Caller,
    found: FoundShip,
    *,
    side: str | None = None,
    kind: Kind = "full",
    count: int = 1,
    name: str | None = None,
    lurking: bool = False,
    granted: int | None = None,
    arrival: Arrival | None = None,
) -> Change:
    """Copies, waves and lurkers are the GM's, with no crew. `granted` is a player's accepted request."""
    if found.saved:
        await access.require_readable(tables, caller, found)
    async with editing.holding(tables, caller, found) as found_ship, tables.locked(seen, caller) as table:
        move = AddShip(
            sheet=found_ship.sheet,
            side=side,
            kind=kind,
            count=count,
            name=name,
            lurking=lurking,
            source=found_ship.source,
            arrival=arrival,
        )
        if table.is_draft:
            return await tables.commit(await tables.take(table, caller, for_draft(move, table, found_ship)))
        saved, is_gm = found_ship.saved, table.allows(Act.RUN, caller.user)
        part = _part_played(table, found_ship) if is_gm and count == 1 else None
        if saved and part and not _present(table, saved):
            return await tables.commit(await from_campaign(tables, table, caller, move, saved, part))
        if saved is None or (is_gm and (count > 1 or lurking or arrival)):
            return await tables.commit(await tables.take(table, caller, move))
        people, present = _people(table, saved), _present(table, saved)
        has_claim = Act.FIELD.allows(_claim(table, saved, caller.user))
        if present and is_offered(present) and has_claim:
            return await _replace_copy(tables, table, caller, present, saved)
        if people.has_player and present:
            raise Refusal(f"{found_ship.name} is in this encounter already.")
        if not people.has_player and (present or not has_claim):
            return await tables.commit(await tables.take(table, caller, move))
        if is_gm and not has_claim:
            return await _offer(tables, table, caller, move, saved)
        if people.has_player:
            move = replace(move, aboard=people, condition=saved.condition)
        is_allowed = granted or table.allows(Act.REINFORCE, caller.user)
        if not (is_allowed or await members.may_walk_in(tables, caller, table)):
            move.plan(table.encounter, table.actor(caller.user))
            wish = ShipWish(encounter=table.id, saved=saved.id, side=side, kind=kind, name=name)
            raise ConsentNeeded(wish, f"bring {name or found_ship.name} into the fight", table.party.gms)
        taken = linked(
            await tables.take(table, caller, move), table.encounter.ids_given + 1, saved, move.aboard
        )
        return await tables.commit(taken, *requests.drop_if_any(granted))


def _part_played(table: Table, found_ship: FoundShip) -> ShipPart | None:
    """In this encounter's campaign, if the finder runs that. Joining it was the owner's consent."""
    campaign, saved = found_ship.campaign, found_ship.saved
    if campaign and saved and campaign.id == table.party.campaign and campaign.is_run_by(found_ship.finder):
        return campaign.ships[saved.id]
    return None


async def from_campaign(
    tables: Tables, table: Table, caller: Caller, move: AddShip, saved: SavedShip, part: ShipPart
) -> Change:
    """The ship itself, with its wounds."""
    aboard = _people(table, saved) if part == "party" else Aboard()
    side = move.side or (ALLIES if part == "party" and not aboard.has_player else None)
    taken = await tables.take(
        table, caller, replace(move, side=side, aboard=aboard, condition=saved.condition)
    )
    before, after = table.encounter, taken.table.encounter
    id_ = -after.lurkers_added if after.lurkers_added > before.lurkers_added else before.ids_given + 1
    fielding = encounters.add_fielding(table.id, saved_source(saved.id))
    return linked(replace(taken, statements=[*taken.statements, fielding]), id_, saved, aboard)


async def _offer(tables: Tables, table: Table, caller: Caller, move: AddShip, saved: SavedShip) -> Change:
    side = move.side or min(sides_of(table.encounter, _people(table, saved).owner), default=ALLIES)
    copy = replace(move, side=side, source=offered_source(saved.id), condition=saved.condition)
    fielding = encounters.add_fielding(table.id, saved_source(saved.id))
    return await tables.commit(await tables.take(table, caller, copy), fielding)


def offered_in(taken: Change) -> Ship | None:
    """The copy that this step added in the place of someone else's ship."""
    ships = taken.table.encounter.ships
    added = (ships[id_] for id_ in ships.keys() - taken.before.encounter.ships.keys())
    return None if taken.table.is_draft else next(filter(is_offered, added), None)


def copies_again(taken: Change) -> list[Ship]:
    """The copies that an undo has put back in the place of the ships themselves."""
    before, after = taken.before, taken.table.encounter.ships
    return [
        after[id_]
        for id_, ship in before.encounter.ships.items()
        if is_itself(before, ship) and id_ in after and is_offered(after[id_])
    ]


async def claimable(tables: Tables, caller: Caller, copy: FoundShip) -> FoundShip | None:
    """The saved ship that this one stands in for, if the caller may bring that."""
    if copy.table and copy.here and is_offered(copy.here) and copy.here.status != "removed":
        with suppress(Refusal):
            found_ship = await lookup.at(tables, caller, ("saved", saved_id(copy.here) or 0))
            if (saved := found_ship.saved) and Act.FIELD.allows(_claim(copy.table, saved, caller.user)):
                return None if saved.condition.wrecks(saved.sheet) else found_ship
    return None


async def bring_itself(tables: Tables, seen: Table, caller: Caller, found: FoundShip) -> Change:
    """In the place of the copy that a GM added."""
    async with editing.holding(tables, caller, found) as found_ship, tables.locked(seen, caller) as table:
        saved = found_ship.saved
        assert saved is not None, "only a saved ship is ever offered"
        name = "that ship" if saved.private else found_ship.name
        Act.FIELD.require(_claim(table, saved, caller.user), ship=name)
        copy = _present(table, saved)
        if copy is None:
            raise Refusal(f"The copy of {found_ship.name} has gone. Bring the ship with /encounter add.")
        if not is_offered(copy):
            raise Refusal(f"{found_ship.name} is in this encounter already.")
        return await _replace_copy(tables, table, caller, copy, saved)


async def _replace_copy(tables: Tables, table: Table, caller: Caller, copy: Ship, saved: SavedShip) -> Change:
    """Whoever took a seat aboard the copy keeps it, where the ship's own crew leave it free.

    A stranger to the ship's campaign does not.
    """
    people = _people(table, saved)
    seats: list[Statement] = []
    campaign = await tables.campaigns.of_ship(saved.guild, saved.id)
    for guest in copy.aboard.players:
        if guest.user is None or guest.character is None or "crew" in people.roles(guest.user):
            continue
        if campaign and not await members.is_welcome(tables, replace(caller, user=guest.user), campaign):
            continue
        with suppress(Refusal):
            member = seating.seated(
                Ship(copy.id, copy.name, saved.sheet, aboard=people),
                user=guest.user,
                seat=guest.seat,
                known_as=guest.name,
                details={"name": guest.name},
                own=[SavedCharacter(guest.character, saved.guild, guest.user, guest.figures)],
            )
            people = Aboard(people.owner, (*people.players, member))
            seats.append(characters.set_seat(saved.id, member))
            seats += await crew_entries.recorded(tables, caller, [CrewChange(saved.id, None, member)])
    # Its people come aboard first, or the autopilot would fly it in this very step.
    boarded = linked(Change(table, table, []), copy.id, saved, people)
    move = ReplaceCopy(copy.id, saved_source(saved.id), saved.sheet, saved.condition)
    return await tables.commit(
        changes.joined(boarded, await tables.take(boarded.table, caller, move)), *seats
    )
