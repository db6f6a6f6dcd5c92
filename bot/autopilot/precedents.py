"""Earlier decisions, and which of them a new case can be taken to follow."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence, Set
from typing import Generic, NamedTuple, TypeVar

Answer = TypeVar("Answer", bound=Hashable)

Fact = Hashable


class _Case(NamedTuple, Generic[Answer]):
    facts: dict[Fact, None]
    """In order, so that the same dice give the same forecast in any process."""
    answer: Answer


class _Group(Generic[Answer]):
    """Cases with one answer, or else two `parts`: those that lack the `test`, and those that have it."""

    __slots__ = ("cases", "common", "parts", "seen", "test")

    def __init__(self, cases: list[_Case[Answer]]) -> None:
        self.cases = cases
        self.test: Fact = None
        self.parts: Sequence[_Group[Answer]] = ()
        self.seen = set[Fact]().union(*[case.facts for case in cases])
        self.common = self.seen.intersection(*[case.facts for case in cases])

    def divide(self) -> None:
        groups = [self]
        for group in groups:
            if (test := group.best_test()) is not None:
                lacking = [case for case in group.cases if test not in case.facts]
                having = [case for case in group.cases if test in case.facts]
                group.test, group.parts, group.cases = test, (_Group(lacking), _Group(having)), []
                groups += group.parts

    def best_test(self) -> Fact:
        """The fact that leaves the answers least mixed, by Gini's measure. None if they agree already."""
        answers = Counter(case.answer for case in self.cases)
        if len(answers) == 1:
            return None
        holding: defaultdict[Answer, Counter[Fact]] = defaultdict(Counter)
        for facts, answer in self.cases:
            holding[answer].update(iter(facts))

        def purity(fact: Fact) -> float:
            with_it = squares_with = squares_without = 0
            for answer, total in answers.items():
                count = holding[answer].get(fact, 0)
                with_it += count
                squares_with += count**2
                squares_without += (total - count) ** 2
            return squares_with / with_it + squares_without / (len(self.cases) - with_it)

        varying = {fact: None for each in holding.values() for fact in each if fact not in self.common}
        return max(varying, key=purity, default=None)


class Precedents(Generic[Answer]):
    """A decision tree that learns which facts matter, and says nothing where it has no evidence.

    A case follows a group only if it has every fact that all of them have, and none that they all lack.
    """

    def __init__(self) -> None:
        self._cases: list[_Case[Answer]] = []
        self._root = _Group[Answer]([])

    def _group_of(self, facts: Set[Fact]) -> _Group[Answer]:
        group = self._root
        while group.parts:
            group = group.parts[group.test in facts]
        return group

    def follow(self, facts: Sequence[Fact]) -> Answer | None:
        group = self._group_of(held := set(facts))
        return group.cases[-1].answer if group.cases and group.common <= held <= group.seen else None

    def add(self, facts: Sequence[Fact], answer: Answer) -> None:
        self._cases.append(case := _Case(dict.fromkeys(facts), answer))
        if len(self._cases).bit_count() == 1:
            # The first tests were chosen on little evidence, so each doubling of it has them chosen anew.
            self._root = _Group(self._cases[:])
            self._root.divide()
            return
        group = self._group_of(case.facts.keys())
        group.cases.append(case)
        group.seen.update(facts)
        group.common.intersection_update(facts)
        if group.cases[0].answer != answer:
            group.divide()
