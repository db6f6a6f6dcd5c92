"""Amounts and conditions, compiled once into functions of a ship at one moment."""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, get_args

from bot.rules.features import counters
from bot.rules.features.applied import Quantity, within_limit
from bot.rules.features.effects import Effect
from bot.rules.features.loadout import Loadout, loadout_of
from bot.rules.features.training import roll_bonus
from bot.rules.names import key_of
from bot.rules.packs.amounts import (
    MAX_VALUE,
    Addend,
    Figure,
    Node,
    Number,
    parse_amount,
    parse_condition,
)
from bot.rules.packs.figures import DICE_FIGURES, FIGURES, FIXED, Reader, in_cause
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import Save

if TYPE_CHECKING:
    from bot.rules.features.context import Context

_COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "%": lambda left, right: left % right if right else 0,
    "min": min,
    "max": max,
    **_COMPARISONS,
}


_FIXED_DICE = frozenset(Figure(key) for key in DICE_FIGURES if key not in ("same die", "ram damage"))
ROLL_BONUSES = {f"{name} bonus": name for name in (*SKILLS, *get_args(Save))}


def _held_figure(at: "Context", key: str, *, secrets: bool) -> int:
    """A counter, a system's damage, or the number of an effect, a feature or a weapon's property."""
    ship, loadout = at.ship, loadout_of(at.encounter, at.ship)
    ruleset, is_passing = loadout.ruleset, key in loadout.layout.passing
    if key in ruleset.counters:
        return counters.as_read(at, key) if secrets or not ruleset.is_secret(key) else 0
    if key.endswith(" damage") and key not in ruleset.grantable:
        return sum(
            [level for name, level in ship.condition.systems.items() if f"{key_of(name)} damage" == key]
        )
    effects = ship.effects + at.encounter.effects if is_passing else []
    if at.cause and at.cause.spent:
        effects += at.cause.spent_by(ship)
    for effect in effects:
        aimed = effect.against is None or at.target is None or effect.against == at.target.id
        armed = effect.weapon is None or at.weapon_id in (None, effect.weapon)
        if aimed and armed and (secrets or not effect.private) and is_effect(effect, key, ruleset):
            return 1
    if not secrets:
        return 0
    return _standing_figure(at, key) if is_passing else at.fixed(_standing_figure, key)


def _standing_figure(at: "Context", key: str) -> int:
    ship, ruleset = at.ship, at.ruleset
    if key in ruleset.features["property"]:
        weapons = (at.weapon,) if at.weapon else ship.sheet.weapons
        return max((dict(weapon.numbered_traits).get(key, 0) for weapon in weapons), default=0)
    return at.level(key) if key in ruleset.takeable else key in ruleset.features["rule"]


def is_effect(effect: Effect, key: str, ruleset: Ruleset) -> bool:
    """It has this name, or includes what has."""
    return key_of(effect.name) == key or key in ruleset.of_effect(effect).named


def _figure_reader(figure: Figure) -> Reader:
    key, named = figure.key, FIGURES.get(figure.key)
    if key.startswith("by "):
        return in_cause(key.removeprefix("by "))
    if key in ROLL_BONUSES and not figure.of_target:
        return lambda at: roll_bonus(at, ROLL_BONUSES[key])
    if not figure.of_target:
        return named.read if named else lambda at: _held_figure(at, key, secrets=True)

    def of_target(at: "Context") -> int:
        if not isinstance(at.target, Ship):
            return key == "obstacle" and at.target is not None
        if named:
            return named.read(at.reversed()) if named.public else 0
        return _held_figure(at.reversed(), key, secrets=False)

    return of_target


def _reader(node: Node) -> Reader:
    if isinstance(node, Number):
        return lambda at: node.number
    if isinstance(node, Figure):
        return _figure_reader(node)
    first, *others = node.operands
    operation, read, read_others = _OPERATIONS[node.symbol], _reader(first), tuple(map(_reader, others))
    if node.symbol in _COMPARISONS and isinstance(bound := others[0], Number):
        return lambda at: operation(read(at), bound.number)

    def worked_out(at: "Context") -> int:
        total = read(at)
        for other in read_others:
            total = operation(total, other(at))
        return total if -MAX_VALUE <= total <= MAX_VALUE else MAX_VALUE if total > 0 else -MAX_VALUE

    return worked_out


@lru_cache(maxsize=4096)
def condition_reader(text: str) -> Reader:
    """It holds where this gives anything but 0. One that asks of a target does not where there is none."""
    condition = parse_condition(text)
    tests = [(wanted, _reader(node)) for wanted, node in condition.tests]
    any_will_do, is_about_target = condition.any_will_do, condition.is_about_target
    if len(tests) == 1 and not is_about_target:
        [(wanted, read)] = tests
        return read if wanted else lambda at: not read(at)

    def holds(at: "Context") -> bool:
        if is_about_target and at.target is None:
            return False
        for wanted, read in tests:
            if ((read(at) != 0) == wanted) == any_will_do:
                return any_will_do
        return not any_will_do

    return holds


class _Addend(NamedTuple):
    sign: int
    read: Reader
    sides: int
    dice_figure: str
    label: str
    of_target: bool


def _compiled(addend: Addend) -> _Addend:
    key = addend.node.key if isinstance(addend.node, Figure) and not addend.sides else ""
    label = FIGURES[key].label if key in FIGURES else ""
    dice_figure, of_target = key if key in DICE_FIGURES else "", addend.node == Figure(key, of_target=True)
    return _Addend(addend.sign, _reader(addend.node), addend.sides, dice_figure, label, of_target)


@lru_cache(maxsize=4096)
def _addends(text: str, size: int) -> tuple[_Addend, ...]:
    return tuple(map(_compiled, parse_amount(text).by_size[size]))


@lru_cache(maxsize=4096)
def _plain_number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def is_fixed(figures: frozenset[Figure], *, with_n: bool) -> bool:
    """No play could change any of them for the sheet and the weapon at hand."""
    return all(not each.of_target and (each.key in FIXED or (with_n and each.key == "n")) for each in figures)


def is_settled(at: "Context", figures: frozenset[Figure], *, with_n: bool) -> bool:
    """None of them can change while the ship keeps its layout."""
    loadout = loadout_of(at.encounter, at.ship)
    return is_fixed(frozenset(each for each in figures if not _is_standing(loadout, each)), with_n=with_n)


def _is_standing(loadout: Loadout, figure: Figure) -> bool:
    """It names something that the ship has by its sheet alone, or has not at all."""
    key = figure.key
    return not (
        figure.of_target
        or key in FIGURES
        or key in DICE_FIGURES
        or key in ROLL_BONUSES
        or key.startswith("by ")
        or key.endswith(" damage")
        or key in loadout.ruleset.counters
        or key in loadout.layout.passing
        or key in loadout.ruleset.for_one_roll
    )


def number(at: "Context", text: str) -> int:
    """All of an amount but its dice."""
    if (plain := _plain_number(text)) is not None:
        return plain
    numbers, key = loadout_of(at.encounter, at.ship).layout.numbers, (text, at.weapon_id)
    if key not in numbers:
        numbers.keep(
            key, _added_up(at, text) if is_settled(at, parse_amount(text).figures, with_n=False) else None
        )
    return _added_up(at, text) if (settled := numbers[key]) is None else settled


def _added_up(at: "Context", text: str) -> int:
    total = 0
    for sign, read, sides, dice_figure, _, _ in _addends(text, at.ship.sheet.frame.rank):
        if not sides:
            total += sign * (_dice_figure(at, dice_figure).flat if dice_figure else read(at))
    return total


def quantity(at: "Context", text: str) -> Quantity:
    return at.fixed(_fixed_quantity, text) or _quantity(at, text)


def _fixed_quantity(at: "Context", text: str) -> Quantity | None:
    return _quantity(at, text) if is_fixed(parse_amount(text).figures - _FIXED_DICE, with_n=False) else None


def _quantity(at: "Context", text: str) -> Quantity:
    dice: list[tuple[int, int]] = []
    terms = []
    for sign, read, sides, dice_figure, label, of_target in _addends(text, at.ship.sheet.frame.rank):
        if sides:
            dice.append((sign * max(0, read(at)), sides))
        elif dice_figure:
            inner = _dice_figure(
                at.reversed() if of_target and isinstance(at.target, Ship) else at, dice_figure
            )
            dice += [(sign * count, sides) for count, sides in inner.dice]
            terms += [(label, sign * value) for label, value in inner.terms]
        else:
            terms.append((label, sign * read(at)))
    return Quantity(within_limit(dice) if dice else (), tuple(terms))


def _dice_figure(at: "Context", key: str) -> Quantity:
    sheet = at.ship.sheet
    if key == "weapon die":
        return Quantity(tuple((1, sides) for _, sides in at.weapon.pool.dice[:1]) if at.weapon else (), [])
    if key == "weapon dice":
        return Quantity(at.weapon.pool.dice if at.weapon else (), [])
    if key == "hull dice pool":
        return Quantity(((sheet.hit_dice, sheet.frame.die),), [])
    if key == "same die":
        return Quantity(((1, at.die),) if at.die else (), [])
    if key != "ram damage":
        return Quantity(((1, sheet.frame.die),), [])
    dice, flat, extra = sheet.ram_pool.dice, sheet.ram_pool.flat, Quantity((), [])
    for each in () if at.nested else replace(at, nested=True).modifiers(("ram damage",)):
        if not each.modifier.becomes:
            extra = Quantity(extra.dice + each.dice, [*extra.terms, (each.name, each.bonus)])
        elif sheet.ram_damage is None:
            dice, flat = each.dice, each.bonus
    return Quantity(dice + extra.dice, [("", flat), *extra.terms])
