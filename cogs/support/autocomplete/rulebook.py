"""Suggests the names that the table's rules give to things."""

from collections.abc import Iterable

from bot.imports import learning
from bot.rules.combat.weapon_figures import NORMAL
from bot.rules.names import fold
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import CORE
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.wording import gain_words
from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import DIFFICULTIES
from bot.tables.packs import choosing, lookup
from bot.ui.cards.rules import topics
from bot.ui.cards.ships import joined
from bot.ui.interaction import Request
from cogs.support import labels, options
from cogs.support.autocomplete.source import Suggestion, among

checks = among(lambda: [label for name, label in ROLL_LABELS.items() if not name.endswith("save")])

saves = among(
    lambda: [
        *(label.removesuffix(" save") for name, label in ROLL_LABELS.items() if "save" in name),
        "Dexterity",
    ]
)

rolls = among(ROLL_LABELS.values)

skills = among(lambda: map(str.title, SKILLS))

difficulties = among(lambda: [(name, f"{name} ({dc})") for name, dc in DIFFICULTIES.items()])


async def rule_topics(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in topics(await options.rules_for(request))]


def _described(features: Iterable[Feature], ruleset: Ruleset) -> list[Suggestion]:
    return [(each.name, joined(each.name, gain_words(each, ruleset))) for each in features]


async def modifications(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _described((each for each in reversed(ruleset.takeable.values()) if each.kind != "feat"), ruleset)


async def feats(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_for(request, request.interaction.namespace.ship)
    return _described(learning.learnable(ruleset), ruleset)


async def reactions(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_for(request, request.interaction.namespace.ship)
    return _described(learning.reactions(ruleset), ruleset)


async def pack_lists(request: Request, text: str) -> Iterable[Suggestion]:
    """What has been typed up to its last comma, and each pack that could follow."""
    head, comma, tail = text.rpartition(",")
    start, named = text.removesuffix(tail.lstrip()), {CORE, *map(fold, head.split(","))}
    found = await lookup.every_pack(request.tables, request.caller)
    lists = [start + each.label for each in found if each.is_open and fold(each.label) not in named]
    return [*(each for each in lists if len(each) <= labels.MAX_LABEL), *(() if comma else (choosing.NONE,))]


async def every_gambit(request: Request, text: str) -> Iterable[Suggestion]:
    return [gambit.name for gambit in (await options.rules_here(request)).gambits]


async def every_system(request: Request, text: str) -> Iterable[Suggestion]:
    return (await options.rules_here(request)).systems


async def grantable(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _described(reversed(ruleset.features["effect"].values()), ruleset)


async def modes(request: Request, text: str) -> Iterable[Suggestion]:
    properties = (await options.rules_for(request)).features["property"]
    return [NORMAL, *(key for key, each in properties.items() if each.mode)]
