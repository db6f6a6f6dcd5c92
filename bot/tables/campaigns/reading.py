"""From the bytes of a file to a campaign, or to one refusal that names its faults. It is a worker's job."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.imports.documents import FileKind, parse_document
from bot.imports.faults import Faults, Faulty, Place, explained, quoted, refusal_for
from bot.imports.following import tidied
from bot.imports.macros import Macro, macro_name, require_rollable
from bot.imports.named_rolls import is_ships_roll
from bot.imports.pack_checks import faults_of
from bot.imports.pack_file import read_pack, require_shallow
from bot.imports.scenarios.reading import parse_scenario
from bot.imports.ship_file import read_sheet
from bot.rules.features.effects import Effect
from bot.rules.names import fold
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import BUILT_IN, Features, Pack, builtin
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.sheet import Sheet
from bot.rules.text import escape, listed
from bot.store.scenarios import ScenarioRow
from bot.tables import log
from bot.tables.campaigns.file import (
    FORMAT,
    CampaignFile,
    Fields,
    FileCondition,
    FileEffect,
    FileEntry,
    FilePack,
)
from bot.tables.campaigns.joining import MOST_SHIPS
from bot.tables.log import Line
from bot.tables.packs.keeping import require_usable
from bot.tables.scenarios.library import Prepared, row_of

CAMPAIGN_FILE = FileKind(
    noun="campaign file",
    example="what /campaign export writes.",
    most_bytes=8 * 1024 * 1024,
    too_much="This file holds far more than a campaign can. Is it the one that /campaign export wrote?",
    most_toml_syntax=200_000,
)

StoredEntry = tuple[float, str, str, bool, bool]
"""Its time, author and lines, and whether it is secret and undone."""


@dataclass(frozen=True, slots=True)
class Read:
    """What takes work has been done, so that the event loop has only to store it."""

    file: CampaignFile
    packs: tuple[Pack, ...]
    ships: list[tuple[Sheet, Condition]]
    scenarios: list[ScenarioRow]
    """Of no server yet."""
    journal: list[StoredEntry]


@contextmanager
def _noting(faults: Faults, *place: str | int) -> Iterator[None]:
    try:
        yield
    except Faulty as faulty:
        faults |= {(*place, *inner): problem for inner, problem in faulty.faults.items()}
    except Refusal as refusal:
        faults[place] = str(refusal)


def _parsed(content: bytes, filename: str) -> CampaignFile:
    document = parse_document(content, filename, CAMPAIGN_FILE)
    if not isinstance(document, dict) or "campaign_format" not in document:
        raise Refusal("This is not a campaign's file. Make one with /campaign export, and import that.")
    if type(format_ := document["campaign_format"]) is int and format_ > FORMAT:
        raise Refusal("This file was written by a newer Crosshairs. Ask the bot's host to upgrade.")
    for key in ("fights", "journal"):
        require_shallow(document.get(key))
    with explained():
        return CampaignFile.model_validate(document)


def read_campaign(content: bytes, filename: str) -> Read:
    file, faults = _parsed(content, filename), dict[Place, str]()
    packs: tuple[Pack, ...] = ()
    for index, listed_pack in enumerate(file.packs):
        with _noting(faults, "packs", index):
            packs += (_pack(listed_pack, packs),)
    if faults:
        # Whatever builds on a faulty pack would be blamed too.
        raise refusal_for(faults)
    ships = []
    for index, ship in enumerate(file.ships):
        with _noting(faults, "ships", index):
            sheet = tidied(read_sheet(ship.sheet, packs))
            ships.append((sheet, _condition(ship.condition, sheet, packs)))
    prepared = []
    for index, fields in enumerate(file.scenarios):
        with _noting(faults, "scenarios", index):
            prepared.append(
                row_of(Prepared(parse_scenario(_as_file(fields), "scenario.json", packs)), guild=0)
            )
    macros = {fold(each.name): Macro(each.name, each.dice) for each in file.macros}
    for index, each in enumerate(file.macros):
        with _noting(faults, "macros", index):
            if is_ships_roll(macro_name(each.name)):
                raise Refusal(f"{quoted(each.name)} would hide every ship's own roll. Give it another name")
            require_rollable(macros[fold(each.name)], macros)
    if faults := faults | _misfits(file):
        raise refusal_for(faults)
    return Read(
        file.model_copy(update={"journal": (), "scenarios": ()}),
        packs,
        ships,
        prepared,
        list(map(_entry, file.journal)),
    )


def _misfits(file: CampaignFile) -> Faults:
    faults: Faults = {}
    for key in ("packs", "counters", "macros"):
        for name, count in Counter(fold(each.name) for each in getattr(file, key)).items():
            if count > 1:
                faults[key,] = f"{quoted(name)} is given twice. Keep one"
    for part, count in Counter(ship.part for ship in file.ships).items():
        if count > MOST_SHIPS[part]:
            faults["ships",] = f"there are {count} {part} ships, and the most is {MOST_SHIPS[part]}"
    for index, fight in enumerate(file.fights):
        for number in fight.scores.keys() - file.characters.keys():
            faults["fights", index, "scores"] = f"no character has the number {quoted(number)}"
    return faults


def _as_file(fields: Fields) -> bytes:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"), default=str).encode(errors="replace")


def _pack(listed_pack: FilePack, earlier: tuple[Pack, ...]) -> Pack:
    if listed_pack.features is None:
        if listed_pack.name not in BUILT_IN:
            raise Refusal(f"{quoted(listed_pack.name)} has no features, and is not {listed(BUILT_IN, 'or')}")
        return builtin(listed_pack.name)
    require_usable(listed_pack.name)
    pack = read_pack(_as_file(listed_pack.features | {"name": listed_pack.name}), "pack.json", earlier)
    # It goes back to the event loop with its revision worked out.
    hash(pack)
    return pack


def _effect(effect: FileEffect, packs: tuple[Features, ...]) -> Effect:
    """One of its own is held to all that a pack's is."""
    fields = effect.model_dump(exclude={"definition"})
    if effect.definition is None:
        return Effect(**fields)
    own, earlier = Features(effect={"Carried": effect.definition}), Ruleset("off", packs)
    if effect.definition.fields() and (faults := faults_of(own, earlier.with_own(own), earlier)):
        raise refusal_for(
            {("effects", effect.name, *place[2:]): problem for place, problem in faults.items()}
        )
    return Effect(**fields, definition=Feature.of(effect.name, "effect", effect.definition))


def _condition(listed_wear: FileCondition, sheet: Sheet, packs: tuple[Features, ...]) -> Condition:
    condition = Condition(
        **listed_wear.model_dump(exclude={"rounds_fired", "effects"}),
        rounds_fired={
            id_: fired for id_, fired in zip(sheet.fitted, listed_wear.rounds_fired, strict=False) if fired
        },
        effects=[_effect(effect, packs) for effect in listed_wear.effects],
    )
    return condition.fitted(sheet, sheet)


def _entry(entry: FileEntry) -> StoredEntry:
    """Escaped, so that no line can pose as a link, a mention or one of this server's characters."""
    lines = [
        Line(0, "turning point" if each.news else "move", escape(each.public), escape(each.gm), {})
        for each in entry.lines
    ]
    secret = not any(each.public for each in lines)
    return entry.at.timestamp(), escape(entry.by), log.dump_lines(lines), secret, entry.undone
