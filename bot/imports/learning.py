"""What a character learns and forgets, and which reactions they want to be asked about."""

from bot.rules.names import key_of, matches, pick, pick_word
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character, ReactionSetting


def learnable(ruleset: Ruleset) -> list[Feature]:
    return [each for each in ruleset.takeable.values() if each.kind != "modification"]


def reactions(ruleset: Ruleset) -> list[Feature]:
    return [
        each
        for each in ruleset.clauses
        if each.is_optional and each.when not in (None, "chosen", "on a shot", "played")
    ]


def feat_named(typed: str, ruleset: Ruleset) -> Feature:
    if (feature := ruleset.named(typed, for_ship=False)) and feature.kind == "modification":
        raise Refusal(f"{feature.name} is a modification, which a ship takes with /ship mod add.")
    return feature or pick(typed, ((each.name, each) for each in learnable(ruleset)), "feat")


def features_with(character: Character, feat: Feature) -> tuple[str, ...]:
    if feat.key in map(key_of, character.features):
        raise Refusal(f"{character.name} has {feat.name} already.")
    return *character.features, feat.name


def features_without(character: Character, typed: str) -> tuple[str, ...]:
    """It need not be in this channel's packs."""
    if not character.features:
        raise Refusal(f"{character.name} has learned nothing. /crew learn takes a feat.")
    forgotten = pick_word(typed, character.features, "learned feature")
    return tuple(name for name in character.features if name != forgotten)


def reactions_with(
    character: Character, typed: str, setting: ReactionSetting, ruleset: Ruleset
) -> dict[str, ReactionSetting]:
    """A setting can be cleared even where its reaction is not in play."""
    known = [(each.name, each.key) for each in reactions(ruleset)]
    if not matches(typed, known):
        known += [(key, key) for key in character.reactions]
    key = pick(typed, known, "reaction")
    others = {other: kept for other, kept in character.reactions.items() if other != key}
    return others if setting == "auto" else others | {key: setting}
