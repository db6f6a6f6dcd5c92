"""A character's ranks in deployments, and what those let them learn."""

from collections.abc import Iterable, Iterator

from bot.rules.features.context import Context
from bot.rules.outfitting.fitted import Packs, at_rest
from bot.rules.outfitting.limits import unmet
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import learned
from bot.rules.packs.holdings import Held
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Category
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.text import counted

TOP_RANK = 5

_NOUNS: dict[Category, tuple[str, str]] = {
    "technique": ("technique", ""),
    "style": ("gunning style", ""),
    "mastery": ("gunning mastery", "gunning masteries"),
    "venture": ("venture", ""),
}


def every_deployment(ruleset: Ruleset) -> dict[str, Feature]:
    """By what one is called for short, as in Gunner."""
    found = (each for each in ruleset.takeable.values() if each.category == "deployment")
    return {each.name.removesuffix(" Deployment"): each for each in found}


def ranks_in(names: Iterable[str], ruleset: Ruleset) -> dict[str, Held]:
    """The deployments among what a character has learned, by the names that they have there."""
    found = ((name, learned(ruleset, name)) for name in names)
    return {name: held for name, held in found if held and held.feature.category == "deployment"}


def total_rank(names: Iterable[str], ruleset: Ruleset) -> int:
    return sum(held.n for held in ranks_in(names, ruleset).values())


def ranked(deployment: Feature, rank: int) -> str:
    """As it stands among what a character has learned."""
    return f"{deployment.name} {rank}"


def is_taught_by(deployment: Feature, feat: Feature) -> bool:
    return any(figure.key == deployment.key for need in feat.requires for figure in need.condition.figures)


def _alone(character: Character, packs: Packs) -> Context:
    pilot = character.model_copy(update={"seat": "pilot"})
    at = at_rest(Sheet(name="Ship", crew=(pilot,)), packs)
    return at.by(at.ship.pilot)


def _allowed(at: Context, held: Iterable[Held], category: Category) -> int:
    return sum(at.with_n(n).number(feature.allows.get(category, "0")) for feature, n in held)


def _feats(character: Character, ruleset: Ruleset) -> list[Feature]:
    return [held.feature for name in character.features if (held := learned(ruleset, name))]


def _counts(character: Character, packs: Packs) -> Iterator[tuple[str, str, int, int]]:
    """For each kind of feat, its noun and plural, how many they know and how many their ranks allow."""
    at = _alone(character, packs)
    held, feats = at.ruleset.of_character(character.features).held, _feats(character, at.ruleset)
    for category, (noun, plural) in _NOUNS.items():
        yield noun, plural, sum(each.category == category for each in feats), _allowed(at, held, category)


def still_to_learn(character: Character, packs: Packs) -> list[str]:
    counts = _counts(character, packs)
    return [counted(most - known, noun, plural) for noun, plural, known, most in counts if known < most]


def open_choices(character: Character, ruleset: Ruleset) -> dict[str, list[Feature]]:
    """By what they have still to choose, the feats whose prerequisites they meet."""
    packs = ruleset.packs
    at = _alone(character, packs)
    known = {each.id for each in _feats(character, at.ruleset)}
    return {
        counted(most - count, noun, plural): [
            each
            for each in ruleset.on_offer
            if each.category == category and each.id not in known and at.meets(each.requires)
        ]
        for category, (noun, plural, count, most) in zip(_NOUNS, _counts(character, packs), strict=True)
        if count < most
    }


def _breaches(character: Character, packs: Packs) -> Iterator[str]:
    at = _alone(character, packs)
    feats, counts = _feats(character, at.ruleset), list(_counts(character, packs))
    for feat in feats:
        yield from unmet(at, feat)
    ranks = ranks_in(character.features, at.ruleset).values()
    for held in ranks if len(ranks) > 1 else ():
        known = sum(each.category == "technique" and is_taught_by(held.feature, each) for each in feats)
        counts.append((f"{held.feature.name} technique", "", known, _allowed(at, [held], "technique")))
    for noun, plural, known, most in counts:
        if known > most:
            yield f"{character.name} knows {counted(known, noun, plural)}, and their ranks allow {most}."


def new_breaches(before: Character, after: Character, packs: Packs) -> list[str]:
    known = set(_breaches(before, packs))
    return [each for each in _breaches(after, packs) if each not in known]
