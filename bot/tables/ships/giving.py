"""Passing a ship to another owner."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.store import requests, ships
from bot.store.campaigns import ShipPart
from bot.store.ships import SavedShip
from bot.tables.campaigns import joining, journal, members
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.journal import JournalEntry, Terms
from bot.tables.ships import access, editing, leftovers
from bot.tables.ships.leftovers import Choice
from bot.tables.table import Caller
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, GiftWish


class Given(NamedTuple):
    name: str
    entry: JournalEntry | None


async def _campaign_of(tables: Tables, caller: Caller, saved: SavedShip) -> Campaign | None:
    """What a GM gives in their campaign's channel is given in that campaign."""
    return await tables.campaigns.of_ship(caller.guild, saved.id) or await tables.campaigns.run_here(caller)


async def _needs_no_asking(
    tables: Tables, campaign: Campaign | None, giver: Caller, receiver: int, name: str
) -> bool:
    if campaign is None or not campaign.is_run_by(giver.user):
        return False
    # That a private ship has the name is for its owner to read, when they answer.
    namesake = await editing.namesake(tables, replace(giver, user=receiver), name)
    if namesake and namesake.is_private:
        return False
    return campaign.is_run_by(receiver) or await members.is_in_party(tables, campaign, receiver)


async def give(
    tables: Tables, caller: Caller, choice: Choice, receiver: int, *, granted: int | None = None
) -> Given:
    """Its seats, its wounds and its place in a campaign go with it. `granted` is the offer, once accepted."""
    async with tables.ships_lock(caller.guild):
        kept = await leftovers.as_kept(tables, caller, choice)
        old, name = kept.old, kept.new.sheet.name
        campaign = await _campaign_of(tables, caller, old)
        was = campaign.ships.get(old.id) if campaign else None
        if not (campaign and was == "recurring" and campaign.is_run_by(caller.user)):
            if granted and old.owner != caller.user:
                raise Refusal("That offer has lapsed, as the ship has another owner now.")
            Act.KEEP.require(Aboard(old.owner).roles(caller.user), verb="give away", ship=name, remedy="")
        if receiver == old.owner and not kept.is_new:
            raise Refusal(f"{'You' if granted or receiver == caller.user else 'They'} own {name} already.")
        if was != "recurring" and kept.fought is None:
            await access.require_ashore(tables, old)
        is_welcome = receiver == caller.user or await _needs_no_asking(
            tables, campaign, caller, receiver, name
        )
        if not (granted or is_welcome):
            wish = GiftWish(saved=choice.saved, fielded=choice.fielded, receiver=receiver)
            raise ConsentNeeded(wish, f"give you {name}", [receiver])
        new = replace(kept.new, owner=receiver)
        # Once it is accepted, whoever reads a refusal is the receiver.
        await editing.require_space(tables, replace(caller, user=receiver) if granted else caller, new)
        entry = await _entry(tables, caller, campaign, Member(old, was), new) if campaign else None
        saving = entry.statements if entry else [ships.save(new)]
        await leftovers.commit(tables, kept, [*saving, *requests.drop_if_any(granted)])
        return Given(name, entry)


async def _entry(
    tables: Tables, caller: Caller, campaign: Campaign, old: Member, new: SavedShip
) -> JournalEntry:
    part: ShipPart = "recurring" if campaign.is_run_by(new.owner) and old.part != "party" else "party"
    if part != old.part:
        await joining.require_room(tables, campaign, part)
        new = replace(new, private=part == "recurring")
    joins = part == "party" and old.part != "party"
    if joins:
        await editing.require_free_in_party(
            tables, campaign, new, if_taken="Rename that with /ship edit first."
        )
    news = "has a new owner, and joins the party." if joins else "has a new owner."
    change = ShipChange(old, Member(new, part))
    lines = list(map(journal.as_news, joining.arrival(new, part, news)))
    terms = Terms(is_owners=not campaign.is_run_by(caller.user))
    return journal.draft(tables, caller, campaign, lines, changes=[change], terms=terms)
