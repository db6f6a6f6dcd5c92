"""Rolls that are no d20: damage, a Hull Die, the dice of a bonus."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, cycle, groupby

from bot.rules.features.applied import Applied, Dice, Quantity, mean_of, spend, total_of
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.terms import Edge
from bot.rules.visibility.events import PoolRoll, Term

# With more totals than this, dice count as their mean in odds, which are worked out for every menu entry.
_MOST_TOTALS = 120


def net_edge(applied: Sequence[Applied]) -> Edge | None:
    """They never stack, and any of each cancel."""
    if not applied:
        return None
    edges, cancelled = set(), set()
    for each in applied:
        edges.add(each.modifier.edge)
        cancelled.add(each.modifier.cancels)
    edges -= cancelled
    edges.discard(None)
    return edges.pop() if len(edges) == 1 else None


def notation(dice: Dice) -> str:
    """Like dice are merged only where they are next to each other, so that their faces stay in order."""
    runs = groupby(dice, key=lambda each: (each[0] < 0, each[1]))
    pools = (f"{sum(count for count, _ in run):+}d{sides}" for (_, sides), run in runs)
    return "".join(pools).removeprefix("+")


def amount_words(dice: Dice, flat: int) -> str:
    return f"{notation(dice)}{flat:+}" if dice and flat else notation(dice) or str(flat)


@lru_cache(maxsize=256)
def spread(dice: Dice) -> tuple[tuple[int, float], ...]:
    """Each total with its chance."""
    if sum(abs(count) * sides for count, sides in dice) > _MOST_TOTALS:
        return ((round(mean_of(dice)), 1.0),)
    lowest, chances = 0, [1.0]
    for count, sides in dice:
        for _ in range(abs(count)):
            lowest += 1 if count > 0 else -sides
            sums = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
            chances = [(high - low) / sides for low, high in zip(sums, sums[sides:], strict=False)]
    return tuple(enumerate(chances, lowest))


def chance_of_at_least(dice: Dice, needed: int) -> float:
    return min(1.0, sum(chance for total, chance in spread(dice) if total >= needed))


def _faces(step: Step, purpose: str, dice: Dice) -> list[int]:
    """Those of dice that are taken away are below 0."""
    faces = []
    for count, sides in dice:
        for _ in range(abs(count)):
            face = step.dice.face(purpose, sides)
            faces.append(face if count > 0 else -face)
    return faces


def roll_bonuses(step: Step, purpose: str, applied: Sequence[Applied]) -> None:
    """The dice of each become part of its bonus."""
    for each in applied:
        if each.dice:
            each.bonus += sum(_faces(step, f"{purpose} {each.name}", each.dice))
            each.name, each.dice = f"{each.name} ({notation(each.dice).removeprefix('-')})", ()


def _changed(
    step: Step, purpose: str, dice: Dice, faces: list[int], applied: Sequence[Applied], dropped: list[int]
) -> list[tuple[str, int]]:
    """Let features reroll and raise the `faces`, in place. Gives what makes up a least total."""
    sides = [sides for count, sides in dice for _ in range(abs(count))]
    rerolled, is_maximum = (
        max(0 if each.modifier.one_die else each.modifier.rerolls for each in applied),
        any(each.modifier.maximum for each in applied),
    )
    dealt = list(zip(range(len(faces)), cycle(sides), strict=False))
    for index, most in dealt:
        if faces[index] > 0 and is_maximum:
            faces[index] = most
        elif 0 < faces[index] <= rerolled:
            dropped.append(faces[index])
            faces[index] = step.dice.face(f"{purpose} again", most)
    for each in applied:
        if each.modifier.one_die and (
            low := [
                (faces[i], -most, i)
                for i, most in dealt
                if 0 < faces[i] <= min(each.modifier.rerolls, most // 2)
            ]
        ):
            face, most, index = min(low)
            dropped.append(face)
            faces[index] = step.dice.face(f"{purpose} again", -most)
            spend([each], paying=True)
    highest = sum(faces[index] == most for index, most in dealt)
    for each in applied:
        if each.modifier.per_maximum:
            each.bonus *= highest
            each.dice = tuple((count * highest, sides) for count, sides in each.dice if highest)
    floor = max(applied, key=lambda each: each.least)
    return [(floor.name, floor.least - sum(faces))] if floor.least > max(0, sum(faces)) else []


def roll_quantity(
    step: Step,
    ship: Ship | None,
    what: str,
    quantity: Quantity,
    applied: Sequence[Applied] = (),
    *,
    doubled: bool = False,
    least: int | None = 1,
) -> PoolRoll:
    """An edge rolls the dice twice as a group; the extra dice of a doubling or a bonus roll once."""
    purpose = step.dice.purpose(ship.id if ship else 0, what)
    edge, dice = net_edge(applied), quantity.dice
    faces = _faces(step, purpose, dice)
    terms: list[Term] = [*quantity.terms]
    dropped: list[int] = []
    if edge:
        faces, dropped = sorted((faces, _faces(step, purpose, dice)), key=sum, reverse=edge == "advantage")
    if doubled:
        faces += _faces(step, purpose, dice)
    if applied:
        if [each for each in applied if each.least or each.modifier.changes_faces]:
            terms += _changed(step, purpose, dice, faces, applied, dropped)
        roll_bonuses(step, purpose, applied)
    total = sum(faces) + total_of(applied)
    for _, value in terms:
        total += value
    for each in applied:
        if each.modifier.times:
            terms.append((each.name, int(total * each.modifier.times) - total))
            total += terms[-1][1]
    return PoolRoll(
        ship=ship.id if ship else None,
        dice=notation(tuple((count * (1 + doubled), sides) for count, sides in dice)) if step.is_read else "",
        faces=faces,
        dropped=dropped,
        terms=terms,
        modifiers=list(applied),
        total=total if least is None else max(least, total),
    )
