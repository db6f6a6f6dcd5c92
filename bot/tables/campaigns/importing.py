"""Making a campaign of a file. It is all the importer's, and replaces nothing of theirs."""

import json
from dataclasses import dataclass, field
from itertools import chain, count
from secrets import token_hex

from bot.imports.macros import MAX_MACROS
from bot.rules.names import fold
from bot.rules.packs.pack import BUILT_IN, Pack
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character
from bot.rules.text import MAX_NAME, listed
from bot.store import campaigns, characters, counters, encounters, macros, packs, scenarios, ships, steps
from bot.store import journal as entries
from bot.store.campaigns import CampaignRow, ShipPart
from bot.store.characters import SavedCharacter
from bot.store.counters import Counter
from bot.store.database import Statement
from bot.store.encounters import EncounterRow
from bot.store.journal import EntryRow
from bot.store.packs import Chosen, PackFile, PackRow
from bot.store.ships import SavedShip
from bot.store.steps import StepRow
from bot.tables import log
from bot.tables.campaigns import history, keeping
from bot.tables.campaigns.file import FileFight, renumbered
from bot.tables.campaigns.history import JournalPart, LogPart
from bot.tables.campaigns.reading import Read
from bot.tables.log import Line
from bot.tables.pacing import Pace
from bot.tables.packs.keeping import pack_row, require_room
from bot.tables.scenarios import library
from bot.tables.scenarios.library import MAX_SCENARIOS
from bot.tables.ships.editing import MAX_SHIPS
from bot.tables.story.recap import filed
from bot.tables.table import Caller, Party
from bot.tables.tables import Tables


@dataclass(slots=True)
class Imported:
    """What came of a file, where that can differ from what it holds."""

    ships: list[str] = field(default_factory=list)
    """Their names here, in the file's order."""
    macros: int = 0
    scenarios: int = 0
    notes: list[str] = field(default_factory=list)
    """What had to be done otherwise than the file says."""


async def import_campaign(
    tables: Tables, caller: Caller, read: Read, name: str, *, manages: bool
) -> Imported:
    """Its history takes many writes. Nobody can find the campaign until the last, which has all the rest."""
    database, id_ = tables.database, tables.database.new_id("campaigns")
    async with tables.ships_lock(caller.guild):
        await keeping.require_may_start(tables, caller, name, manages=manages)
    await database.write(campaigns.create(CampaignRow(id_, caller.guild, name, started_at=0, settings="{}")))
    try:
        await _History(tables, caller, id_).store(read)
        async with tables.ships_lock(caller.guild), tables.lock(caller.user):
            await keeping.require_may_start(tables, caller, name, manages=manages)
            making = _Making(tables, caller, read)
            settings = read.file.table_rules.model_copy(update={"packs": await making.add_packs()})
            making.statements += keeping.founding(caller, id_, name, settings)
            making.statements += [counters.put(id_, Counter(**dict(each))) for each in read.file.counters]
            await making.add_ships(id_)
            await making.add_macros(id_)
            await making.add_scenarios()
            await tables.campaigns.write(caller.guild, *_by_kind(making.statements))
    except Exception:
        await campaigns.discard(database, id_)
        raise
    return making.imported


def _by_kind(statements: list[Statement]) -> list[Statement]:
    """Like statements share one call to the database. A kind's first comes after the first that it needs."""
    kinds: dict[str, list[Statement]] = {}
    for statement in statements:
        kinds.setdefault(statement[0], []).append(statement)
    return [statement for kind in kinds.values() for statement in kind]


@dataclass(slots=True)
class _Making:
    tables: Tables
    caller: Caller
    read: Read
    statements: list[Statement] = field(default_factory=list)
    imported: Imported = field(default_factory=Imported)
    ship_ids: dict[tuple[ShipPart, str], int] = field(default_factory=dict)
    """By their parts, and their folded names in the file."""

    async def add_packs(self) -> tuple[Chosen, ...]:
        rows = await packs.in_server(self.tables.database, self.caller.guild)
        return tuple(
            Chosen(name=pack.name) if pack.name in BUILT_IN else self._pack(pack, rows)
            for pack in self.read.packs
        )

    def _pack(self, pack: Pack, rows: list[PackRow]) -> Chosen:
        """`rows` are the server's, and gain this one."""
        guild, user = self.caller.guild, self.caller.user
        own = next((row for row in rows if (row.owner, fold(row.name)) == (user, fold(pack.name))), None)
        if own and own.revision == pack.revision:
            return own.chosen
        if own:
            raise Refusal(
                f"You have another pack called {pack.name} here. Take that out with /pack remove, which "
                "gives you its file, or rename this one in the campaign's file."
            )
        require_room(rows, user)
        row = pack_row(self.tables.database.new_id("packs"), self.caller, pack)
        rows.append(row)
        self.statements += [
            packs.save(row, PackFile("pack.json", pack.stored.encode())),
            packs.add_version(guild, pack),
        ]
        return row.chosen

    def _ship_names(self, owned: set[str]) -> list[str]:
        """The party is named first, as a number on one of its ships would tell of a recurring one."""
        names, taken = [sheet.name for sheet, *_ in self.read.ships], set(owned)
        for index in sorted(range(len(names)), key=lambda index: self.read.file.ships[index].part != "party"):
            name = names[index]
            numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
            names[index] = next(each for each in chain([name], numbered) if fold(each) not in taken)
            taken.add(fold(names[index]))
        return names

    async def add_ships(self, campaign: int) -> None:
        database, guild, user = self.tables.database, self.caller.guild, self.caller.user
        taken = {fold(ship.name) for ship in await ships.own(database, guild, user) if ship.owned}
        if len(taken) + len(self.read.ships) > MAX_SHIPS:
            raise Refusal(
                f"One owner can keep {MAX_SHIPS} ships in a server, and this campaign brings "
                f"{len(self.read.ships)}. Make room with /ship delete."
            )
        pace = Pace(guild)
        for listed_ship, name, (sheet, condition, _, displaced) in zip(
            self.read.file.ships, self._ship_names(taken), self.read.ships, strict=True
        ):
            if name != sheet.name:
                self.imported.notes.append(f"You have a {sheet.name} already, so this one is {name}.")
            if displaced:
                self.imported.notes.append(
                    f"{name} no longer lists {listed(displaced)}, whom players had replaced."
                )
            self.imported.ships.append(name)
            saved = SavedShip(
                id=database.new_id("ships"),
                guild=guild,
                owner=user,
                sheet=sheet if name == sheet.name else sheet.revised(name=name),
                private=listed_ship.private,
                condition=condition,
            )
            self.ship_ids[listed_ship.part, fold(sheet.name)] = saved.id
            self.statements += [ships.save(saved), campaigns.set_part(campaign, saved.id, listed_ship.part)]
            await pace.give_way()

    async def add_macros(self, campaign: int) -> None:
        user = self.caller.user
        own = {fold(row.name): row.dice for row in await macros.owned(self.tables.database, user)}
        self.imported.notes += self.read.notes
        for macro in self.read.file.macros:
            key = fold(macro.name)
            if key not in own and len(own) < MAX_MACROS:
                own[key] = macro.dice
                self.statements.append(macros.put(user, macro.name, macro.dice))
            if own.get(key) == macro.dice:
                self.statements.append(macros.share(campaign, user, macro.name))
                self.imported.macros += 1
            else:
                why = "you have another of that name" if key in own else f"you have {MAX_MACROS} already"
                self.imported.notes.append(f"The macro {macro.name} ({macro.dice}) is left out, as {why}.")

    async def add_scenarios(self) -> None:
        taken = set(map(fold, await library.own(self.tables, self.caller)))
        for row, sheets in self.read.scenarios:
            if fold(row.name) in taken or len(taken) >= MAX_SCENARIOS:
                why = "one of that name" if fold(row.name) in taken else MAX_SCENARIOS
                self.imported.notes.append(
                    f"The scenario {row.name} is left out, as you have {why} here already."
                )
            else:
                taken.add(fold(row.name))
                self.imported.scenarios += 1
                guests = {
                    name: id_ for part, name in sheets if (id_ := self.ship_ids.get((part, fold(name))))
                }
                own = row._replace(guild=self.caller.guild, guests=json.dumps(guests))
                self.statements.append(scenarios.put(self.caller.user, own))


@dataclass(slots=True)
class _History:
    tables: Tables
    caller: Caller
    campaign: int
    characters: dict[int, int] = field(default_factory=dict)
    """Their ids, by their numbers in the file."""
    fight: int = 0
    step: int = 0

    async def store(self, read: Read) -> None:
        database, guild, pace = self.tables.database, self.caller.guild, Pace(self.caller.guild)
        self.characters = {number: database.new_id("characters") for number in read.file.characters}
        names = (
            SavedCharacter(self.characters[number], guild, -self.campaign, Character(name=name, seat="pilot"))
            for number, name in read.file.characters.items()
        )
        await database.write(*await pace.collect(map(characters.save, names)))
        for batch in read.history:
            fights, others = list[Statement](), list[Statement]()
            for record in history.unpacked(batch):
                (fights if isinstance(record, FileFight) else others).extend(self._statements(record))
                await pace.give_way()
            await database.write(*_by_kind(fights), *others)

    def _statements(self, record: history.Storable) -> list[Statement]:
        match record:
            case LogPart(lines, secret, undone):
                self.step += 1
                return [self._step(lines, secret=secret, undone=undone)]
            case JournalPart():
                row = EntryRow(
                    id=self.tables.database.new_id("journal"),
                    campaign=self.campaign,
                    key=token_hex(8),
                    **record._replace(at=min(record.at, self.caller.at))._asdict(),
                )
                return [entries.add(row)]
        return self._fight(record)

    def _step(self, lines: str, *, secret: bool = False, undone: bool = False) -> Statement:
        """Its time is the import's, as retention goes by the newest step."""
        row = StepRow(
            number=self.step,
            beat=self.step,
            secret=secret,
            key="",
            user=None,
            at=self.caller.at,
            hulls=None,
            lines=lines,
            undone=undone,
        )
        return steps.put(self.fight, row, None)

    def _fight(self, fight: FileFight) -> list[Statement]:
        """An encounter that is in no channel, as a draft is. Step 0 has its best line, the rest its log."""
        self.fight, self.step = self.tables.database.new_id("encounters"), 0
        at = min(fight.ended.timestamp(), self.caller.at)
        row = EncounterRow(
            id=self.fight,
            guild=self.caller.guild,
            channel=-self.fight,
            name=fight.name,
            started_at=at,
            ended_at=at,
            party=Party(gms=(), campaign=self.campaign, briefing=fight.briefing, note=fight.note).stored,
        )
        scores = {self.characters[number]: score for number, score in fight.scores.items()}
        said = (0, fight.said_drama) if fight.said else None
        return [
            encounters.create(row),
            campaigns.add_encounter(self.campaign, self.fight),
            *([self._step(log.dump_lines([Line(0, "said", fight.said, "", {})]))] if said else []),
            *filed(self.fight, renumbered(fight.report, self.characters), scores, said),
        ]
