"""The title at the top of every picture."""

from bot.ui.pictures.canvas import MARGIN, WIDTH, Canvas
from bot.ui.pictures.lettering import wrap
from bot.ui.pictures.palette import INK

_SIZE = 16
_LEADING = 20


class Heading:
    def __init__(self, title: str) -> None:
        self._lines = wrap(title, _SIZE, WIDTH - 2 * MARGIN, most=2)
        self.bottom = MARGIN + _LEADING * len(self._lines) + 4

    def draw(self, canvas: Canvas) -> None:
        for row, line in enumerate(self._lines):
            canvas.text((MARGIN, MARGIN + _LEADING * (row + 0.5)), line, _SIZE, INK)
