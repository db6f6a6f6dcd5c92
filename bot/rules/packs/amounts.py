"""The amounts and conditions that a pack writes as text: `2d6 + con`, `target.size > size`.

sum     = addend {("+" | "-") addend}
addend  = dice | product
dice    = [number | "(" sum ")"] "d" number
product = factor {("*" | "/" | "%") factor}
factor  = number | ["target."] name | ("min" | "max") "(" sum {"," sum} ")" | "(" sum ")" | "-" factor

Dice are only ever added or taken away, so every amount has an exact mean and exact odds.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from bot.rules.names import fold, key_of
from bot.rules.terms import Size

MAX_TEXT = 200
MAX_DICE = 200
MAX_SIDES = 1_000
MAX_VALUE = 100_000
_MAX_DEPTH = 6

SIZES: tuple[Size, ...] = get_args(Size)

_TOKEN = re.compile(r" ?(?:(\d*d\d+)\b|(\d+)|([^\W\d][\w' .]*)|(.))")
_COMPARISON = re.compile("(<=|>=|!=|==|[<>=])")
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})


@dataclass(frozen=True, slots=True)
class Number:
    number: int


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    of_target: bool = False


@dataclass(frozen=True, slots=True)
class Operation:
    symbol: str
    operands: tuple["Node", ...]


Node = Number | Figure | Operation


@dataclass(frozen=True, slots=True)
class Addend:
    sign: int
    node: Node
    sides: int = 0
    """Where it is dice, of which `node` is then the count."""


@dataclass(frozen=True, slots=True)
class Amount:
    by_size: tuple[tuple[Addend, ...], ...]
    """What it adds up for a holder of each size."""
    figures: frozenset[Figure]
    has_dice: bool


@dataclass(frozen=True, slots=True)
class Condition:
    tests: tuple[tuple[bool, Node], ...]
    """Each with whether it should be true."""
    any_will_do: bool
    figures: frozenset[Figure]
    is_about_target: bool


def figures_in(node: Node) -> Iterator[Figure]:
    if isinstance(node, Figure):
        yield node
    elif isinstance(node, Operation):
        for operand in node.operands:
            yield from figures_in(operand)


@lru_cache(maxsize=4096)
def parse_amount(text: str) -> Amount:
    """One amount, or several as `small: 1d6; large: 2d6`, where a size left out has the next smaller's."""
    written = written_by_size(text) or {SIZES[0]: text}
    by_size: list[tuple[Addend, ...]] = []
    for size in SIZES:
        if size in written or not by_size:
            by_size.append(_Parser(written.get(size) or written[min(written, key=SIZES.index)]).amount())
        else:
            by_size.append(by_size[-1])
    addends = [addend for addends in by_size for addend in addends]
    figures = frozenset(figure for addend in addends for figure in figures_in(addend.node))
    return Amount(tuple(by_size), figures, any(addend.sides for addend in addends))


def written_by_size(text: str) -> dict[Size, str]:
    """Empty for an amount that names no size."""
    return dict(map(_sized, text.split(";"))) if ":" in text else {}


def _sized(entry: str) -> tuple[Size, str]:
    word, _, amount = entry.partition(":")
    for size in SIZES:
        if fold(word) == size:
            return size, amount
    raise ValueError(f"“{word.strip()}” is no size. Write {', '.join(SIZES)}")


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Condition:
    words = fold(text).translate(_SYMBOLS)
    if " or " in words and " and " in words:
        raise ValueError("this has both “and” and “or”. Put what “and” joins in separate entries of a list")
    tests = tuple(map(_test, re.split(" (?:or|and) ", words)))
    figures = frozenset(figure for _, test in tests for figure in figures_in(test))
    return Condition(tests, " or " in words, figures, any(figure.of_target for figure in figures))


def _test(text: str) -> tuple[bool, Node]:
    plain = text.removeprefix("not ")
    match _COMPARISON.split(plain):
        case [alone]:
            return plain == text, _Parser(alone).number()
        case [left, symbol, right]:
            return plain == text, Operation(symbol, (_Parser(left).number(), _Parser(right).number()))
    raise ValueError(f"“{text}” makes two comparisons. Give each its own entry")


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = fold(text).translate(_SYMBOLS)
        self._tokens = list(_TOKEN.finditer(self._text))[::-1]
        self._depth = 0

    def amount(self) -> tuple[Addend, ...]:
        addends = [self._addend(-1 if self._take("+", "-") == "-" else 1)]
        while symbol := self._take("+", "-"):
            addends.append(self._addend(-1 if symbol == "-" else 1))
        self._finish()
        return tuple(addends)

    def number(self) -> Node:
        node = self._sum()
        self._finish()
        return node

    def _fault(self, problem: str) -> ValueError:
        return ValueError(f"“{self._text}” {problem}")

    def _finish(self) -> None:
        if self._tokens:
            raise self._fault(f"cannot be read from “{self._tokens[-1][0].strip()}” on")

    def _take(self, *symbols: str) -> str | None:
        return self._tokens.pop()[4] if self._tokens and self._tokens[-1][4] in symbols else None

    def _dice_next(self) -> str | None:
        return self._tokens[-1][1] if self._tokens else None

    def _addend(self, sign: int) -> Addend:
        count = None if self._dice_next() else self._product()
        if not (dice := self._dice_next()) or (count and not dice.startswith("d")):
            return Addend(sign, count or Number(0))
        self._tokens.pop()
        written, sides = (int(part or 1) for part in dice.split("d"))
        if not (0 < written <= MAX_DICE and 0 < sides <= MAX_SIDES):
            raise self._fault(f"should have 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides")
        if self._take("*", "/", "%"):
            raise self._fault("multiplies or divides dice. Write more dice, as in (tier)d6, or half = true")
        return Addend(sign, count or Number(written), sides)

    def _sum(self) -> Node:
        return self._chain(self._product, "+", "-")

    def _product(self) -> Node:
        return self._chain(self._factor, "*", "/", "%")

    def _chain(self, operand: Callable[[], Node], *symbols: str) -> Node:
        node = operand()
        while symbol := self._take(*symbols):
            node = Operation(symbol, (node, operand()))
        return node

    def _factor(self) -> Node:
        if not self._tokens:
            share = ". A share is a division, as in max hull / 2" * self._text.rstrip().endswith("%")
            raise self._fault(f"ends too soon{share}")
        dice, number, name, symbol = self._tokens.pop().groups()
        if dice:
            raise self._fault("has dice where only a number can stand. Dice are added, as in 2d6 + tier")
        if number:
            if int(number) > MAX_VALUE:
                raise self._fault(f"has a number over {MAX_VALUE:,}")
            return Number(int(number))
        if name and name.strip() in ("min", "max") and self._take("("):
            return Operation(name.strip(), self._bracketed())
        if name:
            own = re.sub(r"^target(?:\.|'s )", "", name)
            return Figure(key_of(own), of_target=own != name)
        if symbol == "(":
            return Operation("+", self._bracketed())
        if symbol == "-":
            return Operation("-", (Number(0), self._factor()))
        raise self._fault(f"cannot be read at “{symbol}”")

    def _bracketed(self) -> tuple[Node, ...]:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise self._fault(f"has brackets more than {_MAX_DEPTH} deep")
        nodes = [self._sum()]
        while self._take(","):
            nodes.append(self._sum())
        if not self._take(")"):
            raise self._fault("has a bracket that is not closed")
        self._depth -= 1
        return tuple(nodes)
