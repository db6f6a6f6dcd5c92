"""The form that takes a player's whole round. Its boxes are named as the options of /orders are."""

from collections.abc import Iterable

import discord

from bot.rules.orders.order import PlayerOrders, Slot
from bot.rules.orders.rehearsal import FIRE_ALL
from bot.rules.round.gambit_phase import PASS
from bot.rules.speech import MAX_SAID
from bot.rules.text import clip
from bot.tables.orders.overview import Overview
from bot.tables.table import Table
from bot.ui import offers
from bot.ui.cards.orders import move_words
from bot.ui.controls.orders import WriteOrders
from bot.ui.reply import MAX_ENTRY, MENU_SIZE

AS_ORDERED = "\u2063"
"""The value that leaves a box's order as it is. Nobody would give a thing this invisible name."""

_MOST_BOXES = 5
_ASKED = "Left empty, play waits for you"
_LABELS: dict[Slot, str] = {
    "mark": "Mark",
    "won": "Gambit, if you win the contest",
    "lost": "Gambit, if you do not win it",
    "action": "Action",
}

Box = discord.ui.Label[discord.ui.Modal]
Choices = dict[str, offers.Words]


def _open(offered: Iterable[offers.Offer]) -> Choices:
    return {offer.name: offer.words for offer in [each for each in offered if not each.locked][:MENU_SIZE]}


def choices(overview: Overview, slot: Slot) -> Choices:
    """By name, what would be legal at that moment, with its odds."""
    view, ship = overview.rehearsed(slot), overview.orders.ship
    if slot == "mark":
        return {each.name: (each.name, "") for each in view.marks(ship)}
    if slot != "action":
        return _open(offers.gambits(view, ship))
    at, target = view.context(ship), view.target_of(ship)
    assert at, "a player reads their own ship's sheet"
    fire = {FIRE_ALL: (FIRE_ALL, "The best weapons, with you and the crew who have no player")}
    return (
        (fire if target and view.could_fire(ship, target) else {})
        | {PASS: (PASS, "Give up your action")}
        | _open(offers.shots(view, at, target))
        | _open(offers.added_to_shots(view, at, target))
        | _open(offers.actions(view, at, target))
    )


def _select(name: str, label: str, hint: str, entries: Choices) -> Box:
    options = [
        discord.SelectOption(
            label=clip(words, MAX_ENTRY),
            value=value,
            description=clip(detail, MAX_ENTRY) or None,
            default=value == AS_ORDERED,
        )
        for value, (words, detail) in {name[:MAX_ENTRY]: words for name, words in entries.items()}.items()
    ]
    select: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
        custom_id=name, options=options[:MENU_SIZE], placeholder=hint, required=False, min_values=0
    )
    return discord.ui.Label(text=label, component=select)


def _boxes(overview: Overview) -> Iterable[Box]:
    view, ship = overview.view, overview.orders.ship
    for slot in overview.decisions():
        entries: Choices = {}
        if waiting := [move_words(view, order.move) for order in overview.pending if order.slot == slot]:
            entries[AS_ORDERED] = ", ".join(waiting), "As you ordered"
        if entries := entries | choices(overview, slot):
            yield _select(slot, f"Round {overview.round_of(slot)}: {_LABELS[slot]}", _ASKED, entries)
    staged = overview.rehearsed("action")
    if len(targets := [staged.sighting(id_) for id_ in staged.attackable(ship)]) > 1:
        entries = {each.name: (each.name, each.hull) for each in targets}
        yield _select("target", "Target of the action", "Your mark, or else the weakest", entries)
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="say", required=False, max_length=MAX_SAID
    )
    yield discord.ui.Label(text="A line in character", component=line)


def orders_form(table: Table, orders: PlayerOrders) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Your orders", custom_id=WriteOrders(table.id, orders.ship).code)
    for box in list(_boxes(Overview(table, orders)))[:_MOST_BOXES]:
        form.add_item(box)
    # Its id says all that its answer needs, so nothing waits for it in memory.
    form.stop()
    return form
