"""A roll, and what it came to."""

from typing import NamedTuple

from bot.rules.dice.command import Command
from bot.rules.dice.evaluator import Evaluator, RollDie
from bot.rules.dice.expression import Expression
from bot.rules.dice.tree import Keep
from bot.rules.dice.words import AskedRoll
from bot.rules.terms import Edge


class LoneD20(NamedTuple):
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
        if (dice := self.expression.lone_d20) is None:
            return None
        if dice.suffixes and isinstance(keep := dice.suffixes[0], Keep):
            return LoneD20(self.d20s, "advantage" if keep.highest else "disadvantage")
        return LoneD20(self.d20s, self.expression.edge)


class Result(NamedTuple):
    part: AskedRoll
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
