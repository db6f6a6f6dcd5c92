"""The reminder and the deadline. Their times follow from what is stored, so a restart keeps them."""

from bot.rules.encounter import AUTOMATIC
from bot.rules.orders.overdue import Overdue, place_of
from bot.tables.changes import Change
from bot.tables.orders.waiting import is_timed, since, timed_people
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

_HOUR = 3600


def _reminder_hours(table: Table) -> float:
    settings = table.party.settings
    if settings.deadline and not table.encounter.paused and not 0 < settings.remind < settings.deadline:
        return settings.deadline / 2
    return settings.remind


def _is_reminded(table: Table) -> bool:
    party, began = table.party, since(table)
    return party.reminded_at > began and party.reminded_of in (0, began)


def reminder_at(table: Table) -> float | None:
    """None where there is none to send."""
    if not table.encounter.is_live or not (hours := _reminder_hours(table)) or _is_reminded(table):
        return None
    return since(table) + hours * _HOUR if table.awaited_people() else None


def deadline_at(table: Table) -> float | None:
    """Known once the reminder is out. One that came late, as after an outage, still gives its full notice."""
    if not (_is_reminded(table) and timed_people(table)):
        return None
    hours = table.party.settings.deadline
    notice = hours - _reminder_hours(table)
    return max(since(table) + hours * _HOUR, table.party.reminded_at + notice * _HOUR)


def time_allowed(table: Table, user: int) -> float | None:
    """When this player will be played for, if play is waiting for them."""
    if user not in timed_people(table):
        return None
    return deadline_at(table) or since(table) + table.party.settings.deadline * _HOUR


async def enforce(tables: Tables, seen: Table, now: float) -> Change | None:
    """Play for the players who are awaited, unless the wait has ended meanwhile."""
    async with tables.locked(seen) as table:
        if (due := deadline_at(table)) is None or due != deadline_at(seen):
            return None
        absent = [table.actor(user) for user in timed_people(table)]
        places = (
            (ship.id, place)
            for ship in table.encounter.in_order
            for actor in absent
            if is_timed(table, ship) and (place := place_of(ship, actor)) is not None
        )
        caller = Caller(
            guild=table.guild, channel=table.channel, user=0, key=f"deadline {table.beats}", at=max(now, due)
        )
        move = Overdue(tuple(dict.fromkeys(places)))
        return await tables.commit(await tables.take(table, caller, move, actor=AUTOMATIC, blind=True))
