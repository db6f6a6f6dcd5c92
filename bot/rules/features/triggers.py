"""Playing the features that something has set off, and those that they set off in turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.rules.combat.hiding import give_away
from bot.rules.features import reactions
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.extra_shots import shot_for
from bot.rules.features.outcomes import Playing
from bot.rules.features.rolls import line_up
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Group
from bot.rules.packs.wording import effect_words
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step, Triggered
from bot.rules.text import sentence
from bot.rules.visibility.events import UNKNOWN_EFFECT

MAX_CHAIN = 5

_GROUPS: tuple[Group, ...] = get_args(Group)


def aimed(at: Context, feature: Feature, others: Sequence[Ship] = ()) -> list[Context]:
    """One context for each ship that it is aimed at. The `others` have been picked for its area."""
    if not others and feature.target not in _GROUPS:
        return [at]
    group = next((group for group in _GROUPS if group == feature.target), None)
    ships = at.group(group) if group else others
    if group and feature.most:
        ships = sorted(ships, key=lambda ship: ship is not at.ship)[: max(0, at.number(feature.most))]
    further = [replace(at, target=ship, cause=at.cause and at.cause.copy()) for ship in ships]
    return further if group else [at, *further]


def play_triggered(step: Step) -> None:
    while step.triggered:
        triggered = step.triggered.popleft()
        if triggered.depth >= MAX_CHAIN:
            step.cut_short()
        elif step.has_room():
            step.depth = triggered.depth + 1
            _play(step, triggered)
    step.depth = 0


def _play(step: Step, triggered: Triggered) -> None:
    at, feature = triggered.at, triggered.feature
    if triggered.worked is not None:
        by_target = bool(feature.roll and feature.roll.target_save)
        Playing(step, feature).resolve(
            at, succeeded=triggered.worked != by_target, by_target=by_target, lasts=triggered.lasts
        )
        return

    if feature.needs_of_cause and not feature.roll and not at.meets(feature.needs_of_cause):
        # Most of the book's triggers end here, so nobody is sought to play them.
        return
    # What counted for the shot does not count again for the rolls that it sets off.
    at.using, effect = (), triggered.effect
    if (
        effect
        and effect not in at.ship.effects
        and effect not in at.encounter.effects
        and at.ship.status == "fighting"
    ):
        return
    acts_on_target = feature.roll is not None and feature.roll.target_save is not None
    if (
        acts_on_target
        and feature.target is None
        and not (isinstance(at.target, Ship) and at.target.status in PRESENT)
    ):
        return
    if any(each.fire and not shot_for(at, feature, each) for each in feature.does):
        return
    if feature.roll:
        # Its own roll must not change what others read of the one that set it off.
        cause = at.cause.copy() if at.cause else Cause(set())
        cause.tags |= feature.as_a_cause
        at = at.by(at.member)
        at.cause = cause
    if not aimed(at, feature) or (user := reactions.take_up(step, at, feature, free=triggered.free)) is None:
        return

    playing, told = Playing(step, feature), len(step.events)
    if feature.gives_away:
        give_away(step, at.ship, at.cause if feature.roll else None)
    words, parts = reactions.lead_of(user, feature)
    try:
        for each in aimed(user, feature):
            roll = line_up(each, feature, feature.roll) if feature.roll else None
            succeeded, by_target = roll is None or playing.decide(each, roll), bool(roll and roll.by_target)
            playing.resolve(each, succeeded=succeeded, by_target=by_target)
    finally:
        # Even when a question breaks it off, as its first line is not told again.
        for first in () if feature.die else step.events[told : told + 1]:
            line = first.template.removeprefix("↳ ")
            if line.startswith("{}: ") and first.parts[0] is at.ship:
                # The lead has named the ship.
                line, first.parts = line.removeprefix("{}: "), first.parts[1:]
            if effect and feature.name in first.parts:
                # An effect that ends itself is named once.
                first.template = f"⚡ {line}"
            else:
                first.template, first.parts = f"{words}: {line}", (*parts, *first.parts)
    if effect and effect.once and not feature.modifiers:
        at.ship.lose([effect])

    if len(step.events) == told and feature.gives and step.is_read:
        gain = feature.says.removesuffix(".") or effect_words(feature.given, at.ruleset)
        if feature.die:
            told_gain = reactions.explained(user, feature, sentence(gain), UNKNOWN_EFFECT)
            step.tell("↳ {}.", told_gain, gist="tells its readers")
        else:
            step.tell(words + "{}.", *parts, reactions.explained(user, feature, f": {gain}"))
