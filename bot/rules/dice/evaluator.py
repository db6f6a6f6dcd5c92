"""Throwing an expression's dice and doing its arithmetic. Dropped dice stay in the result."""

from collections.abc import Callable
from operator import attrgetter

from bot.rules.dice.expression import Expression
from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.tree import OPERATIONS, Chain, Clamp, Dice, Explode, Keep, Negated, Node, Number, Reroll
from bot.rules.refusal import Refusal

RollDie = Callable[[int], int]
"""Gives one face of a die with so many sides."""


class Die:
    """One die on the table. Its `value` differs from its `face` only under a floor or a cap."""

    __slots__ = ("exploded", "face", "kept", "value")

    def __init__(self, face: int) -> None:
        self.face = self.value = face
        self.kept = True
        self.exploded = False


Faces = list[Die]


class Evaluator:
    """Rolls one expression, as often as it repeats. The limit on dice holds over all of those rolls."""

    __slots__ = ("_dice_left", "_die", "_expression", "_throws")

    def __init__(self, expression: Expression, die: RollDie) -> None:
        self._expression = expression
        self._die = die
        self._dice_left = MAX_DICE
        self._throws: list[Faces] = []

    def roll(self) -> tuple[int, list[Faces]]:
        """The total, and a throw for each term of dice from left to right: two for the doubled one."""
        self._throws = []
        return self._total(self._expression.root), self._throws

    def _total(self, node: Node) -> int:
        if isinstance(node, Dice):
            return self._better_of_two(node) if node is self._expression.doubled else self._throw(node)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            total = self._total(node.first)
            for symbol, operand in node.rest:
                value = self._total(operand)
                if symbol == "/" and not value:
                    raise Refusal(
                        f"“{operand}” came to 0, and nothing divides by zero. Divide by something else."
                    )
                total = OPERATIONS[symbol](total, value)
            return total
        return -self._total(node.inner) if isinstance(node, Negated) else self._total(node.inner)

    def _better_of_two(self, dice: Dice) -> int:
        first, second = self._throw(dice), self._throw(dice)
        total = max(first, second) if self._expression.edge == "advantage" else min(first, second)
        for die in self._throws[-1 if total == first else -2]:
            die.kept = False
        return total

    def _throw(self, dice: Dice) -> int:
        throw = self._draw(dice.count, dice.sides)
        for suffix in dice.suffixes:
            if isinstance(suffix, Keep):
                _keep(throw, suffix)
            elif isinstance(suffix, Clamp):
                _clamp(throw, suffix)
            elif isinstance(suffix, Reroll):
                throw = self._reroll(throw, suffix, dice.sides)
            else:
                self._explode(throw, suffix, dice.sides)
        self._throws.append(throw)
        total = 0
        for die in throw:
            if die.kept:
                total += die.value
        return total

    def _draw(self, count: int, sides: int) -> Faces:
        self._dice_left -= count
        if self._dice_left < 0:
            raise Refusal(
                f"With its explosions and rerolls, “{self._expression}” went past the limit of "
                f"{MAX_DICE:,} dice. Roll fewer dice, or roll again on fewer faces."
            )
        die = self._die
        return [Die(die(sides)) for _ in range(count)]

    def _reroll(self, throw: Faces, reroll: Reroll, sides: int) -> Faces:
        """Each new die stands beside the one that it replaces."""
        after = []
        for die in throw:
            after.append(die)
            while die.kept and die.value in reroll.faces:
                die.kept = False
                [die] = self._draw(1, sides)
                after.append(die)
                if reroll.once:
                    break
        return after

    def _explode(self, throw: Faces, explode: Explode, sides: int) -> None:
        # The loop goes on into the dice that it adds, since those can explode too.
        for die in throw:
            if die.kept and die.value in explode.faces:
                die.exploded = True
                throw += self._draw(1, sides)


def _keep(throw: Faces, keep: Keep) -> None:
    ranked = sorted([die for die in throw if die.kept], key=attrgetter("value"), reverse=keep.highest)
    for die in ranked[keep.kept_of(len(ranked)) :]:
        die.kept = False


def _clamp(throw: Faces, clamp: Clamp) -> None:
    for die in throw:
        if die.kept:
            die.value = clamp.apply(die.value)
