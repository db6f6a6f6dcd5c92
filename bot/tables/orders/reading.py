"""Reading orders that are given by name, as /orders and its form give them."""

from dataclasses import dataclass, replace

from bot.autopilot.decisions import Auto
from bot.rules import legal_moves
from bot.rules.combat.attacks import Attack
from bot.rules.combat.targets import allies_of, attackable
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.legal_moves import Candidate
from bot.rules.names import fold, pick, pick_word
from bot.rules.orders.drafting import OrderDraft
from bot.rules.orders.order import PlayerOrders, Slot, StandingMode
from bot.rules.orders.rehearsal import FIRE_ALL, turn_moves
from bot.rules.refusal import refuse_unused
from bot.rules.round.actions import Action
from bot.rules.ships.ship import Ship
from bot.rules.step import Move
from bot.tables.orders.overview import Overview
from bot.tables.table import Table

HAND_BACK = "Hand it back"
AUTOPILOT = "Autopilot"
UNDECIDED = "Decide then"
"""What a critical hit does: its gunner is asked or, if an order fired the shot, the autopilot chooses."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """None leaves a thing as it is, and an empty name takes its order away."""

    mark: str | None = None
    won: str | None = None
    lost: str | None = None
    action: str | None = None
    target: str | None = None
    on_crit: str | None = None
    fallback: str | None = None
    standing: StandingMode | None = None
    say: str | None = None
    from_form: bool = False
    """Its target is then for whichever action may need one."""


def read(table: Table, orders: PlayerOrders, *, wanted: Wanted, key: str) -> PlayerOrders:
    draft = OrderDraft(table.encounter, orders, key)
    helm: dict[Slot, str | None] = {"mark": wanted.mark, "won": wanted.won, "lost": wanted.lost}
    for slot, name in helm.items():
        if name is not None:
            draft.give(slot, _helm_moves(table.encounter, draft, slot, name))
    if wanted.action is not None or wanted.target:
        draft.give("action", _actions(draft, wanted))
    if wanted.say:
        draft.say(wanted.say)
    if wanted.standing:
        draft.keep(wanted.standing)
    orders = draft.orders
    if wanted.on_crit:
        answer = pick_word(wanted.on_crit, (UNDECIDED, *Overview(table, orders).critical_answers()), "answer")
        orders = orders.but(on_crit=None if answer == UNDECIDED else answer)
    if wanted.fallback:
        named = fallbacks(draft.staged("action"), orders.ship)
        orders = orders.but(fallback=pick(wanted.fallback, named.items(), "fallback"))
    return orders


def fallbacks(encounter: Encounter, ship: int) -> dict[str, Move | None]:
    actions = {each.name: each.move for each in turn_moves(encounter, encounter.ships[ship], None)}
    return {HAND_BACK: None, AUTOPILOT: Auto(ship)} | actions


def _picked(name: str, candidates: list[Candidate], noun: str) -> Move:
    return pick(name, ((each.name, each.move) for each in candidates), noun)


def _helm_moves(encounter: Encounter, draft: OrderDraft, slot: Slot, name: str) -> list[Move]:
    if not name:
        return []
    staged = draft.staged(slot)
    ship = staged.ships[draft.orders.ship]
    if slot != "mark":
        return [_picked(name, list(legal_moves.gambits(staged, ship)), "gambit")]
    move = _picked(name, list(legal_moves.marks(staged, ship)), "target")
    # Declare closes by itself in a duel, and the mark that it made is then the one that was meant.
    is_made = draft.round_of("won") < draft.round_of("mark")
    return [] if is_made and getattr(move, "target", None) == encounter.ships[ship.id].mark else [move]


def _actions(draft: OrderDraft, wanted: Wanted) -> list[Move]:
    """A target by itself aims the actions that wait, or else is one to fire at."""
    if not (wanted.action or wanted.target):
        return []
    staged = draft.staged("action")
    ship = staged.ships[draft.orders.ship]
    moves = [order.move for order in draft.pending("action")] if wanted.action is None else []
    is_typed = bool(wanted.target) and not wanted.from_form
    moves = moves or [action_named(staged, ship, wanted.action or FIRE_ALL, to_be_aimed=is_typed)]
    if not wanted.target:
        return moves
    opponents = [(each.name, each.id) for each in attackable(staged, ship)]
    if is_typed and any(aims := [other_aims(staged, move) for move in moves]):
        names = [name for each in aims for name in list(each) or [name for name, _ in opponents]]
        name = pick_word(wanted.target, dict.fromkeys(names), "target")
        if any(name in each for each in aims):
            return [each.get(name, move) for each, move in zip(aims, moves, strict=True)]
    target = pick(wanted.target, opponents, "target")
    aimed = [_aimed(move, target, staged) for move in moves]
    if not wanted.from_form and all(getattr(move, "target", None) != target for move in aimed):
        refuse_unused("That action", target=wanted.target)
    return aimed


def action_named(staged: Encounter, ship: Ship, name: str, *, to_be_aimed: bool) -> Move:
    """One that is listed for each of its aims needs only its own name, if it is `to_be_aimed`."""
    candidates = list(turn_moves(staged, ship, None))
    if to_be_aimed and not any(fold(each.name) == fold(name) for each in candidates):
        candidates = [
            Candidate(each.feature.name, Action(ship.id, each.feature.name)) if each.feature else each
            for each in candidates
        ]
    return _picked(name, candidates, "action")


def other_aims(staged: Encounter, move: Move) -> dict[str, Move]:
    """For an action that is not aimed at an opponent: by name, the move for all that it could be aimed at."""
    if not isinstance(move, Action):
        return {}
    at = Context(staged, staged.ships[move.ship])
    match next((each.target for each in at.held("chosen") if each.name == move.name), None):
        case "ally" | "friend" as aim:
            allies = {each.name: replace(move, target=each.id) for each in allies_of(staged, at.ship)}
            return {**allies, **({at.ship.name: replace(move, target=None)} if aim == "friend" else {})}
        case "system":
            # Any of them may be damaged by the order's moment.
            return {system: replace(move, system=system) for system in at.systems}
        case "objective":
            unmet = (goal for goal in staged.objectives.values() if not goal.is_met)
            return {goal.name: replace(move, objective=goal.id) for goal in unmet}
    return {}


def _aimed(move: Move, target: int, staged: Encounter) -> Move:
    """As it is, if it is not one to aim at an opponent."""
    assert isinstance(move, Action | Attack | Volley)
    if isinstance(move, Action):
        offered = (each.move for each in turn_moves(staged, staged.ships[move.ship], target))
        if Action(move.ship, move.name, target) not in offered:
            return move
    return replace(move, target=target)
