"""The rules, a topic at a time."""

from itertools import groupby
from operator import attrgetter

from bot.rules.text import escape
from bot.ui.pages import PAGE, fit
from bot.ui.reply import BLUE, Reply, embed
from bot.ui.topics import Topic

_SOURCES = {
    "text": "📜 *text*",
    "book": "📘 *book*",
    "ruling": "⚖️ *ruling*",
    "built in": "⚙️ *built in*",
    "pack": "📘 *sw5e*",
    "table": "🏠 *this table*",
}
_WRITTEN = ("text", "book", "ruling")
_LEGEND = "text: the ship rules and ability scores · book: Starships of the Galaxy · ruling: this bot's"


def rules_card(topic: Topic) -> Reply:
    lines = []
    for source, run in groupby(topic.lines, key=attrgetter("source")):
        said = [escape(line.says) for line in run]
        # A feature is worded in short sentences, which read better under one mark.
        marked = len(said) if source in _WRITTEN else 1
        lines += [*(f"{_SOURCES[source]} · {each}" for each in said[:marked]), *said[marked:]]
    card = embed(fit(lines, PAGE, "/pack export"), escape(topic.name), BLUE)
    if any(line.source in _WRITTEN for line in topic.lines):
        card.set_footer(text=_LEGEND)
    return Reply(embeds=[card], private=True)
