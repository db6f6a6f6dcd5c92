import tomllib
from collections import Counter
from importlib.resources import files

from bot.rules.names import fold

TOPICS = tomllib.loads((files("data") / "rules.toml").read_text("utf-8"))["topic"]


def test_every_topic_is_a_few_short_lines():
    assert [topic["name"] for topic in TOPICS if not 1 <= len(topic["lines"]) <= 8] == []
    assert [line for topic in TOPICS for line in topic["lines"] if not 0 < len(line["says"]) <= 300] == []


def test_every_line_is_marked_as_text_book_or_ruling():
    assert {line["source"] for topic in TOPICS for line in topic["lines"]} == {"text", "book", "ruling"}


def test_no_name_or_alias_leads_to_two_topics():
    names = Counter(fold(name) for topic in TOPICS for name in (topic["name"], *topic.get("aliases", ())))
    assert [name for name, uses in names.items() if uses > 1] == []
