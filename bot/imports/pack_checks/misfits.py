"""Keys that would do nothing for a feature of that kind, or at that moment."""

from collections.abc import Iterator
from typing import get_args

from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Group, Interrupt, Trigger

_WITH_NO_OTHER_SHIP = (
    "encounter starts",
    "round starts",
    "turn starts",
    "turn ends",
    "counter changes",
    "gains an effect",
)
_PICKED = ("enemy", "ally", "friend", "area", "system", "objective")
_CHOSEN_AT = {"gambit": (None, "chosen"), "action": (None, "chosen", "on a shot")}


def has_target(feature: Feature) -> bool:
    if feature.watches or feature.sustained:
        return True
    if feature.target:
        return feature.target not in ("system", "objective")
    return feature.kind == "gambit" or feature.timing not in ("chosen", *_WITH_NO_OTHER_SHIP)


def misfits(feature: Feature) -> Iterator[tuple[str, str]]:
    kind, when = feature.kind, feature.when
    acts = feature.roll or feature.does or feature.success or feature.failure or feature.gives
    if kind in ("gambit", "action", "reaction") and feature.modifiers:
        yield (
            "modifiers",
            f"these would count all the time. For what the {kind} grants when it is used, write gives",
        )
    if when not in _CHOSEN_AT.get(kind, (when,)):
        noun = "an action" if kind == "action" else "a gambit"
        yield "when", f"{noun} is chosen. For what happens by itself, write a rule or a reaction"
    if kind == "gambit" and feature.target in _PICKED[1:]:
        yield "target", "a gambit is made against the marked target. For another, write an action"
    if kind == "reaction" and when in (None, "chosen", "on a shot"):
        yield "when", "a reaction needs to say what sets it off, such as “is hit”"
    if when not in (None, "chosen") and feature.target in _PICKED:
        yield (
            "target",
            "nobody is there to choose one. Its target is the other ship in what set it off, or a "
            "group such as allies",
        )
    if when and not (acts or feature.says):
        yield "when", "nothing happens then. Add gives, does or a roll"
    if when is None and acts and kind in ("rule", "effect", "system", "property") and feature.cost is None:
        yield (
            "when",
            "say when this happens. For what always counts write modifiers, and for what crews "
            'choose, when = "chosen"',
        )
    if feature.failure and not feature.roll and when != "on a shot":
        yield "failure", "there is no roll to fail. Add one"
    if when == "on a shot" and feature.roll:
        yield "roll", "the shot is its roll. Put another under success"
    if feature.mode and kind != "property":
        yield "mode", "only a weapon property gives a way to fire"
    # The rules for gambits off empty a `gives`, whose duration another table may still change.
    if (
        feature.has_duration
        and "gives" not in feature.model_fields_set
        and kind not in ("effect", "modification", "feat")
    ):
        yield (
            "rounds" if feature.rounds else "until" if feature.until else "once",
            "there is nothing here to last so long. Add gives, or say it on the effect",
        )
    if not feature.timing and (feature.cost or feature.spend or feature.die):
        yield (
            "cost" if feature.cost else "spend" if feature.spend else "die",
            "modifiers count by themselves, and cost nothing. Write gives, and say when",
        )
    if feature.to == "target" and not has_target(feature):
        yield "to", 'this has no target. Add target = "enemy" or "ally"'
    if when != "on a shot" and (feature.usual or feature.on_hit):
        yield "usual" if feature.usual else "on_hit", 'this goes with when = "on a shot"'
    if feature.most and feature.target not in ("area", *get_args(Group)):
        yield "most", 'this goes with target = "area", or a group'
    if feature.recharges and not (feature.uses and feature.per == "refit"):
        yield "recharges", 'this goes with uses, and per = "refit"'
    if feature.upkeep and not feature.sustained:
        yield "upkeep", "only what is sustained is kept up. Add sustained = true"
    if feature.clause_of and (feature.more or feature.includes):
        yield "more" if feature.more else "includes", "write this on the feature itself, and not in a clause"
    yield from _of_triggers(feature)


def _of_triggers(feature: Feature) -> Iterator[tuple[str, str]]:
    if feature.interrupts and feature.once:
        yield (
            "once",
            "what it gives counts for the very roll that sets it off, and needs no once. For the roll "
            "after that, put the modifiers in an effect and write does = { grant = ... }",
        )
    if feature.when == "succeeds" and not feature.interrupts:
        yield "when", "this moment is for spoiling that very roll. Add gives, for the ship that made it"
    if not feature.watches:
        return
    if feature.when not in get_args(Trigger):
        yield "watches", 'say what it watches for, as in when = "is attacked"'
    elif feature.target:
        yield "target", "its target is the ship that it watches. To reach a group, write to"
    elif feature.gives and feature.when in get_args(Interrupt) and not feature.to:
        yield "gives", 'say who gets it: to = "target" for the ship that is watched, or to = "self"'
