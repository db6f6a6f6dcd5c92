"""What comes with time: clocks run down, and waves arrive."""

from collections import Counter

from bot.rules.combat.hiding import bring_in
from bot.rules.encounter import Encounter
from bot.rules.missions.state import Arrival, Clock
from bot.rules.ships.ship import PRESENT
from bot.rules.step import Step


def set_left(step: Step, clock: Clock, left: int) -> None:
    runs_out = clock.left > 0 and left == 0
    step.is_judged = False
    clock.left, clock.rounds = left, max(left, clock.rounds)
    if runs_out:
        step.tell("⏱ **{}** runs out.", clock.name, weight="turning point")
    else:
        step.tell("⏱ {}: {}.", clock.name, clock.words)


def tick(step: Step) -> None:
    for clock in step.encounter.clocks.values():
        if clock.running and clock.left:
            set_left(step, clock, clock.left - 1)


def arrival_words(encounter: Encounter, arrival: Arrival) -> str:
    if arrival.clock is None:
        return f"in Round {arrival.round}"
    return f"when “{encounter.clocks[arrival.clock].name}” runs out"


def _is_due(encounter: Encounter, arrival: Arrival) -> bool:
    if arrival.clock is None:
        return (arrival.round or 0) <= encounter.round
    return encounter.clocks[arrival.clock].left == 0


def bring_waves(step: Step) -> None:
    """No die decides that a wave comes, so its coming leaves the step's rolls open to a reroll."""
    encounter = step.encounter
    due = [
        encounter.lurkers[id_]
        for id_, arrival in encounter.waves.items()
        if _is_due(encounter, arrival) and encounter.lurkers[id_].status in PRESENT
    ]
    copies = Counter(ship.name for ship in due)
    for ship in due:
        bring_in(encounter, ship, numbered=copies[ship.name] > 1)
        # The others are announced with every ship that is arriving.
        if ship.status == "disabled":
            step.tell("{} arrives, **disabled**.", ship, weight="turning point")
