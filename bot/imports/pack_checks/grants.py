"""What a ship's own features put on an opponent is read from that ship, and must not tell of its sheet."""

from collections.abc import Iterator

from bot.imports.faults import Faults, quoted
from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import Features
from bot.rules.packs.parts import Need, Outcome, Part
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Recipient

_AMOUNTS = (
    "bonus",
    "becomes",
    "dice",
    "dc",
    "damage",
    "mend",
    "add",
    "n",
    "uses",
    "ammunition",
    "least",
    "die",
)
# The granter sets the first, and the others follow from the ship's size.
_HARMLESS = ("n", "hull die", "shield die")


def telling_grants(own: Features, table: Ruleset) -> Faults:
    """`table` is without the ship's `own` features."""
    ruleset, faults = table.with_own(own), Faults()
    for kind, name, _ in own.entries():
        for feature in _features_of(kind, name, ruleset):
            for granted in _for_opponents(feature, ruleset):
                if secrets := sorted(each.key for each in _figures(granted) if _is_secret(each, table)):
                    faults[kind, name] = (
                        f"on another ship, {quoted(granted.name)} would read that ship's {secrets[0]}, which "
                        "can be a secret. Use what everyone sees, or grant it with your own figure as n"
                    )
    return faults


def _features_of(kind: str, name: str, ruleset: Ruleset) -> list[Feature]:
    if kind == "system" and (system := ruleset.systems.get(name)):
        return [Feature.of(name, "system", level) for level in (system.damaged, system.major)]
    return [
        clause
        for each in ruleset.everything
        if (each.kind, each.name) == (kind, name)
        for clause in each.clauses
    ]


def _for_opponents(feature: Feature, ruleset: Ruleset) -> Iterator[Feature]:
    """All that it can grant to a ship of another side, but for what the GM's own rules define."""
    at_allies = feature.recipient == "target" and not feature.interrupts and feature.timing != "on a shot"
    friendly = {"self", "weapon", "allies", "fleet"} | ({"target"} if at_allies else set())
    to: Recipient = "target" if feature.roll and feature.roll.target_save else feature.recipient
    if feature.gives and (feature.to or to) not in friendly:
        yield feature.given
    grants = (*_grants(feature.does, feature.recipient), *_grants((*feature.success, *feature.failure), to))
    for key, recipient in grants:
        if recipient not in friendly and key in ruleset.grantable and ruleset.is_own(ruleset.grantable[key]):
            yield ruleset.grantable[key]


def _grants(outcomes: tuple[Outcome, ...], to: Recipient) -> Iterator[tuple[str, Recipient]]:
    for outcome in outcomes:
        if outcome.grant:
            yield key_of(outcome.grant), outcome.to or to
        by_target = outcome.roll is not None and outcome.roll.target_save is not None
        yield from _grants(outcome.inner, outcome.to or ("target" if by_target else to))


def _figures(part: Part) -> Iterator[Figure]:
    """All that it reads, at any depth."""
    if isinstance(part, Need):
        yield from part.condition.figures
    for key in type(part).model_fields:
        value = getattr(part, key)
        if value and (key in _AMOUNTS or (key == "rounds" and isinstance(part, Outcome))):
            yield from parse_amount(value).figures
        elif key == "counter" and value:
            yield Figure(key_of(value))
        elif key == "spend":
            for counter, amount in value.items():
                yield from (Figure(key_of(counter)), *parse_amount(amount).figures)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Part):
                yield from _figures(inner)


def _is_secret(figure: Figure, table: Ruleset) -> bool:
    if figure.of_target or figure.key in _HARMLESS:
        return False
    return figure.key == "ram damage" or not table.is_public(frozenset((figure,)))
