"""Which of a ship's features a counter bears on."""

from functools import partial
from typing import NamedTuple

from bot.autopilot.worth.setbacks import setback
from bot.rules.combat.weapon_figures import loaded, modes_of
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import Holdings
from bot.rules.packs.parts import Need
from bot.rules.packs.ruleset import Ruleset

_MOST_WATCHING = 10


class Bearing(NamedTuple):
    can_be_spent: bool
    setback: float
    """Of the modifiers that wait for it to rise."""
    watching: list[Feature]
    """The features that it may set off."""


def bearing_of(at: Context, key: str) -> Bearing:
    ruleset = at.ruleset
    found = [
        ruleset.remembered(("bearing", key, holdings), partial(_within, ruleset, holdings, key))
        for holdings in {source.holdings: None for source in at.sources()}
    ]
    return Bearing(
        any(each.can_be_spent for each in found),
        sum(each.setback for each in found),
        [feature for each in found for feature in each.watching][:_MOST_WATCHING],
    )


def _within(ruleset: Ruleset, holdings: Holdings, key: str) -> Bearing:
    backed = (other for other, (_, each) in ruleset.counters.items() if key_of(each.backed_by or "") == key)
    spent_as = {key, *backed}
    features = holdings.features
    return Bearing(
        any(key_of(name) in spent_as for feature in features for name in feature.spend),
        setback(
            modifier
            for feature in features
            for modifier in feature.modifiers
            if _mentions((*feature.needs, *modifier.needs), key)
        ),
        [
            feature
            for feature in features
            if feature.timing not in (None, "chosen", "on a shot") and _mentions(feature.needs, key)
        ],
    )


def _mentions(needs: tuple[Need, ...], key: str) -> bool:
    return any(
        figure.key == key and not figure.of_target for need in needs for figure in need.condition.figures
    )


def stops_weapon(at: Context, key: str) -> bool:
    """Whether this counter is what keeps the weapon at hand from firing in one of its modes."""
    bans = (loaded(at.by(at.member), mode).ban("firing") for mode in modes_of(at))
    return any(ban and _mentions(ban.modifier.needs, key) for ban in bans)
