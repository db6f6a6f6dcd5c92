"""What happened, as sentences whose parts each audience may see more or less of."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.dice import Rolled
from bot.rules.encounter import Obstacle
from bot.rules.features.applied import Applied
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.terms import Edge


@dataclass(slots=True)
class Naming:
    """Words about a crewmember, who stands in them as `{}`. A log can then keep the name apart."""

    template: str
    member: Crewmember


Term = tuple[str | Naming, int]
"""A bonus with its source."""


@dataclass(slots=True)
class Secret:
    """Words that only those who know a ship's figures may read, and what everyone else reads."""

    about: int
    words: str
    instead: str = ""


@dataclass(slots=True)
class Roll:
    """A d20 roll, with everything that went into it."""

    ship: int
    place: str
    label: str
    purpose: str
    faces: tuple[int, ...]
    natural: int
    total: int
    edge: Edge | None
    terms: list[Term]
    modifiers: list[Applied]
    extra: Rolled | None
    rerolled: tuple[int, int] | None
    fails: bool

    def beats(self, dc: int) -> bool:
        return self.total >= dc and not self.fails


@dataclass(slots=True)
class PoolRoll:
    """Any other roll: damage, a Hull Die."""

    ship: int | None
    dice: str
    faces: list[int]
    dropped: list[int]
    terms: list[Term]
    modifiers: list[Applied]
    total: int


@dataclass(slots=True)
class Changes:
    """What a ship's feature has added to a roll or a hit that was already under way."""

    ship: int
    modifiers: list[Applied]
    is_sentence: bool
    """Otherwise it follows the feature's name, with a colon."""


EventPart = Changes | Ship | Obstacle | Crewmember | Secret | Roll | PoolRoll | Rolled | str | int
"""A `str` is people's text and is always escaped; markup belongs in the template."""

Weight = Literal["heading", "turning point", "move", "detail", "said"]


@dataclass(slots=True)
class Fired:
    ship: Ship
    target: Ship
    weapon: Secret
    roll: Roll
    against: Secret
    verdict: str
    """Of the roll."""
    outcome: str = ""
    """Once every reaction has had its say. Empty while one is being asked about."""
    system: str = ""
    save: str = ""
    """The name of the roll, where it is the target that makes it."""

    @property
    def landed(self) -> bool:
        return (self.outcome or self.verdict) in ("hit", "critical hit", "failure")


@dataclass(slots=True)
class Damaged:
    ship: Ship
    amount: int
    lost: int
    """What armor and the like leave of the amount, which only those who know its figures may read."""
    kind: str
    note: Secret
    standing: Secret


@dataclass(slots=True)
class Amended:
    """How a roll stands once a feature has stepped into it."""

    roll: Roll


Gist = (
    Fired
    | Damaged
    | Amended
    | Literal["leads to the next", "adds to the shot", "works out the shot", "tells its readers"]
)
"""What an event is, for a card to gather several under one outcome.

One that tells its readers is left off the cards of those who cannot read the ship's sheet."""


@dataclass(slots=True)
class Event:
    template: str
    parts: tuple[EventPart, ...]
    weight: Weight
    public: bool
    speaker: int | None = None
    """The user whose own words these are."""
    gist: Gist | None = None


UNKNOWN_EFFECT = "Its effect is unknown"
_HULL_WORDS = ((1.0, "intact"), (0.75, "scratched"), (0.5, "damaged"), (0.25, "battered"), (0.0, "critical"))


def hull_band(hull: int, maximum: int) -> tuple[str, float]:
    """Hull as a word, and the share that stands for that word in a picture."""
    if hull <= 0:
        return "breached", 0.0
    floor, word = _HULL_WORDS[4 - min(4, 4 * hull // maximum)]
    return word, min(1.0, floor + 0.125)


def hull_of(ship: Ship) -> Secret:
    word, _ = hull_band(ship.hull, ship.sheet.max_hull)
    extra = f" +{ship.temporary_hull}" if ship.temporary_hull else ""
    return Secret(ship.id, f"Hull {ship.hull}/{ship.sheet.max_hull}{extra}", f"Hull {word}")


def shields_of(ship: Ship, up: bool) -> Secret:
    extra = f" +{ship.temporary_shields}" if ship.temporary_shields else ""
    exact = (
        f"Shields {ship.shields}/{ship.sheet.max_shields}{extra}" if ship.sheet.max_shields or extra else ""
    )
    return Secret(ship.id, exact, "Shields up" if up else "")
