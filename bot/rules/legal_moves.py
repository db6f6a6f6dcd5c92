"""Every move that a ship might make now. Menus, autocomplete and the autopilot all start from these."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.expected_damage import best_first
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.systems import breakable
from bot.rules.combat.targets import allies_of, attackable
from bot.rules.combat.weapon_figures import NORMAL, Mode, modes_of
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import When
from bot.rules.round.actions import LEAVE, STAY, STOP_HIDING, Action
from bot.rules.round.contests import at_the_helm
from bot.rules.round.declare import NO_MARK, Engage, markable, may_mark_nothing
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.questions import React
from bot.rules.ships.ship import Ship
from bot.rules.step import Move


class Candidate(NamedTuple):
    """A move that may yet be refused."""

    name: str
    move: Move
    feature: Feature | None = None


def _distinct(at: Context, when: When, *, gambits: bool = False) -> list[Feature]:
    return list({each.key: each for each in at.held(when) if (each.kind == "gambit") == gambits}.values())


# A menu lists dozens, the same ones from step to step, and a frozen value is slow to make.
_action = lru_cache(maxsize=4096)(Action)
_gambit = lru_cache(maxsize=4096)(Gambit)


def marks(encounter: Encounter, ship: Ship) -> Iterator[Candidate]:
    for target in markable(encounter, ship):
        yield Candidate(target.name, Engage(ship.id, target.id))
    if may_mark_nothing(encounter, ship):
        yield Candidate("Nothing", Engage(ship.id, NO_MARK))


def gambits(encounter: Encounter, ship: Ship) -> Iterator[Candidate]:
    for gambit in _distinct(at_the_helm(encounter, ship), "chosen", gambits=True):
        yield Candidate(gambit.name, _gambit(ship.id, gambit.name), gambit)
    yield Candidate(PASS, _gambit(ship.id, PASS))


def shared_gambits(ruleset: Ruleset, ship: int) -> Iterator[Candidate]:
    """Those that every ship has."""
    for gambit in ruleset.gambits:
        if not gambit.is_private:
            yield Candidate(gambit.name, _gambit(ship, gambit.name), gambit)
    yield Candidate(PASS, _gambit(ship, PASS))


def shots(encounter: Encounter, ship: Ship, target: int | None) -> Iterator[Candidate]:
    for id_ in ship.sheet.weapon_names:
        for mode in modes_of(Context(encounter, ship, weapon_id=id_)):
            yield _shot(ship, target, id_, mode)


def best_shots(at: Context, target: int | None) -> Iterator[Candidate]:
    """One for each design of weapon that has not fired, the best first."""
    ship, designs = at.ship, set()
    for gun in best_first(at, at.encounter.ship(target)) if target else ():
        if gun.is_default and gun.id not in ship.this_round.fired and gun.weapon.name not in designs:
            designs.add(gun.weapon.name)
            yield _shot(ship, target, gun.id, gun.mode)


def _shot(ship: Ship, target: int | None, weapon: int, mode: Mode) -> Candidate:
    name = ship.sheet.weapon_names[weapon]
    label = name if mode.name == NORMAL else f"{name} ({mode.name})"
    return Candidate(label, Attack(ship.id, target, weapon, mode.name))


def added_to_shots(encounter: Encounter, ship: Ship, target: int | None) -> Iterator[Candidate]:
    """Each is the best shot, with a feature added."""
    for feature in _distinct(Context(encounter, ship), "on a shot"):
        yield Candidate(feature.name, _action(ship.id, feature.name, target), feature)


def called_shots(encounter: Encounter, ship: Ship, target: int) -> Iterator[Candidate]:
    for system in Context(encounter, encounter.ship(target)).systems:
        yield Candidate(system, Attack(ship.id, target, system=system))


def actions(
    encounter: Encounter, ship: Ship, target: int | None, *, every: bool = False
) -> Iterator[Candidate]:
    """One for each thing that a feature could be aimed at, but for the one opposing `target`.

    A situational feature is left out while it is of no use, unless `every` one is asked for.
    """
    facing = Context(encounter, ship, encounter.ships.get(target or 0))
    for feature in _distinct(Context(encounter, ship), "chosen"):
        if feature.situational and not (every or feature.is_about_member or facing.meets(feature.needs)):
            continue
        name, aim = feature.name, feature.target
        aimed = _aimed(encounter, ship, feature) if aim in ("system", "objective", "ally") else []
        if not aimed:
            yield Candidate(
                name, _action(ship.id, name, target if aim in ("enemy", "area") else None), feature
            )
        yield from _aimed(encounter, ship, feature) if aim == "friend" else aimed
    if ship.hidden:
        yield Candidate(STOP_HIDING, Action(ship.id, STOP_HIDING))


def _aimed(encounter: Encounter, ship: Ship, feature: Feature) -> list[Candidate]:
    """At each damaged system, open objective or ally."""
    name = feature.name
    if feature.target == "system":
        aimed = [
            (f"{name} {system}", Action(ship.id, name, system=system)) for system in ship.condition.systems
        ]
    elif feature.target == "objective":
        unmet = [goal for goal in encounter.objectives.values() if not goal.is_met]
        aimed = [(f"{name}: {goal.name}", Action(ship.id, name, objective=goal.id)) for goal in unmet]
    else:
        aimed = [
            (f"{name}: {ally.name}", _action(ship.id, name, ally.id)) for ally in allies_of(encounter, ship)
        ]
    return [Candidate(label, move, feature) for label, move in aimed]


def answers(encounter: Encounter) -> Iterator[Candidate]:
    """To the question that play is waiting for, the default first."""
    choice = encounter.choices[0]
    if choice.kind == "critical":
        for answer in (EXTRA_DICE, *breakable(encounter, encounter.ships[choice.target])):
            yield Candidate(answer, Critical(choice.ship, answer))
    elif choice.kind == "escape":
        yield from (Candidate(name, Action(choice.ship, name)) for name in (STAY, LEAVE))
    else:
        yield from (Candidate("React", React(choice.ship)), Candidate("Hold", React(choice.ship, use=False)))


def candidates(encounter: Encounter, ship: Ship) -> Iterator[Candidate]:
    if encounter.choices:
        yield from answers(encounter)
    elif encounter.phase == "declare":
        yield from marks(encounter, ship)
    elif encounter.phase == "tactical":
        yield from gambits(encounter, ship)
    else:
        for target in attackable(encounter, ship):
            yield from shots(encounter, ship, target.id)
            yield from added_to_shots(encounter, ship, target.id)
            yield from called_shots(encounter, ship, target.id)
            yield from actions(encounter, ship, target.id)
        yield from actions(encounter, ship, None)
        yield Candidate(PASS, Action(ship.id, PASS))
