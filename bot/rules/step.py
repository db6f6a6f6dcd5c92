"""One person's move and all that follows from it by itself."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from bot.rules.encounter import Actor, Encounter, Interrupted, Obstacle
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.effects import Effect
from bot.rules.features.loadout import loadout_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Trigger
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.ship import Ship
from bot.rules.story.facts import Fact, Standings
from bot.rules.visibility.events import Event, EventPart, Gist, Roll, Weight

_CUT_SHORT = "*These features keep setting each other off, so they stop here.*"

# So that no pack can hold up the bot: a move's features stop after this many outcomes.
MAX_OUTCOMES = 300


@dataclass(slots=True)
class Triggered:
    """A feature that has been set off, and is played once what set it off is done."""

    at: Context
    feature: Feature
    depth: int
    effect: Effect | None = None
    worked: bool | None = None
    """Known for one that has been paid for and rolled already."""
    lasts: bool = True
    """What it gives is granted, and was not for one roll alone."""
    free: bool = False
    """Another feature plays it, so it takes no action."""


@dataclass(slots=True)
class ExtraShot:
    """A shot that a feature has made, which is fired once all that the feature set off is done."""

    gunner: Context
    feature: Feature
    weapons: list[int]
    again: bool


@dataclass(slots=True)
class Step:
    encounter: Encounter
    dice: RecordedDice
    events: list[Event] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    facts: list[Fact] | None = None
    """None where nobody will read them."""
    standings: dict[int, Standings] = field(default_factory=dict)
    """At the close of each round that the step closed; round 0 is the start."""
    revealed: bool = False
    """It showed someone a secret, which no reroll could take back."""
    is_read: bool = True
    """False in a forecast, whose events nobody reads: none is kept, and none need be worded."""
    is_watched: bool = True
    """False where whoever makes the step knows that no ship's features are set off by another's."""
    is_judged: bool = False
    """The fight has been found to go on, and nothing that could end it has happened since."""

    triggered: deque[Triggered] = field(default_factory=deque)
    extra_shots: deque[ExtraShot] = field(default_factory=deque)
    depth: int = 0
    """How many triggers led to the one being played."""
    outcomes: int = 0
    resuming: Interrupted | None = None
    askable: Container[int] = ()
    """The ships that play can stop for. One that comes in with this part would not be there to answer."""
    answers: list[tuple[str, bool]] = field(default_factory=list)

    def set_off(self, at: Context, when: Trigger) -> None:
        if self.may_set_off(at.ship, when) and not at.lies_still:
            for holder, feature, effect in at.set_off_by(when, is_watched=self.is_watched):
                if not feature.interrupts:
                    self.triggered.append(Triggered(holder, feature, self.depth, effect))

    def set_off_against(self, at: Context, when: Trigger) -> None:
        """For the target of the shot at hand."""
        if isinstance(at.target, Ship) and self.may_set_off(at.target, when):
            self.set_off(at.reversed(), when)

    def set_off_for(
        self,
        ship: Ship,
        when: Trigger,
        target: Ship | Obstacle | None = None,
        amount: int = 0,
        cause: Cause | None = None,
    ) -> None:
        """For a moment of the round, which has no context yet."""
        if self.may_set_off(ship, when):
            self.set_off(Context(self.encounter, ship, target, amount=amount, cause=cause), when)

    def may_set_off(self, ship: Ship, when: Trigger) -> bool:
        """Whether the ship has a feature of this moment, or another could be watching it."""
        loadout = loadout_of(self.encounter, ship)
        return when in loadout.layout.moments or (self.is_watched and when in loadout.ruleset.watched_timings)

    def may_interrupt(self, ship: Ship) -> bool:
        """Whether any feature could step into a roll or a hit of this ship's."""
        return self.is_watched or loadout_of(self.encounter, ship).layout.interrupts

    def take_answer(self, reaction: str) -> bool | None:
        for index, (asked, _) in enumerate(self.answers):
            if asked == reaction:
                return self.answers.pop(index)[1]
        return None

    def has_room(self) -> bool:
        """For one more outcome."""
        self.outcomes += 1
        if self.outcomes > MAX_OUTCOMES:
            self.cut_short()
        return self.outcomes <= MAX_OUTCOMES

    def cut_short(self) -> None:
        if not self.events or self.events[-1].template != _CUT_SHORT:
            self.tell(_CUT_SHORT)

    def tell(
        self,
        template: str,
        *parts: EventPart,
        weight: Weight = "move",
        public: bool = True,
        gist: Gist | None = None,
    ) -> None:
        if not self.is_read:
            return
        if public and self.encounter.lurkers:
            public = not any(isinstance(part, Ship) and part.lurking for part in parts)
        self.events.append(Event(template, parts, weight, public, gist=gist))

    @property
    def is_secret(self) -> bool:
        """Something happened, and the players may know none of it."""
        return bool(self.events) and not any(event.public for event in self.events)


Plan = Callable[[Step], Iterator[None] | None]
"""One that makes other moves gives way between them, as the engine does."""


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
