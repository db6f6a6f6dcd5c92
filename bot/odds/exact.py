"""The exact distribution of a dice expression, through icepool.

icepool cannot be interrupted and will work for minutes, so each step is priced before it is taken.
Prices are in microseconds, fitted to icepool 2.1 on one core.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from icepool import Die, Pool  # type: ignore[import-untyped]
from icepool.evaluator import SumEvaluator  # type: ignore[import-untyped]

from bot.rules.dice import Expression
from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.throws import settled, total_of
from bot.rules.dice.tree import (
    OPERATIONS,
    Chain,
    Clamp,
    Count,
    Dice,
    Explode,
    Filter,
    Group,
    Keep,
    Negated,
    Node,
    Number,
    Reroll,
    Suffix,
)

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


class _Scoring(NamedTuple):
    """Suffixes that come last, and that settle what each die adds without regard to the others."""

    suffixes: tuple[Suffix, ...]

    def apply(self, value: int) -> int:
        return total_of(settled([value], self.suffixes), self.suffixes)


_Alteration = Reroll | Clamp | _Scoring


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
                total = self._combine(total, symbol, self.solve(operand))
            return total
        if isinstance(node, Group):
            return self._group(node)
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

    def _group(self, group: Group) -> Die[int]:
        members, suffixes = list(map(self.solve, group.members)), group.suffixes
        if not any(isinstance(suffix, Keep) for suffix in suffixes):
            total = _ZERO
            for member in members:
                total = self._combine(total, "+", self._altered(member, [_Scoring(suffixes)], member))
            return total

        # The members' totals are gathered in order, less those that the first suffix is sure to drop.
        kept, highest = len(members), True
        if isinstance(first := suffixes[0], Keep):
            kept, highest, suffixes = first.kept_of(kept), first.highest, suffixes[1:]
        hands: Mapping[tuple[int, ...], int] = {(): 1}
        digits = 0.0
        for member in members:
            self._spend(len(hands) * len(member) * (1 + 0.1 * kept + 0.002 * digits * _digits(member)))
            digits += _digits(member)
            grown: Counter[tuple[int, ...]] = Counter()
            for value, ways in member.items():
                for hand, weight in hands.items():
                    grown[tuple(sorted((*hand, value), reverse=highest)[:kept])] += weight * ways
            hands = grown
        self._spend(len(hands) * (_PER_OUTCOME + kept) * (1 + len(suffixes)))
        totals: Counter[int] = Counter()
        for hand, weight in hands.items():
            totals[total_of(settled(hand, suffixes), suffixes)] += weight
        return Die(totals)

    def _dice(self, dice: Dice) -> Die[int]:
        before: list[_Alteration] = []
        after: list[_Alteration] = []
        keeps: list[Keep] = []
        scoring: list[Suffix] = []
        explode = None
        for suffix in dice.suffixes:
            if isinstance(suffix, Filter | Count):
                scoring.append(suffix)
            elif scoring:
                raise OutOfReach
            elif isinstance(suffix, Keep):
                keeps.append(suffix)
            elif keeps and not isinstance(suffix, Clamp):
                # A floor or cap leaves the dice in their order, so it can as well come before the keeping.
                raise OutOfReach
            elif isinstance(suffix, Explode):
                explode = suffix
            else:
                (after if explode else before).append(suffix)

        self._spend(dice.sides * _PER_OUTCOME)
        fresh: Die[int] = Die(dice.faces)
        score = None
        if scoring and keeps:
            self._spend(dice.sides * _PER_OUTCOME * 3)
            score = cache(_Scoring(tuple(scoring)).apply)
        elif scoring:
            (after if explode else before).append(_Scoring(tuple(scoring)))
        first = self._altered(fresh, before, fresh)
        if explode and keeps:
            if before:
                raise OutOfReach
            return self._exploded_and_kept(dice.count, fresh, explode, after, keeps, score)
        if keeps:
            return self._kept([first] * dice.count, keeps, score)
        return self._sum(self._exploded(first, fresh, explode, after) if explode else first, dice.count)

    def _altered(self, die: Die[int], suffixes: Sequence[_Alteration], fresh: Die[int]) -> Die[int]:
        if not len(die):
            return die
        for suffix in suffixes:
            self._spend(len(fresh) * _PER_OUTCOME * 3)
            if not isinstance(suffix, Reroll):
                die = die.map(suffix.apply, star=False)
            else:
                hit, rest = _split(die, suffix.faces)
                again = fresh if suffix.once else _split(fresh, suffix.faces)[1]
                die = _mixture([(again, hit.denominator()), (rest, rest.denominator())])
        return die

    def _exploded(
        self, first: Die[int], fresh: Die[int], explode: Explode, after: Sequence[_Alteration]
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
        after: Sequence[_Alteration],
        keeps: list[Keep],
        score: Callable[[int], int] | None,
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
            cases.append((self._kept([rest] * rolls + [hit] * extra, keeps, score), ways))
            covered = covered * sides + ways
            whole = sides ** (rolls + extra)
            if (whole - covered) / whole < _TAIL:
                break
        return _mixture(cases)

    def _kept(self, dice: list[Die[int]], keeps: list[Keep], score: Callable[[int], int] | None) -> Die[int]:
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
            single = self._single(dice[0], len(dice), highest=ranks.start > 0)
            return single.map(score, star=False) if score else single
        if len(dice) > _LARGEST_POOL:
            raise OutOfReach
        faces = len({*dice[0], *dice[-1]})
        per_step = (0.5 + 0.007 * len(ranks)) * (1 + 0.02 * len(dice) * _digits(dice[0]))
        self._spend(1_000 + (faces * max(reach, 2)) ** 2 * per_step + faces * len(dice) ** 2)
        # An evaluator of its own, because the shared one never lets go of what it has worked out.
        total: Die[int] = SumEvaluator(score).evaluate(Pool(dice)[ranks.start : ranks.stop])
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
