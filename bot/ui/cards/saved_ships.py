"""Replies about the ships that a server keeps."""

from bot.rules.permissions import Act
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.text import escape
from bot.store.ships import Nearby
from bot.tables.ships import crews
from bot.tables.ships.characters import Amended
from bot.tables.ships.editing import Changed
from bot.tables.ships.found import FoundShip, Reference
from bot.tables.ships.listing import labelled
from bot.tables.table import Table
from bot.ui.cards.sheet import member_words, sheet_card
from bot.ui.cards.steps import step_reply
from bot.ui.controls.setup import Enter, Roster
from bot.ui.controls.sheet import SheetPage, ShipList
from bot.ui.pages import PAGE, fit, turned_to
from bot.ui.reply import BLUE, Attachment, Entry, Reply, embed, mention, menu, private

_REPORT = 2_000
# So many of the longest names, every character escaped, still fit one embed.
_LISTED = 24


def changed_reply(changed: Changed, user: int, news: str = "") -> Reply:
    """`news` is plain text about the sheet, so it is only ever said privately."""
    if changed.taken and changed.taken.moved_play:
        return step_reply(changed.taken, user)
    reply = sheet_card(changed.found_ship)
    saved = "Saved, and applied in this encounter." if changed.taken else "Saved."
    reply.content = f"{saved if changed.saved else 'Changed for this encounter only.'} {escape(news)}".strip()
    return reply


def crew_reply(changed: Changed, user: int, news: str, *, announce: bool = True) -> Reply:
    """The table hears of the players who come and go in its own encounter; all else is private."""
    if changed.taken and announce and changed.found_ship.fights_here:
        return step_reply(changed.taken, user, news)
    if changed.taken and changed.taken.moved_play:
        return step_reply(changed.taken, user)
    lines = fit([member_words(member) for member in crews.crew_of(changed.found_ship)], PAGE, "/ship show")
    return Reply(news, [embed(lines, f"Crew of {escape(changed.found_ship.name)}", BLUE)], private=True)


def character_reply(amended: Amended, user: int) -> Reply:
    if amended.taken and amended.taken.moved_play:
        return step_reply(amended.taken, user)
    figures = amended.character.figures
    member = Crewmember(**dict(figures) | {"place": figures.name})
    words = member_words(member).replace(f"** · {member.seat}", "**", 1)
    card = embed([words], "Your character", BLUE)
    return Reply("Saved. They take these figures to any seat.", [card], private=True)


def import_report(found_ship: FoundShip, skipped: tuple[str, ...]) -> Reply:
    reply = sheet_card(found_ship)
    reply.content = "Imported." if skipped else "Imported, with nothing skipped."
    return with_report(reply, skipped)


def with_report(reply: Reply, skipped: tuple[str, ...]) -> Reply:
    if skipped:
        lines = [f"• {escape(sentence)}" for sentence in skipped]
        shown = fit(lines, _REPORT, "see the file")
        reply.embeds.append(embed(shown, "Skipped or assumed"))
        if shown != lines:
            reply.files.append(Attachment("import-report.txt", "\n".join(skipped).encode()))
    return reply


def _whose(ship: Nearby) -> str:
    whose = "yours" if ship.owned else "you are aboard" if ship.crewed else f"{mention(ship.owner)}'s"
    return f"{whose} · in this campaign" if ship.is_here else whose


def ship_list(listings: list[Nearby], page: int) -> Reply:
    if not listings:
        return private("This server has no ships yet. Make one with /ship create, or /ship import a file.")
    names = [name for name, _ in labelled(listings)]
    lines = [f"{escape(name)} · {_whose(ship)}" for name, ship in zip(names, listings, strict=True)]
    entries = [
        Entry(name, SheetPage("saved", ship.id, 0)) for name, ship in zip(names, listings, strict=True)
    ]
    pages = [lines[start : start + _LISTED] for start in range(0, len(lines), _LISTED)]
    page = min(page, len(pages) - 1)
    shown, paging = turned_to(pages, page, ShipList)
    return Reply(
        embeds=[embed(shown, "Ships", BLUE)],
        rows=[menu("show", "Open a sheet", entries[page * _LISTED :][:_LISTED]), paging],
        private=True,
    )


def roster_card(table: Table, user: int, found: list[tuple[str, Reference]], page: int) -> Reply:
    if not found:
        return private(
            "You have no ship to add. Make one with /ship create, or take a seat on one that is here."
        )
    own_side = min((ship.side for ship in table.view(user).own_ships()), default=ALLIES)
    sides = (ENEMIES, ALLIES) if table.allows(Act.RUN, user) else (None,)
    rows = [
        menu(
            side or own_side,
            f"Add to {side or own_side}",
            [
                Entry(name, Enter(table.id, *at, side), "Stock ship" if at[0] == "stock" else "")
                for name, at in found
            ],
            page,
            lambda page: Roster(table.id, page),
        )
        for side in sides
    ]
    return private(
        "Choose a ship. /encounter add also has copies, other sides, minor ships and lurkers.", *rows
    )
