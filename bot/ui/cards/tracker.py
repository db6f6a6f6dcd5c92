"""The state of the fight at a glance, in words and as a picture."""

from bot.rules.encounter import MAX_PARTICIPANTS
from bot.rules.ships.ship import ALLIES
from bot.rules.text import escape
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.tables.table import Table
from bot.ui.cards import people, ships
from bot.ui.cards.mission import mission_lines
from bot.ui.cards.setup import packs_lines
from bot.ui.controls.history import ReadLog
from bot.ui.controls.orders import ShowOrders
from bot.ui.controls.play import MyShip, Panel, ShowPicture, Status
from bot.ui.pages import paginate, turned_to
from bot.ui.pictures import Scene, Token
from bot.ui.reply import BLUE, Reply, button, embed

_PHASES = {
    "setup": "Set-up",
    "declare": "Declare",
    "tactical": "Tactical",
    "turns": "Turns",
    "ended": "Ended",
}


def heading(view: View) -> str:
    phase = "Paused" if view.paused else _PHASES[view.phase]
    return f"Round {view.round} · {phase}" if view.round else phase


def _entry(view: View, ship: ShipView, awaited: list[int]) -> str:
    name = f"{ships.flag(ship.side)} **{escape(ship.name)}** · {escape(ship.side)}"
    if ships.is_out(ship):
        return f"{name} · {ship.status} · {ship.hull}\n"
    shields = (
        ship.shields if ship.shields_share is None else f"{ships.bar(ship.shields_share)} {ship.shields}"
    )
    mark = f"marks {view.name(ship.mark)}" if ship.mark else None
    defense = None if ship.defense is None else f"Defense {ship.defense}"
    initiative = None if ship.kind == "target" else f"initiative {ship.initiative}"
    doctrine = view.doctrine(ship.id)
    lines = [
        name + (" ⏳" if ship.id in awaited else ""),
        ships.joined(ships.description(ship), defense, initiative),
        f"{ships.bar(ship.hull_share)} {ship.hull}",
        shields,
        escape(ships.joined(mark, *ships.state(ship), doctrine and f"doctrine: {doctrine}")),
        *ships.crosshairs(view, ship.id),
    ]
    return "\n".join(filter(None, lines)) + "\n"


def tracker_card(table: Table, view: View, page: int = 0) -> Reply:
    awaited = table.awaited()
    fleet = sorted((ship for ship in view.sightings() if ship.status != "removed"), key=ships.is_out)
    entries = [*(_entry(view, ship, awaited) for ship in fleet), *ships.scenery(view)]
    entries = [*(entries or ["No ships yet."]), *packs_lines(table.party.settings)]
    mission = mission_lines(view)
    waiting = (f"{line}\n" for line in people.waiting_for(table, view))
    entries = [*waiting, *mission, *([""] if mission else []), *entries]
    lines, paging = turned_to(paginate(entries), page, lambda page: Status(table.id, page))
    buttons = [
        *([] if table.is_over else [button("What now?", Panel(table.id), "primary")]),
        *([] if table.is_over else [button("My ship", MyShip(table.id))]),
        button("Picture", ShowPicture(table.id)),
        button("Log", ReadLog(table.id)),
        *([] if table.is_over else [button("Orders", ShowOrders(table.id))]),
    ]
    return Reply(
        embeds=[embed(lines, f"{escape(table.name)} · {heading(view)}", BLUE)], rows=[buttons, paging]
    )


def scene_of(table: Table, view: View) -> Scene:
    fleet = [ship for ship in view.sightings() if ship.status != "removed"]
    # Wrecks from earlier waves would crowd out those still fighting.
    fleet = [ship for ship in fleet if len(fleet) <= MAX_PARTICIPANTS or not ships.is_out(ship)]
    # The first side is drawn on the left and in blue, as the Allies' flag is.
    fleet.sort(key=lambda ship: ship.side != ALLIES)
    tokens = [
        Token(
            id=ship.id,
            name=ship.name,
            side=ship.side,
            kind=ship.kind,
            size=ship.size,
            hull=ship.hull_share,
            hull_text=ship.hull,
            shields=ship.shields_share,
            shields_text=ship.shields,
            systems=tuple(ship.systems.items()),
            status=ship.status if ship.status != "fighting" else "hidden" if ship.hidden else "",
            marks=ship.mark,
            crosshairs_on=tuple(ship.crosshairs),
            acting=ship.id == view.turn,
        )
        for ship in fleet
    ]
    tokens += [
        Token(id=rock.id, name=rock.name, side=None, kind="obstacle", hull_text=f"DC {rock.dc}")
        for rock in view.obstacles.values()
    ]
    return Scene(f"{table.name} · {heading(view)}", tuple(tokens))
