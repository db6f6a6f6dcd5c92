"""The controls of rolls."""

from dataclasses import dataclass, replace
from typing import ClassVar, cast

from bot.rules.features.training import RollName
from bot.rules.terms import Edge
from bot.ui.controls.ids import AtTable, Control, decode


@dataclass(frozen=True, slots=True)
class RerollMenu(AtTable):
    tag: ClassVar[str] = "rerolls"
    page: int = 0
    step: str | None = None
    """The key of the step that its card shows."""
    beat: int | None = None


@dataclass(frozen=True, slots=True)
class Reroll(AtTable):
    tag: ClassVar[str] = "reroll"
    step: str
    purpose: str
    die: int
    beat: int | None = None


@dataclass(frozen=True, slots=True)
class LooseReroll(Control):
    """Outside an encounter nothing is stored, so the id holds the roll."""

    tag: ClassVar[str] = "r"
    user: int
    die: int
    faces: tuple[int, ...]
    rest: int
    edge: Edge | None = None
    dc: int | None = None
    contest: bool = False
    """`dc` is then the opponent's total."""

    @property
    def stored(self) -> str:
        """Without its roller, whom a blind roll does not have on record."""
        return replace(self, user=0).code


def stored_reroll(code: str, die: int = 0) -> LooseReroll:
    return replace(cast(LooseReroll, decode(code)), die=die)


@dataclass(frozen=True, slots=True)
class Unseal(Control):
    tag: ClassVar[str] = "unseal"
    roll: int


@dataclass(frozen=True, slots=True)
class SealedReroll(Control):
    tag: ClassVar[str] = "resealed"
    roll: int
    die: int


@dataclass(frozen=True, slots=True)
class UnsealStep(AtTable):
    """A sealed roll that was a step, and so can be rerolled or undone."""

    tag: ClassVar[str] = "open"
    step: str
    beat: int


@dataclass(frozen=True, slots=True)
class Called(AtTable):
    """A roll that the GM has called for."""

    tag: ClassVar[str] = "call"
    ship: int
    roll: RollName
    dc: int | None = None
    edge: Edge | None = None
    blind: bool = False
    stand_in: bool = False
    sealed_dc: int | None = None
    """The id under which a blind call's DC is kept."""
