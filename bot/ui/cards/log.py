"""The log, a page at a time or as a file."""

from collections.abc import Iterator

from bot.rules.text import escape
from bot.store.encounters import EncounterRow
from bot.tables.logbook import Logbook
from bot.tables.table import Table
from bot.ui.controls.history import LogFile, ReadLog, SummaryPage
from bot.ui.pages import paginate
from bot.ui.reply import MENU_SIZE, Entry, Reply, button, embed, menu, private

# More lines than a page can hold, so that a long log is not measured whole.
_REACH = 400


def log_card(table: Table | EncounterRow, book: Logbook, place: ReadLog) -> Reply:
    lines, title = book.lines, "Log"
    start, end = place.start, place.end
    if place.beat is not None:
        start = book.beats.get(place.beat, 0)
    elif start is None and end is None:
        start, title = book.unread, "Since you last acted" if book.unread else "Log"
    if start is None or start >= len(lines):
        if start is not None and lines:
            title = "Nothing new since you last acted. Before that"
        end = min(end or len(lines), len(lines))
        shown = paginate(reversed(lines[max(0, end - _REACH) : end]))[0][::-1]
        start = end - len(shown)
    else:
        shown = paginate(lines[start : start + _REACH])[0]
        end = start + len(shown)
    buttons = [button("◀ Earlier", ReadLog(table.id, end=start))] if start else []
    if end < len(lines):
        buttons.append(button("Later ▶", ReadLog(table.id, start=end)))
    buttons.append(button("Log as a file", LogFile(table.id)))
    card = embed(shown or ["Nothing has happened yet."], f"{escape(table.name)} · {title}")
    return Reply(embeds=[card], rows=[buttons], private=True)


def log_text(table: Table | EncounterRow, book: Logbook) -> Iterator[str]:
    """The whole of it in Markdown, where two spaces end a line."""
    yield f"# {escape(table.name)}\n\n"
    for line in book.lines:
        yield f"\n## {line.strip('*')}\n\n" if line.startswith("**Round ") else f"{line}  \n"


def history_card(rows: list[EncounterRow]) -> Reply:
    if not rows:
        return private("No encounter has been played in this channel. Start one with /encounter start.")
    newest = rows[:MENU_SIZE]
    lines = [
        f"<t:{row.started_at:.0f}:D> · {escape(row.name)}{'' if row.ended_at else ' · under way'}"
        for row in newest
    ]
    if len(rows) > len(newest):
        lines.append("*Find earlier ones with the encounter option of /encounter summary.*")
    entries = [Entry(row.name, SummaryPage(row.id, 0), f"#{row.id}") for row in newest]
    return Reply(
        embeds=[embed(lines, "Encounters in this channel")],
        rows=[menu("past", "Read a summary", entries)],
        private=True,
    )
