"""The tactical picture: two columns of ships that face each other across open space.

In a crowd, arrows across that space would tangle, so it closes up and the panels alone say who aims
at whom.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise, product
from string import ascii_uppercase

from bot.ui.pictures import symbols
from bot.ui.pictures.canvas import MARGIN, SMALL, WIDTH, Canvas, Picture, Point, between
from bot.ui.pictures.heading import Heading
from bot.ui.pictures.lettering import fit
from bot.ui.pictures.palette import FAINT, MUTED, series
from bot.ui.pictures.panel import Panel, Tag
from bot.ui.pictures.scene import DAMAGE, Scene, describe
from bot.ui.pictures.symbols import SYMBOL_SIZE

_MOST_WITH_ARROWS = 10
_SIDE_NAME = 21
_LEGEND = 22


@dataclass(frozen=True)
class _Place:
    panel: Panel
    on_left: bool
    top: float
    heads_side: bool

    @property
    def left(self) -> float:
        return MARGIN if self.on_left else WIDTH - MARGIN - self.panel.width

    @property
    def centre(self) -> Point:
        """Where the silhouette goes."""
        inset = MARGIN + self.panel.width + SYMBOL_SIZE + 6
        return inset if self.on_left else WIDTH - inset, self.top + self.panel.height / 2


def tactical_picture(scene: Scene) -> Picture:
    crowded = len(scene.tokens) > _MOST_WITH_ARROWS
    heading = Heading(scene.title)
    tags = _tags(scene)
    sides = [
        [Panel(token, scene.aims(token), tags, 187 if crowded else 124, crowded) for token in side]
        for side in scene.sides().values()
    ]
    left, right = _columns(sides, crowded)
    bottom = heading.bottom + max(_height(left), _height(right))
    places: list[_Place] = []
    for column in (left, right):
        # An outnumbered ship sits opposite the middle of its enemies; a slight drop would look like a slip.
        drop = (bottom - heading.bottom - _height(column)) / 2
        places += _stack(column, column is left, heading.bottom + (0 if crowded or drop < 25 else drop))

    # Uncrowded panels spell their aims out, which leaves only the damage signs to explain.
    legend = crowded or any(token.systems for token in scene.tokens)
    canvas = Canvas(bottom + _LEGEND * legend + MARGIN)
    heading.draw(canvas)
    if places and not crowded:
        _draw_space(canvas, places, tags, heading.bottom, bottom)
    for place in places:
        token = place.panel.token
        place.panel.draw(canvas, (place.left, place.top))
        if place.heads_side:
            side = fit(token.side or "Obstacles", 12, place.panel.width)
            canvas.text((place.left + 1, place.top - 11), side, 12, tags[token.id].colour)
    if legend:
        _draw_legend(canvas, bottom + _LEGEND - 5, crowded)
    return canvas.picture(describe(scene))


def _tags(scene: Scene) -> dict[int, Tag]:
    letters = ("".join(word) for length in count(1) for word in product(ascii_uppercase, repeat=length))
    return {
        token.id: Tag(next(letters), MUTED if side is None else series(index))
        for index, (side, tokens) in enumerate(scene.sides().items())
        for token in tokens
    }


def _columns(sides: list[list[Panel]], crowded: bool) -> tuple[list[Panel], list[Panel]]:
    """Each side joins the shorter column. In a lopsided crowd, the longer then spills over."""
    left: list[Panel] = []
    right: list[Panel] = []
    for side in sides:
        min(left, right, key=len).extend(side)
    shorter, longer = sorted((left, right), key=len)
    spill = (len(longer) - len(shorter)) // 2
    if crowded and spill > 1:
        shorter.extend(longer[-spill:])
        del longer[-spill:]
    return left, right


def _stack(column: list[Panel], on_left: bool, top: float) -> Iterator[_Place]:
    for row, panel in enumerate(column):
        heads_side = row == 0 or panel.token.side != column[row - 1].token.side
        top += _SIDE_NAME * heads_side
        yield _Place(panel, on_left, top, heads_side)
        top += panel.height + 5


def _height(column: list[Panel]) -> float:
    return max((place.top + place.panel.height for place in _stack(column, True, 0)), default=0)


def _draw_space(
    canvas: Canvas, places: list[_Place], tags: Mapping[int, Tag], top: float, bottom: float
) -> None:
    edge = MARGIN + places[0].panel.width
    symbols.stars(canvas, edge, top, WIDTH - 2 * edge, bottom - top)
    place_of = {place.panel.token.id: place for place in places}
    aims = [(place, aim) for place in places for aim in place.panel.aims]
    # Crosshairs matter more than marks, so they go on top.
    for place, aim in sorted(aims, key=lambda pair: pair[1].crosshairs):
        target = place_of[aim.target.id]
        symbols.arrow(canvas, _course(place, target), aim.crosshairs)
        if aim.crosshairs:
            symbols.reticle(canvas, target.centre, SYMBOL_SIZE)
    for place in places:
        token = place.panel.token
        colour = FAINT if token.out else tags[token.id].colour
        symbols.silhouette(canvas, place.centre, token, colour, facing=1 if place.on_left else -1)


def _course(source: _Place, target: _Place) -> list[Point]:
    """A curve through the middle of the picture, which keeps clear of the course that comes back."""
    start, end = source.centre, target.centre
    if source.on_left == target.on_left:
        bow = (50 if start[1] < end[1] else 75) * (1 if source.on_left else -1)
        lean = 10 if start[1] < end[1] else -10
        pulls = [(start[0] + bow, start[1] + lean), (end[0] + bow, end[1] - lean)]
    else:
        lane = -16 if source.on_left else 16
        # On a steep course, lanes above and below each other would merge, so they part sideways too.
        x = WIDTH / 2 - lane * max(-1, min(1, (end[1] - start[1]) / (end[0] - start[0]))) * 0.8
        pulls = [(x, start[1] + lane), (x, end[1] + lane)]
    curve = (_bezier([start, *pulls, end], step / 100) for step in range(101))
    return [
        point
        for point in curve
        if math.dist(point, start) > SYMBOL_SIZE and math.dist(point, end) > SYMBOL_SIZE + 2
    ]


def _bezier(points: list[Point], share: float) -> Point:
    while len(points) > 1:
        points = [between(start, end, share) for start, end in pairwise(points)]
    return points[0]


def _draw_legend(canvas: Canvas, y: float, crowded: bool) -> None:
    x: float = MARGIN
    if crowded:
        symbols.arrow(canvas, [(x, y), (x + 18, y)], crosshairs=False)
        x += 22 + canvas.text((x + 22, y), "Marks", SMALL, MUTED) + 12
        symbols.reticle(canvas, (x + 6, y), 4.5)
        x += 16 + canvas.text((x + 16, y), "Has Crosshairs", SMALL, MUTED) + 12
    for steps, words in DAMAGE.items():
        symbols.damage_sign(canvas, (x + 5, y), steps)
        x += 14 + canvas.text((x + 14, y), words, SMALL, MUTED) + 12
