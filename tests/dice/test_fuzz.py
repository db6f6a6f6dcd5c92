"""Sound notation with slips of every kind worked into it."""

import random
import re

from bot.rules.dice import parse, roll
from bot.rules.refusal import Refusal

SUFFIXES = ["kh1", "k2", "kl", "d1", "ph1", "ro1", "ro<=2", "rr1", "rr>=3", "!", "!>=2", "e2", "mi2", "max3"]
ENDINGS = ["", "", "", " adv", " dis", " adv dis", " dex save", " # +1d4", " scan adv"]
SLIPS = [*"0123456789dDkx%!<>=+-*/()[]#., \n\0−×÷²٣İßK🎲\ud800\u202e", "9" * 40, "(" * 21, "adv", *SUFFIXES]


def sound(chance, depth=0):
    kind = chance.random()
    if kind < 0.35 and depth < 5:
        joined = sound(chance, depth + 1) + chance.choice("+-*/") + sound(chance, depth + 1)
        return chance.choice(["{}", "{}", "({})", "(-({}))", "({})[ion]"]).format(joined)
    if kind < 0.5:
        return str(chance.randrange(12))
    dice = chance.choice(["", "1", "2", "4", "4", "30", "999"]) + "d"
    sides = chance.choice(["1", "2", "6", "6", "20", "20", "%", "10000"])
    return dice + sides + "".join(chance.sample(SUFFIXES, chance.choice([0, 0, 0, 1, 1, 2, 3])))


def slipped(chance):
    text = chance.choice(["", "", "", "3x "]) + sound(chance) + chance.choice(ENDINGS)
    for _ in range(chance.choice([0, 0, 1, 1, 2, 8])):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *SLIPS]) + text[at + chance.randrange(2) :]
    return text


def is_rolled(text, chance):
    """False for a refusal. Whatever is rolled must hold together."""
    drawn = []

    def die(sides):
        drawn.append(chance.randint(1, sides))
        return drawn[-1]

    try:
        expression = parse(text)
        results = roll(expression, die)
    except Refusal:
        return False
    assert len(drawn) <= 1000
    assert len(results) == expression.repeats
    if len(tidy := str(expression)) <= 300:
        again = iter(drawn)
        replayed = roll(parse(tidy), lambda sides: next(again))
        assert [(each.total, each.text) for each in replayed] == [(each.total, each.text) for each in results]
    for result in results:
        assert "*" not in re.sub(r"\*\*(1|20)\*\*|\\.", "", result.text)
        assert result.d20 is None or set(result.d20.faces) <= set(drawn)
    return True


def test_any_text_is_rolled_or_refused():
    chance = random.Random(1)
    outcomes = [is_rolled(slipped(chance), chance) for _ in range(3_000)]
    assert 500 < sum(outcomes) < 2_500
