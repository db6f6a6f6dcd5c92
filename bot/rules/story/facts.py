"""What a step keeps for the summary. Facts name ships and characters by id, and hold nothing secret."""

from typing import Literal, NamedTuple

ShotVerdict = Literal["hit", "critical hit", "miss"]
Tested = Literal["saved", "failed save", "passed", "failed", "won contest", "lost contest"]
Consequence = Literal["damage", "kill", "wreck", "yield", "objective"]


class Fact(NamedTuple):
    """Stored as a row of values, so a new field goes at the end and has a default."""

    kind: Literal[ShotVerdict, Tested, Consequence, "repair"]
    round: int
    ship: int | None
    """The one that did it, where any did."""
    character: int | None = None
    """The player's character who did it."""
    other: int | None = None
    """The ship or obstacle that it was done to, or against."""
    amount: int = 0
    """A roll's total, or damage as it was rolled."""
    natural: int | None = None
    """The d20, of a fact that is a roll."""
    name: str = ""
    """Of the skill, the system or the objective."""
    swing: int = 0
    """How far it turned the fight against `other`, where 100 is all of a side that was level."""


class Standing(NamedTuple):
    """A ship at the close of a round. The oldest records have only its Hull."""

    hull: int
    max_hull: int
    shields: int = 0
    max_shields: int = 0
    wrecked: tuple[str, ...] = ()
    """Its systems at Major Damage."""


Standings = dict[int, Standing]
