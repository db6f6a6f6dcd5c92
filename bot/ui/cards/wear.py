"""What is said when a ship's wounds will not go home with it."""

from collections.abc import Iterable, Sequence

from bot.rules.text import escape, listed
from bot.ui.pages import fit
from bot.ui.reply import MAX_CONTENT, Reply, private


def copies_again(names: Sequence[str]) -> str:
    """An undo unseats nobody, so their crews would not notice."""
    what = "is a copy again, and takes" if len(names) == 1 else "are copies again, and take"
    return (
        f"{escape(listed(names))} {what} no wounds home. "
        "A ship's owner or crew can bring the ship itself with /encounter add."
    )


def released_notice(names: Sequence[str]) -> Reply:
    return _notice(
        f"{escape(name)} has been kept or given away, and takes no more wounds home from this fight."
        for name in names
    )


def outdated_notice(names: Sequence[str]) -> Reply:
    return _notice(
        f"{escape(name)}'s condition changed elsewhere during this fight, so the newer one stays."
        for name in names
    )


def _notice(lines: Iterable[str]) -> Reply:
    return private("\n".join(fit(list(lines), MAX_CONTENT // 2, "/ship show")))
