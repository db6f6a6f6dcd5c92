"""Hull by round: lines on one plot for a few ships, and a strip each for more."""

import math
from dataclasses import dataclass

from bot.rules.text import counted
from bot.ui.pictures.alt import alt_text
from bot.ui.pictures.canvas import MARGIN, SMALL, WIDTH, Canvas, Picture, Point, text_width
from bot.ui.pictures.heading import Heading
from bot.ui.pictures.lettering import fit
from bot.ui.pictures.palette import INK, MUTED, PANEL, RULE, SPACE, Colour, series, tint
from bot.ui.pictures.ticks import round_step

_MOST_ON_ONE_PLOT = 4
_TITLE = "Hull by round"
_ESTIMATE = "Dashed lines are estimates."
_KEY_ROW = 19
_STRIP_ROW = 24


@dataclass(frozen=True)
class Track:
    """A ship's Hull, from 0 to 1, at the end of each round. Round 0 is the start."""

    name: str
    side: str
    points: tuple[tuple[int, float], ...]
    approximate: bool


@dataclass(frozen=True)
class _Plot:
    left: float
    top: float
    width: float
    height: float
    rounds: int

    def at(self, round_: int, hull: float) -> Point:
        return self.left + self.width * round_ / self.rounds, self.top + self.height * (1 - hull)

    def ticks(self, most: int) -> range:
        return range(0, self.rounds + 1, round_step(self.rounds, most))


def hull_chart(tracks: tuple[Track, ...]) -> Picture:
    sides: dict[str, list[Track]] = {}
    for track in tracks:
        if track.points:
            sides.setdefault(track.side, []).append(track)
    shown = [track for side in sides.values() for track in side]
    rounds = max((track.points[-1][0] for track in shown), default=0)

    heading = Heading(_TITLE)
    if len(shown) <= _MOST_ON_ONE_PLOT:
        canvas = _lines(shown, heading.bottom, max(rounds, 1))
    else:
        canvas = _strips(sides, heading.bottom, max(rounds, 1))
    heading.draw(canvas)
    if any(track.approximate for track in shown):
        canvas.text((WIDTH - MARGIN, MARGIN + 11), _ESTIMATE, SMALL, MUTED, "right")
    return canvas.picture(
        alt_text(
            f"{_TITLE}, for {counted(len(shown), 'ship')} over {counted(rounds, 'round')}.",
            [
                f"{t.name} ({t.side}): {_reading(t, 0)} {_when(t, 0)}, {_reading(t, -1)} {_when(t, -1)}."
                for t in shown
            ],
            [f"{track.name} ended at {_reading(track, -1)}." for track in shown],
        )
    )


def _when(track: Track, index: int) -> str:
    round_ = track.points[index][0]
    return f"in round {round_}" if round_ else "at the start"


def _reading(track: Track, index: int, about: str = "about ") -> str:
    hull = track.points[index][1]
    # Rounding must neither wreck a ship nor mend one.
    percent = min(max(round(hull * 100), 1), 99) if 0 < hull < 1 else round(hull * 100)
    return f"{about if track.approximate and hull else ''}{percent}%"


def _lines(tracks: list[Track], top: float, rounds: int) -> Canvas:
    plot = _Plot(48, top + 12, WIDTH - 48 - 20, 140, rounds)
    key_top = plot.top + plot.height + 38
    canvas = Canvas(key_top + _KEY_ROW * (len(tracks) - 0.5) + MARGIN)
    for percent in range(0, 101, 25):
        start, end = plot.at(0, percent / 100), plot.at(rounds, percent / 100)
        canvas.line([start, end], RULE, 0.5 if percent else 1)
        canvas.text((start[0] - 9, start[1]), f"{percent}%", SMALL, MUTED, "right")
    ticks = plot.ticks(most=8)
    _draw_rounds(canvas, plot, ticks, plot.top + plot.height + 16)

    for index, track in enumerate(tracks):
        # Later lines are finer, so that ships with the same Hull do not hide each other.
        colour, weight = series(index), 3 - index * 0.5
        _draw_line(canvas, [plot.at(*point) for point in track.points], track, colour, weight)
        y = key_top + _KEY_ROW * index
        _draw_line(canvas, [(MARGIN, y), (MARGIN + 32, y)], track, colour, weight)
        _draw_marker(canvas, (MARGIN + 16, y), index)
        side = fit(track.side, SMALL, 90)
        name = fit(track.name, 12, 292 - text_width(side, SMALL))
        canvas.text((56 + canvas.text((50, y), name, 12, INK), y), side, SMALL, MUTED)
        canvas.text((WIDTH - MARGIN, y), _reading(track, -1, "≈"), 12, colour, "right")
    for index, track in enumerate(tracks):
        for point in track.points:
            if point[0] in ticks or point in (track.points[0], track.points[-1]):
                _draw_marker(canvas, plot.at(*point), index)
    return canvas


def _strips(sides: dict[str, list[Track]], top: float, rounds: int) -> Canvas:
    rows = sum(len(side) + 1 for side in sides.values())
    bottom = top + _STRIP_ROW * rows
    canvas = Canvas(bottom + 14 + MARGIN)
    axis = _Plot(160, top, 186, _STRIP_ROW - 5, rounds)
    ticks = axis.ticks(most=5)
    _draw_rounds(canvas, axis, ticks, bottom + 8)
    for index, (side, tracks) in enumerate(sides.items()):
        colour = series(index)
        canvas.text((MARGIN, top + 13), fit(side, 12, WIDTH - 2 * MARGIN), 12, colour)
        top += _STRIP_ROW
        for track in tracks:
            plot = _Plot(axis.left, top, axis.width, axis.height, rounds)
            canvas.box((plot.left, top), plot.width, plot.height, PANEL)
            line = [plot.at(*point) for point in track.points]
            floor = top + plot.height
            canvas.polygon([(line[0][0], floor), *line, (line[-1][0], floor)], tint(colour, 0.3, PANEL))
            for tick in ticks:
                canvas.line([plot.at(tick, 0), plot.at(tick, 1)], SPACE, 0.5)
            _draw_line(canvas, line, track, colour, 1.5)
            canvas.disc(line[-1], 2.25, colour)
            middle = top + plot.height / 2
            canvas.text((MARGIN, middle), fit(track.name, 12, plot.left - MARGIN - 8), 12, INK)
            canvas.text((WIDTH - MARGIN, middle), _reading(track, -1, "≈"), SMALL, MUTED, "right")
            top += _STRIP_ROW
    return canvas


def _draw_rounds(canvas: Canvas, plot: _Plot, ticks: range, y: float) -> None:
    for tick in ticks:
        canvas.text((plot.at(tick, 0)[0], y), str(tick or "Start"), SMALL, MUTED, "centre")


def _draw_line(canvas: Canvas, line: list[Point], track: Track, colour: Colour, weight: float) -> None:
    (canvas.dashes if track.approximate else canvas.line)(line, colour, weight)


def _draw_marker(canvas: Canvas, centre: Point, index: int) -> None:
    """A disc, a square, a diamond or a triangle, each small enough to show on top of the one before."""
    corners, turn, radius = ((24, 0, 6), (4, 0.5, 5.2), (4, 0, 4.2), (3, 0, 3.8))[index]
    angles = [math.tau * (corner + turn) / corners for corner in range(corners)]
    for reach, fill in ((radius + 1, SPACE), (radius, series(index))):
        canvas.polygon(
            [(centre[0] + reach * math.sin(a), centre[1] - reach * math.cos(a)) for a in angles], fill
        )
