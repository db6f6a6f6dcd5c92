"""Between fights: saved ships laid out as an encounter with no round, so that the same moves play on them."""

from collections.abc import Callable

from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play as play_move
from bot.rules.outfitting.bills import Price, refit_price
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.actions import Action
from bot.rules.ships.crew import Aboard
from bot.rules.ships.jumps import Jump
from bot.rules.ships.rests import Rest
from bot.rules.ships.ship import ALLIES, ENEMIES, Ship
from bot.rules.step import Move, Step
from bot.rules.visibility.view import View
from bot.store import journal as entries
from bot.store import packs, ships
from bot.store.ships import SavedShip
from bot.tables import log
from bot.tables.campaigns import counters, journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.journal import Bill, Entry, Terms
from bot.tables.crew_names import CrewNames
from bot.tables.ships import access, editing
from bot.tables.ships.found import FoundShip
from bot.tables.steps import compile_features
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Stale, Tables


def _as_ship(saved: SavedShip, side: str = ALLIES) -> Ship:
    """It has the saved ship's id."""
    ship = Ship(saved.id, saved.sheet.name, saved.sheet, side, aboard=Aboard(saved.owner, saved.players))
    ship.take_on(saved.condition, between_fights=True)
    ship.status = "fighting" if ship.hull else "disabled"
    return ship


async def _laid_out(tables: Tables, caller: Caller, campaign: Campaign, fleet: list[SavedShip]) -> Table:
    settings = campaign.settings.model_copy(update={"enemy_stats": "hidden"})
    versions = await packs.versions(tables.database, campaign.guild, settings.packs, settings.gambits)
    encounter = Encounter(phase="between", rules=settings, packs=versions)
    for saved in fleet:
        ship = _as_ship(saved, ALLIES if campaign.ships[saved.id] == "party" else ENEMIES)
        if ship.side == ENEMIES:
            # Whatever is told of it is then kept from the players, as a lurker's doings are.
            ship.lurking, ship.aboard.gms = True, tuple(ship.aboard.people)
        if any(other.name == ship.name for other in encounter.ships.values()):
            ship.name += f" #{ship.id}"
        encounter.ships[ship.id] = ship
    return Table(
        id=-campaign.id,
        guild=campaign.guild,
        channel=caller.channel,
        name=campaign.name,
        party=Party(gms=campaign.gms, settings=settings, campaign=campaign.id),
        encounter=encounter,
        snapshot=b"",
        sheets={},
        packs=versions,
    )


async def table_of(tables: Tables, caller: Caller, campaign: Campaign) -> Table:
    """It is never stored. Its id is the campaign's, negated, which no encounter has."""
    return await _laid_out(
        tables, caller, campaign, await tables.campaigns.known_fleet(campaign, caller.user)
    )


async def view_of(tables: Tables, caller: Caller, campaign: Campaign) -> View:
    table = await table_of(tables, caller, campaign)
    await compile_features(table)
    return table.view(caller.user)


async def table_here(tables: Tables, caller: Caller) -> Table:
    """The running encounter, or else this channel's campaign."""
    if table := await tables.running(caller.channel):
        return table
    campaign = await tables.campaigns.here(caller)
    return await (table_of(tables, caller, campaign) if campaign else tables.required(caller.channel))


def _price(move: Move, encounter: Encounter) -> tuple[Ship, Price] | None:
    if isinstance(move, Jump):
        return (ship := encounter.ship(move.ship)), move.price(ship.sheet)
    if isinstance(move, Rest) and move.kind == "refit":
        return (ship := encounter.ship(move.ship)), refit_price(ship)
    return None


async def _require_fuel(tables: Tables, campaign: Campaign, ship: Ship, price: Price) -> None:
    for offer in await counters.offers_for(tables, campaign, ship.name, price):
        if offer.unit == "fuel" and not (offer.is_affordable or offer.counter.private):
            raise Refusal(
                f"That jump takes {price.fuel} fuel, and {offer.counter.name} stands at "
                f"{offer.counter.value:,}. Make a shorter one, or have the GM refuel with /counter add."
            )


def _keep_secret(step: Step) -> None:
    """An event that names no ship follows from the last that did."""
    is_secret = False
    for event in step.events:
        if named := [part for part in event.parts if isinstance(part, Ship)]:
            is_secret = any(ship.lurking for ship in named)
        event.public = event.public and not is_secret


def _changes(campaign: Campaign, fleet: list[SavedShip], played: Encounter) -> list[ShipChange]:
    return [
        ShipChange(Member(saved, part := campaign.ships[saved.id]), Member(saved.in_condition(wear), part))
        for saved in fleet
        if (wear := played.ships[saved.id].wear(between_fights=True)) != saved.condition
    ]


async def play(tables: Tables, caller: Caller, campaign_id: int | None, move: Move) -> Entry:
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
        if (done := await entries.by_key(tables.database, campaign.id, caller.key)) and not done.undone:
            raise Stale("You have done that already, and it counted once.")
        fleet = await tables.campaigns.known_fleet(campaign, caller.user)
        table = await _laid_out(tables, caller, campaign, fleet)
        encounter, actor = table.encounter, table.actor(caller.user)
        await compile_features(table)
        move.plan(encounter, actor)
        bill = None
        if (priced := _price(move, encounter)) and priced[0].side == ALLIES:
            await _require_fuel(tables, campaign, *priced)
            bill = Bill(ship=priced[0].id, price=priced[1])
        step = Step(encounter, RecordedDice(tables.roll))
        play_move(step, move, actor)
        changes = _changes(campaign, fleet, encounter)
        for change in changes:
            await access.require_ashore(tables, change.old.saved)
        if not (changes or step.dice.drawn or isinstance(move, Rest | Jump | Action)):
            raise Refusal(
                "That would change nothing that a ship keeps between fights: its Hull, shields, dice, "
                "ammunition, systems, counters and effects."
            )
        _keep_secret(step)
        names = CrewNames(campaign.guild)
        entry = journal.draft(
            tables,
            caller,
            campaign,
            list(log.lines_of(step, 0, names.mark)),
            changes=changes,
            aboard=next((saved for saved in fleet if saved.id == getattr(move, "ship", None)), None),
            terms=Terms(bill=bill),
            names=names,
        )
        await tables.database.write(*entry.statements)
        return entry


async def play_for(
    tables: Tables, caller: Caller, seen: FoundShip, move: Callable[[int], Move]
) -> Entry | Step:
    """A rest or a jump, which needs no campaign. `move` is given the ship's id.

    Only a campaign's ship has a journal, so for any other this gives the step itself.
    """
    if seen.saved is None or seen.fights_here or (seen.fielded and not seen.campaign):
        raise Refusal(
            f"{seen.name} is in this channel's encounter, and a rest or a jump comes between fights. "
            "Do it once that has ended, or ask the GM for /gm heal."
        )
    if seen.campaign:
        is_former_gm = seen.saved.owner == caller.user and not seen.campaign.is_run_by(caller.user)
        if is_former_gm and seen.campaign.ships[seen.saved.id] == "recurring":
            raise Refusal(
                f"{seen.name} recurs in {seen.campaign.name}, whose GM looks after it between fights. "
                "Take it out with /campaign leave."
            )
        return await play(tables, caller, seen.campaign.id, move(seen.saved.id))
    async with editing.holding(tables, caller, seen) as found_ship:
        if (saved := found_ship.saved) is None or found_ship.campaign:
            raise Stale(f"{seen.name} has just changed, so nothing was done. Try again.")
        ship = _as_ship(saved)
        encounter = Encounter(phase="between", ships={ship.id: ship}, packs=found_ship.packs)
        step = Step(encounter, RecordedDice(tables.roll))
        play_move(step, move(ship.id), Actor(caller.user))
        # A rest that mends nothing must not count as newer than a fight that the ship is in elsewhere.
        if (wear := ship.wear(between_fights=True)) != saved.condition:
            await tables.database.write(ships.save(saved.in_condition(wear)))
        return step
