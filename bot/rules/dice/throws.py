"""Dice that have fallen: what the suffixes which roll nothing do to them, and how they are shown."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from bot.rules.dice.tree import Clamp, Count, Dice, Filter, Keep, Suffix

_VALUE, _IS_KEPT = attrgetter("value"), attrgetter("kept")
_MARKS = {1: "✓", 0: "", -1: "✗"}
_FUDGE = {1: "+", 0: "0", -1: "−"}
_D20 = {face: f"**{face}**" if face in (1, 20) else str(face) for face in range(1, 21)}


class Die:
    """One die, or one member of a group. Its `value` differs from its `face` only under a floor or a cap."""

    __slots__ = ("face", "kept", "marks", "value")

    def __init__(self, face: int) -> None:
        self.face = self.value = face
        self.kept = True
        self.marks = ""


Throw = list[Die]


def settle(throw: Throw, suffix: Suffix) -> None:
    """Applies a suffix that rolls nothing."""
    kept = list(filter(_IS_KEPT, throw))
    if isinstance(suffix, Keep):
        kept.sort(key=_VALUE, reverse=suffix.highest)
        for die in kept[suffix.kept_of(len(kept)) :]:
            die.kept = False
    elif isinstance(suffix, Clamp):
        for die in kept:
            die.value = suffix.apply(die.value)
    elif isinstance(suffix, Filter):
        for die in kept:
            die.kept = suffix.passes(die.value)
    elif isinstance(suffix, Count):
        for die in kept:
            die.marks += _MARKS[suffix.apply(die.value)]


def total_of(throw: Throw, suffixes: Sequence[Suffix]) -> int:
    count = suffixes[-1] if suffixes and isinstance(suffixes[-1], Count) else None
    total = 0
    for die in throw:
        if die.kept:
            total += count.apply(die.value) if count else die.value
    return total


def settled(values: Iterable[int], suffixes: Sequence[Suffix]) -> Throw:
    throw = list(map(Die, values))
    for suffix in suffixes:
        settle(throw, suffix)
    return throw


def face_writer(dice: Dice) -> Callable[[int], str]:
    if dice.sides == 20:
        return _D20.__getitem__
    return _FUDGE.__getitem__ if dice.fudge else str


def struck(text: str) -> str:
    """Discord cannot nest strikes, and a dropped 20 is no news."""
    return f"~~{text if text.isdigit() else text.replace('~~', '').replace('**', '')}~~"


def shown(throw: Throw, dice: Dice) -> str:
    write = face_writer(dice)
    texts = []
    for die in throw:
        text = write(die.face) if die.value == die.face else f"{write(die.face)}→{die.value}"
        texts.append(text + die.marks if die.kept else struck(text + die.marks))
    return ", ".join(texts)
