"""A whole roll as it was asked for: the arithmetic, its edge, its repeats and its label."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.tree import Dice, Keep, Node, Reroll, dice_in
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge

SHORT_EDGES: dict[Edge, str] = {"advantage": "adv", "disadvantage": "dis"}


@dataclass(frozen=True, slots=True)
class Expression:
    root: Node
    label: str = ""
    repeats: int = 1
    edges: tuple[Edge, ...] = ()
    """Each edge that was asked for, once, even where the two cancel."""
    doubled: Dice | None = field(init=False, compare=False, repr=False)
    """The node that is rolled twice for the edge. Compare with `is`: in `1d6+1d6` both are equal."""

    def __post_init__(self) -> None:
        dice = list(dice_in(self.root))
        subject = _subject(dice, self.edges[0]) if self.edges else None
        doubled = subject if self.edge else None
        object.__setattr__(self, "doubled", doubled)

        rolled = self.repeats * (sum(map(_fewest_rolled, dice)) + (_fewest_rolled(doubled) if doubled else 0))
        if rolled > MAX_DICE:
            raise Refusal(
                f"That is {rolled:,} dice in all, and the limit is {MAX_DICE:,}. Roll fewer at once."
            )

    @property
    def edge(self) -> Edge | None:
        """What is left once advantage and disadvantage have cancelled."""
        return self.edges[0] if len(self.edges) == 1 else None

    def with_edge(self, edge: Edge | None) -> Self:
        if edge is None or edge in self.edges:
            return self
        return replace(self, edges=(*self.edges, edge))

    def __str__(self) -> str:
        repeats = [f"{self.repeats}x"] if self.repeats > 1 else []
        return " ".join([*repeats, str(self.root), *(SHORT_EDGES[edge] for edge in self.edges)])


def _subject(dice: list[Dice], edge: Edge) -> Dice:
    """The dice that an edge falls on: the first d20, else the first dice."""
    if not dice:
        raise Refusal(f"There are no dice here to roll with {edge}. Add some, as in 1d20+5.")
    subject = next((each for each in dice if each.sides == 20), dice[0])
    if subject.sides == 20 and any(isinstance(suffix, Keep) for suffix in subject.suffixes):
        raise Refusal(
            f"“{subject}” already chooses among its d20s, and {edge} does not stack with that. "
            f"Roll either {subject} alone or 1d20 {SHORT_EDGES[edge]}."
        )
    return subject


def _fewest_rolled(dice: Dice) -> int:
    first = dice.suffixes[0] if dice.suffixes else None
    rerolls_all = isinstance(first, Reroll) and len(first.faces) == dice.sides
    return dice.count * 2 if rerolls_all else dice.count
