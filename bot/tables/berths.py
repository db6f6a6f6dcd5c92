"""Finding a ship by name, wherever it is, and who may read its sheet."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from bot.imports.stock import stock_ships
from bot.rules.condition import Condition
from bot.rules.crew import Aboard
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.rules.ship import Ship
from bot.rules.text import listed
from bot.rules.view import View, sides_of
from bot.store import encounters, ships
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
class Berth:
    """A ship as it was found: saved in the server, fielded in this channel, both, or neither (stock)."""

    reference: Reference
    name: str
    sheet: Sheet
    source: str
    aboard: Aboard = field(default_factory=Aboard)
    condition: Condition = field(default_factory=Condition)
    saved: SavedShip | None = None
    table: Table | None = None
    """The encounter that is running in this channel, whether or not the ship is in it."""
    fielded: tuple[Ship, ...] = ()
    """More than one where it has copies here."""

    @property
    def here(self) -> Ship | None:
        """The very ship in this channel's encounter."""
        return self.fielded[0] if self.reference[0] == "fielded" else None

    def is_run_by(self, user: int) -> bool:
        """Its owner, or the GM where it is fielded."""
        if self.saved and self.saved.owner == user:
            return True
        return bool(self.fielded) and self.table is not None and user in self.table.party.gms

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


def _labelled(listings: list[Listing]) -> list[tuple[str, Reference]]:
    """Ships of one name are told apart by number, but for the user's own, which keeps the plain name."""
    counts = Counter(fold(ship.name) for ship in listings)
    own = Counter(fold(ship.name) for ship in listings if ship.owned or ship.crewed)
    return [
        (
            ship.name
            if counts[fold(ship.name)] == 1 or ((ship.owned or ship.crewed) and own[fold(ship.name)] == 1)
            else f"{ship.name} #{ship.id}",
            ("saved", ship.id),
        )
        for ship in listings
    ]


async def candidates(
    tables: Tables, caller: Caller, among: tuple[Where, ...], containing: str = "", limit: int = -1
) -> list[tuple[str, Reference]]:
    """Every name that the user may use. Where two are the same, the nearer ship has it."""
    found: list[tuple[str, Reference]] = []
    if "fielded" in among and (table := await tables.running(caller.channel)):
        found += [(name, ("fielded", id_)) for name, id_ in table.view(caller.user).names()]
    if "saved" in among and caller.guild:
        wanted = containing.rpartition(" #")[0] or containing
        found += _labelled(await ships.visible(tables.database, caller.guild, caller.user, wanted, limit))
    if "stock" in among:
        found += [(name, ("stock", index)) for index, name in enumerate(stock_ships())]
    nearest: dict[str, tuple[str, Reference]] = {}
    for entry in found:
        nearest.setdefault(fold(entry[0]), entry)
    return list(nearest.values())


async def addable(tables: Tables, caller: Caller, *, gm: bool) -> list[tuple[str, Reference]]:
    """For a menu: the user's own ships and, for a GM, the stock ones and then the rest of the server's."""
    listings = await ships.visible(tables.database, caller.guild, caller.user)
    own, saved = sum(ship.owned or ship.crewed for ship in listings), _labelled(listings)
    return [*saved[:own], *await candidates(tables, caller, ("stock",)), *saved[own:]] if gm else saved[:own]


async def find(
    tables: Tables, caller: Caller, typed: str | None, among: tuple[Where, ...] = ("fielded", "saved")
) -> Berth:
    if typed is None:
        return await at(tables, caller, await _default(tables, caller))
    names = await candidates(tables, caller, among, typed)
    if not any(fold(typed) in fold(name) for name, _ in names):
        # Nothing will match, and the refusal wants every name to choose the nearest from.
        names = await candidates(tables, caller, among)
    if not names:
        raise Refusal("There are no ships here yet. Make one with /ship create.")
    return await at(tables, caller, pick(typed, names, "ship"))


async def _default(tables: Tables, caller: Caller) -> Reference:
    table = await tables.running(caller.channel)
    if table and (id_ := own_ship_here(table, caller.user)):
        return "fielded", id_
    own = await ships.own(tables.database, caller.guild, caller.user)
    likely = [ship for ship in own if ship.crewed] or own
    if len(likely) == 1:
        return "saved", likely[0].id
    if not likely:
        raise Refusal("You have no ship here. Make one with /ship create, or take a seat with /crew join.")
    raise Refusal(
        f"Say which ship, with the ship option: {listed((ship.name for ship in likely[:8]), 'or')}."
    )


async def at(tables: Tables, caller: Caller, reference: Reference) -> Berth:
    where, id_ = reference
    table = await tables.running(caller.channel)
    if where == "stock":
        name, sheet = list(stock_ships().items())[id_]
        return Berth(reference, name, sheet, stock_source(name), table=table)
    if where == "saved":
        saved = await ships.load(tables.database, id_)
        if saved is None or saved.deleted_at or saved.guild != caller.guild:
            raise Refusal("That ship has been deleted. Its owner can bring it back with /ship restore.")
        aboard, source = Aboard(saved.owner, saved.players), saved_source(id_)
        copies = _copies(table, source, caller.user)
        return Berth(
            reference, saved.sheet.name, saved.sheet, source, aboard, saved.condition, saved, table, copies
        )
    if table is None:
        raise Refusal("The encounter that this ship was in has ended.")
    gm = caller.user in table.party.gms
    ship = table.encounter.ship_or_lurker(id_) if gm else table.encounter.ship(id_)
    saved = None
    if (original := saved_id(ship.source)) and _copies(table, ship.source, caller.user) == (ship,):
        saved = await ships.load(tables.database, original)
    saved = None if saved and saved.deleted_at else saved
    return Berth(
        reference, ship.name, ship.sheet, ship.source, ship.aboard, ship.condition, saved, table, (ship,)
    )


def _copies(table: Table | None, source: str, user: int) -> tuple[Ship, ...]:
    if table is None:
        return ()
    lurkers = table.encounter.lurkers.values() if user in table.party.gms else ()
    fleet = (*table.encounter.ships.values(), *lurkers)
    return tuple(ship for ship in fleet if ship.source == source and ship.status != "removed")


async def fights_of(tables: Tables, caller: Caller, berth: Berth) -> list[tuple[Table, Ship]]:
    """Every place in the server where it is fielded. A lurker is not among them, as that would be a trace."""
    if berth.table and berth.here and not berth.saved:
        return [(berth.table, berth.here)]
    found = []
    for channel in await encounters.channels_fielding(tables.database, caller.guild, berth.source):
        table = await tables.running(channel)
        # Stock ships are everyone's, so a fight keeps one only from those who are part of it.
        if table and (berth.saved or channel == caller.channel or sides_of(table.encounter, caller.user)):
            fleet = table.encounter.ships.values()
            found += [
                (table, ship) for ship in fleet if ship.source == berth.source and ship.status != "removed"
            ]
    return found


def _is_revealed(view: View, ship: Ship) -> bool:
    return view.knows(ship.id) and (bool(ship.probed_by) or view.rules.enemy_stats == "open")


async def why_closed(tables: Tables, caller: Caller, berth: Berth) -> str | None:
    """Why this user may not read its sheet."""
    if berth.is_run_by(caller.user) or berth.aboard.includes(caller.user):
        return None
    if berth.table and berth.here and _is_revealed(berth.table.view(caller.user), berth.here):
        return None
    if any(
        not table.view(caller.user).knows(ship.id) for table, ship in await fights_of(tables, caller, berth)
    ):
        return f"{berth.name} is fielded against you, so its sheet is closed. The Probe action opens it."
    if berth.saved and berth.saved.private:
        return f"{berth.name} is private. Its owner can change that with /ship edit."
    return None


async def require_readable(tables: Tables, caller: Caller, berth: Berth) -> Berth:
    if obstacle := await why_closed(tables, caller, berth):
        raise Refusal(obstacle)
    return berth


async def _is_kept_from_players(tables: Tables, caller: Caller, berth: Berth) -> bool:
    return any(not table.public().knows(ship.id) for table, ship in await fights_of(tables, caller, berth))


async def is_public(tables: Tables, caller: Caller, berth: Berth) -> bool:
    """Whether a message that anyone can read may hold its figures."""
    return not (berth.saved and berth.saved.private) and not await _is_kept_from_players(
        tables, caller, berth
    )


async def require_shareable(tables: Tables, caller: Caller, berth: Berth) -> None:
    if (berth.here and berth.here.lurking) or await _is_kept_from_players(tables, caller, berth):
        raise Refusal(
            f"{berth.name} is fielded against players, and sharing would show them its figures. "
            "The GM can open every sheet with /encounter settings enemy_stats."
        )
    if berth.saved and berth.saved.private and berth.saved.owner != caller.user:
        raise Refusal(f"{berth.name} is private, so only its owner can share it.")
