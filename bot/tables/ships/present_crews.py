"""Reading who is aboard a running encounter's ships from where that is kept."""

from contextlib import suppress

from bot.rules.ships.crew import Aboard
from bot.store import characters, ships
from bot.store.database import DamagedRecord, Database
from bot.tables.ships.sources import is_itself, saved_id
from bot.tables.table import Party, Table


async def with_present_crews(database: Database, table: Table) -> Party:
    """A saved ship has its seats, and any other keeps its own. Each player's figures are their record's."""
    aboard = dict(table.party.aboard)
    for ship in table.encounter.ships.values():
        home, players = saved_id(ship) if is_itself(table, ship) else None, ship.aboard.players
        # Where a record is damaged, the fight goes on with what it last read.
        with suppress(DamagedRecord):
            if home and await ships.exists(database, home):
                players = await characters.aboard(database, home)
            else:
                ids = [member.character for member in players if member.character]
                figures = await characters.by_ids(database, ids)
                players = tuple(
                    member.with_figures(figures[member.character]) if member.character in figures else member
                    for member in players
                )
        if players != ship.aboard.players:
            aboard[ship.id] = Aboard(ship.aboard.owner, players)
    return table.party if aboard == table.party.aboard else table.party.but(aboard=aboard)
