import pytest

from bot.rules.dice import parse, parse_command, roll
from bot.rules.refusal import Refusal
from tests.dice.scripted import rolled


@pytest.mark.parametrize(
    ("at_the_limit", "total", "past_it", "named"),
    [
        ("1+" * 149 + "11", 160, "1+" * 149 + "111", "limit is 300"),
        ("1 #" + "x" * 297, 1, "1 #" + "x" * 298, "limit is 300"),
        ("(" * 20 + "1" + ")" * 20, 1, "(" * 21 + "1" + ")" * 21, "at most 20 deep"),
        ("1d10000", 1, "1d10001", "10,000 sides"),
        ("20x 1d6", 20, "21x 1d6", "1 to 20 repeats"),
        ("1x 1d6", 1, "0x 1d6", "1 to 20 repeats"),
        ("1000d6", 1000, "1001d6", "limit is 1,000"),
        ("1000/1000d6", 1, "1000/" + "9" * 40 + "d6", "limit is 1,000"),
        ("500d6+500d4", 1000, "500d6+501d4", "limit is 1,000"),
        ("20x 50d6", 1000, "20x 51d6", "limit is 1,000"),
        ("500d6 adv", 500, "500d6+1d4 adv", "limit is 1,000"),
        ("500d6ro<=6", 500, "501d6ro<=6", "limit is 1,000"),
    ],
)
def test_a_limit_can_be_reached_and_is_refused_past_that_before_rolling(at_the_limit, total, past_it, named):
    assert sum(result.total for result in roll(parse(at_the_limit), lambda sides: 1)) == total
    with pytest.raises(Refusal, match=named):
        parse(past_it)


def test_brackets_side_by_side_are_not_deep():
    assert rolled("+".join(["(1)"] * 30)).total == 30


def test_the_edge_option_counts_towards_the_dice():
    with pytest.raises(Refusal, match="1,002 dice"):
        parse("501d6").with_edge("advantage")


@pytest.mark.parametrize("typed", ["1d1!", "1d6!>=1", "1d6e<=6", "1d1rr1", "1d6rr<=9"])
def test_dice_that_could_never_stop_are_refused_before_rolling(typed):
    with pytest.raises(Refusal, match="never end"):
        parse(typed)


@pytest.mark.parametrize(("typed", "total"), [("1d6!", 999 * 6 + 2), ("1d6rr6", 2)])
def test_explosions_and_rerolls_stop_at_the_thousandth_die(typed, total):
    assert rolled(typed, *[6] * 999, 2).total == total
    with pytest.raises(Refusal, match="limit of 1,000 dice"):
        rolled(typed, *[6] * 1000)


def test_repeats_share_the_thousand_dice():
    with pytest.raises(Refusal, match="limit of 1,000 dice"):
        rolled("2x 1d6!", *[6] * 599, 1, *[6] * 400)


@pytest.mark.parametrize(
    "typed",
    [
        "1/(1d2-2)",
        "6/(1d4-1)",
        "6%(2d6-7)",
        "6/dF",
        "6/3d6t4",
        "6/2d6p=1",
        "6/1d6!dl1",
        "6/(1d6%2)",
        "6/(2d6-1) drop lowest",
        "6/(2d20-1) adv",
    ],
)
def test_a_divisor_that_can_be_zero_is_refused_before_rolling(typed):
    with pytest.raises(Refusal, match="can come to 0"):
        parse(typed)


@pytest.mark.parametrize("divisor", ["1d4", "-1d4", "max(1, 1d4-1)", "(1d4min2-1)", "(3d6t4+1)", "2d6!kh1"])
def test_a_divisor_that_is_never_zero_is_rolled(divisor):
    assert roll(parse(f"0/{divisor}"), lambda sides: 1)[0].total == 0


@pytest.mark.parametrize(
    "typed", ["999d6!", "800d6!", "1d10000!>=2", "1d100rr<=99", "540d6ro<=5", "450d6min6!", "d20!>=2rr>=3"]
)
def test_dice_that_might_run_past_the_limit_are_refused_before_rolling(typed):
    with pytest.raises(Refusal, match="could go past the limit of 1,000 dice"):
        parse(typed)


@pytest.mark.parametrize(
    ("at_the_limit", "past_it", "named"),
    [
        ("500d6; 500d4", "500d6; 501d4", "limit is 1,000"),
        ("d6;" * 10, "d6;" * 11, "at most 10 rolls"),
        ("10#d6; 10#d4", "10#d6; 11#d4", "20 with their repeats"),
        ("d6; d6 #" + "x" * 292, "d6; d6 #" + "x" * 293, "limit is 300"),
    ],
)
def test_the_rolls_of_one_command_share_the_limits(at_the_limit, past_it, named):
    assert len(parse_command(at_the_limit).parts) > 1
    with pytest.raises(Refusal, match=named):
        parse_command(past_it)


def test_a_label_of_many_near_suffixes_is_read_without_endless_backtracking():
    label = "kh1" * 90 + "z"
    assert parse(f"d20 a {label}").label == f"a {label}"
