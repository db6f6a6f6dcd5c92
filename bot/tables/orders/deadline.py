"""The reminder and the deadline. Their times follow from what is stored, so a restart keeps them."""

from bot.rules.encounter import AUTOMATIC
from bot.rules.orders.overdue import Overdue, place_of
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.tables import steps
from bot.tables.steps import Change
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

_HOUR = 3600


def _has_deadline(table: Table) -> bool:
    """A pause is the GM's to end, and so three rounds with no move by a person are the last."""
    return bool(table.party.settings.deadline and not table.encounter.paused and table.awaited_people())


def _reminder_hours(table: Table) -> float:
    settings = table.party.settings
    if _has_deadline(table) and not 0 < settings.remind < settings.deadline:
        return settings.deadline / 2
    return settings.remind


def _is_reminded(table: Table) -> bool:
    party = table.party
    return party.reminded_at > table.moved_at and party.reminded_of in (0, table.moved_at)


def reminder_at(table: Table) -> float | None:
    """None where there is none to send."""
    if not table.encounter.is_live or _is_reminded(table) or not (hours := _reminder_hours(table)):
        return None
    return table.moved_at + hours * _HOUR


def deadline_at(table: Table) -> float | None:
    """Known once the reminder is out. One that came late, as after an outage, still gives its full notice."""
    if not (_is_reminded(table) and _has_deadline(table)):
        return None
    hours = table.party.settings.deadline
    notice = hours - _reminder_hours(table)
    return max(table.moved_at + hours * _HOUR, table.party.reminded_at + notice * _HOUR)


async def enforce(tables: Tables, seen: Table, now: float) -> Change | None:
    """Play for whoever is awaited, unless somebody has moved meanwhile."""
    async with tables.locked(seen) as table:
        if (due := deadline_at(table)) is None or due != deadline_at(seen):
            return None
        absent = [table.actor(user) for user in table.awaited_people()]
        places = (
            (ship.id, place)
            for ship in table.encounter.in_order
            for actor in absent
            if (place := place_of(ship, actor)) is not None
        )
        caller = Caller(
            guild=table.guild, channel=table.channel, user=0, key=f"deadline {table.beats}", at=max(now, due)
        )
        move, dice = Overdue(tuple(dict.fromkeys(places))), RecordedDice(tables.roll)
        return await tables.commit(await steps.take(table, caller, move, dice, actor=AUTOMATIC, blind=True))
