"""What a roll could come to and how many dice it could take, so that one which might fail is never begun."""

import math
from collections.abc import Iterable

from bot.rules.dice.limits import MAX_DICE
from bot.rules.dice.tree import (
    OPERATIONS,
    Chain,
    Clamp,
    Count,
    Dice,
    Explode,
    Group,
    Keep,
    Negated,
    Node,
    Number,
    Reroll,
)
from bot.rules.refusal import Refusal

# Dice that roll again have no most. These margins leave about one chance in a billion of needing more:
# the first for many dice that each add a few, the second for one die that goes on and on.
_DEVIATIONS = 6
_LOG_CHANCE = math.log(1e-9)


def require_sound_divisors(node: Node) -> None:
    extremes(node)


def extremes(node: Node) -> tuple[int, int]:
    """No total is below the first or above the second. Refuses what might divide by zero."""
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Dice | Group):
        return _of_pool(node)
    if isinstance(node, Chain):
        left = extremes(node.first)
        for symbol, operand in node.rest:
            right = extremes(operand)
            if symbol in "/%" and right[0] <= 0 <= right[1]:
                raise _zero_divisor(node, operand, always=right == (0, 0))
            if symbol == "%":
                left = min(0, right[0] + 1), max(0, right[1] - 1)
            else:
                corners = [OPERATIONS[symbol](a, b) for a in left for b in right]
                left = min(corners), max(corners)
        return left
    low, high = extremes(node.inner)
    return (-high, -low) if isinstance(node, Negated) else (low, high)


def _zero_divisor(product: Node, divisor: Node, *, always: bool) -> Refusal:
    if always:
        return Refusal(f"“{product}” divides by zero. Divide by something else.")
    return Refusal(
        f"“{divisor}” can come to 0 or pass it, and nothing divides by zero. "
        f"Divide by something else, such as max(1, {divisor})."
    )


def _of_pool(pool: Dice | Group) -> tuple[int, int]:
    if isinstance(pool, Dice):
        lows, highs = [pool.faces[0]] * pool.count, [pool.faces[-1]] * pool.count
    else:
        members = list(map(extremes, pool.members))
        lows, highs = [low for low, _ in members], [high for _, high in members]
    for suffix in pool.suffixes:
        if isinstance(suffix, Keep):
            lows = sorted(lows, reverse=suffix.highest)[: suffix.kept_of(len(lows))]
            highs = sorted(highs, reverse=suffix.highest)[: suffix.kept_of(len(highs))]
        elif isinstance(suffix, Clamp):
            lows, highs = list(map(suffix.apply, lows)), list(map(suffix.apply, highs))
        elif isinstance(suffix, Count):
            return -len(highs) if suffix.failures else 0, len(highs)
        elif isinstance(suffix, Reroll | Explode):
            assert isinstance(pool, Dice)
            most = MAX_DICE if isinstance(suffix, Explode) else len(highs)
            lows, highs = [min([1, *lows])] * len(lows), [max([pool.sides, *highs])] * most
        else:
            # Any die may be filtered out, so the least total has only dice that lower it.
            least = min([0, *lows])
            lows, highs = [least] * len(highs) if least else [], [max([0, *highs])] * len(highs)
    return sum(lows), sum(highs)


def require_few_dice(terms: Iterable[Dice]) -> None:
    """`terms` has each term of dice as many times as it is rolled."""
    certain = 0
    added = variance = longest_run = 0.0
    for dice in terms:
        certain += dice.count
        if not dice.suffixes:
            continue
        standing: float = dice.count
        spread = run = 0.0
        clamped = False
        for suffix in dice.suffixes:
            if not isinstance(suffix, (Reroll, Explode)):
                clamped = clamped or isinstance(suffix, Clamp)
                continue
            chance = len(suffix.faces) / dice.sides
            first = 1 if clamped else chance
            onward = 0 if isinstance(suffix, Reroll) and suffix.once else chance
            more = standing * first / (1 - onward)
            added += more
            # Each die that an earlier suffix added can set off more of its own.
            growth = 1 + more / standing
            spread = spread * growth * growth + more * (1 + onward - first) / (1 - onward)
            run = max(run * growth, _LOG_CHANCE / math.log(onward)) if onward else run * growth
            if isinstance(suffix, Explode):
                standing += more
        if spread:
            variance, longest_run = variance + spread, run if run > longest_run else longest_run
    if not variance:
        if (rolled := certain + added) > MAX_DICE:
            raise Refusal(
                f"That is {rolled:,.0f} dice in all, and the limit is {MAX_DICE:,}. Roll fewer at once."
            )
    elif certain + added + _DEVIATIONS * math.sqrt(variance) + longest_run > MAX_DICE:
        raise Refusal(
            f"With its explosions and rerolls, that could go past the limit of {MAX_DICE:,} dice. "
            "Roll fewer dice, or roll again on fewer faces."
        )
