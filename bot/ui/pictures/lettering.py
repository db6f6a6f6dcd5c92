"""Fitting people's text into the room that there is. Sizes and widths are in canvas units."""

import unicodedata
from bisect import bisect_right

from bot.rules.text import one_line
from bot.ui.pictures.canvas import text_width


def _letters(text: str) -> list[str]:
    """The characters, each with its accents and vowel signs, so that no cut parts them."""
    letters: list[str] = []
    for character in one_line(text):
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def fit(text: str, size: float, width: float) -> str:
    """One line, cut in the middle if need be: the ships of a squadron differ at the end."""
    letters = _letters(text)
    if text_width(whole := "".join(letters), size) <= width:
        return whole

    def keeping(count: int) -> str:
        tail = count * 2 // 5
        return "".join(letters[: count - tail]).rstrip() + "…" + "".join(letters[len(letters) - tail :])

    return keeping(bisect_right(range(1, len(letters)), width, key=lambda n: text_width(keeping(n), size)))


def wrap(text: str, size: float, width: float, most: int) -> list[str]:
    """At most `most` lines, broken at spaces where there are any."""
    letters = _letters(text)
    lines: list[str] = []
    while len(lines) < most - 1 and text_width("".join(letters), size) > width:
        room = bisect_right(
            range(1, len(letters)), width, key=lambda n: text_width("".join(letters[:n]), size)
        )
        cut = max((i for i in range(1, room + 1) if letters[i] == " "), default=max(room, 1))
        lines.append("".join(letters[:cut]))
        letters = _letters("".join(letters[cut:]))
    return [*lines, fit("".join(letters), size, width)]
