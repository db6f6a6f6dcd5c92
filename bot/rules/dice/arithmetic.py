"""Reading the dice and the arithmetic between them.

sum     = product {("+" | "-") product}
product = factor {("*" | "/" | "//" | "%") factor}
factor  = {"+" | "-"} (dice | number | group | "(" sum ")") ["[" tag "]"]
dice    = [number] "d" (number | "%" | "F") {suffix}
group   = ("(" members ")" | "{" members "}") {suffix} | ("min" | "max") "(" members ")"
members = sum {"," sum} [","]
"""

import re
from functools import lru_cache

from bot.rules.dice.bounds import require_sound_divisors
from bot.rules.dice.cursor import Cursor
from bot.rules.dice.labels import OR_LABEL, refuse_foreign
from bot.rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES
from bot.rules.dice.suffixes import SUFFIXES, read_suffixes
from bot.rules.dice.tree import (
    FUDGE_FACES,
    Bracketed,
    Chain,
    Dice,
    Group,
    Keep,
    Negated,
    Node,
    Number,
    Suffix,
    Tagged,
)
from bot.rules.refusal import Refusal

# Runs of white space are single spaces by the time that these see them.
_DICE = re.compile(r"(?:(\d+)( )?)?d ?(\d+|%|f(?:\.2)?)")
_FACTOR = re.compile(rf" ?([-+][-+ ]*)?(?:({_DICE.pattern}{SUFFIXES})|(\d+)|((?:min|max) ?\(|[({{]))")
_SIGNS = re.compile(r"[-+ ]*")
_OPERATOR = re.compile(r" ?(//|[-+*/%\[])")
_TAG = re.compile(r" ?([^\[\] ][^\[\]]*)\]")
_AFTER_MEMBER = {"(": re.compile(r"(?: ?,)? ?\)| ?,"), "{": re.compile(r"(?: ?,)? ?\}| ?,")}
_GROUP_SUFFIXES = re.compile(SUFFIXES)
_BARE_KEEP = re.compile(r"k(\d+)")
_CHOOSING = re.compile(r"(?:[kpt][hl]?|d[hl])(?:[<>]=?|=)?\d+")
_FRACTION = re.compile(r"\.\d")
_FUNCTION = re.compile(r"[a-z]+\(")
_WORDS_BEFORE_DICE = re.compile(r"[/!]?[^\W\d][^\d#+*/-]*?(?= (?:\d*d[\d%]|[+-]\d))")


def read_sum(cursor: Cursor) -> Node:
    root = _Reader(cursor).sum()
    if "/" in cursor.text or "%" in cursor.text:
        require_sound_divisors(root)
    return root


class _Reader:
    __slots__ = ("_cursor", "_depth", "_seen_unspaced_dice")

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._depth = 0
        self._seen_unspaced_dice = False

    def sum(self) -> Node:
        terms, sign = [], "+"
        while sign:
            term, symbol = self._factor()
            if symbol not in "+-":
                term, symbol = self._product(term, symbol)
            terms.append((sign, term))
            sign = symbol
        return Chain(terms[0][1], tuple(terms[1:])) if len(terms) > 1 else term

    def _product(self, first: Node, symbol: str) -> tuple[Node, str]:
        """The rest of one, with the operator that follows it, if any."""
        rest = []
        while symbol not in "+-":
            operand, following = self._factor()
            rest.append((symbol[0], operand))
            symbol = following
        return Chain(first, tuple(rest)), symbol

    def _factor(self) -> tuple[Node, str]:
        """With the operator that follows it, if any."""
        cursor = self._cursor
        if not (match := cursor.take(_FACTOR)):
            raise _no_factor(cursor)
        signs, dice, count, gap, sides, number, opening = match.groups()
        node: Node
        if dice:
            # "2 d6 + 1 d4" is a way of writing, but "1d20+5 d4" has more likely lost a plus sign.
            if gap and self._seen_unspaced_dice:
                raise cursor.refusal(f"Write either {count}d{sides} or {count}+d{sides}.", match)
            self._seen_unspaced_dice = not gap
            node = _read_dice(cursor.typed[match.start(2) : cursor.at])
        else:
            node = Number(int(number)) if number else self._brackets(opening)
        operator = cursor.take(_OPERATOR) if cursor.at < len(cursor.text) else None
        if operator and operator[1] == "[" and (tag := cursor.take(_TAG)):
            node = Tagged(node, cursor.typed[tag.start(1) : tag.end(1)].rstrip())
            operator = cursor.take(_OPERATOR)
        symbol = operator[1] if operator else ""
        if symbol == "[":
            cursor.at -= 1
            raise cursor.refusal("Dice take one tag, in square brackets, as in 1d8[ion].")
        return Negated(node) if signs and signs.count("-") % 2 else node, symbol

    def _brackets(self, opening: str) -> Bracketed | Group:
        cursor, bracket = self._cursor, opening[-1]
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal(f"Brackets go at most {MAX_DEPTH} deep. Take some out.")
        members = []
        has_comma = False
        while True:
            members.append(self.sum())
            if not (after := cursor.take(_AFTER_MEMBER[bracket])):
                refuse_foreign(cursor, members[-1])
                closing = ")" if bracket == "(" else "}"
                raise cursor.refusal(f"A bracket is still open there. Close it with {closing}.")
            has_comma = has_comma or "," in after[0]
            if after[0][-1] != ",":
                break
        self._depth -= 1

        if function := opening[:-1].strip():
            if len(members) == 1:
                raise Refusal(
                    f"{function} takes two rolls or more, as in {function}(1d8, 1d6). "
                    f"For one die among several, write 2d6{'kh' if function == 'max' else 'kl'}1."
                )
            keep = Keep(1, highest=function == "max", all_but=False)
            return Group(tuple(members), (keep,), opening=f"{function}(", closing=")")
        if not has_comma:
            if suffix := cursor.peek(_CHOOSING):
                raise cursor.refusal(_one_roll_hint(members[0], suffix[0]), suffix)
            return Bracketed(members[0])
        written = cursor.take(_GROUP_SUFFIXES)
        assert written
        suffixes, tidy = _read_group_suffixes(written[0], len(members), bracket)
        return Group(tuple(members), suffixes, opening="(", closing=(")" if members[1:] else ",)") + tidy)


def _no_factor(cursor: Cursor) -> Refusal:
    cursor.take(_SIGNS)
    if function := cursor.peek(_FUNCTION):
        return cursor.refusal("The functions are min and max. Division rounds down.", function)
    if cursor.peek(_FRACTION):
        return cursor.refusal("Use whole numbers: .5 is 1/2.")
    if not cursor.at and (words := cursor.peek(_WORDS_BEFORE_DICE)):
        return cursor.refusal("Start with the dice. Any words come after them, as in 1d20+5 adv.", words)
    hint = "Dice or a number must come there, as in 1d20+5."
    return cursor.refusal(f"{hint} {OR_LABEL}" if cursor.text[cursor.at :] and cursor.at else hint)


def _one_roll_hint(roll: Node, suffix: str) -> str:
    as_one = f"({roll},){suffix} to take its total as a group of one."
    return (
        f"Write {roll}{suffix} to choose among its dice, or {as_one}"
        if isinstance(roll, Dice)
        else f"Write {as_one}"
    )


# Dice and suffixes are remembered by themselves, as rolls differ far more in their modifiers than in those.
@lru_cache(maxsize=1024)
def _read_dice(typed: str) -> Dice:
    cursor = Cursor(typed)
    match = cursor.take(_DICE)
    assert match
    count, written = int(match[1] or 1), match[3]
    fudge = written[0] == "f"
    sides = len(FUDGE_FACES) if fudge else 100 if written == "%" else int(written)
    if not count:
        raise cursor.refusal("Roll at least one die, or write 0.", match)
    if count > MAX_DICE:
        raise cursor.refusal(
            f"That is {count:,} dice, and the limit is {MAX_DICE:,}. Roll fewer at once.", match
        )
    if not 1 <= sides <= MAX_SIDES:
        raise cursor.refusal(f"A die has from 1 to {MAX_SIDES:,} sides.", match)
    suffixes, tidy = read_suffixes(cursor, count, FUDGE_FACES if fudge else range(1, sides + 1))
    return Dice(count, sides, suffixes, f"{count}d{'F' if fudge else sides}{tidy}", fudge)


@lru_cache(maxsize=256)
def _read_group_suffixes(written: str, members: int, bracket: str) -> tuple[tuple[Suffix, ...], str]:
    cursor = Cursor(written)
    if bracket == "(" and (bare := cursor.peek(_BARE_KEEP)):
        raise cursor.refusal(
            f"Rollers disagree on it. Write kh{bare[1]} to keep the highest, "
            f"or k={bare[1]} to keep each {bare[1]}.",
            bare,
        )
    return read_suffixes(cursor, members, faces=None)
