"""A lurker that nobody ever finds, or a wave that never comes, which the GM keeps busy with."""

from dataclasses import replace

from bot.rules.combat import hiding
from bot.rules.gm.groups import ForEach
from bot.rules.missions.state import Arrival
from bot.rules.revisions import Revise
from bot.rules.rolls.checks import Contest
from bot.rules.scene import AddShip, Remove
from tests.properties.fleets import SIDES, random_sheet
from tests.properties.moves import Moves, any_ship

PHANTOM = "phantom"
"""Begins the key of each of its steps."""

_HIDE_BONUS = 100
_BEYOND_ANY_SEARCH = 10**15
_NEVER = Arrival(round=100_000)


def lurk(step, ship):
    """No bonus that a sheet may have is enough: a pack's Search can take its total from any damage dealt."""
    hiding.lurk(step, ship)
    if ship.sheet.bonuses.get("hide") == _HIDE_BONUS:
        ship.hidden = replace(ship.hidden, total=_BEYOND_ANY_SEARCH)


def _is_phantom(encounter, lurker):
    if arrival := encounter.waves.get(lurker.id):
        return arrival == _NEVER
    return lurker.hidden.total == _BEYOND_ANY_SEARCH


def phantom_move(rng, encounter):
    phantoms = [id_ for id_, lurker in encounter.lurkers.items() if _is_phantom(encounter, lurker)]
    if len(phantoms) < rng.choice((1, 1, 1, 2)):
        sheet = random_sheet(rng).revised(bonuses={"hide": _HIDE_BONUS})
        unseen = rng.choice(({"lurking": True}, {"arrival": _NEVER}))
        return AddShip(sheet, rng.choice(SIDES), count=rng.randint(1, 2), source="stock:any", **unseen)
    id_ = rng.choice(phantoms)
    moves = Moves(rng, encounter, id_, slips=0.05)
    return rng.choice(
        (
            *[moves.ruling] * 8,
            *(moves.check, moves.contest, moves.attack),
            lambda: moves.for_several(phantoms),
            lambda: Contest(any_ship(rng, encounter), "scan", id_, "hide"),
            lambda: Revise((id_,), random_sheet(rng)),
            lambda: Remove(id_),
        )
    )()


def beside_phantoms(move, plain, haunted):
    """The same move where the phantoms have taken some of the lurkers' numbers."""
    others = (id_ for id_, lurker in haunted.lurkers.items() if not _is_phantom(haunted, lurker))
    ids = dict(zip(plain.lurkers, others, strict=True))
    if isinstance(move, Revise | ForEach):
        return replace(move, ships=tuple(ids.get(id_, id_) for id_ in move.ships))
    aimed = (name for name in ("ship", "target", "opponent", "id") if getattr(move, name, None) in ids)
    return replace(move, **{name: ids[getattr(move, name)] for name in aimed})


def with_phantom_steps(keys, count):
    """How many steps must be undone to take back `count` that are not the phantom's."""
    depths = [depth for depth, key in enumerate(keys, 1) if not key.startswith(PHANTOM)]
    return depths[count - 1] if count <= len(depths) else count + len(keys)
