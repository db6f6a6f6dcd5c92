"""The move that a deadline makes: it notes who is absent, for the rest of the round."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_member
from bot.rules.encounter import Actor, Encounter
from bot.rules.refusal import Refusal
from bot.rules.round.awaiting import awaited
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.text import listed

_NO_SEAT = ""


def place_of(ship: Ship, actor: Actor) -> str | None:
    """What a ship knows someone by who may have to decide for it, as a snapshot names no user."""
    if member := own_member(ship, actor):
        return member.place
    return _NO_SEAT if ship.aboard.includes(actor.user) or (actor.gm and not is_manned(ship)) else None


def is_manned(ship: Ship) -> bool:
    """By a player who is not away."""
    seated = {member.user: member for member in ship.aboard.players}
    return any(user not in seated or seated[user].is_played for user in ship.aboard.people)


def away_places(ship: Ship) -> list[str]:
    """Of a ship whose players are all away. The last is the GM's, who would be asked in their stead."""
    return [*(member.place for member in ship.crew if member.away), _NO_SEAT]


def is_overdue(ship: Ship, actor: Actor) -> bool:
    return bool(ship.this_round.overdue) and place_of(ship, actor) in ship.this_round.overdue


def note_return(encounter: Encounter, actor: Actor) -> None:
    """Whoever makes a move decides for themselves again."""
    for ship in encounter.ships.values():
        if is_overdue(ship, actor):
            ship.this_round.overdue.remove(place_of(ship, actor) or _NO_SEAT)
            if ship.this_round.overdue == [_NO_SEAT] and ship.aboard.people <= {actor.user}:
                # That was the GM's, while the ship's one player was away.
                ship.this_round.overdue.clear()


@dataclass(frozen=True, slots=True)
class Overdue(Move):
    tag: ClassVar[str] = "overdue"
    places: tuple[tuple[int, str], ...]
    """Each with its ship."""
    away: bool = False
    """They have said that they are away, so no deadline was waited out."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        if actor.user is not None:
            raise Refusal("Only the table's deadline does that. The GM moves play on with /encounter next.")

        def pass_deadline(step: Step) -> None:
            for id_, place in self.places:
                if place not in (overdue := encounter.ships[id_].this_round.overdue):
                    overdue.append(place)
            if not self.away:
                late = listed(ship.name for ship in awaited(encounter) if ship.this_round.overdue)
                step.tell("⏰ **The deadline has passed** for {}.", late)

        return pass_deadline
