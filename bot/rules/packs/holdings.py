"""The features of one holder, sorted by what asks for them, so that the others cost nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier, Need
from bot.rules.packs.vocabulary import Kind, When

FOR_EVERYONE: tuple[Kind, ...] = ("gambit", "action", "reaction", "rule")
WATCHING = "*"
"""Finds the features that another ship sets off. No feature has this key."""


class Held(NamedTuple):
    feature: Feature
    n: int = 1
    """The number after a property or a deployment, or how many copies are installed."""


class Touching(NamedTuple):
    held: Held
    modifier: Modifier
    needs: tuple[Need, ...]
    """The modifier's and, unless those are for using it, the feature's."""


class _ByTags(dict[tuple[str, ...], tuple[Touching, ...]]):
    """The modifiers on a roll or figure with these tags, found when first asked for."""

    def __init__(self, held: tuple[Held, ...], *, against: bool, auras: bool = False) -> None:
        self._against = against
        self._all = [
            Touching(each, modifier, modifier.needs + (() if each.feature.timing else each.feature.needs))
            for each in held
            for modifier in each.feature.modifiers
            if bool(modifier.to) == auras
        ]
        self._positions: dict[str, list[int]] = {}
        for position, (_, modifier, _) in enumerate(self._all):
            for tag in modifier.against if against else modifier.on:
                self._positions.setdefault(tag, []).append(position)
        self.tags = frozenset(self._positions)

    def __missing__(self, tags: tuple[str, ...]) -> tuple[Touching, ...]:
        named = sorted({position for tag in tags for position in self._positions.get(tag, ())})
        found = self[tags] = tuple(
            each for each in map(self._all.__getitem__, named) if touches(each.modifier, tags, self._against)
        )
        return found


class Holdings:
    def __init__(self, held: Iterable[Held]) -> None:
        self.held = tuple(held)
        self.features = features = [each.feature for each in self.held]
        self.named = {
            each.feature.key: each
            for each in reversed(self.held)
            if each.feature.kind not in FOR_EVERYONE or not each.feature.everyone
        }
        """All but those that every ship has."""
        self.counters = frozenset(
            key_of(name)
            for each in features
            for name in (*each.spend, *(outcome.counter for outcome in each.outcomes))
            if name
        )
        self.cheapened = frozenset(
            (tag, modifier.cost)
            for each in features
            for modifier in each.modifiers
            if modifier.cost
            for tag in modifier.on
        )
        """The tags whose cost they change, each with the new cost."""
        self.conditional = frozenset(
            tag
            for each in features
            for modifier in each.modifiers
            if (modifier.cost or modifier.ban) and (modifier.needs or each.needs)
            for tag in modifier.on
        )
        """The tags that they ban or change the cost of, but not always."""
        self.properties = frozenset(
            each.key
            for each in features
            if each.kind == "property" and not each.mode and each.timing != "on a shot"
        )
        """Those that are part of every shot, and not only of one for which they are chosen."""
        self.on, self.against = _ByTags(self.held, against=False), _ByTags(self.held, against=True)
        self.auras = {against: _ByTags(self.held, against=against, auras=True) for against in (False, True)}
        """The modifiers that count for other ships."""
        self.at: dict[tuple[When, str | None], list[Held]] = {}
        """By the moment at which they are played, with None, with their key, or with `WATCHING` alone."""
        for each in self.held:
            if (timing := each.feature.timing) and each.feature.watches:
                self.at.setdefault((timing, WATCHING), []).append(each)
            elif timing:
                self.at.setdefault((timing, None), []).append(each)
                self.at.setdefault((timing, each.feature.key), []).append(each)
        self.moments = frozenset(when for when, _ in self.at)
        self.procedures = frozenset(procedure for each in features for procedure in each.procedures)
        self.interrupts = any(each.interrupts for each in features)
        """Some feature steps into a roll or a hit."""


def touches(modifier: Modifier, tags: tuple[str, ...], against: bool) -> bool:
    named = modifier.against if against else modifier.on
    return any(tag in tags for tag in named) and not any(tag in tags for tag in modifier.but)
