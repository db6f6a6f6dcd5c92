"""Amounts and modifiers once their figures have been read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bot.rules.features import counters
from bot.rules.features.effects import Effect
from bot.rules.packs.amounts import MAX_DICE
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.terms import Edge

if TYPE_CHECKING:
    from bot.rules.features.context import Context

Base = TypeVar("Base", int, None)

Dice = tuple[tuple[int, int], ...]
"""(count, sides); a count below 0 is taken away."""


class Quantity(NamedTuple):
    """An amount whose figures have been read, and whose dice are yet to be rolled."""

    dice: Dice
    terms: Sequence[tuple[str, int]]

    @property
    def flat(self) -> int:
        total = 0
        for _, value in self.terms:
            total += value
        return total

    @property
    def mean(self) -> float:
        return self.flat + mean_of(self.dice)


def mean_of(dice: Dice) -> float:
    return sum([count * (sides + 1) for count, sides in dice]) / 2 if dice else 0.0


@dataclass(slots=True)
class Applied:
    """A modifier as it counts for one roll or figure."""

    name: str
    modifier: Modifier
    bonus: int = 0
    dice: Dice = ()
    secret_of: int | None = None
    """The ship whose sheet must be readable for this to be named."""
    effect: Effect | None = None
    holder: "Context | None" = None
    feature: Feature | None = None
    n: int = 1
    least: int = 0

    def held_by(self, at: "Context | None") -> "Applied":
        """A copy of one that comes from no effect, for any ship of the same design."""
        secret_of = self.secret_of if self.secret_of is None or at is None else at.ship.id
        return Applied(
            self.name, self.modifier, self.bonus, self.dice, secret_of,
            None, at, self.feature, self.n, self.least,
        )  # fmt: skip

    @property
    def edge(self) -> Edge | None:
        return self.modifier.edge

    @property
    def is_only_an_edge(self) -> bool:
        return not (self.bonus or self.dice or self.modifier.stacks or self.modifier.fails)

    @property
    def once(self) -> bool:
        return self.effect is not None and self.effect.once

    @property
    def wears_out(self) -> bool:
        """A roll that it counts for ends it, or takes one of its uses."""
        return self.holder is not None and (self.once or bool(self.feature and self.feature.is_limited))


_EDGES = {"advantage": Modifier(edge="advantage"), "disadvantage": Modifier(edge="disadvantage")}


def circumstance(name: str, edge: Edge, secret_of: int | None = None) -> Applied:
    """An edge that comes from no feature."""
    return Applied(name, _EDGES[edge], secret_of=secret_of)


def figure_from(base: Base, applied: Iterable[Applied]) -> tuple[int | Base, list[Applied]]:
    """A figure before its bonuses, and those. The last modifier that replaces it wins."""
    figure: int | Base = base
    bonuses, times = [], 1.0
    for each in applied:
        if each.modifier.becomes:
            figure = each.bonus
        else:
            bonuses.append(each)
        times *= each.modifier.times or 1
    return figure if figure is None or times == 1 else int(figure * times), bonuses


def whole_figure(base: int, applied: Sequence[Applied]) -> int:
    if not applied:
        return base
    figure, bonuses = figure_from(base, applied)
    return figure + total_of(bonuses)


def total_of(applied: Iterable[Applied]) -> int:
    """Of their bonuses, without any dice that are yet to be rolled."""
    total = 0
    for each in applied:
        total += each.bonus
    return total


def spend(applied: Iterable[Applied], *, paying: bool = False) -> None:
    """End each effect among these that lasts for one roll, and count a use of each that has only so many.

    A feature's roll also gathers what changes its cost, which is spent only in `paying` that. So is
    the reroll of one die.
    """
    counted = set()
    for each in applied:
        if not (each.effect or (each.feature and each.feature.is_limited)):
            continue
        if not paying and (each.modifier.cost or each.modifier.waives or each.modifier.one_die):
            continue
        if each.holder and each.effect and each.effect.once:
            each.holder.ship.lose([each.effect])
            cause, held = each.holder.cause, (each.holder.ship.id, each.effect)
            if cause and held not in cause.spent:
                cause.spent += (held,)
            if (scene := each.holder.encounter).effects:
                # By value, as a loadout outlasts the copy of the encounter that it was made from.
                scene.effects = [effect for effect in scene.effects if effect != each.effect]
        elif each.holder and each.feature and each.feature.is_limited and each.feature.id not in counted:
            counted.add(each.feature.id)
            counters.count_use(each.holder, each.feature)


def within_limit(dice: list[tuple[int, int]]) -> Dice:
    kept, room = [], MAX_DICE
    for count, sides in dice:
        if allowed := max(-room, min(room, count)):
            kept.append((allowed, sides))
            room -= abs(allowed)
    return tuple(kept)
