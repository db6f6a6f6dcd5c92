"""Keeping ships: making, editing, resting and deleting them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.imports.faults import explained
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import Cup
from bot.rules.scene import Revise
from bot.rules.ships.rests import Rest, RestKind
from bot.rules.ships.sheet import Sheet
from bot.rules.step import Step
from bot.rules.visibility.events import Event
from bot.store import ships
from bot.store.ships import SavedShip
from bot.tables.ships import lookup
from bot.tables.ships.lookup import Berth, Reference
from bot.tables.steps import Taken
from bot.tables.table import Caller
from bot.tables.tables import Tables

MAX_SHIPS = 300
RESTORE_DAYS = 30
RESTORE_SECONDS = RESTORE_DAYS * 24 * 3600


@dataclass(frozen=True, slots=True)
class Changed:
    berth: Berth
    taken: Taken | None = None
    """The change to this channel's encounter, if there was one."""
    saved: bool = True
    """False where only the encounter's copy changed."""


@asynccontextmanager
async def holding(tables: Tables, caller: Caller, seen: Berth) -> AsyncIterator[Berth]:
    """The ship as it is once nobody else in the server is changing one."""
    async with tables.hangar_line(caller.guild):
        yield await lookup.at(tables, caller, seen.reference)


async def _require_space(tables: Tables, caller: Caller, name: str, keeping: int | None = None) -> None:
    owned = [ship for ship in await ships.own(tables.database, caller.guild, caller.user) if ship.owned]
    others = [ship for ship in owned if ship.id != keeping]
    if any(fold(ship.name) == fold(name) for ship in others):
        raise Refusal(f"You have a ship called {name} already. Rename one of the two, or /ship delete it.")
    if len(others) >= MAX_SHIPS:
        raise Refusal(f"One owner can keep {MAX_SHIPS} ships in a server. Make room with /ship delete.")


async def create(tables: Tables, caller: Caller, sheet: Sheet, *, private: bool) -> Berth:
    async with tables.hangar_line(caller.guild):
        await _require_space(tables, caller, sheet.name)
        saved = SavedShip(tables.database.new_id("ships"), caller.guild, caller.user, sheet, private)
        await tables.database.write(*ships.save(saved))
    return await lookup.at(tables, caller, ("saved", saved.id))


def _owned(berth: Berth, caller: Caller) -> SavedShip | None:
    return berth.saved if berth.saved and berth.saved.owner == caller.user else None


def require_editor(berth: Berth, user: int) -> None:
    if not berth.is_run_by(user):
        raise Refusal(f"Only its owner can edit {berth.name}, or the GM where it fights. Ask them.")


async def namesake(tables: Tables, caller: Caller, name: str) -> Berth | None:
    for ship in await ships.own(tables.database, caller.guild, caller.user):
        if ship.owned and fold(ship.name) == fold(name):
            return await lookup.at(tables, caller, ("saved", ship.id))
    return None


async def edit(
    tables: Tables, caller: Caller, seen: Berth, change: Callable[[Sheet], Sheet], private: bool | None = None
) -> Changed:
    """The owner edits the saved ship, and with it the one that fights here. A GM edits only that one."""
    async with holding(tables, caller, seen) as berth:
        saved = _owned(berth, caller)
        require_editor(berth, caller.user)
        if private is not None and not saved:
            raise Refusal(f"Only its owner can make a saved ship private, and {berth.name} is not yours.")
        with explained():
            sheet = change(saved.sheet if saved else berth.fielded[0].sheet)
        statements, taken = [], None
        if saved:
            await _require_space(tables, caller, sheet.name, keeping=saved.id)
            condition = saved.condition.fitted(saved.sheet, sheet)
            hidden = saved.private if private is None else private
            statements = ships.save(replace(saved, sheet=sheet, condition=condition, private=hidden))
        if berth.table and any(ship.sheet != sheet for ship in berth.fielded):
            async with tables.turn_at(berth.table, caller) as table:
                revision = Revise(tuple(ship.id for ship in berth.fielded), sheet)
                taken = await tables.commit(tables.take(table, caller, revision), *statements)
        else:
            await tables.database.write(*statements)
        edited: Reference = berth.reference if saved else ("fielded", berth.fielded[0].id)
        return Changed(await lookup.at(tables, caller, edited), taken, saved is not None)


async def delete(tables: Tables, caller: Caller, seen: Berth) -> None:
    async with holding(tables, caller, seen) as berth:
        if (saved := _owned(berth, caller)) is None:
            raise Refusal(
                f"Only its owner can delete {berth.name}. To take it out of a fight: /encounter remove."
            )
        await tables.database.write(*ships.save(replace(saved, deleted_at=caller.at)))


async def restorable(tables: Tables, caller: Caller) -> list[tuple[str, int]]:
    """Of several with one name, the one deleted last."""
    deleted = await ships.deleted(tables.database, caller.guild, caller.user, caller.at - RESTORE_SECONDS)
    return list({fold(name): (name, id_) for name, id_ in reversed(deleted)}.values())


async def restore(tables: Tables, caller: Caller, typed: str) -> Berth:
    async with tables.hangar_line(caller.guild):
        deleted = await restorable(tables, caller)
        saved = await ships.load(tables.database, pick(typed, deleted, "deleted ship")) if deleted else None
        if saved is None:
            raise Refusal(f"You have deleted no ship here in the last {RESTORE_DAYS} days.")
        await _require_space(tables, caller, saved.sheet.name)
        await tables.database.write(*ships.save(replace(saved, deleted_at=None)))
    return await lookup.at(tables, caller, ("saved", saved.id))


async def rest(
    tables: Tables, caller: Caller, seen: Berth, kind: RestKind, hull_dice: int
) -> tuple[Encounter, list[Event]]:
    async with holding(tables, caller, seen) as berth:
        if berth.saved is None or berth.fielded:
            raise Refusal(
                f"{berth.name} is in this channel's encounter, and a rest comes between fights. "
                "Rest it once that has ended, or ask the GM for /gm heal."
            )
        ship = berth.as_ship()
        step = Step(Encounter(ships={ship.id: ship}), Cup(tables.roll))
        play(step, Rest(ship.id, kind, hull_dice), Actor(caller.user))
        # A rest that mends nothing must not count as newer than a fight that the ship is in elsewhere.
        if ship.condition != berth.saved.condition:
            await tables.database.write(*ships.save(berth.saved.in_condition(ship.condition)))
        return step.encounter, step.events
