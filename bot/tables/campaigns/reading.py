"""From the bytes of a file to a campaign, or to one refusal that names its faults. It is a worker's job."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple, get_args

from bot.imports.documents import parse_document
from bot.imports.faults import Faults, Place, explained, noting, quoted, refusal_for
from bot.imports.following import tidied
from bot.imports.macros import Macro, macro_name, require_rollable
from bot.imports.named_rolls import is_ships_roll
from bot.imports.pack_checks import faults_of
from bot.imports.pack_file import read_pack
from bot.imports.scenarios.reading import parse_scenario
from bot.imports.ship_file import read_sheet
from bot.rules.dice.parser import within_length
from bot.rules.features.effects import Effect
from bot.rules.names import fold
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import BUILT_IN, Features, Pack, builtin
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.text import listed
from bot.store.campaigns import ShipPart
from bot.store.scenarios import ScenarioRow
from bot.tables.campaigns import history
from bot.tables.campaigns.file import (
    CAMPAIGN_FILE,
    FORMAT,
    CampaignFile,
    Fields,
    FileCondition,
    FileEffect,
    FilePack,
    FileShip,
)
from bot.tables.campaigns.joining import MOST_SHIPS
from bot.tables.packs.keeping import require_usable
from bot.tables.scenarios import recurring
from bot.tables.scenarios.library import Prepared, row_of
from bot.tables.ships.seating import is_named

_GZIP = b"\x1f\x8b"


class ReadShip(NamedTuple):
    sheet: Sheet
    condition: Condition
    characters: list[str]
    """Those of its crew that were players'."""
    displaced: list[str]
    """The named crew whose places those had taken."""


class ReadScenario(NamedTuple):
    row: ScenarioRow
    """Of no server yet."""
    sheets: list[tuple[ShipPart, str]]
    """The names of those that may be the campaign's ships', and in which part."""


@dataclass(frozen=True, slots=True)
class Read:
    """What takes work has been done, so that the event loop has only to store it."""

    file: CampaignFile
    packs: tuple[Pack, ...]
    ships: list[ReadShip]
    scenarios: list[ReadScenario]
    history: list[bytes]
    fights: int
    entries: int
    notes: list[str]


def _unpacked(content: bytes) -> bytes:
    """Up to a byte more than a file may hold, however far it would unpack."""
    try:
        return gzip.GzipFile(fileobj=BytesIO(content)).read(CAMPAIGN_FILE.most_bytes + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("This packed file is damaged or cut short. Download or export it again.") from None


def _parsed(content: bytes, filename: str) -> CampaignFile:
    document = parse_document(
        _unpacked(content) if content.startswith(_GZIP) else content, filename, CAMPAIGN_FILE
    )
    if not isinstance(document, dict) or "campaign_format" not in document:
        raise Refusal("This is not a campaign's file. Make one with /campaign export, and import that.")
    if type(format_ := document["campaign_format"]) is int and format_ > FORMAT:
        raise Refusal("This file was written by a newer Crosshairs. Ask the bot's host to upgrade.")
    with explained():
        return CampaignFile.model_validate(document)


def read_campaign(content: bytes, filename: str) -> Read:
    file, faults = _parsed(content, filename), dict[Place, str]()
    packs: tuple[Pack, ...] = ()
    for index, listed_pack in enumerate(file.packs):
        with noting(faults, "packs", index):
            packs += (_pack(listed_pack, packs),)
    if faults:
        # Whatever builds on a faulty pack would be blamed too.
        raise refusal_for(faults)
    ships = []
    for index, ship in enumerate(file.ships):
        with noting(faults, "ships", index):
            ships.append(_ship(ship, packs))
    prepared = []
    for index, fields in enumerate(file.scenarios):
        with noting(faults, "scenarios", index):
            scenario = parse_scenario(_as_file(fields), "scenario.json", packs)
            sheets = [
                (part, name)
                for part in get_args(ShipPart)
                for name in recurring.own_sheets(scenario, party=part == "party")
            ]
            prepared.append(ReadScenario(row_of(Prepared(scenario), guild=0), sheets))
    for index, each in enumerate(file.macros):
        with noting(faults, "macros", index):
            if is_ships_roll(macro_name(each.name)):
                raise Refusal(f"{quoted(each.name)} would hide every ship's own roll. Give it another name")
            within_length(each.dice)
    if faults := faults | _misfits(file):
        raise refusal_for(faults)
    return Read(
        file=file.model_copy(update={"fights": (), "journal": (), "scenarios": ()}),
        packs=packs,
        ships=ships,
        scenarios=prepared,
        history=history.packed(file),
        fights=len(file.fights),
        entries=len(file.journal),
        notes=list(_unrollable(file)),
    )


def _unrollable(file: CampaignFile) -> Iterator[str]:
    """An earlier release may have saved dice that this one refuses, which must not keep a campaign out."""
    macros = {fold(each.name): Macro(each.name, each.dice) for each in file.macros}
    for macro in macros.values():
        try:
            require_rollable(macro, macros)
        except Refusal as refusal:
            yield f"The macro {macro.name} will not roll until you save it anew. {refusal}"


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
    file = _as_file(listed_pack.features | {"name": listed_pack.name})
    pack = read_pack(file, "pack.json", earlier, is_new=False)
    # It goes back to the event loop with its revision worked out.
    hash(pack)
    return pack


def _ship(listed_ship: FileShip, packs: tuple[Pack, ...]) -> ReadShip:
    """Its players' characters become listed crew, so that nobody is seated who has not asked to be."""
    sheet, displaced = tidied(read_sheet(listed_ship.sheet, packs)), list[str]()
    if players := listed_ship.players:
        waiting, names, crew = list(players), {fold(each.name) for each in players}, list[Character]()
        for member in sheet.complement:
            player = next((each for each in waiting if fold(each.place) == fold(member.name)), None)
            if player:
                waiting.remove(player)
                displaced += [member.name] if is_named(member) and fold(member.name) not in names else []
            if player or fold(member.name) not in names:
                crew.append(player or member)
        listed_crew = tuple(Character(**dict(each) | {"place": ""}) for each in (*crew, *waiting))
        with explained():
            sheet = sheet.revised(crew=listed_crew)
    condition = _condition(listed_ship.condition, sheet, packs)
    return ReadShip(sheet, condition, [player.name for player in players], displaced)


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
