import pickle
from collections import Counter

import pytest

from bot.odds.distribution import odds
from bot.rules.dice import parse, roll


class NeedsDie(Exception):
    pass


def enumerated(expression, negligible=1e-13):
    """Every way that the dice can fall, through the real roller."""
    chances = Counter()
    pending = [((), 1.0)]
    while pending:
        faces, chance = pending.pop()
        script = list(reversed(faces))

        def die(sides, script=script):
            if not script:
                raise NeedsDie(sides)
            return script.pop()

        try:
            chances[roll(expression, die)[0].total] += chance
        except NeedsDie as need:
            [sides] = need.args
            if chance > negligible:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.mark.parametrize(
    "typed",
    [
        *("7", "1d20+5", "3d6-1d4", "5d3", "(2d4+3)*1d3[ion]", "-1d8/2", "(1d6-3)/-1d3"),
        *("1d20+5 adv", "1d4+1d20 dis", "1d20 adv dis", "2d4+1d4+3 adv", "3d3kh2 dis", "1d6+1d6 adv"),
        *("4d6kh3", "4d4kl2", "3d6kh1", "3d6kl1", "3d6dh1", "5d3dl1dh2", "5d3kh3dh1", "2d6kh2", "1d6kh1"),
        *("2d6ro1", "2d4ro<=2", "1d4ro<=4", "2d4rr1", "3d4ro1kh2", "1d20min10max15", "3d4kh2min2"),
        *("1d6min3ro3", "1d6max3rr3", "1d6ro1min3"),
        *("1d6!", "2d4!", "1d6!1", "1d6! adv", "1d6ro1!", "1d6!min3", "1d4!ro1", "1d6min6!", "1d6max5!ro1"),
        *("3d4!kh2", "2d4!dl1", "2d4!kl1", "2d4!kh3", "1d4!dl1", "2d4!kh1max3", "2d4!1kh1"),
        *(
            "(1d8,1d6)kh1",
            "(1d4,2d3,1d6+1)kl2",
            "(1d4,1d4,1d6,2)dl1dh1",
            "(1d4,1d6)",
            "min(1d6,2d4)+1",
            "1d20%3",
        ),
        *("max(1d20,1d8) adv", "(1d6,2d4)t4f2", "(1d6,1d4,1d4)p=2kh1", "(1d6,1d4,1d4)kh2t3", "(1d4,1d6)k>=3"),
        *("4d6t4", "3d6t5f1", "3d4t=2", "4d4kh2t<=2", "3d6kl1t3", "2d4!t3", "2d4!kh2t4", "2d6ro1t4 adv"),
        *("3d6k>=3", "3d4p=1t<=3", "3d4kh2p=2", "2d4!p=1", "4dF", "4dFkh2", "3dFt1f=-1", "2d20+5 adv"),
    ],
)
def test_exact_odds_agree_with_rolling_every_face(typed):
    expression = parse(typed)
    expected = enumerated(expression)
    found = odds(expression, 6)
    assert (found.exact, found.samples) == (True, 0)
    chances = dict(found.distribution)
    assert list(chances) == sorted(chances)
    for total in {*chances, *expected}:
        assert chances.get(total, 0) == pytest.approx(expected[total], abs=1e-9)
    assert found.mean == pytest.approx(sum(total * chance for total, chance in expected.items()))
    assert found.chance == pytest.approx(sum(expected[total] for total in expected if total >= 6), abs=1e-9)


def test_a_total_that_equals_the_dc_meets_it():
    assert odds(parse("1d20+5"), 15).chance == 11 / 20
    assert odds(parse("1d20+5"), 26).chance == 0
    assert odds(parse("1d20+5"), 0).chance == 1
    assert odds(parse("1d20+5"), None).chance is None


def test_repeats_do_not_change_the_odds_of_one_roll():
    assert odds(parse("3x 2d6"), 7) == odds(parse("2d6"), 7)


def test_explosions_are_followed_further_than_one_in_a_billion():
    found = odds(parse("1d2!"), 61)
    assert found.exact
    assert found.chance == pytest.approx(2**-30)
    # Each die has a mean of 5.5, and three in ten of them bring another.
    assert odds(parse("1d10!>=8"), None).mean == pytest.approx(5.5 / 0.7, abs=1e-9)


@pytest.mark.parametrize(
    ("typed", "mean"),
    [("100d100", 5050), ("2x d10000+d10000", 10_001), ("2d2kh1ro1", 1.875), ("1d10000!>=5001", 10_001)],
)
def test_what_is_out_of_reach_is_estimated_and_marked_so(typed, mean):
    found = odds(parse(typed), None)
    assert not found.exact
    assert found.samples > 1_000
    assert found.mean == pytest.approx(mean, rel=0.02)
    assert sum(chance for _, chance in found.distribution) == pytest.approx(1)


@pytest.mark.parametrize(
    "typed",
    ["max(20d6, 10d12)", "(4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3, 4d6kh3)kh3", "50d10!t8f1", "100dF"],
)
def test_large_groups_and_pools_are_still_exact(typed):
    assert odds(parse(typed), None).exact


def test_odds_survive_the_trip_from_another_process():
    found = odds(parse("2d6"), 7)
    assert pickle.loads(pickle.dumps(found)) == found
