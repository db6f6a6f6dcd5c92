"""Autocomplete. It is asked by anyone and guarded by nothing, so it reads only what the user may see."""

from collections.abc import Awaitable, Callable, Iterable

from bot.imports.catalogue import weapon_names
from bot.rules.combat.shots import EXTRA_DICE
from bot.rules.features.actions import ACTIONS
from bot.rules.features.attempts import FREE_ACTIONS, Action
from bot.rules.features.gambits import GAMBITS
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.round.gambit_phase import PASS
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import DIFFICULTIES
from bot.rules.visibility.view import View
from bot.store import encounters
from bot.tables.ships import access, crews, editing, lookup
from bot.tables.ships.lookup import FoundShip, Where
from bot.ui import offers
from bot.ui.cards.help import topics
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
rule_topics = among(lambda: [name for name, _ in topics()])
modifications = among(lambda: [name for rule in SKILLS.values() for name in (*rule.proficient, *rule.expert)])
planned_gambits = among(
    lambda: [
        *(
            (name, joined(name, rule.gain, "needs Crosshairs" if rule.needs_crosshairs else None))
            for name, rule in GAMBITS.items()
        ),
        PASS,
    ]
)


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
    targets, mark = view.attackable(ship), view.sighting(ship).mark
    return mark if mark in targets else targets[0] if targets else None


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
    return map(view.name, view.markable(ship))


async def targets(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return [(seen.name, joined(seen.name, seen.hull)) for seen in map(view.sighting, view.attackable(ship))]


async def gambits(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return (
        _labelled(offers.gambits(view, ship))
        if view.phase == "tactical"
        else await planned_gambits(request, text)
    )


async def actions(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    free = [name for name in FREE_ACTIONS if not view.preview(id_, Action(id_, name)).refusal]
    if (ship := view.known(id_)) is None:
        return list(ACTIONS)
    offered = offers.actions(view, ship, _target(request, view, id_))
    # Systems and objectives have options of their own here, so each action is listed once.
    first = {offer.move.name: offer for offer in reversed(offered) if isinstance(offer.move, Action)}
    return [
        *free,
        *(
            (name, f"{offer.label} · {offer.detail}")
            for name, offer in reversed(first.items())
            if name in ACTIONS
        ),
    ]


async def shots(request: Request, text: str) -> Iterable[Suggestion]:
    if not await request.tables.running(request.channel):
        return ["all", *await weapons(request, text)]
    view, id_ = await _acting(request)
    ship = view.known(id_)
    return ["all", *(_labelled(offers.shots(view, ship, _target(request, view, id_))) if ship else ())]


async def called_systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    ship, target = view.known(id_), _target(request, view, id_)
    return _labelled(offers.called_shots(view, ship, view.sighting(target))) if ship and target else []


async def critical_answers(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    question = view.question()
    target = question[1] if question and question[2] else _target(request, view, ship)
    return [
        (EXTRA_DICE, "damage: roll the dice twice"),
        *(view.sighting(target).all_systems if target else ()),
    ]


async def systems(request: Request, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(request)
    return view.sighting(ship).all_systems


async def effects(request: Request, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(request)
    ship = view.known(id_)
    return dict.fromkeys(effect.name for effect in ship.effects) if ship else []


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
    return (await _readable(request)).sheet.weapon_names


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
