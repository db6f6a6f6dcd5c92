"""Obeying the words after the arithmetic: an edge, a DC, secrecy, and suffixes in plain English.

Instructions are taken from the start of the words and from their end. What is left between is the label.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.dice.arithmetic import read_sum
from bot.rules.dice.bounds import require_sound_divisors
from bot.rules.dice.cursor import Cursor
from bot.rules.dice.expression import Expression
from bot.rules.dice.labels import EDGE, NUMBER, NUMBERS, OR_LABEL, refuse_instructions
from bot.rules.dice.tree import Bracketed, Chain, Node, Number, pools_in, swapped
from bot.rules.refusal import Refusal
from bot.rules.terms import DIFFICULTIES, Edge


class AskedRoll(NamedTuple):
    """One roll of a command."""

    expression: Expression
    dc: int | None = None
    secret: bool = False


@dataclass(slots=True)
class _Instructions:
    cursor: Cursor
    edges: dict[int, Edge] = field(default_factory=dict)
    """By their place in the text."""
    dc: int | None = None
    secret: bool = False
    halved: bool = False
    suffixes: list[tuple[str, re.Match[str]]] = field(default_factory=list)
    """The notation of each, and the words that asked for it."""

    def edge(self, match: re.Match[str]) -> None:
        self.edges[match.start()] = "advantage" if match["edge"].startswith("adv") else "disadvantage"

    def target(self, match: re.Match[str]) -> None:
        dc = DIFFICULTIES.get(match["dc"]) or int(match["dc"])
        if self.dc not in (None, dc):
            raise self.cursor.refusal(f"A roll has one DC, and this one also has {self.dc}.", match)
        self.dc = dc

    def hide(self, _: re.Match[str]) -> None:
        self.secret = True

    def halve(self, match: re.Match[str]) -> None:
        if self.halved:
            raise self.cursor.refusal("For a quarter, divide: 8d6/4.", match)
        self.halved = True

    def keep(self, match: re.Match[str]) -> None:
        drops = match["verb"] in ("drop", "discard", "remove")
        end = "h" if match["end"].startswith(("high", "best", "top")) else "l"
        count = match["before"] or match["after"] or "1"
        self.suffixes.append((f"{'d' if drops else 'k'}{end}{NUMBERS.get(count, count)}", match))

    def reroll(self, match: re.Match[str]) -> None:
        faces = sorted({int(NUMBERS.get(face, face)) for face in re.findall(NUMBER, match["faces"])})
        if len(faces) > 1 and faces != list(range(1, len(faces) + 1)):
            raise self.cursor.refusal("Reroll one face, or all up to one, as in 2d6ro<=2.", match)
        test = "<=" if len(faces) > 1 or match["below"] else ""
        self.suffixes.append((f"{'rr' if match['always'] else 'ro'}{test}{faces[-1]}", match))

    def explode(self, match: re.Match[str]) -> None:
        face = match["face"] or ""
        self.suffixes.append((f"!>={face}" if match["above"] else f"!{face}", match))

    def count(self, match: re.Match[str]) -> None:
        failures = match.groupdict().get("failures")
        self.suffixes.append((f"t{match['face']}" + (f"f{failures}" if failures else ""), match))


class _Phrase(NamedTuple):
    opening: re.Pattern[str]
    closing: re.Pattern[str] | None
    obey: Callable[[_Instructions, re.Match[str]], None]


_LINK = r"(?:(?:and|then|with|w/|at) )?"
# "find the secret" and "without advantage" are prose.
_NOT_PROSE = "".join(
    rf"(?<!\b{word})"
    for word in ("a", "the", "my", "no", "not", "never", "without", "don't", "don’t", "dont")
)


def _phrase(
    obey: Callable[[_Instructions, re.Match[str]], None],
    pattern: str,
    *,
    before_label: bool = False,
    after_label: bool = False,
) -> _Phrase:
    """Words that could as well be part of a label ("exploding barrel") are obeyed only apart from one."""
    end = r"(?:,|(?![^ ]))" if before_label else r"(?:,| ?$|(?= t\d))"
    closing = re.compile(rf"{_NOT_PROSE},? {_LINK}{pattern} ?$") if after_label else None
    return _Phrase(re.compile(rf"(?:,? |(?<![a-z])(?={EDGE})){_LINK}{pattern}{end}"), closing, obey)


_VERSUS = r"(?:vs\.?|versus|against)"
_DC = rf"(?P<dc>\d{{1,6}}|{'|'.join(DIFFICULTIES)})"
_FACE = rf"{NUMBER}(?:['’]?s)?"
_OR_MORE = r"(?:\+| or (?:more|higher|better|above))"
_KEEP = (
    rf"(?P<verb>keep|take|drop|discard|remove) (?:the )?(?:(?P<before>{NUMBER}) )?"
    rf"(?P<end>high(?:est|er)?|low(?:est|er)?|best|worst|top|bottom)(?: (?P<after>(?(before)(?!)|{NUMBER})))?"
    r"(?: (?:dice|die|rolls?))?"
)
_PHRASES = (
    _phrase(_Instructions.edge, rf"(?P<edge>{EDGE})", before_label=True),
    # A bare "advantage" at the end may well be prose: "press our advantage".
    _phrase(_Instructions.edge, rf"(?:(?<=with )|(?<=at )|(?![a-z]*age))(?P<edge>{EDGE})", after_label=True),
    _phrase(
        _Instructions.target,
        rf"(?:{_VERSUS} )?(?:dc|ac|difficulty|(?<=vs )defense)[:=]? ?{_DC}",
        before_label=True,
        after_label=True,
    ),
    _phrase(_Instructions.target, rf"{_VERSUS} ?(?P<dc>\d{{1,6}})", after_label=True),
    _phrase(_Instructions.hide, r"(?:in )?(?:secret|private)(?:ly)?(?: roll)?", after_label=True),
    _phrase(_Instructions.hide, r"hidden(?: roll)?"),
    # "keep low profile" and "take top bunk" are labels.
    _phrase(_Instructions.keep, rf"(?=(?:\w+ ){{1,3}}(?:highest|lowest)){_KEEP}", before_label=True),
    _phrase(_Instructions.keep, rf"(?=.*(?:est|worst|er|\d)){_KEEP}", after_label=True),
    _phrase(_Instructions.keep, _KEEP),
    _phrase(
        _Instructions.reroll,
        rf"re-?roll(?:ing)? (?:all |any )?(?P<faces>{_FACE}(?:(?:,? and|,? or|,| &) {_FACE})*+)"
        # "reroll 2" could be two dice, the 2s, or all up to 2.
        r"(?<!roll [2-9](?! or))"
        r"(?P<below> or (?:less|lower|below))?(?: once|(?P<always> until clear| repeatedly| forever))?+"
        r"(?! (?:or|until|twice|dic?e)\b)",
        before_label=True,
        after_label=True,
    ),
    _phrase(
        _Instructions.explode,
        rf"explod(?:es?|ing)(?: dice)?(?: (?:on )?(?P<face>\d+)(?:['’]?s|(?P<above>{_OR_MORE}))?)?",
    ),
    _phrase(_Instructions.explode, r"(?P<above>ie)(?P<face>\d+)", before_label=True),
    _phrase(_Instructions.count, r"t(?P<face>\d+)(?: ?f(?P<failures>\d+))?"),
    _phrase(_Instructions.count, rf"(?:count|(?:count )?success(?:es)? on) (?P<face>\d+){_OR_MORE}"),
    _phrase(_Instructions.halve, r"(?:half|halved?)(?: damage)?"),
)
# Whatever the order of the words, dice are rolled again, then chosen, then counted.
_ORDER = "r!kdt"
_CHOOSING = re.compile(r"(?:[kdpt][^()]*)?$")


def read_words(cursor: Cursor, root: Node, repeats: int) -> AskedRoll:
    """The whole roll, from its arithmetic and all the text after that."""
    text = cursor.text
    asked = _Instructions(cursor)
    end = comment = len(text) if (mark := text.find("#", cursor.at)) < 0 else mark
    while text[cursor.at : end].strip() and (rest := _obey_one(asked, end)):
        cursor.at, end = rest

    label = cursor.typed[comment:].removeprefix("#")
    if words := cursor.typed[cursor.at : end].strip():
        refuse_instructions(cursor, end, root)
        label = f"{words} {cursor.typed[comment:]}"
    if asked.suffixes:
        root = _with_suffixes(cursor, root, asked.suffixes)
        require_sound_divisors(root)
    if asked.halved:
        root = Chain(Bracketed(root) if isinstance(root, Chain) else root, (("/", Number(2)),))
    edges = tuple(dict.fromkeys(asked.edges[place] for place in sorted(asked.edges)))
    return AskedRoll(Expression(root, label.strip(), repeats, edges), asked.dc, asked.secret)


def _obey_one(asked: _Instructions, end: int) -> tuple[int, int] | None:
    """Where the words that are left start and end; None if neither end of them is an instruction."""
    text, start = asked.cursor.text, asked.cursor.at
    for phrase in _PHRASES:
        if match := phrase.opening.match(text, start, end):
            phrase.obey(asked, match)
            return match.end(), end
    for phrase in _PHRASES:
        if phrase.closing and (match := phrase.closing.search(text, start, end)):
            phrase.obey(asked, match)
            return start, match.start()
    return None


def _with_suffixes(cursor: Cursor, root: Node, suffixes: list[tuple[str, re.Match[str]]]) -> Node:
    """Words are turned into notation and read as that, so the two cannot differ."""
    notations = sorted((notation for notation, _ in suffixes), key=lambda each: _ORDER.index(each[0]))
    words = suffixes[0][1]
    pools = pools_in(root)
    if len(pools) != 1:
        raise cursor.refusal(
            f"Say which dice that is for, by putting {''.join(notations)} straight after them. {OR_LABEL}",
            words,
        )
    written = str(pools[0])
    choosing = _CHOOSING.search(written, written.rfind(")") + 1 or written.index("d") + 1)
    assert choosing
    early = "".join(notation for notation in notations if notation[0] in "r!")
    late = "".join(notation for notation in notations if notation[0] not in "r!")
    reading = Cursor(written[: choosing.start()] + early + choosing[0] + late)
    try:
        pool = read_sum(reading)
        if reading.at < len(reading.text):
            raise reading.refusal("min and max take no suffix.")
    except Refusal as refusal:
        raise Refusal(f"“{cursor.typed}” means {reading.typed}. {refusal}") from None
    return swapped(root, pools[0], pool)
