"""A ship in an encounter: its sheet, its condition, and where it stands in the fight."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo

from bot.rules.features.effects import Effect
from bot.rules.ships.condition import TEMPORARY_HULL, TEMPORARY_SHIELDS, Condition
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.doctrine import Doctrine, Tactics
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Edge

Kind = Literal["full", "minor", "target"]
Status = Literal[
    "arriving", "fighting", "disabled", "destroyed", "escaped", "surrendered", "captured", "removed"
]

PRESENT: tuple[Status, ...] = ("arriving", "fighting", "disabled")
"""A ship with any other status has left the scene."""
IN_THE_FIGHT: tuple[Status, ...] = ("fighting", "arriving")

ALLIES = "Allies"
ENEMIES = "Enemies"


def _revision(value: str, info: ValidationInfo) -> Sheet:
    sheets: dict[str, Sheet] = info.context or {}
    if value not in sheets:
        raise ValueError(f"unknown sheet revision {value}")
    return sheets[value]


Revision = Annotated[Sheet, PlainValidator(_revision), PlainSerializer(lambda sheet: sheet.revision, str)]


@dataclass(frozen=True, slots=True)
class PlannedGambit:
    name: str
    edge: Edge | None = None
    bonus: str | None = None


@dataclass(slots=True)
class ThisRound:
    """What a ship has decided and done this round."""

    must_declare: bool = False
    must_gambit: bool = False
    planned: PlannedGambit | None = None
    had_turn: bool = False
    acted: list[str] = field(default_factory=list)
    """The places of the crew who have used their action."""
    bonus_acted: list[str] = field(default_factory=list)
    reacted: list[str] = field(default_factory=list)
    fired: list[int] = field(default_factory=list)
    """The ids of the weapons."""
    target: int | None = field(default=None, compare=False)
    """The ship that it last fired at. It only aims the next card, so it makes no step differ."""
    called_shot: bool = False
    regained_action: bool = False
    pilot_returning: bool = False
    """They were with boarders who have come back, and are not at the helm before the next round."""
    extra_shots: int = 0
    """Of those fired, the ones that a feature made, which the round's limit does not count."""
    counters: dict[str, int] = field(default_factory=dict)
    followed: list[str] = field(default_factory=list)
    """The ids of its players' orders that have been played or handed back."""
    overdue: list[str] = field(default_factory=list)
    """The places of those who have missed the deadline."""

    @property
    def shots(self) -> int:
        return len(self.fired) - self.extra_shots

    @property
    def can_regain_action(self) -> bool:
        """Once a round, or two features could feed each other for ever."""
        return bool(self.acted) and not self.had_turn and not self.regained_action

    def before_last_shot(self, gunner: str | None) -> "ThisRound":
        """As far as a shot changes it. `gunner` is the place of whoever fired, and None for an extra shot."""
        acted = [place for place in self.acted if place != gunner]
        return ThisRound(acted=acted, fired=self.fired[:-1], extra_shots=self.extra_shots - (gunner is None))

    def skip_engagement(self) -> None:
        """It has no mark or gambit left to decide on."""
        self.must_declare, self.must_gambit, self.planned = False, False, None


@dataclass(slots=True)
class Tally:
    """For the summary. Damage counts as it was rolled, which gives away nobody's armor."""

    dealt: int = 0
    taken: int = 0
    contests: int = 0
    contests_won: int = 0
    gambits: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Cover:
    total: int
    """The Hide roll that a Search must beat."""
    place_known: bool


@dataclass(slots=True)
class Ship:
    id: int
    name: str
    sheet: Revision
    side: str = ALLIES
    kind: Kind = "full"
    source: str = ""
    """Where its sheet came from, in the keeper's own terms."""
    status: Status = "fighting"
    lurking: bool = False
    condition: Condition = field(default_factory=Condition)
    temporary_shields: int = 0
    temporary_hull: int = 0
    this_round: Annotated[ThisRound, Field(alias="orders")] = field(default_factory=ThisRound)
    """Stored under a name that, in the code, is for what a player gives with /orders."""
    mark: int | None = None
    crosshairs: list[int] = field(default_factory=list)
    """Those on whom it has Crosshairs."""
    effects: list[Effect] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)
    hidden: Cover | None = None
    broke_through: bool = False
    """It escaped through an obstacle, with no objective left open."""
    boarded_by: str | None = None
    """Only in a fight that was stored when a boarding was no more than this note."""
    exposed: list[str] = field(default_factory=list)
    probed_by: list[str] = field(default_factory=list)
    rolled_initiative: int | None = None
    set_initiative: int | None = None
    rerolls_spent: dict[str, int] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    tactics: Tactics | None = None
    aboard: Annotated[Aboard, Field(exclude=True)] = field(default_factory=Aboard)
    loadout: Annotated[Any, Field(exclude=True)] = field(default=None, compare=False, repr=False)
    """Its features, compiled. Every roll asks for them."""

    @property
    def hull(self) -> int:
        return self.sheet.max_hull - self.condition.hull_lost

    @property
    def shields(self) -> int:
        return self.sheet.max_shields - self.condition.shields_lost

    @property
    def hull_dice(self) -> int:
        return self.sheet.hit_dice - self.condition.hull_dice_spent

    @property
    def shield_dice(self) -> int:
        return self.sheet.hit_dice - self.condition.shield_dice_spent

    @property
    def crew(self) -> tuple[Crewmember, ...]:
        return self.aboard.crew(self.sheet.complement) if self.aboard.players else self.sheet.unplayed_crew

    @property
    def has_feats(self) -> bool:
        players = self.aboard.players
        return self.sheet.has_skilled_crew or (bool(players) and any(each.features for each in players))

    @property
    def pilot(self) -> Crewmember:
        return self.crew[0]

    @property
    def idle_crew(self) -> list[Crewmember]:
        acted = self.this_round.acted
        return [member for member in self.crew if member.place not in acted] if acted else list(self.crew)

    @property
    def has_idle_crew(self) -> bool:
        return len(self.this_round.acted) < len(self.crew) or bool(self.idle_crew)

    @property
    def doctrine(self) -> Doctrine:
        """The GM's word goes before the sheet's."""
        return self.tactics.doctrine if self.tactics else self.sheet.doctrine

    @property
    def doctrine_target(self) -> str | None:
        """Where that is given by name."""
        return self.tactics.target_name if self.tactics else self.sheet.doctrine_target

    @property
    def can_limp(self) -> bool:
        """Players aboard a disabled ship keep their turn, to Patch."""
        return self.status == "disabled" and self.aboard.has_player and self.hull_dice > 0

    def take_on(self, saved: Condition, *, between_fights: bool = False) -> None:
        """The time between two fights counts as an encounter of its own, for uses and counters."""
        self.condition = condition = saved.fitted(self.sheet, self.sheet)
        self.temporary_hull = max(0, condition.until_encounter.pop(TEMPORARY_HULL, 0))
        self.temporary_shields = max(0, condition.until_encounter.pop(TEMPORARY_SHIELDS, 0))
        self.effects, self.counters = condition.effects, condition.until_encounter if between_fights else {}
        condition.effects, condition.until_encounter = [], {}

    def wear(self, *, between_fights: bool = False) -> Condition:
        """What is saved of it. Effects and temporary points gained between fights last into the next one."""
        condition = self.condition.fitted(self.sheet, self.sheet)
        if between_fights:
            temporary = (TEMPORARY_HULL, self.temporary_hull), (TEMPORARY_SHIELDS, self.temporary_shields)
            condition.until_encounter = self.counters | {key: points for key, points in temporary if points}
            condition.effects = [each for each in self.effects if not each.is_tied]
        else:
            condition.effects = [each for each in self.effects if each.lasting]
        return condition

    def has(self, effect_name: str, against: int | None = None) -> bool:
        return any(effect.name == effect_name and effect.against == against for effect in self.effects)

    def gain(self, effect: Effect) -> None:
        """The newer replaces one that is alike."""
        self.effects = [*filterfalse(effect.is_like, self.effects), effect]

    def postpone_effects(self, rounds: int) -> None:
        """Their rounds are counted only while the ship takes part in the fight."""
        self.effects = [
            replace(effect, last_round=effect.last_round + rounds) if effect.last_round else effect
            for effect in self.effects
        ]

    def lose(self, effects: Iterable[Effect]) -> None:
        if ended := list(effects):
            self.effects = [effect for effect in self.effects if effect not in ended]
