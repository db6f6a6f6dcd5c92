"""Choosing shots: which weapon, in which mode, and at which system. Worth is counted in points of damage."""

from dataclasses import dataclass

from bot.autopilot.expected_damage import Gun
from bot.autopilot.situation import Opponent, Situation
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.shots import EXTRA_DICE, Shot
from bot.rules.encounter import Choice
from bot.rules.features.effects import ESCAPE
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import effects_on, net_edge
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE, WORKING

# What a step of damage costs a ship before it is mended, in rounds of that ship's fire.
_SETBACKS = {
    ("weapons", WORKING): 0.4,
    ("weapons", DAMAGED): 0.7,
    ("sensors", WORKING): 0.05,
    ("sensors", DAMAGED): 0.4,
    ("propulsion", WORKING): 0.15,
    ("propulsion", DAMAGED): 0.2,
}
# And the mending takes actions, each of which could have been a shot.
_SHOTS_TO_MEND = 2.5
# A ship that will not last this many rounds is better finished than crippled.
_LASTING = 3


@dataclass(slots=True)
class Aim:
    gun: Gun
    worth: float
    system: str | None = None

    def attack(self, situation: Situation, foe: Opponent) -> Attack:
        return Attack(situation.ship.id, foe.seen.id, self.gun.index, self.gun.mode, self.system)


def system_worth(situation: Situation, foe: Opponent, system: str) -> float:
    """Of worsening it a step."""
    seen, level = foe.seen, foe.seen.systems.get(system, WORKING)
    if level == MAJOR_DAMAGE:
        return 0
    if system in seen.exposed:
        # The GM has made it an objective, so it comes before any amount of damage.
        return 2 * foe.stamina
    if situation.view.rules.system_effects == "off" or seen.kind == "target":
        return 0
    if system == "shields":
        return foe.sheet.regeneration if seen.shields_up else 0
    worth = _SETBACKS.get((system, level), 0) * foe.theirs.firepower
    if system == "weapons" and foe.theirs.broadside:
        worth += _SHOTS_TO_MEND * foe.theirs.broadside[-1].mean[None]
    if system == "propulsion" and any(effect.startswith(ESCAPE) for effect in seen.effects):
        worth += foe.theirs.firepower
    return min(foe.stamina / 2, worth * min(1, foe.stamina / (_LASTING * foe.ours.firepower + 1)))


def best_system(situation: Situation, foe: Opponent) -> tuple[float, str]:
    return max((system_worth(situation, foe, system), system) for system in foe.seen.all_systems)


def aims(situation: Situation, foe: Opponent) -> list[Aim]:
    """The shots that the ship has left for this foe in this round, the best first."""
    ship = situation.ship
    edge = net_edge(effects_on(situation.encounter, ship, ("attack",), foe.seen.id))
    by_weapon: dict[int, Aim] = {}
    for gun in foe.ours.guns:
        worth = gun.mean[edge]
        if gun.weapon.system:
            worth += gun.chance[edge] * system_worth(situation, foe, gun.weapon.system)
        rival = by_weapon.get(gun.index)
        if worth > (rival.worth if rival else 0) and _can_fire(situation, foe, gun):
            by_weapon[gun.index] = Aim(gun, worth)
    chosen = sorted(by_weapon.values(), key=lambda aim: -aim.worth)[: ship.shots_left]
    if foe.seen.exposed or (foe.seen.id in ship.crosshairs and not foe.seen.shields_up):
        worth, system = best_system(situation, foe)
        # A called shot gives up its damage, so the weakest gun makes it.
        for aim in reversed(chosen):
            if aim.gun.chance[edge] * worth > aim.worth and _can_fire(situation, foe, aim.gun, system):
                aim.worth, aim.system = aim.gun.chance[edge] * worth, system
                return sorted(chosen, key=lambda aim: -aim.worth)
    return chosen


def _can_fire(situation: Situation, foe: Opponent, gun: Gun, system: str | None = None) -> bool:
    """Asked of the shot and not the move, as a gambit is chosen before the turn has come."""
    encounter, ship = situation.encounter, situation.ship
    target = encounter.ships[foe.seen.id]
    shot = Shot(encounter, ship, ship.pilot, gun.index, gun.mode, target, system, None, None, None)
    try:
        return not shot.checked().is_blocked
    except Refusal:
        return False


def steadying(shots: list[Aim]) -> float:
    """What advantage would add to the first attack roll among these."""
    for aim in shots:
        if aim.gun.rolls_to_hit:
            return aim.worth * (aim.gun.chance["advantage"] / aim.gun.chance[None] - 1)
    return 0


def answer_critical(situation: Situation, choice: Choice) -> Critical:
    assert choice.weapon, "only a critical hit has a weapon"
    foe, dice = situation.foe(choice.target), max(0, choice.weapon.pool.mean)
    worth, system = best_system(situation, foe)
    would_finish = foe.stamina <= 2 * dice
    return Critical(choice.ship, system if worth > dice and not would_finish else EXTRA_DICE)
