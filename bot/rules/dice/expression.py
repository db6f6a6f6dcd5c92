"""A whole roll as it was asked for: the arithmetic, its edge, its repeats and its label."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from bot.rules.dice.bounds import require_few_dice, require_sound_divisors
from bot.rules.dice.tree import Count, Dice, Group, Keep, Node, addends, dice_in, swapped
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge

SHORT_EDGES: dict[Edge, str] = {"advantage": "adv", "disadvantage": "dis"}


@dataclass(unsafe_hash=True)
class Expression:
    """Never changed once made, as its parts are not."""

    root: Node
    label: str = ""
    repeats: int = 1
    edges: tuple[Edge, ...] = ()
    """Each edge that was asked for, once, even where the two cancel."""
    doubled: Dice | None = field(default=None, init=False, compare=False, repr=False)
    """The node that is rolled twice for the edge. Compare with `is`: in `1d6+1d6` both are equal."""

    def __post_init__(self) -> None:
        if self.edges:
            subject = _subject(self.root, self.edges[0])
            # Whoever writes 2d20 with an edge has already counted the second die.
            count = 1 if subject.sides == 20 else subject.count
            # Always a copy, as equal terms of dice are otherwise one object.
            own = replace(subject, count=count, notation=f"{count}d{subject.notation.partition('d')[2]}")
            self.root = swapped(self.root, subject, own)
            if count != subject.count:
                require_sound_divisors(self.root)
            self.doubled = own if self.edge else None
        require_few_dice(self.dice)

    @property
    def dice(self) -> list[Dice]:
        """Each term of dice, as many times as it is rolled."""
        dice = dice_in(self.root)
        return ([*dice, self.doubled] if self.doubled else dice) * self.repeats

    @property
    def edge(self) -> Edge | None:
        """What is left once advantage and disadvantage have cancelled."""
        return self.edges[0] if len(self.edges) == 1 else None

    @cached_property
    def lone_d20(self) -> Dice | None:
        """Its only d20 or pair of d20s, if that is simply added to the rest."""
        match [dice for dice in dice_in(self.root) if dice.sides == 20]:
            case [Dice(count=1, suffixes=()) | Dice(count=2, suffixes=(Keep(count=1),)) as dice]:
                return dice if (1, dice) in addends(self.root) else None
        return None

    @cached_property
    def counts_successes(self) -> bool:
        root = self.root
        return isinstance(root, Dice | Group) and any(isinstance(each, Count) for each in root.suffixes)

    def with_edge(self, edge: Edge | None) -> Self:
        if edge is None or edge in self.edges:
            return self
        return replace(self, edges=(*self.edges, edge))

    def __str__(self) -> str:
        repeats = [f"{self.repeats}x"] if self.repeats > 1 else []
        return " ".join([*repeats, str(self.root), *(SHORT_EDGES[edge] for edge in self.edges)])


def titled(*labels: str) -> str:
    return ": ".join(filter(None, labels))


def _subject(root: Node, edge: Edge) -> Dice:
    """The dice that an edge falls on: the first d20, else the first dice."""
    if not (dice := dice_in(root)):
        raise Refusal(f"There are no dice here to roll with {edge}. Add some, as in 1d20+5.")
    subject = next((each for each in dice if each.sides == 20), None)
    if subject is None:
        return dice[0]
    if any(isinstance(suffix, Keep) for suffix in subject.suffixes):
        raise Refusal(
            f"“{subject}” already chooses among its d20s, and {edge} does not stack with that. "
            f"Roll either {subject} alone or 1d20 {SHORT_EDGES[edge]}."
        )
    if subject.count > 2:
        raise Refusal(
            f"“{subject}” with {edge} could mean two things. For one roll, write "
            f"{subject.count}d20{'kh' if edge == 'advantage' else 'kl'}1. "
            f"For {subject.count} rolls, write {subject.count}x 1d20 {SHORT_EDGES[edge]}."
        )
    return subject
