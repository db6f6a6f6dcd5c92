"""Whom play is waiting for."""

from collections.abc import Iterator

from bot.rules.encounter import Encounter
from bot.rules.round.gambit_phase import waits_for
from bot.rules.ships.ship import Ship


def awaited(encounter: Encounter) -> list[Ship]:
    """The ships that play is waiting for, those that need wait for no other first."""
    return list(_awaited(encounter))


def next_awaited(encounter: Encounter) -> Ship | None:
    return next(_awaited(encounter), None)


def _awaited(encounter: Encounter) -> Iterator[Ship]:
    ships = encounter.ships
    if encounter.choices:
        yield ships[encounter.choices[0].ship]
    elif encounter.paused:
        return
    elif encounter.phase == "declare":
        for id_ in encounter.order:
            if ships[id_].this_round.must_declare:
                yield ships[id_]
    elif encounter.phase == "tactical":
        following = []
        for id_ in encounter.order:
            if (ship := ships[id_]).this_round.must_gambit and not ship.this_round.planned:
                if waits_for(encounter, ship):
                    following.append(ship)
                else:
                    yield ship
        yield from following
    elif encounter.phase == "turns" and encounter.turn:
        yield ships[encounter.turn]
