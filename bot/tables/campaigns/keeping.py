"""Starting a campaign, its channels and GMs, and deleting it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.rules.names import fold, pick
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.store import campaigns as stored
from bot.store import packs, requests
from bot.store.campaigns import CampaignRow
from bot.store.database import Statement
from bot.tables import changes, setup
from bot.tables.campaigns.campaign import Campaign
from bot.tables.table import Caller, TableSettings
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, GmWish

MAX_RUN = 10
MAX_CHANNELS = 25


@asynccontextmanager
async def holding(tables: Tables, caller: Caller) -> AsyncIterator[Campaign]:
    """This channel's campaign, once nobody else in the server is changing one, or a ship."""
    async with tables.ships_lock(caller.guild):
        yield await tables.campaigns.required(caller)


async def run_by(tables: Tables, caller: Caller) -> list[Campaign]:
    return [each for each in await tables.campaigns.in_server(caller.guild) if each.is_run_by(caller.user)]


async def _require_free_channel(tables: Tables, caller: Caller, *, manages: bool) -> None:
    if campaign := await tables.campaigns.here(caller):
        if caller.channel in campaign.channels:
            raise Refusal(
                f"This channel belongs to {campaign.name}. Use another, or free this one with "
                "/campaign channel remove."
            )
        Act.KEEP_CAMPAIGN.require(campaign.roles(caller.user, manages=manages), campaign=campaign.name)
    table = await tables.newest(caller.channel)
    if table and setup.is_anothers(table, caller, manages=manages):
        raise Refusal(
            f"This channel is in use by the GM of {table.name}. Ask them, or a member who can manage the "
            "channel, or use another."
        )


async def require_may_start(tables: Tables, caller: Caller, name: str, *, manages: bool) -> None:
    """The caller holds the server's ships lock."""
    await _require_free_channel(tables, caller, manages=manages)
    own = await run_by(tables, caller)
    if any(fold(each.name) == fold(name) for each in own):
        raise Refusal(
            f"You run a campaign called {name} already. Give this one another name, or add this channel to "
            "that one with /campaign channel add."
        )
    if len(own) >= MAX_RUN:
        raise Refusal(f"One GM can run {MAX_RUN} campaigns in a server. Make room with /campaign delete.")


def founding(caller: Caller, id_: int, name: str, settings: TableSettings) -> list[Statement]:
    row = CampaignRow(id_, caller.guild, name, started_at=caller.at, settings=settings.model_dump_json())
    return [
        stored.create(row),
        stored.set_standing(id_, caller.user, "gm"),
        stored.add_channel(id_, caller.channel),
    ]


async def start(tables: Tables, caller: Caller, name: str, *, manages: bool) -> Campaign:
    """It has the caller's table rules, and a fight that they are running here is its first."""
    async with tables.ships_lock(caller.guild):
        settings = await setup.own_settings(tables, caller.channel, caller.user)
        await require_may_start(tables, caller, name, manages=manages)
        id_ = tables.database.new_id("campaigns")
        await tables.campaigns.write(caller.guild, *founding(caller, id_, name, settings))
        async with tables.lock(caller.channel):
            table = await tables.newest_locked(caller.channel)
            is_free = table and not (table.is_over or await tables.campaigns.of_table(table))
            if table and is_free and table.allows(Act.RUN, caller.user):
                adopted = changes.seat(table, table.party.but(campaign=id_))
                await tables.commit(adopted, stored.add_encounter(id_, table.id))
        return await tables.campaigns.required(caller)


async def add_channel(tables: Tables, caller: Caller, typed: str, *, manages: bool) -> Campaign:
    async with tables.ships_lock(caller.guild):
        if not (own := await run_by(tables, caller)):
            raise Refusal("You run no campaign in this server. Make one with /campaign start.")
        campaign = pick(typed, ((each.name, each) for each in own), "campaign")
        await _require_free_channel(tables, caller, manages=manages)
        if len(campaign.channels) >= MAX_CHANNELS:
            raise Refusal(
                f"A campaign has at most {MAX_CHANNELS} channels, and their threads need no adding. "
                "Free one with /campaign channel remove."
            )
        await tables.campaigns.write(caller.guild, stored.add_channel(campaign.id, caller.channel))
        return campaign


async def remove_channel(tables: Tables, caller: Caller, *, manages: bool) -> Campaign:
    """Whoever `manages` the channel can, so that nobody can keep it from others."""
    async with holding(tables, caller) as campaign:
        Act.KEEP_CAMPAIGN.require(campaign.roles(caller.user, manages=manages), campaign=campaign.name)
        if caller.channel not in campaign.channels:
            raise Refusal(f"This thread is in {campaign.name} because its channel is. Do that there.")
        await tables.campaigns.write(caller.guild, stored.drop_channel(caller.channel))
        return campaign


async def appoint(
    tables: Tables, caller: Caller, user: int, *, alone: bool, manages: bool, granted: int | None = None
) -> tuple[int, ...]:
    """Share the standing GM's role, or pass it on, and give the GMs that it has then.

    A newcomer must agree, as the fights that they start here are then open to its other GMs.
    """
    async with holding(tables, caller) as campaign:
        Act.KEEP_CAMPAIGN.require(campaign.roles(caller.user, manages=manages), campaign=campaign.name)
        gms = setup.appointed(campaign.gms, user, alone=alone)
        if not (granted or user in (caller.user, *campaign.gms)):
            wish = GmWish(campaign=campaign.id, receiver=user, alone=alone, manages=manages)
            raise ConsentNeeded(wish, f"make you {'the' if alone else 'a'} GM of {campaign.name}", [user])
        answered = requests.drop_if_any(granted)
        await tables.campaigns.write(caller.guild, *stored.set_gms(campaign.id, gms), *answered)
        return gms


async def delete(tables: Tables, caller: Caller) -> Campaign:
    """Its ships stay their owners', and its encounters their channels'."""
    async with holding(tables, caller) as campaign:
        campaign.require_gm(caller.user)
        await tables.campaigns.write(
            caller.guild, *stored.withdraw(campaign.id), packs.drop_unused_versions(caller.guild)
        )
    await stored.discard(tables.database, campaign.id)
    return campaign
