"""Finding a ship by name, wherever it is."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from bot.imports.stock import stock_id, stock_ships
from bot.rules.names import fold, matches, pick
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.text import listed
from bot.store import ships
from bot.store.database import Damaged
from bot.store.ships import Listing, SavedShip
from bot.tables.ships.sources import is_itself, original, saved_id, saved_source, stock_source
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

Where = Literal["fielded", "saved", "stock"]
Reference = tuple[Where, int]
"""A ship's id in this channel's encounter, its id in the server, or a stock ship's id."""

EVERYWHERE: tuple[Where, ...] = ("fielded", "saved", "stock")


@dataclass(frozen=True, slots=True)
class FoundShip:
    """A ship as it was found: saved in the server, fielded in this channel, both, or neither (stock)."""

    reference: Reference
    name: str
    sheet: Sheet
    source: str
    finder: int
    """The user who looked it up."""
    aboard: Aboard = field(default_factory=Aboard)
    condition: Condition = field(default_factory=Condition)
    saved: SavedShip | None = None
    table: Table | None = None
    """The encounter that is running in this channel, whether or not the ship is in it."""
    fielded: tuple[Ship, ...] = ()
    """More than one where a GM has copies of it here."""

    @property
    def here(self) -> Ship | None:
        """The very ship in this channel's encounter."""
        return self.fielded[0] if self.reference[0] == "fielded" else None

    @property
    def fights_here(self) -> bool:
        """It is this channel's ship, or a saved one that is in this channel's encounter itself."""
        table = self.table
        return table is not None and (bool(self.here) or any(is_itself(table, ship) for ship in self.fielded))

    @property
    def home(self) -> int | None:
        """The id of the saved ship, deleted or not, whose seats it has. A copy has its own."""
        if self.table and self.here:
            return saved_id(self.here) if is_itself(self.table, self.here) else None
        return self.saved.id if self.saved else None

    @property
    def is_private(self) -> bool:
        return self.saved is not None and self.saved.private

    @property
    def roles(self) -> set[Role]:
        """The finder's. A GM who has only copies of a saved ship is nothing to that ship."""
        return self._roles_of(self.finder)

    def _roles_of(self, user: int) -> set[Role]:
        roles = self.aboard.roles(user)
        if self.saved and self.saved.owner == user:
            roles.add("owner")
        return roles | self.table.roles(user) if self.table and self.fights_here else roles

    def allows(self, act: Act) -> bool:
        return act.allows(self.roles)

    def is_run_by(self, user: int) -> bool:
        return Act.EDIT.allows(self._roles_of(user))

    @property
    def own_member(self) -> Crewmember | None:
        """The finder's place aboard."""
        return next((member for member in self.as_ship().crew if member.user == self.finder), None)

    @property
    def is_open_to_rolls(self) -> bool:
        """Whether the finder may roll for it. A stock ship is anyone's."""
        return self.reference[0] == "stock" or self.allows(Act.ACT)

    def as_ship(self, id_: int = 1) -> Ship:
        """For the rules to roll with outside any encounter."""
        condition = self.condition.fitted(self.sheet, self.sheet)
        return Ship(id_, self.name, self.sheet, condition=condition, aboard=self.aboard)


def own_ship_here(table: Table, user: int) -> int | None:
    """The ship that the user crews or owns, an awaited one first; for a GM, the one that is awaited."""
    view, fleet = table.view(user), table.encounter.ships
    own = [ship for ship in fleet.values() if ship.aboard.includes(user) and ship.status != "removed"]
    awaited = view.awaited()
    candidates = [id_ for id_ in awaited if fleet[id_].aboard.includes(user)]
    if view.gm:
        candidates += sorted(awaited, key=lambda id_: fleet[id_].aboard.has_player)
    candidates += [ship.id for ship in sorted(own, key=lambda ship: ship.status != "fighting")]
    return candidates[0] if candidates else None


def labelled(listings: list[Listing]) -> list[tuple[str, Reference]]:
    """Ships of one name are told apart by number, but for the user's own, which keeps the plain name."""
    counts = Counter(fold(ship.name) for ship in listings)
    own = Counter(fold(ship.name) for ship in listings if ship.owned or ship.crewed)

    def label(ship: Listing) -> str:
        rivals = own if ship.owned or ship.crewed else counts
        return ship.name if rivals[fold(ship.name)] == 1 else f"{ship.name} #{ship.id}"

    return [(label(ship), ("saved", ship.id)) for ship in listings]


def _names_of(ship: Ship) -> set[str]:
    """A copy answers to its name without the number too."""
    return {fold(ship.name), fold(re.sub(r" \d+$", "", ship.name))}


async def candidates(
    tables: Tables, caller: Caller, among: tuple[Where, ...], containing: str = "", limit: int = -1
) -> list[tuple[str, Reference]]:
    """Every name that the user may use. Of two ships that answer to one, the nearer has it plain."""
    found: list[tuple[str, Reference]] = []
    offered: set[tuple[str, str]] = set()
    taken: set[str] = set()

    def offer(name: str, reference: Reference, source: str, suffix: str = "") -> None:
        if (fold(name), source) not in offered:
            found.append((name + suffix if fold(name) in taken else name, reference))
            taken.add(fold(name))

    if "fielded" in among and (table := await tables.running(caller.channel)):
        for name, id_ in table.view(caller.user).names():
            ship = table.encounter.ship_or_lurker(id_)
            found.append((name, ("fielded", id_)))
            taken.update(_names_of(ship))
            if saved_id(ship) is None or is_itself(table, ship):
                offered.add((fold(name), ship.source))
    if "saved" in among and caller.guild:
        wanted = containing.rpartition(" #")[0] or containing
        listings = await ships.visible(tables.database, caller.guild, caller.user, wanted, limit)
        for name, reference in labelled(listings):
            offer(name, reference, saved_source(reference[1]), f" #{reference[1]}")
    if "stock" in among:
        for name in stock_ships():
            offer(name, ("stock", stock_id(name)), stock_source(name), " (stock)")
    return found


async def addable(tables: Tables, caller: Caller, *, gm: bool) -> list[tuple[str, Reference]]:
    """For a menu: the user's own ships and, for a GM, the stock ones and then the rest of the server's."""
    listings = await ships.visible(tables.database, caller.guild, caller.user)
    own, saved = sum(ship.owned or ship.crewed for ship in listings), labelled(listings)
    return [*saved[:own], *await candidates(tables, caller, ("stock",)), *saved[own:]] if gm else saved[:own]


async def find(
    tables: Tables,
    caller: Caller,
    typed: str | None,
    among: tuple[Where, ...] = ("fielded", "saved"),
    *,
    or_original: bool = False,
) -> FoundShip:
    """In a fight, a name means the ship in that fight.

    With `or_original`, a saved ship's name means that to its owner, who would edit it, and not its copies.
    """
    if typed is None:
        return await find_own(tables, caller)
    names = await candidates(tables, caller, among, typed)
    if not any(fold(typed) in fold(name) for name, _ in names):
        # Nothing will match, and the refusal wants every name to choose the nearest from.
        names = await candidates(tables, caller, among)
    if not names:
        raise Refusal("There are no ships here yet. Make one with /ship create.")
    table = await tables.running(caller.channel)
    in_fight = [(name, reference) for name, reference in matches(typed, names) if reference[0] == "fielded"]
    if table and in_fight:
        fleet = {reference: table.encounter.ship_or_lurker(reference[1]) for _, reference in in_fight}
        saved = await _own_original(tables, caller, table, list(fleet.values())) if or_original else None
        if saved and matches(typed, [(saved.sheet.name, saved.id)]):
            return await at(tables, caller, ("saved", saved.id))
        names = [entry for entry in in_fight if fleet[entry[1]].status in PRESENT] or in_fight
    found_ship = await at(tables, caller, pick(typed, names, "ship"))
    return await as_it_fights(tables, caller, found_ship) if "fielded" in among else found_ship


async def _own_original(tables: Tables, caller: Caller, table: Table, copies: list[Ship]) -> SavedShip | None:
    stands_for_it = len(copies) == 1 and (is_itself(table, copies[0]) or table.allows(Act.RUN, caller.user))
    if stands_for_it or len({original(ship) for ship in copies}) > 1:
        return None
    saved = await _kept(tables, caller, saved_id(copies[0]))
    return saved if saved and saved.owner == caller.user else None


async def as_it_fights(tables: Tables, caller: Caller, found_ship: FoundShip) -> FoundShip:
    """To its own people, a saved ship is the one that fights here, or their only lurking copy of it."""
    if found_ship.here is None and found_ship.table and found_ship.is_open_to_rolls:
        for ship in found_ship.fielded:
            if is_itself(found_ship.table, ship) or (ship.lurking and len(found_ship.fielded) == 1):
                return await at(tables, caller, ("fielded", ship.id))
    return found_ship


async def find_own(
    tables: Tables, caller: Caller, *, if_several: str = "Say which ship, with the ship option"
) -> FoundShip:
    """`if_several` is for whatever has no ship option."""
    table = await tables.running(caller.channel)
    if table and (id_ := own_ship_here(table, caller.user)):
        return await at(tables, caller, ("fielded", id_))
    if not caller.guild:
        raise Refusal("Ships are kept in servers. Roll for yours there, or give dice here, as in 1d20+5.")
    own = await ships.own(tables.database, caller.guild, caller.user)
    likely = [ship for ship in own if ship.crewed] or own
    if not likely:
        raise Refusal("You have no ship here. Make one with /ship create, or take a seat with /crew join.")
    if len(likely) > 1:
        raise Refusal(f"{if_several}: {listed((ship.name for ship in likely[:8]), 'or')}.")
    return await as_it_fights(tables, caller, await at(tables, caller, ("saved", likely[0].id)))


async def at(tables: Tables, caller: Caller, reference: Reference) -> FoundShip:
    (where, id_), user = reference, caller.user
    table = await tables.running(caller.channel)
    found = partial(FoundShip, reference=reference, finder=user, table=table)
    if where == "stock":
        for name, sheet in stock_ships().items():
            if stock_id(name) == id_:
                return found(name=name, sheet=sheet, source=stock_source(name))
        raise Refusal("That ship no longer comes with Crosshairs. Choose another.")
    if where == "saved":
        saved = await _kept(tables, caller, id_)
        if saved is None:
            raise Refusal("That ship has been deleted. Its owner can bring it back with /ship restore.")
        return found(
            name=saved.sheet.name,
            sheet=saved.sheet,
            source=saved_source(id_),
            aboard=Aboard(saved.owner, saved.players),
            condition=saved.condition,
            saved=saved,
            fielded=_copies(table, saved_source(id_), user),
        )
    if table is None:
        raise Refusal("The encounter that this ship was in has ended.")
    encounter = table.encounter
    ship = encounter.ship_or_lurker(id_) if table.allows(Act.SEE_ALL, user) else encounter.ship(id_)
    return found(
        name=ship.name,
        sheet=ship.sheet,
        source=original(ship),
        aboard=ship.aboard,
        condition=ship.condition,
        saved=await _stood_for(tables, caller, table, ship),
        fielded=(ship,),
    )


async def _stood_for(tables: Tables, caller: Caller, table: Table, ship: Ship) -> SavedShip | None:
    """The saved ship that it is. To the owner of that, so is their only copy of it."""
    itself = is_itself(table, ship)
    if not itself and _copies(table, original(ship), caller.user) != (ship,):
        return None
    try:
        saved = await _kept(tables, caller, saved_id(ship))
    except Damaged:
        # The encounter has its own copy, which fights on.
        return None
    return saved if itself or (saved and saved.owner == caller.user) else None


async def _kept(tables: Tables, caller: Caller, id_: int | None) -> SavedShip | None:
    saved = await ships.load(tables.database, id_) if id_ else None
    return saved if saved and saved.guild == caller.guild and not saved.deleted_at else None


def _copies(table: Table | None, source: str, user: int) -> tuple[Ship, ...]:
    """Copies are the GM's: whoever owns the original has no hold on them."""
    if table is None:
        return ()
    gm = table.allows(Act.RUN, user)
    return tuple(
        ship
        for ship in (*table.encounter.ships.values(), *table.encounter.lurkers.values())
        if original(ship) == source and ship.status != "removed" and (gm or is_itself(table, ship))
    )
