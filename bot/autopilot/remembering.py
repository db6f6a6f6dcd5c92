"""The autopilot with a memory, for a forecast, whose battles pass through much the same states."""

from collections.abc import Hashable

from bot.autopilot.decisions import decide
from bot.rules.encounter import Encounter
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

# Hull and shields count in thirds of their maximum.
_PARTS = 3


class RememberingPilot:
    """Does again what it did in a like state. Now and then that is refused, and `Battle` decides afresh."""

    def __init__(self) -> None:
        self._decided: dict[Hashable, Move] = {}

    def __call__(self, encounter: Encounter, ship: int) -> Move:
        if encounter.choices:
            return decide(encounter, ship)
        state = _state(encounter, encounter.ships[ship])
        if (move := self._decided.get(state)) is None:
            move = self._decided[state] = decide(encounter, ship)
        return move


def _state(encounter: Encounter, ship: Ship) -> Hashable:
    orders, condition = ship.orders, ship.condition
    return (
        ship.id,
        encounter.phase,
        *[_from_outside(other) for other in encounter.ships.values()],
        *[(effect.name, effect.against, effect.weapon) for effect in encounter.effects + ship.effects],
        *[objective.is_met for objective in encounter.objectives.values()],
        ship.shields * _PARTS // (ship.sheet.max_shields or 1),
        *condition.rounds_fired.items(),
        *ship.counters.items(),
        *orders.counters.items(),
        *orders.acted,
        *orders.fired,
    )


def _from_outside(ship: Ship) -> Hashable:
    if ship.status != "fighting":
        return ship.status
    return (
        ship.hull * _PARTS // ship.sheet.max_hull,
        ship.shields > 0,
        ship.hidden is None,
        ship.mark,
        *ship.crosshairs,
        *ship.condition.systems.items(),
    )
