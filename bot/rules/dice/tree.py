"""The parts of a dice expression. The `str` of each is its tidy notation."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: range
    once: bool


@dataclass(frozen=True, slots=True)
class Explode:
    faces: range


@dataclass(frozen=True, slots=True)
class Clamp:
    bound: int
    is_floor: bool

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.is_floor else min(value, self.bound)


@dataclass(frozen=True, slots=True)
class Keep:
    """Keeps the highest dice or the lowest. To drop the lowest is to keep the highest, `all_but` so many."""

    count: int
    highest: bool
    all_but: bool

    def kept_of(self, dice: int) -> int:
        return max(0, dice - self.count) if self.all_but else min(dice, self.count)


Suffix = Reroll | Explode | Clamp | Keep


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    suffixes: tuple[Suffix, ...]
    """They act in the order written, each on the dice that those before it left."""
    notation: str

    def __str__(self) -> str:
        return self.notation


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Tagged:
    inner: "Node"
    tag: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.tag}]"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, from left to right. A long sum is no deeper than a short one."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{symbol}{node}" for symbol, node in self.rest)


Node = Dice | Number | Negated | Bracketed | Tagged | Chain


def dice_in(node: Node) -> Iterator[Dice]:
    """From left to right."""
    if isinstance(node, Dice):
        yield node
    elif isinstance(node, Chain):
        yield from dice_in(node.first)
        for _, operand in node.rest:
            yield from dice_in(operand)
    elif not isinstance(node, Number):
        yield from dice_in(node.inner)


def addends(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What `node` is the sum of, each with 1 or -1: dice, numbers, and products, which stay whole."""
    if isinstance(node, Chain) and node.rest[0][0] in "+-":
        yield from addends(node.first, sign)
        for symbol, operand in node.rest:
            yield from addends(operand, sign if symbol == "+" else -sign)
    elif isinstance(node, Negated):
        yield from addends(node.inner, -sign)
    elif isinstance(node, Bracketed | Tagged):
        yield from addends(node.inner, sign)
    else:
        yield sign, node
