"""Keeping ships: making, editing and deleting them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.imports.faults import explained
from bot.rules.names import fold
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.revisions import Revise, Revisions
from bot.rules.ships.condition import Condition
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.store import ships
from bot.store.ships import SavedShip
from bot.tables.campaigns import journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.journal import JournalEntry
from bot.tables.changes import Change
from bot.tables.ships import lookup
from bot.tables.ships.found import FoundShip, Reference
from bot.tables.ships.sources import is_itself
from bot.tables.table import Caller
from bot.tables.tables import Tables

MAX_SHIPS = 300
RESTORE_DAYS = 30
RESTORE_SECONDS = RESTORE_DAYS * 24 * 3600

_RENAME = "Rename one of the two, or /ship delete it."


@dataclass(frozen=True, slots=True)
class Changed:
    found_ship: FoundShip
    taken: Change | None = None
    """The change to this channel's encounter, if there was one."""
    saved: bool = True
    """False where only the encounter's copy changed."""
    elsewhere: dict[int, str] = field(default_factory=dict)
    """The other channels where it fights and a seat has changed, with its name in each."""
    entry: JournalEntry | None = None
    """Of its campaign's journal."""


@asynccontextmanager
async def holding(tables: Tables, caller: Caller, seen: FoundShip) -> AsyncIterator[FoundShip]:
    """The ship as it is once nobody else in the server is changing one."""
    async with tables.ships_lock(caller.guild):
        yield await lookup.at(tables, caller, seen.reference)


async def require_space(tables: Tables, caller: Caller, saved: SavedShip, *, if_taken: str = _RENAME) -> None:
    """Among the other ships of its owner, who need not be the caller."""
    fleet = await ships.own(tables.database, caller.guild, saved.owner)
    others, name = [ship for ship in fleet if ship.owned and ship.id != saved.id], saved.sheet.name
    if any(fold(ship.name) == fold(name) for ship in others):
        who = "You have" if saved.owner == caller.user else "That owner has"
        raise Refusal(f"{who} a ship called {name} already. {if_taken}")
    if len(others) >= MAX_SHIPS:
        raise Refusal(f"One owner can keep {MAX_SHIPS} ships in a server. Make room with /ship delete.")


async def require_free_in_party(
    tables: Tables, campaign: Campaign, saved: SavedShip, *, if_taken: str = "Give another name."
) -> None:
    name, party = saved.sheet.name, await tables.campaigns.fleet(campaign, "party")
    if any(each.id != saved.id and fold(each.sheet.name) == fold(name) for each in party):
        raise Refusal(f"The party has a {name} already. {if_taken}")


async def create(
    tables: Tables,
    caller: Caller,
    sheet: Sheet,
    *,
    private: bool,
    if_taken: str = _RENAME,
    condition: Condition | None = None,
) -> FoundShip:
    async with tables.ships_lock(caller.guild):
        saved = SavedShip(0, caller.guild, caller.user, sheet, private)
        saved = replace(saved, condition=condition or saved.condition)
        await require_space(tables, caller, saved, if_taken=if_taken)
        saved = replace(saved, id=tables.database.new_id("ships"))
        await tables.database.write(ships.save(saved))
    return await lookup.at(tables, caller, ("saved", saved.id))


def _edited_for_good(found_ship: FoundShip) -> SavedShip | None:
    """By its owner or, away from a fight, by its campaign's GM."""
    is_between_fights = found_ship.campaign is not None and not found_ship.fights_here
    return found_ship.saved if found_ship.allows(Act.KEEP) or is_between_fights else None


def _require_own_saved(found_ship: FoundShip, *, verb: str, remedy: str) -> SavedShip:
    roles = found_ship.roles if found_ship.saved else set()
    Act.KEEP.require(roles, verb=verb, ship=found_ship.name, remedy=remedy)
    assert found_ship.saved is not None
    return found_ship.saved


def require_editor(found_ship: FoundShip) -> None:
    Act.EDIT.require(found_ship.roles, ship=found_ship.name)


async def namesake(tables: Tables, caller: Caller, name: str) -> FoundShip | None:
    for ship in await ships.own(tables.database, caller.guild, caller.user):
        if ship.owned and fold(ship.name) == fold(name):
            return await lookup.at(tables, caller, ("saved", ship.id))
    return None


def _applied(change: Callable[[Sheet], Sheet], sheets: list[Sheet]) -> dict[str, Sheet]:
    """Each sheet's edited form, by its revision. One that the change does not fit is left out, such as the
    saved sheet when a weapon that the GM fitted for the fight is taken off."""
    edited, refusals = {}, []
    for revision, sheet in {sheet.revision: sheet for sheet in sheets}.items():
        try:
            with explained():
                edited[revision] = change(sheet)
        except Refusal as refusal:
            refusals.append(refusal)
    if not edited:
        raise refusals[0]
    return edited


def _revisions(fielded: tuple[Ship, ...], edited: dict[str, Sheet], name: str | None) -> Revisions | None:
    moves = [
        Revise((ship.id,), sheet, name)
        for ship in fielded
        if (sheet := edited.get(ship.sheet.revision))
        and (sheet != ship.sheet or name not in (None, ship.name))
    ]
    return Revisions(tuple(moves)) if moves else None


async def edit(
    tables: Tables,
    caller: Caller,
    seen: FoundShip,
    change: Callable[[Sheet], Sheet],
    *,
    private: bool | None = None,
    renames: bool = False,
    condition: Condition | None = None,
) -> Changed:
    """The owner edits the saved ship, and with it the one that fights here. A GM edits only that one.

    The change is made to each as it stands, so whatever else sets them apart stays. `renames` says that it
    gives a name, which a ship takes even if it went by another than its sheet's. A `condition` replaces the
    saved ship's.
    """
    async with holding(tables, caller, seen) as found_ship:
        require_editor(found_ship)
        if private is not None:
            _require_own_saved(found_ship, verb="set the privacy of", remedy="")
        saved = _edited_for_good(found_ship)
        fielded = found_ship.fielded if saved or found_ship.here else _itself(found_ship)
        if condition and fielded:
            raise Refusal(f"{found_ship.name} is in this channel's fight, where only the GM sets its damage.")
        edited = _applied(change, [*(ship.sheet for ship in fielded), *([saved.sheet] if saved else [])])
        statements, entry = journal.Saving(())
        if saved and (sheet := edited.get(saved.sheet.revision)):
            hidden = saved.private if private is None else private
            new = replace(
                saved, sheet=sheet, condition=saved.condition.fitted(saved.sheet, sheet), private=hidden
            )
            new = new.in_condition(condition) if condition else new
            await require_space(tables, caller, new)
            campaign = found_ship.campaign
            if campaign and campaign.ships[new.id] == "party" and sheet.name != saved.sheet.name:
                await require_free_in_party(tables, campaign, new)
            statements, entry = await journal.saving(tables, caller, saved, new)
        name = next(iter(edited.values())).name if renames and found_ship.here else None
        taken = None
        if found_ship.table and (move := _revisions(fielded, edited, name)):
            async with tables.locked(found_ship.table, caller) as table:
                taken = await tables.commit(await tables.take(table, caller, move), *statements)
        else:
            await tables.database.write(*statements)
        reference: Reference = found_ship.reference if saved else ("fielded", fielded[0].id)
        return Changed(await lookup.at(tables, caller, reference), taken, saved=bool(statements), entry=entry)


def _itself(found_ship: FoundShip) -> tuple[Ship, ...]:
    return tuple(
        ship for ship in found_ship.fielded if found_ship.table and is_itself(found_ship.table, ship)
    )


async def delete(tables: Tables, caller: Caller, seen: FoundShip) -> None:
    async with holding(tables, caller, seen) as found_ship:
        remedy = "To take it out of a fight: /encounter remove."
        saved = _require_own_saved(found_ship, verb="delete", remedy=remedy)
        saving = await journal.saving(tables, caller, saved, replace(saved, deleted_at=caller.at))
        await tables.database.write(*saving.statements)
