"""Running a table: opening an encounter, its settings, and who is its GM."""

from dataclasses import replace

from bot.imports.scenarios import Scenario, scenarios
from bot.rules import snapshot
from bot.rules.authority import require_gm
from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.round.rounds import End, Settle
from bot.store import campaigns, encounters, packs, requests
from bot.store.database import Statement
from bot.store.encounters import EncounterRow
from bot.store.scenarios import set_aside
from bot.tables import changes
from bot.tables.campaigns.campaign import Campaign
from bot.tables.changes import Change
from bot.tables.labels import Labels, labelled
from bot.tables.orders import waiting
from bot.tables.orders.playing import differs
from bot.tables.packs.lookup import in_force
from bot.tables.scenarios import casting
from bot.tables.scenarios.library import Prepared
from bot.tables.table import Caller, Party, Table, TableSettings
from bot.tables.tables import Tables, Unreadable
from bot.tables.wishes import ConsentNeeded, StartWish

MAX_GMS = 10
UNNAMED = "Encounter"
# For so long after an end the channel stays its GM's, to undo that or to start the next fight.
_KEPT_SECONDS = 3600


async def _staged(tables: Tables, table: Table, caller: Caller, prepared: Prepared) -> Change:
    # A name that the GM did not choose follows the scenario.
    name = prepared.scenario.name if table.name in (UNNAMED, *scenarios()) else table.name
    campaign = await tables.campaigns.of_table(table)
    runs_it = campaign and campaign.is_run_by(caller.user)
    taken = await casting.staged(tables, table, caller, prepared, campaign if runs_it else None)
    return labelled(taken, Labels(name=name, briefing=casting.briefing(prepared.scenario, taken.table)))


async def own_settings(tables: Tables, channel: int, gm: int) -> TableSettings:
    """The table rules of the encounters that this user starts in the channel."""
    return TableSettings.model_validate_json(await encounters.channel_settings(tables.database, channel, gm))


async def channel_settings(tables: Tables, caller: Caller) -> TableSettings:
    """Those in force: the running encounter's, else the campaign's, the last GM's or the caller's."""
    table = await tables.newest(caller.channel)
    if table and not table.is_over:
        return table.party.settings
    if campaign := await tables.campaigns.here(caller):
        return campaign.settings
    gm = table.party.gms[0] if table and table.party.gms else caller.user
    settings = await own_settings(tables, caller.channel, gm)
    return settings.model_copy(update={"packs": (await in_force(tables, caller)).chosen})


async def _gives_way(tables: Tables, running: Table, caller: Caller, *, manages: bool) -> bool:
    """An encounter with nothing in it does, to the GM of the one before."""
    if not running.encounter.is_empty or running.allows(Act.RUN, caller.user):
        return False
    rows = await encounters.in_channel(tables.database, caller.channel, 2)
    return len(rows) == 2 and Act.FOLLOW.allows(
        (await tables.load(rows[1])).roles(caller.user, manages=manages)
    )


def _is_kept(ended: Table, caller: Caller, *, manages: bool) -> bool:
    is_recent = (
        caller.at < ended.moved_at + _KEPT_SECONDS and bool(ended.party.gms) and not ended.encounter.is_empty
    )
    return is_recent and not Act.FOLLOW.allows(ended.roles(caller.user, manages=manages))


def is_anothers(table: Table, caller: Caller, *, manages: bool) -> bool:
    """Whether the channel of this, its newest encounter, is in another GM's hands."""
    if table.is_over:
        return _is_kept(table, caller, manages=manages)
    return not Act.FOLLOW.allows(table.roles(caller.user, manages=manages))


async def _lender(tables: Tables, caller: Caller, previous: Table | None) -> Campaign | None:
    """The campaign whose channel the caller would borrow. A GM who was playing here first borrows nothing."""
    campaign = await tables.campaigns.here(caller)
    if campaign is None or not campaign.gms or campaign.is_run_by(caller.user):
        return None
    is_older = previous and previous.encounter.round and not (previous.party.campaign or previous.party.host)
    return None if previous and is_older and previous.allows(Act.RUN, caller.user) else campaign


async def _require_ended(tables: Tables, running: Table, caller: Caller, *, manages: bool) -> None:
    oversees = await tables.campaigns.oversees(running, caller.user)
    if running.allows(Act.RUN, caller.user) or not oversees:
        if await _gives_way(tables, running, caller, manages=manages):
            return
        remedy = "Its GM ends it with /encounter end, or start yours in another channel or a thread."
    elif running.encounter.is_empty:
        return
    else:
        remedy = "The channel is your campaign's: take it over with /gm transfer, and then /encounter end."
    raise Refusal(f"{running.name} is still running here. {remedy}")


async def first_party(tables: Tables, caller: Caller) -> Party:
    """That of an encounter which the caller starts here."""
    if campaign := await tables.campaigns.run_here(caller):
        gms = tuple(dict.fromkeys((caller.user, *campaign.gms)))
        return Party(gms=gms, settings=campaign.settings, campaign=campaign.id)
    return Party(gms=(caller.user,), settings=await own_settings(tables, caller.channel, caller.user))


async def opened(tables: Tables, caller: Caller, id_: int, name: str, party: Party) -> Change:
    """An empty encounter in the caller's channel."""
    settings = party.settings
    empty = Table(
        id=id_,
        guild=caller.guild,
        channel=caller.channel,
        name=name,
        party=party,
        encounter=Encounter(),
        snapshot=snapshot.dump(Encounter()),
        sheets={},
        packs=await packs.versions(tables.database, caller.guild, settings.packs, settings.gambits),
    )
    row = EncounterRow(
        id=id_,
        guild=caller.guild,
        channel=caller.channel,
        name=name,
        started_at=caller.at,
        ended_at=None,
        party=party.stored,
    )
    filed = [campaigns.add_encounter(party.campaign, id_)] if party.campaign else []
    taken = await tables.take(empty, caller, Settle())
    taken.statements[:0] = [encounters.create(row), *filed, *packs.set_pins(id_, settings.packs)]
    return taken


async def start(
    tables: Tables,
    caller: Caller,
    name: str,
    prepared: Prepared | None,
    *,
    manages: bool = False,
    granted: int | None = None,
) -> Change:
    """`granted` is the caller's request, once the last GM or the channel's campaign has accepted it."""
    async with tables.ships_lock(caller.guild), tables.lock(caller.channel):
        # The GM's set-up commands are now meant for the new encounter.
        first = [*requests.drop_if_any(granted), set_aside(caller.user, caller.channel)]
        try:
            previous = await tables.newest_locked(caller.channel)
        except Unreadable:
            [damaged] = await encounters.in_channel(tables.database, caller.channel, 1)
            previous = None
            first.append(encounters.set_ended(damaged.id, damaged.ended_at or caller.at))
        is_running = previous is not None and not previous.is_over
        if previous and is_running:
            await _require_ended(tables, previous, caller, manages=manages)
        lender = await _lender(tables, caller, previous)
        wish = StartWish(
            after=previous.id if previous else 0,
            name=name,
            scenario=prepared.scenario.name if prepared else None,
            campaign=lender and lender.id,
        )
        if lender and not (granted or manages):
            raise ConsentNeeded(wish, f"run an encounter of their own in {lender.name}'s channel", lender.gms)
        if previous and is_running:
            await tables.commit(await tables.take(previous, caller, End(), actor=AUTOMATIC))
        elif previous and not granted:
            may_follow = manages or await tables.campaigns.oversees(previous, caller.user)
            if _is_kept(previous, caller, manages=may_follow):
                words = (
                    f"start the next encounter here, after which the end of {previous.name} cannot be undone"
                )
                raise ConsentNeeded(wish, words, previous.party.gms)
        party = (await first_party(tables, caller)).but(host=wish.campaign)
        taken = await opened(tables, caller, tables.database.new_id("encounters"), name, party)
        if prepared:
            taken = changes.joined(taken, await _staged(tables, taken.table, caller, prepared))
        return await tables.commit(taken, *first)


async def stage(tables: Tables, seen: Table, caller: Caller, scenario: Scenario) -> Change:
    async with tables.locked(seen, caller) as table:
        require_gm(table.actor(caller.user))
        if table.encounter.ships:
            raise Refusal("A scenario needs an empty scene. Undo what is there, or start another encounter.")
        return await tables.commit(await _staged(tables, table, caller, Prepared(scenario)))


async def brief(tables: Tables, seen: Table, caller: Caller, briefing: str) -> Change:
    async with tables.locked(seen, caller) as table:
        require_gm(table.actor(caller.user))
        taken = await tables.take(table, caller, Settle())
        return await tables.commit(labelled(taken, Labels(briefing=briefing)))


async def reseat(tables: Tables, table: Table, caller: Caller, party: Party) -> Change:
    """Change the party, and take a step only if play then has something to catch up on."""
    seated = changes.seat(table, party)
    if not seated.table.encounter.is_live:
        return seated
    if waiting.calls_anyone_new(table, seated.table):
        seated = changes.seat(table, party.but(waiting_since=caller.at, waiting_as_of=table.moved_at))
    settled = await tables.take(seated.table, caller, Settle())
    moved = settled.events or differs(settled.table.encounter, seated.table.encounter)
    return changes.joined(seated, settled) if moved else seated


async def _remembered(
    tables: Tables, caller: Caller, changes: dict[str, object]
) -> tuple[TableSettings, Statement]:
    campaign = await tables.campaigns.run_here(caller)
    old = campaign.settings if campaign else await own_settings(tables, caller.channel, caller.user)
    new = TableSettings.model_validate(dict(old) | changes)
    if campaign:
        return new, campaigns.set_settings(campaign.id, new.model_dump_json())
    return new, encounters.set_channel_settings(
        guild=caller.guild, channel=caller.channel, gm=caller.user, settings=new.model_dump_json()
    )


async def configure(
    tables: Tables, caller: Caller, changes: dict[str, object]
) -> tuple[TableSettings, Change | None]:
    """They are for the encounters that the caller starts here, or for the campaign that they run."""
    async with tables.ships_lock(caller.guild), tables.lock(caller.channel):
        table = await tables.newest_locked(caller.channel)
        own, remembered = await _remembered(tables, caller, changes)
        if "packs" in changes:
            # This also shows that none has been removed since it was chosen.
            versions = await packs.versions(tables.database, caller.guild, own.packs, own.gambits)
        tidied = [packs.drop_unused_versions(caller.guild)] if "packs" in changes else []
        if table is None or table.is_over:
            await tables.database.write(remembered, *tidied)
            tables.campaigns.forget(caller.guild)
            return own, None
        require_gm(table.actor(caller.user))
        settings = TableSettings.model_validate(dict(table.party.settings) | changes)
        relaid = replace(table, packs=versions) if "packs" in changes else table
        party = table.party.but(settings=settings)
        if settings.deadline != table.party.settings.deadline:
            # No reminder has told of this one.
            party = party.but(reminded_at=0)
        taken = await reseat(tables, relaid, caller, party)
        pins = packs.set_pins(table.id, settings.packs)
        taken = await tables.commit(replace(taken, before=table), remembered, *pins, *tidied)
        tables.campaigns.forget(caller.guild)
        return settings, taken


def appointed(gms: tuple[int, ...], user: int, *, alone: bool) -> tuple[int, ...]:
    gms = (user,) if alone else tuple(dict.fromkeys((*gms, user)))
    if len(gms) > MAX_GMS:
        raise Refusal(f"A table has at most {MAX_GMS} GMs. Start afresh with /gm transfer.")
    return gms


async def appoint(
    tables: Tables, seen: Table, caller: Caller, user: int, *, alone: bool, manages: bool
) -> Change:
    """Share the GM's role, or pass it on. Whoever `manages` the channel can, so that no table is stranded."""
    async with tables.locked(seen) as table:
        manages = manages or await tables.campaigns.oversees(table, caller.user)
        Act.APPOINT.require(table.roles(caller.user, manages=manages))
        gms = appointed(table.party.gms, user, alone=alone)
        return await tables.commit(changes.seat(table, table.party.but(gms=gms)))
