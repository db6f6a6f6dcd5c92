"""Gathering the modifiers on a roll or a figure, from every holder."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.rules.features import groups
from bot.rules.features.applied import Applied
from bot.rules.features.counters import is_held_back, uses_left
from bot.rules.features.loadout import Loadout, Offered, Source, loadout_of
from bot.rules.packs.figures import FIXED
from bot.rules.packs.holdings import Touching

if TYPE_CHECKING:
    from bot.rules.features.context import Context

# Of a layout's lists of modifiers. Ordinary play asks for a few dozen.
_MOST_KEPT = 300


def modifiers_of(at: "Context", tags: tuple[str, ...], *, against: bool = False) -> list[Applied]:
    """Those of this ship's that touch its own roll or figure or, `against`, one that is made at it.

    Every roll, figure and permission gathers its modifiers here, from every holder.
    """
    loadout, weapon = loadout_of(at.encounter, at.ship), at.weapon_id
    if loadout.pooled and at.member is None:
        loadout = loadout.pooled
    if (offered := loadout.layout.modifiers.get(key := (tags, weapon, against))) is None:
        offered = _could_count(at, loadout, tags, against=against)
        if len(loadout.layout.modifiers) < _MOST_KEPT:
            loadout.layout.modifiers[key] = offered
    found: list[Applied] = []
    for place, touching in offered:
        _gather(at, found, loadout.sources[place], touching)
    for effect in at.using:
        held = loadout.ruleset.of_effect(effect)
        _gather(at, found, Source(held, effect), (held.against if against else held.on)[tags])
    if (auras := loadout.ruleset.aura_tags) and not auras.isdisjoint(tags):
        # The same aura from several ships counts once, at its best.
        lent = (each for other in at.onlookers() for each in _auras(other, tags, against=against))
        ranked = sorted(lent, key=lambda each: abs(each.bonus))
        found += {(each.name, each.modifier): each for each in ranked}.values()
    return found


def _could_count(
    at: "Context", loadout: Loadout, tags: tuple[str, ...], *, against: bool
) -> tuple[Offered, ...]:
    """Those that no play could ever bring to count for this sheet and weapon are left out."""
    weapon = at.weapon_id
    sheet, *passing = enumerate(loadout.sources)
    mounted = [] if weapon is None else [(0, source) for source in loadout.weapons([weapon])]
    offered = []
    # A weapon's properties come between the sheet and what passes, as the last to replace a figure wins.
    for place, (holdings, effect, _, on_weapon) in (sheet, *mounted, *passing):
        touching = (holdings.against if against else holdings.on)[tags]
        if touching and on_weapon in (None, weapon):
            possible = tuple(each for each in touching if _could_meet(at, each, has_own_n=effect is None))
            if possible:
                offered.append((place, touching if len(possible) == len(touching) else possible))
    return tuple(offered)


def _could_meet(at: "Context", touching: Touching, *, has_own_n: bool) -> bool:
    fixed = tuple(
        need
        for need in touching.needs
        if all(
            not figure.of_target and (figure.key in FIXED or (figure.key == "n" and has_own_n))
            for figure in need.condition.figures
        )
    )
    return not fixed or at.with_n(touching.held.n).meets(fixed)


def _gather(at: "Context", found: list[Applied], source: Source, touching: tuple[Touching, ...]) -> None:
    _, effect, member, _ = source
    own_n = at.n
    for (feature, n), modifier, needs in touching:
        if not (effect or member) or at.counts(feature, effect, member):
            at.n = effect.n if effect else n
            if (not needs or at.meets(needs)) and not (
                feature.is_limited and (uses_left(at, feature) == 0 or is_held_back(at, feature))
            ):
                found.append(at.applied(feature, modifier, effect))
            at.n = own_n


def _auras(at: "Context", tags: tuple[str, ...], *, against: bool) -> Iterator[Applied]:
    """Those of this ship's modifiers that count for its target."""
    for holdings, effect, member, _ in at.sources():
        for (feature, n), modifier, needs in holdings.auras[against][tags]:
            at.n = effect.n if effect else n
            if groups.reaches(at, modifier.to) and at.counts(feature, effect, member) and at.meets(needs):
                yield at.applied(feature, modifier, effect)
