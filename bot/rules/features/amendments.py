"""What a feature makes of a d20 roll that has been made already."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.rules.features.applied import Applied, total_of
from bot.rules.rolls.pools import net_edge
from bot.rules.step import Step
from bot.rules.visibility.events import Roll


def best_case(applied: Sequence[Applied], sign: int = 1) -> int:
    """The most that they could add or, with a `sign` of -1, take away."""
    return sum(
        sign * each.bonus
        + sum(sign * count * (sides if sign * count > 0 else 1) for count, sides in each.dice)
        for each in applied
    )


def _with_faces(roll: Roll, given: Sequence[Applied], another_d20: Callable[[], int]) -> Roll:
    """With no bonus yet. A late edge stacks and cancels as it would have before the roll."""
    modifiers = [*roll.modifiers, *given]
    edge, natural = net_edge(modifiers), roll.natural
    if roll.edge not in (None, edge):
        natural = roll.faces[0]
    if edge and (edge != roll.edge or any(each.edge == edge and each.modifier.stacks for each in given)):
        natural = (max if edge == "advantage" else min)(natural, another_d20())
    elif any(natural <= each.modifier.rerolls for each in given):
        # Of two dice the lower is rerolled, and the other still counts.
        other = [max(natural, *roll.faces)] if edge else []
        natural = (max if edge == "advantage" else min)([*other, another_d20()])
    natural = min(20, max([natural, *(each.least for each in modifiers)]))
    return replace(
        roll,
        natural=natural,
        total=roll.total + natural - roll.natural,
        edge=edge,
        modifiers=modifiers,
        fails=roll.fails or any(each.modifier.fails for each in given),
    )


def at_best(roll: Roll, given: Sequence[Applied]) -> Roll:
    best = _with_faces(roll, given, lambda: 20)
    return replace(best, total=best.total + best_case(given))


def at_worst(roll: Roll, given: Sequence[Applied]) -> Roll:
    worst = _with_faces(roll, given, lambda: 1)
    return replace(worst, total=worst.total - best_case(given, -1))


def amended(step: Step, roll: Roll, given: Sequence[Applied]) -> Roll:
    def another_d20() -> int:
        face = step.dice.face(f"{roll.purpose} again", 20)
        step.tell("↳ Another d20 shows {}.", face)
        return face

    after = _with_faces(roll, given, another_d20)
    if roll.edge and not after.edge:
        step.tell("↳ That cancels the {}, so the first d20 counts: {}.", roll.edge, roll.faces[0])
    return replace(after, total=after.total + total_of(given))
