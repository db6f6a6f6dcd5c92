"""The rules, a topic at a time."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, cast

from pydantic import BaseModel

from bot.rules.features.model import Kind
from bot.rules.features.ruleset import Ruleset, core_rules, ruleset_of
from bot.rules.features.wording import counter_words, explanation, system_words
from bot.rules.names import fold, key_of, matches, pick
from bot.rules.text import escape, sentence
from bot.ui.pages import PAGE, fit
from bot.ui.reply import BLUE, Reply, embed

_SOURCES = {
    "text": "📜 *text*",
    "book": "📘 *book*",
    "ruling": "⚖️ *ruling*",
    "built in": "⚙️ *built in*",
    "table": "🏠 *this table*",
}


class Saying(BaseModel):
    source: Literal["text", "book", "ruling", "built in", "table"]
    says: str


class Topic(BaseModel):
    name: str
    aliases: list[str] = []
    lines: list[Saying]


@cache
def _written() -> list[tuple[str, Topic]]:
    """By name, then by alias."""
    written = [
        Topic(**topic) for topic in tomllib.loads((files("data") / "rules.toml").read_text("utf-8"))["topic"]
    ]
    return [(topic.name, topic) for topic in written] + [
        (alias, topic) for topic in written for alias in topic.aliases
    ]


def explained(ruleset: Ruleset) -> Iterator[tuple[str, str, list[str]]]:
    """The kind, name and sentences of each feature, system and counter."""
    for feature in ruleset.everything:
        first, *rest = explanation(feature, ruleset)
        yield feature.kind, feature.name, [f"{sentence(feature.kind)}. {first}", *rest]
    for name in ruleset.systems:
        yield "system", name, system_words(name, ruleset)
    for name, counter in ruleset.counters.values():
        if not counter.quiet:
            yield "counter", name, counter_words(counter)


def _entry(ruleset: Ruleset, kind: str, name: str) -> object:
    if kind == "system":
        return ruleset.systems.get(name)
    return (ruleset.counters if kind == "counter" else ruleset.features[cast(Kind, kind)]).get(key_of(name))


def topics(ruleset: Ruleset) -> list[tuple[str, Topic]]:
    """The written pages, but where this table plays otherwise; and what the packs say of all else."""

    def work_out() -> list[tuple[str, Topic]]:
        covered = {fold(name) for name, _ in _written()}
        made: dict[str, Topic] = {}
        usual = ruleset_of(ruleset.gambit_setting, ())
        for kind, name, lines in explained(ruleset):
            is_usual = _entry(usual, kind, name) == _entry(ruleset, kind, name)
            if not (is_usual and fold(name) in covered):
                sayings = [Saying(source="built in" if is_usual else "table", says=line) for line in lines]
                made.setdefault(fold(name), Topic(name=name, lines=[])).lines += sayings
        for gone in {
            each.key: each for each in core_rules().everything if each.key not in ruleset.features[each.kind]
        }.values():
            made.setdefault(
                fold(gone.name),
                Topic(name=gone.name, lines=[Saying(source="table", says="Not in play at this table.")]),
            )
        return [
            *(entry for entry in _written() if fold(entry[0]) not in made),
            *((topic.name, topic) for topic in made.values()),
        ]

    return ruleset.remembered("topics", work_out)


def topic_asked(text: str, ruleset: Ruleset) -> Topic:
    """By its name, or by the longest name in a question such as 'how do I escape?'."""
    known = topics(ruleset)
    if not matches(text, known):
        words = f" {key_of(text)} "
        if named := [entry for entry in known if f" {key_of(entry[0])} " in words]:
            return max(named, key=lambda entry: len(entry[0]))[1]
    return pick(text, known, "rule")


def rules_card(topic: Topic) -> Reply:
    card = embed(
        fit([f"{_SOURCES[line.source]} · {escape(line.says)}" for line in topic.lines], PAGE, "/pack export"),
        escape(topic.name),
        BLUE,
    )
    card.set_footer(
        text="text: the ship rules and ability scores · book: Starships of the Galaxy · ruling: this bot's"
    )
    return Reply(embeds=[card], private=True)
