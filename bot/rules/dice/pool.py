"""Plain dice and a flat figure, as a weapon's damage is written."""

from dataclasses import dataclass
from functools import lru_cache

from bot.rules.dice.limits import MAX_POOL_DICE, MAX_POOL_FLAT
from bot.rules.dice.parser import parse
from bot.rules.dice.tree import Dice, Number, addends
from bot.rules.refusal import Refusal

_REMEDY = "Damage is plain dice added together, plus or minus a number, as in 2d6+1d4+3."


@dataclass(frozen=True, slots=True)
class Pool:
    dice: tuple[tuple[int, int], ...]
    """(count, sides)"""
    flat: int = 0

    @property
    def mean(self) -> float:
        return sum(count * (sides + 1) for count, sides in self.dice) / 2 + self.flat

    def __str__(self) -> str:
        if not self.dice:
            return str(self.flat)
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        return f"{dice}{self.flat:+}" if self.flat else dice


@lru_cache(maxsize=1024)
def parse_pool(text: str) -> Pool:
    expression = parse(text)
    if expression.label:
        raise Refusal(f"“{expression.label}” can't be part of the damage. {_REMEDY}")
    if expression.edges or expression.repeats > 1 or "[" in text:
        raise Refusal(f"“{expression}” has a tag, an edge or repeats. {_REMEDY}")

    dice = []
    flat = 0
    for sign, node in addends(expression.root):
        if isinstance(node, Number):
            flat += sign * node.value
        elif isinstance(node, Dice) and sign > 0 and not (node.suffixes or node.fudge):
            dice.append((node.count, node.sides))
        else:
            raise Refusal(f"“{'-' if sign < 0 else ''}{node}” can't be part of the damage. {_REMEDY}")

    if (total := sum(count for count, _ in dice)) > MAX_POOL_DICE:
        raise Refusal(f"That is {total:,} dice, and damage takes at most {MAX_POOL_DICE}. Use fewer.")
    if abs(flat) > MAX_POOL_FLAT:
        raise Refusal(f"Damage adds or takes away at most {MAX_POOL_FLAT:,}. Use a smaller number.")
    return Pool(tuple(dice), flat)
