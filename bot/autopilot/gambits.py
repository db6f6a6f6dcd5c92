"""The pilot's two decisions in a round: whom to mark, and which gambit to fly."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.autopilot.situation import Opponent, Situation
from bot.autopilot.targeting import Aim, aims, best_system, steadying
from bot.rules.features.effects import ESCAPE
from bot.rules.features.gambits import GAMBITS
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import PASS, Gambit, deciding_save, is_free
from bot.rules.ships.ship import Ship

# What a crewmember who has no gun to fire gets done with an action, in points of damage.
_ODD_JOB = 1.0
# The share of incoming harm that is turned away, counting the called shots that miss.
_DEFENDED = 0.25
_EVADED = 0.25
# How much likelier the next contest is to be won.
_MAINTAINED = 0.17
_DISPLACED = 0.1


def choose_mark(situation: Situation) -> Engage:
    ship = situation.ship
    if situation.targets and not _is_leaving(situation):
        return Engage(ship.id, situation.targets[0].seen.id)
    # Any obstacle will give a contest, where a ship must choose to.
    obstacles = sorted(situation.view.obstacles.values(), key=lambda obstacle: obstacle.dc)
    slowest = sorted(situation.targets, key=lambda foe: (foe.seen.mark != ship.id, foe.seen.speed))
    ways = [obstacle.id for obstacle in obstacles] + [foe.seen.id for foe in slowest]
    return Engage(ship.id, next((way for way in ways if ship.has(ESCAPE, way)), ways[0]))


def _is_leaving(situation: Situation) -> bool:
    return situation.is_fleeing or (situation.is_chased and not situation.open_objectives)


def choose_gambit(situation: Situation) -> Gambit:
    ship = situation.ship
    if _is_leaving(situation):
        return _break_away(situation)
    if not situation.targets:
        return Gambit(ship.id, PASS)
    foe = next((foe for foe in situation.targets if foe.seen.id == ship.mark), situation.targets[0])
    dogfight = _Dogfight(situation, foe, aims(situation, foe))
    best, choice = 0.0, PASS
    for name, appraise in _APPRAISALS.items():
        free = is_free(ship, name)
        # Against a much stronger ship, a lone pilot would dodge and jockey every round, and never fire.
        if len(ship.crew) == 1 and dogfight.shots and not free:
            continue
        stakes = appraise(dogfight)
        if stakes is None:
            continue
        gain, loss = stakes
        cost = 0 if free else dogfight.last_action
        if gain - cost <= best:
            continue
        preview = situation.view.preview(ship.id, Gambit(ship.id, name))
        if preview.refusal is None:
            chance = dogfight.guess(name) if preview.chance is None else preview.chance
            if (worth := chance * gain - (1 - chance) * loss - cost) > best:
                best, choice = worth, name
    return Gambit(ship.id, choice)


def _break_away(situation: Situation) -> Gambit:
    """Escape, and then gain Crosshairs. A long shot at Push It would cost the next contest for nothing."""
    ship = situation.ship
    has_contest = ship.mark in situation.view.obstacles or any(
        (foe.seen.id, foe.seen.mark) == (ship.mark, ship.id) for foe in situation.targets
    )
    for name in (ESCAPE, "Push It", "Maintain", "Displasive Maneuver"):
        preview = situation.view.preview(ship.id, Gambit(ship.id, name))
        if preview.refusal is None and not (has_contest and (preview.chance or 1) < 0.5):
            return Gambit(ship.id, name)
    return Gambit(ship.id, PASS)


@dataclass(slots=True)
class _Dogfight:
    situation: Situation
    foe: Opponent
    shots: list[Aim]

    @property
    def ship(self) -> Ship:
        return self.situation.ship

    @property
    def has_crosshairs(self) -> bool:
        return self.foe.seen.id in self.ship.crosshairs

    @property
    def last_action(self) -> float:
        """What the turn loses with one crewmember fewer."""
        members = len(self.ship.crew)
        return self.shots[members - 1].worth if members <= len(self.shots) else _ODD_JOB

    @property
    def traction(self) -> float:
        """What positional weapons would add to the turn."""
        positional = {gun.index: gun.mean[None] for gun in self.foe.ours.guns if gun.weapon.needs_traction}
        loaded = [worth for index, worth in positional.items() if self.ship.rounds_left(index) != 0]
        if not loaded:
            return 0
        plain = [aim.worth for aim in self.shots]
        shots = min(self.ship.sheet.shots, max(1, len(self.ship.crew) - 1))
        return sum(sorted(plain + loaded, reverse=True)[:shots]) - sum(plain[:shots])

    @property
    def called_shot(self) -> float:
        """What Crosshairs would add to the turn."""
        guns = [aim.gun for aim in self.shots if aim.gun.rolls_to_hit]
        if self.foe.seen.shields_up or not guns:
            return 0
        worth, _ = best_system(self.situation, self.foe)
        return max(0, guns[-1].chance[None] * worth - guns[-1].mean[None])

    @property
    def next_contest(self) -> float:
        """What hangs on it. Crosshairs that this ship holds are also Crosshairs that the other does not."""
        return 2 * max(self.called_shot, self.traction / 2) if self.foe.seen.mark == self.ship.id else 0

    def worth_dodging(self, *, rolls_to_hit: bool) -> float:
        """The damage to expect from such weapons."""
        guns = (gun for foe in self.situation.attackers for gun in foe.theirs.broadside)
        return sum(gun.mean[None] for gun in guns if gun.rolls_to_hit == rolls_to_hit)

    def guess(self, name: str) -> float:
        """The chance of a gambit for which the view gives none: it is sure, or hangs on an unread sheet."""
        rule = GAMBITS[name]
        if rule.save is None:
            return 1
        likeness = Ship(self.foe.seen.id, self.foe.seen.name, self.foe.sheet)
        likeness.condition.systems = self.foe.seen.systems
        save, dc = deciding_save(self.situation.encounter, self.ship, likeness, rule)
        return 1 - save.chance(dc)


_Stakes = tuple[float, float] | None
"""What a gambit gains if it works and loses if it fails, or None where it has no point."""


def _ready_fire(fight: _Dogfight) -> _Stakes:
    return steadying(fight.shots), 0


def _defend(fight: _Dogfight) -> _Stakes:
    return _DEFENDED * fight.worth_dodging(rolls_to_hit=True), 0


def _evade(fight: _Dogfight) -> _Stakes:
    harm = fight.worth_dodging(rolls_to_hit=False)
    return (_EVADED * harm, fight.next_contest / 2) if harm else None


def _gain_traction(fight: _Dogfight) -> _Stakes:
    return (gain, fight.next_contest / 2) if fight.has_crosshairs and (gain := fight.traction) else None


def _ram(fight: _Dogfight) -> _Stakes:
    ship, blow = fight.ship, fight.ship.sheet.ram_pool.mean
    if not fight.has_crosshairs or ship.hull + ship.shields <= blow:
        return None
    return min(blow, 2 * fight.foe.stamina) - blow / 2, 0


def _push_it(fight: _Dogfight) -> _Stakes:
    if fight.has_crosshairs or fight.foe.seen.id != fight.ship.mark:
        return None
    # It can win a called shot, and deny one. A failure costs those for longer.
    stake = fight.called_shot * (2 if fight.ship.id in fight.foe.seen.crosshairs else 1)
    return (stake / 2, stake + fight.last_action) if stake else None


def _maintain(fight: _Dogfight) -> _Stakes:
    return (fight.next_contest * (_MAINTAINED if fight.has_crosshairs else 0), 0)


def _displace(fight: _Dogfight) -> _Stakes:
    return fight.next_contest * _DISPLACED, 0


# A gambit that is not listed is left to people.
_APPRAISALS: dict[str, Callable[[_Dogfight], _Stakes]] = {
    "Gain Traction": _gain_traction,
    "Ready Fire": _ready_fire,
    "Defensive Maneuver": _defend,
    "Evasive Maneuver": _evade,
    "Ram": _ram,
    "Push It": _push_it,
    "Maintain": _maintain,
    "Displasive Maneuver": _displace,
}
