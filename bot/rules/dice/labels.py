"""Words with no # before them are a label only if nothing in them may have been meant to change the roll."""

import re
from fractions import Fraction

from bot.rules.dice.cursor import Cursor
from bot.rules.dice.suffixes import ANY_SPELLING
from bot.rules.dice.tree import Dice, Group, Node, dice_in

EDGE = r"(?:disadvantage|advantage|disadv|disad|adv|dis)"
NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
NUMBER = rf"(?:\d+|{'|'.join(NUMBERS)})"
OR_LABEL = "If it is part of the label, put a # before the label."

_SUFFIX = f"(?:{ANY_SPELLING})"
_JOIN = "Join it to the roll with + or -, ahead of any words."
_SIGNS = "Write it with +, -, * or /, ahead of any words."
_HIDE = "To hide a roll, end it with secret, or use the visibility option."
_TIMES = "To multiply, write 2d6*2. To repeat, write 2x 2d6."
_TOUCH = "A suffix touches its dice, as in 2d20kh1."
_TARGET = "For a target, end with dc 15. To count successes, write 6d10t8."
_KEEP = "Write keep highest 3 or drop lowest straight after the roll."
_CLAMP = "For a floor or cap on each die, write 2d6min2 or 2d6max5; on the total, max(2d6, 4) or min(2d6, 9)."

_COMPARISON = re.compile(r" ?(?P<test>[<>]=?|[!=]?=) ?(?P<number>-?\d+)(?![\d.d])")
_DECIMAL = re.compile(r"\.\d+")


def _patterns(*rows: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), hint) for pattern, hint in rows]


# What other rollers have, and this one has not.
_NOT_HERE = _patterns(
    (r" ?\^[^ ]*", "There are no powers. The operators are +, -, *, / and %."),
    (r"(?<=df)\.\d", "Fudge dice are written 4dF, with two faces of each kind."),
    (
        r"(?:(?<=[)}])d(?=[\d%(])|d ?\()[^ ]*",
        "Dice take a plain count and sides, so work those out first: 24d6.",
    ),
    (r"uo?(?![a-z])[^ ]*", "No suffix keeps faces from repeating."),
    (r"r[oa][hl]\d[^ ]*", "Dice are rerolled by their face, as in 2d6ro<=2, and not as highest or lowest."),
    (
        r"ra\d[^ ]*",
        "No suffix adds just one more die. To add one for as long as a face comes up, write 2d6!1.",
    ),
)
# What the words may not start with.
_FALSE_STARTS = _patterns(
    (r" ?[<>=]+ ?\d*", f"Rollers disagree on what a comparison means. {_TARGET}"),
    (r" ?[)}]", "No bracket is open there. Remove it, or add its opening one."),
    (r" ?\[[^ ]*", "Dice take one tag, in square brackets, as in 1d8[ion]."),
    (r"[.,]\d+", "Use whole numbers, in digits alone. For a half, divide: 2d6/2."),
    (r" ?, ?\d*d[\d%][^ ]*", "Part several rolls with a semicolon, as in 1d20+7; 2d6+3."),
    (r" ?x ?\d+", _TIMES),
    (r"(?<=[)}])[kdpt][hl]?\d*", "min and max take no suffix. A group does: (1d8, 1d6)kh1."),
    (r"(?:s[ad]?|cf[<>=]+\d+)(?![^ ])", "It changes only how dice are shown, so leave it out."),
    (r"[^ #]+", "Dice look like 2d6+3, 4d6kh3 or 1d6!, and a label follows a space or a #."),
    (rf" (?:![^ ]*|(?!m){_SUFFIX}(?![^ ]))", f"{_TOUCH} {OR_LABEL}"),
    (r" \(* ?\d+(?!\d|st\b|nd\b|rd\b|th\b| ?(?:times|x)\b)[^ ]*", f"{_JOIN} {OR_LABEL}"),
    (r" [\^.,\]][^ ]*", f"The operators are +, -, *, / and %. {OR_LABEL}"),
)
# What the words may not be as a whole, though "crit damage" and "double tap" are labels.
_LONE_WORDS = _patterns(
    (r"crit(?:ical)?(?: hit)?", "For a critical hit, write the doubled dice, as in 4d6+3."),
    (r"(?:doubl|tripl)ed?(?: dice| damage| it)?", _TIMES),
    (r"max(?:imum|imi[sz]ed?)?|min(?:imum)?", _CLAMP),
    (r"keep|drop|best|worst|h(?:igh(?:er)?)?|l(?:ow(?:er)?)?", _KEEP),
    (r"ea|elven accuracy", "For the best of three, write 3d20kh1."),
    (r"average|avg|mean", "/odds gives the mean."),
    (r"sort(?:ed)?|unsort(?:ed)?|ul|nr|s[ad]?", "Dice are shown in the order that they fell."),
    (r"uo?|unique|b\d+", "No suffix does that here."),
    (r"each|separately|individually", "For a total of each, repeat one die: 3x 1d20+5."),
    (r"hits|count", _TARGET),
    (r"sealed(?: roll)?", _HIDE),
    (r"(?:plus|minus) .+|(?:and|&|with|less) \d+", _SIGNS),
)
# What the words may not hold anywhere.
_SLIPS = _patterns(
    (
        r"\b(?:sec(?:ret(?:ly)?|ert|rect|rt)|priv(?:ate(?:ly)?|at)?|pvt"
        r"|hidden(?= roll| ?$)|whisper(?:ed)?(?= to| ?$)|blind(?= ?roll| ?$)"
        r"|[gd]m(?= ?roll| only| eyes| ?$)|(?:gm|blind|self)roll|ephemeral|spoiler)\b",
        _HIDE,
    ),
    (r"\bre-?roll(?:s|ed|ing)?\b", "Write reroll 1s straight after the roll, or 2d6ro<=2."),
    (
        r"\b(?:explod(?:es?|ing)|compound(?:ing)?(?= ?$)|penetrating(?= ?$))\b",
        "Exploding dice are written 3d6!, or 3d6!>=5.",
    ),
    (
        rf"\b(?:highest|lowest|(?:keep|drop|take|discard|remove|best|worst|top|bottom)(?:p?ing)? "
        rf"(?:the |of )?(?:{NUMBER}s?|higher|lower|best|worst|middle))\b",
        _KEEP,
    ),
    (
        r"½|\b(?:half(?!-| cover)|halved?|round(?:ed)? (?:up|down))\b",
        "To halve, write 8d6/2, which rounds down.",
    ),
    (
        r"\b(?:dc|ac|tn|vs\.?|versus|against|difficulty|target(?: number)?|beats?|over|under|above|below"
        r"|count|need(?:s|ing)?|hits? on)[:= ]*-?\d+(?!\d|st\b|nd\b|rd\b|th\b)"
        r"|\b(?:dc|successes|success on|\d+ or (?:more|less|higher|lower|better))\b",
        _TARGET,
    ),
    (
        r"(?:\+ ?|[-*/] ?(?=\(*d?\d))[^ ]*",
        "Put it ahead of any words. To name each part, tag it, as in 2d6[fire]+1d4[ion].",
    ),
    (
        rf"\b(?:plus|minus|times|add|subtract|(?:multiplied|divided?) by) ?(?=\(*d?{NUMBER})[^ ]*"
        r"|\b(?:bonus|penalty|mod(?:ifier)?)(?: of)? \d+(?= ?$)",
        _SIGNS,
    ),
    (r"\b\d*d(?:\d|%|f\b)[^ ]*", _JOIN),
    (rf"\b(?:(?:{_SUFFIX} ?|f|cf|ie|ir|km|ra|ro[hl])[<>=]*\d+)++\b", _TOUCH),
    (r"\b(?:minimum|maximum|at (?:least|most)|cap(?:ped)?(?: at)?)(?: of)? \d+", _CLAMP),
    (r"[<>=]+ ?\d+", _TARGET),
    (rf"\b(?:x ?\d+|\d+ ?x|{NUMBER} times|twice|thrice|repeat(?:ed)? \d+)\b", _TIMES),
    (rf"\b{EDGE}\b", "Put it straight after the roll, as in 1d20+5 adv."),
    (
        r"\b(?:(?:dis)?adv?[ae]nt[aegi]{2,3}d?|disadv[a-z]+|dadv|advan|(?:dis)?vantage(?= ?$))\b",
        "For an edge, write adv or dis after the roll.",
    ),
)

# A tag that touches its dice only names them. One set apart, which says no more than this, is an aside.
_ASIDES = [
    (re.compile(rf"(?<= )\[ ?(?:{pattern}) ?\]"), hint)
    for pattern, hint in (
        (
            r"(?:in secret|secretly|privately|(?:secret|private) roll"
            r"|(?:hidden|blind|sealed|whisper|(?:to )?[gd]m)(?: ?roll| only)?)",
            _HIDE,
        ),
        (
            rf"(?:with |at )?{EDGE}|(?:dc|ac|vs\.?)[:= ]*\d+|half|halved|exploding|re-?roll \d+s"
            r"|(?:keep|drop) (?:highest|lowest)(?: \d+)?",
            "Write it after the roll with no brackets, as in 1d20+5 adv dc 15.",
        ),
    )
]


def refuse_asides(cursor: Cursor) -> None:
    """Instructions in square brackets, among the arithmetic that the cursor has passed."""
    for pattern, hint in _ASIDES:
        if culprit := pattern.search(cursor.text, 0, cursor.at):
            raise cursor.refusal(f"{hint} If it only names the dice, leave no space before it.", culprit)


def refuse_instructions(cursor: Cursor, end: int, root: Node) -> None:
    """In the words from the cursor up to `end`, which follow `root`."""
    text, start = cursor.text, cursor.at
    refuse_foreign(cursor, root)
    if (culprit := _DECIMAL.match(text, start, end)) and (
        whole := re.search(r"(?<![\da-z])\d+$", text[:start])
    ):
        fraction = Fraction(whole[0] + culprit[0])
        raise cursor.refusal(f"Use whole numbers: {whole[0]}{culprit[0]} is {fraction}.", culprit)
    for pattern, hint in _FALSE_STARTS:
        if culprit := pattern.match(text, start, end):
            raise cursor.refusal(hint, culprit)
    for pattern, hint in _LONE_WORDS:
        if culprit := pattern.fullmatch(text, start + 1, len(text[:end].rstrip(" .!"))):
            raise cursor.refusal(f"{hint} {OR_LABEL}", culprit)
    for pattern, hint in _SLIPS:
        if culprit := pattern.search(text, start, end):
            raise cursor.refusal(f"{hint} {OR_LABEL}", culprit)


def refuse_foreign(cursor: Cursor, left: Node) -> None:
    """Another roller's notation, straight after `left`."""
    for pattern, hint in _NOT_HERE:
        if culprit := cursor.peek(pattern):
            raise cursor.refusal(hint, culprit)
    if culprit := cursor.peek(_COMPARISON):
        raise cursor.refusal(_comparison_hint(left, culprit["test"], int(culprit["number"])), culprit)


def _comparison_hint(root: Node, test: str, number: int) -> str:
    if test in ("<", ">"):
        test, number = f"{test}=", number + (1 if test == ">" else -1)
    condition = f"t{test}{number}" if test in ("<=", ">=") else f"t={number}"
    hint = "Rollers disagree on what a comparison means."
    if isinstance(root, Dice | Group) and test != "!=":
        hint += f" To count successes, write {root}{condition}."
    if test == ">=" and number >= 0 and dice_in(root):
        return f"{hint} To test the total, write {root} dc {number}."
    return (
        f"{hint} For 1 if the total passes and 0 if not, write {'1-' * (test == '!=')}({root},){condition}."
    )
