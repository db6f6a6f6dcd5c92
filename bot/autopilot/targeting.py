"""Choosing shots: which weapon, in which mode, and at which system. Worth is counted in points of damage."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from bot.autopilot.batteries import RatedGun
from bot.autopilot.opponents import Opponent
from bot.autopilot.prizes import is_being_taken, is_prize, must_be_spared
from bot.autopilot.situation import Situation
from bot.autopilot.worth.setbacks import system_setback, system_touches
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.expected_damage import Gun
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.shots import require_call
from bot.rules.combat.weapon_figures import shots_a_round, why_unable
from bot.rules.encounter import Choice
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import net_edge
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE, WORKING, Edge

# Mending takes actions, each of which could have been a shot; and a setback of this share will be mended.
_SHOTS_TO_MEND = 2.5
_WORTH_MENDING = 0.4
# A ship that will not last this many rounds is better finished than crippled.
_LASTING = 3
_THRIFT = 0.7
_WORTH = attrgetter("worth")


@dataclass(slots=True)
class Aim:
    rated: RatedGun
    worth: float
    edge: Edge | None = None
    system: str | None = None

    @property
    def chance(self) -> float:
        return self.rated.chance[self.edge]

    @property
    def steadying(self) -> float:
        """What advantage would add to it."""
        return self._change(None if self.edge == "disadvantage" else "advantage")

    @property
    def unsteadying(self) -> float:
        """What disadvantage would take from it."""
        return -self._change(None if self.edge == "advantage" else "disadvantage")

    def _change(self, edge: Edge | None) -> float:
        rated = self.rated
        if rated.rolls_to_hit:
            return self.worth * (rated.chance[edge] / self.chance - 1) if self.chance else 0
        return rated.mean[edge] - rated.mean[self.edge]

    def with_bonus(self, points: float) -> float:
        """Its worth with so much more to hit."""
        chance = self.chance
        return self.worth * min(max(0.95, chance), max(0.05, chance + points / 20)) / chance if chance else 0

    def attack(self, situation: Situation, foe: Opponent, using: str | None = None) -> Attack:
        gun = self.rated.gun
        return Attack(situation.ship.id, foe.seen.id, gun.id, gun.mode.name, self.system, using=using)


class Salvo(NamedTuple):
    fired: list[Aim]
    spare: list[Aim]
    """Those that there is nobody left to fire."""

    @classmethod
    def by(cls, shots: list[Aim], hands: int) -> "Salvo":
        return cls(shots[: max(0, hands)], shots[max(0, hands) :])


def system_worth(situation: Situation, foe: Opponent, system: str) -> float:
    """Of worsening it a step."""
    seen, level, ruleset = foe.seen, foe.seen.systems.get(system, WORKING), situation.encounter.ruleset
    if level == MAJOR_DAMAGE:
        return 0
    if (seen.id, system) in situation.brief.systems:
        return 3 * foe.stamina
    if system in seen.exposed:
        # The GM has made it an objective, so it comes before any amount of damage.
        return 2 * foe.stamina
    if situation.encounter.rules.system_effects == "off":
        return 0
    if system_touches(ruleset, system, "contest", "speed", "dex check") and is_prize(situation, foe):
        # A prize that cannot run or win a contest is there for the taking.
        return min(foe.stamina, foe.ours.firepower + foe.theirs.firepower / 2)
    if seen.kind == "target":
        return 0
    share = system_setback(ruleset, system, level)
    if not share:
        return (
            foe.sheet.regeneration
            if foe.shields_up and system_touches(ruleset, system, "regeneration")
            else 0
        )

    worth = share * foe.theirs.firepower
    silences = share >= _WORTH_MENDING and system_touches(ruleset, system, "firing", "shots")
    if silences and foe.theirs.broadside:
        worth += _SHOTS_TO_MEND * foe.theirs.broadside[-1].mean[None]
    if foe.is_escaping and system_touches(ruleset, system, "contest", "speed", "dex check"):
        worth += foe.theirs.firepower
    # The last step of damage to its guns is as good as finishing it, until that is mended.
    if silences and level == DAMAGED:
        return min(foe.stamina, worth)
    return min(foe.stamina / 2, worth * min(1, foe.rounds_left / _LASTING))


def best_system(situation: Situation, foe: Opponent) -> tuple[float, str]:
    return max(
        ((system_worth(situation, foe, system), system) for system in foe.seen.all_systems), default=(0, "")
    )


def aims(situation: Situation, foe: Opponent) -> list[Aim] | None:
    """The shots that the ship has left for this foe in this round, the best first. None if it has no more.

    They are asked of the weapons and not of the move, as a gambit is chosen before the turn has come.
    """
    ship, at = situation.ship, situation.against(foe)
    left = min(shots_a_round(at), len(ship.sheet.weapons)) - len(ship.this_round.fired)
    if left <= 0 or ((ban := at.ban("firing")) and not ban.modifier.needs):
        return None
    edges = {
        False: net_edge(at.modifiers(("d20", "attack"))),
        True: net_edge(at.modifiers(("d20", "attack", "attack roll"))),
    }
    possible, weights = [], _weights(situation, foe)
    for rated in foe.ours.guns:
        if rated.gun.id not in ship.this_round.fired:
            edge = edges[rated.rolls_to_hit]
            worth = rated.mean[edge] * weights[rated.gun.weapon.damage_type == "ion"]
            if rated.gun.magazine is not None:
                worth -= _kept_for_later(situation, foe, rated.gun)
            if system := rated.gun.weapon.system:
                worth += rated.chance[edge] * system_worth(situation, foe, system)
            for effect, share in rated.inflicts:
                worth += 0 if foe.has(effect) else rated.chance[edge] * share * foe.theirs.firepower
            if worth > 0:
                possible.append(Aim(rated, worth, edge))
    by_weapon: dict[int, Aim] = {}
    for aim in sorted(possible, key=_WORTH, reverse=True):
        gun = aim.rated.gun
        if gun.id not in by_weapon and not why_unable(at.with_weapon(gun.id), gun.mode):
            by_weapon[gun.id] = aim
            if len(by_weapon) == left:
                break
    chosen = list(by_weapon.values())

    if foe.seen.exposed or (foe.is_in_crosshairs and not foe.shields_up and not ship.this_round.called_shot):
        worth, system = best_system(situation, foe)
        # A called shot gives up its damage, so the weakest gun makes it.
        for aim in reversed(chosen):
            if aim.rated.rolls_to_hit and aim.chance * worth > aim.worth and _can_call(at, foe, system):
                aim.worth, aim.system = aim.chance * worth, system
                return sorted(chosen, key=_WORTH, reverse=True)
    return chosen


def _weights(situation: Situation, foe: Opponent) -> tuple[float, float]:
    """What a point of damage counts for, and a point of ion damage, which disables and never destroys."""
    if not is_prize(situation, foe):
        return (0, 1) if situation.encounter.boardings and is_being_taken(situation, foe.seen.id) else (1, 1)
    return (0, 2) if must_be_spared(situation, foe) or is_being_taken(situation, foe.seen.id) else (1, 2)


def _kept_for_later(situation: Situation, foe: Opponent, gun: Gun) -> float:
    """Ammunition that will not last the fight is best spent in a round that favours no other weapon."""
    left = (gun.magazine or 0) - situation.ship.condition.rounds_fired.get(gun.id, 0)
    outlasted = min(1, max(0, foe.rounds_left - left / max(1, gun.mode.ammunition)))
    return _THRIFT * outlasted * foe.ours_with(crosshairs=False).premiums.get(gun.id, 0)


def _can_call(at: Context, foe: Opponent, system: str) -> bool:
    try:
        require_call(at, at.encounter.ships[foe.seen.id], system)
    except Refusal:
        return False
    return system in foe.seen.exposed or not foe.shields_up


def answer_critical(situation: Situation, choice: Choice) -> Critical:
    foe, weapon = situation.foe(choice.target), situation.ship.sheet.fitted.get(choice.weapon or 0)
    dice = max(0, weapon.pool.mean) if weapon else 0
    worth, system = best_system(situation, foe)
    would_finish = foe.stamina <= 2 * dice and not is_prize(situation, foe)
    return Critical(choice.ship, system if worth > dice and not would_finish else EXTRA_DICE)
