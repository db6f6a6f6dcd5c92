"""Turning a line in any script into pixels, with the bundled fonts alone."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from arabic_reshaper import reshape  # type: ignore[import-untyped]
from bidi import get_display  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

_LATIN = "Inter-SemiBold.otf"
# Only these are left to Pillow's shaper. It is missing on many machines, so `runs` joins Arabic and
# turns right-to-left text around by itself, and the shaper must not turn it back.
_SHAPED = tuple(f"NotoSans{script}-Bold.ttf" for script in ("Devanagari", "Bengali", "Tamil", "Thai"))
_FACES = (
    _LATIN,
    *(f"NotoSans{script}-Bold.ttf" for script in ("Arabic", "Hebrew", "Armenian", "Georgian")),
    *_SHAPED,
    "DroidSansFallback.ttf",
    "NotoEmoji-SemiBold.ttf",
    "NotoSansSymbols-Bold.ttf",
    "NotoSansSymbols2-Regular.ttf",
    "NotoSansMath-Regular.ttf",
    "NotoSansMono-Bold.ttf",
)
_ALTERING = ("VARIATION SELECTOR", "EMOJI MODIFIER", "ENCLOSING KEYCAP")
_NONCHARACTER = "\U0010ffff"
_PROBE_PIXELS = 24


@cache
def _font(face: str, pixels: int, shaping: bool = True) -> ImageFont.FreeTypeFont:
    layout = None if shaping and face in _SHAPED else ImageFont.Layout.BASIC
    return ImageFont.truetype(str(files("data") / "fonts" / face), pixels, layout_engine=layout)


def _glyph(face: str, character: str) -> tuple[float, bytes]:
    # The shaper gives a lone vowel sign a dotted circle to sit on, which would disguise a missing glyph.
    font = _font(face, _PROBE_PIXELS, shaping=False)
    return font.getlength(character), bytes(font.getmask(character))


@lru_cache(maxsize=8192)
def _face_for(character: str) -> str | None:
    """The first face that draws something other than its box for a missing glyph."""
    if character.isascii():
        return _LATIN
    return next((face for face in _FACES if _glyph(face, character) != _glyph(face, _NONCHARACTER)), None)


def _is_invisible(character: str) -> bool:
    """Joiners, selectors, skin tones and keycaps, which only alter the character before them."""
    name = unicodedata.name(character, "")
    return unicodedata.category(character) == "Cf" or any(word in name for word in _ALTERING)


def runs(text: str) -> list[tuple[str, str]]:
    """The line from left to right, as (face, text). A character in no face becomes its code point."""
    if text.isascii():
        return [(_LATIN, text)]
    ordered = get_display(reshape(unicodedata.normalize("NFC", text)))
    spelled = "".join(c if _face_for(c) else f"‹{ord(c):X}›" for c in ordered if not _is_invisible(c))
    return [(face or _LATIN, "".join(run)) for face, run in groupby(spelled, _face_for)]


@lru_cache(maxsize=8192)
def advance(text: str, pixels: int) -> float:
    return sum(_font(face, pixels).getlength(run) for face, run in runs(text))


@lru_cache(maxsize=1024)
def stencil(text: str, pixels: int) -> Image.Image:
    """The line as a mask two ems high, with the middle of its capitals halfway down.

    Most lines recur from one picture of an encounter to the next, hence the cache.
    """
    mask = Image.new("L", (round(advance(text, pixels)) + pixels, 2 * pixels))
    draw = ImageDraw.Draw(mask)
    x = 0.0
    for face, run in runs(text):
        font = _font(face, pixels)
        draw.text((round(x), round(1.36 * pixels)), run, 255, font, "ls")
        x += font.getlength(run)
    return mask
