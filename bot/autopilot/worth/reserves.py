"""Keeping a scarce counter, such as power dice, for the feature that makes the most of it."""

from bot.autopilot.opponents import Opponent
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import Aim, Salvo
from bot.autopilot.thinking import Thinking
from bot.autopilot.worth.chances import EVEN_CHANCE
from bot.autopilot.worth.features import Appraisal
from bot.rules.features import costs, counters
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import When

# A use that is nearly as good as the best is better made now, as the fight may not last.
_NEARLY = 0.6
_LONGEST_FIGHT = 6
_BY_CHOICE: tuple[When, ...] = ("chosen", "on a shot")


class Reserves:
    def __init__(self, situation: Situation, foe: Opponent | None, shots: list[Aim]) -> None:
        self._situation, self._foe, self._shots = situation, foe, shots
        self._best: dict[str, tuple[float, str]] = {}

    def can_spare(self, feature: Feature, worth: float) -> Thinking[bool]:
        """Whether a use that is worth so much should have what it spends."""
        at, foe = self._situation.at, self._foe
        for name, amount in feature.spend.items():
            key = key_of(name)
            if foe is None or key not in at.ruleset.counters or at.ruleset.counters[key][1].resets == "round":
                continue
            needed = max(1, at.number(amount))
            if counters.available(at, key) - needed >= min(_LONGEST_FIGHT, foe.rounds_left - 1):
                continue
            if key not in self._best:
                self._best[key] = yield from self._best_use(foe, key)
            # The best use is only estimated here, and must not be found too poor for itself.
            best, key_of_best = self._best[key]
            if feature.key != key_of_best and worth / needed < _NEARLY * best:
                return False
        return True

    def _best_use(self, foe: Opponent, key: str) -> Thinking[tuple[float, str]]:
        """Its worth for each one spent, and its key, among the uses that take no action and are open now."""
        situation, best = self._situation, (0.0, "")
        # The turn's own shots may be over, and the counter is for the next one too.
        shots = self._shots or [Aim(rated, rated.mean[None]) for rated in foe.ours.broadside]
        appraisal = Appraisal(situation, foe, Salvo(shots, []))
        at = situation.against(foe).with_weapon(shots[0].rated.gun.id if shots else None)
        store = counters.backer(at, key) or key
        held = {each[1].key: each for when in _BY_CHOICE for each in at.features(when)}
        for holder, feature, _ in held.values():
            if not feature.spend or feature.usual_cost == "action" or feature.target not in (None, "enemy"):
                continue
            spent = sum(
                holder.number(amount)
                for name, amount in feature.spend.items()
                if counters.exists(at, own := key_of(name)) and (counters.backer(at, own) or own) == store
            )
            if spent and costs.lock_on(holder, feature) is None:
                best = max(best, (_worth(appraisal, holder, feature) / spent, feature.key))
            yield
        return best


def _worth(appraisal: Appraisal, at: Context, feature: Feature) -> float:
    if feature.timing == "chosen":
        return appraisal.stakes(at, feature)[0] * (EVEN_CHANCE if feature.roll else 1)
    if not appraisal.salvo.fired:
        return 0
    given = sum(appraisal.modifier(at, each, once=True) for each in feature.gives)
    return given + appraisal.after_a_shot(at, feature, appraisal.salvo.fired[0].chance)
