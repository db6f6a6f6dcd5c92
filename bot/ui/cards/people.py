"""Who is aboard, and who is awaited."""

from itertools import islice

from bot.rules.text import clip, escape, listed
from bot.rules.visibility.copies import split_number, together
from bot.rules.visibility.view import View
from bot.tables.table import Table

_SHIPS = 5
_NAMES = 6
_OWNER = "its owner"


def players(view: View, ship: int) -> str:
    return ", ".join(f"{escape(member.name)} ({member.seat})" for member in view.players(ship))


def waiting_for(table: Table, view: View) -> list[str]:
    """One line, or none when no ship is awaited. Players come first, so that none is among the “more”."""
    awaited = sorted(table.awaited(), key=lambda ship: not view.aboard(ship).has_player_besides_gms)
    copies: dict[tuple[str, str], list[str]] = {}
    for ship in awaited:
        name = view.name(ship)
        copies.setdefault((split_number(name)[0], _deciders(table, view, ship)), []).append(name)
    shown: dict[str, list[str]] = {}
    for (_, who), names in islice(copies.items(), _SHIPS):
        shown.setdefault(who, []).extend(names)
    words = [
        f"{escape(together(names))} ({'their owners' if who == _OWNER and names[1:] else who})"
        for who, names in shown.items()
    ]
    more = len(awaited) - sum(map(len, shown.values()))
    return [f"⏳ Waiting for {listed([*words, f'{more} more'] if more else words)}"] if awaited else []


def _deciders(table: Table, view: View, ship: int) -> str:
    users, aboard = table.deciders(ship), view.aboard(ship)
    names = [escape(member.name) for member in aboard.players if member.user in users and not member.away]
    if len(names) > _NAMES:
        return "its crew"
    return clip(", ".join(names), 100).rstrip("\\") or (_OWNER if aboard.owner in users else "the GM")
