"""From text to an `Expression`.

roll    = [number "x"] sum trailer
sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = ["+" | "-"] (dice | number | "(" sum ")") ["[" tag "]"]
dice    = [number] "d" (number | "%") {suffix}
"""

import re
from collections.abc import Callable
from functools import lru_cache

from bot.rules.dice.cursor import Cursor
from bot.rules.dice.expression import Expression
from bot.rules.dice.limits import MAX_DEPTH, MAX_LENGTH, MAX_REPEATS, MAX_SIDES
from bot.rules.dice.suffixes import read_suffixes
from bot.rules.dice.trailer import read_trailer
from bot.rules.dice.tree import Bracketed, Chain, Dice, Negated, Node, Number, Tagged
from bot.rules.refusal import Refusal
from bot.rules.text import one_line

# Runs of white space are single spaces by the time that these see them.
_REPEATS = re.compile(r"(\d+) ?x(?= ?(?:[\d(+-]|d ?[\d%]))")
_SIGN = re.compile(r" ?([+-])")
_TIMES = re.compile(r" ?([*/])")
_DICE = re.compile(r" ?(?:(?P<count>\d+)(?P<gap> )?)?d ?(?P<sides>\d+|%)")
_NUMBER = re.compile(r" ?(\d+)")
_OPEN = re.compile(r" ?\(")
_CLOSE = re.compile(r" ?\)")
_TAG = re.compile(r" ?\[ ?([^\[\] ][^\[\]]*)\]")


def parse(text: str) -> Expression:
    # Checked ahead of the cache, which would otherwise hold on to text of any length.
    if len(text := text.strip()) > MAX_LENGTH:
        raise Refusal(
            f"That roll is {len(text):,} characters long, and the limit is {MAX_LENGTH}. Shorten it."
        )
    return _parse(text)


@lru_cache(maxsize=2048)
def _parse(text: str) -> Expression:
    if not (text := one_line(text)):
        raise Refusal("There is nothing to roll. Write dice such as 1d20+5.")
    return _Parser(Cursor(text)).roll()


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.depth = 0
        self.seen_unspaced_dice = False

    def roll(self) -> Expression:
        repeats = 1
        if match := self.cursor.take(_REPEATS):
            repeats = int(match[1])
            if not 1 <= repeats <= MAX_REPEATS:
                raise self.cursor.refusal(f"A roll takes from 1 to {MAX_REPEATS} repeats.", match)
        root = self.sum()
        edges, label = read_trailer(self.cursor)
        return Expression(root, label, repeats, edges)

    def sum(self) -> Node:
        return self.chain(_SIGN, self.product)

    def product(self) -> Node:
        return self.chain(_TIMES, self.factor)

    def chain(self, symbols: re.Pattern[str], read_operand: Callable[[], Node]) -> Node:
        first = read_operand()
        rest = []
        while symbol := self.cursor.take(symbols):
            operand = read_operand()
            if symbol[1] == "/" and operand == Number(0):
                raise Refusal(f"“{self.cursor.typed}” divides by zero. Divide by something else.")
            rest.append((symbol[1], operand))
        return Chain(first, tuple(rest)) if rest else first

    def factor(self) -> Node:
        sign = self.cursor.take(_SIGN)
        node: Node
        if match := self.cursor.take(_DICE):
            node = self.dice(match)
        elif match := self.cursor.take(_NUMBER):
            node = Number(int(match[1]))
        elif self.cursor.take(_OPEN):
            node = self.brackets()
        else:
            raise self.cursor.refusal("Dice or a number must come there, as in 1d20+5.")
        if tag := self.cursor.take(_TAG):
            node = Tagged(node, self.cursor.typed[tag.start(1) : tag.end(1)].rstrip())
        return Negated(node) if sign and sign[1] == "-" else node

    def brackets(self) -> Bracketed:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"Brackets go at most {MAX_DEPTH} deep. Take some out.")
        inner = self.sum()
        if not self.cursor.take(_CLOSE):
            raise self.cursor.refusal("A bracket is still open there. Close it with ).")
        self.depth -= 1
        return Bracketed(inner)

    def dice(self, match: re.Match[str]) -> Dice:
        count = int(match["count"] or 1)
        sides = 100 if match["sides"] == "%" else int(match["sides"])
        # "2 d6 + 1 d4" is a way of writing, but "1d20+5 d4" has more likely lost a plus sign.
        if match["gap"] and self.seen_unspaced_dice:
            raise self.cursor.refusal(f"Write either {count}d{sides} or {count}+d{sides}.", match)
        self.seen_unspaced_dice = not match["gap"]
        if not count:
            raise self.cursor.refusal("Roll at least one die.", match)
        if not 1 <= sides <= MAX_SIDES:
            raise self.cursor.refusal(f"A die has from 1 to {MAX_SIDES:,} sides.", match)
        return read_suffixes(self.cursor, count, sides)
