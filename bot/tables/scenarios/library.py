"""A GM's own scenarios, which nobody else can see, beside those that come with Crosshairs."""

import asyncio
import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from pydantic import ValidationError

from bot.imports.scenarios import Scenario, scenarios
from bot.rules.names import fold, pick, pick_word
from bot.rules.refusal import Refusal
from bot.rules.text import clip, counted, listed, times
from bot.store import scenarios as stored
from bot.store.database import DamagedRecord, Statement
from bot.store.scenarios import ScenarioRow
from bot.tables.table import Caller
from bot.tables.tables import Tables

MAX_SCENARIOS = 100
_OUTLINE = 120


class Prepared(NamedTuple):
    scenario: Scenario
    guests: Mapping[str, int] = MappingProxyType({})
    """The saved ship that each of its party and recurring ships was copied from, by the name on its sheet."""

    @property
    def party_guests(self) -> list[int]:
        names = {entry.sheet_name for entry in self.scenario.ships if entry.party}
        return [id_ for name, id_ in self.guests.items() if name in names]


def _outline(scenario: Scenario) -> str:
    ships = [(each.name or each.sheet_name) + times(each.count) for each in scenario.ships if not each.party]
    others = {
        "wave": scenario.waves,
        "obstacle": scenario.obstacles,
        "objective": scenario.objectives,
        "clock": scenario.clocks,
    }
    parts = [*ships, *(counted(len(things), noun) for noun, things in others.items() if things)]
    return clip(listed(parts), _OUTLINE) or "the party alone"


async def own(tables: Tables, caller: Caller) -> dict[str, str]:
    """Each one's outline, by its name."""
    return await stored.outlines(tables.database, caller.guild, caller.user)


async def every(tables: Tables, caller: Caller) -> dict[str, str]:
    """With a few words on each. One of the caller's own hides a built-in one of its name."""
    found = await own(tables, caller)
    taken = set(map(fold, found))
    return found | {name: each.briefing for name, each in scenarios().items() if fold(name) not in taken}


async def named(tables: Tables, caller: Caller, name: str) -> Prepared | None:
    """One of the caller's own, by its whole name."""
    if (row := await stored.named(tables.database, caller.guild, caller.user, name)) is None:
        return None
    try:
        # A large fleet's sheets take longer to check than another table should wait.
        scenario = await asyncio.to_thread(Scenario.model_validate_json, row.scenario)
        return Prepared(scenario, json.loads(row.guests))
    except ValidationError as error:
        raise DamagedRecord(
            f"{row.name} is damaged in the database. Import it again, or /scenario delete it."
        ) from error


async def find(tables: Tables, caller: Caller, typed: str) -> Prepared:
    name = pick_word(typed, await every(tables, caller), "scenario")
    return await named(tables, caller, name) or Prepared(pick(name, scenarios().items(), "scenario"))


async def asked_for(tables: Tables, asker: Caller, name: str) -> Prepared:
    """For a request, whose answer someone else reads. So it neither guesses nor names the asker's own."""
    if own_one := await named(tables, asker, name):
        return own_one
    if name not in scenarios():
        raise Refusal("That request has lapsed, as its scenario has been deleted.")
    return Prepared(scenarios()[name])


async def keeping(tables: Tables, caller: Caller, prepared: Prepared, *, if_taken: str | None) -> Statement:
    """`if_taken` is the remedy, unless one of its name is to be replaced. The caller holds the ships lock."""
    scenario, names = prepared.scenario, set(map(fold, await own(tables, caller)))
    if fold(scenario.name) not in names and len(names) >= MAX_SCENARIOS:
        raise Refusal(
            f"One GM can keep {MAX_SCENARIOS} scenarios in a server. Make room with /scenario delete."
        )
    if fold(scenario.name) in names and if_taken:
        raise Refusal(f"You have a scenario called {scenario.name} already. {if_taken}")
    # A large fleet's sheets take longer to write out than another table should wait.
    return stored.put(caller.user, await asyncio.to_thread(row_of, prepared, guild=caller.guild))


def row_of(prepared: Prepared, *, guild: int) -> ScenarioRow:
    return ScenarioRow(
        guild=guild,
        name=prepared.scenario.name,
        outline=_outline(prepared.scenario),
        guests=json.dumps(dict(prepared.guests)),
        scenario=prepared.scenario.model_dump_json(exclude_defaults=True),
    )


async def keep(tables: Tables, caller: Caller, prepared: Prepared, *, if_taken: str | None) -> None:
    async with tables.ships_lock(caller.guild):
        await tables.database.write(await keeping(tables, caller, prepared, if_taken=if_taken))


async def delete(tables: Tables, caller: Caller, name: str) -> None:
    async with tables.ships_lock(caller.guild):
        await tables.database.write(stored.drop(caller.guild, caller.user, name))
