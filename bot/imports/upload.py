"""From the bytes of a file to a sheet, whichever program wrote them."""

import json
import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from bot.imports.faults import quoted
from bot.imports.following import tidied
from bot.imports.foundry.actor import SHIP_TYPES, read_actor
from bot.imports.foundry.document import Document
from bot.imports.ship_file import read_sheet
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import MAX_CREW
from bot.rules.ships.sheet import MAX_MODIFICATIONS, MAX_WEAPONS, Sheet
from bot.rules.text import clip, one_line

MAX_FILE_BYTES = 5 * 1024 * 1024

_TOO_MUCH = (
    f"This file holds far more than one ship can: {MAX_WEAPONS} weapons, {MAX_CREW} crew and "
    f"{MAX_MODIFICATIONS} modifications. Check that it is the right file."
)
# Brackets and commas. An export as Foundry writes it reaches the limit on size before this one.
_MOST_JSON_MARKS = 350_000
# tomllib takes seconds over megabytes of keys, and time and memory by the square of a dotted key's parts.
# The fullest ship needs under half of either allowance.
_MOST_TOML_SYNTAX = 60_000
_MOST_TOML_DOTS = 2_000
_TOML_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Imported:
    sheet: Sheet
    skipped: tuple[str, ...] = ()
    """Plain sentences that name all that was left out or assumed."""


def require_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(
            f"A ship file can be up to {MAX_FILE_BYTES >> 20} MB. Send a smaller one, with one ship."
        )


def import_ship(content: bytes, filename: str) -> Imported:
    """Reads a ship file, in TOML or JSON, or a Foundry export."""
    require_size(len(content))
    fields = _parse(_decode(content), filename)
    if not isinstance(fields, dict):
        raise Refusal("This JSON is not one ship. A ship file starts with { and gives the ship's name.")
    # No ship file has these keys. The first is the mark of the SW5e character builder.
    is_foundry = "type" in fields and not fields.keys().isdisjoint(("system", "data", "items"))
    kind = Document(fields)["type"].word
    if "baseAbilityScores" in fields or (is_foundry and kind in ("character", "npc")):
        raise Refusal("This is a character's file, not a ship's. Export the ship itself, and import that.")
    if not is_foundry:
        return Imported(tidied(read_sheet(fields)))
    if kind not in SHIP_TYPES:
        raise Refusal(
            f"This Foundry file is of type {quoted(kind)}, not a ship. "
            "Right-click the ship in the Actors tab, choose Export Data, and import that."
        )
    sheet, skipped = read_actor(fields)
    return Imported(tidied(sheet), skipped)


def _decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "This file is not UTF-8 text. A ship file is TOML or JSON: save it again with the encoding UTF-8."
        ) from None


def _parse(text: str, filename: str) -> object:
    if not text.strip():
        raise Refusal('This file is empty. A ship file needs at least a name, as in: name = "Waywarden"')
    is_json = text.lstrip().startswith("{") or filename.lower().endswith(".json")
    # Text copied from a web page has no-break spaces, which neither format takes for spaces.
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _parse_json(text) if is_json else _parse_toml(text)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise _syntax_refusal("JSON" if is_json else "TOML", str(error), text) from None
    except RecursionError:
        raise Refusal(
            "This file's brackets go far deeper than a ship's. Check that it is the right file."
        ) from None
    except ValueError:
        raise Refusal(
            "This file has a number thousands of digits long. Check that it is the right file."
        ) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would silently keep the last of two equal keys."""
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {quoted(key)} is given twice in one place. Keep one.")
    return table


def _parse_json(text: str) -> object:
    if sum(map(text.count, "{[,")) > _MOST_JSON_MARKS:
        raise Refusal(_TOO_MUCH)
    return json.loads(text, object_pairs_hook=_without_repeats)


def _parse_toml(text: str) -> object:
    syntax = "".join(_TOML_STRINGS_AND_COMMENTS.sub("", text).split())
    if len(syntax) > _MOST_TOML_SYNTAX or syntax.count(".") > _MOST_TOML_DOTS:
        raise Refusal(_TOO_MUCH)
    return tomllib.loads(text)


def _syntax_refusal(format: str, complaint: str, text: str) -> Refusal:
    sentences = [f"This is not valid {format}: {clip(one_line(complaint), 200)}."]
    # Both parsers end their complaint with the place, but tomllib has no attribute for it.
    if place := re.search(r"line (\d+),? column \d+[^,]{0,20}$", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        sentences.append(f"That line reads {quoted(line)}.")
    return Refusal(" ".join([*sentences, "Check the quotes, commas and brackets there and just before."]))
