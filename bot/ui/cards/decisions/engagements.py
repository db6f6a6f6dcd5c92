"""The cards of Declare and Tactical, in which several ships decide at once."""

from collections.abc import Callable

from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.text import escape
from bot.rules.visibility.copies import together
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.ui import offers, suited
from bot.ui.cards import ships
from bot.ui.cards.decisions.card import Card
from bot.ui.controls.ids import Control
from bot.ui.controls.play import Mark, Panel
from bot.ui.reply import Entry

_PUBLIC_MENUS = 4
_OWN_MENUS = 3
_WING = 3


def _deciding(card: Card, awaited: list[ShipView]) -> list[ShipView]:
    """Those that get a menu. The channel's card is the players', until only the GM's ships are left."""
    if card.focus is not None:
        return [card.view.sighting(card.focus)]
    theirs = list(filter(card.is_readers, awaited))
    played = [ship for ship in theirs if ship.has_player]
    unplayed = [ship for ship in theirs if not ship.has_player][:1]
    if card.is_short:
        return played[:_PUBLIC_MENUS] or unplayed
    shown = unplayed + played
    return shown if len(shown) == len(theirs) <= _OWN_MENUS else shown[: _OWN_MENUS - 1]


def _others(card: Card, awaited: list[ShipView], shown: list[ShipView]) -> None:
    rest = [] if card.is_short else [ship for ship in awaited if ship not in shown and card.is_readers(ship)]
    entries = [Entry(ship.name, Panel(card.table.id, ship.id)) for ship in rest]
    card.menu("others", "Decide for another ship", entries, None)


def _marks(view: View, marking: list[ShipView]) -> list[str]:
    """One line for all of a side that mark the same."""
    by_mark: dict[tuple[str, int], list[str]] = {}
    for ship in marking:
        if ship.mark:
            by_mark.setdefault((ship.side, ship.mark), []).append(ship.name)
    return [
        f"{ships.flag(side)} {escape(together(names))} mark{'s' * (len(names) == 1)} "
        + escape(view.name(mark))
        for (side, mark), names in by_mark.items()
    ]


def _targets(
    view: View, choosing: list[ShipView], marks: dict[int, int | None], control: Callable[[Engage], Control]
) -> list[Entry]:
    names, entries = {ship.id: ship.name for ship in choosing}, []
    runners = {ship.pursuer: ship.name for ship in choosing}
    for name, move, _ in view.marks(choosing[0].id):
        assert isinstance(move, Engage)
        if move.target == NO_MARK:
            detail = "No contest and no gambit, while every opponent is hidden"
        elif obstacle := view.obstacles.get(move.target):
            detail = f"Obstacle: a Speed roll against DC {obstacle.dc}"
        else:
            seen, marked = view.sighting(move.target), names.get(marks.get(move.target) or NO_MARK)
            threat = marked and f"Marks {marked}: a contest"
            detail = ships.joined(threat, f"Speed {seen.speed:+}", seen.hull, *ships.state(seen))
        runner = runners.get(move.target)
        way_out = runner and f"{runner} must outrun this to escape"
        entries.append(Entry(name, control(move), ships.joined(way_out, detail)))
    return entries


def declare(card: Card, awaited: list[ShipView]) -> None:
    view, waiting = card.view, {ship.id for ship in awaited}
    decided = [ship for ship in view.sightings() if ship.id not in waiting]
    marks = {ship.id: ship.mark for ship in decided}
    card.title = "Declare"
    card.lines = _marks(view, decided)
    card.note = "Mark a target. Two ships that mark each other contest Crosshairs."

    wing = [ship for ship in awaited if ship.has_player]
    if card.is_short and len(wing) >= _WING and len({ship.side for ship in wing}) == 1:
        # They all have the same targets, so one menu serves whichever of them uses it.
        entries = _targets(view, wing, marks, lambda move: Mark(card.table.id, card.moment, move.target))
        card.menu("mark", "Choose your ship's target", entries, None)
        return
    shown = _deciding(card, awaited)
    for ship in shown:
        entries = _targets(view, [ship], marks, card.play)
        card.menu(f"mark {ship.id}", f"{ship.name}: choose a target", entries, ship.id)
        if ship.mark and len(shown) < _PUBLIC_MENUS and (ship.has_player or len(shown) == 1):
            who = "" if len(shown) == 1 else f"{ship.name}: "
            card.button(f"{who}Keep {view.name(ship.mark)}", Engage(ship.id, ship.mark), "primary")
    _others(card, awaited, shown)


def tactical(card: Card, awaited: list[ShipView]) -> None:
    view, shown = card.view, _deciding(card, awaited)
    held = [line for _, ship in view.names() for line in ships.crosshairs(view, ship)]
    card.title = "Tactical"
    card.lines = [
        # A phone cuts a menu's prompt short, so the target is named here.
        *_marks(view, shown),
        *(held or ["Nobody has Crosshairs."]),
    ]
    card.note = "Choose a gambit against the marked target, or pass."
    has_buttons = len(shown) < _PUBLIC_MENUS
    for ship in shown:
        if card.is_short:
            offered = suited.gambits(view, ship.id, with_pass=not has_buttons)
        else:
            offered = offers.open_first(offers.gambits(view, ship.id))
        card.menu(f"gambit {ship.id}", f"{ship.name}: choose a gambit", card.entries(offered), ship.id)
        if has_buttons:
            card.button(PASS if len(shown) == 1 else f"Pass: {ship.name}", Gambit(ship.id, PASS))
    _others(card, awaited, shown)
