"""A campaign as a file, with all that its GM may know of it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from bot.imports.macros import written_out
from bot.imports.ship_file import ship_fields
from bot.rules.features.effects import Effect
from bot.rules.text import MAX_NAME, clip, unmarked
from bot.store import counters, packs, people, reports, ships
from bot.store import journal as entries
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
from bot.tables.pacing import Pace
from bot.tables.packs.secrets import secrets_of
from bot.tables.story.recap import catch_up
from bot.tables.story.report import Report
from bot.tables.table import Caller
from bot.tables.tables import Tables


class Exported(NamedTuple):
    name: str
    pieces: Iterator[str]
    """Of JSON."""
    left_out: list[str]


async def export(tables: Tables, caller: Caller) -> Exported:
    campaign = await tables.campaigns.required(caller)
    campaign.require_gm(caller.user)
    left_out, pace, fleet = list[str](), Pace(caller.guild), []
    for saved in await tables.campaigns.fleet(campaign):
        fleet.append({"part": campaign.ships[saved.id], "private": saved.private} | _ship(saved))
        await pace.give_way()
    shared = await macros.shared_here(tables, caller)
    listed_macros = []
    for macro in shared.values():
        # Written out, as it may name macros that its owner has not shared.
        siblings = {key: each for key, each in (macro.siblings or {}).items() if each.name != macro.name}
        listed_macros.append({"name": macro.name, "dice": written_out(macro.dice, siblings)})
        await pace.give_way()
    contents = {
        "campaign_format": FORMAT,
        "name": campaign.name,
        "table_rules": campaign.settings.model_dump(exclude={"packs"}),
        "packs": await _packs(tables, campaign, caller.user, left_out),
        "ships": fleet,
        "counters": [each._asdict() for each in await counters.of_campaign(tables.database, campaign.id)],
        "macros": listed_macros,
        **await _fights(tables, campaign, left_out),
        "journal": await _journal(tables, campaign, left_out),
    }
    encoder = json.JSONEncoder(ensure_ascii=False, indent=1, default=to_jsonable_python)
    return Exported(campaign.name, encoder.iterencode(contents), left_out)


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


def _plain(lines: list[str]) -> list[str]:
    return [clip(unmarked(text), MAX_LINE) for text in lines[:MAX_LINES]]


async def _journal(tables: Tables, campaign: Campaign, left_out: list[str]) -> list[Fields]:
    found: list[Fields] = []
    names, pace = CrewNames(campaign.guild), Pace(campaign.guild)
    async for row in entries.in_order(tables.database, campaign.id):
        entry = await journal.worded(tables, campaign, row, names)
        lines, gm_lines = _plain(entry.read(gm=False)), _plain(entry.read(gm=True))
        found.append(
            {"at": _time(row.at), "by": clip(unmarked(entry.author), MAX_NAME), "lines": lines}
            | ({"gm_lines": gm_lines} if gm_lines != lines else {})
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
