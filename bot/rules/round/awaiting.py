"""Whom play is waiting for."""

from bot.rules.encounter import Encounter
from bot.rules.round.gambit_phase import waits_for
from bot.rules.ships.ship import Ship


def awaited(encounter: Encounter) -> list[Ship]:
    """The ships that play is waiting for, those that need wait for no other first."""
    if encounter.choices:
        return [encounter.ships[encounter.choices[0].ship]]
    if encounter.paused:
        return []
    if encounter.phase == "turns":
        return [encounter.ships[encounter.turn]] if encounter.turn else []
    if encounter.phase == "declare":
        return [ship for ship in encounter.in_order if ship.this_round.must_declare]
    leading: list[Ship] = []
    following: list[Ship] = []
    for ship in encounter.in_order if encounter.phase == "tactical" else ():
        if ship.this_round.must_gambit and not ship.this_round.planned:
            (following if waits_for(encounter, ship) else leading).append(ship)
    return leading + following
