import pytest

from bot.rules.dice import Pool, parse_pool
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "pool", "tidy", "mean"),
    [
        ("2D6 + 3", Pool(((2, 6),), 3), "2d6+3", 10),
        ("d8", Pool(((1, 8),), 0), "1d8", 4.5),
        ("2d8+0", Pool(((2, 8),), 0), "2d8", 9),
        ("2d8−1", Pool(((2, 8),), -1), "2d8-1", 8),
        ("+d4", Pool(((1, 4),), 0), "1d4", 2.5),
        ("+5", Pool((), 5), "5", 5),
        ("7", Pool((), 7), "7", 7),
        ("5+2d6-(1+1)+1d4", Pool(((2, 6), (1, 4)), 3), "2d6+1d4+3", 12.5),
        ("200d6+10000", Pool(((200, 6),), 10_000), "200d6+10000", 10_700),
    ],
)
def test_damage_is_plain_dice_and_a_number(typed, pool, tidy, mean):
    assert {parse_pool(typed)} == {pool}
    assert (str(pool), pool.mean) == (tidy, mean)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2d6-1d4", "“-1d4”"),
        ("2d6*2", r"“2d6\*2”"),
        ("4d6kh3", "“4d6kh3”"),
        ("2d6 kinetic", "“kinetic”"),
        ("2d6[ion]", "a tag"),
        ("2d6 adv", "an edge"),
        ("2x 2d6", "repeats"),
        ("2#2d6", "repeats"),
        ("4dF", "“4dF”"),
        ("4d6t4", "“4d6t4”"),
        ("max(1d6, 1d8)", "“max"),
        ("100d6+101d4", "at most 200"),
        ("1d6-10001", "at most 10,000"),
        ("", "nothing to roll"),
    ],
)
def test_anything_else_is_refused_as_damage(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_pool(typed)
