"""What one ship's weapons can do to another, learnt by firing them on a range under the real rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from statistics import fmean

from bot.rules.combat.hits import Hit, land
from bot.rules.combat.shots import Shot
from bot.rules.encounter import Encounter
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES, Ship
from bot.rules.ships.weapons import Mode, Weapon
from bot.rules.step import Step
from bot.rules.table_rules import TableRules
from bot.rules.terms import Edge

_EDGES: tuple[Edge | None, ...] = (None, "advantage", "disadvantage")
# Without gambits, positional weapons can be tried like any other.
_RANGE_RULES = TableRules(gambits="off")


@dataclass(frozen=True, slots=True)
class Gun:
    """One weapon in one mode, against one kind of target."""

    index: int
    weapon: Weapon
    mode: Mode
    rolls_to_hit: bool
    damage: float
    """The Hull and shields that it takes away when it lands."""
    chance: dict[Edge | None, float]
    mean: dict[Edge | None, float]
    """The damage of an average shot, counting those that miss or are saved against."""


@dataclass(frozen=True, slots=True)
class Battery:
    guns: tuple[Gun, ...]
    """The best first."""
    broadside: tuple[Gun, ...]
    """Those that it would fire in an ordinary round."""
    firepower: float
    """The damage of that round."""


def battery(sheet: Sheet, target: Sheet, shields_up: bool) -> Battery:
    return _battery(sheet.stored, target.stored, shields_up)


# Keyed by text because a sheet cannot be hashed.
@lru_cache(maxsize=1024)
def _battery(stored: str, stored_target: str, shields_up: bool) -> Battery:
    sheet, target = Sheet.model_validate_json(stored), Sheet.model_validate_json(stored_target)
    tried = (
        _try_out(partial(_line_up, sheet, target, shields_up, index, mode))
        for index, weapon in enumerate(sheet.weapons)
        for mode in weapon.modes
    )
    guns = sorted(filter(None, tried), key=lambda gun: -gun.mean[None])
    ready: dict[int, Gun] = {}
    for gun in guns:
        if not gun.weapon.needs_traction:
            ready.setdefault(gun.index, gun)
    broadside = tuple(ready.values())[: min(sheet.shots, len(sheet.complement))]
    return Battery(tuple(guns), broadside, sum(gun.mean[None] for gun in broadside))


def _line_up(sheet: Sheet, target_sheet: Sheet, shields_up: bool, index: int, mode: Mode) -> Shot:
    ship, target = Ship(1, "Gunner", sheet, ALLIES), Ship(2, "Target", target_sheet, ENEMIES)
    target.condition.shields_lost = 0 if shields_up else target_sheet.max_shields
    encounter = Encounter(ships={1: ship, 2: target}, rules=_RANGE_RULES)
    return Shot(encounter, ship, ship.crew[-1], index, mode, target, None, None, None, None)


def _try_out(line_up: Callable[[], Shot]) -> Gun | None:
    try:
        shot = line_up().checked()
    except Refusal:
        return None
    rolls_to_hit = shot.weapon.save_for(shot.mode) is None
    damage = fmean(_harm(line_up(), lean, saved=False) for lean in (1, 2))
    graze = 0 if rolls_to_hit else fmean(_harm(line_up(), lean, saved=True) for lean in (1, 2))
    chance = {edge: replace(shot, edge=edge).chance() for edge in _EDGES}
    mean = {edge: lands * damage + (1 - lands) * graze for edge, lands in chance.items()}
    return Gun(shot.index, shot.weapon, shot.mode, rolls_to_hit, damage, chance, mean)


def _harm(shot: Shot, lean: int, *, saved: bool) -> int:
    """Every die shows the lower (1) or higher (2) of its middle faces, but for a save that is to be made."""
    target = shot.target
    before = target.hull + target.shields
    step = Step(
        shot.encounter, RecordedDice(lambda sides: 20 if saved and sides == 20 else (sides + lean) // 2)
    )
    if saved:
        shot(step)
    else:
        land(step, Hit(shot.ship, target, shot.weapon, shot.mode))
    return before - target.hull - target.shields
