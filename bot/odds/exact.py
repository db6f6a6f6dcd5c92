"""The exact distribution of a dice expression, through icepool.

icepool cannot be interrupted and will work for minutes, so each step is priced before it is taken.
Prices are in microseconds, fitted to icepool 2.1 on one core.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import count

from icepool import Die, Pool  # type: ignore[import-untyped]
from icepool.evaluator import SumEvaluator  # type: ignore[import-untyped]

from bot.rules.dice import Expression
from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.tree import OPERATIONS, Chain, Clamp, Dice, Explode, Keep, Negated, Node, Number, Reroll
from bot.rules.refusal import Refusal

_BUDGET = 800_000
_PER_OUTCOME = 2
_BITS_PER_DIGIT = 30
# Explosions have no end, so they are followed until the chance of going further is below this for each
# die: below 1e-9 for the most dice that a roll can have.
_TAIL = 1e-9 / (MAX_DICE + 1)
# icepool keeps a Pascal's triangle as tall as the largest pool that it has sorted, for good.
_LARGEST_POOL = 200

_ZERO: Die[int] = Die([0])


class OutOfReach(Exception):
    """Exact odds would take too long, or the dice depend on one another in a way not modelled here."""


def exact_weights(expression: Expression) -> Mapping[int, int]:
    """Each total, and the number of ways to roll it."""
    return dict(_Solver(expression).solve(expression.root).items())


class _Solver:
    def __init__(self, expression: Expression) -> None:
        self._expression = expression
        self._budget: float = _BUDGET

    def solve(self, node: Node) -> Die[int]:
        if isinstance(node, Number):
            return Die([node.value])
        if isinstance(node, Dice):
            total = self._dice(node)
            if node is self._expression.doubled:
                return self._single(total, 2, highest=self._expression.edge == "advantage")
            return total
        if isinstance(node, Chain):
            total = self.solve(node.first)
            for symbol, operand in node.rest:
                other = self.solve(operand)
                if symbol == "/" and 0 in other:
                    raise Refusal(f"“{operand}” can come to 0, and nothing divides by zero. Change it.")
                total = self._combine(total, symbol, other)
            return total
        inner = self.solve(node.inner)
        return self._combine(_ZERO, "-", inner) if isinstance(node, Negated) else inner

    def _spend(self, price: float) -> None:
        self._budget -= price
        if self._budget < 0:
            raise OutOfReach

    def _combine(self, left: Die[int], symbol: str, right: Die[int]) -> Die[int]:
        pairs = len(left) * len(right)
        widest = OPERATIONS["*" if symbol == "*" else "+"](_magnitude(left), _magnitude(right))
        a, b = _digits(left), _digits(right)
        per_pair = 0.14 + 0.004 * (a + b) + 0.0008 * a * b
        self._spend(pairs * per_pair + min(pairs, 2 * widest + 1) * (_PER_OUTCOME + 0.01 * (a + b)))
        return left.binary_operator(right, OPERATIONS[symbol])

    def _sum(self, die: Die[int], rolls: int) -> Die[int]:
        """By doubling, so that a sum which proves too dear is found out before much has been spent."""
        if rolls == 1:
            return die
        half = self._sum(die, rolls // 2)
        total = self._combine(half, "+", half)
        return self._combine(total, "+", die) if rolls % 2 else total

    def _single(self, die: Die[int], rolls: int, *, highest: bool) -> Die[int]:
        self._spend(len(die) * (_PER_OUTCOME + 0.02 * (rolls * _digits(die)) ** 1.6))
        return die.highest(rolls) if highest else die.lowest(rolls)

    def _dice(self, dice: Dice) -> Die[int]:
        before: list[Reroll | Clamp] = []
        after: list[Reroll | Clamp] = []
        keeps: list[Keep] = []
        explode = None
        for suffix in dice.suffixes:
            if isinstance(suffix, Keep):
                keeps.append(suffix)
            elif keeps and not isinstance(suffix, Clamp):
                # A floor or cap leaves the dice in their order, so it can as well come before the keeping.
                raise OutOfReach
            elif isinstance(suffix, Explode):
                explode = suffix
            else:
                (after if explode else before).append(suffix)

        self._spend(dice.sides * _PER_OUTCOME)
        fresh: Die[int] = Die(range(1, dice.sides + 1))
        first = self._altered(fresh, before, fresh)
        if explode and keeps:
            if before:
                raise OutOfReach
            return self._exploded_and_kept(dice.count, fresh, explode, after, keeps)
        if keeps:
            return self._kept([first] * dice.count, keeps)
        return self._sum(self._exploded(first, fresh, explode, after) if explode else first, dice.count)

    def _altered(self, die: Die[int], suffixes: Sequence[Reroll | Clamp], fresh: Die[int]) -> Die[int]:
        if not len(die):
            return die
        for suffix in suffixes:
            self._spend(len(fresh) * _PER_OUTCOME * 3)
            if isinstance(suffix, Clamp):
                die = die.map(suffix.apply, star=False)
            else:
                hit, rest = _split(die, suffix.faces)
                again = fresh if suffix.once else _split(fresh, suffix.faces)[1]
                die = _mixture([(again, hit.denominator()), (rest, rest.denominator())])
        return die

    def _exploded(
        self, first: Die[int], fresh: Die[int], explode: Explode, after: Sequence[Reroll | Clamp]
    ) -> Die[int]:
        """The total of one die and all that it sets off, built from the last of them back to the first."""
        depth = math.ceil(math.log(_TAIL, len(explode.faces) / len(fresh)))
        if depth > MAX_DICE:
            raise OutOfReach
        total = self._altered(fresh, after, fresh)
        for die in [*[fresh] * depth, first]:
            hit, rest = _split(die, explode.faces)
            onward = self._combine(self._altered(hit, after, fresh), "+", total) if len(hit) else hit
            self._spend((len(onward) + 2 * len(die)) * (_PER_OUTCOME + 0.03 * _digits(total)))
            stopped = self._altered(rest, after, fresh)
            total = _mixture([(onward, hit.denominator()), (stopped, rest.denominator())])
        return total

    def _exploded_and_kept(
        self,
        rolls: int,
        fresh: Die[int],
        explode: Explode,
        after: Sequence[Reroll | Clamp],
        keeps: list[Keep],
    ) -> Die[int]:
        """Each die ends on one face that does not explode, so only the number of those that did varies."""
        hit, rest = (self._altered(part, after, fresh) for part in _split(fresh, explode.faces))
        sides, hits = len(fresh), len(explode.faces)
        cases: list[tuple[Die[int], int]] = []
        covered = 0
        for extra in count():
            # Negative binomial, in whole numbers over the common denominator `sides ** (rolls + extra)`.
            ways = math.comb(rolls + extra - 1, extra) * hits**extra * (sides - hits) ** rolls
            cases = [(die, weight * sides) for die, weight in cases]
            cases.append((self._kept([rest] * rolls + [hit] * extra, keeps), ways))
            covered = covered * sides + ways
            whole = sides ** (rolls + extra)
            if (whole - covered) / whole < _TAIL:
                break
        return _mixture(cases)

    def _kept(self, dice: list[Die[int]], keeps: list[Keep]) -> Die[int]:
        ranks = range(len(dice))
        for keep in keeps:
            kept = keep.kept_of(len(ranks))
            ranks = ranks[len(ranks) - kept :] if keep.highest else ranks[:kept]
        if not ranks:
            return _ZERO
        # How far into the sorted dice icepool has to look, from the nearer end.
        reach = min(ranks.stop, len(dice) - ranks.start)
        alike = dice[0] is dice[-1]
        if reach == 1 and alike:
            return self._single(dice[0], len(dice), highest=ranks.start > 0)
        if len(dice) > _LARGEST_POOL:
            raise OutOfReach
        faces = len({*dice[0], *dice[-1]})
        per_step = (0.5 + 0.007 * len(ranks)) * (1 + 0.02 * len(dice) * _digits(dice[0]))
        self._spend(1_000 + (faces * max(reach, 2)) ** 2 * per_step + faces * len(dice) ** 2)
        # An evaluator of its own, because the shared one never lets go of what it has worked out.
        total: Die[int] = SumEvaluator().evaluate(Pool(dice)[ranks.start : ranks.stop])
        return total


def _split(die: Die[int], faces: range) -> tuple[Die[int], Die[int]]:
    """The part of a die that shows one of `faces`, and the rest. Either may be empty."""
    hit = {face: ways for face, ways in die.items() if face in faces}
    return Die(hit), Die({face: ways for face, ways in die.items() if face not in faces})


def _mixture(cases: list[tuple[Die[int], int]]) -> Die[int]:
    """One of the dice, chosen by weight."""
    dice, weights = zip(*(case for case in cases if case[1]), strict=True)
    return Die(dice, times=weights)


def _magnitude(die: Die[int]) -> int:
    return int(max(-die.min_outcome(), die.max_outcome()))


def _digits(die: Die[int]) -> float:
    """How long its weights are, as Python stores whole numbers."""
    return int.bit_length(die.denominator()) / _BITS_PER_DIGIT
