"""Reading what touches the dice: keep, drop, reroll, explode, floor and cap."""

import re

from bot.rules.dice.cursor import Cursor
from bot.rules.dice.tree import Clamp, Dice, Explode, Keep, Reroll, Suffix

# Each way to write a suffix, and its tidy name.
_SPELLINGS = {
    "kh": "kh", "k": "kh", "kl": "kl",
    "dl": "dl", "d": "dl", "pl": "dl", "dh": "dh", "ph": "dh",
    "ro": "ro", "rr": "rr", "r": "r",
    "!": "!", "e": "!",
    "min": "min", "mi": "min", "max": "max", "ma": "max",
}  # fmt: skip
ANY_SPELLING = "|".join(_SPELLINGS)

# Only these may run on into another suffix; any other must not be the start of a word, as "d" is of "dis".
_NEEDS_NO_NUMBER = "!|kh|kl|dh|dl|ph|pl"
_SUFFIX = re.compile(
    rf"(?P<name>{_NEEDS_NO_NUMBER}|(?:{ANY_SPELLING})(?![a-z]))(?:(?P<test>[<>]=?|=)?(?P<number>\d+))?"
)
# Rollers disagree on what two suffixes of one kind mean together.
_SAME_KIND = {"kl": "kh", "rr": "ro"}


def read_suffixes(cursor: Cursor, count: int, sides: int) -> Dice:
    suffixes: list[Suffix] = []
    kinds: set[str] = set()
    notation = f"{count}d{sides}"
    while match := cursor.take(_SUFFIX):
        name = _SPELLINGS[match["name"]]
        if (kind := _SAME_KIND.get(name, name)) in kinds:
            raise cursor.refusal("Dice take one suffix of each kind, as in 4d6ro<=2kh3.", match)
        kinds.add(kind)
        suffix: Suffix
        if name in ("kh", "kl", "dh", "dl"):
            suffix = _keep(cursor, match, name, _most_left(count, suffixes))
            notation += f"{name}{suffix.count}"
        elif name in ("min", "max"):
            suffix = _clamp(cursor, match, name, suffixes)
            notation += f"{name}{suffix.bound}"
        else:
            suffix = _roll_again(cursor, match, name, sides)
            notation += name + _condition(suffix, sides)
        suffixes.append(suffix)
    return Dice(count, sides, tuple(suffixes), notation)


def _most_left(count: int, suffixes: list[Suffix]) -> int | None:
    """How many dice still count after `suffixes`; None if they explode."""
    for suffix in suffixes:
        if isinstance(suffix, Explode):
            return None
        if isinstance(suffix, Keep):
            count = suffix.kept_of(count)
    return count


def _keep(cursor: Cursor, match: re.Match[str], name: str, available: int | None) -> Keep:
    keep = Keep(int(match["number"] or 1), highest=name in ("kh", "dl"), all_but=name[0] == "d")
    if match["test"] or not keep.count or match[0] == "d":
        raise cursor.refusal("Say how many dice to keep or drop, 1 or more, as in 4d6kh3 or 4d6dl1.", match)
    if available is not None and not keep.kept_of(available):
        remedy = f"To add a die, write +{match[0]}." if match["name"] == "d" else "Drop fewer, or roll more."
        raise cursor.refusal(f"It would drop every die. {remedy}", match)
    if available is not None and keep.count > available:
        raise cursor.refusal(f"It keeps more dice than there are. Keep {available} at most.", match)
    return keep


def _clamp(cursor: Cursor, match: re.Match[str], name: str, earlier: list[Suffix]) -> Clamp:
    if match["test"] or not match["number"]:
        raise cursor.refusal(f"Put a number straight after it, as in 1d20{name}10.", match)
    clamp = Clamp(int(match["number"]), is_floor=name == "min")
    if any(isinstance(other, Clamp) and other.apply(clamp.bound) != clamp.bound for other in earlier):
        raise cursor.refusal("The floor is above the cap. Swap them, as in 1d20min5max15.", match)
    return clamp


def _roll_again(cursor: Cursor, match: re.Match[str], name: str, sides: int) -> Reroll | Explode:
    if name == "r":
        faces = match[0][1:] or "1"
        raise cursor.refusal(
            f"Rollers disagree on it. Write ro{faces} to reroll once, or rr{faces} to reroll until clear.",
            match,
        )
    if not match["number"] and match["name"] != "!":
        raise cursor.refusal(f"Put the face straight after it, as in 2d6{match['name']}1.", match)
    test, face = match["test"], int(match["number"] or sides)
    if test in ("<", ">"):
        beside = face - 1 if test == "<" else face + 1
        raise cursor.refusal(
            f"Rollers disagree on whether that includes {face}. "
            f"Write {match['name']}{test}={face} if it does, or {match['name']}{test}={beside} if not.",
            match,
        )
    matching = range(1 if test == "<=" else max(face, 1), (sides if test == ">=" else min(face, sides)) + 1)
    if not matching:
        raise cursor.refusal(f"A d{sides} never shows that. Name a face from 1 to {sides}.", match)
    if len(matching) == sides and name != "ro":
        raise cursor.refusal("Every face would roll again, so it would never end. Leave a face out.", match)
    return Explode(matching) if name == "!" else Reroll(matching, once=name == "ro")


def _condition(suffix: Reroll | Explode, sides: int) -> str:
    lowest, highest = suffix.faces[0], suffix.faces[-1]
    if lowest < highest:
        return f"<={highest}" if lowest == 1 else f">={lowest}"
    return "" if isinstance(suffix, Explode) and highest == sides else str(highest)
