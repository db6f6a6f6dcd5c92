"""What a file's sheet keeps, and yet would silently do nothing, or not what its writer meant."""

from collections.abc import Iterator

from bot.imports.fittings import rare_system
from bot.imports.learning import reactions
from bot.imports.modifications import without_effect
from bot.imports.own_features import own_slips
from bot.imports.properties import BOOK_PROPERTIES
from bot.imports.spelling import MODIFIERS
from bot.rules.names import key_of, matches
from bot.rules.outfitting.fitted import Packs, at_rest
from bot.rules.packs.fittings import installed, learned, note_on, suits
from bot.rules.packs.holdings import FOR_EVERYONE
from bot.rules.packs.ruleset import Ruleset
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import ABILITIES, STANDS_FOR, modifier, score_for
from bot.rules.text import listed

_LIKELY_A_MODIFIER = 5


def sheet_report(sheet: Sheet, packs: Packs) -> tuple[str, ...]:
    ruleset = at_rest(sheet, packs).ruleset
    lines = (
        *own_slips(sheet, packs),
        *_figures(sheet),
        *_weapons(sheet, ruleset),
        *_modifications(sheet, ruleset),
        *(f"{member.name}: {words}" for member in sheet.crew for words in _crewmember(member, ruleset)),
        *_held_by_nobody(sheet, ruleset),
    )
    return tuple(dict.fromkeys(lines))


def _figures(sheet: Sheet) -> Iterator[str]:
    # Speed and Sensors set two of the scores, so only the rest show whether its writer thinks in scores.
    rest = (score for ability, score in sheet.abilities.items() if ability not in STANDS_FOR.values())
    may_be_modifiers = max(rest) <= score_for(0) and not sheet.is_plain
    for ability, score in sheet.abilities.items():
        if may_be_modifiers and score <= _LIKELY_A_MODIFIER:
            yield (
                f"{ABILITIES[ability]} {score} is read as a score, whose modifier is {modifier(score):+}. "
                f"For {score:+}, write {score_for(score)}."
            )
    if sheet.defense is not None and sheet.bonuses.get("defense"):
        yield f"Its stated Defense of {sheet.defense} is taken to include its defense bonus."
    if sheet.crew and sheet.proficiency != Sheet.model_fields["proficiency"].default:
        yield "The ship's proficiency is for a default crew. Each listed crewmember has their own."


def _weapons(sheet: Sheet, ruleset: Ruleset) -> Iterator[str]:
    for weapon in sheet.weapons:
        for word in weapon.traits:
            if word not in ruleset.features["property"] and word not in BOOK_PROPERTIES:
                yield f"{weapon.name}: no rule here is called {word}, so that property is left to the table."
        yield from (f"{weapon.name}: {words}" for words in rare_system(weapon, ruleset))
        if weapon.on_save == "none" and not weapon.save:
            yield f"{weapon.name}: it has no save, so it makes an attack roll, and on_save does nothing."


def _modifications(sheet: Sheet, ruleset: Ruleset) -> Iterator[str]:
    for name in dict.fromkeys(sheet.modifications):
        if (feature := installed(ruleset, name)) is None:
            yield without_effect(name, ruleset)
        elif feature.fits:
            suited = [
                (sheet.weapon_names[id_], id_) for id_, each in sheet.fitted.items() if suits(feature, each)
            ]
            note = "" if ruleset.named(name, for_ship=True) else note_on(name)
            if not suited:
                yield f"{name} goes on a {listed(feature.fits, 'or')} weapon, and the ship has none."
            elif note and not matches(note, suited):
                yield f"{name}: no weapon of that name can take it, so it goes on another."


def _crewmember(member: Character, ruleset: Ruleset) -> Iterator[str]:
    if unknown := [name for name in member.features if learned(ruleset, name) is None]:
        yield f"this channel's rules give no effect to {listed(unknown)}."
    if member.reactions:
        optional = {each.key for each in reactions(ruleset)}
        if unknown := [key for key in member.reactions if key not in optional]:
            yield f"no reaction here is called {listed(unknown, 'or')}, so that setting does nothing."
    for ability in ABILITIES:
        if (number := member.modifiers.get(ability, 0)) > MODIFIERS[-1]:
            yield f"{ability} is read as the modifier {number:+}. For that score, write {modifier(number)}."


def _held_by_nobody(sheet: Sheet, ruleset: Ruleset) -> Iterator[str]:
    """Of its own features, those that count only where the file names them a second time."""
    if sheet.features is None:
        return
    sources = (
        ruleset.of_sheet(sheet),
        *ruleset.of_mounts(sheet).values(),
        *(ruleset.of_weapon(weapon.numbered_traits) for weapon in sheet.weapons),
        *(ruleset.of_character(member.features) for member in sheet.crew),
    )
    named = {feature.key for holdings in sources for feature in holdings.features}
    outcomes = (
        outcome for clause in ruleset.clauses if ruleset.is_own(clause) for outcome in clause.outcomes
    )
    named |= {key_of(outcome.grant) for outcome in outcomes if outcome.grant}
    for kind, name, _ in sheet.features.entries():
        if key_of(name) not in named and kind in (*FOR_EVERYONE, "modification", "property"):
            where = "a weapon's properties" if kind == "property" else "modifications"
            yield f"Its own {name} does nothing until it is listed under {where}."
