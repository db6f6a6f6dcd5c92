"""Suggests what a ship can do now, and to whom."""

from collections.abc import Iterable
from contextlib import suppress

from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.targets import allies_of
from bot.rules.names import fold, key_of, matches
from bot.rules.packs.ruleset import core_rules
from bot.rules.packs.wording import gain_words, need_words
from bot.rules.refusal import Refusal
from bot.rules.round.actions import FREE_ACTIONS, STOP_HIDING, Action
from bot.rules.visibility.view import View
from bot.ui import offers
from bot.ui.cards.ships import is_out, joined
from bot.ui.interaction import Request
from bot.ui.reply import MENU_SIZE
from cogs.support.autocomplete.scene import objectives, systems
from cogs.support.autocomplete.sheets import weapons
from cogs.support.autocomplete.source import Suggestion, acting, aimed_at, continued, typed


def _labelled(offered: list[offers.Offer], text: str, names: list[str] | None = None) -> list[Suggestion]:
    """Of more than can be shown, only those that will be have their odds worked out."""
    if names is None:
        offered = offers.open_first(offered)
    names = names or [offer.name for offer in offered]
    shown = [name for name in names if len(names) <= MENU_SIZE or fold(text) in fold(name)][:MENU_SIZE]
    return [
        (name, " · ".join(offer.words).replace(offer.name, name, 1)) if name in shown else name
        for name, offer in zip(names, offered, strict=True)
    ]


async def marks(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await acting(request)
    return [each.name for each in view.marks(ship)]


async def targets(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await acting(request)
    if "," in text and not matches(text, view.names()):
        others = (seen.name for seen in view.sightings() if seen.id != ship and not is_out(seen))
        return continued(text, others, ",")
    return [(seen.name, joined(seen.name, seen.hull)) for seen in map(view.sighting, view.attackable(ship))]


async def critical_answers(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await acting(request)
    question = view.question()
    target = question.about if question and question.kind == "critical" else aimed_at(request, view, ship)
    return [
        (EXTRA_DICE, "damage: roll the dice twice"),
        *(view.sighting(target).all_systems if target else ()),
    ]


async def planned_gambits(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await acting(request)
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
    view, ship = await acting(request)
    return (
        _labelled(offers.gambits(view, ship), text)
        if view.phase == "tactical"
        else await planned_gambits(request, text)
    )


def _by_feature(offered: list[offers.Offer], text: str) -> list[Suggestion]:
    """Targets have an option of their own here, so each feature is listed once, under its own name."""
    first: dict[str, offers.Offer] = {}
    for offer in offers.open_first(offered):
        if isinstance(offer.move, Action):
            first.setdefault(offer.move.name, offer)
    return _labelled(list(first.values()), text, list(first))


async def actions(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await acting(request)
    if (at := view.context(id_)) is None:
        return [action.name for action in view.ruleset().features["action"].values() if not action.is_private]
    free = [
        name
        for name in FREE_ACTIONS
        if name != STOP_HIDING and not view.preview(id_, Action(id_, name)).refusal
    ]
    return [*free, *_by_feature(offers.actions(view, at, _foe(request, view, id_)), text)]


async def features(request: Request, text: str) -> Iterable[Suggestion]:
    """Those that not every table has come first."""
    view, id_ = await acting(request)
    if (at := view.context(id_)) is None or view.phase not in ("turns", "between"):
        return await gambits(request, text)
    target, usual = _foe(request, view, id_), core_rules().features["action"]
    offered = [*offers.added_to_shots(view, at, target), *offers.actions(view, at, target)]
    return _by_feature(
        sorted(offered, key=lambda offer: (offer.locked, key_of(getattr(offer.move, "name", "")) in usual)),
        text,
    )


def _foe(request: Request, view: View, ship: int) -> int | None:
    """The target option may name an ally or a system too."""
    with suppress(Refusal):
        if (target := aimed_at(request, view, ship)) in view.attackable(ship):
            return target
    return view.target_of(ship)


async def aims(request: Request, text: str) -> Iterable[Suggestion]:
    """What the feature that has been filled in can be aimed at."""
    view, id_ = await acting(request)
    at, wanted = view.context(id_), key_of(typed(request, "name") or "")
    aim = next((each.target for each in at.held("chosen") if each.key == wanted), None) if at else None
    if at and aim == "ally":
        return [ally.name for ally in allies_of(at.encounter, at.ship)]
    if aim in ("system", "objective"):
        return await (systems if aim == "system" else objectives)(request, text)
    return await targets(request, text)


async def added_to_shots(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await acting(request)
    at = view.context(id_)
    offered = offers.added_to_shots(view, at, aimed_at(request, view, id_)) if at else []
    return (
        continued(text, (offer.name for offer in offered), "+") if "+" in text else _labelled(offered, text)
    )


async def shots(request: Request, text: str) -> Iterable[Suggestion]:
    if not await request.tables.running(request.channel):
        return ["all", *await weapons(request, text)]
    view, id_ = await acting(request)
    at = view.context(id_)
    return ["all", *(_labelled(offers.shots(view, at, aimed_at(request, view, id_)), text) if at else ())]


async def called_systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await acting(request)
    at, target = view.context(id_), aimed_at(request, view, id_)
    return _labelled(offers.called_shots(view, at, view.sighting(target)), text) if at and target else []
