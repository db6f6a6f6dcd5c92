"""Finding a ship by name, wherever it is."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from bot.imports.stock import stock_ships
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.text import listed
from bot.store import ships
from bot.store.database import Damaged
from bot.store.ships import Listing, SavedShip
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

Where = Literal["fielded", "saved", "stock"]
Reference = tuple[Where, int]
"""A ship's id in this channel's encounter, its id in the server, or its place among the stock ships."""

EVERYWHERE: tuple[Where, ...] = ("fielded", "saved", "stock")


def saved_source(id_: int) -> str:
    return f"saved:{id_}"


def saved_id(source: str) -> int | None:
    kind, _, id_ = source.partition(":")
    return int(id_) if kind == "saved" else None


def stock_source(name: str) -> str:
    return f"stock:{name}"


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

    def is_run_by(self, user: int) -> bool:
        """Its owner, or the GM where it is fielded."""
        if self.saved and self.saved.owner == user:
            return True
        return bool(self.fielded) and self.table is not None and user in self.table.party.gms

    @property
    def own_member(self) -> Crewmember | None:
        """The finder's place aboard."""
        return next((member for member in self.as_ship().crew if member.user == self.finder), None)

    @property
    def is_open_to_rolls(self) -> bool:
        """Whether the finder may roll for it. A stock ship is anyone's."""
        return (
            self.reference[0] == "stock" or self.is_run_by(self.finder) or self.aboard.includes(self.finder)
        )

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


async def candidates(
    tables: Tables, caller: Caller, among: tuple[Where, ...], containing: str = "", limit: int = -1
) -> list[tuple[str, Reference]]:
    """Every name that the user may use. Of two ships with one name, the nearer has it plain."""
    found: list[tuple[str, Reference]] = []
    sources: dict[str, str] = {}

    def offer(name: str, reference: Reference, source: str, suffix: str = "") -> None:
        if fold(name) not in sources:
            sources[fold(name)] = source
            found.append((name, reference))
        elif sources[fold(name)] != source:
            found.append((name + suffix, reference))

    if "fielded" in among and (table := await tables.running(caller.channel)):
        for name, id_ in table.view(caller.user).names():
            offer(name, ("fielded", id_), table.encounter.ship_or_lurker(id_).source)
    if "saved" in among and caller.guild:
        wanted = containing.rpartition(" #")[0] or containing
        listings = await ships.visible(tables.database, caller.guild, caller.user, wanted, limit)
        for name, reference in labelled(listings):
            offer(name, reference, saved_source(reference[1]), f" #{reference[1]}")
    if "stock" in among:
        for index, name in enumerate(stock_ships()):
            offer(name, ("stock", index), stock_source(name), " (stock)")
    return found


async def addable(tables: Tables, caller: Caller, *, gm: bool) -> list[tuple[str, Reference]]:
    """For a menu: the user's own ships and, for a GM, the stock ones and then the rest of the server's."""
    listings = await ships.visible(tables.database, caller.guild, caller.user)
    own, saved = sum(ship.owned or ship.crewed for ship in listings), labelled(listings)
    return [*saved[:own], *await candidates(tables, caller, ("stock",)), *saved[own:]] if gm else saved[:own]


async def find(
    tables: Tables, caller: Caller, typed: str | None, among: tuple[Where, ...] = ("fielded", "saved")
) -> FoundShip:
    if typed is None:
        return await at(tables, caller, await _default(tables, caller))
    names = await candidates(tables, caller, among, typed)
    if not any(fold(typed) in fold(name) for name, _ in names):
        # Nothing will match, and the refusal wants every name to choose the nearest from.
        names = await candidates(tables, caller, among)
    if not names:
        raise Refusal("There are no ships here yet. Make one with /ship create.")
    found_ship = await at(tables, caller, pick(typed, names, "ship"))
    return await as_it_fights(tables, caller, found_ship) if "fielded" in among else found_ship


async def as_it_fights(tables: Tables, caller: Caller, found_ship: FoundShip) -> FoundShip:
    """A saved ship that is itself in this channel's encounter is, to its own people, the one that fights."""
    if found_ship.here is None and found_ship.table and found_ship.is_open_to_rolls:
        for ship in found_ship.fielded:
            if is_itself(found_ship.table, ship):
                return await at(tables, caller, ("fielded", ship.id))
    return found_ship


async def _default(tables: Tables, caller: Caller) -> Reference:
    table = await tables.running(caller.channel)
    if table and (id_ := own_ship_here(table, caller.user)):
        return "fielded", id_
    if not caller.guild:
        raise Refusal("Ships are kept in servers. Roll for yours there, or give dice here, as in 1d20+5.")
    own = await ships.own(tables.database, caller.guild, caller.user)
    likely = [ship for ship in own if ship.crewed] or own
    if len(likely) == 1:
        return "saved", likely[0].id
    if not likely:
        raise Refusal("You have no ship here. Make one with /ship create, or take a seat with /crew join.")
    raise Refusal(
        f"Say which ship, with the ship option: {listed((ship.name for ship in likely[:8]), 'or')}."
    )


async def at(tables: Tables, caller: Caller, reference: Reference) -> FoundShip:
    (where, id_), user = reference, caller.user
    table = await tables.running(caller.channel)
    if where == "stock":
        name, sheet = list(stock_ships().items())[id_]
        return FoundShip(reference, name, sheet, stock_source(name), user, table=table)
    if where == "saved":
        saved = await _kept(tables, caller, id_)
        if saved is None:
            raise Refusal("That ship has been deleted. Its owner can bring it back with /ship restore.")
        source, aboard = saved_source(id_), Aboard(saved.owner, saved.players)
        identity = reference, saved.sheet.name, saved.sheet, source, user
        return FoundShip(*identity, aboard, saved.condition, saved, table, _copies(table, source, user))
    if table is None:
        raise Refusal("The encounter that this ship was in has ended.")
    ship = table.encounter.ship_or_lurker(id_) if user in table.party.gms else table.encounter.ship(id_)
    stands_for_saved = is_itself(table, ship) or _copies(table, ship.source, user) == (ship,)
    try:
        saved = await _kept(tables, caller, saved_id(ship.source)) if stands_for_saved else None
    except Damaged:
        # The encounter has its own copy, which fights on.
        saved = None
    identity = reference, ship.name, ship.sheet, ship.source, user
    return FoundShip(*identity, ship.aboard, ship.condition, saved, table, (ship,))


async def _kept(tables: Tables, caller: Caller, id_: int | None) -> SavedShip | None:
    saved = await ships.load(tables.database, id_) if id_ else None
    return saved if saved and saved.guild == caller.guild and not saved.deleted_at else None


def is_itself(table: Table, ship: Ship) -> bool:
    """The saved ship in person, with its players and its condition, and no copy of it."""
    return ship.id in table.party.versions


def _copies(table: Table | None, source: str, user: int) -> tuple[Ship, ...]:
    """Copies are the GM's: whoever owns the original has no hold on them."""
    if table is None:
        return ()
    gm, fleet = user in table.party.gms, (*table.encounter.ships.values(), *table.encounter.lurkers.values())
    return tuple(
        ship
        for ship in fleet
        if ship.source == source and ship.status != "removed" and (gm or is_itself(table, ship))
    )
