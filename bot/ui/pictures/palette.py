"""Colours. Each picture brings its own dark ground, so it looks the same in every Discord theme."""

Colour = tuple[int, int, int]

SPACE = (13, 18, 32)
PANEL = (27, 35, 56)
RULE = (54, 65, 94)
FAINT = (112, 125, 156)
MUTED = (168, 180, 205)
INK = (241, 244, 251)

GOLD = (255, 214, 74)
HULL = (94, 214, 158)
SHIELDS = (110, 190, 255)
WARNING = (255, 184, 108)
DANGER = (255, 128, 120)

# Lightened from the Okabe-Ito set, whose hues stay apart for colour-blind readers.
_SERIES = ((96, 184, 245), (255, 143, 82), (72, 208, 170), (226, 146, 200), (190, 178, 255), (214, 220, 130))


def series(index: int) -> Colour:
    return _SERIES[index % len(_SERIES)]


def tint(colour: Colour, strength: float, ground: Colour = SPACE) -> Colour:
    """`colour` laid thinly over `ground`."""
    red, green, blue = (round(g + (c - g) * strength) for c, g in zip(colour, ground, strict=True))
    return red, green, blue
