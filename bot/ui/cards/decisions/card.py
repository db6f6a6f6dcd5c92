"""A decision's card while it is being put together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.rules.combat.attacks import Attack
from bot.rules.round.actions import Action
from bot.rules.step import Move
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.controls.area import Area
from bot.ui.controls.play import Panel, Play
from bot.ui.offers import Offer
from bot.ui.reply import Component, Entry, Style, button, menu

Entries = Sequence[Entry | Callable[[], Entry]]


@dataclass(slots=True)
class Card:
    table: Table
    view: View
    focus: int | None
    target: int | None
    page: int
    moment: str
    is_short: bool
    """The channel's card has the few moves that suit the moment. A reader's own has them all."""
    title: str = ""
    lines: list[str] = field(default_factory=list)
    note: str = ""
    """Plain text, in small print."""
    menus: list[list[Component]] = field(default_factory=list)
    buttons: list[Component] = field(default_factory=list)
    portrait: str | None = None

    def button(self, label: str, move: Move, style: Style = "secondary") -> None:
        self.buttons.append(self.play_button(label, move, style))

    def play_button(self, label: str, move: Move, style: Style = "secondary") -> Component:
        return button(label, Play(self.table.id, self.moment, move, self.table.beats), style)

    def play(self, move: Move) -> Play:
        """For a menu's entry, whose id has no room to spare: the menu's own has the beat."""
        return Play(self.table.id, self.moment, move)

    def menu(self, name: str, prompt: str, entries: Entries, ship: int | None) -> None:
        turn = partial(Panel, self.table.id, ship, self.target)
        if row := menu(f"{name} {self.table.beats}", prompt, entries, self.page, turn):
            self.menus.append(row)

    def entry(self, offer: Offer) -> Entry:
        label, detail = offer.words
        move = offer.move
        # With one enemy to strike there is nothing to pick, and the entry plays at once.
        if (
            offer.preview.is_area
            and isinstance(move, Attack | Action)
            and len(self.view.attackable(move.ship)) > 1
        ):
            return Entry(f"{label} · area…", Area(self.table.id, self.moment, move), detail)
        return Entry(label, self.play(move), detail)

    def entries(self, offered: Iterable[Offer]) -> list[Callable[[], Entry]]:
        return [partial(self.entry, offer) for offer in offered]

    def is_readers(self, ship: ShipView) -> bool:
        """A public card is everyone's, and a player's own has only the controls that they may use."""
        return self.view.actor.gm or self.view.is_aboard(ship.id)
