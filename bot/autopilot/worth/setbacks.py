"""How much a ship's fighting suffers from a hindrance, as a share of a round of its fire."""

from collections.abc import Iterable
from functools import lru_cache

from bot.rules.names import key_of
from bot.rules.packs.amounts import Number, parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.weapons import Weapon

# What disadvantage on each costs; a ban or a sure failure costs this many times as much.
_SHARES = {
    "d20": 0.6,
    "attack": 0.4,
    "attack roll": 0.4,
    "firing": 0.4,
    "shots": 1.5,
    "action": 0.4,
    "damage": 0.3,
    "defense": 0.5,
    "check": 0.15,
    "dex check": 0.15,
    "speed": 0.15,
    "save": 0.1,
    "contest": 0.05,
    "gambit": 0.025,
    "scan": 0.05,
}
_OUTRIGHT = 2.75
_MOST = 1.1
# A bonus of this much is about as good as advantage.
EDGE_IN_POINTS = 5


@lru_cache(maxsize=4096)
def usual_amount(text: str) -> float:
    """Its mean, with every named figure taken as 2."""
    addends = parse_amount(text).by_size[2]
    return sum(
        each.sign
        * (each.node.number if isinstance(each.node, Number) else 2)
        * ((each.sides + 1) / 2 if each.sides else 1)
        for each in addends
    )


def strength(modifier: Modifier, points: float) -> float:
    """1 for advantage, and -1 for disadvantage. `points` is what its bonus comes to."""
    if modifier.fails or modifier.ban:
        return -_OUTRIGHT
    return {None: 0, "advantage": 1, "disadvantage": -1}[modifier.edge] + points / EDGE_IN_POINTS


def setback(modifiers: Iterable[Modifier]) -> float:
    total = 0.0
    for modifier in modifiers:
        share = max((_SHARES.get(tag, 0) for tag in (*modifier.on, *modifier.against)), default=0)
        points = usual_amount(modifier.bonus) if modifier.bonus else 0
        size = -1 if modifier.resist else strength(modifier, points)
        total += share * size * (1 if modifier.against else -1)
    return max(-_MOST, min(_MOST, total))


def clauses_of(ruleset: Ruleset, key: str) -> list[Feature]:
    """Of an effect, with those of all that it includes."""
    return ruleset.of_grantable(key).features


def inflicted_by(ruleset: Ruleset, weapon: Weapon) -> list[tuple[str, float]]:
    """The effects that its properties put on a ship that it hits, each with the setback to expect."""

    def work_out() -> list[tuple[str, float]]:
        return [
            (
                clauses[0].name,
                setback(each for one in clauses for each in one.modifiers) / (2 if feature.roll else 1),
            )
            for feature, _ in ruleset.of_weapon(weapon.numbered_traits).at.get(("hits", None), ())
            for outcome in feature.outcomes
            if outcome.grant and (feature.roll or outcome.to == "target")
            if (clauses := clauses_of(ruleset, key_of(outcome.grant)))
        ]

    return ruleset.remembered(("inflicted", weapon.numbered_traits), work_out)


def system_setback(ruleset: Ruleset, system: str, level: int) -> float:
    """Of one more step of damage, from this level."""

    def at(level: int) -> float:
        held = ruleset.of_system(system, level).held if level else ()
        # Damage that comes every turn is counted against a ship that deals about 10 a round.
        wear = sum(
            usual_amount(each.damage) / 10 for one in held for each in one.feature.outcomes if each.damage
        )
        return setback(modifier for one in held for modifier in one.feature.modifiers) + wear

    return ruleset.remembered(("setback", system, level), lambda: max(0.0, at(level + 1) - at(level)))


def system_touches(ruleset: Ruleset, system: str, *tags: str) -> bool:
    """Whether its damage bears on any of these."""
    return bool(ruleset.of_system(system, 2).on[tags])
