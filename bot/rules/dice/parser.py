"""From text to one `Expression`: `[number ("x" | "#")] sum words`."""

import re
from functools import lru_cache

from bot.rules.dice.arithmetic import read_sum
from bot.rules.dice.cursor import Cursor
from bot.rules.dice.expression import Expression
from bot.rules.dice.limits import MAX_LENGTH, MAX_REPEATS
from bot.rules.dice.words import read_words
from bot.rules.refusal import Refusal
from bot.rules.text import one_line

_DICE = r"\d* ?d ?(?:[\d%]|f\b)"
# After a # a number could as well open a label: "5 # 3 drones".
REPEATS = re.compile(
    rf"(\d++)(?: ?x(?= ?(?:[\d({{+-]|{_DICE}|m(?:in|ax)\())|#(?=[^ ])| ?#(?= ?[({{+-]*{_DICE}))"
)
_SEMICOLON = re.compile(r";(?![^\[]*\])")
_LIKE_A_ROLL = re.compile(rf" ?[+−-]\d|[^#]*\b{_DICE}| ?\d+ ?[x#] ?(?:[+−-]\d|{_DICE})", re.IGNORECASE)


def parse(text: str) -> Expression:
    """Dice that stand for a number, such as damage or a bonus. `+5` is five, and `-d20` a die taken away."""
    return _parse(within_length(text))


def within_length(text: str) -> str:
    """Ahead of any cache, which would otherwise hold on to text of any length."""
    if len(text := text.strip()) > MAX_LENGTH:
        raise Refusal(
            f"That roll is {len(text):,} characters long, and the limit is {MAX_LENGTH}. Shorten it."
        )
    return text


@lru_cache(maxsize=2048)
def _parse(text: str) -> Expression:
    texts = split_rolls(text)
    if len(texts) > 1:
        raise Refusal(f"“{one_line(text)}” is several rolls, and only one goes here. Join them with +.")
    cursor = Cursor(texts[0])
    repeats = read_repeats(cursor, REPEATS) or 1
    root = read_sum(cursor)
    if cursor.at == len(cursor.text):
        return Expression(root, "", repeats)
    part = read_words(cursor, root, repeats)
    if part.dc is not None:
        raise Refusal(f"“{cursor.typed}” has a DC, and only dice go here. Leave the DC out.")
    if part.secret:
        raise Refusal(f"“{cursor.typed}” can't be secret by itself. Only a whole roll or check can be.")
    return part.expression


def split_rolls(text: str) -> list[str]:
    """At each semicolon, except that one in a label stays there unless a roll follows it."""
    text = one_line(text)
    if text and ";" not in text:
        return [text]
    rolls: list[str] = []
    for piece in _SEMICOLON.split(text):
        if rolls and _has_label(rolls[-1]) and piece.strip() and not _LIKE_A_ROLL.match(piece):
            rolls[-1] += f";{piece}"
        elif piece.strip():
            rolls.append(piece.lstrip())
    if not rolls:
        raise Refusal("There is nothing to roll. Write dice such as 1d20+5.")
    return [roll.rstrip() for roll in rolls]


def _has_label(roll: str) -> bool:
    repeats = REPEATS.match(roll.lower())
    return "#" in roll[repeats.end() if repeats else 0 :]


def read_repeats(cursor: Cursor, pattern: re.Pattern[str]) -> int | None:
    if not (match := cursor.take(pattern)):
        return None
    if not 1 <= int(match[1]) <= MAX_REPEATS:
        raise cursor.refusal(f"A roll takes from 1 to {MAX_REPEATS} repeats.", match)
    return int(match[1])
