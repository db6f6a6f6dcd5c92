"""Who is aboard, and who is awaited."""

from bot.rules.text import clip, escape, listed
from bot.rules.visibility.view import View
from bot.tables.table import Table

_SHIPS = 3
_NAMES = 4


def players(view: View, ship: int) -> str:
    return ", ".join(f"{escape(member.name)} ({member.seat})" for member in view.players(ship))


def waiting_for(table: Table, view: View) -> list[str]:
    """One line, or none when no ship is awaited. Players come first, so that none is among the “more”."""
    awaited = sorted(table.awaited(), key=lambda ship: not view.aboard(ship).has_player_besides_gms)
    names = [f"{escape(view.name(ship))} ({_deciders(table, view, ship)})" for ship in awaited[:_SHIPS]]
    more = [f"{len(awaited) - _SHIPS} more"] if len(awaited) > _SHIPS else []
    return [f"⏳ Waiting for {listed(names + more)}"] if awaited else []


def _deciders(table: Table, view: View, ship: int) -> str:
    users, aboard = table.deciders(ship), view.aboard(ship)
    names = [escape(member.name) for member in aboard.players if member.user in users and not member.away]
    if len(names) > _NAMES:
        return "its crew"
    return clip(", ".join(names), 100).rstrip("\\") or ("its owner" if aboard.owner in users else "the GM")
