"""The decisions that nobody need be asked for: by orders, for crew with no player, and at a deadline."""

from dataclasses import replace
from typing import NamedTuple

from bot.autopilot.decisions import Auto
from bot.autopilot.thinking import Thinking
from bot.rules.authority import may_play, own_member
from bot.rules.combat.attacks import Attack, Critical, shots_left
from bot.rules.combat.targets import next_target
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import AUTOMATIC, Actor, Choice
from bot.rules.engine import why_not
from bot.rules.orders.order import Order, PlayerOrders, Slot
from bot.rules.orders.overdue import Overdue, away_places, is_manned, is_overdue
from bot.rules.orders.rehearsal import aim_by_default
from bot.rules.orders.timing import gambit_slot, has_crew_to_play
from bot.rules.round.actions import Action
from bot.rules.round.awaiting import awaited
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import PASS
from bot.rules.round.turns import has_bonus_action, others_to_act
from bot.rules.ships.ship import Ship
from bot.rules.speech import speak
from bot.rules.step import Move, Step
from bot.rules.visibility.events import Secret
from bot.tables.orders.stand_in import spared, stand_in
from bot.tables.table import Table

Choosing = Move | Thinking[Move]
"""The autopilot's choice is left to the caller to work out, which can give way meanwhile."""
Decision = tuple[Choosing, Actor]

# These stand among the ids of the orders that a ship has followed.
_BY_ORDERS = "a turn by orders"
_LAST_BY_ORDERS = "its last player by orders"
_PASSED = "passed: {}"

_NOT_SPARING = "It would spend what only a rest gives back."


class _Due(NamedTuple):
    """An order that is in force for the decision at hand."""

    orders: PlayerOrders
    order: Order
    actor: Actor
    """Absent, for a standing order."""


def _playing(ship: Ship) -> set[int]:
    return {member.user for member in ship.aboard.players if member.user is not None and member.is_played}


def _note_absent_turn(ship: Ship, actor: Actor) -> None:
    """This player acts without being here, and so will not direct the rest of the crew."""
    ship.this_round.followed += [_BY_ORDERS] if others_to_act(ship, actor) else [_BY_ORDERS, _LAST_BY_ORDERS]


class Follower:
    """Good for one step. A ship is looked up anew for each decision, as a question can replace it."""

    def __init__(self, step: Step, table: Table, mover: Actor) -> None:
        self._step, self._encounter, self._mover = step, step.encounter, mover
        self._table = replace(table, encounter=step.encounter)
        self._asked = next(iter(table.encounter.choices), None)
        """The question that people had been asked before this step."""
        self._announced: set[tuple[int, int]] = set()
        """The ships and users whose orders this step has played."""

    def next(self) -> Decision | None:
        encounter = self._encounter
        if places := self._away():
            return Overdue(places, away=True), AUTOMATIC
        if encounter.choices:
            return self._answer(encounter.choices[0])
        if not (waiting := self._table.awaited()):
            return None
        if encounter.phase == "turns":
            return self._turn(encounter.ships[waiting[0]])
        # A mark can be changed for as long as Declare lasts.
        for id_ in encounter.order if encounter.phase == "declare" else waiting:
            if decision := self._helm(encounter.ships[id_], is_awaited=id_ in waiting):
                return decision
        return None

    def _away(self) -> tuple[tuple[int, str], ...]:
        """Where others play on, a ship whose players are all away need not run out the deadline."""
        table, ships = self._table, self._encounter.in_order
        if not (table.party.settings.deadline and table.is_flown and any(map(is_manned, ships))):
            return ()
        return tuple(
            (ship.id, place)
            for ship in awaited(self._encounter)
            if ship.aboard.has_player and not is_manned(ship)
            for place in away_places(ship)
            if place not in ship.this_round.overdue
        )

    def _aboard(self, ship: Ship) -> list[PlayerOrders]:
        return [
            each
            for each in self._table.party.orders
            if each.ship == ship.id and ship.aboard.includes(each.user)
        ]

    def _is_late(self, ship: Ship, user: int) -> bool:
        return bool(self._table.party.settings.deadline) and is_overdue(ship, self._table.actor(user))

    def _all_are_late(self, ship: Ship) -> bool:
        deciders = self._table.deciders(ship.id) if ship.this_round.overdue else []
        return bool(deciders) and all(self._is_late(ship, user) for user in deciders)

    def _has_company(self) -> bool:
        """Standing orders wait in a round that would otherwise be played with nobody there."""
        encounter, party = self._encounter, self._table.party
        if encounter.last_moved == encounter.round:
            return True
        standing = {(each.ship, each.user) for each in party.orders if each.plays_standing == "every round"}
        for ship in encounter.in_order:
            if ship.status == "disabled" and not ship.can_limp:
                continue
            # Play waits for an owner with no seat only in place of the crew.
            needed = _playing(ship) or ship.aboard.people - {member.user for member in ship.aboard.players}
            if any((ship.id, user) not in standing for user in needed):
                return True
            if not ship.aboard.has_player and party.settings.autopilot == "off":
                return True
        return False

    def _due(self, ship: Ship, orders: PlayerOrders, slot: Slot) -> list[_Due]:
        if given := orders.for_round(slot, self._encounter.round):
            return [_Due(orders, order, Actor(orders.user)) for order in given]
        standing = orders.standing_for(slot, self._encounter.round)
        if standing and (
            self._is_late(ship, orders.user)
            or (orders.plays_standing == "every round" and self._has_company())
        ):
            return [_Due(orders, order, Actor(orders.user, absent=True)) for order in standing]
        return []

    def _judged(self, ship: Ship, due: _Due, move: Move) -> Move | str:
        """The move to play, or the reason why there is none."""
        if refusal := why_not(self._encounter, move, due.actor):
            return refusal
        if due.actor.absent and self._is_late(ship, due.orders.user):
            return spared(self._encounter, ship, move, due.actor) or _NOT_SPARING
        return move

    def _played(self, ship: Ship, due: _Due, move: Choosing) -> Decision:
        if (ship.id, due.orders.user) not in self._announced:
            self._announced.add((ship.id, due.orders.user))
            kind = "standing orders" if due.actor.absent else "orders"
            self._step.tell(
                "📜 {}'s {} are played.", own_member(ship, due.actor) or ship, kind, weight="detail"
            )
        if due.order.say and move is due.order.move:
            speak(self._step, ship, due.actor, due.order.say)
        return move, due.actor

    def _turn_down(self, ship: Ship, due: _Due, why: str, *, falls_back: bool) -> None:
        fate = "gives way to the fallback" if falls_back else "is handed back"
        if not falls_back and self._is_late(ship, due.orders.user):
            fate = "cannot be played"
        who = own_member(ship, due.actor) or ship
        self._step.tell("↩️ {}'s order {}: {}", who, fate, Secret(ship.id, why, "it is not open now."))

    def _helm(self, ship: Ship, *, is_awaited: bool) -> Decision | None:
        encounter, is_ordered = self._encounter, False
        slot = "mark" if encounter.phase == "declare" else gambit_slot(ship)
        for orders in self._aboard(ship):
            for due in self._due(ship, orders, slot) if may_play(Actor(orders.user), ship.pilot) else ():
                is_ordered = True
                if due.order.id not in ship.this_round.followed and (is_awaited or not due.actor.absent):
                    ship.this_round.followed.append(due.order.id)
                    if not (is_awaited or due.order.say) and due.order.move == Engage(
                        ship.id, ship.mark or 0
                    ):
                        continue
                    if not isinstance(move := self._judged(ship, due, due.order.move), str):
                        return self._played(ship, due, move)
                    if is_awaited:
                        self._turn_down(ship, due, move, falls_back=orders.fallback is not None)
                # A gambit that had to wait for a rival's can turn illegal after it was followed, too.
                if is_awaited and orders.fallback:
                    chooses = slot == "mark" or isinstance(orders.fallback, Auto)
                    return stand_in(encounter, ship, due.actor) if chooses else Action(
                        ship.id, PASS
                    ), due.actor
        if is_awaited and (self._all_are_late(ship) or (not is_ordered and self._pilot_is_left_alone(ship))):
            return stand_in(encounter, ship, AUTOMATIC), AUTOMATIC
        return None

    def _pilot_is_left_alone(self, ship: Ship) -> bool:
        """The pilot has no player, and every player aboard has given their orders and gone."""
        if ship.pilot.is_played:
            return False
        players = _playing(ship)
        ordered = {orders.user for orders in self._aboard(ship) if self._due(ship, orders, "action")}
        return bool(players) and players <= ordered

    def _turn(self, ship: Ship) -> Decision | None:
        while due := self._next_action(ship):
            ship.this_round.followed.append(due.order.id)
            if decision := self._act(ship, due):
                return decision
        if self._is_left_to_crew(ship):
            return stand_in(self._encounter, ship, AUTOMATIC, crew_only=True), AUTOMATIC
        for user in self._table.deciders(ship.id) if ship.this_round.overdue else ():
            actor = Actor(user, gm=not ship.aboard.includes(user), absent=True)
            if self._is_late(ship, user) and (
                own_member(ship, actor) in ship.idle_crew or self._all_are_late(ship)
            ):
                if not all(self._is_late(ship, each) for each in _playing(ship)):
                    # Or the turn would go back to those who acted in time, with a deadline of its own.
                    _note_absent_turn(ship, actor)
                return stand_in(self._encounter, ship, actor), actor
        return None

    def _is_left_to_crew(self, ship: Ship) -> bool:
        """Every player has acted, and one at least is not here to direct the rest."""
        followed = ship.this_round.followed
        if _BY_ORDERS not in followed:
            return False
        if any(
            member.is_played and _PASSED.format(member.place) not in followed for member in ship.idle_crew
        ):
            return False
        return _LAST_BY_ORDERS in followed or not has_bonus_action(self._encounter, ship)

    def _next_action(self, ship: Ship) -> _Due | None:
        """Of each player's next order, the one that should go first: help before shots, and gunners first."""

        def rank(due: _Due) -> tuple[bool, bool, bool]:
            move, member = due.order.move, own_member(ship, due.actor)
            return (
                isinstance(move, Volley),
                isinstance(move, Attack),
                member is None or member.seat != "gunner",
            )

        waiting = (
            [due for due in self._due(ship, orders, "action") if due.order.id not in ship.this_round.followed]
            for orders in self._aboard(ship)
        )
        return min((each[0] for each in waiting if each), key=rank, default=None)

    def _act(self, ship: Ship, due: _Due) -> Decision | None:
        actor, pass_ = due.actor, Action(ship.id, PASS)
        aim_by_default(self._encounter, ship)
        move: Choosing | str = self._judged(ship, due, due.order.move)
        if isinstance(move, str) and (
            not has_crew_to_play(ship, actor) or self._is_done(ship, due.order.move)
        ):
            move = pass_
        if isinstance(move, str):
            fallback = self._fallback(ship, due)
            self._turn_down(ship, due, move, falls_back=fallback is not None)
            if fallback is None:
                ship.this_round.followed = [each for each in ship.this_round.followed if each != _BY_ORDERS]
                return None
            move = fallback
        own, is_last = own_member(ship, actor), not others_to_act(ship, actor)
        _note_absent_turn(ship, actor)
        decision = self._played(ship, due, move)
        if move != pass_ or (not is_last and own in ship.idle_crew):
            return decision
        # The last player's Pass would end the turn, in which the rest of the crew have yet to act.
        ship.this_round.followed += [_PASSED.format(own.place)] if own else []
        return None

    def _is_done(self, ship: Ship, move: Move) -> bool:
        """Fire all asks for nothing more once the shots are fired, or are left to the players at the guns."""
        encounter = self._encounter
        if not isinstance(move, Volley):
            return False
        is_spent = (
            bool(ship.this_round.fired) and shots_left(encounter, ship, next_target(encounter, ship)) <= 0
        )
        return is_spent or why_not(encounter, move, AUTOMATIC) is None

    def _fallback(self, ship: Ship, due: _Due) -> Choosing | None:
        if (fallback := due.orders.fallback) is None:
            return None
        if isinstance(fallback, Auto):
            pass_ = Action(ship.id, PASS)
            # With their own action spent, the rest of the crew wait for the players who have yet to act.
            is_spent = why_not(self._encounter, pass_, due.actor) is not None
            return pass_ if is_spent else stand_in(self._encounter, ship, due.actor)
        move = self._judged(ship, due, fallback)
        return None if isinstance(move, str) else move

    def _fired_by(self, ship: Ship, orders: PlayerOrders) -> bool:
        """They were played in this step, or broken off by the reaction that someone else has now answered."""
        if (ship.id, orders.user) in self._announced:
            return True
        is_resumed = self._asked is not None and self._asked.interrupted is not None
        return (
            is_resumed
            and orders.user != self._mover.user
            and any(due.order.id in ship.this_round.followed for due in self._due(ship, orders, "action"))
        )

    def _answer(self, choice: Choice) -> Decision | None:
        encounter = self._encounter
        ship = encounter.ships[choice.ship]
        member = next((each for each in ship.crew if each.place == choice.place), None)
        # With no player aboard, the crew are all the GM's or the owner's to play.
        is_left = not (member and member.is_played) and any(each.is_played for each in ship.aboard.players)
        if choice.kind == "critical":
            for orders in self._aboard(ship):
                if member is None or may_play(Actor(orders.user), member):
                    wanted = Critical(ship.id, orders.on_crit) if orders.on_crit else None
                    if wanted and why_not(encounter, wanted, AUTOMATIC) is None:
                        return wanted, AUTOMATIC
                    is_left = is_left or wanted is not None or self._fired_by(ship, orders)
        elif ship.aboard.includes(self._mover.user) or choice == self._asked:
            is_left = False
        return (
            (stand_in(encounter, ship, AUTOMATIC), AUTOMATIC) if is_left or self._all_are_late(ship) else None
        )
