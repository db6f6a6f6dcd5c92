"""From the bytes of a file to a scenario, or to one refusal that names every fault."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from bot.imports.documents import FileKind, parse_document
from bot.imports.faults import Faults, Place, faults_in, noting, quoted, refusal_for
from bot.imports.following import tidied
from bot.imports.own_features import with_own_outfits
from bot.imports.scenarios.model import Scenario
from bot.imports.scenarios.staging import StageScenario
from bot.imports.sheet_report import sheet_report
from bot.imports.ship_file import read_sheet
from bot.imports.spelling import file_keys, respell_table, spelled
from bot.imports.stock import stock_ships
from bot.rules.encounter import AUTOMATIC, MAX_PARTICIPANTS, Encounter
from bot.rules.names import nearest
from bot.rules.packs.pack import Features
from bot.rules.refusal import Refusal
from bot.rules.ships.naming import side_called
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.text import MAX_NAME

SCENARIO_FILE = FileKind(
    noun="scenario file",
    example='one ship, such as [[ships]] and, under it, stock = "Cutter"',
    most_bytes=2 * 1024 * 1024,
    too_much=f"This file holds far more than a scenario's {MAX_PARTICIPANTS} ships. Is it the right file?",
    most_toml_syntax=200_000,
)


def read_scenario(content: bytes, filename: str, packs: tuple[Features, ...] = ()) -> Scenario:
    """It may name what is in these packs. What this returns can be staged in an empty encounter."""
    scenario = parse_scenario(content, filename, packs, is_new=True)
    StageScenario(scenario).plan(Encounter(packs=packs), AUTOMATIC)
    return scenario


def import_scenario(
    content: bytes, filename: str, packs: tuple[Features, ...]
) -> tuple[Scenario, tuple[str, ...]]:
    """With the report on each of its sheets, and on each side that may be a slip for one of the usual two."""
    scenario = read_scenario(content, filename, packs)
    report = (
        f"{entry.name or entry.sheet.name} · {words}"
        for entry in scenario.every_ship
        if entry.sheet
        for words in sheet_report(entry.sheet, packs)
    )
    sides = (
        f"{entry.side} is a side of its own, which opposes both {ALLIES} and {ENEMIES}."
        for entry in scenario.every_ship
        if side_called(Encounter(), entry.side) not in (ALLIES, ENEMIES)
    )
    return scenario, tuple(dict.fromkeys((*report, *sides)))


def parse_scenario(
    content: bytes, filename: str, packs: tuple[Features, ...] = (), *, is_new: bool = False
) -> Scenario:
    """Of the right shape, with its names not yet followed. Unless it is new, its ships stay as they were."""
    document = parse_document(content, filename, SCENARIO_FILE)
    if not isinstance(document, dict):
        raise Refusal("This JSON is not a scenario. A scenario starts with { and lists its ships.")
    if {"hull", "abilities", "weapons", "size", "system"} & document.keys() and "ships" not in document:
        raise Refusal("This is a ship's file or a pack, not a scenario. Use /ship import or /pack import.")

    faults: Faults = {}
    fields = respell_table(document, file_keys(Scenario), (), faults)
    fields.setdefault("name", PurePath(filename).stem[:MAX_NAME].replace("_", " "))
    entries = list(_ship_entries(fields))
    if len(entries) > MAX_PARTICIPANTS:
        raise Refusal(f"This scenario lists {len(entries):,} ships, and the most is {MAX_PARTICIPANTS}.")
    for place, entry in entries:
        _read_ship(entry, place, packs, faults, is_new=is_new)
    try:
        scenario = Scenario.model_validate(fields, strict=True)
    except ValidationError as error:
        raise refusal_for(_first_causes(faults_in(error), faults)) from None
    if faults:
        raise refusal_for(faults)
    if scenario == Scenario(name=scenario.name, briefing=scenario.briefing):
        raise Refusal(f"This scenario is empty. It needs at least {SCENARIO_FILE.example}")
    return scenario


def _first_causes(invalid: Faults, known: Faults) -> Faults:
    """An entry with a faulty key is not also blamed for lacking it."""
    holders = {place[:length] for place in known for length in range(len(place))}
    return {place: problem for place, problem in invalid.items() if place not in holders} | known


def _tables(holder: dict[str, Any], key: str) -> Iterator[tuple[int, dict[str, Any]]]:
    entries = holder.get(key)
    for index, entry in enumerate(entries if isinstance(entries, tuple) else ()):
        if isinstance(entry, dict):
            yield index, entry


def _ship_entries(fields: dict[str, Any]) -> Iterator[tuple[Place, dict[str, Any]]]:
    for index, entry in _tables(fields, "ships"):
        yield ("ships", index), entry
    for number, wave in _tables(fields, "waves"):
        for index, entry in _tables(wave, "ships"):
            yield ("waves", number, "ships", index), entry


def _read_ship(
    entry: dict[str, Any], place: Place, packs: tuple[Features, ...], faults: Faults, *, is_new: bool
) -> None:
    """With both a stock ship and a sheet, the sheet's keys replace the stock ship's."""
    if entry.get("party") is True:
        entry.setdefault("side", ALLIES)
    if isinstance(typed := entry.get("stock"), str):
        if stock := spelled(typed, stock_ships()):
            entry["stock"] = stock
        else:
            [near] = nearest(typed[:MAX_NAME], stock_ships(), limit=1)
            faults[*place, "stock"] = f"there is no stock ship {quoted(typed)}. The nearest is “{near}”"
    if not isinstance(own := entry.get("sheet"), Mapping):
        return
    del entry["sheet"]
    base = stock_ships().get(entry.pop("stock")) if isinstance(typed, str) else None
    if base is None and "name" in entry and not any(spelled(key, ["name"]) for key in own):
        own = {"name": entry["name"], **own}
    with noting(faults, *place, "sheet"):
        sheet = read_sheet(own, packs, over=base)
        entry["sheet"] = tidied(with_own_outfits(sheet) if is_new else sheet)
