"""Changing a sheet's final figures, once, by the difference in what it holds.

Only a command comes here. A file, an import or a stored ship has those figures already.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.rules.features.context import Context
from bot.rules.names import fold
from bot.rules.outfitting.fitted import Fitting, Packs, at_rest, fittings_of, new_in, takes_the_place_of
from bot.rules.outfitting.raises import raises_between
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import installed
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Raise, Sheet, within_limits
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import ABILITIES, Ability
from bot.rules.text import counted, listed


def listing(sheet: Sheet, feature: Feature, packs: Packs, name: str = "") -> Sheet:
    """With this on its list, in place of what it replaces, and no figure changed yet."""
    fittings = fittings_of(at_rest(sheet, packs))
    replaced = {each.name for each in fittings if takes_the_place_of(feature, each.feature)}
    kept = (each for each in sheet.modifications if each not in replaced)
    return sheet.revised(modifications=(*kept, name or feature.name))


def awaiting_scores(before: Sheet, after: Sheet, packs: Packs) -> list[Fitting]:
    """What this change brings that improves scores of the user's choice."""
    new = new_in(fittings_of(at_rest(after, packs)), fittings_of(at_rest(before, packs)))
    return [each for each in new if each.lacks_a_choice]


def open_scores(fitting: Fitting, taken: Sequence[Ability]) -> list[Ability]:
    return [ability for ability in ABILITIES if ability not in taken and ability not in fitting.outfit.raises]


def with_scores(sheet: Sheet, fitting: Fitting, scores: Sequence[Ability]) -> Sheet:
    """With the user's choice noted after its name."""
    improves, name = fitting.outfit.improves, fitting.feature.name
    if len(scores) != len(improves) or any(
        score not in open_scores(fitting, scores[:place]) for place, score in enumerate(scores)
    ):
        which = counted(
            len(improves), "other score" if fitting.outfit.raises else "score", "different scores"
        )
        example = ", ".join(open_scores(fitting, ())[: len(improves)])
        raise Refusal(
            f"{name} changes {which} of your choice, by {listed(f'{each:+}' for each in improves)}. "
            f"Say which with /ship mod add, as in scores: {example}."
        )
    names = list(sheet.modifications)
    if fitting.name:
        names.remove(fitting.name)
    return sheet.revised(modifications=(*names, f"{name} ({', '.join(map(str.title, scores))})"))


def refitted(before: Sheet, after: Sheet, packs: Packs) -> Sheet:
    """`after` differs in its list, its tier or its size. Its figures now follow from that."""
    was = at_rest(before, packs)
    held = fittings_of(was)
    after = _with_equipment(_without_lapsed(was, after, packs), held, packs)
    now = at_rest(after, packs)
    holds = fittings_of(now)
    raises, record = raises_between(was, now)
    changes: dict[str, Any] = {
        "abilities": {ability: score + raises[ability] for ability, score in after.abilities.items()},
        "proficiency": after.proficiency + raises["proficiency"],
        "weapons": _weapons(after, gained=_only_in(holds, held), lost=_only_in(held, holds)),
    }
    if raises["defense"]:
        bonuses = after.bonuses | {"defense": after.bonuses.get("defense", 0) + raises["defense"]}
        changes["bonuses"] = {on: bonus for on, bonus in bonuses.items() if bonus}
    for each in _only_in(holds, held):
        changes |= each.outfit.model_dump(include={"armor", "shield"}, exclude_none=True)
    after = with_figures_following(after, **changes)
    for figure, points in _maxima(after).items():
        if points and points + raises[figure] < 1 and len(after.modifications) > len(before.modifications):
            raise Refusal(f"That takes {-raises[figure]} from {after.name}'s {figure}, and it has {points}.")
    return _with_more_points(after, raises, record)


def with_figures_following(sheet: Sheet, **changes: Any) -> Sheet:
    """A stated Hull, shields or Defense moves by as much as the derived one does."""
    old = sheet.revised(hull=None, shields=None, defense=None)
    new = old.revised(**changes)
    moves = {
        "hull": (sheet.hull, new.max_hull - old.max_hull, 1),
        "shields": (sheet.shields, new.max_shields - old.max_shields, 0),
        "defense": (sheet.defense, new.base_defense - old.base_defense, 0),
    }
    return new.revised(
        **{key: max(least, stated + by) for key, (stated, by, least) in moves.items() if stated is not None}
    )


def _maxima(sheet: Sheet) -> dict[str, int]:
    return {"hull": sheet.max_hull, "shields": sheet.max_shields}


def _with_more_points(sheet: Sheet, raises: Counter[str], record: tuple[Raise, ...]) -> Sheet:
    """A derived figure follows the record, and is stated only for what that leaves out.

    A ship with no shields gains none.
    """
    after = sheet.revised(raised=record)
    derived, changes = _maxima(after.revised(hull=None, shields=None)), {}
    for figure, points in _maxima(sheet).items():
        follows = getattr(sheet, figure) is None
        more = raises[figure] - (after.added_to(figure) - sheet.added_to(figure)) * follows
        if more and points:
            wanted = within_limits((derived[figure] if follows else points) + more)
            changes[figure] = None if wanted == derived[figure] else wanted
    return after.revised(**changes)


def _only_in(fittings: list[Fitting], others: list[Fitting]) -> list[Fitting]:
    ids = {each.feature.id for each in others}
    return [each for each in fittings if each.feature.id not in ids]


def _without_lapsed(was: Context, after: Sheet, packs: Packs) -> Sheet:
    """What came with a role or a tier, and is listed only for its choice of scores, goes when that does."""
    chosen = {each.name: each.feature.id for each in fittings_of(was) if each.improved}

    def unnoted(sheet: Sheet) -> set[str]:
        rest = tuple(name for name in sheet.modifications if name not in chosen)
        return {each.feature.id for each in fittings_of(at_rest(sheet.revised(modifications=rest), packs))}

    lapsed = unnoted(was.ship.sheet) - unnoted(after) if chosen else set()
    return after.revised(
        modifications=[name for name in after.modifications if chosen.get(name) not in lapsed]
    )


def _with_equipment(sheet: Sheet, held: list[Fitting], packs: Packs) -> Sheet:
    """What a new fitting `installs` is then the ship's own, and stays if that is removed."""
    at = at_rest(sheet, packs)
    holds = fittings_of(at)
    ids = {each.feature.id for each in holds}
    for each in _only_in(holds, held):
        for name in each.outfit.installs:
            if (feature := installed(at.ruleset, name)) and feature.id not in ids:
                sheet = listing(sheet, feature, packs)
    return sheet


def _weapons(sheet: Sheet, *, gained: list[Fitting], lost: list[Fitting]) -> list[Weapon]:
    gone = {fold(each.outfit.weapon.name) for each in lost if each.outfit.weapon}
    weapons = [weapon for weapon in sheet.weapons if fold(weapon.name) not in gone]
    names = {fold(weapon.name) for weapon in weapons}
    return weapons + [new for each in gained if (new := each.outfit.weapon) and fold(new.name) not in names]
