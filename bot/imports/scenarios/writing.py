"""From an encounter in set-up to its scenario, and from a scenario to a file."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import tomli_w

from bot.imports.documents import FileFormat
from bot.imports.faults import explained
from bot.imports.scenarios.model import (
    Scenario,
    ScenarioClock,
    ScenarioEffect,
    ScenarioEscape,
    ScenarioGoal,
    ScenarioMission,
    ScenarioObjective,
    ScenarioObstacle,
    ScenarioShip,
    ScenarioWave,
)
from bot.imports.scenarios.staging import LEVELS, WHOLE_SIDE, StageScenario
from bot.imports.ship_file import ship_fields
from bot.imports.stock import stock_ships
from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.engine import why_not
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.effects import Effect
from bot.rules.gm.figures import settable
from bot.rules.gm.tactics import SetTactics
from bot.rules.missions.escapes import named_pursuer
from bot.rules.missions.state import Arrival, Goal, Mission
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import IN_THE_FIGHT, Ship


def scenario_of(encounter: Encounter, name: str, briefing: str = "") -> Scenario:
    """All that the GM has set. Who is aboard is no part of it, and a lurker rolls its Hide anew."""
    if encounter.phase != "setup":
        raise Refusal("Only a fight that has not begun can be kept as a scenario. Undo back to its set-up.")
    mission = encounter.mission or Mission()
    lurkers = [ship for ship in encounter.lurkers.values() if ship.id not in encounter.waves]
    with explained():
        return Scenario(
            name=name,
            briefing=briefing,
            mission=ScenarioMission(
                win=tuple(_goal(encounter, goal) for goal in mission.goals_that("win")),
                lose=tuple(_goal(encounter, goal) for goal in mission.goals_that("lose")),
                needs=mission.needs,
            ),
            ships=_entries(encounter, [*encounter.ships.values(), *lurkers]),
            waves=tuple(_wave(encounter, arrival) for arrival in dict.fromkeys(encounter.waves.values())),
            obstacles=tuple(
                ScenarioObstacle(name=each.name, dc=each.dc, damage=each.damage)
                for each in encounter.obstacles.values()
            ),
            objectives=tuple(
                ScenarioObjective(name=each.name, skill=each.skill, dc=each.dc, steps=each.steps)
                for each in encounter.objectives.values()
            ),
            clocks=tuple(
                ScenarioClock(
                    name=each.name,
                    rounds=each.rounds,
                    left=None if each.left == each.rounds else each.left,
                    running=each.running,
                )
                for each in encounter.clocks.values()
            ),
            escapes=tuple(_escapes(encounter)),
            effects=tuple(map(_effect, encounter.effects)),
        )


def startable_scenario_of(encounter: Encounter, name: str, briefing: str = "") -> Scenario:
    """Refused while the GM can still mend the set-up, as a scenario that cannot start cannot be edited."""
    scenario = scenario_of(encounter, name, briefing)
    try:
        StageScenario(scenario).plan(Encounter(rules=encounter.rules, packs=encounter.packs), AUTOMATIC)
    except Refusal as refusal:
        raise Refusal(f"It could not be started as it is, so nothing was kept.\n{refusal}") from None
    return scenario


def _escapes(encounter: Encounter) -> Iterator[ScenarioEscape]:
    for side, terms in encounter.escapes.items():
        pursuer = named_pursuer(encounter, side)
        objective = encounter.objectives[terms.objective].name if terms.objective else None
        if pursuer or objective:
            yield ScenarioEscape(side=side, pursuer=pursuer.name if pursuer else None, objective=objective)


def _goal(encounter: Encounter, goal: Goal) -> ScenarioGoal:
    about: str | tuple[str, ...]
    if goal.fact == "objective":
        about = encounter.objectives[goal.about[0]].name
    elif goal.fact == "clock":
        about = encounter.clocks[goal.about[0]].name
    elif goal.side:
        is_shared = any(fold(ship.name).startswith(fold(goal.side)) for ship in encounter.ships_and_lurkers)
        about = (WHOLE_SIDE.format(goal.side) if is_shared else goal.side,)
    else:
        about = tuple(encounter.ships[id_].name for id_ in goal.about)
    return ScenarioGoal.model_validate({goal.fact: about, "count": goal.count, "system": goal.system or None})


def _wave(encounter: Encounter, arrival: Arrival) -> ScenarioWave:
    ships = [encounter.lurkers[id_] for id_, each in encounter.waves.items() if each == arrival]
    clock = encounter.clocks[arrival.clock].name if arrival.clock else None
    return ScenarioWave(round=arrival.round, clock=clock, ships=_entries(encounter, ships))


def _effect(effect: Effect) -> ScenarioEffect:
    fields: dict[str, Any] = {}
    if own := effect.definition:
        fields["on"] = ()
        for modifier in own.modifiers:
            fields = {"on": modifier.on, "bonus": modifier.constant or 0, "edge": modifier.edge}
    return ScenarioEffect(
        name=effect.name, rounds=effect.last_round, once=effect.once, private=effect.private, **fields
    )


def figures_of(encounter: Encounter, ship: Ship) -> dict[str, int]:
    """Those in which it differs from a whole ship."""

    def read(ship: Ship) -> dict[str, int]:
        at = Context(encounter, ship)
        own = {"hull": ship.hull, "shields": ship.shields}
        own |= {"temporary hull": ship.temporary_hull, "temporary shields": ship.temporary_shields}
        return {
            name.lower(): own[key] if key in own else counters.value(at, key)
            for name, key in settable(at).items()
        }

    whole = read(Ship(ship.id, ship.name, ship.sheet, ship.side, ship.kind))
    return {name: value for name, value in read(ship).items() if value != whole[name]}


def _doctrine_target(encounter: Encounter, ship: Ship) -> str | None:
    """One that has since left or changed sides means nothing to the autopilot, and could not be named."""
    if (tactics := ship.tactics) is None or not (tactics.target or tactics.target_name):
        return None
    if why_not(
        encounter, SetTactics(ship.id, tactics.doctrine, tactics.target, tactics.target_name), AUTOMATIC
    ):
        return None
    return encounter.ships[tactics.target].name if tactics.target else tactics.target_name


def _entry(encounter: Encounter, ship: Ship) -> ScenarioShip:
    stock = stock_ships().get(ship.sheet.name)
    is_stock = stock is not None and stock.revision == ship.sheet.revision
    levels = {level: word for word, level in LEVELS.items()}
    # The party's wounds are of the day, and no part of the scenario.
    is_party = ship.aboard.has_player
    return ScenarioShip.model_validate(
        {
            "stock": ship.sheet.name if is_stock else None,
            "sheet": None if is_stock else ship.sheet,
            "side": ship.side,
            "kind": ship.kind,
            "lurking": ship.lurking and ship.id not in encounter.waves,
            "doctrine": ship.tactics and ship.tactics.doctrine,
            "doctrine_target": _doctrine_target(encounter, ship),
            "outcome": None if ship.status in IN_THE_FIGHT else ship.status,
            "initiative": ship.set_initiative,
            "party": is_party,
            "figures": {} if is_party else figures_of(encounter, ship),
            "systems": {}
            if is_party
            else {name: levels[level] for name, level in ship.condition.systems.items()},
            "exposed": ship.exposed,
            "crosshairs": [encounter.participant(id_).name for id_ in ship.crosshairs],
            # One that lasts until a refit comes with the saved ship, for as long as it has it.
            "effects": [_effect(effect) for effect in ship.effects if not effect.lasting],
        }
    )


def _entries(encounter: Encounter, ships: list[Ship]) -> tuple[ScenarioShip, ...]:
    """Copies are one entry, where its count gives them their names back."""
    entries = []
    for entry, alike in groupby(ships, key=lambda ship: _entry(encounter, ship)):
        copies = list(alike)
        names, first = [ship.name for ship in copies], copies[0]
        base = first.name if first.lurking else first.name.removesuffix(" 1")
        counted = [base if first.lurking else f"{base} {number}" for number in range(1, len(names) + 1)]
        groups = (
            [(base, len(names))] if len(names) > 1 and names == counted else [(name, 1) for name in names]
        )
        entries += [
            entry.model_copy(update={"name": None if name == first.sheet.name else name, "count": count})
            for name, count in groups
        ]
    return tuple(entries)


def _ship_fields(entry: ScenarioShip) -> dict[str, Any]:
    fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"sheet"}) | {"side": entry.side}
    return fields | {"sheet": ship_fields(entry.sheet)} if entry.sheet else fields


def write_scenario(scenario: Scenario, format: FileFormat = "toml") -> str:
    """A file that reads back as the same scenario."""
    fields = scenario.model_dump(mode="json", exclude_defaults=True)
    holders: list[tuple[dict[str, Any], Scenario | ScenarioWave]] = [(fields, scenario)]
    holders += zip(fields.get("waves", ()), scenario.waves, strict=True)
    for written, holder in holders:
        if holder.ships:
            written["ships"] = [_ship_fields(entry) for entry in holder.ships]
    if format == "json":
        return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
    return tomli_w.dumps(fields)
