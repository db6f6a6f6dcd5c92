"""Finding a ship by name, wherever it is."""

from functools import partial

from bot.imports.stock import stock_id, stock_ships, stock_source
from bot.rules.names import fold, matches, pick
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.text import listed
from bot.store import ships
from bot.store.database import DamagedRecord
from bot.store.ships import SavedShip
from bot.tables.packs.choosing import packs_here
from bot.tables.ships.found import FoundShip, Reference, Where
from bot.tables.ships.listing import candidates
from bot.tables.ships.sources import is_itself, original, saved_id, saved_source
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

EVERYWHERE: tuple[Where, ...] = ("fielded", "saved", "stock")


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
    matching = matches(typed, names)
    if "saved" in among and not matching:
        await _refuse_private_party_ship(tables, caller, typed)
    if not names:
        raise Refusal("There are no ships here yet. Make one with /ship create.")
    table = await tables.running(caller.channel)
    in_fight = [(name, reference) for name, reference in matching if reference[0] == "fielded"]
    if table and in_fight:
        fleet = {reference: table.encounter.ship_or_lurker(reference[1]) for _, reference in in_fight}
        saved = await _own_original(tables, caller, table, list(fleet.values())) if or_original else None
        if saved and matches(typed, [(saved.sheet.name, saved.id)]):
            return await at(tables, caller, ("saved", saved.id))
        names = [entry for entry in in_fight if fleet[entry[1]].status in PRESENT] or in_fight
    found_ship = await at(tables, caller, pick(typed, names, "ship"))
    return await as_it_fights(tables, caller, found_ship) if "fielded" in among else found_ship


async def _refuse_private_party_ship(tables: Tables, caller: Caller, typed: str) -> None:
    """Its name is no secret in its campaign's channels, where the status and the journal have it."""
    campaign = await tables.campaigns.here(caller)
    party = await tables.campaigns.fleet(campaign, "party") if campaign else []
    for name, _ in matches(typed, [(saved.sheet.name, saved.id) for saved in party if saved.private]):
        raise Refusal(Act.READ.refusal.format(ship=name))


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
    if campaign := await tables.campaigns.here(caller):
        own = [ship for ship in own if campaign.ships.get(ship.id) == "party"] or own
    likely = [ship for ship in own if ship.crewed] or own
    if not likely:
        raise Refusal("You have no ship here. Make one with /ship create, or take a seat with /crew join.")
    if len(likely) > 1:
        raise Refusal(f"{if_several}: {listed((ship.name for ship in likely[:8]), 'or')}.")
    return await as_it_fights(tables, caller, await at(tables, caller, ("saved", likely[0].id)))


async def at(tables: Tables, caller: Caller, reference: Reference) -> FoundShip:
    (where, id_), user = reference, caller.user
    table = await tables.running(caller.channel)
    found = partial(
        FoundShip, reference=reference, finder=user, table=table, packs=await packs_here(tables, caller)
    )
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
            campaign=await tables.campaigns.of_ship(caller.guild, id_),
        )
    if table is None:
        raise Refusal("The encounter that this ship was in has ended.")
    encounter = table.encounter
    ship = encounter.ship_or_lurker(id_) if table.allows(Act.SEE_ALL, user) else encounter.ship(id_)
    saved = await _stood_for(tables, caller, table, ship)
    return found(
        name=ship.name,
        sheet=ship.sheet,
        source=original(ship),
        aboard=ship.aboard,
        condition=ship.condition,
        saved=saved,
        fielded=(ship,),
        campaign=await tables.campaigns.of_ship(caller.guild, saved.id) if saved else None,
    )


async def _stood_for(tables: Tables, caller: Caller, table: Table, ship: Ship) -> SavedShip | None:
    """The saved ship that it is. To the owner of that, so is their only copy of it, but for a draft's."""
    itself = is_itself(table, ship)
    if table.is_draft or (not itself and _copies(table, original(ship), caller.user) != (ship,)):
        return None
    try:
        saved = await _kept(tables, caller, saved_id(ship))
    except DamagedRecord:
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
        for ship in table.encounter.ships_and_lurkers
        if original(ship) == source and ship.status != "removed" and (gm or is_itself(table, ship))
    )
