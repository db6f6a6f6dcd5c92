import pytest

from bot.rules.dice import LoneD20
from bot.rules.refusal import Refusal
from tests.dice.scripted import rolled, rolls


@pytest.mark.parametrize(
    ("typed", "faces", "total", "text"),
    [
        ("2d6+3", (2, 5), 10, "2d6 (2, 5) + 3"),
        ("1d4+1d100*2", (3, 50), 103, "1d4 (3) + 1d100 (50) × 2"),
        ("(2d8+3)*2", (1, 8), 24, "(2d8 (1, 8) + 3) × 2"),
        ("10-3-2", (), 5, "10 - 3 - 2"),
        ("1d8/2*3", (7,), 9, "1d8 (7) ÷ 2 × 3"),
        ("-1d4/2", (3,), -2, "-1d4 (3) ÷ 2"),
        ("1d8[*ion*]", (4,), 4, r"1d8 (4) [\*ion\*]"),
        ("3d20", (20, 1, 7), 28, "3d20 (**20**, **1**, 7)"),
        ("2d100", (20, 1), 21, "2d100 (20, 1)"),
        ("2d20kh1+5", (3, 17), 22, "2d20kh1 (~~3~~, 17) + 5"),
        ("2d20kl1", (20, 4), 4, "2d20kl1 (~~20~~, 4)"),
        ("4d6d1+2", (2, 5, 2, 6), 15, "4d6dl1 (2, 5, ~~2~~, 6) + 2"),
        ("4d6dl1dh1", (1, 6, 3, 4), 7, "4d6dl1dh1 (~~1~~, ~~6~~, 3, 4)"),
        ("2d6ro<=2", (2, 4, 1), 5, "2d6ro<=2 (~~2~~, 1, 4)"),
        ("1d10rr1", (1, 1, 7), 7, "1d10rr1 (~~1~~, ~~1~~, 7)"),
        ("2d6!", (6, 2, 6, 3), 17, "2d6! (6!, 2, 6!, 3)"),
        ("1d6!>=5", (5, 4), 9, "1d6!>=5 (5!, 4)"),
        ("2d6!kh2", (6, 2, 3), 9, "2d6!kh2 (6!, ~~2~~, 3)"),
        ("2d6ro1kh1", (1, 3, 5), 5, "2d6ro1kh1 (~~1~~, 5, ~~3~~)"),
        ("2d6kh1ro1", (1, 3), 3, "2d6kh1ro1 (~~1~~, 3)"),
        ("2d20min10", (3, 12), 22, "2d20min10 (3→10, 12)"),
        ("1d20max15", (20,), 15, "1d20max15 (**20**→15)"),
        ("1d20+5 adv", (3, 17), 22, "2d20kh1 (~~3~~, 17) + 5"),
        ("5+1d20 dis", (3, 17), 8, "5 + 2d20kl1 (3, ~~17~~)"),
        ("1d20 adv", (9, 9), 9, "2d20kh1 (9, ~~9~~)"),
        ("1d20 adv dis", (3,), 3, "1d20 (3)"),
        ("1d4+1d20+1d20 adv", (2, 3, 17, 5), 24, "1d4 (2) + 2d20kh1 (~~3~~, 17) + 1d20 (5)"),
        ("1d6+1d6 adv", (1, 4, 2), 6, "2d6kh1 (~~1~~, 4) + 1d6 (2)"),
        ("2d6+1d4+3 adv", (6, 1, 4, 4, 2), 13, "2d6 adv (~~6~~, ~~1~~; 4, 4) + 1d4 (2) + 3"),
        ("2d6 dis", (6, 1, 4, 4), 7, "2d6 dis (6, 1; ~~4~~, ~~4~~)"),
    ],
)
def test_a_roll_gives_its_total_and_shows_every_die(typed, faces, total, text):
    result = rolled(typed, *faces)
    assert (result.total, result.text) == (total, text)


def test_each_repeat_has_dice_of_its_own():
    results = rolls("3x 1d20+5", 2, 11, 19)
    assert [result.total for result in results] == [7, 16, 24]
    assert [result.text for result in results] == ["1d20 (2) + 5", "1d20 (11) + 5", "1d20 (19) + 5"]


def test_a_divisor_that_comes_to_zero_is_refused():
    assert rolled("6/(1d4-1)", 3).total == 3
    with pytest.raises(Refusal, match=r"“\(1d4-1\)” came to 0"):
        rolled("6/(1d4-1)", 1)


@pytest.mark.parametrize(
    ("typed", "faces", "d20", "kept"),
    [
        ("1d20+5", (7,), LoneD20((7,), None), 7),
        ("2*1d4+(1d20[scan]-1)", (2, 7), LoneD20((7,), None), 7),
        ("1d4+1d20+1d6 adv", (2, 7, 12, 3), LoneD20((7, 12), "advantage"), 12),
        ("1d20 adv dis", (7,), LoneD20((7,), None), 7),
        ("2d20kh1", (7, 12), LoneD20((7, 12), "advantage"), 12),
        ("2d20kl1", (7, 12), LoneD20((7, 12), "disadvantage"), 7),
        ("2d20dh1", (7, 12), LoneD20((7, 12), "disadvantage"), 7),
    ],
)
def test_a_lone_d20_is_offered_for_a_reroll(typed, faces, d20, kept):
    assert rolled(typed, *faces).d20 == d20
    assert d20.kept == kept


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1d6", 1),
        ("2d20", 2),
        ("1d20+1d20", 2),
        ("1d20*2", 1),
        ("(1d20+1)/2", 1),
        ("30-1d20", 1),
        ("3d20kh1", 3),
        ("1d20min10", 1),
        ("2d20 adv", 4),
    ],
)
def test_any_other_roll_has_no_lone_d20(typed, dice):
    assert rolled(typed, *[5] * dice).d20 is None
