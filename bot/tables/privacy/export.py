"""All that is stored about one person, as far as they may know it."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

from pydantic_core import to_jsonable_python

from bot.imports.ship_file import write_ship
from bot.rules.permissions import Act
from bot.rules.ships.crew import Crewmember
from bot.store import campaigns, characters, control_values, macros, packs, people, requests, scenarios, ships
from bot.store import journal as stored_journal
from bot.store.database import StorageError
from bot.store.encounters import EncounterRow
from bot.store.ships import SavedShip
from bot.tables import log
from bot.tables.campaigns import counters, journal, members
from bot.tables.campaigns.campaign import Campaign
from bot.tables.crew_names import CrewNames
from bot.tables.pacing import Pace
from bot.tables.tables import Tables, Unreadable

Exported = dict[str, object]


async def export_data(tables: Tables, user: int) -> Iterator[str]:
    """As pieces of JSON. Discord's ids are strings, since many readers would round a number so large."""
    database = tables.database
    owned, crewed = await people.owned(database, user), await people.crewed(database, user)
    own_ships, seats, damaged = [], [], []
    for id_ in dict.fromkeys(owned + crewed):
        try:
            ship = await ships.load(database, id_)
        except StorageError:
            damaged.append(f"ship {id_}")
            continue
        if ship:
            own_ships += [_ship(ship)] if ship.owner == user else []
            seats += [
                {"server": str(ship.guild)} | seat for seat in _seats(ship.sheet.name, ship.players, user)
            ]
    try:
        own = await characters.in_every_server(database, user)
    except StorageError:
        own = []
        damaged.append("characters")
    played = []
    for row in await people.attended(database, user):
        try:
            played.append(await _encounter(tables, row, user))
        except (Unreadable, StorageError):
            damaged.append(f"encounter {row.id}")
    contents = {
        "user": str(user),
        "earlier_names": {
            str(guild): names for guild, names in (await people.aliases(database, user)).items()
        },
        "ships": own_ships,
        "packs": await _packs(tables, user),
        "scenarios": await _scenarios(tables, user),
        "macros": [row._asdict() for row in await macros.owned(database, user)],
        "shared_macros": [
            {"name": name, "campaign": campaign} for name, campaign in await macros.shared_by(database, user)
        ],
        "characters": [
            {"server": str(each.guild)} | each.figures.model_dump(exclude={"seat", "place"}) for each in own
        ],
        "seats": seats,
        "encounters": played,
        "sealed_rolls": await _sealed_rolls(tables, user),
        "previewed_notes": [
            {"encounter": encounter, "text": text}
            for encounter, text in await control_values.written_by(database, user)
        ],
        "requests": [
            {"server": str(row.guild), "at": _time(row.at)} | json.loads(row.wish)
            for row in await requests.made_by(database, user)
        ],
        "table_rules": {
            str(channel): json.loads(settings)
            for channel, settings in await people.table_rules(database, user)
        },
        "campaigns": await _campaigns(tables, user),
        "unreadable": damaged,
    }
    return json.JSONEncoder(ensure_ascii=False, indent=2, default=to_jsonable_python).iterencode(contents)


async def _packs(tables: Tables, user: int) -> list[Exported]:
    return [
        {"server": str(row.guild), "name": row.name, "file": file.content.decode("utf-8-sig")}
        for row in await packs.owned(tables.database, user)
        if (file := await packs.file_of(tables.database, row.id))
    ]


async def _campaigns(tables: Tables, user: int) -> list[Exported]:
    return [
        await _campaign(tables, campaign, user)
        for guild, id_ in await campaigns.of_person(tables.database, user)
        if (campaign := await tables.campaigns.by_id(guild, id_))
    ]


async def _campaign(tables: Tables, campaign: Campaign, user: int) -> Exported:
    """Someone who is no longer part of it gets only their own sealed rolls and words."""
    gm, names, pace = campaign.is_run_by(user), CrewNames(campaign.guild), Pace(campaign.guild)
    takes_part, entries = gm or await members.is_in_party(tables, campaign, user), []
    said = []
    async for row in stored_journal.in_order(tables.database, campaign.id):
        if row.maker == user:
            spoken = (await journal.worded(tables, campaign, row, names)).lines
            said += [each.public or each.gm for each in spoken if each.speaker == user]
        if gm or row.reader == user or (takes_part and not row.secret):
            entry = await journal.worded(tables, campaign, row, names)
            lines = entry.read(gm=gm or row.reader == user)
            entries.append(
                {"at": _time(row.at), "by": entry.author, "lines": lines, "undone": bool(row.undone)}
            )
        await pace.give_way()
    known = await counters.known_to(tables, campaign, user) if takes_part else []
    fleet = await tables.campaigns.fleet(campaign)
    return {
        "server": str(campaign.guild),
        "name": campaign.name,
        "gm": gm,
        "turned_away": user in campaign.turned_away,
        "ships": {saved.sheet.name: campaign.ships[saved.id] for saved in fleet if saved.owner == user},
        "counters": [each._asdict() for each in known],
        "journal": entries,
        "said": said,
    }


async def _scenarios(tables: Tables, user: int) -> list[Exported]:
    return [
        {"server": str(guild), "name": name, "scenario": json.loads(row.scenario)}
        for guild, name in await scenarios.owned(tables.database, user)
        if (row := await scenarios.named(tables.database, guild, user, name))
    ]


async def _sealed_rolls(tables: Tables, user: int) -> list[Exported]:
    rolls: list[Exported] = []
    pace = Pace()
    for guild, encounter, text in await people.sealed_by(tables.database, user):
        rolls.append({"encounter": encounter, "text": await CrewNames(guild).read(tables.database, text)})
        await pace.give_way()
    return rolls


def _time(timestamp: float | None) -> datetime | None:
    return None if timestamp is None else datetime.fromtimestamp(round(timestamp), UTC)


def _ship(ship: SavedShip) -> Exported:
    return {
        "server": str(ship.guild),
        "private": ship.private,
        "deleted": _time(ship.deleted_at),
        "condition": ship.condition,
        "file": json.loads(write_ship(ship.sheet, "json")),
    }


def _seats(ship: str, players: tuple[Crewmember, ...], user: int) -> list[Exported]:
    theirs = (member for member in players if member.user == user)
    return [{"ship": ship} | member.model_dump(exclude={"user", "character"}) for member in theirs]


async def _encounter(tables: Tables, row: EncounterRow, user: int) -> Exported:
    table = await tables.load(row)
    gm, side = table.allows(Act.SEE_ALL, user), log.side_of(table.encounter, user)
    fleet = table.encounter.ships.values()
    # Not numbered, as a gap in the numbers would tell of a secret step. Such a step's maker saw it whole.
    made, said = [], []
    async for step in log.steps_of(tables.database, table):
        said += log.said_by(step.lines, user)
        if step.user == user:
            made.append({"at": _time(step.at), "lines": log.read_by(step, side, gm=gm or step.secret)})
    return {
        "id": row.id,
        "name": row.name,
        "server": str(row.guild),
        "channel": "a draft" if table.is_draft else str(row.channel),
        "started": _time(row.started_at),
        "ended": _time(row.ended_at),
        "gm": gm,
        **({"note": table.party.note} if gm else {}),
        "ships": [ship.name for ship in fleet if ship.aboard.owner == user],
        "seats": [seat for ship in fleet for seat in _seats(ship.name, ship.aboard.players, user)],
        "steps": made,
        "said": said,
        "orders": [each.model_dump(exclude={"user"}) for each in table.party.orders if each.user == user],
    }
