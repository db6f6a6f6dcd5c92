"""The controls of /ship upgrade."""

from dataclasses import dataclass
from typing import ClassVar

from bot.ui.controls.sheet import OnSheet


@dataclass(frozen=True, slots=True)
class Upgrade(OnSheet):
    tag: ClassVar[str] = "up"
    tier: int
    """That it goes to, so that a second press takes it no further."""
    answers: str = ""
    """The code of each so far, with spaces between."""
    confirmed: bool = False
