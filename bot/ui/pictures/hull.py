"""Hull, shields and wrecked systems: a strip for each ship, over a fight's rounds or a campaign's fights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.text import counted, listed
from bot.ui.pictures.alt import alt_text
from bot.ui.pictures.canvas import MARGIN, SMALL, WIDTH, Canvas, Picture, Point, text_width
from bot.ui.pictures.heading import Heading
from bot.ui.pictures.lettering import fit
from bot.ui.pictures.palette import DANGER, HULL, INK, MUTED, PANEL, SHIELDS, SPACE, Colour, series, tint
from bot.ui.pictures.ticks import round_step

_MOST_TRACKS = 20
_LABEL = 19
_GAP = 5
_FOOT = 38
# Discord shrinks a picture that is taller than this on a desktop.
_BEST_HEIGHT = 300
_HULL_PART = 0.68
_INSET = 10


class Reading(NamedTuple):
    at: int
    """A round, of which 0 is the start, or the number of a fight."""
    hull: float
    shields: float = 0
    """These two are from 0 to 1."""
    wrecked: tuple[str, ...] = ()


@dataclass(frozen=True)
class Track:
    name: str
    side: str
    readings: tuple[Reading, ...]
    approximate: bool
    fate: str = ""

    def wreckings(self) -> Iterator[tuple[Reading, list[str]]]:
        """Each reading at which systems are newly wrecked."""
        before: tuple[str, ...] = ()
        for reading in self.readings:
            if new := [system for system in reading.wrecked if system not in before]:
                yield reading, new
            before = reading.wrecked

    @property
    def wrecked(self) -> list[str]:
        return list(dict.fromkeys(system for _, systems in self.wreckings() for system in systems))

    def percent(self, index: int, about: str) -> str:
        hull = self.readings[index].hull
        # Rounding must neither wreck a ship nor mend one.
        percent = min(max(round(hull * 100), 1), 99) if 0 < hull < 1 else round(hull * 100)
        return f"{about if self.approximate and hull else ''}{percent}%"


@dataclass(frozen=True)
class _Strip:
    top: float
    height: float
    first: float
    last: float
    hull_part: float
    """Of its height. The shields stand on the Hull, and take the rest."""

    def x(self, at: float) -> float:
        width = WIDTH - 2 * (MARGIN + _INSET)
        return MARGIN + _INSET + width * (at - self.first) / (self.last - self.first)

    @property
    def floor(self) -> float:
        return self.top + self.height

    def hull(self, reading: Reading) -> Point:
        return self.x(reading.at), self.floor - (self.height - 3) * self.hull_part * reading.hull

    def shields(self, reading: Reading) -> Point:
        x, y = self.hull(reading)
        return x, y - (self.height - 3) * (1 - self.hull_part) * reading.shields


def hull_chart(tracks: tuple[Track, ...]) -> Picture:
    shown = [track for track in tracks if track.readings][:_MOST_TRACKS]
    rounds = max((track.readings[-1].at for track in shown), default=0)
    ticks = range(0, rounds + 1, round_step(max(rounds, 1), most=8))
    canvas = _chart(
        "Round by round", shown, (0, max(rounds, 1)), {tick: str(tick or "Start") for tick in ticks}
    )
    lead = f"Hull and shields by round, for {counted(len(shown), 'ship')} over {counted(rounds, 'round')}."
    return canvas.picture(_alt(lead, shown, "in round"))


def fights_chart(tracks: tuple[Track, ...], fights: range) -> Picture:
    shown = [track for track in tracks if track.readings][:_MOST_TRACKS]
    span = fights[0] - 0.5, fights[-1] + 0.5
    ticks = {fight: str(fight) for fight in fights}
    canvas = _chart("After each fight", shown, span, ticks, as_bars=True)
    return canvas.picture(_alt("The party's Hull and shields after each fight.", shown, "after fight"))


def _alt(lead: str, tracks: list[Track], when: str) -> str:
    def told(track: Track, index: int) -> str:
        reading = track.readings[index]
        time = f"{when} {reading.at}" if reading.at else "at the start"
        return f"{track.percent(index, 'about ')}{' with shields' if reading.shields else ''} {time}"

    def whole(track: Track) -> str:
        wrecked = f", {listed(track.wrecked)} wrecked" if track.wrecked else ""
        return f"{track.name} ({track.side}): {told(track, 0)}, {told(track, -1)}{wrecked}."

    brief = [f"{track.name} ended at {track.percent(-1, 'about ')}." for track in tracks]
    return alt_text(lead, [whole(track) for track in tracks], brief)


def _chart(
    title: str,
    tracks: list[Track],
    span: tuple[float, float],
    ticks: dict[int, str],
    *,
    as_bars: bool = False,
) -> Canvas:
    heading = Heading(title)
    room = (_BEST_HEIGHT - heading.bottom - _FOOT) / max(1, len(tracks)) - _LABEL - _GAP
    height = min(90, max(24, room))
    bottom = heading.bottom + len(tracks) * (_LABEL + height + _GAP)
    canvas = Canvas(bottom + _FOOT)
    heading.draw(canvas)
    has_shields = any(reading.shields for track in tracks for reading in track.readings)
    sides = list(dict.fromkeys(track.side for track in tracks))
    strip = _Strip(0, height, *span, hull_part=_HULL_PART if has_shields else 1)
    for index, track in enumerate(tracks):
        top = heading.bottom + index * (_LABEL + height + _GAP)
        strip = _Strip(top + _LABEL, height, *span, hull_part=strip.hull_part)
        _draw_label(canvas, track, top + _LABEL / 2, series(sides.index(track.side)))
        canvas.box((MARGIN, strip.top), WIDTH - 2 * MARGIN, height, PANEL, radius=4)
        (_draw_bars if as_bars else _draw_areas)(canvas, strip, track)
        for tick in () if as_bars else ticks:
            canvas.line([(strip.x(tick), strip.top), (strip.x(tick), strip.floor)], SPACE, 0.5)
        for reading, _ in track.wreckings():
            x, y = strip.hull(reading)
            _draw_cross(canvas, (x, min(y, strip.floor - 6)))
    for tick, words in ticks.items():
        canvas.text((strip.x(tick), bottom + 4), words, SMALL, MUTED, "centre")
    _draw_key(canvas, bottom + 23, tracks, has_shields=has_shields, as_bars=as_bars)
    return canvas


def _draw_label(canvas: Canvas, track: Track, y: float, colour: Colour) -> None:
    ending = fit(track.fate or track.percent(-1, "≈"), SMALL, 150)
    right = WIDTH - MARGIN - canvas.text((WIDTH - MARGIN, y), ending, SMALL, MUTED, "right") - 10
    canvas.disc((MARGIN + 4, y), 3.5, colour)
    wrecked = fit(", ".join(track.wrecked), SMALL, 110)
    left: float = MARGIN + 13
    left += canvas.text(
        (left, y), fit(track.name, 13, right - left - text_width(wrecked, SMALL) - 8), 13, INK
    )
    if wrecked:
        canvas.text((left + 8, y), wrecked, SMALL, DANGER)


def _draw_areas(canvas: Canvas, strip: _Strip, track: Track) -> None:
    hull, shields = (
        [strip.hull(each) for each in track.readings],
        [strip.shields(each) for each in track.readings],
    )
    for line, colour in ((shields, SHIELDS), (hull, HULL)):
        canvas.polygon(
            [(line[0][0], strip.floor), *line, (line[-1][0], strip.floor)], tint(colour, 0.35, PANEL)
        )
    for line, colour in ((shields, SHIELDS), (hull, HULL)):
        if line is hull or line != hull:
            (canvas.dashes if track.approximate else canvas.line)(line, colour, 1.75)
    canvas.disc(hull[-1], 2.5, HULL)


def _draw_bars(canvas: Canvas, strip: _Strip, track: Track) -> None:
    width = min(44, 0.7 * (strip.x(1) - strip.x(0)))
    for reading in track.readings:
        for (x, y), colour in ((strip.shields(reading), SHIELDS), (strip.hull(reading), HULL)):
            # A ship with nothing left still shows that it was there.
            top = min(y, strip.floor - 1.5)
            canvas.box((x - width / 2, top), width, strip.floor - top, colour)


def _draw_cross(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.disc(centre, 6, SPACE)
    for slope in (-3, 3):
        canvas.line([(x - 3, y - slope), (x + 3, y + slope)], DANGER, 1.75)


def _draw_key(canvas: Canvas, y: float, tracks: list[Track], *, has_shields: bool, as_bars: bool) -> None:
    x: float = MARGIN

    def entry(words: str) -> float:
        return 16 + canvas.text((x + 16, y), words, SMALL, MUTED) + 14

    for words, colour in (("Hull", HULL), ("Shields", SHIELDS))[: 1 + has_shields]:
        canvas.box((x, y - 5), 11, 10, colour, radius=2)
        x += entry(words)
    if any(track.wrecked for track in tracks):
        _draw_cross(canvas, (x + 6, y))
        x += entry("Wrecked system")
    if not as_bars and any(track.approximate for track in tracks):
        canvas.dashes([(x, y), (x + 11, y)], MUTED, 1.75)
        entry("Estimate")
