"""When a player next has each decision to make, and so which round an order is for."""

from bot.rules.authority import may_play, own_member
from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import Actor, Encounter
from bot.rules.missions.boarding import is_pilot_across
from bot.rules.names import key_of
from bot.rules.orders.order import SLOTS, Order, PlayerOrders, Slot
from bot.rules.round.actions import FREE_ACTIONS, Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.turns import can_act, others_to_act
from bot.rules.ships.ship import Ship
from bot.rules.step import Move


def slots_of(encounter: Encounter, ship: Ship, actor: Actor) -> tuple[Slot, ...]:
    """The decisions that are this player's."""
    flies = ship.kind == "full" and encounter.rules.gambits != "off" and may_play(actor, ship.pilot)
    return SLOTS if flies else ("action",)


def gambit_slot(ship: Ship) -> Slot:
    return "won" if ship.mark in ship.crosshairs else "lost"


def ready_gambit(encounter: Encounter, ship: Ship) -> Gambit | None:
    """One that was chosen by hand during Declare."""
    planned = ship.this_round.planned if encounter.phase == "declare" else None
    return Gambit(ship.id, planned.name, planned.edge, planned.bonus) if planned else None


def has_crew_to_play(ship: Ship, actor: Actor) -> bool:
    """Someone whose action is this player's to spend has yet to act."""
    return any(may_play(actor, member) for member in ship.idle_crew)


def next_round(encounter: Encounter, ship: Ship, actor: Actor, slot: Slot) -> int:
    """This round while the decision is still to come in it, and else the next."""
    is_to_come = ship.id in encounter.order and _is_to_come(encounter, ship, actor, slot)
    return encounter.round + (not is_to_come)


def _is_to_come(encounter: Encounter, ship: Ship, actor: Actor, slot: Slot) -> bool:
    if slot != "action" and is_pilot_across(encounter, ship):
        return False
    if slot == "mark":
        return encounter.phase == "declare"
    if slot != "action":
        return encounter.phase == "declare" or (ship.this_round.must_gambit and not ship.this_round.planned)
    if encounter.turn == ship.id:
        return own_member(ship, actor) in ship.idle_crew or not others_to_act(ship, actor)
    if not ship.has_idle_crew:
        # Its turn may still wait for a bonus action, or for word on its boarders.
        return can_act(encounter, ship)
    return not ship.this_round.had_turn and has_crew_to_play(ship, actor)


def pending(encounter: Encounter, orders: PlayerOrders) -> list[Order]:
    """Those that have yet to be played, in the order in which they will be."""
    ship, actor = encounter.ships[orders.ship], Actor(orders.user)

    def is_pending(order: Order) -> bool:
        if order.round != encounter.round:
            return order.round > encounter.round
        if (
            order.slot in ("won", "lost")
            and encounter.phase == "tactical"
            and order.slot != gambit_slot(ship)
        ):
            return False
        is_open = next_round(encounter, ship, actor, order.slot) == order.round
        return is_open and order.id not in ship.this_round.followed

    return sorted(filter(is_pending, orders.given), key=lambda order: (order.round, SLOTS.index(order.slot)))


def _needs_no_turn(encounter: Encounter, ship: Ship, name: str) -> bool:
    feature = encounter.ruleset_for(ship).playable.get(key_of(name))
    return feature is not None and feature.needs_no_turn


def early_slots(encounter: Encounter, ship: Ship, user: int, move: Move) -> tuple[Slot, ...]:
    """The decisions that a move is for, if their moment is yet to come."""
    if not encounter.is_live or encounter.paused:
        return ()
    flies, is_choosing = "mark" in slots_of(encounter, ship, Actor(user)), ship.this_round.must_gambit
    match move:
        case Engage() if flies and encounter.phase != "declare" and not is_choosing:
            return ("mark",)
        case Gambit() if flies and not is_choosing and not ship.this_round.planned:
            return "won", "lost"
        case Action(name=name) if name in FREE_ACTIONS and (name != PASS or (flies and is_choosing)):
            return ()
        case Action(name=name) if _needs_no_turn(encounter, ship, name):
            return ()
        case Action() | Attack() | Volley() if encounter.turn != ship.id:
            return ("action",)
    return ()
