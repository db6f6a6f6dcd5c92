"""Suggests what is in this channel's encounter, and its earlier ones."""

from collections.abc import Iterable

from bot.rules.gm import figures as gm_figures
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.store import encounters
from bot.ui.cards.ships import is_out
from bot.ui.interaction import Request
from cogs.support.autocomplete.source import Suggestion, acting

HISTORY = 1_000


async def removable(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    kinds = view.obstacles, view.objectives, view.clocks
    scenery = [thing.name for things in kinds for thing in things.values()]
    return [
        *(ship.name for ship in view.sightings() if ship.status != "removed"),
        *scenery,
    ]


async def participants(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    return [
        *(ship.name for ship in view.sightings() if not is_out(ship)),
        *(rock.name for rock in view.obstacles.values()),
    ]


async def systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await acting(request)
    return view.sighting(ship).all_systems


async def objectives(request: Request, text: str) -> Iterable[Suggestion]:
    return [goal.name for goal in (await request.table()).view(request.user).objectives.values()]


async def sides(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    return dict.fromkeys((ALLIES, ENEMIES, *(ship.side for ship in view.sightings())))


async def settable(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await acting(request)
    return gm_figures.settable(at) if (at := view.context(id_)) else []


async def past_encounters(request: Request) -> list[tuple[str, int]]:
    rows = await encounters.in_channel(request.tables.database, request.channel, HISTORY)
    return [(f"{row.name} #{row.id}", row.id) for row in rows]


async def history(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await past_encounters(request)]
