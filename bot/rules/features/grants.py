"""Starting, keeping up and ending an effect."""

from dataclasses import replace
from math import inf

from bot.rules.encounter import AUTOMATIC
from bot.rules.features import costs
from bot.rules.features.assignments import fittest
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.effects import MAX_EFFECTS, Effect
from bot.rules.features.readers import is_effect
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Until
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step
from bot.rules.visibility.events import EventPart, Secret


def effect_from(
    at: Context,
    feature: Feature,
    key: str,
    holder: Ship | None,
    *,
    n: int = 1,
    rounds: int | None = None,
    until: Until | None = None,
) -> Effect:
    """The feature as an effect that `at` grants now. `key` is its key among the granter's rules."""
    encounter, other = at.encounter, at.target if holder is at.ship else at.ship
    is_shared = key in encounter.ruleset.grantable and not at.ruleset.is_own(feature)
    if not (rounds or until):
        rounds, until = feature.rounds, feature.until
    turn_of = (holder or at.ship).id if until in ("their turn", "end of their turn") else at.ship.id
    return Effect(
        feature.name,
        feature=key if is_shared else "",
        definition=None if is_shared else feature,
        n=n,
        once=feature.once,
        against=other.id if other and feature.on_target else None,
        position_on=other.id if other and feature.positional else None,
        last_round=rounds and max(1, encounter.round) + rounds - 1,
        until_turn_of=turn_of if until in ("next turn", "their turn") else None,
        through_turn_of=turn_of if until in ("end of next turn", "end of their turn") else None,
        # What another ship has done to this one is no secret of this one's sheet.
        private=feature.is_private and holder is at.ship,
        source=at.ship.id if feature.sustained and holder is not at.ship else None,
    )


def _name(ship: Ship, effect: Effect) -> EventPart:
    return Secret(ship.id, effect.name, "an effect") if effect.private else effect.name


def _last_round(effect: Effect, now: int) -> float:
    """At the latest."""
    return effect.last_round or (now + 1 if effect.until_turn_of or effect.through_turn_of else inf)


def grant(step: Step, ship: Ship, effect: Effect, *, stacks: bool, told: bool) -> None:
    encounter = step.encounter
    linked = (effect.against, effect.until_turn_of, effect.through_turn_of, effect.source)
    if ship.status not in PRESENT or not all(map(encounter.is_present, filter(None, linked))):
        return
    like = None if stacks else next(filter(effect.is_like, ship.effects), None)
    if like and _last_round(like, encounter.round) > _last_round(effect, encounter.round):
        # A condition that is imposed again, for less time, is not cut short by that.
        return
    if len(ship.effects) >= 2 * MAX_EFFECTS and not like:
        step.tell("↳ {} can hold no more effects.", ship)
        return
    if stacks:
        ship.effects = [*ship.effects, effect]
    else:
        ship.gain(effect)
    if told:
        step.tell("↳ {} gains **{}**{}.", ship, _name(ship, effect), f" {effect.n}" if stacks else "")
    if step.may_set_off(ship, "gains an effect"):
        at = Context(encounter, ship)
        at.cause = Cause(set(at.ruleset.of_effect(effect).named))
        step.set_off(at, "gains an effect")


def lose(step: Step, ship: Ship, effects: list[Effect]) -> None:
    for effect in effects:
        ship.lose([effect])
        step.tell("↳ {} loses **{}**.", ship, _name(ship, effect))


def end(step: Step, ship: Ship, key: str, weapon: int | None) -> None:
    ruleset = step.encounter.ruleset_for(ship)
    armed = (each for each in ship.effects if weapon is None or each.weapon in (None, weapon))
    lose(step, ship, [each for each in armed if is_effect(each, key, ruleset)])


def release(step: Step, at: Context, name: str | None = None) -> None:
    """End what the ship sustains."""
    for ship in step.encounter.ships.values():
        held = [each for each in ship.effects if each.source == at.ship.id and name in (None, each.name)]
        lose(step, ship, held)


def start_turn(step: Step, at: Context) -> None:
    """Effects end, or see their last turn begin, and the ship pays for those that it keeps up."""
    ship = at.ship
    kept_up: dict[str, None] = {}
    for other in step.encounter.ships.values():
        for effect in other.effects:
            if effect.until_turn_of == ship.id:
                other.lose([effect])
                continue
            if effect.through_turn_of == ship.id:
                ending = replace(effect, ends_with_turn=True)
                other.effects = [ending if each is effect else each for each in other.effects]
            if (
                effect.source == ship.id
                and (held := at.ruleset.of_effect(effect).held)
                and held[0].feature.upkeep
            ):
                kept_up[effect.name] = None
    for name in kept_up:
        ready = [member for member in ship.crew if member.place not in ship.this_round.bonus_acted]
        if ready and not at.ban("bonus action"):
            costs.take_turn(at.by(fittest(ready, AUTOMATIC, "operator")), "bonus action")
            step.tell("{} keeps up **{}**, for a bonus action.", ship, name)
        else:
            release(step, at, name)


def finish_turn(step: Step) -> None:
    for ship in step.encounter.ships.values():
        for effect in ship.effects:
            if effect.ends_with_turn:
                ship.lose([effect])
