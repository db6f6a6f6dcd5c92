"""Keeping a scarce counter, such as power dice, for the feature that makes the most of it."""

from bot.autopilot.opponents import Opponent
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth import Appraisal
from bot.rules.features import costs, counters
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature

# A use that is nearly as good as the best is better made now, as the fight may not last.
_NEARLY = 0.6
_LONGEST_FIGHT = 6


class Reserves:
    def __init__(self, situation: Situation, foe: Opponent | None, shots: list[Aim]) -> None:
        self._situation, self._foe, self._shots = situation, foe, shots
        self._best: dict[str, float] = {}

    def can_spare(self, feature: Feature, worth: float) -> Thinking[bool]:
        """Whether a use that is worth so much should have what it spends."""
        at, foe = self._situation.at, self._foe
        for name, amount in feature.spend.items():
            key = key_of(name)
            if foe is None or key not in at.ruleset.counters or at.ruleset.counters[key][1].resets == "round":
                continue
            needed = max(1, at.number(amount))
            if counters.value(at, key) - needed >= min(_LONGEST_FIGHT, foe.rounds_left - 1):
                continue
            if key not in self._best:
                self._best[key] = yield from self._best_use(foe, key)
            if worth / needed < _NEARLY * self._best[key]:
                return False
        return True

    def _best_use(self, foe: Opponent, key: str) -> Thinking[float]:
        """For each one spent, among the uses that take no action and are open now."""
        situation, best = self._situation, 0.0
        # The turn's own shots may be over, and the counter is for the next one too.
        shots = self._shots or [Aim(rated, rated.mean[None]) for rated in foe.ours.broadside]
        appraisal = Appraisal(situation, foe, Salvo(shots, []))
        at = situation.against(foe).with_weapon(shots[0].rated.gun.id if shots else None)
        for feature in {each.key: each for each in (*at.held("chosen"), *at.held("on a shot"))}.values():
            amount = next((amount for name, amount in feature.spend.items() if key_of(name) == key), None)
            is_rival = amount and feature.usual_cost != "action" and feature.target in (None, "enemy")
            if is_rival and costs.lock_on(at, feature) is None:
                if feature.timing == "chosen":
                    worth, _ = appraisal.stakes(at, feature)
                else:
                    worth = appraisal.on_a_shot(at, feature, shots[0]) if shots else 0
                best = max(best, worth / max(1, at.number(amount or "1")))
                yield
        return best
