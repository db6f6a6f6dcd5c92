"""The cards that ask for consent."""

from bot.rules.text import escape
from bot.store.ships import SavedShip
from bot.tables.changes import Change
from bot.tables.wishes import ConsentNeeded
from bot.ui.cards.steps import step_reply
from bot.ui.controls.consent import Accept, BringItself, Decline
from bot.ui.reply import MAX_ROWS, Reply, button, mention

_MOST_ASKED = 10


def request_card(asker: int, needed: ConsentNeeded, id_: int, *, ping: bool) -> Reply:
    deciders = [user for user in needed.deciders if user != asker]
    who = f"{' or '.join(map(mention, deciders))}: " if deciders else ""
    return Reply(
        f"{who}{mention(asker)} asks to {escape(needed.words)}.",
        rows=[[button("Accept", Accept(id_), "success"), button("Decline", Decline(id_))]],
        pings=deciders if ping else (),
    )


def offer_reply(taken: Change, gm: int, name: str, saved: SavedShip) -> Reply:
    """A GM has added someone else's ship, which is a copy until one of its people agrees."""
    users = dict.fromkeys((saved.owner, *(member.user for member in saved.players)))
    people = [user for user in users if user and user not in taken.table.party.gms][:_MOST_ASKED]
    reply = step_reply(taken, gm)
    offer = f"{escape(name)} is here as a copy. Its owner or crew can bring the ship itself."
    reply.content = "\n".join(filter(None, [" ".join([*map(mention, people), offer]), reply.content]))
    if taken.table.party.settings.pings == "on":
        reply.pings = list(dict.fromkeys((*people, *reply.pings)))
    bring = button("Bring the ship itself", BringItself(taken.table.id, saved.id), "primary")
    # Where the card is full its first menu gives way, as What now? on the tracker has that too.
    reply.rows = [[bring], *[row for row in reply.rows if row][1 - MAX_ROWS :]]
    return reply
