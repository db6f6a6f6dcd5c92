"""Rules that would take too long to weigh: a menu goes through them again for each of its entries."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence

from bot.imports.faults import quoted
from bot.rules.names import key_of
from bot.rules.packs.amounts import parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import FOR_EVERYONE
from bot.rules.packs.pack import MAX_FEATURES, Features
from bot.rules.packs.parts import Need
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.tags import DAMAGE

MAX_PARTS = 100
MAX_IN_MENUS = 150

# What reaches other ships is weighed for each of them.
_FOR_EACH_SHIP = 10
_IN_MENUS = "the gambits and actions that every ship has"
_COUNTED_AS = {
    **dict.fromkeys(("d20", "attack", "attack roll", "check", "save"), "a d20"),
    **dict.fromkeys(DAMAGE, "damage"),
}


def excesses(packs: Sequence[Features], ruleset: Ruleset) -> Iterator[str]:
    """Of these packs together, as they stand in the `ruleset`."""
    named = {(kind, key_of(name)) for pack in packs for kind, name, _ in pack.entries()}
    if len(named) > MAX_FEATURES:
        yield f"the packs have {len(named):,} features together, and the most is {MAX_FEATURES}"
    features = [
        clause for each in ruleset.everything if (each.kind, each.key) in named for clause in each.clauses
    ]
    features += [
        Feature.of(name, "system", level)
        for name, system in ruleset.systems.items()
        if ("system", key_of(name)) in named
        for level in (system.damaged, system.major)
    ]
    weights: Tally[str] = Tally()
    for feature in features:
        for what, parts in _weights(feature):
            weights[what] += parts
    for what, parts in weights.items():
        if parts > (most := MAX_IN_MENUS if what == _IN_MENUS else MAX_PARTS):
            yield f"{what}, with their conditions, come to {parts:,} parts, and the most is {most}"


def _weights(feature: Feature) -> Iterator[tuple[str, int]]:
    for modifier in (*feature.modifiers, *feature.gives):
        text = modifier.bonus or modifier.becomes or "0"
        needs = (*modifier.needs, *(() if feature.timing else feature.needs))
        parts = 1 + len(text) // 10 + parse_amount(text).has_dice + _parts(needs)
        for tag in {_COUNTED_AS.get(tag, tag) for tag in (*modifier.on, *modifier.against)}:
            yield f"the modifiers on {quoted(tag)}", parts * (_FOR_EACH_SHIP if modifier.to else 1)
    if feature.timing and feature.kind in FOR_EVERYONE and feature.everyone:
        parts = 1 + _parts((*feature.needs, *feature.warns))
        if feature.timing in ("chosen", "on a shot"):
            yield _IN_MENUS, parts * (_FOR_EACH_SHIP if feature.target in ("ally", "friend") else 1)
        else:
            yield f"the features that every ship has for {quoted(feature.timing)}", parts


def _parts(needs: Iterable[Need]) -> int:
    return sum(len(need.that) // 10 + 1 for need in needs)
