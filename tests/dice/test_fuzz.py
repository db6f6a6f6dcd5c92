"""Sound notation with slips of every kind worked into it."""

import random
import re

from bot.rules.dice import parse, parse_command, roll, roll_command
from bot.rules.dice.bounds import extremes
from bot.rules.refusal import Refusal

SUFFIXES = ["kh1", "k2", "kl", "d1", "ph1", "ro1", "ro<=2", "rr1", "rr>=3", "!", "!>=2", "e2", "mi2", "max3"]
SUFFIXES += ["t4", "t2f1", "k>=2", "p=1"]
WORDS = [
    " adv",
    " dis",
    " dex save",
    " dc 15",
    " secret",
    " drop lowest",
    " reroll 1s",
    " exploding",
    " half",
]
ENDINGS = ["", "", "", "", " adv dis", " # +1d4", " scan adv", *WORDS]
SLIPS = [*"0123456789dDfkx%!<>=+-*/(){}[]#.,; \n\0−×÷²٣İßK🎲\ud800\u202e", "9" * 40, "(" * 21, "adv"]
SLIPS += [*SUFFIXES, *WORDS]


def sound(chance, depth=0):
    kind = chance.random()
    if kind < 0.35 and depth < 5:
        joined = sound(chance, depth + 1) + chance.choice("++--**/%") + sound(chance, depth + 1)
        return chance.choice(["{}", "{}", "({})", "(-({}))", "({})[ion]"]).format(joined)
    if kind < 0.42 and depth < 5:
        members = ", ".join(sound(chance, depth + 2) for _ in range(chance.choice([2, 2, 3])))
        return chance.choice(["({})kh1", "({})dl1t3", "({})p<=2", "min({})", "max({})"]).format(members)
    if kind < 0.55:
        return str(chance.randrange(12))
    dice = chance.choice(["", "1", "2", "4", "4", "30", "999"]) + "d"
    sides = chance.choice(["1", "2", "6", "6", "20", "20", "%", "F", "10000"])
    return dice + sides + "".join(chance.sample(SUFFIXES, chance.choice([0, 0, 0, 1, 1, 2, 3])))


def slipped(chance):
    text = chance.choice(["", "", "", "", "3x ", "2#", "+", "d6; "]) + sound(chance) + chance.choice(ENDINGS)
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
        command = parse_command(text)
    except Refusal:
        return False
    # Whatever could fail has been refused by now.
    results = roll_command(command, die)
    assert len(drawn) <= 1000
    again = iter(drawn)
    for (expression, _, _), rolls in results:
        assert len(rolls) == expression.repeats
        tidy = parse(str(expression)) if len(str(expression)) <= 300 else expression
        replayed = roll(tidy, lambda sides: next(again))
        assert [(each.total, each.text) for each in replayed] == [(each.total, each.text) for each in rolls]
        low, high = extremes(expression.root)
        for rolled in rolls:
            assert low <= rolled.total <= high
            assert "*" not in re.sub(r"\*\*(1|20)\*\*|\\.", "", rolled.text)
            assert rolled.d20 is None or set(rolled.d20.faces) <= set(drawn)
    return True


def test_any_text_is_rolled_or_refused():
    chance = random.Random(1)
    outcomes = [is_rolled(slipped(chance), chance) for _ in range(3_000)]
    assert 500 < sum(outcomes) < 2_500
