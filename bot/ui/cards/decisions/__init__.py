"""The card for the decision at hand: Declare, Tactical, Turn, a question, or a pause."""

from collections.abc import Iterable
from functools import lru_cache

from bot.autopilot.decisions import Auto, AutoRound
from bot.rules.encounter import Pause
from bot.rules.round.pauses import PAUSES
from bot.rules.round.rounds import Next
from bot.rules.text import escape
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.cards import people
from bot.ui.cards.decisions import engagements, questions, turn
from bot.ui.cards.decisions.card import Card
from bot.ui.cards.mission import goal_lines
from bot.ui.cards.setup import setup_card
from bot.ui.controls.history import ReadLog, Undo
from bot.ui.controls.orders import ShowOrders
from bot.ui.controls.play import Finish, MyShip, Panel, ShowPicture
from bot.ui.pages import fit
from bot.ui.reply import GOLD, MAX_ROWS, ROW_SIZE, Component, Reply, button, embed

_ROOM = 1_300
_QUESTIONS = {"critical": questions.critical, "escape": questions.way_out, "reaction": questions.reaction}
_PHASES = {"declare": engagements.declare, "tactical": engagements.tactical, "turns": turn.turn}


def decision_card(
    table: Table,
    view: View,
    *,
    focus: int | None = None,
    target: int | None = None,
    page: int = 0,
    reroll: Component | None = None,
    log: ReadLog | None = None,
    step: str = "",
) -> Reply:
    """Through the public view it is the channel's short card, and through a reader's their full one.

    `log` is the place at which its Log opens, and `step` the key of the step whose dice it shows.
    """
    if view.phase == "setup":
        return setup_card(table, view, page, reroll)
    card = Card(table, view, focus, target, page, view.moment, is_short=view.actor.user is None)
    awaited = [view.sighting(id_) for id_ in table.awaited()]
    if question := view.question():
        _QUESTIONS[question.kind](card, question)
    elif view.paused:
        goals = goal_lines(view.mission()) if view.paused in ("won", "lost") else []
        card.title = "Paused"
        card.lines = [_standstill(view, view.paused), *goals, "The GM can end the encounter, or play on."]
        card.buttons.append(button("End and post the summary", Finish(table.id, view.moment), "success"))
    elif not awaited:
        card.title, card.lines = "Paused", ["The GM moves play on with **Next**."]
    else:
        _PHASES[view.phase](card, awaited)
    lines = [*fit(card.lines, _ROOM, "/encounter status"), *people.waiting_for(table, view)]
    shown = embed(lines, f"Round {view.round} · {card.title}", GOLD)
    if card.note:
        shown.set_footer(text=card.note)
    if card.portrait:
        shown.set_thumbnail(url=card.portrait)
    rerolls = [reroll] if reroll else []
    if card.is_short:
        rows = _public_rows(card, awaited, rerolls, log or ReadLog(table.id), step)
    else:
        rows = _own_rows(card, awaited, rerolls)
    return Reply(embeds=[shown], rows=rows, card="decision")


def _standstill(view: View, pause: Pause) -> str:
    winner = view.verdict().winner if pause == "one side" else None
    return f"🏆 **Victory for {escape(winner)}.**" if winner else PAUSES[pause]


def _public_rows(
    card: Card, awaited: list[ShipView], rerolls: list[Component], log: ReadLog, step: str
) -> list[list[Component]]:
    """The GM's controls are here only while no player is awaited. Whatever finds no room is under More."""
    id_ = card.table.id
    more = button("More", Panel(id_, beat=card.table.beat, step=step))
    always = list(_always(id_, log))
    if not any(ship.has_player for ship in awaited):
        return [*card.menus, [*card.buttons, more, *rerolls], _gm_controls(card, awaited), always]
    wanted = [*card.buttons, *_auto_round(card, awaited), *rerolls]
    if len(card.menus) == MAX_ROWS - 1:
        return [*card.menus, [more, *always]]
    if len(wanted) >= ROW_SIZE:
        return [*card.menus, wanted[:ROW_SIZE], [more, *always]]
    return [*card.menus, [*card.buttons, more, *wanted[len(card.buttons) :]], always]


@lru_cache(maxsize=2048)
def _always(id_: int, log: ReadLog) -> tuple[Component, ...]:
    """The same on nearly every card of an encounter."""
    return (
        button("My ship", MyShip(id_)),
        button("Picture", ShowPicture(id_)),
        button("Log", log),
        button("Orders", ShowOrders(id_)),
    )


def _own_rows(card: Card, awaited: list[ShipView], rerolls: list[Component]) -> list[list[Component]]:
    orders = button("Orders", ShowOrders(card.table.id))
    if card.view.actor.gm:
        return [*card.menus, [*card.buttons, orders], [*_gm_controls(card, awaited), *rerolls]]
    if any(map(card.is_readers, awaited)):
        return [*card.menus, [*card.buttons, *rerolls, orders]]
    return [[*rerolls, orders]]


def _auto_round(card: Card, among: Iterable[ShipView]) -> list[Component]:
    is_needed = not card.table.is_flown and any(not ship.has_player for ship in among)
    return [card.play_button("Auto round", AutoRound(), "primary")] if is_needed else []


def _gm_controls(card: Card, awaited: list[ShipView]) -> list[Component]:
    auto = [card.play_button("Auto", Auto())] if any(not ship.has_player for ship in awaited) else []
    return [
        # The GM can hand the round over before any of their ships is awaited.
        *([] if card.view.paused else _auto_round(card, map(card.view.sighting, card.view.order))),
        *auto,
        card.play_button("Play on" if card.view.paused else "Next", Next()),
        button("Undo", Undo(card.table.id, card.table.beat)),
    ]
