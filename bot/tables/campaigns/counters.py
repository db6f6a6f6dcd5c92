"""A campaign's counters, and paying from them."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.names import fold, pick
from bot.rules.outfitting.bills import Price, days_of
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.rules.text import escape
from bot.store import counters as stored
from bot.store import journal as entries
from bot.store import ships
from bot.store.counters import Counter
from bot.store.ships import SavedShip
from bot.tables.campaigns import journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.journal import JournalEntry, Terms
from bot.tables.campaigns.keeping import holding
from bot.tables.table import Caller
from bot.tables.tables import Tables

MAX_COUNTERS = 40
MAX_VALUE = 10**12
UNITS = ("credits", "fuel", "days", "hours")
"""The names of the counters that a price is offered to."""


class Offer(NamedTuple):
    of: str
    unit: str
    counter: Counter
    amount: int
    """What it adds: time goes up, and the rest go down."""

    @property
    def is_affordable(self) -> bool:
        return self.amount > 0 or self.counter.value + self.amount >= 0


async def known_to(tables: Tables, campaign: Campaign, user: int) -> list[Counter]:
    found = await stored.of_campaign(tables.database, campaign.id)
    return [each for each in found if not each.private or campaign.is_run_by(user)]


def reading(counter: Counter) -> str:
    return f"{counter.value:,}" + ("" if counter.maximum is None else f"/{counter.maximum:,}")


def moved(counter: Counter, amount: int) -> Counter:
    value = counter.value + amount
    if counter.maximum is not None:
        return counter._replace(value=max(0, min(counter.maximum, value)))
    if abs(value) > MAX_VALUE:
        raise Refusal(f"A counter holds up to {MAX_VALUE:,} either way, and that would make {value:,}.")
    return counter._replace(value=value)


def _words(old: Counter | None, new: Counter) -> str:
    name = f"**{escape(new.name)}**"
    # What it was while it was the GM's own stays theirs.
    if old is None or old.private != new.private or old.value == new.value:
        return f"{name}: {reading(new)}"
    full = ", and it is **full**" if new.value == new.maximum else ""
    return f"{name}: {old.value:,} → {reading(new)} ({new.value - old.value:+,}){full}"


async def _record(
    tables: Tables,
    caller: Caller,
    campaign: Campaign,
    old: Counter | None,
    new: Counter,
    why: str,
    aboard: SavedShip | None = None,
) -> JournalEntry:
    said = journal.line(_words(old, new) + (f" · {escape(why)}" if why else ""), secret=new.private)
    entry = journal.draft(tables, caller, campaign, [said], terms=Terms(counter=(old, new)), aboard=aboard)
    await tables.database.write(stored.put(campaign.id, new), *entry.statements)
    return entry


async def _named(tables: Tables, caller: Caller, campaign: Campaign, typed: str) -> Counter:
    campaign.require_gm(caller.user)
    if not (kept := await stored.of_campaign(tables.database, campaign.id)):
        raise Refusal(f"{campaign.name} has no counters yet. Make one with /counter set.")
    return pick(typed, ((each.name, each) for each in kept), "counter")


async def set_to(
    tables: Tables,
    caller: Caller,
    name: str,
    value: int,
    *,
    maximum: int | None,
    private: bool | None,
    why: str,
) -> JournalEntry:
    """What is None stays as it was, and a `maximum` of 0 takes that away."""
    async with holding(tables, caller) as campaign:
        campaign.require_gm(caller.user)
        kept = await stored.of_campaign(tables.database, campaign.id)
        old = next((each for each in kept if fold(each.name) == fold(name)), None)
        if old is None and len(kept) >= MAX_COUNTERS:
            raise Refusal(f"A campaign keeps {MAX_COUNTERS} counters. Make room with /counter remove.")
        was = old or Counter(name, 0)
        new = Counter(
            was.name,
            value,
            maximum=was.maximum if maximum is None else maximum or None,
            private=was.private if private is None else private,
        )
        if moved(new, 0) != new:
            raise Refusal(
                f"{new.name} runs from 0 to {new.maximum:,}. Give such a value, or another maximum."
            )
        return await _record(tables, caller, campaign, old, new, why)


async def add(tables: Tables, caller: Caller, typed: str, amount: int, why: str) -> JournalEntry:
    async with holding(tables, caller) as campaign:
        old = await _named(tables, caller, campaign, typed)
        if (new := moved(old, amount)) == old:
            raise Refusal(f"That would leave {old.name} as it is, at {reading(old)}.")
        return await _record(tables, caller, campaign, old, new, why)


async def remove(tables: Tables, caller: Caller, typed: str) -> JournalEntry:
    async with holding(tables, caller) as campaign:
        old = await _named(tables, caller, campaign, typed)
        said = journal.line(f"**{escape(old.name)}** is no longer counted.", secret=old.private)
        entry = journal.draft(tables, caller, campaign, [said], terms=Terms(counter=(old, None)))
        await tables.database.write(stored.drop(campaign.id, old.name), *entry.statements)
        return entry


async def offers_for(tables: Tables, campaign: Campaign, ship: str, price: Price) -> list[Offer]:
    """A ship's own counter, such as "Heron fuel", comes before the party's."""
    kept = {fold(each.name): each for each in await stored.of_campaign(tables.database, campaign.id)}
    amounts = (-price.credits, -price.fuel, days_of(price.hours), price.hours)
    return [
        Offer(price.of, unit, counter, amount)
        for unit, amount in zip(UNITS, amounts, strict=True)
        if amount and (counter := kept.get(fold(f"{ship} {unit}")) or kept.get(unit))
    ]


def payment_key(entry: JournalEntry, unit: str) -> str:
    return f"{entry.row.key}/{unit}"


async def _billed(tables: Tables, entry: JournalEntry) -> SavedShip | None:
    bill = entry.terms.bill
    return await ships.load(tables.database, bill.ship) if bill and not entry.row.undone else None


async def unpaid(tables: Tables, entry: JournalEntry) -> list[Offer]:
    bill, saved = entry.terms.bill, await _billed(tables, entry)
    if bill is None or saved is None:
        return []
    found = []
    for offer in await offers_for(tables, entry.campaign, saved.sheet.name, bill.price):
        paid = await entries.by_key(tables.database, entry.campaign.id, payment_key(entry, offer.unit))
        if paid is None or paid.undone:
            found.append(offer)
    return found


async def pay(tables: Tables, caller: Caller, campaign_id: int, key: str, unit: str) -> JournalEntry:
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.on_record(caller.guild, campaign_id)
        entry = await journal.entry_at(tables, campaign, key)
        saved = await _billed(tables, entry)
        is_gm = campaign.is_run_by(caller.user)
        offers = (each for each in await unpaid(tables, entry) if is_gm or not each.counter.private)
        offer = next((each for each in offers if each.unit == unit), None)
        if offer is None or saved is None or saved.id not in campaign.ships:
            raise Refusal("That is no longer owed: it has been counted already, or undone.")
        roles = campaign.roles(caller.user) | Aboard(saved.owner, saved.players).roles(caller.user)
        Act.PAY.require(roles, ship=saved.sheet.name)
        old = offer.counter
        if not offer.is_affordable:
            raise Refusal(
                f"That takes {-offer.amount:,}, and {old.name} stands at {old.value:,}. "
                "The GM can allow the debt with /counter add, or undo what it was for."
            )
        payer = replace(caller, key=payment_key(entry, unit))
        new = moved(old, offer.amount)
        return await _record(tables, payer, campaign, old, new, f"for {saved.sheet.name}'s {offer.of}", saved)
