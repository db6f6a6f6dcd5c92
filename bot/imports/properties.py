"""A weapon's properties as people type them: `keen: 1`, `Ammo=4`, `keen 1 heavy`."""

import re

from bot.rules.names import fold
from bot.rules.packs.pack import BOOK, builtin
from bot.rules.packs.ruleset import ruleset_of

BOOK_PROPERTIES = ruleset_of("default", (builtin(BOOK),)).features["property"]
NUMBERED = tuple(key for key, feature in BOOK_PROPERTIES.items() if feature.takes_a_number)

_OTHER_SPELLINGS = {"ammunition": "ammo", "con": "constitution", "ionising": "ionizing"}
_WORD = "|".join((*BOOK_PROPERTIES, *_OTHER_SPELLINGS))
_PROPERTY = re.compile(rf"\b({_WORD})(?![a-z])(?:[ :=(\[x×+-]*(\d{{1,4}})\b[)\]]?)?")
_FILLER = re.compile(r"\band\b|[ ,;.&/]")


def properties_in(typed: str) -> list[str] | None:
    """Those that one entry means, spelled as the rules read them.

    None where it seems to mean one that they apply but cannot be read, as that would silently do nothing.
    """
    text = fold(typed)
    found = [(_OTHER_SPELLINGS.get(word, word), number) for word, number in _PROPERTY.findall(text)]
    if found and not _FILLER.sub("", _PROPERTY.sub("", text)):
        return [f"{word} {number}".strip() for word, number in found]
    seems_applied = any(number for _, number in found) or (_PROPERTY.match(text) and found[0][0] in NUMBERED)
    return None if seems_applied else [typed]
