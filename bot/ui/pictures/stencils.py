"""Shapes as masks with smooth edges. Pillow does not smooth a shape, so each is drawn large and reduced.

A picture of many ships has the same few shapes hundreds of times, hence the caches.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

Pixel = tuple[int, int]
Shape = Literal["line", "polygon", "ring"]

_OVERSAMPLING = 2
# A chart's long lines never come again.
_LARGEST_KEPT = 100 * _OVERSAMPLING


def placed(
    shape: Shape, points: Sequence[tuple[float, float]], sizes: Sequence[float]
) -> tuple[Pixel, Image.Image]:
    """Its corner and its mask. A line's size is its weight, and a ring's are its radius and its weight."""
    margin = math.ceil(max(sizes, default=0)) + 1
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)) - margin, int(min(ys)) - margin
    size = (
        (int(max(xs)) + margin + 1 - left) * _OVERSAMPLING,
        (int(max(ys)) + margin + 1 - top) * _OVERSAMPLING,
    )
    within = tuple((round((x - left) * _OVERSAMPLING), round((y - top) * _OVERSAMPLING)) for x, y in points)
    draw = _kept if max(size) <= _LARGEST_KEPT else _drawn
    return (left, top), draw(shape, size, within, tuple(round(each * _OVERSAMPLING) for each in sizes))


def _drawn(shape: Shape, size: Pixel, points: tuple[Pixel, ...], sizes: tuple[int, ...]) -> Image.Image:
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    if shape == "line":
        draw.line(points, 255, sizes[0], "curve")
    elif shape == "polygon":
        draw.polygon(points, 255)
    else:
        radius, weight = sizes
        draw.circle(points[0], radius, 255 if weight == radius else None, 255, weight)
    return mask.reduce(_OVERSAMPLING)


_kept = lru_cache(maxsize=1024)(_drawn)


@lru_cache(maxsize=512)
def rounded_ends(width: int, radius: int) -> tuple[Image.Image, Image.Image]:
    """The top and the bottom of a box, as far down and up as its corners bend."""
    mask = Image.new("L", (width * _OVERSAMPLING, 2 * radius * _OVERSAMPLING))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1), radius * _OVERSAMPLING, 255
    )
    mask = mask.reduce(_OVERSAMPLING)
    return mask.crop((0, 0, width, radius)), mask.crop((0, radius, width, 2 * radius))
