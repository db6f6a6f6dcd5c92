"""A roll, and what it came to."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.evaluator import Evaluator, Faces, RollDie
from bot.rules.dice.expression import Expression
from bot.rules.dice.presenter import working
from bot.rules.dice.tree import Dice, Keep, addends, dice_in
from bot.rules.terms import Edge


@dataclass(frozen=True, slots=True)
class LoneD20:
    """A roll's only d20, simply added to the rest: a new face moves the total as far as it moves `kept`."""

    faces: tuple[int, ...]
    edge: Edge | None

    @property
    def kept(self) -> int:
        return min(self.faces) if self.edge == "disadvantage" else max(self.faces)


class Rolled(NamedTuple):
    expression: Expression
    total: int
    throws: list[Faces]

    @property
    def text(self) -> str:
        """The working without the total, in Markdown: `2d20kh1 (~~3~~, 17) + 5`."""
        return working(self.expression, self.throws)

    @property
    def d20(self) -> LoneD20 | None:
        root = self.expression.root
        d20s = [(place, dice) for place, dice in enumerate(dice_in(root)) if dice.sides == 20]
        if len(d20s) != 1:
            return None
        [(place, dice)] = d20s
        if (1, dice) not in addends(root):
            return None
        # An edge falls on the d20, so each of the dice before it has exactly one throw.
        throws = self.throws[place : place + (2 if dice is self.expression.doubled else 1)]
        faces = tuple(die.face for throw in throws for die in throw)
        match dice:
            case Dice(count=1, suffixes=()):
                return LoneD20(faces, self.expression.edge)
            case Dice(count=2, suffixes=(Keep(count=1, highest=highest),)):
                return LoneD20(faces, "advantage" if highest else "disadvantage")
        return None


def roll(expression: Expression, die: RollDie) -> tuple[Rolled, ...]:
    """One result for each repeat.

    Dice are drawn from left to right: all those of one term, then its rerolls and explosions, then the next.
    """
    evaluator = Evaluator(expression, die)
    return tuple([Rolled(expression, *evaluator.roll()) for _ in range(expression.repeats)])
