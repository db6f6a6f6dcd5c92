"""Throwing an expression's dice, doing its arithmetic, and writing its working in Discord's Markdown."""

from collections.abc import Callable
from itertools import repeat

from bot.rules.dice.expression import SHORT_EDGES, Expression
from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.throws import Die, Throw, face_writer, settle, settled, shown, struck, total_of
from bot.rules.dice.tree import OPERATIONS, Chain, Dice, Explode, Group, Negated, Node, Number, Reroll, Tagged
from bot.rules.refusal import Refusal
from bot.rules.text import escape

RollDie = Callable[[int], int]
"""Gives one face of a die with so many sides."""

# An asterisk would start italics.
_SYMBOLS = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ ", "%": " % "}


class Evaluator:
    """Rolls one expression, as often as it repeats. The limit on dice holds over all of those rolls."""

    __slots__ = ("_dice_left", "_die", "_expression", "d20s")

    def __init__(self, expression: Expression, die: RollDie) -> None:
        self._expression = expression
        self._die = die
        self._dice_left = MAX_DICE
        self.d20s: tuple[int, ...] = ()
        """Every face that a d20 has shown."""

    def roll(self, node: Node) -> tuple[int, str]:
        """The total and the working."""
        if isinstance(node, Dice):
            if node is self._expression.doubled:
                return self._better_of_two(node)
            if node.suffixes:
                throw = self._throw(node)
                return total_of(throw, node.suffixes), f"{node.notation} ({shown(throw, node)})"
            faces = self._draw(node.count, node)
            return sum(faces), f"{node.notation} ({', '.join(map(face_writer(node), faces))})"
        if isinstance(node, Number):
            return node.value, str(node.value)
        if isinstance(node, Chain):
            total, text = self.roll(node.first)
            for symbol, operand in node.rest:
                value, working = self.roll(operand)
                total = OPERATIONS[symbol](total, value)
                text = f"{text}{_SYMBOLS[symbol]}{working}"
            return total, text
        if isinstance(node, Group):
            return self._group(node)
        total, text = self.roll(node.inner)
        if isinstance(node, Tagged):
            return total, f"{text} [{escape(node.tag)}]"
        return (-total, f"-{text}") if isinstance(node, Negated) else (total, f"({text})")

    def _group(self, group: Group) -> tuple[int, str]:
        totals, texts = zip(*map(self.roll, group.members), strict=True)
        throw = settled(totals, group.suffixes)
        members = [
            text + member.marks if member.kept else struck(text)
            for member, text in zip(throw, texts, strict=True)
        ]
        return total_of(throw, group.suffixes), f"{group.opening}{', '.join(members)}{group.closing}"

    def _better_of_two(self, dice: Dice) -> tuple[int, str]:
        throws = self._throw(dice), self._throw(dice)
        first, second = total_of(throws[0], dice.suffixes), total_of(throws[1], dice.suffixes)
        edge = self._expression.edges[0]
        total = max(first, second) if edge == "advantage" else min(first, second)
        for die in throws[total == first]:
            die.kept = False
        one, other = shown(throws[0], dice), shown(throws[1], dice)
        if dice.count == 1 and not dice.suffixes:
            return total, f"2{dice.notation[1:]}{'kh' if edge == 'advantage' else 'kl'}1 ({one}, {other})"
        return total, f"{dice.notation} {SHORT_EDGES[edge]} ({one}; {other})"

    def _throw(self, dice: Dice) -> Throw:
        throw = list(map(Die, self._draw(dice.count, dice)))
        for suffix in dice.suffixes:
            if isinstance(suffix, Reroll):
                throw = self._reroll(throw, suffix, dice)
            elif isinstance(suffix, Explode):
                self._explode(throw, suffix, dice)
            else:
                settle(throw, suffix)
        return throw

    def _draw(self, count: int, dice: Dice) -> tuple[int, ...]:
        self._dice_left -= count
        if self._dice_left < 0:
            raise Refusal(
                f"With its explosions and rerolls, “{self._expression}” went past the limit of "
                f"{MAX_DICE:,} dice. Roll fewer dice, or roll again on fewer faces."
            )
        sides = dice.sides
        faces = (self._die(sides),) if count == 1 else tuple(map(self._die, repeat(sides, count)))
        if sides == 20:
            self.d20s += faces
        return tuple(dice.faces[face - 1] for face in faces) if dice.fudge else faces

    def _reroll(self, throw: Throw, reroll: Reroll, dice: Dice) -> Throw:
        """Each new die stands beside the one that it replaces."""
        after = []
        for die in throw:
            after.append(die)
            while die.kept and die.value in reroll.faces:
                die.kept = False
                die = Die(self._draw(1, dice)[0])
                after.append(die)
                if reroll.once:
                    break
        return after

    def _explode(self, throw: Throw, explode: Explode, dice: Dice) -> None:
        # The loop goes on into the dice that it adds, since those can explode too.
        for die in throw:
            if die.kept and die.value in explode.faces:
                die.marks = "!"
                throw.append(Die(self._draw(1, dice)[0]))
