"""The set-up card: ships, seats and table rules."""

from typing import get_args

from bot.imports.scenarios import scenarios
from bot.rules.gm.moves import SetSide
from bot.rules.packs.layers import is_the_book
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import ALLIES, IN_THE_FIGHT
from bot.rules.terms import Seat
from bot.rules.text import escape
from bot.rules.visibility.view import View
from bot.tables.table import Table, TableSettings
from bot.ui.cards import people
from bot.ui.cards.mission import mission_lines
from bot.ui.cards.ships import description, flag, joined, scenery
from bot.ui.controls.history import Undo
from bot.ui.controls.orders import ShowOrders
from bot.ui.controls.play import Panel, Play
from bot.ui.controls.setup import Board, Roster, SetAutopilot, Stage
from bot.ui.pages import fit
from bot.ui.reply import BLUE, MENU_SIZE, Component, Entry, Reply, button, embed, menu

_SEATS: dict[Seat, str] = {
    "pilot": "Takes the helm: saves, hiding, and any contests and gambits",
    "gunner": "Fires a weapon each round, or takes any other action",
    "coordinator": "Directs the crew and its allies, or takes any other action",
    "technician": "Tends the shields, or takes any other action",
    "engineer": "Patches, repairs and boosts, or takes any other action",
    "operator": "Scans, locks and jams, or takes any other action",
}
_DEPLOYMENT_SEATS: tuple[Seat, ...] = ("coordinator", "technician")
"""/crew join gives these at any table, and the card offers them at one that plays by the book."""
_GAMBITS = {
    "default": "default (some need Crosshairs)",
    "strict": "strict (all need Crosshairs, but for seizing them)",
    "off": "off (a round is only the turns)",
}
_DRAFT_ADVICE = (
    "Build it with `/encounter add`, `obstacle` and `objective`, `/mission` and `/gm`. "
    "`/encounter forecast` judges it, and `/encounter save` keeps it."
)
_PARTY_ADVICE = " The players' ships here are stand-ins: the real ones come as they are on the day."


def packs_lines(settings: TableSettings) -> list[str]:
    """None for a table that plays by the built-in rules alone."""
    return [f"Packs: {escape(', '.join(each.name for each in settings.packs))}"] if settings.packs else []


def _settings(settings: TableSettings) -> list[tuple[str, ...]]:
    return [
        (f"Gambits: {_GAMBITS[settings.gambits]}",),
        (
            f"Initiative: {settings.initiative}",
            f"System effects: {settings.system_effects}",
            f"Enemy stats: {settings.enemy_stats}",
        ),
        (
            f"Autopilot: {settings.autopilot}",
            f"Pings: {settings.pings}",
            f"Pictures: {settings.pictures}",
            f"Remind: {f'after {settings.remind} h' if settings.remind else 'never'}",
            f"Deadline: {f'{settings.deadline} h' if settings.deadline else 'off'}",
        ),
        tuple(packs_lines(settings)),
    ]


def settings_lines(settings: TableSettings) -> list[str]:
    return [joined(*line) for line in _settings(settings) if line]


def _chosen_settings(settings: TableSettings) -> list[str]:
    """Those that are not the defaults, as a newcomer need know of none."""
    usual = {each for line in _settings(TableSettings()) for each in line}
    lines = (joined(*(each for each in line if each not in usual)) for line in _settings(settings))
    return list(filter(None, lines))


def _seats(table: Table, view: View) -> list[Entry]:
    sides = view.player_sides()
    by_the_book = any(map(is_the_book, view.ruleset().packs))
    seats = [seat for seat in get_args(Seat) if by_the_book or seat not in _DEPLOYMENT_SEATS]
    free = [
        (ship, seat)
        for ship in sorted(view.sightings(), key=lambda ship: (ship.kind != "full", ship.id))
        if ship.side in sides and ship.kind != "target" and not ship.lurking
        for seat in seats
        if seat != "pilot" or not any(member.seat == seat for member in view.players(ship.id))
    ]
    # A wing's players each want a helm.
    free.sort(key=lambda each: each[1] != "pilot")
    return [
        Entry(f"{seat.title()} of {ship.name}", Board(table.id, ship.id, seat), _SEATS[seat])
        for ship, seat in free
    ]


def _to_allies(table: Table, view: View) -> list[Entry]:
    """A GM who makes every ship finds them all among the Enemies."""
    return [
        Entry(ship.name, Play(table.id, view.moment, SetSide(ship.id, ALLIES)), f"Moves it to {ALLIES}")
        for ship in view.sightings()
        if ship.kind != "target" and not ship.lurking
    ][:MENU_SIZE]


def setup_card(table: Table, view: View, page: int = 0, reroll: Component | None = None) -> Reply:
    if table.is_draft:
        view = table.view(table.party.gms[0])
    fleet = []
    for ship in sorted(view.sightings(), key=lambda ship: (ship.side, abs(ship.id))):
        outcome = None if ship.status in IN_THE_FIGHT else ship.status
        title = f"{flag(ship.side)} **{escape(ship.name)}**"
        fleet.append(joined(title, escape(ship.side), description(ship), outcome))
        fleet += [f"↳ {escape(note)}" for note in ship.mission_notes]
        if players := people.players(view, ship.id):
            fleet.append(f"↳ {players}")
    scene = fit([*fleet, *scenery(view)], 1_500, "/encounter status")
    if mission := fit(mission_lines(view), 1_000, "/encounter status"):
        scene += ["", *mission]
    briefing = [f"*{escape(table.party.briefing)}*", ""] if table.party.briefing and fleet else []
    seats = _seats(table, view)
    advice = "Players take a seat, then the GM presses **Begin**."
    if not fleet:
        advice = "Choose a scenario, or add ships one by one."
    elif not seats:
        advice = "Add a ship to Allies for the players to board, or give them one of these."
    if table.is_draft:
        advice = _DRAFT_ADVICE + (_PARTY_ADVICE if any(ship.has_player for ship in view.sightings()) else "")
    card = embed(
        [*briefing, *scene, *([""] if scene else []), advice], f"{escape(table.name)} · Set-up", BLUE
    )
    settings = table.party.settings
    if chosen := _chosen_settings(settings):
        card.add_field(name="Table rules", value="\n".join(chosen))
    if table.is_draft:
        return Reply(embeds=[card])
    stories = [Entry(name, Stage(table.id, name), story.briefing) for name, story in scenarios().items()]
    flying = settings.autopilot == "on"
    add = button("Add a ship", Roster(table.id))
    buttons = [
        button("Begin", Play(table.id, view.moment, Next()), "success"),
        add,
        button(f"Turn autopilot {'off' if flying else 'on'}", SetAutopilot(table.id, not flying)),
        *([button("Undo", Undo(table.id, table.beat))] if fleet else []),
    ]
    chooser = (
        menu("seat", "Take a seat", seats, page, lambda page: Panel(table.id, page=page))
        if fleet
        else menu("scenario", "Choose a scenario", stories)
    )
    if not view.actor.gm:
        chooser, buttons = chooser if fleet else [], [add]
    elif fleet and not seats:
        chooser = menu("give", "Give the players a ship", _to_allies(table, view))
    is_by_post = settings.remind or settings.deadline
    if is_by_post and any(ship.has_player for ship in view.sightings()):
        buttons.append(button("Orders", ShowOrders(table.id)))
    return Reply(embeds=[card], rows=[chooser, buttons, [reroll] if reroll else []], card="setup")
