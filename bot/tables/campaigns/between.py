"""Between fights: saved ships laid out as an encounter with no round, so that the same moves play on them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play as play_move
from bot.rules.features.loadout import loadout_of
from bot.rules.gm.moves import Expose, Reveal, SetCrosshairs, SetInitiative, SetSide
from bot.rules.gm.tactics import SetTactics
from bot.rules.moves import fields_of, move_from
from bot.rules.outfitting.bills import Price, refit_price
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.actions import Action
from bot.rules.ships.crew import Aboard
from bot.rules.ships.jumps import Jump
from bot.rules.ships.rests import Rest
from bot.rules.ships.ship import ALLIES, ENEMIES, Ship
from bot.rules.speech import speak
from bot.rules.step import Move, Step
from bot.rules.visibility.view import View
from bot.store import campaigns, packs, ships
from bot.store import journal as entries
from bot.store.journal import EntryRow
from bot.store.ships import SavedShip
from bot.tables import log
from bot.tables.campaigns import counters, journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.journal import Bill, JournalEntry, Terms
from bot.tables.crew_names import CrewNames
from bot.tables.pacing import Pace
from bot.tables.replays import D20, Replay
from bot.tables.ships import access, editing
from bot.tables.ships.found import FoundShip
from bot.tables.steps import compile_features
from bot.tables.table import Caller, Party, Table
from bot.tables.tables import Stale, Tables

_OF_A_FIGHT_ALONE = Expose, Reveal, SetCrosshairs, SetInitiative, SetSide, SetTactics
_NOT_KEPT = (
    "That would change nothing that a ship keeps between fights: its Hull, shields, dice, "
    "ammunition, systems, counters, effects and temporary points."
)


def _as_ship(saved: SavedShip, side: str = ALLIES) -> Ship:
    """It has the saved ship's id."""
    ship = Ship(saved.id, saved.sheet.name, saved.sheet, side, aboard=Aboard(saved.owner, saved.players))
    ship.take_on(saved.condition, between_fights=True)
    ship.status = "fighting" if ship.hull else "disabled"
    return ship


async def laid_out(tables: Tables, caller: Caller, campaign: Campaign, fleet: list[SavedShip]) -> Table:
    settings = campaign.settings.model_copy(update={"enemy_stats": "hidden"})
    versions = await packs.versions(tables.database, campaign.guild, settings.packs, settings.gambits)
    encounter = Encounter(phase="between", rules=settings, packs=versions)
    names = campaign.names(fleet)
    for saved in fleet:
        ship = _as_ship(saved, ALLIES if campaign.ships[saved.id] == "party" else ENEMIES)
        if ship.side == ENEMIES:
            # Whatever is told of it is then kept from the players, as a lurker's doings are.
            ship.lurking, ship.aboard.gms = True, tuple(ship.aboard.people)
        ship.name = names[ship.id]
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
    return await laid_out(tables, caller, campaign, await tables.campaigns.known_fleet(campaign, caller.user))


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


def _price(move: Rest | Jump, ship: Ship) -> Price | None:
    if isinstance(move, Jump):
        return move.price(ship.sheet)
    return refit_price(ship) if move.kind == "refit" else None


async def _require_fuel(tables: Tables, campaign: Campaign, ship: Ship, price: Price) -> None:
    for offer in await counters.offers_for(tables, campaign, ship.name, price):
        if offer.unit == "fuel" and not (offer.is_affordable or offer.counter.private):
            raise Refusal(
                f"That jump takes {price.fuel} fuel, and {offer.counter.name} stands at "
                f"{offer.counter.value:,}. Make a shorter one, or have the GM refuel with /counter add."
            )


def _keep_secret(step: Step, *, is_secret: bool) -> None:
    """An event that names no ship follows from the last that did. `is_secret` goes for those before any."""
    for event in step.events:
        if named := [part for part in event.parts if isinstance(part, Ship)]:
            is_secret = any(ship.lurking for ship in named)
        event.public = event.public and not is_secret


def _named_by(move: Move, encounter: Encounter) -> list[Ship]:
    fields = fields_of(move)
    ids = (fields.get("ship"), fields.get("target"), *fields.get("ships", ()), *fields.get("others", ()))
    return [encounter.ships[id_] for id_ in ids if id_ in encounter.ships]


async def _compile_for(table: Table, named: list[Ship]) -> None:
    """One at a time. The party's features reach one another's ships, and a recurring ship is by itself."""
    encounter = table.encounter
    with_party = any(ship.side == ALLIES for ship in named)
    party = [ship for ship in encounter.ships.values() if with_party and ship.side == ALLIES]
    await Pace(table.guild).collect(loadout_of(encounter, ship) for ship in (*named, *party))


def reroll_key(identity: str) -> str:
    """Rerolls are counted with a ship's uses, and so last until the next fight."""
    return f"reroll::{identity}"


@dataclass(frozen=True)
class Played:
    """A move between fights that has been worked out, and is not yet written down."""

    campaign: Campaign
    fleet: list[SavedShip]
    move: Move
    replay: Replay
    step: Step

    @cached_property
    def changes(self) -> list[ShipChange]:
        parts, played = self.campaign.ships, self.step.encounter.ships
        return [
            ShipChange(Member(saved, parts[saved.id]), Member(saved.in_condition(wear), parts[saved.id]))
            for saved in self.fleet
            if (wear := played[saved.id].wear(between_fights=True)) != saved.condition
        ]

    def entry(
        self, tables: Tables, caller: Caller, terms: Terms, replacing: EntryRow | None = None
    ) -> JournalEntry:
        step, names = self.step, CrewNames(self.campaign.guild)
        aboard = next((each for each in self.fleet if each.id == fields_of(self.move).get("ship")), None)
        # A Reroll under a public entry must not tell of a recurring ship's dice.
        rolls = [
            D20.model_validate(roll, from_attributes=True)
            for roll in step.rolls
            if step.is_secret or self.campaign.ships[roll.ship] == "party"
        ]
        if rolls and not step.revealed:
            faces = step.dice.kept | step.dice.faces
            terms.replay = self.replay.model_copy(update={"faces": faces, "rolls": rolls})
            left = (*([aboard] if aboard else []), *(change.new.saved for change in self.changes))
            terms.versions = {saved.id: saved.version for saved in left}
        return journal.draft(
            tables,
            caller,
            self.campaign,
            list(log.lines_of(step, 0, names.mark)),
            changes=self.changes,
            aboard=aboard,
            terms=terms,
            names=names,
            replacing=replacing,
        )


async def worked_out(
    table: Table, campaign: Campaign, fleet: list[SavedShip], replay: Replay, roll: RollDie
) -> Played:
    """`table` is the `fleet` laid out, and is used up."""
    encounter, move = table.encounter, move_from(replay.tag, replay.move, {})
    named = _named_by(move, encounter)
    await _compile_for(table, named)
    step = Step(encounter, RecordedDice(roll, replay.faces, replay.rerolled))
    if replay.say:
        speak(step, encounter.ship(replay.move["ship"]), replay.actor, replay.say)
    play_move(step, move, replay.actor)
    for id_, identity in replay.spent:
        used, key = encounter.ships[id_].counters, reroll_key(identity)
        used[key] = used.get(key, 0) + 1
    _keep_secret(step, is_secret=all(ship.lurking for ship in named))
    return Played(campaign, fleet, move, replay, step)


async def play(
    tables: Tables, caller: Caller, campaign_id: int | None, move: Move, say: str = ""
) -> JournalEntry:
    if isinstance(move, _OF_A_FIGHT_ALONE):
        raise Refusal(_NOT_KEPT)
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
        if (done := await entries.by_key(tables.database, campaign.id, caller.key)) and not done.undone:
            raise Stale("You have done that already, and it counted once.")
        fleet = await tables.campaigns.known_fleet(campaign, caller.user)
        table = await laid_out(tables, caller, campaign, fleet)
        replay, bill = (
            Replay(tag=move.tag, move=fields_of(move), actor=table.actor(caller.user), say=say),
            None,
        )
        if isinstance(move, Rest | Jump):
            move.plan(table.encounter, replay.actor)
            ship = table.encounter.ship(move.ship)
            if ship.side == ALLIES and (price := _price(move, ship)):
                await _require_fuel(tables, campaign, ship, price)
                bill = Bill(ship=ship.id, price=price)
        played = await worked_out(table, campaign, fleet, replay, tables.roll)
        for change in played.changes:
            await access.require_ashore(tables, change.old.saved)
        if not (played.changes or played.step.dice.drawn or isinstance(move, Rest | Jump | Action)):
            raise Refusal(_NOT_KEPT)
        after = await campaigns.newest_fight(tables.database, campaign.id) if played.step.rolls else 0
        entry = played.entry(tables, caller, Terms(bill=bill, after=after))
        await tables.database.write(*entry.statements)
        return entry


async def play_for(
    tables: Tables, caller: Caller, seen: FoundShip, move: Callable[[int], Move]
) -> JournalEntry | Step:
    """A rest or a jump, which needs no campaign. `move` is given the ship's id.

    Only a campaign's ship has a journal, so for any other this gives the step itself.
    """
    if seen.saved is None or seen.fights_here or (seen.fielded and not seen.campaign):
        raise Refusal(
            f"{seen.name} is in this channel's encounter, and a rest or a jump comes between fights. "
            "Do it once that has ended, or ask the GM for /gm heal."
        )
    if seen.campaign:
        is_its_people = seen.aboard.includes(caller.user) and not seen.campaign.is_run_by(caller.user)
        if is_its_people and seen.campaign.ships[seen.saved.id] == "recurring":
            raise Refusal(
                f"{seen.name} recurs in {seen.campaign.name}, whose GM looks after it between fights. "
                "Its owner can take it out with /campaign leave."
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
