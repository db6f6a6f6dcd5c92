"""One player's orders as their own cards show them, and what they have to choose from."""

from functools import cache

from bot.rules.authority import may_play
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.encounter import Actor
from bot.rules.engine import why_not
from bot.rules.orders.drafting import OrderDraft
from bot.rules.orders.order import SLOTS, Order, PlayerOrders, Slot
from bot.rules.orders.overdue import is_overdue
from bot.rules.orders.timing import gambit_slot, pending, ready_gambit, slots_of
from bot.rules.refusal import Refusal
from bot.rules.visibility.view import View
from bot.tables.table import Table


class Overview:
    def __init__(self, table: Table, orders: PlayerOrders) -> None:
        self.orders, self.view = orders, table.view(orders.user)
        self.pending = pending(table.encounter, orders)
        ship, actor = table.encounter.ships[orders.ship], Actor(orders.user)
        self.ready = ready_gambit(table.encounter, ship) if may_play(actor, ship.pilot) else None
        self.is_away = any(member.user == orders.user and member.away for member in ship.aboard.players)
        self.is_overdue = is_overdue(ship, table.actor(orders.user))
        self._encounter, self._actor = table.encounter, actor
        draft = OrderDraft(table.encounter, orders, key="")
        self.round_of, self.staged = draft.round_of, cache(draft.staged)
        self.leaves_no_action = draft.leaves_no_action

    def rehearsed(self, slot: Slot) -> View:
        """Of the moment of that decision."""
        return View.of(self.staged(slot), self._actor)

    def doubt(self, order: Order) -> str | None:
        """Why it could not be played as things stand."""
        try:
            return why_not(self.staged(order.slot), order.move, self._actor)
        except Refusal as refusal:
            return str(refusal)

    def decisions(self) -> list[Slot]:
        """Those of the player's next visit. A lone target is marked unasked, and a contest may be over."""
        encounter, ship = self._encounter, self._encounter.ships[self.orders.ship]
        slots = slots_of(encounter, ship, self._actor)
        if "mark" not in slots or ship.status == "disabled":
            return ["action"]
        if encounter.phase == "tactical" and self.round_of("won") == encounter.round:
            return [gambit_slot(ship), "action"]
        return [slot for slot in slots if slot != "mark" or len(self.rehearsed(slot).marks(ship.id)) > 1]

    def undecided(self) -> list[Slot]:
        """Those for which play would wait."""
        orders, ship = self.orders, self._encounter.ships[self.orders.ship]
        covered = {order.slot for order in self.pending}
        if orders.plays_standing == "every round":
            covered |= {slot for slot in SLOTS if orders.standing_for(slot, self.round_of(slot))}
        if self.round_of("mark") == self._encounter.round and not ship.this_round.must_declare:
            covered.add("mark")
        if self.ready:
            covered |= {"won", "lost"}
        if "action" in covered and not ship.pilot.is_played and ship.aboard.players:
            return []
        return [slot for slot in self.decisions() if slot not in covered]

    def critical_answers(self) -> list[str]:
        targets = map(self.view.sighting, self.view.attackable(self.orders.ship))
        return [EXTRA_DICE, *dict.fromkeys(system for target in targets for system in target.all_systems)]
