"""The Declare phase: each full ship marks one target."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import own_ship
from bot.rules.encounter import Actor, Encounter, Obstacle
from bot.rules.refusal import Refusal
from bot.rules.round.gambit_phase import Gambit, plan_gambit, require_engaging
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.text import listed

_NAMED = 5


@dataclass(frozen=True, slots=True)
class Engage(Move):
    tag: ClassVar[str] = "engage"
    ship: int
    target: int
    then: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        require_engaging(encounter, ship)
        target = encounter.participant(self.target)
        if encounter.phase != "declare":
            # Declare closes by itself in a duel, which a player who posts both decisions need not know.
            if self.then and encounter.phase == "tactical" and ship.mark == target.id:
                return Gambit(ship.id, self.then).plan(encounter, actor)
            marked = f"{ship.name} marks {encounter.participant(ship.mark).name}, and " if ship.mark else ""
            remedy = "Choose a gambit with /gambit" if ship.orders.must_gambit else "Mark again next round"
            raise Refusal(f"{marked}Declare has closed for this round. {remedy}.")
        if isinstance(target, Ship):
            require_targetable(ship, target)
        planned = plan_gambit(ship, actor, self.then) if self.then else None

        def engage(step: Step) -> None:
            if planned or ship.mark != target.id:
                ship.orders.planned = planned
            _mark(step, ship, target)
            if planned:
                step.tell("↳ It has a gambit ready for when the contests are rolled.", weight="detail")

        return engage


def require_targetable(ship: Ship, target: Ship, *, even_disabled: bool = False) -> None:
    if target.side == ship.side:
        raise Refusal(f"{target.name} is on {ship.name}'s own side. Choose an opposing ship.")
    if target.status == "arriving":
        raise Refusal(f"{target.name} arrives next round. Choose another target until then.")
    if target.status != "fighting" and not (even_disabled and target.status == "disabled"):
        raise Refusal(f"{target.name} is {target.status}. Choose another target.")
    if target.hidden:
        raise Refusal(f"{target.name} is hidden. Find it first, with the Search action.")


def visible_opponents(encounter: Encounter, ship: Ship) -> list[Ship]:
    return [other for other in encounter.opponents(ship) if not other.hidden]


def markable(encounter: Encounter, ship: Ship) -> list[Ship | Obstacle]:
    return [*visible_opponents(encounter, ship), *encounter.obstacles.values()]


def aimed_at(encounter: Encounter, ship: Ship, target: int | None, *, even_disabled: bool = True) -> Ship:
    """The target of an attack or action: the one named, else the one marked, else the only one there is."""
    if target is None:
        visible = visible_opponents(encounter, ship)
        if ship.mark in encounter.ships:
            target = ship.mark
        elif len(visible) == 1:
            target = visible[0].id
        elif visible:
            names = [other.name for other in visible[:_NAMED]] + ["another"] * (len(visible) > _NAMED)
            raise Refusal(f"{ship.name} has several ships in sight. Name the target: {listed(names, 'or')}.")
        else:
            raise Refusal(
                f"{ship.name} sees no opposing ship in the fight. Search, name a disabled one, or Pass."
            )
    found = encounter.participant(target)
    if isinstance(found, Obstacle):
        raise Refusal(f"{found.name} is an obstacle, which can only be marked. Choose a ship.")
    require_targetable(ship, found, even_disabled=even_disabled)
    return found


def _mark(step: Step, ship: Ship, target: Ship | Obstacle) -> None:
    ship.mark, ship.orders.must_declare = target.id, False
    step.tell("{} marks {}.", ship, target)


def mark_unasked(step: Step, *, closing: bool = False) -> None:
    """Mark for every ship that has no choice to make or, when the phase is closing, has not made it."""
    for ship in step.encounter.in_order:
        if not ship.orders.must_declare:
            continue
        targets = markable(step.encounter, ship)
        if not targets:
            ship.mark, ship.orders.must_declare = None, False
        elif closing or len(targets) == 1:
            _mark(step, ship, next((target for target in targets if target.id == ship.mark), targets[0]))
