"""Reading the options that can name several: an area's ships, and what is added to a shot."""

from bot.rules.features.context import Context
from bot.rules.names import matches
from bot.rules.visibility.view import View
from cogs.support import options


def targets(view: View, text: str | None) -> tuple[int | None, tuple[int, ...]]:
    """The first, and the others in its area. A comma parts them, unless it is in a ship's name."""
    if not text:
        return None, ()
    names = [name for name in text.split(",") if name.strip()]
    if not names or matches(text, options.participants(view)):
        names = [text]
    first, *others = dict.fromkeys(options.participant(view, name) for name in names)
    return first, tuple(others)


def additions(at: Context, text: str) -> str:
    """Their names, joined by + as a shot takes them."""
    names = [name for name in text.split("+") if name.strip()] or [text]
    return "+".join(options.feature(at, name, "on a shot") for name in names)
