"""A copy of the encounter, moved on to the moment of an order, so that the rules themselves can judge it."""

from collections.abc import Iterator

from bot.rules import legal_moves, snapshot
from bot.rules.combat.targets import default_target, next_target
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import Actor, Encounter
from bot.rules.legal_moves import Candidate
from bot.rules.orders.order import PlayerOrders, Slot
from bot.rules.orders.timing import next_round
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage, markable
from bot.rules.round.gambit_phase import PASS
from bot.rules.ships.ship import Ship, ThisRound

FIRE_ALL = "Fire all"


def rehearsal(encounter: Encounter, orders: PlayerOrders, slot: Slot) -> Encounter:
    """Nothing else has happened meanwhile, and a contest that is yet to be rolled is won unless `lost`."""
    staged = snapshot.copy(encounter)
    ship = staged.ships[orders.ship]
    round_ = next_round(staged, ship, Actor(orders.user), slot)
    if round_ > staged.round:
        ship.this_round = ThisRound()
        for each in staged.ships.values():
            each.status = "fighting" if each.status == "arriving" else each.status
        staged.order = list(dict.fromkeys([*staged.order, ship.id]))
    if ship.kind == "full" and staged.rules.gambits != "off":
        if round_ > staged.round or staged.phase == "declare":
            ship.mark = _likely_mark(staged, ship, orders, round_)
            ship.crosshairs = [ship.mark] if ship.mark else []
        if slot in ("won", "lost"):
            ship.crosshairs = [ship.mark] if ship.mark and slot == "won" else []
    staged.choices, staged.paused, staged.volley = [], None, None
    staged.phase = "declare" if slot == "mark" else "turns" if slot == "action" else "tactical"
    staged.turn = ship.id if slot == "action" else None
    ship.this_round.must_declare, ship.this_round.must_gambit = slot == "mark", slot in ("won", "lost")
    aim_by_default(staged, ship)
    return staged


def _likely_mark(encounter: Encounter, ship: Ship, orders: PlayerOrders, round_: int) -> int | None:
    ordered = [
        order.move.target for order in orders.for_round("mark", round_) if isinstance(order.move, Engage)
    ]
    possible = [each.id for each in markable(encounter, ship)]
    return next((id_ for id_ in (*ordered, ship.mark, *possible) if id_ in possible), None)


def aim_by_default(encounter: Encounter, ship: Ship) -> None:
    """An order that names no target takes the one that a card would, as nobody can be asked."""
    if default_target(encounter, ship) is None and (target := next_target(encounter, ship)):
        ship.this_round.target = target.id


def turn_moves(encounter: Encounter, ship: Ship, target: int | None) -> Iterator[Candidate]:
    """All that an order may name, as what is of no use now may be by its moment."""
    yield Candidate(FIRE_ALL, Volley(ship.id, target))
    yield from legal_moves.shots(encounter, ship, target)
    yield from legal_moves.added_to_shots(encounter, ship, target)
    yield from legal_moves.actions(encounter, ship, target, every=True)
    yield Candidate(PASS, Action(ship.id, PASS))
