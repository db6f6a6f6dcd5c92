"""The working of a roll, in Discord's Markdown."""

from collections.abc import Iterator

from bot.rules.dice.evaluator import Die, Faces
from bot.rules.dice.expression import SHORT_EDGES, Expression
from bot.rules.dice.tree import Chain, Dice, Negated, Node, Number, Tagged
from bot.rules.text import escape

# An asterisk would start italics.
_SYMBOLS = {"+": " + ", "-": " - ", "*": " × ", "/": " ÷ "}


def working(expression: Expression, throws: list[Faces]) -> str:
    return _node(expression.root, expression, iter(throws))


def _node(node: Node, expression: Expression, throws: Iterator[Faces]) -> str:
    if isinstance(node, Dice):
        faces = _faces(next(throws), node.sides)
        if node is not expression.doubled or not expression.edge:
            return f"{node.notation} ({faces})"
        again = _faces(next(throws), node.sides)
        if node.count == 1 and not node.suffixes:
            return f"2d{node.sides}{'kh' if expression.edge == 'advantage' else 'kl'}1 ({faces}, {again})"
        return f"{node.notation} {SHORT_EDGES[expression.edge]} ({faces}; {again})"
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Chain):
        text = _node(node.first, expression, throws)
        for symbol, operand in node.rest:
            text += _SYMBOLS[symbol] + _node(operand, expression, throws)
        return text
    inner = _node(node.inner, expression, throws)
    if isinstance(node, Tagged):
        return f"{inner} [{escape(node.tag)}]"
    return f"-{inner}" if isinstance(node, Negated) else f"({inner})"


def _faces(throw: Faces, sides: int) -> str:
    return ", ".join([_die(die, sides) for die in throw])


def _die(die: Die, sides: int) -> str:
    text = f"**{die.face}**" if sides == 20 and die.kept and die.face in (1, 20) else str(die.face)
    if die.value != die.face:
        text += f"→{die.value}"
    if die.exploded:
        text += "!"
    return text if die.kept else f"~~{text}~~"
