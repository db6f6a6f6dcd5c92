"""The one way to say no."""

from bot.rules.text import listed


class Refusal(Exception):
    """Something that cannot be done, with the obstacle and the remedy.

    The message is plain text, never Markdown: it may quote names as they were typed, and it also
    serves in menus and on the command line. Whatever raises it has changed nothing.
    """


def refuse_unused(subject: str, **options: object) -> None:
    """An option that was given and would change nothing is more likely a slip than a wish."""
    if given := [name for name, value in options.items() if value]:
        them = "that option" if len(given) == 1 else "those options"
        raise Refusal(f"{subject} takes no {listed(given, 'or')}. Leave {them} out.")
