"""The dice of one step."""

from collections import deque
from dataclasses import dataclass, field

from bot.rules.dice import RollDie


@dataclass(slots=True)
class RecordedDice:
    """Remembers each face by its purpose, so that a step can be played again with one die changed."""

    roll: RollDie
    kept: dict[str, list[int]] = field(default_factory=dict)
    """Faces from an earlier playing of this step."""
    rerolled: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For a d20 roll's purpose: which of its dice was replaced, and what that showed."""
    faces: dict[str, list[int]] = field(default_factory=dict)
    drawn: list[tuple[int, int]] = field(default_factory=list)
    """(sides, face), in the order rolled."""
    again: deque[tuple[int, int]] = field(default_factory=deque)
    """Those of a move that a question broke off, which come up again before any new one."""
    _asked: dict[str, int] = field(default_factory=dict)

    def purpose(self, ship: int, what: str) -> str:
        """A name for one roll that no other roll of the step can shift."""
        name = f"{ship} {what}"
        self._asked[name] = asked = self._asked.get(name, 0) + 1
        return f"{name} {asked}"

    def face(self, purpose: str, sides: int) -> int:
        key = f"{purpose} d{sides}"
        faces, kept = self.faces.setdefault(key, []), self.kept.get(key, ())
        if self.again and self.again[0][0] != sides:
            self.again.clear()
        earlier = self.again.popleft()[1] if self.again else None
        faces.append(kept[len(faces)] if len(faces) < len(kept) else earlier or self.roll(sides))
        self.drawn.append((sides, faces[-1]))
        return faces[-1]


class UnrecordedDice(RecordedDice):
    """For a step that will never be played again."""

    __slots__ = ()

    def purpose(self, ship: int, what: str) -> str:
        return ""

    def face(self, purpose: str, sides: int) -> int:
        return self.roll(sides)


def with_one_rerolled(faces: dict[str, list[int]], purpose: str, die: int, face: int) -> dict[str, list[int]]:
    key = f"{purpose} d20"
    return faces | {key: [face if index == die else old for index, old in enumerate(faces[key])]}
