"""Saving a seat or a character, and showing it to every fight that it touches."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.ship import Ship
from bot.store import characters, encounters, ships
from bot.store.characters import SavedCharacter
from bot.store.database import Statement
from bot.tables import changes, setup
from bot.tables.campaigns import crew_entries
from bot.tables.campaigns.crew_entries import CrewChange
from bot.tables.changes import Change
from bot.tables.ships.found import FoundShip
from bot.tables.ships.seating import Players, with_player
from bot.tables.ships.sources import is_itself, saved_id
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Tables, Unreadable


class SeatChange(NamedTuple):
    ship: FoundShip
    user: int
    member: Crewmember | None
    """None where they leave."""

    def is_aboard(self, table: Table, ship: Ship) -> bool:
        if self.ship.home:
            return is_itself(table, ship) and saved_id(ship) == self.ship.home
        here = self.ship.table and self.ship.here and (self.ship.table.id, self.ship.here.id)
        return (table.id, ship.id) == here

    def applied(self, players: Players) -> Players:
        if self.member:
            return with_player(players, self.member)
        return tuple(player for player in players if player.user != self.user)


class Committed(NamedTuple):
    here: Change | None
    """To this channel's encounter."""
    elsewhere: dict[int, str]
    """The other channels in whose encounters the seat is, and what the ship is called in each."""


async def commit(
    tables: Tables,
    caller: Caller,
    *,
    seat: SeatChange | None = None,
    character: SavedCharacter | None = None,
    also: Sequence[Statement] = (),
    undoing: int | None = None,
) -> Committed:
    """The caller holds the server's ships lock. `undoing` is the ship whose journal entry it takes back."""
    database, statements, channels = tables.database, list(also), set()
    if character:
        await _require_free_name(tables, character)
        statements.append(characters.save(character))
        channels.update(await characters.channels_playing(database, caller.guild, character.user))
    if seat and (home := seat.ship.home):
        channels.update(await encounters.channels_fielding(database, caller.guild, seat.ship.source))
        if await ships.exists(database, home):
            member = seat.member
            statements.append(
                characters.set_seat(home, member) if member else characters.drop_seat(home, seat.user)
            )
    elif seat:
        channels.add(caller.channel)
    statements += await _journalled(tables, caller, seat, character, undoing)
    here = None
    elsewhere: dict[int, str] = {}
    # This channel goes first and with the records themselves, as it may take a step.
    for channel in sorted(channels, key=lambda channel: channel != caller.channel):
        async with tables.lock(channel):
            try:
                table = await tables.newest_locked(channel)
            except Unreadable:
                continue
            if table is None or table.is_over:
                continue
            party = _party(table, seat, character)
            fleet = (ship for ship in table.encounter.ships.values() if ship.status != "removed")
            name = next((ship.name for ship in fleet if seat and seat.is_aboard(table, ship)), None)
            if party.aboard == table.party.aboard and name is None:
                continue
            if name and seat and seat.member is None:
                party = party.turning_away({seat.user} - {caller.user})
            if channel == caller.channel:
                here = await tables.commit(await setup.reseat(tables, table, caller, party), *statements)
            else:
                await tables.commit(changes.seat(table, party), *statements)
                elsewhere |= {channel: name} if name else {}
            statements = []
    if statements:
        await database.write(*statements)
    return Committed(here, elsewhere)


async def _journalled(
    tables: Tables,
    caller: Caller,
    seat: SeatChange | None,
    character: SavedCharacter | None,
    but_for: int | None,
) -> list[Statement]:
    if not await tables.campaigns.in_server(caller.guild):
        return []
    changes = (
        {each.ship: each for each in await crew_entries.changes_to(tables, character)} if character else {}
    )
    if seat and (home := seat.ship.home):
        was = next((each for each in seat.ship.aboard.players if each.user == seat.user), None)
        changes[home] = CrewChange(home, was, seat.member)
    return await crew_entries.recorded(tables, caller, [changes[ship] for ship in changes if ship != but_for])


def _party(table: Table, seat: SeatChange | None, character: SavedCharacter | None) -> Party:
    aboard = dict(table.party.aboard)
    for ship in table.encounter.ships.values():
        players = ship.aboard.players
        if seat and seat.is_aboard(table, ship):
            players = seat.applied(players)
        if character:
            players = tuple(
                member.with_figures(character.figures) if member.character == character.id else member
                for member in players
            )
        if players != ship.aboard.players:
            aboard[ship.id] = Aboard(ship.aboard.owner, players)
    return table.party.but(aboard=aboard)


async def _require_free_name(tables: Tables, character: SavedCharacter) -> None:
    """A new name goes with them to every ship that they are aboard."""
    database, name = tables.database, character.figures.name
    old = (await characters.by_ids(database, [character.id])).get(character.id)
    if old is None or fold(old.name) == fold(name):
        return
    crews = [
        Aboard(None, saved.players).crew(saved.sheet.complement)
        for ship, id_ in await characters.seats(database, character.guild, character.user)
        if id_ == character.id and (saved := await ships.load(database, ship))
    ]
    for channel in await characters.channels_playing(database, character.guild, character.user):
        with suppress(Unreadable):
            table = await tables.running(channel)
            crews += [ship.crew for ship in table.encounter.ships.values()] if table else []
    for crew in crews:
        others = [fold(member.name) for member in crew if member.character != character.id]
        if len(others) < len(crew) and fold(name) in others:
            raise Refusal(f"A shipmate is called {name} already. Give another name.")
