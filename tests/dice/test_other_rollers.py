"""Another roller's notation is refused with its own cause, and with the spelling here where there is one."""

import re

import pytest

from bot.rules.dice import parse_command, roll_command
from bot.rules.refusal import Refusal


def total(text):
    [(_, [rolled])] = roll_command(parse_command(text), lambda sides: 2)
    return rolled.total


@pytest.mark.parametrize(
    ("typed", "offered", "whole", "result"),
    [
        ("{5d8}kh2", "5d8kh2", "5d8kh2", 4),
        ("(3+4)k=7", "(3+4,)k=7", "(3+4,)k=7", 7),
        ("5d8k2ph2", "k=2", "5d8k=2ph2", 6),
        ("7 > 4", "(7,)t>=5", "(7,)t>=5", 1),
        ("3d8!!", "2d6!", "3d8!", 6),
    ],
)
def test_the_hint_gives_the_roll(typed, offered, whole, result):
    with pytest.raises(Refusal, match=re.escape(offered)):
        total(typed)
    assert total(whole) == result


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("(1d8^2)+1", "no powers"),
        ("3dF.1", "Fudge dice are written 4dF"),
        ("(2*3)d8", "a plain count and sides"),
        ("2d(4+4)", "a plain count and sides"),
        ("3d8u", "faces from repeating"),
        ("3d8rol1", "by their face"),
        ("3d8ra2", "just one more die"),
        ("3d8!p", "None penetrate"),
    ],
)
def test_what_is_not_here_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        total(typed)
