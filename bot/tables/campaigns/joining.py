"""Bringing ships into a campaign, and taking them out."""

from dataclasses import replace

from bot.rules.names import fold
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Aboard
from bot.rules.text import escape
from bot.store import campaigns as stored
from bot.store import journal as entries
from bot.store import requests, ships
from bot.store.campaigns import ShipPart
from bot.store.database import Statement
from bot.store.ships import SavedShip
from bot.tables.campaigns import journal, members
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.changes import Member, ShipChange
from bot.tables.campaigns.journal import JournalEntry, Terms
from bot.tables.campaigns.keeping import holding
from bot.tables.log import Line
from bot.tables.ships import editing, leftovers
from bot.tables.ships.leftovers import Choice
from bot.tables.table import Caller
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, JoinWish

MOST_SHIPS: dict[ShipPart, int] = {"party": 20, "recurring": 40}


async def require_room(tables: Tables, campaign: Campaign, part: ShipPart) -> None:
    if len(await tables.campaigns.fleet(campaign, part)) >= MOST_SHIPS[part]:
        raise Refusal(
            f"A campaign has at most {MOST_SHIPS[part]} {part} ships. Make room with /campaign leave."
        )


def arrival(saved: SavedShip, part: ShipPart, news: str) -> list[Line]:
    sheet = saved.sheet
    standing = f"tier {sheet.tier}, Hull {sheet.max_hull - saved.condition.hull_lost}/{sheet.max_hull}"
    return [journal.line(f"**{escape(sheet.name)}** ({standing}) {news}", secret=part == "recurring")]


async def join(
    tables: Tables, caller: Caller, choice: Choice, *, party: bool | None = None, granted: int | None = None
) -> JournalEntry:
    """A GM's ship recurs unless it has players aboard, or is for the `party`. `granted` is a request's id."""
    async with holding(tables, caller) as campaign:
        kept = await leftovers.as_kept(tables, caller, choice)
        saved, name = kept.new, kept.new.sheet.name
        if granted and saved.owner != caller.user:
            raise Refusal("That request has lapsed, as the ship has another owner now.")
        remedy = "That gives the campaign's GM a hand in it, so ask them to."
        Act.KEEP.require(Aboard(saved.owner).roles(caller.user), verb="bring in", ship=name, remedy=remedy)
        if other := await tables.campaigns.of_ship(caller.guild, saved.id):
            raise Refusal(f"{name} is in {other.name} already. It leaves with /campaign leave.")
        has_players = not Aboard(saved.owner, saved.players).people.issubset(campaign.gms)
        if party is False and has_players:
            raise Refusal(f"{name} is a player's, or has one aboard, so it can only join the party.")
        part: ShipPart = "party" if party or has_players else "recurring"
        await require_room(tables, campaign, part)
        await editing.require_space(tables, caller, saved)
        await editing.require_free_in_party(
            tables, campaign, saved, if_taken="Give yours another name with /ship edit."
        )
        if not (granted or await members.is_welcome(tables, caller, campaign)):
            wish = JoinWish(campaign=campaign.id, saved=choice.saved, fielded=choice.fielded)
            raise ConsentNeeded(
                wish,
                f"bring {name} ({saved.sheet.size.title()}, tier {saved.sheet.tier}) into {campaign.name}",
                campaign.gms,
            )
        saved = replace(saved, private=saved.private or part == "recurring")
        news = "joins the party." if part == "party" else "recurs: it is private, and keeps its wounds."
        change = ShipChange(Member(kept.old, None), Member(saved, part))
        entry = journal.draft(tables, caller, campaign, arrival(saved, part, news), changes=[change])
        accepted = [requests.drop(granted), stored.take_back_in(campaign.id, caller.user)] if granted else []
        await leftovers.commit(tables, kept, [*entry.statements, *accepted])
        return entry


async def named_for_leaving(tables: Tables, caller: Caller) -> list[tuple[str, int]]:
    """Those of this channel's campaign that the caller knows of, and their own in any.

    An owner may have no way into their campaign's channels, and a recurring ship's may be a GM no longer.
    """
    here = await tables.campaigns.here(caller)
    names = here.names(await tables.campaigns.known_fleet(here, caller.user)) if here else {}
    taken = set(map(fold, names.values()))
    for ship in await ships.own(tables.database, caller.guild, caller.user):
        if ship.owned and ship.id not in names and await tables.campaigns.of_ship(caller.guild, ship.id):
            names[ship.id] = f"{ship.name} #{ship.id}" if fold(ship.name) in taken else ship.name
    if not (here or names):
        raise Refusal("This channel has no campaign, and no ship of yours is in one.")
    return [(name, id_) for id_, name in names.items()]


async def leave(tables: Tables, caller: Caller, id_: int) -> JournalEntry:
    """The ship stays its owner's, as it is."""
    async with tables.ships_lock(caller.guild):
        campaign = await tables.campaigns.of_ship(caller.guild, id_)
        saved = await ships.load(tables.database, id_)
        if campaign is None or saved is None or saved.deleted_at:
            raise Refusal("That ship has left its campaign already.")
        roles = campaign.roles(caller.user) | Aboard(saved.owner).roles(caller.user)
        Act.DISMISS.require(roles, ship=saved.sheet.name)
        entry, statements = departure(tables, caller, campaign, saved)
        await tables.campaigns.write(caller.guild, *statements)
        return entry


def departure(
    tables: Tables, caller: Caller, campaign: Campaign, saved: SavedShip
) -> tuple[JournalEntry, list[Statement]]:
    """The statements also save the ship."""
    part = campaign.ships[saved.id]
    said = journal.line(f"**{escape(saved.sheet.name)}** leaves the campaign.", secret=part == "recurring")
    change = ShipChange(Member(saved, part), Member(saved, None))
    terms = Terms(is_owners=saved.owner == caller.user)
    entry = journal.draft(tables, caller, campaign, [said], changes=[change], terms=terms)
    statements = [entries.release_ship(saved.id), *entry.statements]
    if saved.owner not in (caller.user, *campaign.gms):
        statements.append(stored.set_standing(campaign.id, saved.owner, "turned away"))
    return entry, statements
