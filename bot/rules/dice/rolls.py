"""A roll, and what it came to."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.command import Command
from bot.rules.dice.evaluator import Evaluator, RollDie
from bot.rules.dice.expression import Expression
from bot.rules.dice.tree import Dice, Keep, addends, dice_in
from bot.rules.dice.words import Part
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
    text: str
    """The working without the total, in Markdown: `2d20kh1 (~~3~~, 17) + 5`."""
    d20s: tuple[int, ...]
    """Every face that a d20 showed."""

    @property
    def d20(self) -> LoneD20 | None:
        if not self.d20s:
            return None
        root = self.expression.root
        dice, *others = (dice for dice in dice_in(root) if dice.sides == 20)
        if others or (1, dice) not in addends(root):
            return None
        match dice:
            case Dice(count=1, suffixes=()):
                return LoneD20(self.d20s, self.expression.edge)
            case Dice(count=2, suffixes=(Keep(count=1, highest=highest),)):
                return LoneD20(self.d20s, "advantage" if highest else "disadvantage")
        return None


class Result(NamedTuple):
    part: Part
    rolls: tuple[Rolled, ...]


def roll(expression: Expression, die: RollDie) -> tuple[Rolled, ...]:
    """One result for each repeat.

    Dice are drawn from left to right: all those of one term, then its rerolls and explosions, then the next.
    """
    evaluator = Evaluator(expression, die)
    rolls: tuple[Rolled, ...] = ()
    for _ in range(expression.repeats):
        total, text = evaluator.roll(expression.root)
        rolls += (Rolled(expression, total, text, evaluator.d20s),)
        evaluator.d20s = ()
    return rolls


def roll_command(command: Command, die: RollDie) -> list[Result]:
    return [Result(part, roll(part.expression, die)) for part in command.parts]
