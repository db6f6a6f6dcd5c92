"""The signs of the tactical picture. Each differs from the rest in shape as well as in colour."""

import math
from collections.abc import Sequence
from random import Random

from bot.ui.pictures.canvas import SMALL, Canvas, Point, between
from bot.ui.pictures.palette import DANGER, FAINT, GOLD, MUTED, RULE, SPACE, WARNING, Colour, tint
from bot.ui.pictures.scene import Token

BADGE = 17
# A reticle of this radius encloses the largest silhouette.
SYMBOL_SIZE = 17

_RADII = {"tiny": 9, "small": 10.5, "medium": 12, "large": 13, "huge": 14, "gargantuan": 15}
# The upper half of each outline, from nose to tail, in a circle of radius 1.
_FIGHTER = ((1, 0), (0.1, 0.26), (-0.35, 0.85), (-0.65, 0.85), (-0.5, 0.3), (-0.8, 0.2), (-0.65, 0))
_CAPITAL = ((1, 0), (0.9, 0.1), (-0.65, 0.62), (-0.8, 0.35), (-0.68, 0.22), (-0.9, 0.18), (-0.9, 0))
_DART = ((0.85, 0), (-0.65, 0.6), (-0.3, 0))
_FREIGHTER = (
    (0.95, 0),
    (0.75, 0.28),
    (0.45, 0.28),
    (0.45, 0.52),
    (-0.7, 0.52),
    (-0.7, 0.25),
    (-0.9, 0.25),
    (-0.9, 0),
)
_ROCK = ((0.9, 0), (0.75, 0.5), (0.15, 0.65), (-0.3, 0.9), (-0.85, 0.35), (-0.8, -0.1))


def silhouette(canvas: Canvas, centre: Point, token: Token, colour: Colour, facing: int) -> None:
    capital = token.size in ("large", "huge", "gargantuan")
    half = {"minor": _DART, "target": _FREIGHTER, "obstacle": _ROCK}.get(
        token.kind, _CAPITAL if capital else _FIGHTER
    )
    radius = _RADII[token.size]
    upper = [(centre[0] + facing * x * radius, centre[1] - y * radius) for x, y in half]
    # A rock's lower half is its upper half turned round, so that it comes out lopsided.
    rock = token.kind == "obstacle"
    lower = [(2 * centre[0] - x if rock else x, 2 * centre[1] - y) for x, y in upper]
    for points, fill in ((upper, colour), (lower, tint(colour, 0.72))):
        if token.status in ("hidden", "arriving"):
            canvas.line(points, colour, 1.25)
        else:
            canvas.polygon([centre, *points], fill)
    if token.status == "destroyed":
        x, y = centre
        for slope in (-9, 9):
            canvas.line([(x - 9, y - slope), (x + 9, y + slope)], DANGER, 2)


def reticle(canvas: Canvas, centre: Point, radius: float) -> None:
    weight, tick = 1 + radius / 20, 1.5 + radius / 8
    canvas.ring(centre, radius + weight / 2, GOLD, weight)
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ends = [(centre[0] + dx * r, centre[1] + dy * r) for r in (radius - tick, radius + tick)]
        canvas.line(ends, GOLD, weight)


def arrow(canvas: Canvas, path: Sequence[Point], crosshairs: bool) -> None:
    """Solid and heavy for Crosshairs, dashed for a mark."""
    colour, head = (GOLD, 9) if crosshairs else (MUTED, 7)
    tip = path[-1]
    shaft = [point for point in path if math.dist(point, tip) > head]
    neck = between(tip, shaft[-1], head / math.dist(tip, shaft[-1]))
    if crosshairs:
        canvas.line([*shaft, neck], colour, 2.5)
    else:
        canvas.dashes([*shaft, neck], colour, 1.5)
    dx, dy = (tip[1] - neck[1]) / 2, (neck[0] - tip[0]) / 2
    canvas.polygon([tip, (neck[0] + dx, neck[1] + dy), (neck[0] - dx, neck[1] - dy)], colour)


def badge(canvas: Canvas, at: Point, letter: str, colour: Colour) -> None:
    """A participant's letter, with the middle of its left edge at `at`."""
    canvas.box((at[0], at[1] - 7), BADGE, 14, colour, radius=4)
    canvas.text((at[0] + BADGE / 2, at[1]), letter, SMALL - len(letter) + 1, SPACE, "centre")


def damage_sign(canvas: Canvas, centre: Point, steps: int) -> Colour:
    """A hollow triangle for Damaged and a crossed disc for Major Damage. Returns the colour used."""
    x, y = centre
    if steps > 1:
        canvas.disc(centre, 5, DANGER)
        for slope in (-2.3, 2.3):
            canvas.line([(x - 2.3, y - slope), (x + 2.3, y + slope)], SPACE, 1.5)
        return DANGER
    canvas.line([(x, y + 4), (x - 4.5, y + 4), (x, y - 4), (x + 4.5, y + 4), (x, y + 4)], WARNING, 1.5)
    return WARNING


def bar(canvas: Canvas, corner: Point, width: float, share: float, colour: Colour) -> None:
    canvas.box(corner, width, 5, RULE, radius=2.5)
    if share > 0:
        # The last point of Hull must still show.
        canvas.box(corner, max(width * min(share, 1), 3), 5, colour, radius=2.5)


def stars(canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
    # Seeded, so that the same scene always gives the same picture.
    sky = Random(0)
    for _ in range(round(width * height / 400)):
        at = left + width * sky.random(), top + height * sky.random()
        canvas.disc(at, 0.5, sky.choice((FAINT, RULE, RULE)))
