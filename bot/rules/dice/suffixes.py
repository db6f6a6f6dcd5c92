"""Reading what touches dice or a group: keep, drop, reroll, explode, floor, cap and count."""

import math
import re

from bot.rules.dice.cursor import Cursor
from bot.rules.dice.tree import FUDGE_FACES, Clamp, Count, Explode, Filter, Keep, Reroll, Span, Suffix

# Each way to write a suffix, and its tidy name.
_SPELLINGS = {
    "kh": "kh", "k": "kh", "kl": "kl",
    "dl": "dl", "d": "dl", "pl": "dl", "p": "dl", "dh": "dh", "ph": "dh",
    "ro": "ro", "rr": "rr", "r": "r",
    "!": "!", "e": "!",
    "min": "min", "mi": "min", "max": "max", "ma": "max",
    "t": "t", "cs": "cs",
}  # fmt: skip
ANY_SPELLING = "|".join(_SPELLINGS)

# Only these may run on into another suffix; any other must not be the start of a word, as "d" is of "dis".
_NEEDS_NO_NUMBER = "!|kh|kl|dh|dl|ph|pl"
_NAME = rf"{_NEEDS_NO_NUMBER}|(?:{ANY_SPELLING})(?![a-z])"
_CONDITION = r"(?P<test>[<>]=?|=)?(?P<number>(?(test)-?)\d+)"
SUFFIXES = rf"(?:(?:{_NAME}|f(?![a-z]))(?:(?:(?:[<>]=?|=)-?)?\d+)?)*+"
"""Finds where the suffixes end, without reading them."""
_SUFFIX = re.compile(rf"(?P<name>{_NAME})(?:{_CONDITION})?")
_BARE_KEEP = re.compile(r"k(\d+)")
_ANOTHER_FACE = re.compile(r"(?P<name>k)=(?P<number>-?\d+)")
_FAILURES = re.compile(rf"(?P<name>f){_CONDITION}")
# Rollers disagree on what two suffixes of one kind mean together.
_SAME_KIND = {"kl": "kh", "rr": "ro"}
_NO_OTHER_EXPLOSIONS = "Dice explode as 2d6!, which adds up as compounding does. None penetrate."
_KEEPS = ("kh", "kl", "dh", "dl")


def read_suffixes(cursor: Cursor, count: int, faces: range | None) -> tuple[tuple[Suffix, ...], str]:
    """All that is left, as suffixes of so many dice, and its tidy notation. A group has no `faces`."""
    suffixes: list[Suffix] = []
    kinds: list[str] = []
    notation = ""
    # How many dice still count; None once they explode.
    left: int | None = count
    end = len(cursor.text)
    while cursor.at < end and (match := cursor.take(_SUFFIX)):
        spelling, test, _ = match.groups()
        name = _SPELLINGS[spelling]
        kind = _SAME_KIND.get(name, name)
        if kinds:
            _require_may_follow(cursor, match, kind, kinds)
        suffix: Suffix
        if name in ("t", "cs"):
            suffix, written = _count(cursor, match, faces)
        elif test and spelling in ("k", "d", "p"):
            suffix, written = _filter(cursor, match, faces)
            kind = "" if suffix.drops else kind
        elif name in _KEEPS:
            suffix = _keep(cursor, match, name, left)
            left = left and suffix.kept_of(left)
            written = f"{name}{suffix.count}"
        elif faces is None or faces is FUDGE_FACES:
            raise cursor.refusal("Groups and Fudge dice are only kept, dropped or counted: 4dFkh3.", match)
        elif name in ("min", "max"):
            suffix = _clamp(cursor, match, name, suffixes)
            written = f"{name}{suffix.bound}"
        else:
            suffix, written = _roll_again(cursor, match, name, faces)
            left = None if name == "!" else left
        suffixes.append(suffix)
        kinds.append(kind)
        notation += written
    if cursor.at < end:
        raise cursor.refusal("Failures follow successes, as in 6d10t8f1.")
    return tuple(suffixes), notation


def _require_may_follow(cursor: Cursor, match: re.Match[str], kind: str, earlier: list[str]) -> None:
    if earlier[-1] == "!" and match[0] in ("!", "p"):
        raise cursor.refusal(_NO_OTHER_EXPLOSIONS, match)
    if "t" in earlier:
        raise cursor.refusal("Successes are counted last, as in 6d10!t8.", match)
    if kind in earlier:
        faces_hint = " To keep each 1 and each 2, write k=1k=2." if match["name"] == "k" else ""
        raise cursor.refusal(f"Dice take one suffix of each kind, as in 4d6ro<=2kh3.{faces_hint}", match)


def _keep(cursor: Cursor, match: re.Match[str], name: str, available: int | None) -> Keep:
    spelling, test, number = match.groups()
    if spelling == "p" and number:
        raise cursor.refusal(
            f"Write p={number} to drop each {number}, or dl{number} to drop the lowest {number}.", match
        )
    keep = Keep(int(number or 1), highest=name in ("kh", "dl"), all_but=name[0] == "d")
    if test or not keep.count or match[0] in ("d", "p"):
        raise cursor.refusal("Say how many dice to keep or drop, 1 or more, as in 4d6kh3 or 4d6dl1.", match)
    if available is not None and not keep.kept_of(available):
        remedy = f"To add a die, write +{match[0]}." if spelling == "d" else "Drop fewer, or roll more."
        if bare := _BARE_KEEP.search(cursor.text, 0, match.start()):
            remedy += f" To keep each {bare[1]}, write k={bare[1]}."
        raise cursor.refusal(f"It would drop every die. {remedy}", match)
    if available is not None and keep.count > available:
        raise cursor.refusal(f"It keeps more dice than there are. Keep {available} at most.", match)
    return keep


def _filter(cursor: Cursor, match: re.Match[str], faces: range | None) -> tuple[Filter, str]:
    drops = match["name"] != "k"
    conditions = [match]
    # No die shows two faces, so k=1k=2 can only mean either.
    while not drops and match["test"] == "=" and (another := cursor.take(_ANOTHER_FACE)):
        conditions.append(another)
    spans = tuple(_span(cursor, each, match["test"], faces) for each in conditions)
    written = "".join(f"{'p' if drops else 'k'}{match['test']}{int(each['number'])}" for each in conditions)
    return Filter(spans, drops), written


def _clamp(cursor: Cursor, match: re.Match[str], name: str, earlier: list[Suffix]) -> Clamp:
    if match["test"] or not match["number"]:
        raise cursor.refusal(f"Put a number straight after it, as in 1d20{name}10.", match)
    clamp = Clamp(int(match["number"]), is_floor=name == "min")
    for other in earlier:
        if isinstance(other, Clamp) and other.apply(clamp.bound) != clamp.bound:
            raise cursor.refusal("The floor is above the cap. Swap them, as in 1d20min5max15.", match)
    return clamp


def _count(cursor: Cursor, match: re.Match[str], faces: range | None) -> tuple[Count, str]:
    if match["name"] == "cs":
        raise cursor.refusal(
            f"Rollers disagree on it. To count successes, write t{match[0][2:] or 5}. "
            "If it only marks critical rolls, leave it out.",
            match,
        )
    if not match["number"]:
        raise cursor.refusal("Put the lowest face that succeeds straight after it, as in 6d10t8.", match)
    successes = _span(cursor, match, match["test"] or ">=", faces)
    if not (failing := cursor.take(_FAILURES)):
        return Count(successes, None), match[0]
    failures = _span(cursor, failing, failing["test"] or "<=", faces)
    if failures.low <= successes.high and successes.low <= failures.high:
        raise cursor.refusal("A face would both succeed and fail. Part them, as in 6d10t8f1.", failing)
    return Count(successes, failures), match[0] + failing[0]


def _roll_again(
    cursor: Cursor, match: re.Match[str], name: str, faces: range
) -> tuple[Reroll | Explode, str]:
    (spelling, test, number), sides = match.groups(), len(faces)
    if name == "r":
        which = match[0][1:] or "1"
        raise cursor.refusal(
            f"Rollers disagree on it. Write ro{which} to reroll once, or rr{which} to reroll until clear.",
            match,
        )
    if number:
        low, high = _ends(cursor, match, test, faces)
        lowest, highest = 1 if low < 1 else int(low), sides if high > sides else int(high)
    elif spelling == "!":
        lowest = highest = sides
    else:
        raise cursor.refusal(f"Put the face straight after it, as in 2d6{spelling}1.", match)
    matching = range(lowest, highest + 1)
    if len(matching) == sides and name != "ro":
        raise cursor.refusal("Every face would roll again, so it would never end. Leave a face out.", match)
    if lowest < highest:
        written = f"{name}<={highest}" if lowest == 1 else f"{name}>={lowest}"
    else:
        written = name if name == "!" and highest == sides else f"{name}{highest}"
    return Explode(matching) if name == "!" else Reroll(matching, name == "ro"), written


def _span(cursor: Cursor, match: re.Match[str], test: str, faces: range | None) -> Span:
    low, high = _ends(cursor, match, test, faces)
    return Span(low, high)


def _ends(cursor: Cursor, match: re.Match[str], test: str | None, faces: range | None) -> tuple[float, float]:
    """The least and the most that meet a suffix's condition."""
    name, face = match["name"], int(match["number"])
    if test in ("<", ">"):
        beside = face - 1 if test == "<" else face + 1
        raise cursor.refusal(
            f"Rollers disagree on whether that includes {face}. "
            f"Write {name}{test}={face} if it does, or {name}{test}={beside} if not.",
            match,
        )
    low, high = -math.inf if test == "<=" else face, math.inf if test == ">=" else face
    if faces and (low > faces[-1] or high < faces[0]):
        raise cursor.refusal(f"That die never shows it. Name a face from {faces[0]} to {faces[-1]}.", match)
    return low, high
