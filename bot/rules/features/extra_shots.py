"""Lining up a shot that a feature makes."""

from bot.rules.combat.targets import next_target
from bot.rules.combat.weapon_figures import modes_of, why_unable
from bot.rules.features import groups
from bot.rules.features.context import Context
from bot.rules.features.effects import as_effect
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Outcome
from bot.rules.ships.ship import Ship
from bot.rules.step import ExtraShot

# So that two features cannot feed each other for ever.
MOST_EXTRA_SHOTS = 20


def _target(at: Context, outcome: Outcome) -> Ship | None:
    """The feature's own or, where that has fallen, the next."""
    target = at.target
    if outcome.to == "wingmate":
        return next(iter(groups.recipients(at, "wingmate")), None)
    if isinstance(target, Ship) and target.status == "fighting" and target.side != at.ship.side:
        return None if target.hidden else target
    return next_target(at.encounter, at.ship)


def shot_for(at: Context, feature: Feature, outcome: Outcome) -> ExtraShot | None:
    """None where no weapon could make it. What the feature gives to a weapon counts for it."""
    firing, ship, target = outcome.fire, at.ship, _target(at, outcome)
    assert firing
    if target is None or ship.status != "fighting" or ship.this_round.extra_shots >= MOST_EXTRA_SHOTS:
        return None
    using = (as_effect(feature, at.n),) if feature.to == "weapon" else ()
    gunner = Context(at.encounter, ship, target, at.member or ship.crew[-1], using=using)
    ids = [at.weapon_id] if firing.again and at.weapon_id is not None else ship.sheet.fitted
    guns = [gunner.with_weapon(id_) for id_ in ids if id_ in ship.sheet.fitted]
    weapons = [
        gun.weapon_id or 0
        for gun in guns
        if gun.meets(firing.needs)
        and any(why_unable(gun, mode, again=firing.again) is None for mode in modes_of(gun))
    ]
    return ExtraShot(gunner, feature, weapons, firing.again) if weapons else None
