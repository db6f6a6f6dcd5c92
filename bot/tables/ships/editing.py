"""Keeping ships: making, editing, resting and deleting them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.imports.faults import explained
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.scene import Revise
from bot.rules.ships.rests import Rest, RestKind
from bot.rules.ships.sheet import Sheet
from bot.rules.step import Step
from bot.rules.visibility.events import Event
from bot.store import ships
from bot.store.ships import SavedShip
from bot.tables.ships import lookup
from bot.tables.ships.lookup import FoundShip, Reference
from bot.tables.steps import Change
from bot.tables.table import Caller
from bot.tables.tables import Tables

MAX_SHIPS = 300
RESTORE_DAYS = 30
RESTORE_SECONDS = RESTORE_DAYS * 24 * 3600


@dataclass(frozen=True, slots=True)
class Changed:
    found_ship: FoundShip
    taken: Change | None = None
    """The change to this channel's encounter, if there was one."""
    saved: bool = True
    """False where only the encounter's copy changed."""


@asynccontextmanager
async def holding(tables: Tables, caller: Caller, seen: FoundShip) -> AsyncIterator[FoundShip]:
    """The ship as it is once nobody else in the server is changing one."""
    async with tables.ships_lock(caller.guild):
        yield await lookup.at(tables, caller, seen.reference)


async def _require_space(tables: Tables, caller: Caller, name: str, keeping: int | None = None) -> None:
    owned = [ship for ship in await ships.own(tables.database, caller.guild, caller.user) if ship.owned]
    others = [ship for ship in owned if ship.id != keeping]
    if any(fold(ship.name) == fold(name) for ship in others):
        raise Refusal(f"You have a ship called {name} already. Rename one of the two, or /ship delete it.")
    if len(others) >= MAX_SHIPS:
        raise Refusal(f"One owner can keep {MAX_SHIPS} ships in a server. Make room with /ship delete.")


async def create(tables: Tables, caller: Caller, sheet: Sheet, *, private: bool) -> FoundShip:
    async with tables.ships_lock(caller.guild):
        await _require_space(tables, caller, sheet.name)
        saved = SavedShip(tables.database.new_id("ships"), caller.guild, caller.user, sheet, private)
        await tables.database.write(*ships.save(saved))
    return await lookup.at(tables, caller, ("saved", saved.id))


def _owned(found_ship: FoundShip, caller: Caller) -> SavedShip | None:
    return found_ship.saved if found_ship.saved and found_ship.saved.owner == caller.user else None


def require_editor(found_ship: FoundShip, user: int) -> None:
    if not found_ship.is_run_by(user):
        raise Refusal(f"Only its owner can edit {found_ship.name}, or the GM where it fights. Ask them.")


async def namesake(tables: Tables, caller: Caller, name: str) -> FoundShip | None:
    for ship in await ships.own(tables.database, caller.guild, caller.user):
        if ship.owned and fold(ship.name) == fold(name):
            return await lookup.at(tables, caller, ("saved", ship.id))
    return None


async def edit(
    tables: Tables,
    caller: Caller,
    seen: FoundShip,
    change: Callable[[Sheet], Sheet],
    private: bool | None = None,
) -> Changed:
    """The owner edits the saved ship, and with it the one that fights here. A GM edits only that one."""
    async with holding(tables, caller, seen) as found_ship:
        saved = _owned(found_ship, caller)
        require_editor(found_ship, caller.user)
        if private is not None and not saved:
            raise Refusal(
                f"Only its owner can make a saved ship private, and {found_ship.name} is not yours."
            )
        with explained():
            sheet = change(saved.sheet if saved else found_ship.fielded[0].sheet)
        statements, taken = [], None
        if saved:
            await _require_space(tables, caller, sheet.name, keeping=saved.id)
            condition = saved.condition.fitted(saved.sheet, sheet)
            hidden = saved.private if private is None else private
            statements = ships.save(replace(saved, sheet=sheet, condition=condition, private=hidden))
        if found_ship.table and any(ship.sheet != sheet for ship in found_ship.fielded):
            async with tables.locked(found_ship.table, caller) as table:
                revision = Revise(tuple(ship.id for ship in found_ship.fielded), sheet)
                taken = await tables.commit(tables.take(table, caller, revision), *statements)
        else:
            await tables.database.write(*statements)
        edited: Reference = found_ship.reference if saved else ("fielded", found_ship.fielded[0].id)
        return Changed(await lookup.at(tables, caller, edited), taken, saved is not None)


async def delete(tables: Tables, caller: Caller, seen: FoundShip) -> None:
    async with holding(tables, caller, seen) as found_ship:
        if (saved := _owned(found_ship, caller)) is None:
            raise Refusal(
                f"Only its owner can delete {found_ship.name}. To take it out of a fight: /encounter remove."
            )
        await tables.database.write(*ships.save(replace(saved, deleted_at=caller.at)))


async def restorable(tables: Tables, caller: Caller) -> list[tuple[str, int]]:
    """Of several with one name, the one deleted last."""
    deleted = await ships.deleted(tables.database, caller.guild, caller.user, caller.at - RESTORE_SECONDS)
    return list({fold(name): (name, id_) for name, id_ in reversed(deleted)}.values())


async def restore(tables: Tables, caller: Caller, typed: str) -> FoundShip:
    async with tables.ships_lock(caller.guild):
        deleted = await restorable(tables, caller)
        saved = await ships.load(tables.database, pick(typed, deleted, "deleted ship")) if deleted else None
        if saved is None:
            raise Refusal(f"You have deleted no ship here in the last {RESTORE_DAYS} days.")
        await _require_space(tables, caller, saved.sheet.name)
        await tables.database.write(*ships.save(replace(saved, deleted_at=None)))
    return await lookup.at(tables, caller, ("saved", saved.id))


async def rest(
    tables: Tables, caller: Caller, seen: FoundShip, kind: RestKind, hull_dice: int
) -> tuple[Encounter, list[Event]]:
    async with holding(tables, caller, seen) as found_ship:
        if found_ship.saved is None or found_ship.fielded:
            raise Refusal(
                f"{found_ship.name} is in this channel's encounter, and a rest comes between fights. "
                "Rest it once that has ended, or ask the GM for /gm heal."
            )
        ship = found_ship.as_ship()
        step = Step(Encounter(ships={ship.id: ship}), RecordedDice(tables.roll))
        play(step, Rest(ship.id, kind, hull_dice), Actor(caller.user))
        # A rest that mends nothing must not count as newer than a fight that the ship is in elsewhere.
        if ship.condition != found_ship.saved.condition:
            await tables.database.write(*ships.save(found_ship.saved.in_condition(ship.condition)))
        return step.encounter, step.events
