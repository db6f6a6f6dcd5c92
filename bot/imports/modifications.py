"""Installing and removing modifications by their typed names, and saying what that did."""

import re
from collections.abc import Iterator
from typing import get_args

from bot.rules.features.context import Context
from bot.rules.features.training import training
from bot.rules.names import key_of, matches, nearest, pick, pick_word
from bot.rules.outfitting.fitted import Fitting, Packs, at_rest, fittings_of, new_in
from bot.rules.outfitting.limits import new_breaches, room_in, slot_words, slots_of
from bot.rules.outfitting.prices import price_of
from bot.rules.outfitting.refits import awaiting_scores, listing, refitted, with_scores
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import installed, note_on, suits
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Category
from bot.rules.packs.wording import gain_words, requirement_words
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.sheet import BonusOn, Sheet
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, STANDS_FOR, Ability
from bot.rules.text import MAX_NAME, clip, listed, sentence

SINGLE: tuple[Category, ...] = ("role", "reactor", "coupling")
"""A ship has one of each, so a file and /ship create have a key for it."""

_NEWS = 950


def installable(ruleset: Ruleset) -> list[Feature]:
    return [each for each in ruleset.on_offer if each.kind != "feat"]


def singles(category: Category, ruleset: Ruleset) -> dict[str, Feature]:
    """By what each is called for short. A role's specialization and mastery are not among them."""
    found = (each for each in installable(ruleset) if each.category == category and not each.level)
    return {each.name.removeprefix("Role: "): each for each in found}


def single_named(category: Category, typed: str, ruleset: Ruleset) -> Feature:
    """By any of its names, or the start of one, as in 'fuel cell'."""
    known = singles(category, ruleset)
    names = [
        *known.items(),
        *((name, each) for each in known.values() for name in (each.name, *each.aliases)),
    ]
    exact = (each for name, each in names if key_of(name) == key_of(typed))
    return next(exact, None) or pick(typed, matches(typed, names) or known.items(), category)


def with_single(sheet: Sheet, category: Category, typed: str, packs: Packs) -> Sheet:
    """With this role, reactor or coupling in place of its own, or with `none`."""
    at = at_rest(sheet, packs)
    ids = {each.id for each in singles(category, at.ruleset).values()}
    own = [each for each in fittings_of(at) if each.name and each.feature.id in ids]
    if key_of(typed) == "none":
        names = {each.name for each in own}
        after = sheet.revised(modifications=[name for name in sheet.modifications if name not in names])
    else:
        after = listing(sheet, single_named(category, typed, at.ruleset), packs)
    return refitted(sheet, after, packs)


def _scores(typed: str) -> list[Ability]:
    names = [*((name, ability) for ability, name in ABILITIES.items()), *STANDS_FOR.items()]
    return [pick(word, names, "score") for word in re.findall(r"[^\W\d]+", typed) if word.lower() != "and"]


def _on_weapon(feature: Feature, sheet: Sheet, typed: str) -> str:
    suited = [sheet.weapon_names[id_] for id_, weapon in sheet.fitted.items() if suits(feature, weapon)]
    is_suited = matches(typed, ((each, each) for each in suited))
    weapon = pick_word(typed, suited if is_suited else sheet.weapon_names.values(), "weapon")
    if weapon not in suited:
        raise Refusal(f"{feature.name} goes on a {listed(feature.fits, 'or')} weapon, and {weapon} is none.")
    return weapon


def with_modification(
    sheet: Sheet, typed: str, packs: Packs, *, weapon: str | None = None, scores: str | None = None
) -> Sheet:
    """One that the rules do not know is kept on the sheet all the same."""
    ruleset = at_rest(sheet, packs).ruleset
    if (feature := installed(ruleset, typed)) is None:
        refuse_unused(f"{typed} has no rules here, so it", weapon=weapon, scores=scores)
        return refitted(sheet, sheet.revised(modifications=(*sheet.modifications, typed)), packs)
    if feature.kind == "feat":
        raise Refusal(f"{feature.name} is a feat, which a character takes with /crew learn.")
    note = "" if ruleset.named(typed, for_ship=True) else note_on(typed)
    if not feature.fits:
        refuse_unused(f"{feature.name} is for the whole ship, so it", weapon=weapon)
    elif weapon or note:
        note = _on_weapon(feature, sheet, weapon or note)
    if feature.outfit and feature.outfit.improves:
        scores, note = scores or note, ""
    room = MAX_NAME - len(f"{feature.name} ()")
    after = listing(sheet, feature, packs, f"{feature.name} ({note[:room]})" if note else "")
    chosen, awaiting = _scores(scores or ""), awaiting_scores(sheet, after, packs)
    if not awaiting:
        refuse_unused(f"{feature.name} leaves no score to choose, so it", scores=scores)
    for fitting in awaiting:
        count = len(chosen) if fitting is awaiting[-1] else len(fitting.outfit.improves)
        after, chosen = with_scores(after, fitting, chosen[:count]), chosen[count:]
    return refitted(sheet, after, packs)


def without_modification(sheet: Sheet, typed: str, packs: Packs) -> Sheet:
    at, kept = at_rest(sheet, packs), list(sheet.modifications)
    feature = installed(at.ruleset, typed)
    same = [each for each in fittings_of(at) if feature and each.feature.id == feature.id]
    if same and not same[0].name:
        raise Refusal(
            f"{same[0].feature.name} comes with {sheet.name}'s role or another fitting, and goes with it."
        )
    found = [name for name in kept if key_of(name) == key_of(typed)]
    found += [each.name for each in reversed(same) if not note_on(typed)]
    kept.remove(found[0] if found else pick_word(typed, kept, "modification"))
    return refitted(sheet, sheet.revised(modifications=kept), packs)


def _effect(at: Context, feature: Feature) -> str:
    equipped = [skill for each in feature.modifiers if each.equips for skill in SKILLS if skill in each.on]
    plain = at_rest(at.ship.sheet.revised(crew=()), at.encounter.packs)
    levels = ", and ".join(f"{skill.title()}, which is now {training(plain, skill)}" for skill in equipped)
    if levels and feature.only_equips:
        return f"{feature.name} equips {levels}."
    words = f"{feature.name}: {gain_words(feature, at.ruleset)}."
    return f"{words} It equips {levels}." if levels else words


def _terms(at: Context, feature: Feature) -> str:
    slots, price = slots_of(feature), price_of(feature, at.ship.sheet)
    needs = listed(requirement_words(need, at.ruleset) for need in feature.requires)
    terms = [
        feature.category and sentence(feature.category),
        feature.grade and f"grade {feature.grade}",
        slots and slot_words(slots),
        price and f"{price:,} cr",
        needs and f"needs {needs}",
        feature.handled,
    ]
    return " · ".join(str(term) for term in terms if term)


def _figure_changes(before: Sheet, after: Sheet) -> Iterator[str]:
    def figures(sheet: Sheet) -> dict[str, object]:
        return {
            **{name: sheet.abilities[ability] for ability, name in ABILITIES.items()},
            "Hull": sheet.max_hull,
            "shields": sheet.max_shields,
            "Defense": sheet.base_defense,
            "armor": sheet.armor,
            "shield": sheet.shield,
            "proficiency": sheet.proficiency,
            "weapons": len(sheet.weapons),
        }

    old = figures(before)
    return (f"{name} {old[name]} → {new}" for name, new in figures(after).items() if new != old[name])


def stands_for(feature: Feature, bonus: BonusOn) -> bool:
    """It changes the rolls or the figure that this flat bonus of a sheet does."""
    tags = {bonus, *{"attack": ["attack roll"]}.get(bonus, ["save"] if bonus.endswith(" save") else [])}
    modifiers = (each for clause in feature.clauses for each in clause.modifiers if not each.equips)
    return any(not tags.isdisjoint(each.on) and bonus not in each.but for each in modifiers)


def _left_to_the_user(after: Sheet, *, gained: list[Fitting], lost: list[Fitting]) -> Iterator[str]:
    kept = {each.feature.id for each in gained} & {each.feature.id for each in lost}
    for each in (each for each in gained if each.feature.id not in kept):
        if each.lacks_a_choice:
            yield f"{each.feature.name} changes scores of your choice: name it in /ship mod add, with scores."
        for on in (on for on in get_args(BonusOn) if on in after.bonuses and stands_for(each.feature, on)):
            yield f"If its flat {on} bonus stood for {each.feature.name}, take that off with /ship bonus."
    for each in lost:
        if each.lacks_a_choice and each.feature.id not in kept:
            yield f"It is not noted which scores {each.feature.name} changed. Set them with /ship edit."


def warnings(before: Sheet, after: Sheet, packs: Packs) -> list[str]:
    """Each new breach of the book, and what the change leaves for the user to settle."""
    was, now = at_rest(before, packs), at_rest(after, packs)
    held, holds = fittings_of(was), fittings_of(now)
    unsettled = _left_to_the_user(after, gained=new_in(holds, held), lost=new_in(held, holds))
    return [f"⚠️ {each}" for each in (*new_breaches(was, now), *unsettled)]


def change_lines(before: Sheet, after: Sheet, packs: Packs) -> list[str]:
    """What came and went, the figures that moved, and the warnings."""
    was, now = at_rest(before, packs), at_rest(after, packs)
    held, holds = fittings_of(was), fittings_of(now)
    gained, lost = new_in(holds, held), new_in(held, holds)
    lines = [
        f"{verb} {'; '.join(each.name or each.feature.name for each in fittings)}."
        for verb, fittings in (("Gains", gained), ("Loses", lost))
        if fittings
    ]
    if figures := " · ".join(_figure_changes(before, after)):
        lines.append(sentence(figures))
    if (room := room_in(now)) != room_in(was):
        lines.append(sentence(" · ".join(map(str, room))))
    return lines + warnings(before, after, packs)


def refit_news(before: Sheet, after: Sheet, packs: Packs) -> str:
    """Nothing where the ship holds what it did."""
    held, holds = fittings_of(at_rest(before, packs)), fittings_of(at_rest(after, packs))
    is_changed = new_in(holds, held) or new_in(held, holds)
    return clip("\n".join(change_lines(before, after, packs)), _NEWS) if is_changed else ""


def without_effect(name: str, ruleset: Ruleset) -> str:
    [near] = nearest(name, (each.name for each in installable(ruleset)), limit=1) or ["none"]
    return (
        f"{name} is on the sheet, but this channel's rules give it no effect. The nearest that has one "
        f"is {near}, and /ship equip sets any skill directly."
    )


def installation_news(before: Sheet, after: Sheet, typed: str, packs: Packs) -> str:
    at = at_rest(after, packs)
    if (feature := installed(at.ruleset, typed)) is None:
        return without_effect(typed, at.ruleset)
    changes = [line for line in change_lines(before, after, packs) if line != f"Gains {feature.name}."]
    terms = [_terms(at, feature)] if feature.category else []
    return clip("\n".join([clip(_effect(at, feature), _NEWS // 3), *terms, *changes]), _NEWS)
