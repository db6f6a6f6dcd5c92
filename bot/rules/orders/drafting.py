"""Changing a player's orders: giving, cancelling, repeating and keeping them."""

from collections.abc import Iterable
from contextlib import suppress

from bot.rules.authority import may_play
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import plan
from bot.rules.features.costs import Locked
from bot.rules.features.uses import Use
from bot.rules.orders.order import Order, PlayerOrders, Slot, StandingMode
from bot.rules.orders.rehearsal import rehearsal
from bot.rules.orders.timing import next_round, pending, ready_gambit, slots_of
from bot.rules.refusal import Refusal
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.step import Move

MOST_ACTIONS = 6
_OTHER_GAMBIT: dict[Slot, Slot] = {"won": "lost", "lost": "won"}


class OrderDraft:
    """A player's orders while one request changes them."""

    def __init__(self, encounter: Encounter, orders: PlayerOrders, key: str) -> None:
        self.orders = orders
        self._encounter, self._key, self._actor = encounter, key, Actor(orders.user)
        self._ship: Ship = encounter.ships[orders.ship]

    def round_of(self, slot: Slot) -> int:
        return next_round(self._encounter, self._ship, self._actor, slot)

    def pending(self, slot: Slot) -> list[Order]:
        return [order for order in pending(self._encounter, self.orders) if order.slot == slot]

    def staged(self, slot: Slot) -> Encounter:
        """Refuses a decision that is not this player's."""
        if slot not in slots_of(self._encounter, self._ship, self._actor):
            ship = self._ship
            if may_play(self._actor, ship.pilot):
                raise Refusal(f"{ship.name} marks nothing and makes no gambits here. Order only its action.")
            raise Refusal(
                f"The mark and the gambit are for {ship.pilot.name}, the pilot. Order only your action."
            )
        return rehearsal(self._encounter, self.orders, slot)

    def give(self, slot: Slot, moves: Iterable[Move]) -> None:
        """In place of those that the player had for that decision."""
        given = list(moves)
        # An empty box of the form must not take away a mark that was played, which an undo would want.
        old = self.orders.for_round(slot, self.round_of(slot)) if given else self.pending(slot)
        self._put(slot, old, given)
        if given and slot in _OTHER_GAMBIT and (ready := ready_gambit(self._encounter, self._ship)):
            # The gambit that was ready gives way to this one, and stays for the contest's other outcome.
            other = _OTHER_GAMBIT[slot]
            if not any(order.given_by == self._key for order in self.pending(other)):
                self._put(other, self.pending(other), [ready])

    def give_early(self, slots: Iterable[Slot], move: Move) -> None:
        """A move that came before its moment. An action joins the others, while there is crew for it."""
        for slot in slots:
            staged = self.staged(slot)
            # Typed options can be wrong in any way, but what locks a feature now may yet change.
            with suppress(Locked):
                plan(staged, move, self._actor)
            if slot == "action":
                self._add_action(staged, move)
            elif isinstance(move, Engage) and move.then:
                self.give(slot, [Engage(move.ship, move.target)])
                self.give_early(("won", "lost"), Gambit(move.ship, move.then))
            else:
                self.give(slot, [move])

    def _add_action(self, staged: Encounter, move: Move) -> None:
        earlier = self.pending("action")
        crew = sum(may_play(self._actor, member) for member in staged.ships[self._ship.id].idle_crew)
        dear = [order for order in earlier if self._takes_an_action(staged, order.move)]
        is_full = len(dear) >= crew and self._takes_an_action(staged, move)
        self._put("action", dear[-1:] if is_full else earlier[MOST_ACTIONS - 1 :], [move])

    def _takes_an_action(self, staged: Encounter, move: Move) -> bool:
        try:
            planned = plan(staged, move, self._actor)
        except Refusal:
            return True
        return not isinstance(planned, Use) or planned.cost == "action"

    def leaves_no_action(self, order: Order) -> bool:
        """It is a gambit that takes the pilot's action, and the player has nobody else's to spend."""
        if not isinstance(order.move, Gambit):
            return False
        try:
            staged = self.staged(order.slot)
            use = order.move.plan(staged, self._actor).use
        except Refusal:
            return False
        crew = sum(may_play(self._actor, member) for member in staged.ships[self._ship.id].idle_crew)
        return use is not None and use.cost == "action" and crew <= 1

    def _put(self, slot: Slot, old: list[Order], moves: list[Move]) -> None:
        round_ = self.round_of(slot)
        new = [
            Order(given_by=self._key, slot=slot, round=round_, move=move, number=number)
            for number, move in enumerate(moves)
        ]
        self.orders = self.orders.replacing(old, new, now=self._encounter.round)

    def say(self, words: str) -> None:
        """With the last of the orders that this request gave, or else of those that wait."""
        waiting = pending(self._encounter, self.orders)
        orders = [order for order in waiting if order.given_by == self._key] or waiting
        if not orders:
            raise Refusal("A line goes with an order, and you have none waiting. Give one with it.")
        is_gambit = orders[-1].slot in ("won", "lost")
        gambits = [order for order in orders if order.slot in ("won", "lost")]
        chosen = gambits if is_gambit else [*filter(self.leaves_no_action, gambits), orders[-1]]
        given = (
            each.model_copy(update={"say": words}) if each in chosen else each for each in self.orders.given
        )
        self.orders = self.orders.but(given=tuple(given))

    def cancel(self, given_by: str = "") -> None:
        """All that wait, or those of one request."""
        gone = [order for order in pending(self._encounter, self.orders) if given_by in ("", order.given_by)]
        if not gone:
            raise Refusal("Nothing is left to cancel: it has been played, replaced or cancelled already.")
        self.orders = self.orders.replacing(gone, (), now=self._encounter.round)

    def repeat(self) -> None:
        """The standing orders, or else the last, for what is left of the round that the player is in."""
        slots = slots_of(self._encounter, self._ship, self._actor)
        earlier = [order for order in self.orders.standing or self.orders.latest() if order.slot in slots]
        if not earlier:
            raise Refusal("You have no orders to repeat. Write some first.")
        soonest = min(self.round_of(order.slot) for order in earlier)
        for slot in slots:
            if (moves := [order.move for order in earlier if order.slot == slot]) and self.round_of(
                slot
            ) == soonest:
                self.give(slot, moves)

    def keep(self, when: StandingMode) -> None:
        """Make the latest orders the standing ones."""
        latest = tuple(order.model_copy(update={"say": ""}) for order in self.orders.latest())
        standing = () if when == "off" else latest or self.orders.standing
        if when != "off" and not standing:
            raise Refusal("You have no orders to keep. Write some first.")
        self.orders = self.orders.but(standing=standing, plays_standing=when)
