"""Everything that a person can be shown of a table, held to Discord's limits and to the rules."""

from bot.rules.combat.volleys import Volley
from bot.rules.encounter import AUTOMATIC
from bot.rules.engine import why_not
from bot.rules.refusal import Refusal
from bot.rules.round.gambit_phase import Gambit
from bot.tables import reroll
from bot.tables.logbook import logbook_of
from bot.tables.ships import listing, lookup
from bot.tables.story.history import history_of
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.log import log_card, log_text
from bot.ui.cards.rolls import reroll_menu
from bot.ui.cards.summary import summary_card, tracks
from bot.ui.cards.tracker import scene_of, tracker_card
from bot.ui.controls.history import ReadLog
from bot.ui.controls.ids import decode
from bot.ui.controls.play import Panel, Play
from tests.limits import check_message
from tests.properties.club import caller


def _controls(reply):
    for row in reply.rows:
        for component in row:
            for entry in component.get("options", [component]):
                yield entry["label"], decode(entry.get("value") or entry["custom_id"])


def whole(reply):
    """All that a reader could learn from a reply, once it is known that Discord would take it."""
    check_message(reply.content, reply.embeds, [{"components": row} for row in reply.rows if row])
    embeds = [embed.to_dict() for embed in reply.embeds]
    return reply.content, embeds, reply.rows, list(_controls(reply)), reply.files, reply.private, reply.pings


def _check_offers(table, view, card):
    """What is not shown as locked is legal: for someone, and for the reader if the decision is theirs."""
    for label, control in _controls(card):
        # Begin is always there, to say what is missing.
        if not isinstance(control, Play) or label.startswith("🔒") or view.phase == "setup":
            continue
        move, reader = control.move, view.actor.user
        ship = getattr(move, "ship", None)
        # To leave out a stranger's Fire all would tell of its sheet.
        if isinstance(move, Volley) and not view.knows(ship):
            continue
        # So would a lock on its gambit, where a pack gives that a cost or a reach of its own.
        if isinstance(move, Gambit) and table.packs and not view.knows(ship):
            continue
        actor = table.actor(reader) if ship and reader in table.deciders(ship) else AUTOMATIC
        assert control.moment == table.encounter.moment
        assert why_not(table.encounter, move, actor) is None, (label, move)


def _decision_cards(table, view):
    """The card, and those that its menus open."""
    cards = [decision_card(table, view)]
    for _, panel in _controls(cards[0]):
        if isinstance(panel, Panel) and len(cards) < 4:
            cards.append(decision_card(table, view, focus=panel.ship, target=panel.target, page=panel.page))
    for card in cards:
        _check_offers(table, view, card)
    return cards


def _seen_through(table, view):
    cards = [tracker_card(table, view), tracker_card(table, view, page=1)]
    if not table.is_over:
        cards += _decision_cards(table, view)
    aims = [(view.marks(id_), view.attackable(id_)) for id_ in table.encounter.ships]
    return [*map(whole, cards), scene_of(table, view), view.names(), aims]


async def shown_to_all(club):
    table, view = club.table, club.table.public()
    history = await history_of(club.tables, table)
    summary = [whole(summary_card(table, history, None, page)) for page in (0, 1)]
    return [*_seen_through(table, view), *summary, tracks(view, history)]


async def _rerolls(club, user):
    try:
        key, rolls = await reroll.rerollable(club.tables, club.table, user)
    except Refusal as refusal:
        return str(refusal)
    return whole(reroll_menu(club.table, club.table.view(user), key, rolls, 0))


async def shown_to(club, user):
    table = club.table
    book = await logbook_of(club.tables, table, user)
    places = ReadLog(table.id), ReadLog(table.id, start=0), ReadLog(table.id, beat=table.beat)
    return [
        *_seen_through(table, table.view(user)),
        *(whole(log_card(table, book, place)) for place in places),
        list(log_text(table, book)),
        await _rerolls(club, user),
        await listing.candidates(club.tables, caller(user), lookup.EVERYWHERE),
    ]
