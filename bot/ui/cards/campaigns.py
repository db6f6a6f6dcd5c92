"""A campaign at a glance, its journal, and the reply to what is done between fights."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.rules.ships.ship import ALLIES
from bot.rules.text import counted, escape, listed, unmarked
from bot.rules.visibility.view import View
from bot.store.counters import Counter
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.counters import Offer, reading
from bot.tables.campaigns.importing import Imported
from bot.tables.campaigns.journal import JournalEntry, Page
from bot.tables.campaigns.reading import Read
from bot.tables.campaigns.rerolls import Reopened
from bot.ui.cards import people, ships
from bot.ui.cards.dice import lines_reply
from bot.ui.controls.campaigns import EntryRerolls, Pay, ReadJournal, RerollEntry, UndoEntry
from bot.ui.controls.rolls import stored_reroll
from bot.ui.pages import PAGE, fit, paginate
from bot.ui.reply import BLUE, Component, Entry, Reply, button, embed, mention, menu, private

JOURNAL_PAGE = 10
# Four of these embeds share a message's 6,000 characters.
_PARTY_ROOM, _RECURRING_ROOM, _COUNTERS_ROOM = 2_400, 1_300, 1_200
_LATEST_ROOM = 500
_ENTRY_ROOM = 3_000
_UNSEEN = "The players see nothing of this."


def counter_lines(counters: Sequence[Counter]) -> list[str]:
    def line(counter: Counter) -> str:
        clock = f"{ships.bar(counter.value / counter.maximum)} " if counter.maximum else ""
        return f"{'🔒 ' if counter.private else ''}**{escape(counter.name)}** {clock}{reading(counter)}"

    return list(map(line, counters))


def _ship_lines(view: View, id_: int, fight: str | None) -> list[str]:
    seen, ship = view.sighting(id_), view.known(id_)
    assert ship is not None, "a table between fights holds only what its reader may know"
    most = ship.sheet.hit_dice
    dice = [f"Hull Dice {ship.hull_dice}/{most}"]
    dice += [f"Shield Dice {ship.shield_dice}/{most}"] if ship.sheet.max_shields else []
    away = f"⚔️ as it was before {escape(fight)}" if fight else None
    lines = [
        ships.joined(f"**{escape(seen.name)}**", f"{seen.size.title()}, tier {ship.sheet.tier}", away),
        f"{ships.bar(seen.hull_share)} {ships.standing(seen)}",
    ]
    # A saved ship keeps its Hull, and not whether it was disabled or destroyed.
    if state := ships.state(seen, status="out of action"):
        lines.append(escape(ships.joined(*state)))
    return [*lines, ships.joined(*dice, people.players(view, id_)), ""]


def status_card(
    campaign: Campaign, view: View, counters: Sequence[Counter], fights: Mapping[int, str], latest: Page
) -> Reply:
    """`fights` names the encounter that each ship is in, if any."""
    party, recurring = list[str](), list[str]()
    for _, id_ in view.names():
        lines = party if view.sighting(id_).side == ALLIES else recurring
        lines += _ship_lines(view, id_, fights.get(id_))
    shown = fit(party, _PARTY_ROOM, "/ship show") or [
        "No ship is in the party yet. Bring yours with /campaign join."
    ]
    cards = [embed(shown, escape(campaign.name), BLUE)]
    if counters:
        cards.append(embed(fit(counter_lines(counters), _COUNTERS_ROOM, "/counter list"), "Counters"))
    if recurring:
        cards.append(
            embed(fit(recurring, _RECURRING_ROOM, "/ship show"), "Recurring ships").set_footer(text=_UNSEEN)
        )
    for entry in latest.entries:
        lines = _entry_lines(entry, (), gm=latest.gm)
        cards.append(embed(fit(lines, _LATEST_ROOM, "press Journal"), "Latest"))
    gms = (
        ", ".join(map(mention, campaign.gms)) or "none. A member who can manage the channel uses /gm transfer"
    )
    return Reply(f"GM: {gms}", cards, [[button("Journal", ReadJournal(campaign.id))]], private=True)


def _told(entry: JournalEntry, *, gm: bool) -> list[str]:
    lines = entry.read(gm=gm)
    # Damage by the GM's hand has no line above it to hang from.
    return fit([line.removeprefix("↳ ") for line in lines[:1]] + lines[1:], _ENTRY_ROOM, "/campaign export")


def pay_label(offer: Offer) -> str:
    if offer.amount < 0:
        return f"Pay {-offer.amount:,} {offer.counter.name}"
    return f"Let {counted(offer.amount, offer.unit.removesuffix('s'))} pass"


def pay_buttons(entry: JournalEntry, offers: Sequence[Offer]) -> list[Component]:
    return [
        button(pay_label(offer), Pay(entry.campaign.id, entry.row.key, offer.unit), "primary")
        for offer in offers
    ]


def _reroll_button(entry: JournalEntry) -> list[Component]:
    return (
        [button("Reroll", EntryRerolls(entry.campaign.id, entry.row.key))] if entry.terms.rerollable else []
    )


def opened_reply(entry: JournalEntry) -> Reply:
    reply, code = lines_reply(entry.read(gm=True)), entry.terms.reroll
    plain = [
        button(f"Reroll the {face}", RerollEntry(entry.campaign.id, entry.row.key, None, die))
        for die, face in enumerate(stored_reroll(code).faces if code else ())
    ]
    reply.rows = [plain + _reroll_button(entry)]
    return reply.privately()


def rerolls_reply(reopened: Reopened, place: EntryRerolls) -> Reply:
    names = {saved.id: saved.sheet.name for saved in reopened.fleet}
    dice = [
        Entry(
            f"The {face}: {roll.label}",
            RerollEntry(place.campaign, place.entry, index, die),
            names[roll.ship],
        )
        for index, roll in reopened.rolls.items()
        for die, face in enumerate(roll.faces)
    ]
    chooser = menu("die", "Which die?", dice, place.page, partial(EntryRerolls, place.campaign, place.entry))
    return private("Choose one die. The new face stands, and what followed is worked out anew.", chooser)


def entry_reply(entry: JournalEntry, offers: Sequence[Offer], *, gm: bool, in_public: bool) -> Reply:
    """`gm` is about whoever did it, and `in_public` says that this channel is the campaign's."""
    undo = [button("Undo", UndoEntry(entry.campaign.id, entry.row.key))] if entry.row.can_undo else []
    reroll = _reroll_button(entry)
    open_offers = [offer for offer in offers if not offer.counter.private]
    if entry.row.secret or not in_public:
        card = embed(_told(entry, gm=gm)).set_footer(
            text=_UNSEEN if entry.row.secret else "It is in the journal."
        )
        buttons = pay_buttons(entry, offers if gm else open_offers) + reroll + (undo if gm else [])
        return Reply(embeds=[card], rows=[buttons], private=True)
    reply = Reply(
        embeds=[embed(_told(entry, gm=False))], rows=[pay_buttons(entry, open_offers) + reroll + undo]
    )
    unseen = [line.gm for line in entry.lines if not line.public and line.gm]
    own = pay_buttons(entry, [offer for offer in offers if offer.counter.private])
    if gm and (unseen or own):
        card = embed(fit(unseen, _ENTRY_ROOM, "/campaign journal") or ["For your own counters:"])
        reply.aside = Reply(embeds=[card.set_footer(text=_UNSEEN)], rows=[own], private=True)
    return reply


def undo_reply(undone: Sequence[JournalEntry], *, in_public: bool) -> Reply:
    is_private = bool(undone[0].row.secret) or not in_public
    lines = [line for entry in undone for line in _told(entry, gm=is_private)]
    card = embed(["↩️ **The GM takes back:**", *fit(lines, _ENTRY_ROOM, "/campaign journal")])
    return Reply(embeds=[card], private=is_private)


def _entry_lines(entry: JournalEntry, owed: Sequence[Offer], *, gm: bool) -> list[str]:
    row = entry.row
    heading = ships.joined(
        f"<t:{round(row.at)}:d>",
        entry.author,
        "🔒 secret" if row.secret else None,
        "↩️ undone" if row.undone else None,
        "not paid" if any(offer.amount < 0 for offer in owed) else None,
    )
    told = [f"~~{line}~~" if row.undone else line for line in _told(entry, gm=gm)]
    # Entries share a heading and run backwards, while the lines of one run forwards.
    return [f"__{heading}__", *(f"• {line}" for line in told[:1]), *told[1:]]


def journal_card(
    campaign: Campaign, page: Page, owed: Mapping[int, Sequence[Offer]], *, is_first: bool
) -> Reply:
    """`page` has one entry more than is shown, if there is one. `owed` is by the entry's id."""
    lines: list[str] = []
    shown: list[JournalEntry] = []
    above = ""
    for entry in page.entries[:JOURNAL_PAGE]:
        heading, *told = _entry_lines(entry, owed[entry.row.id], gm=page.gm)
        longer = [*lines, *(() if heading == above else ("", heading)), *told]
        if len(paginate(longer, PAGE)) > 1:
            break
        lines, shown, above = longer, [*shown, entry], heading
    turns = [] if is_first else [button("◀ Newest", ReadJournal(campaign.id))]
    if older := page.entries[len(shown) :]:
        turns.append(button("Older ▶", ReadJournal(campaign.id, older[0].row.key)))
    undoable = [
        Entry(
            _title(entry, gm=True),
            UndoEntry(campaign.id, entry.row.key),
            ships.joined(
                unmarked(entry.author), "their decision, so this asks them" if entry.terms.is_owners else None
            ),
        )
        for entry in shown
        if page.gm and entry.row.can_undo
    ]
    payable = [
        Entry(pay_label(offer), Pay(campaign.id, entry.row.key, offer.unit), _title(entry, gm=page.gm))
        for entry in shown
        for offer in owed[entry.row.id][:2]
    ]
    card = embed(lines or ["Nothing has happened yet."], f"Journal of {escape(campaign.name)}", BLUE)
    rows = [menu("undo", "Undo an entry", undoable), menu("pay", "Settle a cost", payable), turns]
    return Reply(embeds=[card], rows=rows, private=True)


def _title(entry: JournalEntry, *, gm: bool) -> str:
    return unmarked(next(iter(_told(entry, gm=gm)), "An entry"))


def import_reply(name: str, read: Read, imported: Imported) -> Reply:
    file = read.file
    held = {
        "ship": len(file.ships),
        "counter": len(file.counters),
        "pack": len(file.packs),
        "macro": imported.macros,
        "scenario": imported.scenarios,
        "fight": read.fights,
    }
    counts = [counted(count, noun) for noun, count in held.items() if count]
    counts.append(counted(read.entries, "journal entry", "journal entries"))
    waiting = [
        f"**{escape(ship_name)}**: {escape(listed(ship.characters))}"
        for ship_name, ship in zip(imported.ships, read.ships, strict=True)
        if ship.characters
    ]
    takeover = "These are aboard with no player. Each takes theirs over with /crew join and its name:"
    lines = [
        f"Imported, with {listed(counts)}.",
        "Its ships are yours for now. Pass each to its player with /ship give.",
        *([takeover, *waiting] if waiting else []),
        *(f"• {escape(note)}" for note in imported.notes),
    ]
    return Reply(embeds=[embed(fit(lines, PAGE, "/campaign status"), escape(name), BLUE)], private=True)
