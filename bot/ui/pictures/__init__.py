"""Pictures: pure functions from plain, picklable values to a PNG and its alt text."""

from bot.ui.pictures.canvas import Picture
from bot.ui.pictures.hull import Reading, Track, fights_chart, hull_chart
from bot.ui.pictures.odds import odds_chart
from bot.ui.pictures.scene import Scene, Token
from bot.ui.pictures.tactical import tactical_picture

__all__ = [
    "Picture",
    "Reading",
    "Scene",
    "Token",
    "Track",
    "fights_chart",
    "hull_chart",
    "odds_chart",
    "tactical_picture",
]
