"""What can be played, but would not do as its writer meant.

Only a newly written pack is refused for these, as one that an earlier release accepted must still be chosen,
and must still come in with its campaign. In a ship's own features they are only reported.
"""

from typing import cast, get_args

from bot.imports.faults import Faults, Place
from bot.imports.pack_checks.aims import misaimed, needs_without_a_target
from bot.imports.pack_checks.conditions import settled_conditions
from bot.imports.pack_checks.names import Found, misspelt
from bot.imports.pack_checks.timing import mistimed
from bot.imports.pack_outfits import MAXIMA, goes_on_the_sheet
from bot.rules.names import key_of
from bot.rules.packs.definitions import Counter, System
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import Features
from bot.rules.packs.parts import Modifier, Need
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.tags import ATTACKS, D20_ROLLS, DAMAGE, TAGS
from bot.rules.packs.vocabulary import Group, Kind, When
from bot.rules.ships.weapons import Category
from bot.rules.terms import ABILITIES

_TERMS_OF_USE = ("needs", "warns", "seat", "prefers", "target", "cost", "uses", "spend", "everyone")
_AURA = 'its modifiers would count for the ship itself. Put the group in each, as in to = "allies"'
_NO_ROLL = 'the ship makes no roll for {name}. To change what that does, a pack has [{kind}."{name}"]'
_RAISING = (
    "only a modification raises that maximum, by one bonus with no needs that is fixed or goes by tier or "
    'size. For points that come and go, write mend with what = "temporary hull" or "temporary shields"'
)

_ON_AN_ATTACK = 'on = "defense" or against = "attack". To lessen the damage, write when = "takes damage"'
_STEPS_INTO: dict[When | None, str] = {
    "is attacked": _ON_AN_ATTACK,
    "is hit": _ON_AN_ATTACK,
    "takes damage": 'against = "damage"',
    "deals damage": 'on = "damage"',
    "misses": 'on = "attack"',
    "save fails": 'on = "save"',
    "check fails": 'on = "check"',
    "succeeds": 'on = "d20"',
}
_BEFALLS: tuple[When, ...] = (
    *("is attacked", "is hit", "is missed", "takes damage", "shields reach 0", "hull reaches 0"),
    *("save fails", "gains crosshairs", "loses contest"),
)
_OF_THE_SHIP = {"defense", "shots", "contest", "speed", "regeneration", "damage reduction", "ram damage"}
_OF_ITS_WEAPON = "a property counts for its own weapon's shots, and not for this. Write a modification"

_SAVES = {"d20", "save", *(f"{ability} save" for ability in ABILITIES)}
_ROLLS_AT: dict[When | None, set[str]] = {
    "misses": ATTACKS,
    "save fails": _SAVES,
    # An attack roll that a feature makes is judged as a check.
    "check fails": {*D20_ROLLS} - _SAVES | {"d20"},
}


def slips_of(features: Features, ruleset: Ruleset, earlier: Ruleset) -> Faults:
    """`ruleset` has these features laid over the `earlier` one."""
    slips: Faults = {}
    for kind, name, entry in features.entries():
        clauses: dict[Place, Feature] = {}
        if entry.remove or isinstance(entry, Counter):
            continue
        if isinstance(entry, System):
            if key_of(name) not in earlier.names(kind):
                slips |= {(kind, name, *at): problem for at, problem in misspelt(key_of(name), kind)}
            clauses = {
                (each,): Feature.of(name, "system", getattr(entry, each)) for each in ("damaged", "major")
            }
        elif feature := ruleset.features[cast(Kind, kind)].get(key_of(name)):
            clauses = {("more", at - 1) if at else (): each for at, each in enumerate(feature.clauses)}
            if meant := _kind_meant(feature, earlier):
                slips[kind, name] = f"this makes a new {kind}. To change the one there is, a pack has {meant}"
        for at, clause in clauses.items():
            slips |= {(kind, name, *at, *place): problem for place, problem in _feature(clause, ruleset)}
    return slips


def _kind_meant(feature: Feature, earlier: Ruleset) -> str | None:
    """Of one that only has keys to change, such as a cost, and nothing of its own to do."""
    does = feature.outcomes or feature.gives or feature.modifiers or feature.says or feature.more
    has_terms = feature.timing or not feature.model_fields_set.isdisjoint(_TERMS_OF_USE)
    if does or not has_terms or feature.key in earlier.features[feature.kind] or feature.kind == "effect":
        return None
    kinds: tuple[Kind, ...] = ("gambit", "action")
    return next(
        (f'[{each}."{feature.name}"]' for each in kinds if feature.key in earlier.features[each]), None
    )


def _feature(feature: Feature, ruleset: Ruleset) -> Found:
    if "per" in feature.model_fields_set and not (feature.uses or feature.clause_of or feature.more):
        yield ("per",), "say how often, as in uses = 1"
    unrolled = ruleset.remembered("without a roll", lambda: _without_a_roll(ruleset))
    for field in ("modifiers", "gives"):
        for index, modifier in enumerate(getattr(feature, field)):
            for tag in modifier.on if modifier.bonus or modifier.edge else ():
                if named := unrolled.get(tag):
                    yield (field, index), _NO_ROLL.format(name=named.name, kind=named.kind)
            is_fitted = feature.kind == "modification" and field == "modifiers" and not feature.clause_of
            if _raises_a_maximum(modifier) and not (is_fitted and goes_on_the_sheet(modifier, feature)):
                yield (field, index), _RAISING
    yield from _without_a_weapon(feature)
    yield from _of_its_holder(feature)
    yield from settled_conditions((), feature)
    yield from mistimed(feature)
    if feature.timing:
        yield from needs_without_a_target(("needs",), feature.needs, feature)
    if feature.interrupts and not feature.has_duration:
        for index, modifier in enumerate(feature.gives):
            if not _steps_in(modifier, feature.when):
                yield (
                    ("gives", index),
                    f"at “{feature.when}” this would never count. Write {_STEPS_INTO[feature.when]}",
                )
    yield from misaimed(feature, ruleset)


def _of_its_holder(feature: Feature) -> Found:
    """Keys that seem to say who has it, and do not."""
    is_whole = not feature.clause_of
    if feature.kind == "property" and is_whole and feature.key.rpartition(" ")[2].isdecimal():
        yield (), "a weapon gives the number, which amounts call n. Leave it out of the name"
    is_for_everyone = "everyone" in feature.model_fields_set and feature.everyone
    if feature.kind in ("modification", "feat") and is_whole and is_for_everyone:
        yield ("everyone",), f"a {feature.kind} counts only where it is taken. For every ship, write a rule"
    if feature.modifiers and not feature.timing and not any(each.to for each in feature.modifiers):
        for field in ("to", "target"):
            if getattr(feature, field) in (*get_args(Group), "ally", "enemy"):
                yield (field,), _AURA


def _without_a_roll(ruleset: Ruleset) -> dict[str, Feature]:
    """By each of their names, the features for which their own ship makes no roll."""
    rolled = set(TAGS)
    for each in ruleset.clauses:
        tests = (each.roll, *(outcome.roll for outcome in each.outcomes))
        rolled.update(each.names if any(test and not test.target_save for test in tests) else ())
    return {name: each for each in ruleset.clauses for name in each.names if name not in rolled}


def _without_a_weapon(feature: Feature) -> Found:
    """No weapon of a ship's own is at hand for what is done to it."""
    is_property = feature.kind == "property"
    # An effect may have been granted to a weapon, which is then at hand.
    if feature.when in _BEFALLS and not feature.watches and feature.kind != "effect":
        if is_property:
            yield ("when",), _OF_ITS_WEAPON
        yield from _of_their_weapon(("needs",), feature.needs)
    for index, modifier in enumerate(feature.modifiers):
        if set(modifier.on) <= _OF_THE_SHIP and not modifier.to:
            if is_property:
                yield ("modifiers", index), _OF_ITS_WEAPON
            elif modifier.against or "defense" in modifier.on:
                yield from _of_their_weapon(("modifiers", index, "needs"), modifier.needs)


def _of_their_weapon(at: Place, needs: tuple[Need, ...]) -> Found:
    for index, need in enumerate(needs):
        for key in sorted({each.key for each in need.condition.figures} & {*get_args(Category)}):
            yield (*at, index), f"this asks about the ship's own weapon. For the attacker's, write by {key}"


def _raises_a_maximum(modifier: Modifier) -> bool:
    is_a_gain = (modifier.times or 0) > 1 or "-" not in (modifier.bonus or "-")
    return is_a_gain and not MAXIMA.keys().isdisjoint(modifier.on)


def _steps_in(modifier: Modifier, when: When | None) -> bool:
    on, against = set(modifier.on), set(modifier.against)
    if when in ("takes damage", "deals damage"):
        return not (against if when == "takes damage" else on).isdisjoint(DAMAGE)
    if when in ("is attacked", "is hit"):
        return "defense" in on or _finds(against, ATTACKS)
    return _finds(on, _ROLLS_AT.get(when, {*D20_ROLLS}))


def _finds(tags: set[str], rolls: set[str]) -> bool:
    """A feature's name may be that of any roll."""
    return bool(tags & rolls or tags - TAGS)
