"""A player's orders, which only they see."""

from collections.abc import Sequence
from itertools import groupby

from bot.autopilot.decisions import Auto
from bot.rules.combat.attacks import Attack
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.volleys import Volley
from bot.rules.combat.weapon_figures import NORMAL
from bot.rules.orders.order import Order, PlayerOrders, Slot, StandingMode
from bot.rules.orders.rehearsal import FIRE_ALL
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.step import Move
from bot.rules.text import escape, listed
from bot.rules.visibility.view import View
from bot.tables.orders.deadline import time_allowed
from bot.tables.orders.giving import ships_of
from bot.tables.orders.overview import Overview
from bot.tables.orders.reading import AUTOPILOT, HAND_BACK, UNDECIDED
from bot.tables.table import Table
from bot.ui.controls.orders import CancelOrders, Prefer, RepeatOrders, ShowOrders, WriteOrders
from bot.ui.pages import fit
from bot.ui.reply import BLUE, MAX_ID, MENU_SIZE, Component, Entry, Reply, button, embed, menu

_SLOT_WORDS: dict[Slot, str] = {
    "mark": "Mark",
    "won": "If you win the contest",
    "lost": "If you do not",
    "action": "Action",
}
_ROOM = 3_800
_PRIVATE = "Nobody else sees an order until it is played."
_FALLBACKS = {
    HAND_BACK: "Play waits for you, and says why",
    AUTOPILOT: "It spends nothing that takes a rest to regain",
    FIRE_ALL: "With no gambit, and the autopilot's mark",
    PASS: "With no gambit, and the autopilot's mark",
}
_STANDING: dict[StandingMode, tuple[str, str]] = {
    "every round": ("Every round", "Keep these orders, and play them unless I give others"),
    "at the deadline": ("At the deadline", "Keep these orders, for a round in which I am absent"),
    "off": ("None", "Keep no standing orders"),
}


def move_words(view: View, move: Move) -> str:
    """Plain text."""
    match move:
        case Engage():
            return view.name(move.target) if move.target else "Nothing"
        case Gambit():
            return _with(move.name, move.edge, move.bonus)
        case Action():
            goal = view.objectives.get(move.objective or 0)
            aim = view.name(move.target) if move.target else goal.name if goal else move.system
            return _with(f"{move.name} on {aim}" if aim else move.name, move.edge, move.bonus)
        case Attack() | Volley():
            return _shot_words(view, move)
    return AUTOPILOT if isinstance(move, Auto) else move.tag


def _with(words: str, *options: str | None) -> str:
    return f"{words} ({given})" if (given := ", ".join(filter(None, options))) else words


def _shot_words(view: View, move: Attack | Volley) -> str:
    words, using = FIRE_ALL, None
    if isinstance(move, Attack):
        ship = view.known(move.ship)
        weapon = ship.sheet.weapon_names.get(move.weapon) if ship and move.weapon is not None else None
        words, using = f"Fire {weapon or 'a weapon'}", move.using
    return _with(
        f"{words} at {view.name(move.target)}" if move.target else words,
        None if move.mode == NORMAL else move.mode,
        using and f"with {using}",
        move.system and f"aimed at {move.system}",
        move.on_crit and f"critical: {move.on_crit}",
        move.edge,
        move.bonus,
    )


def _order_lines(overview: Overview, orders: Sequence[Order]) -> list[str]:
    lines = []
    actions = [order for order in orders if order.slot == "action"]
    has_action = any(order.move != Action(overview.orders.ship, PASS) for order in actions)
    said_with_action = {order.say for order in actions}
    for order in orders:
        lines.append(f"{_SLOT_WORDS[order.slot]}: **{escape(move_words(overview.view, order.move))}**")
        if doubt := overview.doubt(order):
            lines.append(f"↳ ⚠️ As things stand: {escape(doubt)}")
        elif has_action and overview.leaves_no_action(order):
            lines.append("↳ ⚠️ It takes your action, so the one below is then not played.")
        if order.say and (order.slot == "action" or order.say not in said_with_action):
            lines.append(f"↳ 💬 “{escape(order.say)}”")
    return lines


def _pending_lines(table: Table, overview: Overview) -> list[str]:
    ready = overview.ready and escape(move_words(overview.view, overview.ready))
    lines = [f"Gambit, ready and flown if it is legal: **{ready}**"] if ready else []
    for round_, orders in groupby(overview.pending, key=lambda order: order.round):
        lines += [f"__Round {round_}__", *_order_lines(overview, list(orders))]
    if undecided := overview.undecided():
        lines.append(_undecided_line(table, overview, _decision_words(overview, undecided)))
    return lines


def _decision_words(overview: Overview, slots: list[Slot]) -> str:
    rounds = []
    for round_, its_slots in groupby(sorted(slots, key=overview.round_of), key=overview.round_of):
        words = listed(dict.fromkeys("gambit" if slot in ("won", "lost") else slot for slot in its_slots))
        rounds.append(f"{words} in Round {round_}" if round_ > overview.view.round > 0 else words)
    return ", and your ".join(rounds)


def _undecided_line(table: Table, overview: Overview, asked: str) -> str:
    if overview.is_away:
        return "💤 You are away, so play does not wait for you. Use `/crew away` to be back."
    if overview.is_overdue:
        return "⏰ You missed a deadline. This round, play waits for you only once you make an open move."
    due = time_allowed(table, overview.orders.user)
    return f"⏳ Play will wait for your {asked}." + (f" The deadline is <t:{due:.0f}:R>." if due else "")


def _standing_lines(table: Table, overview: Overview) -> list[str]:
    orders = overview.orders
    if not orders.standing:
        return []
    if [order.id for order in orders.standing] == [order.id for order in overview.pending]:
        lines = ["", f"These are also your standing orders, {orders.plays_standing}."]
    else:
        lines = ["", f"__Standing orders, {orders.plays_standing}__"]
        lines += _order_lines(overview, orders.standing)
    if orders.plays_standing == "at the deadline" and not table.party.settings.deadline:
        lines.append("This table has no deadline, so only **Repeat** plays them.")
    return lines


def _answer_words(answer: str | None) -> str:
    return "Extra dice" if answer == EXTRA_DICE else f"Damage {answer}" if answer else UNDECIDED


def _menus(table: Table, overview: Overview) -> list[list[Component]]:
    """Each prompt says what is chosen now."""
    orders, ship = overview.orders, overview.orders.ship
    unasked = "You are asked; after an order, the autopilot chooses"
    answers = [Entry(UNDECIDED, Prefer(table.id, ship, on_crit=UNDECIDED), unasked)]
    answers += [
        Entry(_answer_words(each), Prefer(table.id, ship, on_crit=each))
        for each in overview.critical_answers()
    ]
    answers = [entry for entry in answers if len(entry.control.code) <= MAX_ID][:MENU_SIZE]
    fallbacks = [
        Entry(name, Prefer(table.id, ship, fallback=name), says) for name, says in _FALLBACKS.items()
    ]
    fallback = move_words(overview.view, orders.fallback) if orders.fallback else HAND_BACK
    standing = [
        Entry(name, Prefer(table.id, ship, standing=when), says) for when, (name, says) in _STANDING.items()
    ]
    others = [
        Entry(each.name, ShowOrders(table.id, each.id))
        for each in ships_of(table, orders.user)
        if each.id != ship
    ]
    return [
        menu("critical", f"Critical hit: {_answer_words(orders.on_crit)}", answers),
        menu("fallback", f"If an order is illegal: {fallback}", fallbacks),
        menu("standing", f"Standing orders: {_STANDING[orders.plays_standing][0]}", standing),
        menu("ship", "Orders for another ship", others[:MENU_SIZE]),
    ]


def orders_card(table: Table, orders: PlayerOrders) -> Reply:
    overview, ship = Overview(table, orders), orders.ship
    is_bare = not (overview.pending or overview.ready or orders.plays_standing == "every round")
    lines = ["No order is waiting. Write your whole round now, and go."] if is_bare else []
    lines += [*_pending_lines(table, overview), *_standing_lines(table, overview)]
    card = embed(
        fit(lines, _ROOM, "/privacy export"), f"Your orders · {escape(overview.view.name(ship))}", BLUE
    )
    buttons = [button("Write orders", WriteOrders(table.id, ship), "primary")]
    if overview.pending:
        buttons.append(button("Cancel orders", CancelOrders(table.id, ship)))
    elif orders.given or orders.standing:
        buttons.append(button("Repeat", RepeatOrders(table.id, ship, overview.view.round)))
    return Reply(
        embeds=[card.set_footer(text=_PRIVATE)], rows=[buttons, *_menus(table, overview)], private=True
    )


def early_card(table: Table, orders: PlayerOrders, given_by: str) -> Reply:
    """For a move that came before its moment."""
    overview, ship = Overview(table, orders), orders.ship
    lines = [
        "It is not time for that yet, so it will be played when it is.",
        *_pending_lines(table, overview),
    ]
    card = embed(fit(lines, _ROOM, "/orders"), f"Kept as an order · {escape(overview.view.name(ship))}", BLUE)
    buttons = [
        button("Cancel it", CancelOrders(table.id, ship, given_by)),
        button("Orders", ShowOrders(table.id, ship)),
    ]
    return Reply(embeds=[card.set_footer(text=_PRIVATE)], rows=[buttons], private=True)
