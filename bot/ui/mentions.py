"""Commands that can be clicked."""

import re
from collections.abc import Mapping

Mentions = Mapping[str, str]
"""Discord's markup for each command, by its whole name. Empty until Discord has listed the commands."""

_NAMED = re.compile(r"`/([a-z_ ]+)`")


def clickable(lines: list[str], mentions: Mentions) -> list[str]:
    """A command that stands alone in backticks becomes its mention. One with options stays an example."""
    return [_NAMED.sub(lambda named: mentions.get(named[1], named[0]), line) for line in lines]
