"""The whole state of a fight, and the questions that every rule asks of it."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, SkipValidation

from bot.rules.features.effects import Effect
from bot.rules.missions.state import Arrival, Boarding, Clock, EscapeTerms, Mission
from bot.rules.packs.pack import Features
from bot.rules.packs.ruleset import Ruleset, ruleset_of
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import IN_THE_FIGHT, PRESENT, Ship, Status
from bot.rules.ships.skills import Skill
from bot.rules.table_rules import TableRules
from bot.rules.terms import Edge

Phase = Literal["setup", "declare", "tactical", "turns", "ended", "between"]
"""The last is of no encounter: saved ships are laid out so, to be played on between fights."""
Pause = Literal["no side", "one side", "no targets", "idle", "won", "lost"]

Question = Literal["critical", "escape", "reaction"]

MAX_PARTICIPANTS = 40

_DEFAULT_RULES = TableRules()


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever makes a move."""

    user: int | None = None
    gm: bool = False
    absent: bool = False
    """It is made on their behalf, as by standing orders, and so does not count as a person's move."""


AUTOMATIC = Actor(gm=True)
"""No person: the autopilot, a default, or a menu asking what anyone aboard could do."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    id: int
    name: str
    dc: int
    damage: str | None = None


@dataclass(slots=True)
class Objective:
    id: int
    name: str
    skill: Skill
    dc: int
    steps: int
    progress: int = 0

    @property
    def is_met(self) -> bool:
        return self.progress >= self.steps


@dataclass(frozen=True, slots=True)
class Mover:
    """Whoever ordered what is still to be played, by their place aboard: a snapshot names no user."""

    ship: int
    place: str | None = None
    gm: bool = False


@dataclass(frozen=True, slots=True)
class VolleyOrders:
    """Fire all, while it has shots left."""

    by: Mover
    target: int
    target_status: Status = "fighting"
    then_pass: bool = False
    system: str | None = None
    on_crit: str | None = None
    mode: str | None = None
    edge: Edge | None = None
    bonus: str | None = None


@dataclass(frozen=True, slots=True)
class Interrupted:
    """What a question broke off. It is played again from its start, with these dice and answers."""

    tag: str = ""
    move: dict[str, Any] = field(default_factory=dict)
    """Its fields. With no tag, it was the round itself that was moving on."""
    by: Mover | None = None
    faces: tuple[tuple[int, int], ...] = ()
    """(sides, face), in the order rolled."""
    answers: tuple[bool, ...] = ()
    asked: tuple[str, ...] = ()
    """The reaction that each answer is for, as its setting may change while play waits."""
    told: int = 0
    rolled: int = 0
    """How many of its events and d20 rolls the table has heard of."""

    @property
    def answered(self) -> list[tuple[str, bool]]:
        """The first answers of a fight that was stored without `asked` are for whichever reaction asks."""
        unnamed = ("",) * (len(self.answers) - len(self.asked))
        return list(zip(unnamed + self.asked, self.answers, strict=True))


@dataclass(frozen=True, slots=True)
class Choice:
    """A question that play waits for."""

    number: int
    kind: Question
    ship: int
    target: int
    place: str
    weapon: int | None = None
    mode: str = ""
    """These two are of a critical hit."""
    feature: str = ""
    interrupted: Interrupted | None = None
    """These two are of a reaction."""
    using: tuple[Effect, ...] = ()
    facts: tuple[str, ...] = field(default=(), compare=False)
    natural: int = field(default=0, compare=False)
    """These three say what was added to the shot that hit, what was true of it, and what its d20 showed."""
    unseen: bool = False
    """That shot came from hiding."""
    spent: tuple[tuple[int, Effect], ...] = ()
    paid: tuple[tuple[str, int], ...] = ()
    """These two are the effects and the counters that it used up, as its cause had them."""


@dataclass(slots=True)
class Encounter:
    phase: Phase = "setup"
    round: int = 0
    ships: dict[int, Ship] = field(default_factory=dict)
    """In the order added. Those that have left stay, with their fate."""
    lurkers: dict[int, Ship] = field(default_factory=dict)
    """Apart from the rest and numbered apart, so that no rule can trip over one and leave a trace."""
    obstacles: dict[int, Obstacle] = field(default_factory=dict)
    objectives: dict[int, Objective] = field(default_factory=dict)
    order: list[int] = field(default_factory=list)
    """This round's initiative order."""
    turn: int | None = None
    choices: list[Choice] = field(default_factory=list)
    volley: VolleyOrders | None = None
    effects: list[Effect] = field(default_factory=list)
    """On the whole scene: every ship holds them."""
    paused: Pause | None = None
    waived: list[Pause] = field(default_factory=list)
    """Reasons to pause that the GM has chosen to play through, for as long as they last."""
    last_moved: int = 0
    """The last round in which a person did anything."""
    ids_given: int = 0
    lurkers_added: int = 0
    choices_asked: int = 0
    mission: Mission | None = None
    clocks: dict[int, Clock] = field(default_factory=dict)
    closed_round: int = 0
    """The last one at whose end boarders have fought and clocks have run down."""
    waves: dict[int, Arrival] = field(default_factory=dict)
    """The lurkers that are not there to be found, but come at their time."""
    escapes: dict[str, EscapeTerms] = field(default_factory=dict)
    """By side."""
    auto_round: int | None = None
    """The round that the GM has handed to the autopilot."""
    boardings: dict[int, Boarding] = field(default_factory=dict)
    """By the ship that sent the boarders."""
    rules: Annotated[TableRules, Field(exclude=True)] = field(default_factory=lambda: _DEFAULT_RULES)
    packs: Annotated[SkipValidation[tuple[Features, ...]], Field(exclude=True)] = ()

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.rules.gambits, self.packs)

    def ruleset_for(self, ship: Ship) -> Ruleset:
        ruleset, own = ruleset_of(self.rules.gambits, self.packs), ship.sheet.features
        return ruleset if own is None else ruleset.with_own(own)

    @property
    def is_live(self) -> bool:
        return self.phase not in ("setup", "ended", "between")

    @property
    def is_empty(self) -> bool:
        return not (self.ships or self.lurkers or self.obstacles or self.objectives or self.clocks)

    @property
    def moment(self) -> str:
        """Names the decision at hand, so that a control can tell when it has passed."""
        if self.choices:
            return f"c{self.choices[0].number}"
        return f"{self.round}{self.phase[:2]}{self.turn or ''}{'p' if self.paused else ''}"

    @property
    def ships_and_lurkers(self) -> tuple[Ship, ...]:
        return *self.ships.values(), *self.lurkers.values()

    @property
    def in_order(self) -> list[Ship]:
        return [self.ships[id_] for id_ in self.order]

    @property
    def standing_sides(self) -> list[str]:
        return [*{ship.side: None for ship in self.ships.values() if ship.status in IN_THE_FIGHT}]

    def ship(self, id_: int) -> Ship:
        if id_ not in self.ships:
            raise Refusal("That ship is not in this encounter. See who is with /encounter status.")
        return self.ships[id_]

    def ship_or_lurker(self, id_: int) -> Ship:
        return self.lurkers.get(id_) or self.ship(id_)

    def participant(self, id_: int) -> Ship | Obstacle:
        return self.ships.get(id_) or self.obstacles.get(id_) or self.ship(id_)

    def opponents(self, ship: Ship) -> list[Ship]:
        """Those still in the fight, in initiative order, hidden or not."""
        found = [
            other for other in self.ships.values() if other.side != ship.side and other.status == "fighting"
        ]
        if len(found) > 1:
            found.sort(key=self.initiative_rank)
        return found

    def initiative(self, ship: Ship) -> int:
        if ship.set_initiative is not None:
            return ship.set_initiative
        if self.rules.initiative == "rolled" and ship.rolled_initiative is not None:
            return ship.rolled_initiative
        return ship.sheet.initiative

    def initiative_rank(self, ship: Ship) -> tuple[int, int]:
        """A key for a stable sort, which leaves the last tie to the ship added first."""
        return -self.initiative(ship), -ship.sheet.abilities["dex"]

    def is_present(self, id_: int | None) -> bool:
        """In the scene, and able to be aimed at. None is aimed at nobody, and so always is."""
        return (
            id_ is None or id_ in self.obstacles or (id_ in self.ships and self.ships[id_].status in PRESENT)
        )

    def mover(self, ship: Ship, actor: Actor) -> Mover:
        own = (member.place for member in ship.crew if member.user is not None and member.user == actor.user)
        return Mover(ship.id, next(own, None), actor.gm)

    def actor(self, mover: Mover) -> Actor:
        ship = self.ship(mover.ship)
        user = next((member.user for member in ship.crew if member.place == mover.place), None)
        return Actor(user if user or mover.gm else ship.aboard.owner, mover.gm)

    def new_id(self) -> int:
        self.ids_given += 1
        return self.ids_given

    def ask(self, kind: Question, ship: Ship, target: int, place: str, **about: Any) -> None:
        """A reaction goes first, as it has broken off whatever the other questions are about."""
        self.choices_asked += 1
        choice = Choice(self.choices_asked, kind, ship.id, target, place, **about)
        self.choices.insert(0 if kind == "reaction" else len(self.choices), choice)
