"""From the bytes of a file to a sheet, whichever program wrote them."""

from dataclasses import dataclass

from bot.imports.documents import FileKind, parse_document
from bot.imports.faults import quoted
from bot.imports.following import tidied
from bot.imports.foundry.actor import SHIP_TYPES, read_actor
from bot.imports.foundry.document import Document
from bot.imports.own_features import with_own_outfits
from bot.imports.sheet_report import sheet_report
from bot.imports.ship_file import read_sheet
from bot.rules.packs.pack import Features
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import MAX_CREW
from bot.rules.ships.sheet import MAX_MODIFICATIONS, MAX_WEAPONS, Sheet

MAX_FILE_BYTES = 5 * 1024 * 1024


SHIP_FILE = FileKind(
    noun="ship file",
    example='a name, as in: name = "Waywarden"',
    most_bytes=MAX_FILE_BYTES,
    too_much=(
        f"This file holds far more than one ship can: {MAX_WEAPONS} weapons, {MAX_CREW} crew and "
        f"{MAX_MODIFICATIONS} modifications. Check that it is the right file."
    ),
    # The fullest ship needs under half of this.
    most_toml_syntax=60_000,
)


@dataclass(frozen=True, slots=True)
class Imported:
    sheet: Sheet
    skipped: tuple[str, ...] = ()
    """Plain sentences that name all that was left out or assumed."""
    condition: Condition | None = None
    """The ship's present damage, where that was asked for."""


def import_ship(
    content: bytes, filename: str, packs: tuple[Features, ...] = (), *, damage: bool = False
) -> Imported:
    """Reads a ship file, in TOML or JSON, or a Foundry export. It may name what is in these packs."""
    fields = parse_document(content, filename, SHIP_FILE)
    if not isinstance(fields, dict):
        raise Refusal("This JSON is not one ship. A ship file starts with { and gives the ship's name.")
    # No ship file has these keys. The first is the mark of the SW5e character builder.
    is_foundry = "type" in fields and not fields.keys().isdisjoint(("system", "data", "items"))
    kind = Document(fields)["type"].word
    if "baseAbilityScores" in fields or (is_foundry and kind in ("character", "npc")):
        raise Refusal("This is a character's file, not a ship's. Export the ship itself, and import that.")
    if not is_foundry:
        refuse_unused("Only a Foundry export holds a ship's damage, so this file", damage=damage)
        sheet = tidied(with_own_outfits(read_sheet(fields, packs)))
        return Imported(sheet, sheet_report(sheet, packs))
    if kind not in SHIP_TYPES:
        raise Refusal(
            f"This Foundry file is of type {quoted(kind)}, not a ship. "
            "Right-click the ship in the Actors tab, choose Export Data, and import that."
        )
    sheet, skipped, condition = read_actor(fields, packs, damage=damage)
    return Imported(tidied(sheet), skipped, condition)
