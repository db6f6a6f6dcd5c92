"""Which features are of any use between fights, where there is no round and no enemy."""

from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Outcome
from bot.rules.packs.tags import D20_ROLLS

_AT_ANY_TIME = {*D20_ROLLS, "mending", "mishap"} - {"attack", "attack roll", "contest", "forced save"}


def is_of_use(at: Context, feature: Feature) -> bool:
    """It does something that outlasts a round, to its own ship or an ally."""
    if feature.target in ("enemy", "enemies", "markers", "objective") or feature.timing != "chosen":
        return False
    return _helps_later(feature.given) or any(_lasts(at, outcome) for outcome in feature.outcomes)


def _helps_later(effect: Feature) -> bool:
    touched = (tag for modifier in effect.modifiers for tag in modifier.on)
    return not (effect.rounds or effect.until or _AT_ANY_TIME.isdisjoint(touched))


def _lasts(at: Context, outcome: Outcome) -> bool:
    if outcome.grant:
        effect = at.ruleset.grantable.get(key_of(outcome.grant))
        return effect is not None and _helps_later(effect)
    if outcome.counter:
        _, counter = at.ruleset.counters.get(key_of(outcome.counter), ("", None))
        return counter is None or counter.resets in ("recharge", "refit")
    return bool(
        (outcome.mend and outcome.what != "temporary shields") or outcome.repair or outcome.end or outcome.say
    )
