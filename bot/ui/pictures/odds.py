"""The chance of each total, with those that meet the DC set apart."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal

from bot.ui.pictures.alt import alt_text
from bot.ui.pictures.canvas import MARGIN, SMALL, WIDTH, Canvas, Picture, text_width
from bot.ui.pictures.heading import Heading
from bot.ui.pictures.histogram import Histogram, histogram
from bot.ui.pictures.lettering import fit
from bot.ui.pictures.palette import FAINT, GOLD, INK, MUTED, PANEL, RULE, SHIELDS
from bot.ui.pictures.ticks import round_step

_LEFT = 44
_PLOT_WIDTH = WIDTH - MARGIN - _LEFT
_PLOT_HEIGHT = 130
_WIDEST_BAR = 56
_MOST_DIGITS = 18


def odds_chart(distribution: tuple[tuple[int, float], ...], dc: int | None, title: str) -> Picture:
    """`distribution` holds at least one (total, chance), in any order."""
    totals = sorted(distribution)
    bars = histogram(totals, dc)
    low, high = totals[0][0], totals[-1][0]
    extent = f"Always {_figure(low)}." if low == high else f"Totals from {_figure(low)} to {_figure(high)}."
    verdict = "" if dc is None else f"{_chance_to_meet(totals, dc)} to meet DC {_figure(dc)}"
    grouping = f" Each bar spans {_figure(bars.start(1) - bars.first)}." if bars.totals_per_bar > 1 else ""

    heading = Heading(title)
    floor = heading.bottom + (36 if verdict else 10) + _PLOT_HEIGHT
    canvas = Canvas(floor + 40 + MARGIN)
    heading.draw(canvas)
    room = WIDTH - 2 * MARGIN
    canvas.text((MARGIN, heading.bottom + 6), fit(verdict, 13, room), 13, GOLD)
    canvas.text((MARGIN, floor + 33), fit(extent + grouping, SMALL, room), SMALL, MUTED)
    _draw_plot(canvas, bars, dc, floor)
    return canvas.picture(alt_text(f"{title}. Bar chart of the odds.", [extent, verdict and f"{verdict}."]))


def _figure(number: int) -> str:
    text = f"{number:,}" if abs(number) < 10**_MOST_DIGITS else f"{Decimal(number):.3e}"
    return text.replace("-", "−").replace("+", "")


def _chance_to_meet(totals: Sequence[tuple[int, float]], dc: int) -> str:
    """Only the certain is 100%, and only the impossible is 0%."""
    if not totals[0][0] < dc <= totals[-1][0]:
        return "100%" if dc <= totals[0][0] else "0%"
    chance = math.fsum(chance for total, chance in totals if total >= dc)
    if chance < 0.001:
        return "Under 0.1%"
    return "Over 99.9%" if chance > 0.999 else f"{round(chance * 100, 1):g}%"


def _draw_plot(canvas: Canvas, bars: Histogram, dc: int | None, floor: float) -> None:
    count = len(bars.chances)
    pitch = min(_PLOT_WIDTH / count, _WIDEST_BAR)
    left = _LEFT + (_PLOT_WIDTH - pitch * count) / 2
    misses = 0 if dc is None else bisect_left(range(count), dc, key=bars.start)

    # The scale is worked in tenths of a percent, since the tallest bar is never under one percent.
    tallest = math.ceil(round(max(bars.chances) * 1000, 6))
    step = round_step(tallest, most=5)
    ceiling = math.ceil(tallest / step) * step
    for level in range(0, ceiling + 1, step):
        y = floor - _PLOT_HEIGHT * level / ceiling
        canvas.line([(_LEFT, y), (WIDTH - MARGIN, y)], RULE, 0.5)
        canvas.text((_LEFT - 5, y), f"{level / 10:g}%", SMALL, MUTED, "right")

    for bar, chance in enumerate(bars.chances):
        if chance:
            height = max(_PLOT_HEIGHT * chance * 1000 / ceiling, 1)
            x, width = left + pitch * (bar + 0.1), pitch * 0.8
            fill = SHIELDS if dc is None else FAINT if bar < misses else GOLD
            canvas.box((x, floor - height), width, height, fill)
            # Misses are hollow, so that they differ by more than colour.
            if bar < misses and height > 2:
                canvas.box((x + 1, floor - height + 1), width - 2, height - 2, PANEL)
    if dc is not None and 0 < misses < count:
        x, top = left + pitch * misses, floor - _PLOT_HEIGHT - 14
        canvas.dashes([(x, top), (x, floor)], INK, 1.25)
        label = f"DC {_figure(dc)}"
        fits = x + 5 + text_width(label, SMALL) < WIDTH - MARGIN
        canvas.text((x + 5 if fits else x - 5, top + 5), label, SMALL, INK, "left" if fits else "right")
    _draw_totals(canvas, bars, left, pitch, floor)


def _draw_totals(canvas: Canvas, bars: Histogram, left: float, pitch: float, floor: float) -> None:
    count = len(bars.chances)
    last = bars.start(count) - bars.stride
    widest = max(text_width(_figure(total), SMALL) for total in (bars.first, last))
    most = max(int(pitch * count / (widest + 10)), 1)
    # A bar of one total is labelled with that total. Among wider bars, any round number will do.
    unit = bars.stride if bars.totals_per_bar == 1 else 1
    step = unit * round_step((bars.start(count) - bars.first) // unit, most)
    start = bars.first + -bars.first % step if bars.first % unit == 0 else bars.first
    for total in range(start, last + 1, step) or [bars.first]:
        x, label = left + pitch * bars.position(total), _figure(total)
        canvas.line([(x, floor + 1), (x, floor + 5)], FAINT)
        half = text_width(label, SMALL) / 2
        canvas.text((min(max(x, half + 4), WIDTH - half - 4), floor + 13), label, SMALL, MUTED, "centre")
