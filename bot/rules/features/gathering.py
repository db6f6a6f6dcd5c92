"""Gathering the modifiers on a roll or a figure, from every holder."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from bot.rules.features import groups
from bot.rules.features.applied import Applied
from bot.rules.features.counters import is_held_back, uses_left
from bot.rules.features.layout import Layout, Source
from bot.rules.features.loadout import loadout_of
from bot.rules.features.readers import condition_reader, is_settled
from bot.rules.packs.amounts import parse_amount
from bot.rules.packs.feature import Feature
from bot.rules.packs.figures import Reader
from bot.rules.packs.holdings import Touching
from bot.rules.packs.parts import Modifier

if TYPE_CHECKING:
    from bot.rules.features.context import Context

Only = Literal["ban", "cost", "waives"]
"""A key that a modifier must have to be of interest."""


class _Offer(NamedTuple):
    """A modifier that could count, with all that is fixed about it worked out."""

    place: int
    """Of its source among a loadout's. A weapon's count as the sheet's."""
    feature: Feature
    n: int
    modifier: Modifier
    needs: tuple[Reader, ...]
    is_limited: bool
    fixed: Applied | None
    """What it comes to, where that is always the same."""


Offers = tuple[_Offer, ...]


def modifiers_of(
    at: "Context", tags: tuple[str, ...], against: bool = False, only: Only | None = None
) -> list[Applied]:
    """Those of this ship's that touch its own roll or figure or, `against`, one that is made at it.

    Every roll, figure and permission gathers its modifiers here, from every holder.
    """
    loadout = loadout_of(at.encounter, at.ship)
    layout, auras = loadout.layout, loadout.ruleset.aura_tags
    if not (at.using or auras) and (layout.against if against else layout.on).isdisjoint(tags):
        return []
    if loadout.pooled and at.member is None:
        loadout = loadout.pooled
    if (offers := loadout.layout.offers.get(key := (tags, at.weapon_id, against, only))) is None:
        offers = loadout.layout.offers.keep(key, _could_count(at, loadout.layout, tags, against, only))
    found = _gather(at, loadout.sources, offers) if offers else []
    for effect in at.using:
        held = loadout.ruleset.of_effect(effect)
        if touching := (held.against if against else held.on)[tags]:
            added = tuple(_passing(each) for each in touching if _has(each.modifier, only))
            found += _gather(at, [Source(held, effect)], added)
    if auras and not auras.isdisjoint(tags):
        # The same aura from several ships counts once, at its best.
        lent = (each for other in at.onlookers() for each in _auras(other, tags, against=against))
        ranked = sorted(
            (each for each in lent if _has(each.modifier, only)), key=lambda each: abs(each.bonus)
        )
        found += {(each.name, each.modifier): each for each in ranked}.values()
    return found


def _has(modifier: Modifier, only: Only | None) -> bool:
    return only is None or bool(getattr(modifier, only))


def _passing(touching: Touching) -> _Offer:
    """With nothing taken to be fixed."""
    (feature, n), modifier, needs = touching
    readers = tuple([condition_reader(need.that) for need in needs])
    return _Offer(0, feature, n, modifier, readers, feature.is_limited, None)


def _could_count(
    at: "Context", layout: Layout, tags: tuple[str, ...], against: bool, only: Only | None
) -> Offers:
    """Those that no play could ever bring to count for this sheet and weapon are left out."""
    weapon = at.weapon_id
    offers = [
        _offer(at, place, each, has_own_n=not is_effect)
        for place, holdings, on_weapon, is_effect in layout.placed(weapon)
        if on_weapon in (None, weapon)
        for each in (holdings.against if against else holdings.on)[tags]
        if _has(each.modifier, only)
    ]
    return tuple(filter(None, offers))


def _offer(at: "Context", place: int, touching: Touching, *, has_own_n: bool) -> _Offer | None:
    (feature, n), modifier, needs = touching
    at = at.with_n(n)
    settled = tuple(need for need in needs if is_settled(at, need.condition.figures, with_n=has_own_n))
    if not at.meets(settled):
        return None
    amounts = filter(None, (modifier.bonus, modifier.becomes, modifier.least))
    fixed = None
    if has_own_n and all(is_settled(at, parse_amount(text).figures, with_n=True) for text in amounts):
        fixed = at.applied(feature, modifier).held_by(None)
    open_ = tuple(condition_reader(need.that) for need in needs if need not in settled)
    return _Offer(place, feature, n, modifier, open_, feature.is_limited, fixed)


def _gather(at: "Context", sources: list[Source], offers: Offers) -> list[Applied]:
    found, own_n = [], at.n
    for place, feature, n, modifier, needs, is_limited, fixed in offers:
        _, effect, member, _ = sources[place]
        if (effect or member) and not at.counts(feature, effect, member):
            continue
        at.n = effect.n if effect else n
        for holds in needs:
            if not holds(at):
                break
        else:
            if not (is_limited and (uses_left(at, feature) == 0 or is_held_back(at, feature))):
                found.append(fixed.held_by(at) if fixed else at.applied(feature, modifier, effect))
    at.n = own_n
    return found


def _auras(at: "Context", tags: tuple[str, ...], *, against: bool) -> Iterator[Applied]:
    """Those of this ship's modifiers that count for its target."""
    for holdings, effect, member, _ in at.sources():
        for (feature, n), modifier, needs in holdings.auras[against][tags]:
            at.n = effect.n if effect else n
            if groups.reaches(at, modifier.to) and at.counts(feature, effect, member) and at.meets(needs):
                yield at.applied(feature, modifier, effect)
