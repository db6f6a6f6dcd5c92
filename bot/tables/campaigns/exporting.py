"""A campaign as a file, with all that its GM may know of it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from bot.imports.macros import written_out
from bot.imports.scenarios import Scenario
from bot.imports.scenarios.reading import parse_scenario
from bot.imports.scenarios.writing import write_scenario
from bot.imports.ship_file import ship_fields
from bot.rules.features.effects import Effect
from bot.rules.packs.pack import Pack
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember, place_of, whole_crew
from bot.rules.text import counted, listed
from bot.store import counters, packs, scenarios, ships
from bot.store.campaigns import ShipPart
from bot.store.packs import Chosen
from bot.store.scenarios import ScenarioRow
from bot.store.ships import SavedShip
from bot.tables import macros
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.file import FORMAT, Fields, FileEffect
from bot.tables.campaigns.record import Record
from bot.tables.campaigns.writing import Writer
from bot.tables.pacing import Pace
from bot.tables.packs.choosing import InWorker
from bot.tables.packs.secrets import secrets_of
from bot.tables.scenarios import library, recurring
from bot.tables.scenarios.library import Prepared
from bot.tables.table import Caller
from bot.tables.tables import Tables

_Names = dict[ShipPart, dict[int, str]]
"""Of a campaign's ships, by id."""


class Exported(NamedTuple):
    name: str
    pieces: Iterator[str]
    """Of JSON."""
    left_out: list[str]


async def export(tables: Tables, caller: Caller, in_worker: InWorker, *, with_logs: bool) -> Exported:
    campaign = await tables.campaigns.required(caller)
    campaign.require_gm(caller.user)
    left_out, pace = list[str](), Pace(caller.guild)
    file = Writer(remedy="With logs: False it leaves out the fights' logs." if with_logs else "")
    file.put("campaign_format", FORMAT)
    file.put("name", campaign.name)
    file.put("table_rules", campaign.settings.model_dump(exclude={"packs"}))
    listed_packs = await _packs(tables, campaign, caller.user, left_out)
    fleet = await tables.campaigns.fleet(campaign)
    if missing := len(campaign.ships) - len(fleet):
        left_out.append(f"It leaves out {counted(missing, 'deleted or damaged ship')}.")
    names: _Names = {"party": {}, "recurring": {}}
    for saved in fleet:
        names[campaign.ships[saved.id]][saved.id] = saved.sheet.name
    lists: dict[str, Iterable[Fields]] = {
        "packs": listed_packs,
        "ships": (
            {"part": campaign.ships[saved.id], "private": saved.private} | _ship(saved) for saved in fleet
        ),
        "counters": [each._asdict() for each in await counters.of_campaign(tables.database, campaign.id)],
        "macros": await _macros(tables, caller),
        "scenarios": await _prepared(
            tables, caller, campaign.settings.packs[: len(listed_packs)], names, in_worker, left_out
        ),
    }
    if len(campaign.gms) > 1:
        left_out.append("A fellow GM's scenarios are theirs to export, with /scenario export.")
    for key, items in lists.items():
        for item in items:
            file.append(key, item)
            await pace.give_way()
    record = Record(tables, campaign, file, left_out, with_logs=with_logs)
    await record.write_fights()
    await record.write_journal()
    return Exported(campaign.name, file.pieces(), left_out)


async def _prepared(
    tables: Tables,
    caller: Caller,
    chosen: Iterable[Chosen],
    names: _Names,
    in_worker: InWorker,
    left_out: list[str],
) -> list[Fields]:
    database, guild = tables.database, caller.guild
    rows = [
        await scenarios.named(database, guild, caller.user, name)
        for name in await library.own(tables, caller)
    ]
    if not rows:
        return []
    stored_packs = [await packs.stored_version(database, guild, each) for each in chosen]
    prepared, unfit = await in_worker(partial(_scenarios, list(filter(None, rows)), stored_packs, names))
    if unfit:
        left_out.append(f"Scenarios that need other packs are left out: {listed(unfit)}.")
    return prepared


async def _macros(tables: Tables, caller: Caller) -> list[Fields]:
    """Written out, as one may name macros that its owner has not shared."""
    found, pace = list[Fields](), Pace(caller.guild)
    for macro in (await macros.shared_here(tables, caller)).values():
        others = {key: each for key, each in (macro.siblings or {}).items() if each.name != macro.name}
        dice = macro.dice
        # One that an earlier release saved, and that this one refuses, goes as it stands.
        with suppress(Refusal):
            dice = written_out(dice, others)
        found.append({"name": macro.name, "dice": dice})
        await pace.give_way()
    return found


async def _packs(tables: Tables, campaign: Campaign, user: int, left_out: list[str]) -> list[Fields]:
    """A fellow GM's private features are played by, and never read."""
    own = {row.id for row in await packs.owned(tables.database, user)}
    found: list[Fields] = []
    for chosen in campaign.settings.packs:
        pack = await packs.version(tables.database, campaign.guild, chosen)
        if not chosen.revision:
            found.append({"name": chosen.name})
        elif chosen.id in own or not any(secrets_of(pack)):
            found.append({"name": chosen.name, "features": json.loads(pack.stored)})
        else:
            left_out.append(
                f"The pack {chosen.name} and any after it are left out: "
                "it has private features, and is not yours."
            )
            break
    return found


def _scenarios(
    rows: list[ScenarioRow], stored_packs: list[str], names: _Names
) -> tuple[list[Fields], list[str]]:
    """A worker's job. Those that read back under these packs, and the names of the rest."""
    layers, fit, unfit = tuple(map(Pack.model_validate_json, stored_packs)), [], []
    for row in rows:
        try:
            prepared = Prepared(Scenario.model_validate_json(row.scenario), json.loads(row.guests))
            scenario = recurring.under_present_names(prepared, names["party"], names["recurring"])
            written = write_scenario(scenario, "json")
            parse_scenario(written.encode(), "scenario.json", layers)
            fit.append(json.loads(written))
        except (Refusal, ValidationError):
            unfit.append(row.name)
    return fit, unfit


def _effect(effect: Effect) -> Fields:
    fields = {key: getattr(effect, key) for key in FileEffect.model_fields}
    own = effect.definition and effect.definition.model_dump(exclude_defaults=True, exclude={"name", "kind"})
    return fields | {"definition": own}


def _uses(saved: SavedShip, moved: dict[str, int], crew: Iterable[Crewmember]) -> dict[str, int]:
    """Each key ends in its holder, who will be known by name, or by a weapon's place in the list."""
    holders = {f":{member.identity}": f":{member.name}" for member in crew}
    holders |= {f":{id_}": f":{place}" for place, id_ in enumerate(saved.sheet.fitted)}
    renamed = {}
    for key, value in moved.items():
        if old := next(filter(key.endswith, holders), None):
            renamed[key.removesuffix(old) + holders[old]] = value
        elif ":character " not in key:
            renamed[key] = value
    return renamed


def _ship(saved: SavedShip) -> Fields:
    condition, wear = saved.condition, json.loads(ships.dump_condition(saved.condition))
    crew = whole_crew(saved.sheet.complement, saved.players)
    if condition.rounds_fired:
        wear["rounds_fired"] = [condition.rounds_fired.get(id_, 0) for id_ in saved.sheet.fitted]
    if condition.effects:
        wear["effects"] = list(map(_effect, condition.effects))
    for period in wear.keys() & {"until_encounter", "until_recharge", "until_refit"}:
        wear[period] = _uses(saved, wear[period], crew)
    listed_in = {place_of(member): member.name for member in saved.sheet.complement}
    players = [
        member.figures.model_copy(update={"place": listed_in.get(member.place, "")}).model_dump(
            exclude_defaults=True
        )
        for member in crew
        if member.user is not None
    ]
    return {"sheet": ship_fields(saved.sheet), "condition": wear} | ({"players": players} if players else {})
