"""A surface with smooth edges, measured in units of about one CSS pixel on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import Literal

from PIL import Image

from bot.ui.pictures import fonts, stencils
from bot.ui.pictures.palette import SPACE, Colour
from bot.ui.pictures.stencils import Pixel

Point = tuple[float, float]

WIDTH = 400
MARGIN = 10
# The least type that reads on a phone.
SMALL = 11

_PIXELS_PER_UNIT = 2
# The palette is chosen from every third pixel each way, which no sign is too small to have one of.
_SAMPLING = 3


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    alt: str


def text_width(text: str, size: float) -> float:
    return fonts.advance(text, round(size * _PIXELS_PER_UNIT)) / _PIXELS_PER_UNIT


class Canvas:
    """Text always lies on top of shapes."""

    def __init__(self, height: float) -> None:
        self._image = Image.new(
            "RGB", (WIDTH * _PIXELS_PER_UNIT, math.ceil(height) * _PIXELS_PER_UNIT), SPACE
        )
        self._lettering: list[tuple[Colour, Pixel, Image.Image]] = []

    def _paint(self, shape: stencils.Shape, points: Sequence[Point], colour: Colour, *sizes: float) -> None:
        in_pixels = [(x * _PIXELS_PER_UNIT, y * _PIXELS_PER_UNIT) for x, y in points]
        self._image.paste(
            colour, *stencils.placed(shape, in_pixels, [size * _PIXELS_PER_UNIT for size in sizes])
        )

    def box(self, corner: Point, width: float, height: float, fill: Colour, radius: float = 0) -> None:
        x, y = corner
        left, top, right, bottom = (round(at * _PIXELS_PER_UNIT) for at in (x, y, x + width, y + height))
        right, bottom = max(right, left + 1), max(bottom, top + 1)
        bend = min(round(radius * _PIXELS_PER_UNIT), (right - left) // 2, (bottom - top) // 2)
        self._image.paste(fill, (left, top + bend, right, bottom - bend))
        if bend:
            upper, lower = stencils.rounded_ends(right - left, bend)
            self._image.paste(fill, (left, top), upper)
            self._image.paste(fill, (left, bottom - bend), lower)

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        self._paint("ring", [centre], fill, radius, radius)

    def ring(self, centre: Point, radius: float, colour: Colour, weight: float) -> None:
        self._paint("ring", [centre], colour, radius, weight)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self._paint("polygon", points, fill)

    def line(self, points: Sequence[Point], colour: Colour, weight: float = 1) -> None:
        self._paint("line", points, colour, weight)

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
        image = self._image
        for colour, corner, mask in self._lettering:
            image.paste(colour, corner, mask)
        png = BytesIO()
        # These flat colours lose nothing to a palette, which halves both the time and the size.
        sample = image.resize((image.width // _SAMPLING, image.height // _SAMPLING), Image.Resampling.NEAREST)
        palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
        image.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG", compress_level=2)
        return Picture(png.getvalue(), alt)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
