"""One participant's panel in the tactical picture: name, bars, damage and aims."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from bot.ui.pictures import symbols
from bot.ui.pictures.canvas import SMALL, Canvas, Point, text_width
from bot.ui.pictures.lettering import fit, wrap
from bot.ui.pictures.palette import DANGER, FAINT, GOLD, HULL, INK, MUTED, PANEL, SHIELDS, WARNING, Colour
from bot.ui.pictures.scene import Aim, Token
from bot.ui.pictures.symbols import BADGE

_PADDING = 6
_LINE = 15
_GAP = 7


@dataclass(frozen=True)
class Tag:
    """How the picture refers to a participant. A letter, since so many names end in a number."""

    letter: str
    colour: Colour


class Panel:
    """Laid out when made, so that its height is known before it is given a place.

    Its parts flow from left to right and wrap, like words.
    """

    def __init__(
        self, token: Token, aims: Sequence[Aim], tags: Mapping[int, Tag], width: float, crowded: bool
    ) -> None:
        self.token = token
        self.aims = aims
        self.width = width
        self.height: float = _PADDING - 1
        self._tags = tags
        self._room = width - 2 * _PADDING
        self._parts: list[tuple[Point, Callable[[Canvas, Point], object]]] = []
        self._used: float = 0
        self._line_top: float = self.height

        self._add_name(crowded)
        # In a crowd, aims share the name's line where they can, to keep the picture short.
        if crowded:
            self._add_aims(crowded)
        self._add_gauges(crowded)
        if token.standing:
            for line in wrap(token.standing.capitalize(), SMALL, self._room, most=2):
                self._add(text_width(line, SMALL), partial(_standing, line))
        for system, steps in token.systems:
            name = fit(system, SMALL, self._room - 14)
            self._add(14 + text_width(name, SMALL), partial(_damage, name, steps))
        if not crowded:
            self._add_aims(crowded)
        self.height += _PADDING - 2

    def draw(self, canvas: Canvas, corner: Point) -> None:
        left, top = corner
        if self.token.acting:
            canvas.box((left - 1.5, top - 1.5), self.width + 3, self.height + 3, INK, radius=7.5)
        canvas.box(corner, self.width, self.height, PANEL, radius=6)
        for (x, y), draw in self._parts:
            draw(canvas, (left + _PADDING + x, top + y))

    def _end_line(self) -> None:
        self._used, self._line_top = 0, self.height

    def _add(self, width: float, draw: Callable[[Canvas, Point], object], height: float = _LINE) -> None:
        if self._used + width > self._room + 0.01:
            self._end_line()
        self._parts.append(((self._used, self._line_top + _LINE / 2), draw))
        self._used += width + _GAP
        self.height = max(self.height, self._line_top + height)

    def _add_name(self, crowded: bool) -> None:
        name, indent = self.token.name, BADGE + 4
        room = self._room - indent
        long = text_width(name, 13) > 2 * room or any(text_width(word, 13) > room for word in name.split())
        size = 12 if crowded else SMALL if long else 13
        leading = size + 3
        lines = wrap(name, size, room, most=1 if crowded else 5)
        tag = self._tags[self.token.id]

        def draw(canvas: Canvas, at: Point) -> None:
            symbols.badge(canvas, at, tag.letter, tag.colour)
            for row, line in enumerate(lines):
                canvas.text(
                    (at[0] + indent, at[1] + row * leading), line, size, MUTED if self.token.out else INK
                )

        width = indent + text_width(lines[0], size) if crowded else self._room
        self._add(width, draw, leading * (len(lines) - 1) + _LINE + 2)

    def _add_gauges(self, crowded: bool) -> None:
        token = self.token
        hull = HULL if token.hull > 0.5 else WARNING if token.hull > 0.25 else DANGER
        gauges = [(token.hull_text, None if token.kind == "obstacle" else token.hull, hull)]
        if token.shields_text or token.shields is not None:
            gauges.append((token.shields_text, token.shields, SHIELDS))
        half = (self._room - _GAP) / 2
        abreast = crowded and len(gauges) > 1 and all(text_width(text, SMALL) <= half for text, *_ in gauges)
        width = half if abreast else self._room
        self._end_line()
        for text, share, colour in gauges:
            draw = partial(_gauge, fit(text, SMALL, width), share, FAINT if token.out else colour, width)
            self._add(width, draw, _LINE if share is None else _LINE + 8)

    def _add_aims(self, crowded: bool) -> None:
        for aim in self.aims:
            self._add_aim(aim, crowded)

    def _add_aim(self, aim: Aim, crowded: bool) -> None:
        tag = self._tags[aim.target.id]
        words = "on" if crowded else "Crosshairs on"
        if not aim.crosshairs:
            words = "" if crowded else "Marks"
        sign = 16 if aim.crosshairs else 22
        indent = sign + (text_width(words, SMALL) + 4 if words else 0)

        def draw(canvas: Canvas, at: Point) -> None:
            x, y = at
            if aim.crosshairs:
                symbols.reticle(canvas, (x + 6, y), 4.5)
            else:
                symbols.arrow(canvas, [at, (x + 18, y)], crosshairs=False)
            canvas.text((x + sign, y), words, SMALL, GOLD if aim.crosshairs else MUTED)
            symbols.badge(canvas, (x + indent, y), tag.letter, tag.colour)

        self._add(indent + BADGE, draw, _LINE + 1)


def _standing(text: str, canvas: Canvas, at: Point) -> None:
    canvas.text(at, text, SMALL, INK)


def _damage(system: str, steps: int, canvas: Canvas, at: Point) -> None:
    colour = symbols.damage_sign(canvas, (at[0] + 5, at[1]), steps)
    canvas.text((at[0] + 14, at[1]), system, SMALL, colour)


def _gauge(text: str, share: float | None, colour: Colour, width: float, canvas: Canvas, at: Point) -> None:
    canvas.text(at, text, SMALL, MUTED)
    if share is not None:
        symbols.bar(canvas, (at[0], at[1] + 7.5), width, share, colour)
