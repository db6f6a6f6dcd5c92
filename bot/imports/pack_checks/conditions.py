"""Conditions that read well, and yet always hold or never do."""

from bot.imports.faults import Place, quoted
from bot.imports.pack_checks.names import Found
from bot.rules.packs.amounts import SIZES, Condition, Figure, Number, Operation
from bot.rules.packs.parts import Need, Part
from bot.rules.terms import ABILITIES, modifier

_COMPARED_WITH = dict.fromkeys(SIZES, "size") | dict.fromkeys(("damaged", "major"), "propulsion damage")


def settled_conditions(at: Place, part: Part) -> Found:
    """At any depth, but for a feature's further clauses, each of which is checked by itself."""
    if isinstance(part, Need) and (problem := _settled(part.condition)):
        yield at, problem
    for key in sorted(part.model_fields_set - {"more"}):
        if isinstance(value := getattr(part, key), Part):
            yield from settled_conditions((*at, key), value)
        for index, inner in enumerate(value if isinstance(value, tuple) else ()):
            if isinstance(inner, Part):
                yield from settled_conditions((*at, key, index), inner)


def _settled(condition: Condition) -> str | None:
    for _, test in condition.tests:
        match test:
            case Figure(key, of_target) if key in _COMPARED_WITH:
                meant = f"{'target.' * of_target}{_COMPARED_WITH[key]} = {key}"
                return f"{quoted(key)} by itself is only a number. Compare it, as in {meant}"
            case Number(number) if len(condition.tests) > 1:
                return f"“{number}” by itself asks nothing. Compare each, as in round = 1 or round = 2"
            case Operation("<" | "<=" | ">" | ">=" | "=" | "==" | "!=", (Figure(key), Number(number))) if (
                key in ABILITIES and number > modifier(30)
            ):
                return f"{key} is the modifier, which is never {number}. Write {key} score"
    return None
