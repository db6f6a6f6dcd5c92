"""One person's move and all that follows from it by itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from bot.rules.encounter import Actor, Encounter
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.ship import Ship
from bot.rules.visibility.events import Event, Part, Roll, Weight

Hulls = dict[int, tuple[int, int]]
"""Each ship's Hull and its maximum."""


@dataclass(slots=True)
class Step:
    encounter: Encounter
    dice: RecordedDice
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    hulls: dict[int, Hulls] = field(default_factory=dict)
    """At the close of each round that the step closed; round 0 is the start."""
    revealed: bool = False
    """It showed someone a secret, which no reroll could take back."""

    def tell(self, template: str, *parts: Part, weight: Weight = "move", public: bool = True) -> None:
        if public and self.encounter.lurkers:
            public = not any(isinstance(part, Ship) and part.lurking for part in parts)
        self.events.append(Event(template, parts, weight, public))

    @property
    def is_secret(self) -> bool:
        """Something happened, and the players may know none of it."""
        return bool(self.events) and not any(event.public for event in self.events)


Plan = Callable[[Step], None]


MOVES: dict[str, type["Move"]] = {}
"""Every kind of move, by its tag."""


class Move(ABC):
    """A typed value that commands, buttons, the autopilot and the forecast all make alike."""

    __slots__ = ()

    tag: ClassVar[str]
    """Its name in storage and in controls."""

    def __init_subclass__(cls) -> None:
        if "tag" in vars(cls):
            MOVES[cls.tag] = cls

    @abstractmethod
    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        """Refuse, or return what carries it out. Planning changes nothing, and a plan never refuses."""
