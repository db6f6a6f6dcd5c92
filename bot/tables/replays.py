"""What is kept of a step so that one of its dice can be rerolled."""

from typing import Any

from pydantic import BaseModel

from bot.rules.encounter import Actor


class D20(BaseModel):
    """A roll that may yet be rerolled."""

    purpose: str
    ship: int
    place: str
    label: str
    faces: tuple[int, ...]
    total: int | None = None


class Replay(BaseModel):
    """All that it takes to play a step again with one die changed."""

    tag: str
    move: dict[str, Any]
    actor: Actor
    faces: dict[str, list[int]] = {}
    rerolled: dict[str, tuple[int, int]] = {}
    spent: list[tuple[int, str]] = []
    """The rerolls that it has used, as a ship and a key of its `rerolls_spent`."""
    rolls: list[D20] = []
    say: str = ""
    follows: bool = False
    """False for a step of an earlier release, which stopped for the questions of crew with no player."""
