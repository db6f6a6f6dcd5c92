"""A client may submit a suggestion's label in place of its value, and the label then means the value."""

import re
from collections.abc import Iterable

from bot.rules.text import clip
from bot.ui.reply import MAX_ENTRY

_DETAIL = " · "
_PUNCTUATED = re.compile(r"[^\w\s'’+-]")
_LEADING_SYMBOL = re.compile(r"^[^\w\s]+ ")


def may_be_label(text: str) -> bool:
    """Most text is a bare name, and need not wait for the suggestions to be worked out."""
    return bool(_PUNCTUATED.search(text))


def head(label: str) -> str:
    """Without its symbol and its details, which may have changed since it was shown."""
    return _LEADING_SYMBOL.sub("", label).partition(_DETAIL)[0]


def value_meant(text: str, suggestions: Iterable[tuple[str, str]]) -> str:
    """Of pairs of a value and its label. Text that is no label is left as it is."""
    pairs = sorted(suggestions, key=lambda pair: -len(pair[0]))
    labelled = [(value, label) for value, label in pairs if label != value]
    if any(text == value for value, _ in pairs) or (pairs and not labelled):
        return text
    found = (
        [value for value, label in labelled if clip(label, MAX_ENTRY) == text]
        or [value for value, label in labelled if _start_alike(text, label, value)]
        or [value for value, label in labelled if head(label) == head(text)]
    )
    # What it named may be on offer no more, and the command can then say why.
    return found[0] if found else head(text) if _DETAIL in text else text


def _start_alike(text: str, label: str, value: str) -> bool:
    """Both have the value, and then the same mark before their details: ` ·`, ` (` or `: `."""
    before, found, details = label.partition(value)
    mark = details[:2]
    is_named_first = bool(found) and not _LEADING_SYMBOL.sub("", before) and may_be_label(mark)
    return is_named_first and any(
        each.startswith(value + mark) for each in (text, _LEADING_SYMBOL.sub("", text))
    )
