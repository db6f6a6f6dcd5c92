"""Since when play has waited, and whom a deadline would play for."""

from bot.rules.ships.ship import Ship
from bot.tables.table import Party, Table


def is_timed(table: Table, ship: Ship) -> bool:
    """A GM who has not turned the autopilot on means to play their own ships."""
    return ship.aboard.has_player or table.is_flown


def timed_people(table: Table) -> list[int]:
    """None in a pause, which is the GM's to end. So three rounds with no move by a person are the last."""
    if not table.party.settings.deadline or table.encounter.paused:
        return []
    ships = (id_ for id_ in table.awaited() if is_timed(table, table.encounter.ships[id_]))
    return list(dict.fromkeys(user for ship in ships for user in table.deciders(ship)))


def since(table: Table) -> float:
    party = table.party
    return party.waiting_since if party.waiting_as_of == table.moved_at else table.moved_at


def calls_anyone_new(before: Table, after: Table) -> bool:
    return not set(after.awaited_people()).issubset(before.awaited_people())


def after_step(before: Table, after: Table, mover: int) -> Party:
    """The others' moves give no more time to someone who was awaited already, nor a second reminder."""
    party = after.party
    goes_on = (
        (party.settings.deadline or party.settings.remind)
        and after.encounter.is_live
        and before.encounter.moment == after.encounter.moment
        and mover not in (0, *(timed_people(after) or after.awaited_people()))
        and not calls_anyone_new(before, after)
    )
    if goes_on:
        return party.but(waiting_since=since(before), waiting_as_of=after.moved_at)
    return party.but(waiting_since=0, waiting_as_of=0) if party.waiting_as_of else party
