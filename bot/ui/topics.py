"""What can be asked of /rules: the written pages, and all that a table's packs hold."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, cast

from pydantic import BaseModel

from bot.rules.names import fold, key_of, matches, nearest, pick
from bot.rules.outfitting.limits import slot_words, slots_of
from bot.rules.outfitting.prices import small_price
from bot.rules.packs.definitions import Counter, System
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import BOOK, Features, builtin
from bot.rules.packs.ruleset import Ruleset, core_rules, ruleset_of
from bot.rules.packs.vocabulary import Kind
from bot.rules.packs.wording import counter_words, explanation, requirement_words, system_words
from bot.rules.text import listed, sentence

_SURELY_MEANT = 88
_Source = Literal["text", "book", "ruling", "built in", "pack", "table"]


class Saying(BaseModel):
    source: _Source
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


def _entries(ruleset: Ruleset) -> dict[tuple[str, str], Feature | System | Counter]:
    """All that has something to be said of it, by kind and name."""
    return ruleset.remembered(
        "entries",
        lambda: {
            **{(each.kind, each.name): each for each in ruleset.everything},
            **{("system", name): each for name, each in ruleset.systems.items()},
            **{("counter", name): each for name, each in ruleset.counters.values() if not each.quiet},
        },
    )


def _sentences(name: str, entry: Feature | System | Counter, ruleset: Ruleset) -> list[str]:
    if isinstance(entry, System):
        return system_words(name, ruleset)
    if isinstance(entry, Counter):
        return counter_words(entry)
    first, *rest = explanation(entry, ruleset)
    return [f"{sentence(entry.kind)}. {first}", *rest, *_terms(entry, ruleset)]


def _terms(feature: Feature, ruleset: Ruleset) -> Iterator[str]:
    """Of one that has a place in the book's lists."""
    if feature.requires:
        yield f"Requires {listed(requirement_words(need, ruleset) for need in feature.requires)}."
    if feature.category:
        slots, price = slots_of(feature), small_price(feature)
        terms = [
            sentence(feature.category),
            feature.grade and f"grade {feature.grade}",
            slots and slot_words(slots),
            price and f"{price:,} cr for a Small ship",
            feature.handled,
        ]
        yield f"{', '.join(str(term) for term in terms if term)}."


def pack_explanations(ruleset: Ruleset, pack: Features) -> Iterator[tuple[str, str, list[str]]]:
    """The kind, name and sentences of each feature, system and counter in play that the pack has a say in."""
    named = {(kind, key_of(name)) for kind, name, _ in pack.entries()}
    for (kind, name), entry in _entries(ruleset).items():
        if (kind, key_of(name)) in named:
            yield kind, name, _sentences(name, entry, ruleset)


def own_explanations(ruleset: Ruleset) -> Iterator[tuple[str, list[str]]]:
    """The name and sentences of all that a ship's file adds, whatever the file says of it."""
    for kind, name, entry in ruleset.own.entries() if ruleset.own else ():
        if isinstance(entry, System | Counter):
            yield name, _sentences(name, entry, ruleset) if name in ruleset.names(kind).values() else []
        elif feature := ruleset.features[cast(Kind, kind)].get(key_of(name)):
            yield name, _sentences(name, feature, ruleset)


def topics(ruleset: Ruleset) -> list[tuple[str, Topic | str]]:
    """The written pages, but where this table plays otherwise; and the name of all else that its packs have.

    Those are put into words only when they are asked for, as a table can have thousands.
    """

    def work_out() -> list[tuple[str, Topic | str]]:
        covered, usual = (
            {fold(name) for name, _ in _written()},
            _entries(ruleset_of(ruleset.gambit_setting, ())),
        )
        names = [
            name
            for (kind, name), entry in _entries(ruleset).items()
            if not (fold(name) in covered and usual.get((kind, name)) == entry)
        ]
        names += [
            each.name for each in core_rules().everything if each.key not in ruleset.features[each.kind]
        ]
        made = {fold(name): name for name in names}
        taken = covered | made.keys()
        return [
            *(entry for entry in _written() if fold(entry[0]) not in made),
            *((name, name) for name in made.values()),
            *(
                (alias, each.name)
                for each in ruleset.takeable.values()
                for alias in each.aliases
                if fold(alias) not in taken
            ),
        ]

    return ruleset.remembered("topics", work_out)


def _worded(topic: str, ruleset: Ruleset) -> Topic:
    usual = ruleset_of(ruleset.gambit_setting, ())
    book = ruleset_of(ruleset.gambit_setting, (builtin(BOOK),))

    def source(key: tuple[str, str], entry: Feature | System | Counter) -> _Source:
        is_usual = (common := _entries(usual).get(key)) == entry
        if is_usual and not (isinstance(common, Feature) and usual.is_carried(common)):
            return "built in"
        return "pack" if is_usual or _entries(book).get(key) == entry else "table"

    lines = [
        Saying(source=source((kind, name), entry), says=line)
        for (kind, name), entry in _entries(ruleset).items()
        if fold(name) == fold(topic)
        for line in _sentences(name, entry, ruleset)
    ]
    return Topic(name=topic, lines=lines or [Saying(source="table", says="Not in play at this table.")])


def topic_asked(text: str, ruleset: Ruleset) -> Topic:
    """By its name, or by the longest name in a question such as 'how do I escape?'."""
    known, words = topics(ruleset), f" {key_of(text)} "
    # The book's hundreds of names must not make the start of a rule's name unclear.
    carried = {each.name for each in ruleset.everything if ruleset.is_carried(each)}
    usual = [entry for entry in known if not (isinstance(entry[1], str) and entry[1] in carried)]
    if matches(text, usual) and fold(text) not in (fold(name) for name, _ in known):
        known = usual
    named = [] if matches(text, known) else [entry for entry in known if f" {key_of(entry[0])} " in words]
    if not matches(text, known) and not nearest(text, carried, limit=1, least=_SURELY_MEANT):
        known = usual
    topic = max(named, key=lambda entry: len(entry[0]))[1] if named else pick(text, known, "rule")
    return _worded(topic, ruleset) if isinstance(topic, str) else topic
