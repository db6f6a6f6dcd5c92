"""The one filter between an encounter and its audiences. It shows nothing unless told to."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.combat.attacks import Volley
from bot.rules.combat.shots import Shot
from bot.rules.encounter import AUTOMATIC, Actor, Encounter, Obstacle
from bot.rules.engine import plan
from bot.rules.features.attempts import Attempt
from bot.rules.features.gambits import GAMBITS
from bot.rules.refusal import Refusal
from bot.rules.round.declare import markable, visible_opponents
from bot.rules.round.gambit_phase import Gambit, deciding_save
from bot.rules.round.rounds import awaited
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import ALLIES, Kind, Ship, Status, Tally
from bot.rules.step import Move
from bot.rules.terms import MAJOR_DAMAGE, Size
from bot.rules.visibility.events import Secret, hull_band, hull_of, shields_of


@dataclass(slots=True)
class ShipView:
    """A ship as one audience sees it."""

    id: int
    name: str
    side: str
    kind: Kind
    size: Size
    status: Status
    speed: int
    sensors: int
    initiative: int
    hull: str
    hull_share: float
    shields: str
    shields_share: float | None
    shields_up: bool
    defense: int | None
    all_systems: tuple[str, ...]
    systems: dict[str, int]
    exposed: list[str]
    effects: list[str]
    mark: int | None
    crosshairs: list[int]
    hidden: bool
    lurking: bool
    boarded_by: str | None
    has_player: bool


@dataclass(slots=True)
class Preview:
    """What a viewer may know of a move before it is made."""

    refusal: str | None = None
    chance: float | None = None
    warning: str | None = None


class View:
    def __init__(
        self, encounter: Encounter, known: Iterable[int], actor: Actor = AUTOMATIC, *, gm: bool = False
    ):
        self._encounter = encounter
        self._known = set(encounter.ships if encounter.rules.enemy_stats == "open" else ()).union(known)
        self.actor = actor
        self.gm = gm
        self.phase, self.round, self.turn = encounter.phase, encounter.round, encounter.turn
        self.paused, self.rules, self.order = encounter.paused, encounter.rules, encounter.order
        self.obstacles, self.objectives = encounter.obstacles, encounter.objectives

    @classmethod
    def of_gm(cls, encounter: Encounter, actor: Actor = AUTOMATIC) -> "View":
        return cls(encounter, [*encounter.ships, *encounter.lurkers], actor, gm=True)

    @classmethod
    def of_side(cls, encounter: Encounter, side: str) -> "View":
        return cls(encounter, _known_to(encounter, side))

    @classmethod
    def public(cls, encounter: Encounter) -> "View":
        """Only what every player may know."""
        return cls(
            encounter, set.intersection(*(_known_to(encounter, side) for side in player_sides(encounter)))
        )

    @classmethod
    def of(cls, encounter: Encounter, actor: Actor) -> "View":
        if actor.gm:
            return cls.of_gm(encounter, actor)
        known = [_known_to(encounter, side) for side in sides_of(encounter, actor.user)]
        return cls(encounter, set().union(*known) if known else cls.public(encounter)._known, actor)

    @property
    def moment(self) -> str:
        return self._encounter.moment

    def knows(self, ship: int | None) -> bool:
        return ship is None or ship in self._known

    def read(self, secret: Secret) -> str:
        return secret.words if secret.about in self._known else secret.instead

    def known(self, id_: int) -> Ship | None:
        """The ship itself, for an audience that may read its sheet and exact state."""
        return self._encounter.ship_or_lurker(id_) if id_ in self._known else None

    def _visible(self) -> list[Ship]:
        return [*self._encounter.ships.values(), *(self._encounter.lurkers.values() if self.gm else ())]

    def name(self, id_: int) -> str:
        """Lurkers have no number until they are brought in, so the GM tells them apart by this."""
        if self.gm and id_ in self._encounter.lurkers:
            return f"{self._encounter.lurkers[id_].name} (lurker {-id_})"
        return self._encounter.participant(id_).name

    def names(self) -> list[tuple[str, int]]:
        return [(self.name(ship.id), ship.id) for ship in self._visible()]

    def sightings(self) -> list[ShipView]:
        """In initiative order."""
        return [
            self.sighting(ship.id) for ship in sorted(self._visible(), key=self._encounter.initiative_rank)
        ]

    def sighting(self, id_: int) -> ShipView:
        encounter = self._encounter
        ship = encounter.ship_or_lurker(id_) if self.gm else encounter.ship(id_)
        sheet, known, shields_up = ship.sheet, id_ in self._known, encounter.shields_up(ship)
        return ShipView(
            id=id_,
            name=self.name(id_),
            side=ship.side,
            kind=ship.kind,
            size=sheet.size,
            status=ship.status,
            speed=sheet.speed,
            sensors=sheet.sensors,
            initiative=encounter.initiative(ship),
            hull=self.read(hull_of(ship)),
            hull_share=self.hull_share(id_, ship.hull, sheet.max_hull),
            shields=self.read(shields_of(ship, shields_up)),
            shields_share=ship.shields / sheet.max_shields if known and sheet.max_shields else None,
            shields_up=shields_up,
            defense=ship.defense if known else None,
            all_systems=sheet.all_systems,
            systems=ship.condition.systems,
            exposed=ship.exposed,
            effects=[
                effect.name + (f" on {self.name(effect.against)}" if effect.against else "")
                for effect in ship.effects
            ],
            mark=ship.mark,
            crosshairs=ship.crosshairs,
            hidden=ship.hidden is not None,
            lurking=ship.lurking,
            boarded_by=ship.boarded_by,
            has_player=ship.aboard.has_player,
        )

    def hull_share(self, ship: int, hull: int, maximum: int) -> float:
        return hull / maximum if ship in self._known else hull_band(hull, maximum)[1]

    def awaited(self) -> list[int]:
        return [ship.id for ship in awaited(self._encounter)]

    def question(self) -> tuple[int, int, bool] | None:
        """The ship that has a choice to make, about whom, and whether it is a critical hit's."""
        for choice in self._encounter.choices:
            return choice.ship, choice.target, choice.weapon is not None
        return None

    def crosshairs(self, ship: int) -> list[int]:
        return self._encounter.ship_or_lurker(ship).crosshairs

    def players(self, ship: int) -> tuple[Crewmember, ...]:
        return self._encounter.ship_or_lurker(ship).aboard.players

    def tally(self, ship: int) -> Tally:
        return self._encounter.ship(ship).tally

    def markable(self, ship: int) -> list[int]:
        return [target.id for target in markable(self._encounter, self._encounter.ship(ship))]

    def attackable(self, id_: int) -> list[int]:
        """Those that it sees in the fight, then those that are disabled."""
        encounter, ship = self._encounter, self._encounter.ship(id_)
        hulks = [
            other
            for other in encounter.ships.values()
            if other.status == "disabled" and other.side != ship.side
        ]
        return [other.id for other in (*visible_opponents(encounter, ship), *hulks)]

    def could_fire(self, id_: int, target: int) -> bool:
        """Of an unread ship, as far as anyone can tell."""
        if id_ in self._known:
            return self.preview(id_, Volley(id_, target)).refusal is None
        ship = self._encounter.ship(id_)
        return ship.status == "fighting" and self._encounter.impairment(ship, "weapons") < MAJOR_DAMAGE

    def preview(self, ship: int, move: Move) -> Preview:
        """The chance is left out where it would give a figure away."""
        # Whether a gambit is open follows from what everyone can see; anything else would show the sheet.
        if ship not in self._known and not isinstance(move, Gambit):
            return Preview(f"Only its own side knows what {self.name(ship)} can do.")
        try:
            planned = plan(self._encounter, move, self.actor)
        except Refusal as refusal:
            return Preview(str(refusal))
        if ship not in self._known:
            return Preview()
        if isinstance(planned, Shot):
            warning = "Its shields would take this as an ordinary hit" if planned.is_blocked else None
            return Preview(None, planned.chance() if self.knows(planned.target.id) else None, warning)
        if isinstance(planned, Attempt):
            task, rule = planned.task, planned.rule
            others = self._encounter.opponents(task.ship) if rule.dc_tells_of == "opponents" else []
            knows = all(self.knows(other.id) for other in others) and (
                not rule.versus or self.knows(task.target.id)
            )
            return Preview(None, planned.chance() if knows or planned.is_sure else None)
        if isinstance(move, Gambit) and move.name in GAMBITS:
            return self._gambit_preview(self._encounter.ships[ship], move.name)
        return Preview()

    def _gambit_preview(self, ship: Ship, name: str) -> Preview:
        rule, target = GAMBITS[name], self._encounter.participant(ship.mark or ship.id)
        warning = rule.warning(ship, target) if rule.warning else None
        if rule.save is None or (
            rule.save == "target's" and (isinstance(target, Obstacle) or not self.knows(target.id))
        ):
            return Preview(warning=warning)
        save, dc = deciding_save(self._encounter, ship, target, rule)
        return Preview(None, save.chance(dc) if rule.save == "own" else 1 - save.chance(dc), warning)


def _known_to(encounter: Encounter, side: str) -> set[int]:
    return {ship.id for ship in encounter.ships.values() if ship.side == side or side in ship.probed_by}


def player_sides(encounter: Encounter) -> set[str]:
    """Until a player is aboard anything, those watching are taken to be with the Allies."""
    return {ship.side for ship in encounter.ships.values() if ship.aboard.has_player} or {ALLIES}


def sides_of(encounter: Encounter, user: int | None) -> set[str]:
    return {ship.side for ship in encounter.ships.values() if ship.aboard.includes(user)}
