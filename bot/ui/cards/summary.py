"""The summary. It is public, so even its preview is made from the public view."""

import math

from bot.rules.text import counted, escape, listed
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.tables.records import History
from bot.tables.table import Table
from bot.ui.cards import people, ships
from bot.ui.controls.history import LogFile, SummaryPage
from bot.ui.pages import paginate, turned_to
from bot.ui.pictures import Picture, Track
from bot.ui.reply import GREEN, Attachment, Reply, button, embed

_CHART = "hull-by-round.png"
_CHARTED = 40
_CHARTED_ROUNDS = 200
_FATES = {"fighting": "still flying", "arriving": "on its way"}


def _outcome(table: Table, view: View, fleet: list[ShipView]) -> str:
    rounds = counted(view.round, "round")
    if not table.is_over and view.paused not in ("one side", "no side", "won", "lost"):
        return f"**Still under way**, in Round {view.round}." if view.round else "**Not begun yet.**"
    verdict = view.verdict()
    escaped = [ship for ship in fleet if ship.status == "escaped"]
    names = [escape(ship.name) for ship in escaped]
    remarks = [f"{escape(side)} lost the convoy." for side in verdict.lost_convoys]
    if names:
        remarks.append(f"{listed(names) if len(names) < 4 else counted(len(names), 'ship')} got away.")
    if verdict.by == "getaway" or (
        verdict.by == "last side" and any(ship.has_player and ship.side != verdict.winner for ship in escaped)
    ):
        result = "**An escape**,"
    elif verdict.winner:
        result = f"**Victory for {escape(verdict.winner)}**,"
    else:
        result = "**Ended**" if view.standing_sides() else "**No ship was left in the fight**"
    return " ".join([f"{result} after {rounds}.", *remarks])


def _record(table: Table, view: View, ship: ShipView) -> str:
    tally = view.tally(ship.id)
    gambits = ", ".join(name if times == 1 else f"{name} ×{times}" for name, times in tally.gambits.items())
    contests = f"contests won {tally.contests_won} of {tally.contests}" if tally.contests else None
    fate = _FATES.get(ship.status, ship.status)
    crew = people.players(view, ship.id)
    lines = [
        f"{ships.flag(ship.side)} **{escape(ship.name)}** · {escape(ships.joined(ship.side, fate))}",
        ships.joined(ship.hull, ship.shields if ship.shields_share is not None else None)
        if ship.status != "destroyed"
        else "",
        ships.joined(f"Damage dealt {tally.dealt}", f"taken {tally.taken}", contests),
        gambits and f"Gambits: {gambits}",
        crew and f"Crew: {crew}",
        "*Its condition changed elsewhere during this fight, so the newer one stays.*"
        if ship.id in table.party.outdated and table.is_over
        else "",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def tracks(view: View, history: History) -> tuple[Track, ...]:
    fleet = sorted(view.sightings(), key=lambda ship: (not ship.has_player, ship.side))[:_CHARTED]
    # Counted from the last, which is the one that must be there.
    rounds = list(history.hulls.items())[:: -math.ceil(len(history.hulls) / _CHARTED_ROUNDS)][::-1]
    return tuple(
        Track(ship.name, ship.side, points, approximate=not view.knows(ship.id))
        for ship in fleet
        if (
            points := tuple(
                (round_, view.hull_share(ship.id, *hulls[ship.id][:2]))
                for round_, hulls in rounds
                if ship.id in hulls
            )
        )
    )


def summary_card(table: Table, history: History, chart: Picture | None, page: int) -> Reply:
    view = table.public()
    fleet = sorted(view.sightings(), key=lambda ship: (not ship.has_player, ship.side, abs(ship.id)))
    lines = [_outcome(table, view, fleet)]
    if table.party.note:
        lines += ["", f"*“{escape(table.party.note)}”*"]
    lines += ["", *(_record(table, view, ship) for ship in fleet), *ships.scenery(view)]
    if history.turning_points:
        lines += ["", "__Turning points__"]
        lines += [f"Round {round_}: {text}" if round_ else text for round_, text in history.turning_points]
    shown, paging = turned_to(paginate(lines), page, lambda page: SummaryPage(table.id, page))
    card = embed(shown, f"{escape(table.name)} · Summary", GREEN)
    reply = Reply(embeds=[card], rows=[[*paging, button("Log as a file", LogFile(table.id))]])
    if chart:
        card.set_image(url=f"attachment://{_CHART}")
        reply.files.append(Attachment(_CHART, chart.png, chart.alt))
    return reply
