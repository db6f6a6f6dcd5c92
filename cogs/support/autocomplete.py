"""Autocomplete. It is asked by anyone and guarded by nothing, so it reads only what the user may see."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from bot.imports.catalogue import weapon_names
from bot.rules import gm_moves
from bot.rules.combat.shots import EXTRA_DICE
from bot.rules.combat.targets import allies_of
from bot.rules.combat.weapon_figures import NORMAL
from bot.rules.features.model import Feature
from bot.rules.features.ruleset import Ruleset, core_rules
from bot.rules.features.wording import gain_words, need_words
from bot.rules.names import key_of
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.round.actions import FREE_ACTIONS, STOP_HIDING, Action
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import DIFFICULTIES
from bot.rules.visibility.view import View
from bot.store import encounters
from bot.tables.ships import access, crews, editing, lookup
from bot.tables.ships.lookup import FoundShip, Where
from bot.ui import offers
from bot.ui.cards.rules import topics
from bot.ui.cards.ships import is_out, joined
from bot.ui.interaction import Request
from bot.ui.reply import MENU_SIZE
from cogs.support import options

Suggestion = str | tuple[str, str]
"""A value, or a value and its label."""
Suggest = Callable[[Request, str], Awaitable[Iterable[Suggestion]]]

HISTORY = 1_000


def among(values: Callable[[], Iterable[Suggestion]]) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return values()

    return suggest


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


def ships(*where: Where) -> Suggest:
    async def suggest(request: Request, text: str) -> Iterable[Suggestion]:
        return [
            name
            for name, _ in await lookup.candidates(request.tables, request.caller, where, text, MENU_SIZE)
        ]

    return suggest


def _filled(request: Request, option: str) -> str | None:
    return getattr(request.interaction.namespace, option) or None


async def _acting(request: Request) -> tuple[View, int]:
    table = await request.table()
    return table.view(request.user), options.ship(table, request.user, _filled(request, "ship"))


async def _readable(request: Request) -> FoundShip:
    return await access.find_readable(request.tables, request.caller, _filled(request, "ship"))


def _target(request: Request, view: View, ship: int) -> int | None:
    if text := _filled(request, "target"):
        return options.participant(view, text)
    return view.target_of(ship)


def _labelled(offered: Iterable[offers.Offer]) -> list[Suggestion]:
    return [(offer.name, f"{offer.label} · {offer.detail}") for offer in offered]


async def removable(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    scenery = [thing.name for things in (view.obstacles, view.objectives) for thing in things.values()]
    return [
        *(ship.name for ship in view.sightings() if ship.status != "removed"),
        *scenery,
    ]


async def participants(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    return [
        *(ship.name for ship in view.sightings() if not is_out(ship)),
        *(rock.name for rock in view.obstacles.values()),
    ]


async def marks(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return [each.name for each in view.marks(ship)]


async def targets(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return [(seen.name, joined(seen.name, seen.hull)) for seen in map(view.sighting, view.attackable(ship))]


async def critical_answers(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    question = view.question()
    target = question.about if question and question.kind == "critical" else _target(request, view, ship)
    return [
        (EXTRA_DICE, "damage: roll the dice twice"),
        *(view.sighting(target).all_systems if target else ()),
    ]


async def systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return view.sighting(ship).all_systems


async def objectives(request: Request, text: str) -> Iterable[Suggestion]:
    return [goal.name for goal in (await request.table()).view(request.user).objectives.values()]


async def sides(request: Request, text: str) -> Iterable[Suggestion]:
    view = (await request.table()).view(request.user)
    return dict.fromkeys((ALLIES, ENEMIES, *(ship.side for ship in view.sightings())))


async def crew(request: Request, text: str) -> Iterable[Suggestion]:
    return [
        (member.name, f"{member.name} ({member.seat})") for member in crews.crew_of(await _readable(request))
    ]


async def weapons(request: Request, text: str) -> Iterable[Suggestion]:
    return (await _readable(request)).sheet.weapon_names.values()


async def catalogue(request: Request, text: str) -> Iterable[Suggestion]:
    try:
        return weapon_names((await _readable(request)).sheet.size)
    except Refusal:
        # The ship option comes later in the command, and may not be filled in yet.
        return weapon_names("medium")


async def installed(request: Request, text: str) -> Iterable[Suggestion]:
    return dict.fromkeys((await _readable(request)).sheet.modifications)


async def deleted_ships(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await editing.restorable(request.tables, request.caller)]


async def past_encounters(request: Request) -> list[tuple[str, int]]:
    rows = await encounters.in_channel(request.tables.database, request.channel, HISTORY)
    return [(f"{row.name} #{row.id}", row.id) for row in rows]


async def history(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await past_encounters(request)]


async def rule_topics(request: Request, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in topics(await options.rules_for(request))]


def _described(features: Iterable[Feature], ruleset: Ruleset) -> list[Suggestion]:
    return [(each.name, joined(each.name, gain_words(each, ruleset))) for each in features]


async def modifications(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _described((each for each in reversed(ruleset.takeable.values()) if each.kind != "feat"), ruleset)


async def feats(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _described((each for each in ruleset.takeable.values() if each.kind != "modification"), ruleset)


async def every_gambit(request: Request, text: str) -> Iterable[Suggestion]:
    return [gambit.name for gambit in (await options.rules_here(request)).gambits]


async def every_system(request: Request, text: str) -> Iterable[Suggestion]:
    return (await options.rules_here(request)).systems


async def grantable(request: Request, text: str) -> Iterable[Suggestion]:
    ruleset = await options.rules_here(request)
    return _described(reversed(ruleset.features["effect"].values()), ruleset)


async def planned_gambits(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    ruleset = view.ruleset(ship)
    return [
        (
            name,
            joined(
                name,
                gain_words(gambit, ruleset),
                *(f"needs {need_words(need)}" for need in gambit.needs if not need.why),
            ),
        )
        if gambit
        else name
        for name, _, gambit in view.gambits(ship)
    ]


async def gambits(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return (
        _labelled(offers.gambits(view, ship))
        if view.phase == "tactical"
        else await planned_gambits(request, text)
    )


def _by_feature(offered: Iterable[offers.Offer]) -> list[Suggestion]:
    """Targets have an option of their own here, so each feature is listed once, under its own name."""
    first: dict[str, str] = {}
    for offer in offered:
        if isinstance(offer.move, Action):
            first.setdefault(
                offer.move.name, f"{offer.label.replace(offer.name, offer.move.name, 1)} · {offer.detail}"
            )
    return list(first.items())


async def actions(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    if (at := view.context(id_)) is None:
        return [action.name for action in view.ruleset().features["action"].values() if not action.is_private]
    free = [
        name
        for name in FREE_ACTIONS
        if name != STOP_HIDING and not view.preview(id_, Action(id_, name)).refusal
    ]
    return [*free, *_by_feature(offers.actions(view, at, _foe(request, view, id_)))]


async def features(request: Request, text: str) -> Iterable[Suggestion]:
    """Those that not every table has come first."""
    view, id_ = await _acting(request)
    if (at := view.context(id_)) is None or view.phase != "turns":
        return await gambits(request, text)
    target, usual = _foe(request, view, id_), core_rules().features["action"]
    offered = [*offers.added_to_shots(view, at, target), *offers.actions(view, at, target)]
    return _by_feature(
        sorted(offered, key=lambda offer: (offer.locked, key_of(getattr(offer.move, "name", "")) in usual))
    )


def _foe(request: Request, view: View, ship: int) -> int | None:
    """The target option may name an ally or a system too."""
    with suppress(Refusal):
        if (target := _target(request, view, ship)) in view.attackable(ship):
            return target
    return view.target_of(ship)


async def aims(request: Request, text: str) -> Iterable[Suggestion]:
    """What the feature that has been filled in can be aimed at."""
    view, id_ = await _acting(request)
    at, wanted = view.context(id_), key_of(_filled(request, "name") or "")
    aim = next((each.target for each in at.held("chosen") if each.key == wanted), None) if at else None
    if at and aim == "ally":
        return [ally.name for ally in allies_of(at.encounter, at.ship)]
    if aim in ("system", "objective"):
        return await (systems if aim == "system" else objectives)(request, text)
    return await targets(request, text)


async def added_to_shots(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    at = view.context(id_)
    return _labelled(offers.added_to_shots(view, at, _target(request, view, id_))) if at else []


async def modes(request: Request, text: str) -> Iterable[Suggestion]:
    properties = (await options.rules_for(request)).features["property"]
    return [NORMAL, *(key for key, each in properties.items() if each.mode)]


async def shots(request: Request, text: str) -> Iterable[Suggestion]:
    if not await request.tables.running(request.channel):
        return ["all", *await weapons(request, text)]
    view, id_ = await _acting(request)
    at = view.context(id_)
    return ["all", *(_labelled(offers.shots(view, at, _target(request, view, id_))) if at else ())]


async def called_systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    at, target = view.context(id_), _target(request, view, id_)
    return _labelled(offers.called_shots(view, at, view.sighting(target))) if at and target else []


async def effects(request: Request, text: str) -> Iterable[Suggestion]:
    table, named = await request.table(), _filled(request, "ship")
    view = table.view(request.user)
    held = view.effects(options.ship(table, request.user, named)) if named else view.effects(None)
    return dict.fromkeys(effect.name for effect in held)


async def settable(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    return gm_moves.settable(at) if (at := view.context(id_)) else []
