"""The nine Pilot Gambits. A tenth is one more entry in `GAMBITS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.rules.combat.damage import roll_pool, take_damage
from bot.rules.combat.systems import level_of, worsen
from bot.rules.encounter import Obstacle
from bot.rules.features.effects import ESCAPE, FORFEIT, TRACTION, Effect
from bot.rules.round.contests import gain_crosshairs
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.terms import DAMAGED

Target = Ship | Obstacle
Outcome = Callable[[Step, Ship, Target], None]
Remark = Callable[[Ship, Target], str | None]


@dataclass(frozen=True, slots=True)
class GambitRule:
    gain: str
    """What it does when it works, in a few words."""
    works: Outcome
    save: Literal["own", "target's"] | None = None
    """Whose Speed save decides it. It works when its own save succeeds, or the target's fails."""
    dc_from: Literal["dex", "wis"] = "dex"
    """The DC is 8 + this modifier of the ship that does not roll."""
    risk: str = ""
    fails: Outcome | None = None
    needs_crosshairs: bool = False
    seeks_crosshairs: bool = False
    """So even a strict table does not ask for Crosshairs first."""
    free_for_lone_pilot: bool = False
    gives_away: bool = False
    obstacle: Remark | None = None
    """A reason of its own why it cannot be made."""
    warning: Remark | None = None


def _gains(effect: Callable[[int, Ship, Target], Effect]) -> Outcome:
    return lambda step, ship, target: ship.gain(effect(step.encounter.round, ship, target))


def _forfeit(step: Step, ship: Ship, target: Target) -> None:
    ship.gain(FORFEIT)


def _push_through(step: Step, ship: Ship, target: Target) -> None:
    if isinstance(target, Ship):
        target.lose(effect for effect in target.effects if effect.position_on == ship.id)
    gain_crosshairs(step, ship, target)


def _blow_engines(step: Step, ship: Ship, target: Target) -> None:
    ship.gain(FORFEIT)
    worsen(step, ship, "propulsion")


def _push_warning(ship: Ship, target: Target) -> str | None:
    if level_of(ship, "propulsion") == DAMAGED:
        return "Failure means Major Damage to propulsion"
    return "It has Crosshairs already" if target.id in ship.crosshairs else None


def collide(step: Step, ship: Ship, target: Target, *, halved: bool = True) -> None:
    assert isinstance(target, Ship), "an obstacle is refused as a target"
    damage = roll_pool(step, ship, "ram", ship.sheet.ram_pool)
    step.tell("{} rams {}: {}", ship, target, damage, weight="turning point")
    take_damage(step, target, damage.total, "kinetic", by=ship)
    take_damage(step, ship, damage.total // 2 if halved else damage.total, "kinetic")


GAMBITS: dict[str, GambitRule] = {
    "Maintain": GambitRule(
        needs_crosshairs=True,
        gain="advantage on the next contest",
        works=_gains(
            lambda now, ship, target: Effect(
                "Maintain", ("contest",), "advantage", once=True, position_on=target.id
            )
        ),
    ),
    "Ready Fire": GambitRule(
        gain="advantage on the next attack roll this round",
        works=_gains(
            lambda now, ship, target: Effect(
                "Ready Fire", ("attack roll",), "advantage", once=True, last_round=now
            )
        ),
        warning=lambda ship, target: (
            "Wasted: nobody would be left to fire"
            if len(ship.crew) == 1 and "Ready Fire" not in ship.sheet.free_gambits
            else None
        ),
    ),
    "Defensive Maneuver": GambitRule(
        gain="+2 Defense this round",
        works=_gains(
            lambda now, ship, target: Effect("Defensive Maneuver", ("defense",), bonus=2, last_round=now)
        ),
    ),
    "Displasive Maneuver": GambitRule(
        gain="the pilot's proficiency on the next contest",
        works=_gains(
            lambda now, ship, target: Effect(
                "Displasive Maneuver", ("contest",), bonus=ship.pilot.bonus, once=True
            )
        ),
    ),
    "Evasive Maneuver": GambitRule(
        save="own",
        dc_from="wis",
        gain="advantage on saves this round",
        works=_gains(
            lambda now, ship, target: Effect("Evasive Maneuver", ("save",), "advantage", last_round=now)
        ),
        risk="forfeits the next contest",
        fails=_forfeit,
    ),
    "Gain Traction": GambitRule(
        needs_crosshairs=True,
        free_for_lone_pilot=True,
        save="own",
        gain="positional weapons can fire this round",
        works=_gains(
            lambda now, ship, target: Effect(
                TRACTION, against=target.id, position_on=target.id, last_round=now
            )
        ),
        risk="forfeits the next contest",
        fails=_forfeit,
        warning=lambda ship, target: (
            None
            if any(weapon.needs_traction for weapon in ship.sheet.weapons)
            else "No positional weapon aboard"
        ),
    ),
    "Push It": GambitRule(
        seeks_crosshairs=True,
        gives_away=True,
        save="own",
        gain="seizes Crosshairs",
        works=_push_through,
        risk="forfeits the next contest and damages propulsion",
        fails=_blow_engines,
        warning=_push_warning,
    ),
    "Escape": GambitRule(
        gain="may leave on next gaining Crosshairs on this target",
        works=_gains(lambda now, ship, target: Effect(ESCAPE, against=target.id)),
        obstacle=lambda ship, target: (
            f"{ship.name} is escaping {target.name} already. Gain Crosshairs on it to leave."
            if ship.has(ESCAPE, target.id)
            else None
        ),
    ),
    "Ram": GambitRule(
        needs_crosshairs=True,
        gives_away=True,
        save="target's",
        gain="deals ram damage, and takes half",
        works=collide,
        obstacle=lambda ship, target: (
            f"{target.name} cannot be rammed. Choose another gambit."
            if isinstance(target, Obstacle)
            else None
        ),
    ),
}
