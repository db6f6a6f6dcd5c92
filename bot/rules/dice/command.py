"""All that /roll and /odds take: several rolls, each with its DC, and the shorthands of a whole roll."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from bot.rules.dice.arithmetic import read_sum
from bot.rules.dice.bounds import require_few_dice
from bot.rules.dice.cursor import Cursor
from bot.rules.dice.labels import refuse_asides
from bot.rules.dice.limits import MAX_REPEATS, MAX_ROLLS
from bot.rules.dice.parser import REPEATS, read_repeats, split_rolls, within_length
from bot.rules.dice.tree import Node, dice_in
from bot.rules.dice.words import AskedRoll, read_words
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge

_SPACED_REPEATS = re.compile(
    r"(\d+) (?=d20(?![\da-z!])(?![^#]*(?:keep|drop|take|discard|remove|adv|dis))|\d+d[\d%f])"
)
_SPACED_COUNT = re.compile(r"(\d+) (d ?\d+)(?= ?[-+*/])")
_SIGNED_DIE = re.compile(r" ?([+-]) ?(?=d ?(\d+|%|f))")
_MODIFIER = re.compile(r" ?([+-]) ?\d++(?! ?d ?(?:[\d%]|f\b))")
_SECRET_TAG = re.compile(r"\[ ?(?:secret|private) ?\]")
_EDGES: dict[str, Edge] = {"+": "advantage", "-": "disadvantage"}


@dataclass(frozen=True, slots=True)
class Command:
    parts: tuple[AskedRoll, ...]

    def __post_init__(self) -> None:
        if len(self.parts) == 1:
            return
        results = sum(part.expression.repeats for part in self.parts)
        if len(self.parts) > MAX_ROLLS or results > MAX_REPEATS:
            raise Refusal(
                f"One command makes at most {MAX_ROLLS} rolls, or {MAX_REPEATS} with their repeats. Split it."
            )
        require_few_dice(dice for part in self.parts for dice in part.expression.dice)

    @property
    def secret(self) -> bool:
        """One secret roll hides them all, as they share a message."""
        return any(part.secret for part in self.parts)

    def with_options(self, *, dc: int | None, edge: Edge | None) -> Self:
        """Among several rolls they are for those with a d20, if any: the attack, and not its damage."""
        if dc is None and edge is None:
            return self
        has_d20 = [any(dice.sides == 20 for dice in part.expression.dice) for part in self.parts]
        parts = (
            _with_options(part, dc, edge) if chosen or not any(has_d20) else part
            for part, chosen in zip(self.parts, has_d20, strict=True)
        )
        return replace(self, parts=tuple(parts))


def _with_options(part: AskedRoll, dc: int | None, edge: Edge | None) -> AskedRoll:
    if dc is not None and part.dc not in (None, dc):
        raise Refusal(f"The dice say DC {part.dc}, and the dc option says {dc}. Give only one.")
    return AskedRoll(part.expression.with_edge(edge), part.dc if dc is None else dc, part.secret)


def parse_command(text: str) -> Command:
    return _parse_command(within_length(text))


@lru_cache(maxsize=2048)
def _parse_command(text: str) -> Command:
    return Command(tuple(_read_part(Cursor(roll)) for roll in split_rolls(text)))


def _read_part(cursor: Cursor) -> AskedRoll:
    repeats = read_repeats(cursor, REPEATS) or read_repeats(cursor, _SPACED_REPEATS) or 1
    if spaced := cursor.peek(_SPACED_COUNT):
        count, die = spaced[1], spaced[2].replace(" ", "")
        raise cursor.refusal(
            f"Rollers disagree on it. Write {count}{die} to add the dice up, "
            f"or {count}x {die} to repeat the roll.",
            spaced,
        )
    edge = _read_signed_die(cursor)
    root = _read_sum_or_modifier(cursor)
    tagged_secret = False
    if "[" in cursor.text:
        refuse_asides(cursor)
        tagged_secret = _SECRET_TAG.search(cursor.text, 0, cursor.at) is not None
    expression, dc, secret = read_words(cursor, root, repeats)
    return AskedRoll(expression.with_edge(edge), dc, secret or tagged_secret)


def _read_signed_die(cursor: Cursor) -> Edge | None:
    """`+d20` has advantage and `-d20` disadvantage."""
    if not (signed := cursor.peek(_SIGNED_DIE)):
        return None
    sign, sides = signed.groups()
    if sides != "20":
        raise cursor.refusal(
            f"Rollers disagree on it. Write d{sides} {'adv' if sign == '+' else 'dis'} for {_EDGES[sign]}, "
            f"or {sign}1d{sides} for the plain die."
        )
    cursor.take(_SIGNED_DIE)
    return _EDGES[sign]


def _read_sum_or_modifier(cursor: Cursor) -> Node:
    """A modifier with no dice is a d20's."""
    modifier = cursor.peek(_MODIFIER)
    root = read_sum(cursor)
    if not modifier:
        return root
    with_d20 = f"1d20{cursor.typed[modifier.start(1) : cursor.at]}"
    if not (dice := dice_in(root)):
        return read_sum(Cursor(with_d20))
    if modifier[1] == "+" and all(each.sides != 20 for each in dice):
        raise cursor.refusal(f"Write {with_d20} if it is added to a d20, or {root} if not.", modifier)
    return root
