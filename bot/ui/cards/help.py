"""What to do next, from where the user stands."""

from dataclasses import replace

from bot.rules.names import key_of
from bot.rules.ships.ship import Ship
from bot.rules.text import escape, listed
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.cards import people, ships
from bot.ui.controls.history import ReadLog
from bot.ui.controls.play import Panel, Status
from bot.ui.mentions import Mentions, clickable
from bot.ui.reply import BLUE, Reply, button, embed

DICE = "Dice"
"""The topic of /rules that teaches the notation."""

_ASKS_FOR_DICE = {"dice", "roll", "rolling", "notation", "dice notation", "macro", "macros", "odds"}
_RULES = "`/rules` explains how to play, or any rule."
_DICE = (
    "`/roll` and `/odds` take `1d20+5 adv`, `4d6 drop lowest` or your ship's `scan`, and `/macro save` keeps "
    "a roll. The topic `dice` has the whole notation."
)
NOTATION = {
    "Dice": ("2d6+3", "d%", "4dF", "(2d8+3)*2", "+5"),
    "Advantage": ("1d20+5 adv", "1d20+5 dis"),
    "Against a DC": ("1d20+5 dc 15", "1d20+5 vs 15", "1d20 dc hard"),
    "Keep or drop": ("4d6kh3", "4d6 drop lowest", "2d20 keep highest"),
    "Reroll": ("2d6ro1", "2d6 reroll 1s", "1d10rr1"),
    "Explode, floor, cap": ("1d6!", "1d20min10", "1d20max15"),
    "Count successes": ("6d10t8", "6d10t8f1"),
    "Choose among rolls": ("(1d8, 1d6)kh1", "max(1, 1d4-1)"),
    "Repeat": ("3#1d20+5", "6x 4d6kh3"),
    "Several, with labels": ("1d20+7 # to hit; 2d6+3 # damage",),
    "For your eyes alone": ("1d20+5 secret",),
}
_PHASES = {
    "declare": "Each ship marks one target: use the menu, or `/engage`.",
    "tactical": "Each pilot may fly a gambit, which usually costs their action: use the menu, or `/gambit`.",
    "turns": "Each crewmember has one action: fire (`/attack`), do something else (`/action`), or Pass.",
}


def _standing(view: View, user: int, aboard: Ship | None) -> str:
    if view.gm or aboard is None:
        return "You are the GM" if view.gm else "You are watching"
    name = escape(aboard.name)
    if ships.is_out(view.sighting(aboard.id)):
        return f"{name} is out of the fight ({aboard.status}), and you are watching"
    is_away = any(member.user == user and member.away for member in aboard.aboard.players)
    return f"You are aboard {name}" + (", but away until you use `/crew away` again," if is_away else "")


def _next_move(table: Table, view: View, user: int) -> list[str]:
    if view.phase == "setup":
        if not view.gm:
            return ["The GM is setting up, and will begin when everyone has taken a seat from the card."]
        if len(view.standing_sides()) < 2:
            return ["Choose a scenario or `/encounter add` ships on two sides, then press **Begin**."]
        return ["Let the players take their seats, then press **Begin**."]
    if view.paused:
        return ["Play is paused, for the GM to `/encounter end` it or play on with `/encounter next`."]
    mine = [escape(view.name(id_)) for id_ in table.awaited() if user in table.deciders(id_)]
    return [
        *([f"**Your move**, for {listed(mine[:4])}."] if mine else people.waiting_for(table, view)),
        "There is a choice to answer on the card." if view.question() else _PHASES[view.phase],
    ]


def _at_table(table: Table, user: int) -> list[str]:
    view = table.view(user)
    aboard = min(view.own_ships(), key=lambda ship: ships.is_out(view.sighting(ship.id)), default=None)
    lines = [f"{_standing(view, user, aboard)} in **{escape(table.name)}**.", *_next_move(table, view, user)]
    if aboard:
        lines.append(
            "Playing by post? `/orders` takes your whole round now, and plays it when its time comes."
        )
    if view.gm:
        lines.append(
            "**Auto round** plays every ship with no player. Under **More**, **Next** closes a phase with "
            "defaults and **Undo** takes a step back. "
            "`/gm` sets anything by hand, and `/encounter forecast` judges the fight."
        )
        lines.append(
            "The `autopilot` of `/encounter settings` plays the enemy with no presses, and `/crew away` lets "
            "the others act for an absent player."
        )
    elif aboard is None:
        lines.append("To play, take a seat with `/crew join`, or bring your own ship with `/encounter add`.")
    return lines


def asks_for_dice(topic: str) -> bool:
    return key_of(topic) in _ASKS_FOR_DICE


def notation_card(mentions: Mentions) -> Reply:
    lines = [
        "`/roll` rolls any of these, and `/odds` gives its exact chances.",
        "",
        *(
            f"**{means}** " + " · ".join(f"`{each}`" for each in written)
            for means, written in NOTATION.items()
        ),
        "**Your ship's roll** `scan dc 15` · `dex save +1d4`",
        "",
        "`/macro save` keeps a roll under a name. With `slice` saved, `slice+1d4 adv` rolls it, and so does "
        "any `bonus`, amount or damage. See yours with `/macro list`.",
        "What other rollers disagree on, such as `2d6r2`, is refused with the spelling to use.",
    ]
    return Reply(embeds=[embed(clickable(lines, mentions), DICE, BLUE)], private=True)


def _help(lines: list[str], mentions: Mentions) -> Reply:
    return Reply(embeds=[embed(clickable(lines, mentions), "What now?", BLUE)], private=True)


def help_away_card(mentions: Mentions) -> Reply:
    """For a DM, or a server that has only this user's own install."""
    here = "Dice work here. Ships and encounters need a server that has added Crosshairs."
    return _help([here, "", _RULES, _DICE], mentions)


def help_card(table: Table | None, user: int, own: list[str], mentions: Mentions) -> Reply:
    if table:
        buttons = [
            button("Show my card", Panel(table.id), "primary"),
            button("Status", Status(table.id)),
            button("Catch up", ReadLog(table.id)),
        ]
        return replace(_help([*_at_table(table, user), "", _RULES], mentions), rows=[buttons])
    fleet = (
        f"Your ships include {listed(map(escape, own[:5]))}. See `/ship show`."
        if own
        else "`/ship create` makes a ship from a name; `/ship import` reads a file or a Foundry export."
    )
    lines = [
        "No encounter is running in this channel.",
        "**To run one:** `/encounter start`, choose a scenario, let players take seats, press **Begin**.",
        "**To play alone:** do the same, take the pilot's seat yourself, and turn the autopilot on.",
        fleet,
        "Later, `/encounter prepare` plans a fight in private, `/pack import` adds house rules, and "
        "`/campaign start` links fights.",
        "",
        _RULES,
        _DICE,
    ]
    return _help(lines, mentions)
