"""How much of some damage falls on shields and on Hull. Working that out changes nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from bot.rules.features.applied import Applied, total_of
from bot.rules.ships.ship import Ship
from bot.rules.terms import DamageType

SHIELDS_HALVE = ("acid", "cold", "fire", "necrotic")
HULL_HALVES = ("ion", "lightning", "necrotic")


class Split(NamedTuple):
    shields: int
    hull: int
    notes: list[str]

    @property
    def losses(self) -> tuple[int, int]:
        return self.shields, self.hull

    def take(self, ship: Ship) -> int:
        """Temporary points go first. Gives the damage that is left over once the Hull is gone."""
        temporary = min(ship.temporary_shields, self.shields)
        ship.temporary_shields -= temporary
        ship.condition.shields_lost += self.shields - temporary
        temporary = min(ship.temporary_hull, self.hull)
        ship.temporary_hull -= temporary
        leftover = self.hull - temporary - ship.hull
        ship.condition.hull_lost += min(self.hull - temporary, ship.hull)
        return leftover


def _by_part(applied: list[Applied]) -> Iterable[list[Applied]]:
    """Those on the whole of the damage, on what falls on shields, and on what falls on Hull."""
    parts: dict[str | None, list[Applied]] = {None: [], "shields": [], "hull": []}
    for each in applied:
        parts[each.modifier.what].append(each)
    return parts.values()


def _with_bonuses(amount: int, applied: list[Applied], notes: list[str]) -> int:
    if not applied:
        return amount
    notes += [
        f"{each.name} {'adds' if each.bonus > 0 else 'stops'} {abs(each.bonus)}"
        for each in applied
        if each.bonus
    ]
    return max(0, amount + total_of(applied))


def _share(applied: list[Applied], notes: list[str], halved_by: str | None = None) -> float:
    """Resistance halves once, whatever its sources. `halved_by` is the one that every ship has."""
    if not (applied or halved_by):
        return 1
    if immune := next((each for each in applied if each.modifier.ban), None):
        notes.append(f"{immune.name} stops it all")
        return 0
    halved_by = halved_by or next(
        (f"{each.name} halves it" for each in applied if each.modifier.resist), None
    )
    scaled = [(each.name, times) for each in applied if (times := each.modifier.times)]
    notes += [*([halved_by] if halved_by else []), *(f"{name} makes it ×{times:g}" for name, times in scaled)]
    return prod(times for _, times in scaled) * (0.5 if halved_by else 1)


@dataclass(slots=True)
class Blow:
    ship: Ship
    amount: int
    kind: DamageType
    reduction: int
    meets_shields: bool
    reaches_hull: bool

    def split(self, applied: list[Applied]) -> Split:
        """Bonuses count first, then armor, then resistance."""
        notes: list[str] = []
        whole, of_shields, of_hull = _by_part(applied) if applied else ([], [], [])
        left = _with_bonuses(self.amount, whole, notes) if whole else self.amount
        if left > 1 and self.reduction > 0:
            stopped = min(left - 1, self.reduction)
            left -= stopped
            notes.append(f"armor stops {stopped}")
        if whole:
            left = int(left * _share(whole, notes))
            if any(each.modifier.resist for each in whole):
                of_shields, of_hull = (
                    [each for each in part if not each.modifier.resist] for part in (of_shields, of_hull)
                )
        shields, left = self._on_shields(left, of_shields, notes) if self.meets_shields else (0, left)
        return Split(shields, self._on_hull(left, of_hull, notes) if left and self.reaches_hull else 0, notes)

    def _on_shields(self, left: int, applied: list[Applied], notes: list[str]) -> tuple[int, int]:
        """What they take, and the rest at its size before any halving."""
        strength = self.ship.temporary_shields + self.ship.shields
        left = _with_bonuses(left, applied, notes)
        share = _share(applied, notes, "shields halve it" if self.kind in SHIELDS_HALVE else None)
        taken = int(left * share)
        if taken >= strength and (last := next((each for each in applied if each.modifier.leaves), None)):
            notes.append(f"{last.name} leaves 1")
            return strength - 1, 0
        return (strength, int(left - strength / share)) if taken > strength else (taken, 0)

    def _on_hull(self, left: int, applied: list[Applied], notes: list[str]) -> int:
        ship = self.ship
        left = _with_bonuses(left, applied, notes)
        taken = int(left * _share(applied, notes, "the hull halves it" if self.kind in HULL_HALVES else None))
        strength = ship.temporary_hull + ship.hull
        is_last = strength <= taken < strength + ship.sheet.max_hull and ship.hull
        if is_last and (last := next((each for each in applied if each.modifier.leaves), None)):
            notes.append(f"{last.name} leaves 1")
            return strength - 1
        return taken
