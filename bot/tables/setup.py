"""Running a table: opening an encounter, its settings, and who is its GM."""

from bot.imports.scenarios import Scenario, scenarios
from bot.imports.stock import stock_ships
from bot.rules import snapshot
from bot.rules.authority import require_gm
from bot.rules.encounter import Encounter
from bot.rules.refusal import Refusal
from bot.rules.round.rounds import Settle
from bot.rules.scene import AddObjective, AddObstacle, AddShip, Setting
from bot.store import encounters
from bot.store.encounters import EncounterRow
from bot.tables import steps
from bot.tables.labels import Labels, labelled
from bot.tables.ships.lookup import stock_source
from bot.tables.steps import Change
from bot.tables.table import Caller, Party, Table, TableSettings
from bot.tables.tables import Tables, Unreadable

MAX_GMS = 10
UNNAMED = "Encounter"


def _setting_of(scenario: Scenario) -> Setting:
    # Lurkers come last, so that the GM hears of every passive Scan that notices one.
    ships = sorted(scenario.ships, key=lambda ship: ship.lurking)
    return Setting(
        tuple(
            AddShip(
                *(stock_ships()[ship.stock], ship.side, ship.kind, ship.count, ship.name, ship.lurking),
                source=stock_source(ship.stock),
            )
            for ship in ships
        ),
        tuple(AddObstacle(**dict(obstacle)) for obstacle in scenario.obstacles),
        tuple(AddObjective(**dict(objective)) for objective in scenario.objectives),
    )


def _staged(tables: Tables, table: Table, caller: Caller, scenario: Scenario) -> Change:
    # A name that the GM did not choose follows the scenario.
    name = scenario.name if table.name in (UNNAMED, *scenarios()) else table.name
    taken = tables.take(table, caller, _setting_of(scenario))
    return labelled(taken, Labels(name=name, briefing=scenario.briefing))


async def channel_settings(tables: Tables, channel: int) -> TableSettings:
    return TableSettings.model_validate_json(await encounters.channel_settings(tables.database, channel))


async def start(tables: Tables, caller: Caller, name: str, scenario: Scenario | None) -> Change:
    async with tables.lock(caller.channel):
        aside = []
        try:
            previous = await tables.newest_locked(caller.channel)
        except Unreadable:
            [damaged] = await encounters.in_channel(tables.database, caller.channel, 1)
            previous, aside = None, [encounters.set_ended(damaged.id, damaged.ended_at or caller.at)]
        if previous and not previous.is_over:
            raise Refusal(
                f"{previous.name} is still running here. Its GM ends it with /encounter end, "
                "or start yours in another channel or a thread."
            )
        party = Party(gms=(caller.user,), settings=await channel_settings(tables, caller.channel))
        identity = tables.database.new_id("encounters"), caller.guild, caller.channel, name
        empty = Table(*identity, party, Encounter(), snapshot.dump(Encounter()), {})
        taken = tables.take(empty, caller, Settle())
        if scenario:
            taken = steps.joined(taken, _staged(tables, taken.table, caller, scenario))
        row = EncounterRow(*identity, caller.at, None, party.stored)
        return await tables.commit(taken, *aside, encounters.create(row))


async def stage(tables: Tables, seen: Table, caller: Caller, scenario: Scenario) -> Change:
    async with tables.locked(seen, caller) as table:
        require_gm(table.actor(caller.user))
        if table.encounter.ships:
            raise Refusal("A scenario needs an empty scene. Undo what is there, or start another encounter.")
        return await tables.commit(_staged(tables, table, caller, scenario))


def reseat(tables: Tables, table: Table, caller: Caller, party: Party) -> Change:
    """Change the party, and take a step only if play then has something to catch up on."""
    seated = steps.seat(table, party)
    if not seated.table.encounter.is_live:
        return seated
    settled = tables.take(seated.table, caller, Settle())
    moved = settled.events or settled.table.encounter.moment != table.encounter.moment
    return steps.joined(seated, settled) if moved else seated


async def configure(
    tables: Tables, caller: Caller, changes: dict[str, object]
) -> tuple[TableSettings, Change | None]:
    """The channel remembers them for its later encounters too."""
    async with tables.lock(caller.channel):
        table = await tables.newest_locked(caller.channel)
        settings = TableSettings.model_validate(
            dict(await channel_settings(tables, caller.channel)) | changes
        )
        remembered = encounters.set_channel_settings(caller.guild, caller.channel, settings.model_dump_json())
        if table is None or table.is_over:
            await tables.database.write(remembered)
            return settings, None
        require_gm(table.actor(caller.user))
        taken = reseat(tables, table, caller, table.party.but(settings=settings))
        return settings, await tables.commit(taken, remembered)


async def appoint(
    tables: Tables, seen: Table, caller: Caller, user: int, *, alone: bool, manages: bool
) -> Change:
    """Share the GM's role, or pass it on. Whoever `manages` the channel can, so that no table is stranded."""
    async with tables.locked(seen) as table:
        if not manages and caller.user not in table.party.gms:
            raise Refusal("Only the GM, or a member who can manage this channel, can choose its GM.")
        gms = (user,) if alone else tuple(dict.fromkeys((*table.party.gms, user)))
        if len(gms) > MAX_GMS:
            raise Refusal(f"An encounter has at most {MAX_GMS} GMs. Start afresh with /gm transfer.")
        return await tables.commit(steps.seat(table, table.party.but(gms=gms)))
