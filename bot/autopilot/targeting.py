"""Choosing shots: which weapon, in which mode, and at which system. Worth is counted in points of damage."""

from dataclasses import dataclass

from bot.autopilot.batteries import RatedGun
from bot.autopilot.setbacks import system_setback, system_touches
from bot.autopilot.situation import Opponent, Situation
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.shots import EXTRA_DICE, require_call, why_unable
from bot.rules.combat.weapon_figures import shots_a_round
from bot.rules.encounter import Choice
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import net_edge
from bot.rules.terms import MAJOR_DAMAGE, WORKING

# Mending takes actions, each of which could have been a shot; and a setback of this share will be mended.
_SHOTS_TO_MEND = 2.5
_WORTH_MENDING = 0.4
# A ship that will not last this many rounds is better finished than crippled.
_LASTING = 3


@dataclass(slots=True)
class Aim:
    rated: RatedGun
    worth: float
    system: str | None = None

    def attack(self, situation: Situation, foe: Opponent, using: str | None = None) -> Attack:
        gun = self.rated.gun
        return Attack(situation.ship.id, foe.seen.id, gun.id, gun.mode.name, self.system, using=using)


def system_worth(situation: Situation, foe: Opponent, system: str) -> float:
    """Of worsening it a step."""
    seen, level, ruleset = foe.seen, foe.seen.systems.get(system, WORKING), situation.encounter.ruleset
    if level == MAJOR_DAMAGE:
        return 0
    if system in seen.exposed:
        # The GM has made it an objective, so it comes before any amount of damage.
        return 2 * foe.stamina
    if situation.view.rules.system_effects == "off" or seen.kind == "target":
        return 0
    share = system_setback(ruleset, system, level)
    if not share:
        return (
            foe.sheet.regeneration
            if seen.shields_up and system_touches(ruleset, system, "regeneration")
            else 0
        )

    worth = share * foe.theirs.firepower
    if (
        share >= _WORTH_MENDING
        and foe.theirs.broadside
        and system_touches(ruleset, system, "firing", "shots")
    ):
        worth += _SHOTS_TO_MEND * foe.theirs.broadside[-1].mean[None]
    if foe.is_escaping and system_touches(ruleset, system, "contest", "speed", "dex check"):
        worth += foe.theirs.firepower
    return min(foe.stamina / 2, worth * min(1, foe.stamina / (_LASTING * foe.ours.firepower + 1)))


def best_system(situation: Situation, foe: Opponent) -> tuple[float, str]:
    return max(
        ((system_worth(situation, foe, system), system) for system in foe.seen.all_systems), default=(0, "")
    )


def aims(situation: Situation, foe: Opponent) -> list[Aim]:
    """The shots that the ship has left for this foe in this round, the best first.

    They are asked of the weapons and not of the move, as a gambit is chosen before the turn has come.
    """
    ship, at = situation.ship, situation.against(foe)
    left = shots_a_round(at) - len(ship.orders.fired)
    if left <= 0:
        return []
    edge = net_edge(at.modifiers(("d20", "attack")))
    by_weapon: dict[int, Aim] = {}
    for rated in foe.ours.guns:
        gun, worth = rated.gun, rated.mean[edge]
        if gun.weapon.system:
            worth += rated.chance[edge] * system_worth(situation, foe, gun.weapon.system)
        rival = by_weapon.get(gun.id)
        if (
            worth > (rival.worth if rival else 0)
            and gun.id not in ship.orders.fired
            and not why_unable(at.with_weapon(gun.id), gun.mode)
        ):
            by_weapon[gun.id] = Aim(rated, worth)
    chosen = sorted(by_weapon.values(), key=lambda aim: -aim.worth)[:left]

    if foe.seen.exposed or (
        foe.seen.id in ship.crosshairs and not foe.seen.shields_up and not ship.orders.called_shot
    ):
        worth, system = best_system(situation, foe)
        # A called shot gives up its damage, so the weakest gun makes it.
        for aim in reversed(chosen):
            if (
                aim.rated.rolls_to_hit
                and aim.rated.chance[edge] * worth > aim.worth
                and _can_call(at, foe, system)
            ):
                aim.worth, aim.system = aim.rated.chance[edge] * worth, system
                return sorted(chosen, key=lambda aim: -aim.worth)
    return chosen


def _can_call(at: Context, foe: Opponent, system: str) -> bool:
    try:
        require_call(at, at.encounter.ships[foe.seen.id], system)
    except Refusal:
        return False
    return system in foe.seen.exposed or not foe.seen.shields_up


def steadying(aim: Aim) -> float:
    """What advantage would add to this shot."""
    chance = aim.rated.chance
    return aim.worth * (chance["advantage"] / chance[None] - 1) if chance[None] else 0


def answer_critical(situation: Situation, choice: Choice) -> Critical:
    foe, weapon = situation.foe(choice.target), situation.ship.sheet.fitted.get(choice.weapon or 0)
    dice = max(0, weapon.pool.mean) if weapon else 0
    worth, system = best_system(situation, foe)
    would_finish = foe.stamina <= 2 * dice
    return Critical(choice.ship, system if worth > dice and not would_finish else EXTRA_DICE)
