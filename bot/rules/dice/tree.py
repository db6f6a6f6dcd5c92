"""The parts of a dice expression. The `str` of each is its tidy notation.

None is ever changed. They are not frozen only because that would make each three times as dear to make.
"""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
FUDGE_FACES = range(-1, 2)


@dataclass(slots=True, unsafe_hash=True)
class Span:
    """The values from `low` to `high`, either of which may be infinite."""

    low: float
    high: float

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high


@dataclass(slots=True, unsafe_hash=True)
class Reroll:
    faces: range
    once: bool


@dataclass(slots=True, unsafe_hash=True)
class Explode:
    faces: range


@dataclass(slots=True, unsafe_hash=True)
class Clamp:
    bound: int
    is_floor: bool

    def apply(self, value: int) -> int:
        return max(value, self.bound) if self.is_floor else min(value, self.bound)


@dataclass(slots=True, unsafe_hash=True)
class Keep:
    """Keeps the highest dice or the lowest. To drop the lowest is to keep the highest, `all_but` so many."""

    count: int
    highest: bool
    all_but: bool

    def kept_of(self, dice: int) -> int:
        chosen = self.count if self.count < dice else dice
        return dice - chosen if self.all_but else chosen


@dataclass(slots=True, unsafe_hash=True)
class Filter:
    """Keeps the dice that show one of `values`, or drops them."""

    values: tuple[Span, ...]
    drops: bool

    def passes(self, value: int) -> bool:
        return any(value in span for span in self.values) != self.drops


@dataclass(slots=True, unsafe_hash=True)
class Count:
    """Counts successes, less failures, in place of adding the dice up. It is always the last suffix."""

    successes: Span
    failures: Span | None

    def apply(self, value: int) -> int:
        return (value in self.successes) - (self.failures is not None and value in self.failures)


Suffix = Reroll | Explode | Clamp | Keep | Filter | Count


@dataclass(slots=True, unsafe_hash=True)
class Dice:
    count: int
    sides: int
    suffixes: tuple[Suffix, ...]
    """They act in the order written, each on the dice that those before it left."""
    notation: str
    fudge: bool = False

    @property
    def faces(self) -> range:
        return FUDGE_FACES if self.fudge else range(1, self.sides + 1)

    def __str__(self) -> str:
        return self.notation


@dataclass(slots=True, unsafe_hash=True)
class Group:
    """Whole rolls that are kept, dropped or counted as dice are. `max(a, b)` keeps the highest."""

    members: tuple["Node", ...]
    suffixes: tuple[Suffix, ...]
    opening: str
    closing: str
    """The notation on either side of the members."""

    def __str__(self) -> str:
        return self.opening + ",".join(map(str, self.members)) + self.closing


@dataclass(slots=True, unsafe_hash=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(slots=True, unsafe_hash=True)
class Negated:
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(slots=True, unsafe_hash=True)
class Bracketed:
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(slots=True, unsafe_hash=True)
class Tagged:
    inner: "Node"
    tag: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.tag}]"


@dataclass(slots=True, unsafe_hash=True)
class Chain:
    """Operations of one precedence, from left to right. A long sum is no deeper than a short one."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{symbol}{node}" for symbol, node in self.rest)


Node = Dice | Group | Number | Negated | Bracketed | Tagged | Chain


def pools_in(node: Node) -> list[Dice | Group]:
    """What can take a suffix, from left to right, without looking inside a group."""
    if isinstance(node, Chain):
        pools = pools_in(node.first)
        for _, operand in node.rest:
            pools += pools_in(operand)
        return pools
    if isinstance(node, Number):
        return []
    return [node] if isinstance(node, (Dice, Group)) else pools_in(node.inner)


def dice_in(node: Node) -> list[Dice]:
    """From left to right."""
    if isinstance(node, Dice):
        return [node]
    if isinstance(node, Chain):
        found = dice_in(node.first)
        for _, operand in node.rest:
            if not isinstance(operand, Number):
                found += dice_in(operand)
        return found
    if isinstance(node, Group):
        return [dice for member in node.members for dice in dice_in(member)]
    return [] if isinstance(node, Number) else dice_in(node.inner)


def swapped(node: Node, old: Node, new: Node) -> Node:
    """`node` with `new` in the first place that holds `old`; `node` itself if none does."""
    if node is old:
        return new
    if isinstance(node, Dice | Number):
        return node
    if isinstance(node, Chain):
        children = [node.first, *(operand for _, operand in node.rest)]
    else:
        children = list(node.members) if isinstance(node, Group) else [node.inner]
    for place, child in enumerate(children):
        children[place] = swapped(child, old, new)
        if children[place] is not child:
            break
    else:
        return node
    if isinstance(node, Chain):
        symbols = (symbol for symbol, _ in node.rest)
        return Chain(children[0], tuple(zip(symbols, children[1:], strict=True)))
    return (
        replace(node, members=tuple(children))
        if isinstance(node, Group)
        else replace(node, inner=children[0])
    )


def addends(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What `node` is the sum of, each with 1 or -1: dice, numbers, and whole products and groups."""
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
