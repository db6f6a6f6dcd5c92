"""A player's own characters, which outlast their seats."""

from collections.abc import Callable
from typing import NamedTuple

from bot.imports.faults import explained
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character
from bot.rules.text import listed
from bot.store import characters
from bot.store.characters import SavedCharacter
from bot.tables.changes import Change
from bot.tables.ships import crew_changes, lookup
from bot.tables.table import Caller
from bot.tables.tables import Tables

Amendment = Callable[[Character], Character]


class Amended(NamedTuple):
    character: SavedCharacter
    taken: Change | None
    """The change to this channel's encounter, if they are in it."""


def revised(character: Character, **changes: object) -> Character:
    """A validated copy."""
    return Character.model_validate(dict(character) | changes)


async def own(tables: Tables, caller: Caller) -> SavedCharacter | None:
    """The one in this channel's encounter or campaign, else the one with a seat, else the one last used."""
    known = {each.id: each for each in await characters.own(tables.database, caller.guild, caller.user)}
    table = await tables.running(caller.channel)
    if table and (ship := lookup.own_ship_here(table, caller.user)):
        for member in table.encounter.ships[ship].aboard.players:
            if member.character in known:
                return known[member.character]
    seats = await characters.seats(tables.database, caller.guild, caller.user)
    if campaign := await tables.campaigns.here(caller):
        seats = [(ship, id_) for ship, id_ in seats if ship in campaign.ships] or seats
    seated = {id_: known[id_] for _, id_ in seats}
    if len(seated) > 1:
        names = listed(sorted(each.figures.name for each in seated.values())[:8], "and")
        raise Refusal(f"You play {names}. Say which, by naming their ship with the ship option.")
    return next(iter((seated or known).values()), None)


async def amend_own(tables: Tables, caller: Caller, change: Amendment, *, known_as: str) -> Amended:
    """With or without a seat. Someone who has no character yet gets one, called `known_as`."""
    async with tables.ships_lock(caller.guild):
        character = await own(tables, caller) or SavedCharacter(
            id=tables.database.new_id("characters"),
            guild=caller.guild,
            user=caller.user,
            figures=Character(name=known_as, seat="pilot"),
        )
        with explained():
            character = character._replace(figures=change(character.figures))
        return Amended(character, (await crew_changes.commit(tables, caller, character=character)).here)
