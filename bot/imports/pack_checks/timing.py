"""Rules that ask for something before it is known or after it is gone, or wait for a roll that never is."""

from bot.imports.faults import quoted
from bot.imports.pack_checks.names import Found
from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.packs.tags import ATTACKS, D20_ROLLS, DAMAGE, KINDS, OF_ONE_SHOT, TAGS
from bot.rules.packs.vocabulary import When

_SPENT_BY_USE = {*D20_ROLLS, *DAMAGE, *OF_ONE_SHOT, *KINDS, "mending", "mishap", "die"}
_BEFORE_THE_D20 = {"attack", "attack roll", *OF_ONE_SHOT}
_OF_THE_D20 = {"natural", "advantage", "disadvantage", "both dice", "critical", "landed", "saved"}

_ROLLED_BEFORE: dict[When | None, tuple[set[str], set[str]]] = {
    **dict.fromkeys(("fires", "misses"), (ATTACKS, set())),
    **dict.fromkeys(("hits", "critical hit", "destroys"), ({*ATTACKS, "damage", "hit damage"}, set())),
    **dict.fromkeys(("is hit", "is missed"), ({"defense"}, ATTACKS)),
    **dict.fromkeys(("gains crosshairs", "loses contest"), ({"d20", "contest", "speed"}, set())),
    "takes damage": (set(), {"damage"}),
    "save fails": ({"d20", "save"}, set()),
    "check fails": ({"d20", "check"}, set()),
}
"""For each moment, what has been gathered on the ship's rolls and against it by then."""


def mistimed(feature: Feature) -> Found:
    yield from _never_spent(feature)
    yield from _not_yet_known(feature)
    yield from _all_spent(feature)
    if feature.kind == "effect" and feature.once and _is_spent_first(feature):
        yield (
            ("when",),
            f'a roll has spent this effect by then. Put that in a rule, with needs = "{feature.key}"',
        )


def _never_spent(feature: Feature) -> Found:
    if feature.includes or feature.more or feature.clause_of:
        return
    if feature.is_limited and feature.modifiers and not any(map(_can_be_spent, feature.modifiers)):
        yield ("uses",), "no roll would take one. Write gives, with rounds or until, and say when"
    modifiers = feature.modifiers if feature.kind == "effect" else feature.gives
    is_endless = feature.once and not (feature.rounds or feature.until or feature.when == "on a shot")
    if is_endless and modifiers and not any(map(_can_be_spent, modifiers)):
        yield ("once",), "no roll would spend this, so it would last the encounter. Write rounds or until"


def _can_be_spent(modifier: Modifier) -> bool:
    tags = {*modifier.on, *modifier.against}
    if modifier.ban:
        return "critical hit" in tags or not set(modifier.against).isdisjoint(DAMAGE)
    # Any other word is a feature's name.
    return bool(tags & _SPENT_BY_USE or tags - TAGS)


def _not_yet_known(feature: Feature) -> Found:
    for field in ("modifiers",) if feature.interrupts else ("modifiers", "gives"):
        for index, modifier in enumerate(getattr(feature, field)):
            figures = {each.key for need in modifier.needs for each in need.condition.figures}
            figures.update(each.key for each in parse_amount(modifier.bonus or "0").figures)
            if {*modifier.on, *modifier.against} <= _BEFORE_THE_D20 and (asked := figures & _OF_THE_D20):
                yield (
                    (field, index),
                    f"{quoted(min(asked))} is not known until the d20 is rolled. Ask it of the damage, "
                    'or in the needs of a feature with when = "misses" or "is hit"',
                )


def _all_spent(feature: Feature) -> Found:
    for name, amount in feature.spend.items():
        key = key_of(name)
        if key_of(amount) != key or any(key_of(each.counter or "") == key for each in feature.outcomes):
            continue
        amounts = (each.damage or each.mend or each.add or each.n for each in feature.outcomes)
        if any(Figure(key) in parse_amount(text).figures for text in amounts if text):
            yield (
                ("spend",),
                f"this leaves no {name} for its outcomes to count. In place of spend, end them with "
                f'{{ counter = "{name}", becomes = 0, to = "self" }}',
            )


def _is_spent_first(effect: Feature) -> bool:
    """By the roll that would set it off."""
    if effect.interrupts or effect.watches:
        return False
    on, against = _ROLLED_BEFORE.get(effect.when, (set(), set()))
    sure = (each for each in effect.modifiers if not (each.needs or each.but or each.to))
    return any(on.intersection(each.on) or against.intersection(each.against) for each in sure)
