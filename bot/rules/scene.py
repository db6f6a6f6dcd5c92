"""Setting the scene: ships, obstacles and objectives, coming and going."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.rules.authority import own_ship, player_sides, require_gm, roles_of, sides_of
from bot.rules.combat.hiding import lurk
from bot.rules.dice import parse_pool
from bot.rules.encounter import MAX_PARTICIPANTS, Actor, Encounter, Objective, Obstacle
from bot.rules.missions.clocks import arrival_words
from bot.rules.missions.removal import strike_from_mission
from bot.rules.missions.state import Arrival, Clock
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard
from bot.rules.ships.naming import free_name, side_called
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES, PRESENT, Kind, Revision, Ship
from bot.rules.ships.skills import Skill
from bot.rules.ships.status import forget, set_status
from bot.rules.step import Move, Plan, Step
from bot.rules.text import times

MAX_OBJECTIVES = 10
# Ships that have left stay on record, so waves of reinforcements need a bound of their own.
MAX_SHIPS_EVER = 200

_KINDS: dict[Kind, str] = {"full": "", "minor": ", as a minor ship", "target": ", as a mission target"}


def require_room(encounter: Encounter, actor: Actor, newcomers: int) -> None:
    # Lurkers count only for the GM: a player who was refused for one would have learnt of it.
    ships = encounter.ships_and_lurkers if actor.gm else encounter.ships.values()
    present = sum(ship.status in PRESENT for ship in ships) + len(encounter.obstacles)
    if present + newcomers > MAX_PARTICIPANTS:
        raise Refusal(
            f"An encounter holds {MAX_PARTICIPANTS} participants, and this one has {present}. "
            "Make room with /encounter remove."
        )
    if len(ships) + newcomers > MAX_SHIPS_EVER:
        raise Refusal(f"An encounter can see {MAX_SHIPS_EVER} ships come and go. End it and start another.")


def require_hull(name: str, sheet: Sheet, condition: Condition) -> None:
    if condition.wrecks(sheet):
        raise Refusal(f"{name} has no Hull left from its last fight. Mend it first, with /ship rest.")


def _sides_of_players(encounter: Encounter, aboard: Aboard) -> set[str]:
    """Where these people are already. A GM may sit anywhere."""
    users = aboard.people
    return {
        ship.side
        for ship in encounter.ships.values()
        if users.intersection(ship.aboard.people).difference(ship.aboard.gms)
    }


def _require_no_opponent(encounter: Encounter, name: str, aboard: Aboard, side: str) -> None:
    sides = _sides_of_players(encounter, aboard)
    if sides and side not in sides:
        raise Refusal(
            f"One of {name}'s people is with {min(sides)} here, and would read both sides' figures. "
            "Ask the GM."
        )


@dataclass(frozen=True, slots=True)
class AddShip(Move):
    tag: ClassVar[str] = "add ship"
    sheet: Revision
    side: str | None = None
    kind: Kind = "full"
    count: int = 1
    name: str | None = None
    lurking: bool = False
    source: str = ""
    condition: Condition = field(default_factory=Condition)
    aboard: Aboard = field(default_factory=Aboard)
    arrival: Arrival | None = None
    """It comes as a wave."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        name, players = self.name or self.sheet.name, self.aboard.has_player
        side = side_called(encounter, self.side or self._usual_side(encounter, actor))
        if not actor.gm:
            self._require_own(encounter, actor, side)
        if players and (self.lurking or self.count > 1):
            raise Refusal(
                f"{name} has players aboard, so it can neither lurk nor be copied. Add it as it is."
            )
        if self.arrival:
            self._require_wave(encounter, actor, name, self.arrival)
        unseen = self.lurking or self.arrival is not None
        require_hull(name, self.sheet, self.condition)
        require_room(encounter, actor, self.count)

        def add(step: Step) -> None:
            for _ in range(self.count):
                ship = Ship(0, name, self.sheet, side, self.kind, self.source, lurking=unseen)
                ship.aboard = Aboard(self.aboard.owner, self.aboard.players)
                ship.take_on(self.condition)
                # Those that it brings are counted from Round 1.
                ship.postpone_effects(max(0, encounter.round - 1))
                (self._lurk if unseen else self._join)(step, ship)
            if self.arrival:
                when = arrival_words(encounter, self.arrival)
                step.tell("{}{} will come {}, unseen until then.", ship, times(self.count), when)

        return add

    def _require_wave(self, encounter: Encounter, actor: Actor, name: str, arrival: Arrival) -> None:
        require_gm(actor)
        if self.aboard.has_player:
            raise Refusal(f"{name} has players aboard, so it cannot be kept from them. Add it when it comes.")
        if self.lurking:
            raise Refusal("A ship of a wave is unseen until it comes, and cannot lurk as well. Choose one.")
        if (arrival.round is None) == (arrival.clock is None):
            raise Refusal("A wave comes on a round or on a clock. Give one of the two.")
        if arrival.clock is not None and arrival.clock not in encounter.clocks:
            raise Refusal("That clock is not in this encounter. Add it with /mission clock.")

    def _usual_side(self, encounter: Encounter, actor: Actor) -> str:
        if not self.aboard.has_player:
            return ENEMIES
        theirs = _sides_of_players(encounter, self.aboard) if actor.gm else sides_of(encounter, actor.user)
        return min(theirs, default=ALLIES)

    def _require_own(self, encounter: Encounter, actor: Actor, side: str) -> None:
        if not self.aboard.includes(actor.user):
            raise Refusal("A player can add only a ship that they own or crew. Ask the GM to add any other.")
        # A side shares what it knows, so joining another would hand over its figures.
        if sides := sides_of(encounter, actor.user):
            if side not in sides:
                raise Refusal(
                    f"Only the GM can put your ship on {side}. Leave the side out to join {min(sides)}."
                )
        elif side != ALLIES:
            raise Refusal(f"Only the GM can put your ship on {side}. Leave the side out to join {ALLIES}.")
        elif side not in player_sides(encounter) and any(
            ship.side == side for ship in encounter.ships.values()
        ):
            raise Refusal(f"The players here are not with {side}. Ask the GM to add your ship.")
        _require_no_opponent(encounter, self.sheet.name, self.aboard, side)

    def _join(self, step: Step, ship: Ship) -> None:
        encounter = step.encounter
        ship.id, ship.name = encounter.new_id(), free_name(encounter, ship.name, numbered=self.count > 1)
        ship.status = "arriving" if encounter.is_live else "fighting"
        encounter.ships[ship.id] = ship
        later = " It arrives at the start of the next round." if encounter.is_live else ""
        step.tell("{} joins {}{}.{}", ship, ship.side, _KINDS[ship.kind], later)

    def _lurk(self, step: Step, ship: Ship) -> None:
        step.encounter.lurkers_added += 1
        ship.id = -step.encounter.lurkers_added
        step.encounter.lurkers[ship.id] = ship
        if self.arrival is None:
            lurk(step, ship)
        else:
            ship.status, step.encounter.waves[ship.id] = "arriving", self.arrival


@dataclass(frozen=True, slots=True)
class ReplaceCopy(Move):
    """A saved ship takes the place of its copy. Whoever keeps the ship has judged that its people agree."""

    tag: ClassVar[str] = "replace copy"
    ship: int
    source: str
    sheet: Revision
    condition: Condition

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = encounter.ship(self.ship)
        require_hull(self.sheet.name, self.sheet, self.condition)

        def replace_copy(step: Step) -> None:
            ship.source = self.source
            # A copy that has begun to fight goes on as it is.
            if not encounter.is_live:
                set_up = [effect for effect in ship.effects if not effect.lasting]
                ship.sheet = self.sheet
                ship.take_on(self.condition)
                for effect in set_up:
                    ship.gain(effect)
            step.tell("{} is here itself, with its crew, and will take its condition home.", ship)

        return replace_copy


@dataclass(frozen=True, slots=True)
class AddObstacle(Move):
    tag: ClassVar[str] = "add obstacle"
    name: str
    dc: int
    damage: str | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        require_room(encounter, actor, 1)
        damage = str(parse_pool(self.damage)) if self.damage else None

        def add(step: Step) -> None:
            obstacle = Obstacle(encounter.new_id(), free_name(encounter, self.name), self.dc, damage)
            encounter.obstacles[obstacle.id] = obstacle
            step.tell(
                "Obstacle: {}, DC {}{}.", obstacle, self.dc, f", {damage} on a failure" if damage else ""
            )

        return add


@dataclass(frozen=True, slots=True)
class AddObjective(Move):
    tag: ClassVar[str] = "add objective"
    name: str
    skill: Skill
    dc: int
    steps: int

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        if len(encounter.objectives) >= MAX_OBJECTIVES:
            raise Refusal(f"An encounter holds {MAX_OBJECTIVES} objectives. Drop one with /encounter remove.")

        def add(step: Step) -> None:
            id_, name = encounter.new_id(), free_name(encounter, self.name)
            encounter.objectives[id_] = Objective(id_, name, self.skill, self.dc, self.steps)
            step.tell("Objective: {}, by {} at DC {}, 0/{}.", name, self.skill.title(), self.dc, self.steps)

        return add


def in_turn(plans: list[Plan]) -> Plan:
    def carry_out(step: Step) -> None:
        for plan in plans:
            plan(step)

    return carry_out


@dataclass(frozen=True, slots=True)
class Remove(Move):
    """A ship, an obstacle, an objective or a clock. In set-up, its owner may withdraw a ship."""

    tag: ClassVar[str] = "remove"
    id: int

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        if encounter.is_live or self.id not in encounter.ships:
            require_gm(actor)
        if any(arrival.clock == self.id for arrival in encounter.waves.values()):
            raise Refusal("A wave waits for that clock. Remove its ships first.")
        for things in (encounter.obstacles, encounter.objectives, encounter.clocks, encounter.lurkers):
            if self.id in things:
                return lambda step: self._drop(step, things.pop(self.id))
        ship = own_ship(encounter, self.id, actor)
        Act.WITHDRAW.require(roles_of(actor, ship), ship=ship.name)
        if ship.status == "removed":
            raise Refusal(f"{ship.name} has been removed already.")

        def remove(step: Step) -> None:
            set_status(step, ship, "removed")
            strike_from_mission(encounter, ship.id)
            if not encounter.is_live:
                del encounter.ships[ship.id]

        return remove

    def _drop(self, step: Step, thing: Obstacle | Objective | Clock | Ship) -> None:
        forget(step.encounter, thing.id)
        strike_from_mission(step.encounter, thing.id)
        step.tell("{} is removed from the encounter.", thing.name, public=not isinstance(thing, Ship))
