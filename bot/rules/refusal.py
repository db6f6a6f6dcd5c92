"""The one way to say no."""


class Refusal(Exception):
    """Something that cannot be done, with the obstacle and the remedy.

    The message is plain text, never Markdown: it may quote names as they were typed, and it also
    serves in menus and on the command line. Whatever raises it has changed nothing.
    """
