"""What one ship's weapons can do to another."""

from dataclasses import dataclass

from bot.autopilot.worth.setbacks import inflicted_by
from bot.rules.combat.expected_damage import Defenses, Gun, guns_of
from bot.rules.encounter import Encounter
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Edge

_EDGES: tuple[Edge | None, ...] = (None, "advantage", "disadvantage")


@dataclass(frozen=True, slots=True)
class RatedGun:
    """One weapon in one mode, against one target."""

    gun: Gun
    rolls_to_hit: bool
    damage: float
    """The Hull and shields that it takes away when it lands."""
    chance: dict[Edge | None, float]
    mean: dict[Edge | None, float]
    inflicts: list[tuple[str, float]]
    """The effects of a hit, each with its setback."""


@dataclass(frozen=True, slots=True)
class Battery:
    guns: tuple[RatedGun, ...]
    """The best first."""
    broadside: tuple[RatedGun, ...]
    """Those that it would fire in an ordinary round."""
    firepower: float
    """The damage of that round."""
    premiums: dict[int, float]
    """For each of those whose ammunition is counted, how much better it is than the next that could fire."""


def battery(
    encounter: Encounter, sheet: Sheet, target: Sheet, shields_up: bool, crosshairs: bool = False
) -> Battery:
    key = "battery", sheet.design, target.design, shields_up, crosshairs
    return encounter.ruleset.remembered(
        key, lambda: _work_out(encounter, sheet, Defenses.of(target, shields_up=shields_up), crosshairs)
    )


def _work_out(encounter: Encounter, sheet: Sheet, target: Defenses, crosshairs: bool) -> Battery:
    guns = sorted(
        (
            _rated(encounter, gun, target)
            for gun in guns_of(encounter, sheet, target.size, crosshairs=crosshairs)
        ),
        key=lambda rated: -rated.mean[None],
    )
    ready: dict[int, RatedGun] = {}
    for rated in guns:
        if rated.gun.is_ready:
            ready.setdefault(rated.gun.id, rated)
    ranked, shots = tuple(ready.values()), min(sheet.shots, len(sheet.complement))
    broadside = ranked[:shots]
    premiums = {
        rated.gun.id: rated.mean[None] - ranked[shots].mean[None]
        for rated in broadside
        if rated.gun.magazine is not None and len(ranked) > shots
    }
    return Battery(tuple(guns), broadside, sum(rated.mean[None] for rated in broadside), premiums)


def _rated(encounter: Encounter, gun: Gun, target: Defenses) -> RatedGun:
    chance = {edge: gun.chance(target, edge) for edge in _EDGES}
    return RatedGun(
        gun,
        gun.mode.save is None,
        gun.harm(target),
        chance,
        {edge: gun.mean(target, edge) for edge in _EDGES},
        inflicted_by(encounter.ruleset, gun.weapon),
    )
