"""A campaign as a file, with all that its GM may know of it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from bot.imports.macros import written_out
from bot.imports.scenarios import Scenario
from bot.imports.scenarios.reading import parse_scenario
from bot.imports.scenarios.writing import write_scenario
from bot.imports.ship_file import ship_fields
from bot.rules.features.effects import Effect
from bot.rules.packs.pack import Pack
from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME, clip, listed, unmarked
from bot.store import counters, packs, people, reports, scenarios, ships
from bot.store import journal as entries
from bot.store.scenarios import ScenarioRow
from bot.store.ships import SavedShip
from bot.tables import log, macros
from bot.tables.campaigns import journal
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.file import (
    FORMAT,
    MAX_ENTRIES,
    MAX_FIGHTS,
    MAX_LINE,
    MAX_LINES,
    Fields,
    FileEffect,
    renumbered,
)
from bot.tables.crew_names import CrewNames
from bot.tables.log import Line
from bot.tables.pacing import Pace
from bot.tables.packs.choosing import InWorker
from bot.tables.packs.secrets import secrets_of
from bot.tables.scenarios import library
from bot.tables.story.recap import catch_up
from bot.tables.story.report import Report
from bot.tables.table import Caller
from bot.tables.tables import Tables


class Exported(NamedTuple):
    name: str
    pieces: Iterator[str]
    """Of JSON."""
    left_out: list[str]


async def export(tables: Tables, caller: Caller, in_worker: InWorker) -> Exported:
    campaign = await tables.campaigns.required(caller)
    campaign.require_gm(caller.user)
    left_out, pace, fleet = list[str](), Pace(caller.guild), []
    for saved in await tables.campaigns.fleet(campaign):
        fleet.append({"part": campaign.ships[saved.id], "private": saved.private} | _ship(saved))
        await pace.give_way()
    listed_packs = await _packs(tables, campaign, caller.user, left_out)
    chosen = campaign.settings.packs[: len(listed_packs)]
    stored_packs = [await packs.stored_version(tables.database, campaign.guild, each) for each in chosen]
    names = await library.own(tables, caller)
    rows = [await scenarios.named(tables.database, caller.guild, caller.user, name) for name in names]
    prepared, unfit = (
        await in_worker(partial(_scenarios, list(filter(None, rows)), stored_packs)) if rows else ([], [])
    )
    if unfit:
        left_out.append(f"Scenarios that need other packs are left out: {listed(unfit[:10])}.")
    contents = {
        "campaign_format": FORMAT,
        "name": campaign.name,
        "table_rules": campaign.settings.model_dump(exclude={"packs"}),
        "packs": listed_packs,
        "ships": fleet,
        "counters": [each._asdict() for each in await counters.of_campaign(tables.database, campaign.id)],
        "macros": await _macros(tables, caller),
        "scenarios": prepared,
        **await _fights(tables, campaign, left_out),
        "journal": await _journal(tables, campaign, left_out),
    }
    encoder = json.JSONEncoder(ensure_ascii=False, indent=1, default=to_jsonable_python)
    return Exported(campaign.name, encoder.iterencode(contents), left_out)


async def _macros(tables: Tables, caller: Caller) -> list[Fields]:
    """Written out, as one may name macros that its owner has not shared."""
    found, pace = list[Fields](), Pace(caller.guild)
    for macro in (await macros.shared_here(tables, caller)).values():
        others = {key: each for key, each in (macro.siblings or {}).items() if each.name != macro.name}
        found.append({"name": macro.name, "dice": written_out(macro.dice, others)})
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


def _scenarios(rows: list[ScenarioRow], stored_packs: list[str]) -> tuple[list[Fields], list[str]]:
    """A worker's job. Those that read back under these packs, and the names of the rest."""
    layers, fit, unfit = tuple(map(Pack.model_validate_json, stored_packs)), [], []
    for row in rows:
        try:
            written = write_scenario(Scenario.model_validate_json(row.scenario), "json")
            parse_scenario(written.encode(), "scenario.json", layers)
            fit.append(json.loads(written))
        except (Refusal, ValidationError):
            unfit.append(row.name)
    return fit, unfit


def _effect(effect: Effect) -> Fields:
    fields = {key: getattr(effect, key) for key in FileEffect.model_fields}
    own = effect.definition and effect.definition.model_dump(exclude_defaults=True, exclude={"name", "kind"})
    return fields | {"definition": own}


def _ship(saved: SavedShip) -> Fields:
    condition, wear = saved.condition, json.loads(ships.dump_condition(saved.condition))
    if condition.rounds_fired:
        wear["rounds_fired"] = [condition.rounds_fired.get(id_, 0) for id_ in saved.sheet.fitted]
    if condition.effects:
        wear["effects"] = list(map(_effect, condition.effects))
    for period in wear.keys() & {"until_encounter", "until_recharge", "until_refit"}:
        # A character's uses stay with the character.
        wear[period] = {key: moved for key, moved in wear[period].items() if ":character " not in key}
    return {"sheet": ship_fields(saved.sheet), "condition": wear}


def _time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(round(timestamp), UTC)


def _plain(line: Line) -> Fields:
    public, gm = (clip(unmarked(text), MAX_LINE) for text in (line.public, line.gm))
    fields = {"public": public, "gm": gm != public and gm, "news": line.weight == "turning point"}
    return {key: value for key, value in fields.items() if value}


async def _journal(tables: Tables, campaign: Campaign, left_out: list[str]) -> list[Fields]:
    found: list[Fields] = []
    names, pace = CrewNames(campaign.guild), Pace(campaign.guild)
    async for row in entries.in_order(tables.database, campaign.id):
        entry = await journal.worded(tables, campaign, row, names)
        lines = list(map(_plain, entry.lines[:MAX_LINES]))
        found.append(
            {"at": _time(row.at), "by": clip(unmarked(entry.author), MAX_NAME), "lines": lines}
            | ({"undone": True} if row.undone else {})
        )
        await pace.give_way()
    if len(found) > MAX_ENTRIES:
        left_out.append(f"Of the journal it has the newest {MAX_ENTRIES:,} entries.")
    return found[-MAX_ENTRIES:]


async def _fights(tables: Tables, campaign: Campaign, left_out: list[str]) -> dict[str, Any]:
    database, names = tables.database, CrewNames(campaign.guild)
    await catch_up(tables, campaign)
    fought = await reports.fought(database, campaign.id)
    if len(fought) > MAX_FIGHTS:
        left_out.append(f"Of the fights it has the newest {MAX_FIGHTS}.")
    known = await people.names_of(database, campaign.guild, await reports.scores(database, campaign.id, 0))
    numbers = {id_: number for number, id_ in enumerate(known, 1)}
    fights = []
    for id_, _, _ in fought[-MAX_FIGHTS:]:
        if (whole := await reports.whole(database, id_)) is None:
            continue
        said = [each.public for each in log.load_lines(whole.said or "[]") if each.weight == "said"]
        fights.append(
            {
                "name": whole.name,
                "ended": _time(whole.ended_at),
                "report": renumbered(Report.model_validate_json(whole.report), numbers),
                "scores": {
                    numbers[each]: asdict(score) for each, score in whole.scores.items() if each in numbers
                },
                "said": unmarked(await names.read(database, said[0])) if said else "",
                "said_drama": whole.said_drama,
            }
        )
    return {"characters": {numbers[id_]: name for id_, name in known.items()}, "fights": fights}
