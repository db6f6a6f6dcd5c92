"""The menu of a step's rerolls, and the GM's call for a roll."""

from dataclasses import replace

from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.ships.skills import SKILLS
from bot.rules.text import escape
from bot.rules.visibility.view import View
from bot.store.steps import StepId
from bot.tables.replays import D20
from bot.tables.table import Table
from bot.ui.controls.rolls import Called, Reroll, RerollMenu
from bot.ui.reply import GOLD, Component, Entry, Reply, button, embed, mention, menu, private


def reroll_button(table: Table, step: StepId) -> Component:
    return button("Reroll", RerollMenu(table.id, step=step.key, beat=step.beat))


def reroll_menu(table: Table, view: View, step: StepId, rolls: list[D20], page: int) -> Reply:
    entries = [
        Entry(
            f"The {face}: {roll.label}",
            Reroll(table.id, step.key, roll.purpose, die, step.beat),
            view.name(roll.ship),
        )
        for roll in rolls
        for die, face in enumerate(roll.faces)
    ]
    chooser = menu(
        "die", "Which die?", entries, page, lambda page: RerollMenu(table.id, page, step.key, step.beat)
    )
    return private("Choose one die. The new face stands, and the step is worked out anew.", chooser)


def call_card(table: Table, call: Called) -> Reply:
    view, label = table.public(), ROLL_LABELS[call.roll]
    terms = [
        f"DC {call.dc}" if call.dc is not None else "",
        call.edge,
        "blind" if call.blind else "",
    ]
    about = f" ({', '.join(filter(None, terms))})" if any(terms) else ""
    name = escape(view.name(call.ship))
    card = embed([f"The GM calls for **{label}** from {name}{about}. It costs no action."], "Roll", GOLD)
    buttons = [button(f"Roll {label}", call, "primary")]
    if call.roll in SKILLS and (own := SKILLS[call.roll].stand_in):
        buttons.append(button(f"Use my own {own}, at disadvantage", replace(call, stand_in=True)))
    pings = [
        member.user
        for member in view.players(call.ship)
        if member.user and not member.away and table.party.settings.pings == "on"
    ]
    return Reply(
        " ".join(map(mention, pings)) or None, [card], [buttons], pings=pings, secret_options=call.blind
    )
