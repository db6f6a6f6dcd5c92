"""What a modifier, a contest or Crosshairs are worth to the ship that has them, in points of damage."""

from dataclasses import dataclass
from functools import cached_property

from bot.autopilot.batteries import RatedGun
from bot.autopilot.opponents import Opponent
from bot.autopilot.prizes import is_being_taken, prize_to_board
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo, best_system
from bot.autopilot.worth.setbacks import EDGE_IN_POINTS, strength
from bot.rules.features.context import Context
from bot.rules.packs.parts import Modifier
from bot.rules.packs.tags import DAMAGE

# The share of incoming harm that 5 points of Defense turn away.
_DEFENDED = 0.625
# How much likelier advantage makes the next contest to be won.
_CONTESTED = 0.2
_STEADIED_DAMAGE = 0.2
# What comes only next turn may come too late.
_LATER = 0.7
_ATTACKS = frozenset(("attack", "attack roll", "d20"))
_DAMAGE = frozenset((*DAMAGE, "ram damage"))
_OF_SHOTS = _ATTACKS | _DAMAGE | {"firing", "critical range", "save dc", "forced save"}
CONTESTS = frozenset(("contest", "speed", "dex check"))


@dataclass
class Engagement:
    """A ship, its opponent, and the shots that it would still fire in this round."""

    situation: Situation
    foe: Opponent | None
    salvo: Salvo

    @property
    def firepower(self) -> float:
        return max(1, self.foe.ours.firepower if self.foe else 0)

    @cached_property
    def next_salvo(self) -> Salvo:
        return Salvo(
            [Aim(rated, rated.mean[None]) for rated in self.foe.ours.broadside] if self.foe else [], []
        )

    def modifier(self, at: Context, modifier: Modifier, *, once: bool, lasts: bool = False) -> float:
        """Over this round and, if it `lasts`, the ship's next turn."""
        points = at.quantity(modifier.bonus).mean if modifier.bonus else 0
        size, tags = strength(modifier, points), modifier.on
        if modifier.against:
            if not _ATTACKS.isdisjoint(modifier.against):
                return -size * _DEFENDED * self._dodging / (2 if once else 1)
            is_damage = not _DAMAGE.isdisjoint(modifier.against)
            stopped = 1 if modifier.ban else 0.5 if modifier.resist else min(1, -size / 2)
            return stopped * sum(rated.mean[None] for rated in self._under_fire) if is_damage else 0
        worth = 0.0
        if not _OF_SHOTS.isdisjoint(tags):
            worth = _for_shots(self.salvo, modifier, size, points, once=once)
            if lasts and not (once and worth):
                worth += _LATER * _for_shots(self.next_salvo, modifier, size, points, once=once)
        if "defense" in tags:
            worth += size * _DEFENDED * self._dodging
        if "save" in tags or "dex save" in tags:
            worth += size * self._evading
        if not CONTESTS.isdisjoint(tags):
            worth += size * _CONTESTED * self.next_contest
        if "repelling roll" in tags:
            worth += size * self.firepower / 2
        fired, spare = self.salvo
        if "shots" in tags and fired:
            worth += points * fired[-1].worth * (len(self.situation.ship.idle_crew) > len(fired))
        if "extra action" in tags:
            worth += sum(aim.worth for aim in spare[: max(0, round(points))])
        return worth

    @cached_property
    def _under_fire(self) -> list[RatedGun]:
        """To give up its only shot so as to dodge would put the fight off, round after round, and no more."""
        if self.salvo.spare and not self.salvo.fired:
            return []
        return [rated for foe in self.situation.attackers for rated in foe.theirs.broadside]

    @property
    def _dodging(self) -> float:
        """The damage to expect from attack rolls."""
        return sum([rated.mean[None] for rated in self._under_fire if rated.rolls_to_hit])

    @property
    def _evading(self) -> float:
        """What advantage on saves would turn away."""
        saved_against = (rated for rated in self._under_fire if not rated.rolls_to_hit)
        return sum(rated.mean[None] - rated.mean["disadvantage"] for rated in saved_against)

    def unlocking(self, properties: frozenset[str]) -> float:
        """What the weapons with these properties would add to the turn."""
        ship, foe = self.situation.ship, self.foe
        if foe is None or foe.seen.id != ship.mark:
            return 0
        loaded = {
            rated.gun.id: rated.mean[None]
            for rated in reversed(foe.ours.guns)
            if not rated.gun.is_ready
            and any(map(rated.gun.weapon.has, properties))
            and self.situation.is_loaded(rated.gun.id)
        }
        if not loaded:
            return 0
        plain = [aim.worth for aim in self.salvo.fired]
        shots = min(ship.sheet.shots, max(1, len(ship.crew) - 1))
        return sum(sorted([*plain, *loaded.values()], reverse=True)[:shots]) - sum(plain[:shots])

    @cached_property
    def called_shot(self) -> float:
        """What the right to one would add to the turn."""
        guns = [aim.rated for aim in (*self.salvo.fired, *self.salvo.spare) if aim.rated.rolls_to_hit]
        if self.foe is None or self.foe.shields_up or not guns or not self.salvo.fired:
            return 0
        worth, _ = best_system(self.situation, self.foe)
        return max(
            0, guns[-1].chance[None] * worth - max(guns[-1].mean[None], self.salvo.fired[-1].rated.mean[None])
        )

    @property
    def seizing(self) -> float:
        """Crosshairs taken now, and with them any that the opponent held."""
        foe = self.foe
        if foe is None or foe.is_in_crosshairs:
            return 0
        denied = self.called_shot / 2 + foe.their_gain if foe.has_crosshairs else 0
        return self.called_shot / 2 + foe.our_gain * bool(self.salvo.fired) + denied + self._way_aboard

    @property
    def _way_aboard(self) -> float:
        """Crosshairs are also the way onto a prize whose shields are down."""
        foe, prize = self.foe, prize_to_board(self.situation)
        if foe is None or prize is None or prize.id != foe.seen.id or foe.shields_up:
            return 0
        return 0 if is_being_taken(self.situation, prize.id) else 2 * self.firepower

    @cached_property
    def next_contest(self) -> float:
        """What hangs on it. Crosshairs that this ship holds are also Crosshairs that the other does not."""
        situation, foe = self.situation, self.foe
        if situation.is_escaping:
            return 3 * self.firepower
        if foe is None or foe.seen.mark != situation.ship.id:
            return 0
        every_lock = frozenset().union(*situation.at.ruleset.unlocks.values())
        stake = 2 * max(self.called_shot, self.unlocking(every_lock) / 2) + foe.our_gain + foe.their_gain
        # There is no next contest with a ship that falls in this round.
        return stake * min(1, max(0.25, foe.rounds_left - 0.5))


def _for_shots(salvo: Salvo, modifier: Modifier, size: float, points: float, *, once: bool) -> float:
    tags = modifier.on
    if modifier.ban and "firing" in tags:
        return -sum(aim.worth for aim in salvo.fired)
    worth = 0.0 if _ATTACKS.isdisjoint(tags) else _aiming(salvo, modifier, size, once=once)
    return worth + sum([_for_one_shot(aim, tags, size, points) for aim in salvo.fired[: 1 if once else None]])


def _aiming(salvo: Salvo, modifier: Modifier, size: float, *, once: bool) -> float:
    def gain(aim: Aim) -> float:
        if not aim.rated.rolls_to_hit and (modifier.bonus or "attack roll" in modifier.on):
            return 0
        if modifier.bonus and not modifier.edge:
            return aim.with_bonus(size * EDGE_IN_POINTS) - aim.worth
        return size * (aim.steadying if size > 0 else aim.unsteadying)

    fired, spare = salvo
    if not once or not fired:
        return sum(map(gain, fired))
    # A weapon that would have stayed silent may be the better one for it.
    swapped = (aim.worth + gain(aim) - fired[-1].worth for aim in spare if size > 0)
    return max((next(filter(None, map(gain, fired)), 0), *swapped))


def _for_one_shot(aim: Aim, tags: tuple[str, ...], size: float, points: float) -> float:
    rated, worth = aim.rated, 0.0
    if aim.system is None and not _DAMAGE.isdisjoint(tags):
        worth += aim.chance * points or size * _STEADIED_DAMAGE * rated.damage
    if "critical range" in tags and rated.rolls_to_hit:
        worth += points * rated.damage / 20
    if not rated.rolls_to_hit and ("save dc" in tags or "forced save" in tags):
        worth += size * aim.steadying * (("save dc" in tags) - ("forced save" in tags))
    return worth
