"""Telling someone everything that is wrong with their data at once, in plain words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.rules.names import nearest
from bot.rules.refusal import Refusal
from bot.rules.text import clip, listed, one_line, sentence

Place = tuple[str | int, ...]
Faults = dict[Place, str]

# Together these leave room in one Discord message for the escapes that keep the text plain.
_EXPLAINED_CHARACTERS = 1_300
_NAMED_CHARACTERS = 400
# A longer list of the words that a key takes would leave no room for the other faults.
_MOST_LISTED = 20

_BLANK = "this is blank. Fill it in"
_PHRASES = {
    "missing": "this is missing. Add it",
    "extra_forbidden": "there is no such key. Remove it",
    "literal_error": "{given} should be {expected}",
    "greater_than_equal": "{given} is too low. The least is {ge:,}",
    "less_than_equal": "{given} is too high. The most is {le:,}",
    "too_long": "there are too many. The most is {max_length:,}",
    "too_short": "there are too few. The least is {min_length:,}",
    "string_too_long": "{given} is too long. The most is {max_length:,} characters",
    "string_too_short": _BLANK,
    "value_error": "{error}",
}
# By the first word of pydantic's error type, as in `int_type` and `int_parsing`.
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list, in square brackets",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
}


class Faulty(Refusal):
    """It keeps each fault's place, for a file that holds the faulty part within it."""

    faults: Faults


def quoted(value: object) -> str:
    """Someone's value, short enough to repeat to them."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "this number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"“{clip(one_line(text), 40)}”"


def _phrase(detail: ErrorDetails) -> str:
    given, kind, context = quoted(detail["input"]), detail["type"], dict(detail.get("ctx", {}))
    if detail["input"] is None and kind not in ("extra_forbidden", "value_error"):
        return _BLANK
    if "expected" in context:
        words = re.findall(r"'([^']*)'", context["expected"])
        if len(words) > _MOST_LISTED:
            near = nearest(given.strip("“”"), words, limit=3)
            return f"{given} is not one of its words. The nearest: {listed(near, 'or')}"
        if isinstance(detail["input"], str) and not words:
            context["expected"] += ", with no quotes"
        context["expected"] = context["expected"].replace("'", "")
    if kind in _PHRASES:
        return _PHRASES[kind].format(given=given, **context)
    if wanted := _KINDS.get(kind.partition("_")[0]):
        return f"{given} should be {wanted}"
    return detail["msg"]


def _is_short_by_its_faults(detail: ErrorDetails) -> bool:
    """Pydantic counts only the entries of a list that it found valid."""
    return detail["type"] == "too_short" and len(detail["input"]) >= detail["ctx"]["min_length"]


def faults_in(error: ValidationError) -> Faults:
    return {
        tuple(step for step in detail["loc"] if step != "[key]"): _phrase(detail)
        for detail in error.errors()
        if not _is_short_by_its_faults(detail)
    }


def _label(place: Place) -> str:
    """'weapons #2, damage'."""
    steps = (f" #{step + 1}" if isinstance(step, int) else f", {clip(one_line(step), 30)}" for step in place)
    return "".join(steps).removeprefix(", ")


def fault_line(place: Place, problem: str) -> str:
    line = clip(one_line(f"{_label(place)}: {problem}" if place else sentence(problem)), 300)
    return line if line.endswith((".", "?", "…")) else f"{line}."


def refusal_for(faults: Faults) -> Faulty:
    """A line for each fault. When there is no room for more, the remaining fields are only named."""
    lines: list[str] = []
    for place, problem in faults.items():
        line = fault_line(place, problem)
        if sum(map(len, lines)) + len(lines) + len(line) > _EXPLAINED_CHARACTERS:
            rest = "; ".join(map(_label, list(faults)[len(lines) :]))
            lines.append(clip(f"Also at fault: {rest}.", _NAMED_CHARACTERS))
            break
        lines.append(line)
    heading = [f"{len(faults):,} fields need mending."] if len(faults) > 1 else []
    refusal = Faulty("\n".join(heading + lines))
    refusal.faults = faults
    return refusal


@contextmanager
def explained() -> Iterator[None]:
    """Turns a failed validation into the refusal that names every faulty field."""
    try:
        yield
    except ValidationError as error:
        raise refusal_for(faults_in(error)) from None


@contextmanager
def noting(faults: Faults, *place: str | int) -> Iterator[None]:
    """A refusal becomes faults of the part at this place, and the rest of the file is still read."""
    try:
        yield
    except Faulty as faulty:
        faults |= {(*place, *inner): problem for inner, problem in faulty.faults.items()}
    except Refusal as refusal:
        faults[place] = str(refusal)
