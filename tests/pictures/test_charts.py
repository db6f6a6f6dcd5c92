from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.ui.pictures import Reading, Track, fights_chart, hull_chart, odds_chart
from bot.ui.pictures.histogram import MOST_BARS, histogram
from bot.ui.pictures.palette import DANGER, GOLD, SHIELDS
from tests.examples import examples
from tests.pictures.looking import area


def evenly(totals):
    return tuple((total, 1 / len(totals)) for total in totals)


def gold(picture):
    image = Image.open(BytesIO(picture.png))
    below_the_heading = image.crop((0, 110, image.width, image.height))
    return area(below_the_heading, GOLD)


def test_the_hull_chart_tells_where_each_ship_began_and_ended():
    tracks = (
        Track(
            "Kestrel", "Rebels", (Reading(0, 1, 1), Reading(1, 0.999), Reading(2, 0.001)), approximate=False
        ),
        Track("Talon", "Empire", (Reading(1, 0.6), Reading(2, 0, 0, ("comms",))), approximate=True),
    )
    assert hull_chart(tracks).alt == (
        "Hull and shields by round, for 2 ships over 2 rounds. "
        "Kestrel (Rebels): 100% with shields at the start, 1% in round 2. "
        "Talon (Empire): about 60% in round 1, 0% in round 2, comms wrecked."
    )


@pytest.mark.parametrize("draw", [hull_chart, lambda tracks: fights_chart(tracks, range(1, 3))])
def test_shields_and_wrecked_systems_are_drawn_only_where_there_are_any(draw):
    def colours(*last):
        picture = draw((Track("Kestrel", "Rebels", (Reading(1, 1), Reading(2, *last)), approximate=False),))
        return [area(Image.open(BytesIO(picture.png)), colour) > 0 for colour in (SHIELDS, DANGER)]

    assert colours(0.5)[1] is False
    assert colours(0.5, 1, ("comms",)) == [True, True]


@pytest.mark.parametrize("ships", [0, 1, 4, 5, 40])
@pytest.mark.parametrize("rounds", [0, 1, 200])
def test_a_hull_chart_of_any_size_fits(ships, rounds):
    points = tuple(Reading(n, 1 - n / 200, 0.5, ("W" * 64,) * (n % 2)) for n in range(rounds + 1))
    picture = hull_chart(tuple(Track("W" * 64, "AB"[n % 2], points, n % 2 == 1) for n in range(ships)))
    image = Image.open(BytesIO(picture.png))
    assert image.height < 3 * image.width
    assert len(picture.alt) <= 1024


def test_the_bars_that_meet_the_dc_are_the_solid_ones():
    half, everything, nothing = (gold(odds_chart(evenly(range(1, 21)), dc, "d20")) for dc in (11, 1, 21))
    assert half / everything == pytest.approx(0.5, abs=0.02)
    assert nothing == 0


@pytest.mark.parametrize(
    ("sides", "dc", "chance"),
    [
        (20, 15, "30%"),
        (20, 1, "100%"),
        (20, 21, "0%"),
        (6, 6, "16.7%"),
        (20_000, 2, "Over 99.9%"),
        (20_000, 20_000, "Under 0.1%"),
    ],
)
def test_the_odds_chart_gives_the_chance_to_meet_the_dc(sides, dc, chance):
    assert odds_chart(evenly(range(1, sides + 1)), dc, "Roll").alt.endswith(f". {chance} to meet DC {dc:,}.")


def test_evenly_spaced_totals_get_a_bar_each():
    assert histogram(evenly(range(1000, 5000, 1000)), None).chances == (0.25,) * 4


def test_a_total_too_large_for_a_float_is_drawn():
    assert odds_chart(((-(10**400), 1.0),), 3, "Roll").alt.endswith("Always −1.000e400. 0% to meet DC 3.")


@examples(60)
@given(st.sets(st.integers(-300, 300) | st.integers(), min_size=1, max_size=100), st.integers(-300, 300))
def test_no_bar_mixes_successes_with_failures(totals, dc):
    distribution = evenly(sorted(totals))
    bars = histogram(distribution, dc)
    successes = sum(chance for bar, chance in enumerate(bars.chances) if bars.start(bar) >= dc)
    assert successes == pytest.approx(sum(total >= dc for total in totals) / len(totals))
    assert sum(bars.chances) == pytest.approx(1)
    assert len(bars.chances) <= MOST_BARS + 1
    assert odds_chart(distribution, dc, "Roll").png.startswith(b"\x89PNG")
