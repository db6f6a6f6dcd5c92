"""A place in the text being read, and refusals that point at it."""

import re
import string

from bot.rules.refusal import Refusal

# One character for one, so that a place in the folded text is the same place in what was typed.
_FOLD = str.maketrans(
    string.ascii_uppercase + "−–—‐‑×÷＋－",
    string.ascii_lowercase + "-----*/+-",
)
_WORD = re.compile(r" ?[^ ]*")


class Cursor:
    __slots__ = ("at", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.lower() if typed.isascii() else typed.translate(_FOLD)
        self.at = 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def quote(self, match: re.Match[str]) -> str:
        """As it was typed."""
        return self.typed[match.start() : match.end()].strip(" ,")

    def refusal(self, hint: str, culprit: re.Match[str] | None = None) -> Refusal:
        """Points at `culprit`, or else at the next word."""
        culprit = culprit or self.peek(_WORD)
        piece = (self.quote(culprit) or culprit[0].strip()) if culprit else ""
        if not piece:
            return Refusal(f"“{self.typed}” ends too soon. {hint}")
        where = "" if piece == self.typed else f" in “{self.typed}”"
        return Refusal(f"Can't roll “{piece}”{where}. {hint}")
