"""What to do next, from where the user stands."""

from bot.rules.ships.ship import Ship
from bot.rules.text import escape, listed
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.cards import people, ships
from bot.ui.controls.history import ReadLog
from bot.ui.controls.play import Panel, Status
from bot.ui.reply import BLUE, Reply, button, embed

_ALWAYS = "`/roll`, `/check` and `/odds` work anywhere, and `/rules` explains any rule."
_PHASES = {
    "declare": "Each ship marks one target: use the menu, or `/engage`. Add `then` to choose the gambit too.",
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
            return ["The GM is setting up, and will begin when everyone is aboard."]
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
    if view.gm:
        lines.append(
            "**Auto** decides for a ship with no player, **Next** closes a phase with defaults, and **Undo** "
            "takes a step back. `/gm` sets anything by hand, and `/encounter forecast` judges the fight."
        )
        lines.append(
            "`/encounter settings autopilot` plays the enemy with no presses, and `/crew away crew` lets "
            "the others act for an absent player."
        )
    elif aboard is None:
        lines.append("To play, take a seat with `/crew join`, or bring your own ship with `/encounter add`.")
    return lines


def help_card(table: Table | None, user: int, own: list[str]) -> Reply:
    if table:
        buttons = [
            button("Show my card", Panel(table.id), "primary"),
            button("Status", Status(table.id)),
            button("Catch up", ReadLog(table.id)),
        ]
        return Reply(
            embeds=[embed([*_at_table(table, user), "", _ALWAYS], "What now?", BLUE)],
            rows=[buttons],
            private=True,
        )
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
        "",
        _ALWAYS,
    ]
    return Reply(embeds=[embed(lines, "What now?", BLUE)], private=True)
