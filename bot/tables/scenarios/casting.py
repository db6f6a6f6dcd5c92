"""Putting the real ships into a scenario: the party for its stand-ins, and the GM's recurring ones."""

from bot.imports.scenarios import Scenario, StageScenario
from bot.imports.scenarios.staging import Original
from bot.rules.refusal import Refusal
from bot.rules.scene import AddShip
from bot.rules.ships.crew import Aboard
from bot.rules.ships.ship import ALLIES
from bot.rules.text import MAX_NOTE, clip
from bot.store import encounters
from bot.store.campaigns import ShipPart
from bot.store.ships import SavedShip
from bot.tables import changes, steps
from bot.tables.campaigns.campaign import Campaign
from bot.tables.changes import Change
from bot.tables.pacing import Pace
from bot.tables.scenarios import recurring
from bot.tables.scenarios.library import Prepared
from bot.tables.ships import fielding
from bot.tables.ships.sources import offered_source, saved_source
from bot.tables.ships.stand_ins import drafted, stand_in
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


def _is_flying(saved: SavedShip) -> bool:
    return not saved.condition.wrecks(saved.sheet)


async def _fleet(tables: Tables, campaign: Campaign | None, part: ShipPart) -> list[SavedShip]:
    return await tables.campaigns.fleet(campaign, part) if campaign else []


async def left_behind(tables: Tables, campaign: Campaign | None) -> list[str]:
    """The party's ships that stay behind, as they have no Hull."""
    return [saved.sheet.name for saved in await _fleet(tables, campaign, "party") if not _is_flying(saved)]


async def surprises(
    tables: Tables, prepared: Prepared, campaign: Campaign | None
) -> tuple[dict[str, str | None], list[str]]:
    """`recurring.missed` and `recurring.overruled`."""
    fleet = await _fleet(tables, campaign, "recurring")
    return recurring.missed(prepared, fleet), recurring.overruled(prepared, fleet)


async def with_party(
    tables: Tables, taken: Change, caller: Caller, campaign: Campaign | None, side: str = ALLIES
) -> Change:
    """Joining the party was each owner's consent."""
    pace = Pace(caller.guild)
    for saved in filter(_is_flying, await _fleet(tables, campaign, "party")):
        if taken.table.is_draft:
            added = await tables.take(taken.table, caller, stand_in(saved, caller.user, side))
        else:
            move = AddShip(sheet=saved.sheet, side=side, source=saved_source(saved.id))
            added = await fielding.from_campaign(tables, taken.table, caller, move, saved, "party")
        taken = changes.joined(taken, added)
        await pace.give_way()
    return taken


def _stand_ins(prepared: Prepared, table: Table, gm: int) -> dict[str, Original]:
    """For where there is no party. The owner of each can bring the ship itself in its place."""
    names = (entry.sheet_name for entry in prepared.scenario.ships if entry.party)
    return {
        name: Original(
            source=offered_source(prepared.guests[name]) if name in prepared.guests else "",
            owner=gm if table.is_draft else None,
        )
        for name in names
        if table.is_draft or name in prepared.guests
    }


def _recurring(saved: SavedShip, table: Table) -> Original:
    """One with no Hull is whole in a draft, or its scenario could not be changed."""
    if table.is_draft:
        return Original("", drafted(saved.condition)) if _is_flying(saved) else Original("")
    if not _is_flying(saved):
        raise Refusal(
            f"{saved.sheet.name} has no Hull left from its last fight. Mend it with /gm heal, "
            "or take it out of the scenario with /encounter prepare."
        )
    return Original(saved_source(saved.id), saved.condition)


async def staged(
    tables: Tables, table: Table, caller: Caller, prepared: Prepared, campaign: Campaign | None
) -> Change:
    side = next((entry.side for entry in prepared.scenario.ships if entry.party), ALLIES)
    taken = await with_party(tables, Change(table, table, []), caller, campaign, side)
    party = tuple(taken.table.encounter.ships.keys() - table.encounter.ships.keys())
    if party:
        # Or the stand-in for a ship that has been renamed would stand for the whole party.
        names = {saved.id: saved.sheet.name for saved in await _fleet(tables, campaign, "party")}
        prepared = prepared._replace(scenario=recurring.under_present_names(prepared, names, recurs={}))
    scenario, cast = recurring.cast(prepared, await _fleet(tables, campaign, "recurring"))
    originals = {} if party else _stand_ins(prepared, table, caller.user)
    originals |= {name: _recurring(saved, table) for name, saved in cast.items()}
    move = StageScenario(scenario, party=tuple(sorted(party)), originals=originals)
    taken = changes.joined(taken, await tables.take(taken.table, caller, move))
    encounter, by_source = taken.table.encounter, {saved_source(saved.id): saved for saved in cast.values()}
    for ship in encounter.ships_and_lurkers:
        if ship.source in by_source:
            taken = fielding.linked(taken, ship.id, by_source[ship.source], Aboard())
    guests = [] if party else list(map(saved_source, prepared.party_guests))
    taken.statements += [encounters.add_fielding(table.id, source) for source in (*by_source, *guests)]
    await steps.compile_features(taken.table)
    return taken


def briefing(scenario: Scenario, table: Table) -> str:
    """With the name of the party's first ship for that of a stand-in which has given way."""
    words, fleet = scenario.briefing, table.encounter.ships.values()
    first = next((ship.name for ship in fleet if ship.id in table.party.versions), None)
    for entry in scenario.ships:
        name = entry.name or (entry.sheet and entry.sheet.name)
        if first and name and entry.party and all(ship.name != name for ship in fleet):
            words = words.replace(name, first)
    return clip(words, MAX_NOTE)
