"""An option that names several ships: with commas between them, by a range of copies, or by their side."""

import re
from collections.abc import Callable, Iterable, Iterator

from bot.rules.engine import why_not
from bot.rules.gm.groups import ForEach, ForOne
from bot.rules.gm.moves import SetOutcome
from bot.rules.names import fold, matches, pick
from bot.rules.refusal import Refusal
from bot.rules.step import Move
from bot.rules.text import MAX_NAME, clip
from bot.rules.visibility.copies import split_number
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.interaction import Request
from bot.ui.reply import MAX_ENTRY
from cogs.support.autocomplete.source import Suggestion, typed

_RANGE = re.compile(r"(.+) ([0-9]{1,3}) ?[-–] ?([0-9]{1,3})")
_MOST_PARTS = 80


def _group(view: View, text: str) -> list[int] | None:
    """A side, or a range. Lurkers are in neither, so that a word for a whole side shows none of them."""
    fleet = [ship for ship in view.sightings() if not ship.lurking and ship.status != "removed"]
    fleet.sort(key=lambda ship: ship.id)
    if side := [ship.id for ship in fleet if fold(ship.side) == fold(text)]:
        return side
    if (span := _RANGE.fullmatch(fold(text))) is None:
        return None
    wanted = {(span[1], number) for number in range(int(span[2]), int(span[3]) + 1)}
    if copies := [ship.id for ship in fleet if split_number(fold(ship.name)) in wanted]:
        return copies
    raise Refusal(f"No ship is among “{clip(text, MAX_NAME)}”. A range is written as in Cutter 1-3.")


def _parts(view: View, text: str) -> list[str]:
    """A ship's own name comes first, though it hold a comma."""
    is_one = any(fold(name) == fold(text) for name, _ in view.names())
    return [text] if is_one else [part.strip() for part in text.split(",") if part.strip()] or [text]


def _not_gone(table: Table, group: list[int], move: Callable[[int], ForOne]) -> list[int]:
    """A side that surrenders or flees does not take its wrecks along, nor call back those that got away."""
    first = move(group[0])
    if not isinstance(first, SetOutcome) or first.outcome == "fighting":
        return group
    if left := [id_ for id_ in group if table.encounter.ships[id_].status not in ("destroyed", "escaped")]:
        return left
    raise Refusal("Each of those is destroyed or has escaped. To change what became of one, name it.")


def _named(view: View, text: str) -> Iterator[int | list[int]]:
    """Each ship that is named by itself, and each side or range."""
    names = view.names()
    if len(parts := _parts(view, text)) > _MOST_PARTS:
        raise Refusal(f"That lists over {_MOST_PARTS} ships. Name their side instead.")
    for part in parts:
        group = None if any(fold(name) == fold(part) for name, _ in names) else _group(view, part)
        yield group or pick(part, names, "ship")


def is_scene(view: View, text: str) -> bool:
    return fold(text) in ("scene", "all") and not matches(text, view.names())


def effects_on(view: View, text: str | None) -> list[str]:
    """The names of those on any of the ships named, or else on the scene."""
    holders: list[int | None] = [None]
    if text and not is_scene(view, text):
        holders = [id_ for each in _named(view, text) for id_ in (each if isinstance(each, list) else [each])]
    return list(dict.fromkeys(effect.name for id_ in holders for effect in view.effects(id_)))


def for_ships(table: Table, user: int, text: str, move: Callable[[int], ForOne]) -> Move:
    """The move for each ship named. Of a side or a range, for those that it can apply to."""
    view, ships = table.view(user), list[int]()
    for named in _named(view, text):
        if isinstance(named, int):
            ships.append(named)
        else:
            group = _not_gone(table, named, move)
            fit = [id_ for id_ in group if not why_not(table.encounter, move(id_), view.actor)]
            # With none, the first one's refusal says why.
            ships += fit or group[:1]
    first, *others = dict.fromkeys(ships)
    return ForEach.of((first, *others), move(first)) if others else move(first)


async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
    """The ships and then the sides, each after what has been listed so far."""
    view = (await request.table_or_campaign()).view(request.user)
    fleet = [ship for ship in view.sightings() if ship.status != "removed"]
    names = [*(ship.name for ship in fleet), *dict.fromkeys(ship.side for ship in fleet if not ship.lurking)]
    listed, comma, _ = text.rpartition(",")
    taken = {fold(part) for part in listed.split(",")}
    values = (f"{listed}, {name}" if comma else name for name in names if fold(name) not in taken)
    return [value for value in values if len(value) <= MAX_ENTRY]


async def suggest_effects(request: Request, text: str) -> Iterable[Suggestion]:
    return effects_on((await request.table_or_campaign()).view(request.user), typed(request, "ship"))
