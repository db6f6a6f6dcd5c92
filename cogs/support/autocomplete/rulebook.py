"""Suggests the names that the table's rules give to things."""

from collections.abc import Iterable
from contextlib import suppress

from bot.imports import learning
from bot.imports.modifications import installable, singles
from bot.rules.combat.weapon_figures import NORMAL
from bot.rules.names import fold
from bot.rules.outfitting.deployments import every_deployment, is_taught_by, ranks_in
from bot.rules.outfitting.fitted import at_rest
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import CORE
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Category
from bot.rules.packs.wording import gain_words
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import DIFFICULTIES
from bot.tables.packs import choosing, lookup
from bot.ui.cards.ships import joined
from bot.ui.interaction import Request
from bot.ui.topics import topics
from cogs.support import options
from cogs.support.autocomplete.sheets import learned_names, readable, size_at_hand
from cogs.support.autocomplete.source import Suggest, Suggestion, among, continued, typed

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


def _offered(
    features: Iterable[Feature], ruleset: Ruleset, text: str, *, wanted_now: bool = False
) -> list[Suggestion]:
    """What the table has not chosen waits until something is typed, unless it is `wanted_now`."""
    offered = [each for each in features if wanted_now or text.strip() or not ruleset.is_carried(each)]
    wanted = fold(text)
    by_alias = [
        (alias, joined(alias, each.name))
        for each in offered
        if wanted not in fold(each.name)
        for alias in each.aliases
        if wanted in fold(alias)
    ]
    return [*_described(offered, ruleset), *by_alias]


async def modifications(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    known = sorted(installable(ruleset), key=lambda each: (each.category is not None, each.name))
    return _offered(known, ruleset, text)


def of_category(category: Category) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        ruleset = await options.rules_here(request)
        at = at_rest(Sheet(name="Ship", size=await size_at_hand(request)), ruleset.packs)
        known = sorted(singles(category, ruleset).items(), key=lambda entry: not at.meets(entry[1].requires))
        return [*((name, joined(name, gain_words(each, ruleset))) for name, each in known), "none"]

    return suggest


async def deployments(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return [
        (name, joined(name, gain_words(each, ruleset))) for name, each in every_deployment(ruleset).items()
    ]


async def feats(request: Request, text: str) -> Iterable[Suggestion]:
    """Those that the character's deployments teach come first, and then the ventures."""
    ruleset = await options.rules_for(request, typed(request, "ship"))
    names = list(await learned_names(request))
    ranks = [held.feature for held in ranks_in(names, ruleset).values()]

    def place(feat: Feature) -> tuple[bool, ...]:
        is_taught = any(is_taught_by(rank, feat) for rank in ranks)
        return feat.category is not None, not is_taught, feat.category != "venture"

    known = sorted((each for each in learning.learnable(ruleset) if each.name not in names), key=place)
    return _offered(known, ruleset, text, wanted_now=bool(ranks))


async def reactions(request: Request, text: str) -> Iterable[Suggestion]:
    """Of the book's, before anything is typed, those that the ship or the character has."""
    ruleset = await options.rules_for(request, typed(request, "ship"))
    held = set(ruleset.of_character(await learned_names(request)).named)
    with suppress(Refusal):
        held.update(ruleset.of_sheet((await readable(request)).sheet).named)
    found = reversed({each.name: each for each in reversed(learning.reactions(ruleset))}.values())
    carried = {
        clause.id for each in ruleset.everything if ruleset.is_carried(each) for clause in each.clauses
    }
    shown = (each for each in found if text.strip() or each.key in held or each.id not in carried)
    return _described(shown, ruleset)


async def pack_lists(request: Request, text: str) -> Iterable[Suggestion]:
    """What has been typed up to its last comma, and each pack that could follow."""
    found = await lookup.every_pack(request.tables, request.caller)
    lists = continued(text, (each.label for each in found if each.is_open and each.label != CORE), ",")
    return [*lists, *(() if "," in text else (choosing.NONE,))]


async def every_gambit(request: Request, text: str) -> Iterable[Suggestion]:
    return [gambit.name for gambit in (await options.rules_here(request)).gambits]


async def every_system(request: Request, text: str) -> Iterable[Suggestion]:
    return (await options.rules_here(request)).systems


async def grantable(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _offered(reversed(ruleset.features["effect"].values()), ruleset, text)


async def modes(request: Request, text: str) -> Iterable[Suggestion]:
    properties = (await options.rules_for(request)).features["property"]
    return [NORMAL, *(key for key, each in properties.items() if each.mode)]
