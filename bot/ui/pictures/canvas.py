"""A surface with smooth edges, measured in units of about one CSS pixel on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import Literal

from PIL import Image, ImageDraw

from bot.ui.pictures import fonts
from bot.ui.pictures.palette import SPACE, Colour

Point = tuple[float, float]

WIDTH = 400
MARGIN = 10
# The least type that reads on a phone.
SMALL = 11

_PIXELS_PER_UNIT = 2
# Pillow does not smooth shapes, so they are drawn large and then reduced.
_OVERSAMPLING = 2
_SCALE = _PIXELS_PER_UNIT * _OVERSAMPLING


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    alt: str


def text_width(text: str, size: float) -> float:
    return fonts.advance(text, round(size * _PIXELS_PER_UNIT)) / _PIXELS_PER_UNIT


def _scaled(*points: Point) -> list[tuple[int, int]]:
    return [(round(x * _SCALE), round(y * _SCALE)) for x, y in points]


class Canvas:
    """Text always lies on top of shapes: it is smooth already, so it is drawn after the reduction."""

    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, math.ceil(height) * _SCALE), SPACE)
        self._draw = ImageDraw.Draw(self._image)
        self._lettering: list[tuple[Colour, tuple[int, int], Image.Image]] = []

    def box(self, corner: Point, width: float, height: float, fill: Colour, radius: float = 0) -> None:
        corners = _scaled(corner, (corner[0] + width, corner[1] + height))
        self._draw.rounded_rectangle(corners, round(min(radius, width / 2, height / 2) * _SCALE), fill)

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        self._draw.circle(_scaled(centre)[0], radius * _SCALE, fill)

    def ring(self, centre: Point, radius: float, colour: Colour, weight: float) -> None:
        self._draw.circle(_scaled(centre)[0], radius * _SCALE, None, colour, round(weight * _SCALE))

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(_scaled(*points), fill)

    def line(self, points: Sequence[Point], colour: Colour, weight: float = 1) -> None:
        self._draw.line(_scaled(*points), colour, round(weight * _SCALE), "curve")

    def dashes(self, points: Sequence[Point], colour: Colour, weight: float = 1) -> None:
        dash, period = 4, 7
        travelled = 0.0
        for start, end in pairwise(points):
            length = math.dist(start, end)
            along = -(travelled % period)
            while along < length:
                if length and along + dash > 0:
                    ends = max(along, 0), min(along + dash, length)
                    self.line([between(start, end, at / length) for at in ends], colour, weight)
                along += period
            travelled += length

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """Write one line with its middle at the height of `at`, and return its width."""
        width = text_width(text, size)
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        pixels = round(size * _PIXELS_PER_UNIT)
        corner = round(left * _PIXELS_PER_UNIT), round(at[1] * _PIXELS_PER_UNIT) - pixels
        self._lettering.append((colour, corner, fonts.stencil(text, pixels)))
        return width

    def picture(self, alt: str) -> Picture:
        image = self._image.reduce(_OVERSAMPLING)
        for colour, corner, mask in self._lettering:
            image.paste(colour, corner, mask)
        png = BytesIO()
        # These flat colours lose nothing to a palette, which halves both the time and the size.
        image.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=2)
        return Picture(png.getvalue(), alt)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
