"""What a character learns and forgets, and which reactions they want to be asked about."""

from bot.rules.names import key_of, matches, pick, pick_word
from bot.rules.outfitting.deployments import (
    every_deployment,
    new_breaches,
    ranked,
    ranks_in,
    still_to_learn,
    total_rank,
)
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import learned
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character, ReactionSetting
from bot.rules.text import listed


def learnable(ruleset: Ruleset) -> list[Feature]:
    return [
        each for each in ruleset.on_offer if each.kind != "modification" and each.category != "deployment"
    ]


def reactions(ruleset: Ruleset) -> list[Feature]:
    return [
        each
        for each in ruleset.clauses
        if each.is_optional and each.when not in (None, "chosen", "on a shot", "played")
    ]


def feat_named(typed: str, ruleset: Ruleset) -> Feature:
    held = learned(ruleset, typed)
    known = [(each.name, each) for each in learnable(ruleset)]
    # The table's own are the likelier meant, and so the ones that a refusal names.
    own = [entry for entry in known if not ruleset.is_carried(entry[1])]
    feat = (
        held.feature
        if held
        else pick(typed, matches(typed, own) or matches(typed, known) or own or known, "feat")
    )
    if feat.kind == "modification":
        raise Refusal(f"{feat.name} is a modification, which a ship takes with /ship mod add.")
    if feat.category == "deployment":
        raise Refusal(f"{feat.name} is taken by the rank, with /crew deploy.")
    for deployment in every_deployment(ruleset).values():
        if feat.key in map(key_of, deployment.includes):
            raise Refusal(f"{feat.name} comes with rank {feat.level} of {deployment.name}: use /crew deploy.")
    return feat


def deployment_named(typed: str, ruleset: Ruleset) -> Feature:
    known = every_deployment(ruleset)
    names = [(each.name, each) for each in known.values()]
    return pick(typed, matches(typed, names) or known.items(), "deployment")


def with_feat(character: Character, feat: Feature, ruleset: Ruleset) -> Character:
    if any((held := learned(ruleset, name)) and held.feature.id == feat.id for name in character.features):
        raise Refusal(f"{character.name} has {feat.name} already.")
    return _knowing(character, (*character.features, feat.name), ruleset)


def without_feat(character: Character, typed: str, ruleset: Ruleset) -> Character:
    """It need not be in this channel's packs."""
    if not character.features:
        raise Refusal(f"{character.name} has learned nothing. /crew learn takes a feat.")
    forgotten = pick_word(typed, character.features, "learned feature")
    return _knowing(character, tuple(name for name in character.features if name != forgotten), ruleset)


def with_rank(character: Character, deployment: Feature, rank: int, ruleset: Ruleset) -> Character:
    old = [
        name
        for name, held in ranks_in(character.features, ruleset).items()
        if held.feature.id == deployment.id
    ]
    if not old and not rank:
        raise Refusal(f"{character.name} has no rank in {deployment.name} to give up.")
    others = tuple(name for name in character.features if name not in old)
    return _knowing(character, (ranked(deployment, rank), *others) if rank else others, ruleset)


def _knowing(character: Character, features: tuple[str, ...], ruleset: Ruleset) -> Character:
    """Their rank is the sum of their deployments', from the moment that one of those changes."""
    is_same = ranks_in(features, ruleset).keys() == ranks_in(character.features, ruleset).keys()
    rank = character.rank if is_same else total_rank(features, ruleset)
    return Character.model_validate(dict(character) | {"features": features, "rank": rank})


def learning_news(before: Character, after: Character, ruleset: Ruleset) -> list[str]:
    """What their ranks have brought, what those leave them to choose, and each new breach of the book."""
    had = ruleset.of_character(before.features).named
    brought = [
        each.name
        for each, _ in ruleset.of_character(after.features).held
        if each.level and not each.clause_of and each.key not in had
    ]
    lines = [f"Gains {listed(brought)}."] if brought else []
    if left := still_to_learn(after, ruleset.packs):
        lines.append(f"Still to choose with /crew learn: {listed(left)}.")
    if before.rank and not after.rank:
        lines.append("At rank 0 they add no proficiency. /crew set rank: 1 gives it back.")
    return lines + [f"⚠️ {each}" for each in new_breaches(before, after, ruleset.packs)]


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
