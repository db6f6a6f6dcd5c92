"""A card that read the encounter itself could show anyone anything."""

import ast
from pathlib import Path

from bot.ui import cards

UNFILTERED = {"encounter", "_encounter", "snapshot", "restored"}


def test_cards_read_an_encounter_only_through_the_view():
    reads = [
        f"{path.name}:{node.lineno} reads {ast.unparse(node)}"
        for path in Path(cards.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in UNFILTERED
    ]
    assert not reads
