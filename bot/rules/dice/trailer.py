"""Reading what follows the arithmetic: advantage, disadvantage and the label.

Words with no # before them are a label only if nothing in them could have been meant to change the roll.
"""

import re

from bot.rules.dice.cursor import Cursor
from bot.rules.dice.suffixes import ANY_SPELLING
from bot.rules.terms import Edge

_EDGE = r"(?:disadvantage|advantage|disadv|adv|dis)"
_OPENING_EDGE = re.compile(rf" ?(?:with )?({_EDGE})(?:,|(?![^ #]))")
# A bare "advantage" at the end may well be prose: "press the advantage", "without advantage".
_CLOSING_EDGE = re.compile(rf" (?:with ({_EDGE})|(?<!\bno )(?<!\bwithout )(disadv|adv|dis)) ?$")
_SUFFIX = f"(?:{ANY_SPELLING})"

_OR_LABEL = "If it is part of the label, put a # before the label."
_JOIN = "Join it to the roll with + or -, ahead of any words."
_TIMES = "To multiply, write 2d6*2. To repeat, write 2x 2d6."
_TOUCH = "A suffix touches its dice, as in 2d20kh1."

# What the words may not start with.
_FALSE_STARTS = (
    (re.compile(r" ?[<>=]+ ?\d*"), "Rollers disagree on what a comparison means. Give a target as the dc."),
    (re.compile(r" ?\)"), "No bracket is open there. Remove it, or add its (."),
    (re.compile(r" ?\[[^ ]*"), "Dice take one tag, in square brackets, as in 1d8[ion]."),
    (re.compile(r"[.,]\d+"), "Use whole numbers, in digits alone. For a half, divide: 2d6/2."),
    (re.compile(r" ?x ?\d+"), _TIMES),
    (re.compile(r"[^ #]+"), "Dice look like 2d6+3, 4d6kh3 or 1d6!, and a label follows a space or a #."),
    (re.compile(rf" (?:![^ ]*|(?!m){_SUFFIX}(?![^ ]))"), f"{_TOUCH} {_OR_LABEL}"),
    (re.compile(r" \(* ?\d+(?!\d|st\b|nd\b|rd\b|th\b)[^ ]*"), f"{_JOIN} {_OR_LABEL}"),
    (re.compile(r" [%^.,\]][^ ]*"), f"The operators are +, -, * and /. {_OR_LABEL}"),
)
# What the words may not hold anywhere.
_SLIPS = (
    (
        re.compile(r"(?:\+ ?|(?:[-*/]|\b(?:plus|minus|times)) ?(?=\(*d?\d))[^ ]*"),
        "Put it ahead of any words.",
    ),
    (re.compile(r"\b\d*d(?:\d|%)[^ ]*"), _JOIN),
    (re.compile(rf"\b(?:{_SUFFIX} ?[<>=]*\d+)+\b"), _TOUCH),
    (re.compile(r"[<>=]+ ?\d+"), "Give a target as the dc."),
    (re.compile(r"\b(?:x ?\d+|\d+x)\b"), _TIMES),
    (re.compile(rf"\b{_EDGE}\b"), "Put it straight after the roll, as in 1d20+5 adv."),
    (re.compile(r"\b(?:dis)?adv?[ae]nt[aegi]{2,3}\b"), "For an edge, write adv or dis after the roll."),
)


def read_trailer(cursor: Cursor) -> tuple[tuple[Edge, ...], str]:
    """The edges and the label."""
    if cursor.at == len(cursor.text):
        return (), ""
    edge_words = []
    while opening := cursor.take(_OPENING_EDGE):
        edge_words.append(opening[1])

    comment = len(cursor.text) if (mark := cursor.text.find("#", cursor.at)) < 0 else mark
    end = comment
    while closing := _CLOSING_EDGE.search(cursor.text, cursor.at, end):
        edge_words.append(closing[1] or closing[2])
        end = closing.start()

    if words := cursor.typed[cursor.at : end]:
        _refuse_slips(cursor, end)
    rest = cursor.typed[comment:]
    label = f"{words.strip()} {rest}" if words.strip() else rest.removeprefix("#")
    edges: list[Edge] = ["advantage" if word.startswith("adv") else "disadvantage" for word in edge_words]
    return tuple(dict.fromkeys(edges)), label.strip()


def _refuse_slips(cursor: Cursor, end: int) -> None:
    for pattern, hint in _FALSE_STARTS:
        if culprit := pattern.match(cursor.text, cursor.at, end):
            raise cursor.refusal(hint, culprit)
    for pattern, hint in _SLIPS:
        if culprit := pattern.search(cursor.text, cursor.at, end):
            raise cursor.refusal(f"{hint} {_OR_LABEL}", culprit)
