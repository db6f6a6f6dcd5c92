"""Choosing what to add to a shot. Each choice is lined up by the rules, so that all it changes counts."""

from dataclasses import replace

from bot.autopilot.opponents import Opponent
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth.features import Appraisal
from bot.autopilot.worth.reserves import Reserves
from bot.rules.combat.attacks import Attack, Guns
from bot.rules.combat.expected_damage import Defenses, gun_at
from bot.rules.combat.shots import Shot
from bot.rules.encounter import AUTOMATIC
from bot.rules.refusal import Refusal

_MOST_ADDED = 3
_LEAST_GAIN = 0.05


def with_additions(
    situation: Situation, foe: Opponent, aim: Aim, reserves: Reserves, *, forgone: float
) -> Thinking[Attack]:
    """The one that gains most, and so on while another gains more. `forgone` is what an action is worth."""
    at = situation.against(foe).with_weapon(aim.rated.gun.id)
    offered = list({each.key: each for each in at.held("on a shot")}.values())
    if not offered:
        return aim.attack(situation, foe)
    scales = _Scales(situation, foe, aim, forgone)
    added: list[str] = []
    worth = None
    while offered and len(added) < _MOST_ADDED:
        gains = []
        for feature in offered:
            if (with_it := scales.worth([*added, feature.name])) is not None:
                # Most often nothing can be added, and the plain shot then need not be weighed.
                worth = (scales.worth(added) or 0) if worth is None else worth
                gain = with_it - worth
                if gain > _LEAST_GAIN and (yield from reserves.can_spare(feature, gain)):
                    gains.append((gain, with_it, feature))
            yield
        gains.sort(key=lambda entry: -entry[0])
        for _, with_it, feature in gains[:1]:
            added.append(feature.name)
            worth = with_it
        offered = [feature for _, _, feature in gains[1 : 1 + _MOST_ADDED]]
    return aim.attack(situation, foe, "+".join(added) or None)


class _Scales:
    def __init__(self, situation: Situation, foe: Opponent, aim: Aim, forgone: float) -> None:
        self._situation, self._foe, self._aim, self._forgone = situation, foe, aim, forgone
        self._guns = Guns(situation.encounter, situation.ship.id, AUTOMATIC)
        self._defenses, self._target = Defenses.of(foe.sheet, shields_up=foe.shields_up), foe.as_seen()
        self._appraisal = Appraisal(situation, foe, Salvo([aim], []))

    def worth(self, added: list[str]) -> float | None:
        """None where these could not be added."""
        try:
            shot = self._guns.plan(self._aim.attack(self._situation, self._foe, "+".join(added) or None))
        except Refusal:
            return None
        costs = [use.cost for use in shot.using if use.cost != "free"]
        payers = {
            (use.cost, use.at.member and use.at.member.place) for use in shot.using if use.cost != "free"
        }
        spent = [name for use in shot.using for name in use.feature.spend]
        # Each is checked against what the ship has now, so two could claim the same action or the last die.
        if len(payers) < len(costs) or len(set(spent)) < len(spent):
            return None
        return self._of(shot) - self._forgone * costs.count("action")

    def _of(self, shot: Shot) -> float:
        aim, gun = self._aim, gun_at(replace(shot.at, target=self._target), shot.mode)
        chance = gun.chance(self._defenses)
        plain = 0 if aim.system else aim.rated.mean[aim.edge]
        # What it does to a system, or besides its damage, comes with each hit.
        on_a_hit = max(0, aim.worth - plain) / aim.chance if aim.chance else 0
        after = sum(self._appraisal.after_a_shot(use.at, use.feature, chance) for use in shot.using)
        return (0 if aim.system else gun.mean(self._defenses)) + chance * on_a_hit + after
