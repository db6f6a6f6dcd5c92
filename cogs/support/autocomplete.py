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
from bot.tables.ships.lookup import Berth, Where
from bot.ui import offers
from bot.ui.cards.help import topics
from bot.ui.cards.ships import is_out, joined
from bot.ui.interaction import Visit
from bot.ui.reply import MENU_SIZE
from cogs.support import options

Suggestion = str | tuple[str, str]
"""A value, or a value and its label."""
Suggest = Callable[[Visit, str], Awaitable[Iterable[Suggestion]]]

HISTORY = 1_000


def among(values: Callable[[], Iterable[Suggestion]]) -> Suggest:
    async def suggest(visit: Visit, text: str) -> Iterable[Suggestion]:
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
    async def suggest(visit: Visit, text: str) -> Iterable[Suggestion]:
        return [
            name for name, _ in await lookup.candidates(visit.tables, visit.caller, where, text, MENU_SIZE)
        ]

    return suggest


def _filled(visit: Visit, option: str) -> str | None:
    return getattr(visit.interaction.namespace, option) or None


async def _acting(visit: Visit) -> tuple[View, int]:
    table = await visit.table()
    return table.view(visit.user), options.ship(table, visit.user, _filled(visit, "ship"))


async def _readable(visit: Visit) -> Berth:
    return await access.find_readable(visit.tables, visit.caller, _filled(visit, "ship"))


def _target(visit: Visit, view: View, ship: int) -> int | None:
    if text := _filled(visit, "target"):
        return options.participant(view, text)
    targets, mark = view.attackable(ship), view.sighting(ship).mark
    return mark if mark in targets else targets[0] if targets else None


def _labelled(offered: Iterable[offers.Offer]) -> list[Suggestion]:
    return [(offer.name, f"{offer.label} · {offer.detail}") for offer in offered]


async def removable(visit: Visit, text: str) -> Iterable[Suggestion]:
    view = (await visit.table()).view(visit.user)
    scenery = [thing.name for things in (view.obstacles, view.objectives) for thing in things.values()]
    return [
        *(ship.name for ship in view.sightings() if ship.status != "removed"),
        *scenery,
    ]


async def participants(visit: Visit, text: str) -> Iterable[Suggestion]:
    view = (await visit.table()).view(visit.user)
    return [
        *(ship.name for ship in view.sightings() if not is_out(ship)),
        *(rock.name for rock in view.obstacles.values()),
    ]


async def marks(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(visit)
    return map(view.name, view.markable(ship))


async def targets(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(visit)
    return [(seen.name, joined(seen.name, seen.hull)) for seen in map(view.sighting, view.attackable(ship))]


async def gambits(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(visit)
    return (
        _labelled(offers.gambits(view, ship))
        if view.phase == "tactical"
        else await planned_gambits(visit, text)
    )


async def actions(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(visit)
    free = [name for name in FREE_ACTIONS if not view.prospect(id_, Action(id_, name)).refusal]
    if (ship := view.known(id_)) is None:
        return list(ACTIONS)
    offered = offers.actions(view, ship, _target(visit, view, id_))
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


async def shots(visit: Visit, text: str) -> Iterable[Suggestion]:
    if not await visit.tables.running(visit.channel):
        return ["all", *await weapons(visit, text)]
    view, id_ = await _acting(visit)
    ship = view.known(id_)
    return ["all", *(_labelled(offers.shots(view, ship, _target(visit, view, id_))) if ship else ())]


async def called_systems(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(visit)
    ship, target = view.known(id_), _target(visit, view, id_)
    return _labelled(offers.called_shots(view, ship, view.sighting(target))) if ship and target else []


async def critical_answers(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(visit)
    question = view.question()
    target = question[1] if question and question[2] else _target(visit, view, ship)
    return [
        (EXTRA_DICE, "damage: roll the dice twice"),
        *(view.sighting(target).all_systems if target else ()),
    ]


async def systems(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, ship = await _acting(visit)
    return view.sighting(ship).all_systems


async def effects(visit: Visit, text: str) -> Iterable[Suggestion]:
    view, id_ = await _acting(visit)
    ship = view.known(id_)
    return dict.fromkeys(effect.name for effect in ship.effects) if ship else []


async def objectives(visit: Visit, text: str) -> Iterable[Suggestion]:
    return [goal.name for goal in (await visit.table()).view(visit.user).objectives.values()]


async def sides(visit: Visit, text: str) -> Iterable[Suggestion]:
    view = (await visit.table()).view(visit.user)
    return dict.fromkeys((ALLIES, ENEMIES, *(ship.side for ship in view.sightings())))


async def crew(visit: Visit, text: str) -> Iterable[Suggestion]:
    return [(hand.name, f"{hand.name} ({hand.seat})") for hand in crews.crew_of(await _readable(visit))]


async def weapons(visit: Visit, text: str) -> Iterable[Suggestion]:
    return (await _readable(visit)).sheet.weapon_names


async def catalogue(visit: Visit, text: str) -> Iterable[Suggestion]:
    try:
        return weapon_names((await _readable(visit)).sheet.size)
    except Refusal:
        # The ship option comes later in the command, and may not be filled in yet.
        return weapon_names("medium")


async def installed(visit: Visit, text: str) -> Iterable[Suggestion]:
    return dict.fromkeys((await _readable(visit)).sheet.modifications)


async def deleted_ships(visit: Visit, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await editing.restorable(visit.tables, visit.caller)]


async def past_encounters(visit: Visit) -> list[tuple[str, int]]:
    rows = await encounters.in_channel(visit.tables.database, visit.channel, HISTORY)
    return [(f"{row.name} #{row.id}", row.id) for row in rows]


async def history(visit: Visit, text: str) -> Iterable[Suggestion]:
    return [name for name, _ in await past_encounters(visit)]
