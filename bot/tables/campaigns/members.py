"""Who has a part in a campaign. Anyone else asks, as a place in the party is a hand in its counters."""

from bot.rules.ships.crew import Aboard
from bot.store import campaigns as stored
from bot.tables.campaigns.campaign import Campaign
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


async def is_in_party(tables: Tables, campaign: Campaign, user: int) -> bool:
    party = await tables.campaigns.fleet(campaign, "party")
    return any(Aboard(saved.owner, saved.players).includes(user) for saved in party)


async def _is_fighting(tables: Tables, caller: Caller, campaign: Campaign) -> bool:
    """A GM who begins a fight has accepted whoever is aboard."""
    table = await tables.running(caller.channel)
    if table is None or table.party.campaign != campaign.id or not table.encounter.is_live:
        return False
    fleet = table.encounter.ships.values()
    return any(ship.aboard.includes(caller.user) and ship.status != "removed" for ship in fleet)


async def is_welcome(tables: Tables, caller: Caller, campaign: Campaign) -> bool:
    if campaign.is_run_by(caller.user):
        return True
    return caller.user not in campaign.turned_away and (
        await is_in_party(tables, campaign, caller.user)
        or await _is_fighting(tables, caller, campaign)
        or await stored.has_fought(tables.database, campaign.id, caller.user)
    )


async def may_walk_in(
    tables: Tables, caller: Caller, table: Table, ships_campaign: Campaign | None = None
) -> bool:
    """Whether they bring a ship to this set-up, or take a seat aboard one of `ships_campaign`, unasked.

    A campaign's fights are as open as any until it has a party.
    """
    if not table.is_open_to(caller.user):
        return False
    campaign = await tables.campaigns.of_table(table)
    closed = ships_campaign or (campaign if campaign and "party" in campaign.ships.values() else None)
    return closed is None or await is_welcome(tables, caller, closed)
