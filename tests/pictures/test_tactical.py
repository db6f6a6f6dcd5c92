import pickle
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.ui.pictures import Scene, Token, tactical_picture
from bot.ui.pictures.palette import GOLD, HULL
from tests.examples import examples
from tests.pictures.looking import area

KESTREL = Token(1, "Kestrel", "Rebels", "full", "small", 1, "Hull 33/33", None, "", (), "", None, (), False)
TALON = replace(KESTREL, id=2, name="Talon", side="Empire", hull=0.4, hull_text="Hull battered")


def draw(*tokens):
    return tactical_picture(Scene("Round 1", tokens))


def pixels(picture):
    return Image.open(BytesIO(picture.png))


def fleet(ships):
    return [
        replace(KESTREL, id=n, name=f"{'Long name ' * 6}{n:04}", side="AB"[n % 2], marks=n ^ 1)
        for n in range(ships)
    ]


def test_the_alt_text_tells_what_the_picture_shows():
    kestrel = replace(KESTREL, marks=2, crosshairs_on=(2,), acting=True, shields_text="Shields 10/57")
    talon = replace(TALON, marks=1, systems=(("Weapons", 2),))
    assert draw(kestrel, talon).alt == (
        "Round 1. Tactical picture of 2 ships. "
        "Kestrel (Rebels): acting; Hull 33/33; Shields 10/57; marks Talon; has Crosshairs on Talon. "
        "Talon (Empire): Hull battered; Weapons Major Damage; marks Kestrel."
    )


def test_alt_text_that_cannot_name_every_ship_says_how_many_it_leaves_out():
    alt = draw(*fleet(40)).alt
    assert len(alt) <= 1024
    assert alt.endswith(f" {40 - alt.count('Hull 33/33')} more not described.")


def test_the_hull_bar_is_as_long_as_the_hull():
    full, damaged = (area(pixels(draw(replace(KESTREL, hull=hull))), HULL) for hull in (1, 0.6))
    assert damaged / full == pytest.approx(0.6, abs=0.02)


def test_the_reticle_is_on_the_target_and_not_on_the_holder():
    image = pixels(draw(replace(KESTREL, crosshairs_on=(2,)), TALON))
    behind_holder, behind_target = (image.crop((x, 0, x + 30, image.height)) for x in (270, 500))
    assert area(behind_holder, GOLD) == 0 < area(behind_target, GOLD)


@pytest.mark.parametrize("others", [0, 20])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"marks": 2}, {"marks": 2, "crosshairs_on": (2,)}),
        ({"marks": 2}, {}),
        ({"systems": (("Weapons", 1),)}, {"systems": (("Weapons", 2),)}),
        ({"status": "disabled"}, {"status": "escaped"}),
        ({"acting": True}, {}),
        ({"kind": "minor"}, {"kind": "target"}),
    ],
)
def test_states_differ_in_black_and_white(one, other, others):
    crowd = [replace(TALON, id=10 + n) for n in range(others)]
    first, second = (
        pixels(draw(replace(KESTREL, **state), TALON, *crowd)).convert("L").point(lambda v: 255 * (v > 110))
        for state in (one, other)
    )
    assert ImageChops.difference(first, second).getbbox()


def test_ids_and_aims_at_ships_outside_the_scene_leave_no_trace():
    assert draw(replace(KESTREL, id=7, marks=8, crosshairs_on=(8,)), TALON) == draw(KESTREL, TALON)


def test_one_against_thirty_nine_fills_both_columns():
    even = pixels(draw(*fleet(40)))
    lopsided = pixels(draw(*(replace(token, side="B" if token.id else "A") for token in fleet(40))))
    assert lopsided.height < even.height * 1.05


def test_a_scene_and_its_picture_can_cross_to_another_process():
    scene = Scene("Round 1", (KESTREL, TALON))
    picture = tactical_picture(pickle.loads(pickle.dumps(scene)))
    assert pickle.loads(pickle.dumps(picture)) == tactical_picture(scene)


tokens = st.builds(
    Token,
    id=st.integers(0, 14),
    name=st.text(max_size=64),
    side=st.none() | st.sampled_from("ABCDEFGH"),
    size=st.sampled_from(["tiny", "small", "medium", "large", "huge", "gargantuan"]),
    hull=st.floats(0, 1),
    shields=st.none() | st.floats(0, 1),
    systems=st.lists(st.tuples(st.text(), st.integers(1, 2)), max_size=5).map(tuple),
    status=st.sampled_from(["", "hidden", "arriving", "disabled", "destroyed", "escaped"]),
    marks=st.none() | st.integers(0, 14),
    crosshairs_on=st.lists(st.integers(0, 14), max_size=3).map(tuple),
)


@examples(40)
@given(st.text(), st.lists(tokens, max_size=14, unique_by=lambda token: token.id))
def test_any_scene_gives_a_png_and_alt_text_that_fits(title, tokens):
    picture = tactical_picture(Scene(title, tuple(tokens)))
    assert (pixels(picture).format, pixels(picture).width) == ("PNG", 800)
    assert 0 < len(picture.alt) <= 1024
