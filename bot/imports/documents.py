"""From the bytes of a TOML or JSON file to its tables, or to a refusal that says where it is broken."""

import json
import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from bot.imports.faults import quoted
from bot.rules.refusal import Refusal
from bot.rules.terms import ABILITIES
from bot.rules.text import clip, one_line

# tomllib takes time and memory by the square of a dotted key's parts.
_MOST_TOML_DOTS = 2_000


_TOML_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}|"(?:\\.|[^"\\\n])*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)

_ABILITY = f"(?i:{'|'.join((*ABILITIES, *ABILITIES.values()))})"
_ABILITY_KEY = rf"""(?:\b{_ABILITY}|"{_ABILITY}"|'{_ABILITY}')[ \t]*+="""
_TOML_SIGNED_SCORE = re.compile(
    rf"({_ABILITY_KEY})[ \t]*+(\+[0-9][0-9.]*+)(?=[\s,}}#]|$)|{_TOML_STRINGS_AND_COMMENTS.pattern}", re.DOTALL
)

# The slips of someone who has never written TOML, by the faulty line with its strings emptied.
_TOML_SLIPS = {
    r"[“”‘’]": 'Use straight quotes, "like these". Word processors make them curly.',
    r"^\[[^\]]*\w \w": 'Put quotes round a name that has spaces, as in [gambit."Barrel Roll"].',
    r'^[^=\[\]{}"]+$': "Write key = value, or start a remark with #.",
    r"= *(?:True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"= *(?!true\b|false\b)[+-]?\d*[A-Za-z]": 'Put quotes round words and dice, as in damage = "1d6".',
    r"\{[^}]*$": "Close the braces on the line that opens them.",
}
_LONGEST_JUDGED = 500
_GIVEN_TWICE = "That is given twice. Keep one, or make one list of them, as in [{ ... }, { ... }]."

FileFormat = Literal["toml", "json"]


@dataclass(frozen=True, slots=True)
class FileKind:
    noun: str
    example: str
    most_bytes: int
    too_much: str
    most_toml_syntax: int
    """Characters outside strings and comments: tomllib takes seconds over megabytes of keys."""
    most_json_marks: int = 350_000
    """Brackets and commas. An export as Foundry writes it reaches the limit on size before this one."""

    def require_size(self, size: int) -> None:
        if size > self.most_bytes:
            limit = (
                f"{self.most_bytes >> 20} MB" if self.most_bytes >> 20 else f"{self.most_bytes // 1000} kB"
            )
            raise Refusal(f"A {self.noun} can be up to {limit}. Send a smaller one.")


def json_marks(text: str) -> int:
    return sum(map(text.count, "{[,"))


def parse_document(content: bytes, filename: str, kind: FileKind) -> object:
    kind.require_size(len(content))
    return _parse(_decode(content, kind), filename, kind)


def _decode(content: bytes, kind: FileKind) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            f"This file is not UTF-8 text. A {kind.noun} is TOML or JSON: save it again with the "
            "encoding UTF-8."
        ) from None


def _parse(text: str, filename: str, kind: FileKind) -> object:
    if not text.strip():
        raise Refusal(f"This file is empty. A {kind.noun} needs at least {kind.example}")
    is_json = text.lstrip().startswith("{") or filename.lower().endswith(".json")
    # Text copied from a web page has no-break spaces, which neither format takes for spaces.
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _parse_json(text, kind) if is_json else _parse_toml(text, kind)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise _syntax_refusal("JSON" if is_json else "TOML", str(error), text) from None
    except RecursionError:
        raise Refusal(
            f"This file's brackets go far deeper than a {kind.noun}'s. Check that it is the right file."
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


def _decimal(written: str) -> float | str:
    """12.000 is twelve to some people and twelve thousand to others, so it is left as text, to be refused."""
    return written if written.endswith(".000") else float(written)


def _parse_json(text: str, kind: FileKind) -> object:
    if json_marks(text) > kind.most_json_marks:
        raise Refusal(kind.too_much)
    return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_decimal)


def _parse_toml(text: str, kind: FileKind) -> object:
    syntax = "".join(_TOML_STRINGS_AND_COMMENTS.sub("", text).split())
    if len(syntax) > kind.most_toml_syntax or syntax.count(".") > _MOST_TOML_DOTS:
        raise Refusal(kind.too_much)
    return tomllib.loads(_TOML_SIGNED_SCORE.sub(_keeping_its_plus, text), parse_float=_decimal)


def _keeping_its_plus(found: re.Match[str]) -> str:
    """Only its sign tells the modifier +3 from the score 3, and tomllib drops that unless it is in quotes."""
    return f'{found[1]}"{found[2]}"' if found[1] else found[0]


def _syntax_refusal(format: str, complaint: str, text: str) -> Refusal:
    sentences = [f"This is not valid {format}: {clip(one_line(complaint), 200)}."]
    line = text.rstrip().rpartition("\n")[2] if complaint.endswith("(at end of document)") else None
    # Both parsers end their complaint with the place, but tomllib has no attribute for it.
    if place := re.search(r"line (\d+),? column \d+[^,]{0,20}$", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        sentences.append(f"That line reads {quoted(line)}.")
    advice = _toml_advice(complaint, line) if line and format == "TOML" else None
    advice = advice or "Check the quotes, commas and brackets there and just before."
    return Refusal(" ".join([*sentences, advice]))


def _toml_advice(complaint: str, line: str) -> str | None:
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return _GIVEN_TWICE
    syntax = _TOML_STRINGS_AND_COMMENTS.sub('""', line[:_LONGEST_JUDGED]).strip()
    return next((advice for slip, advice in _TOML_SLIPS.items() if re.search(slip, syntax)), None)
