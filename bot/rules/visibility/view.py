"""The one filter between an encounter and its audiences. It shows nothing unless told to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import legal_moves
from bot.rules.authority import player_sides, sides_of
from bot.rules.combat.attacks import Volley, shots_left
from bot.rules.combat.shots import Shot
from bot.rules.combat.targets import attackable, next_target
from bot.rules.encounter import AUTOMATIC, Actor, Encounter, Question
from bot.rules.engine import plan
from bot.rules.features import costs, counters
from bot.rules.features.context import THE_GM, Context
from bot.rules.features.effects import Effect
from bot.rules.features.model import Cost
from bot.rules.features.ruleset import Ruleset
from bot.rules.features.uses import Use
from bot.rules.features.wording import modifier_words
from bot.rules.legal_moves import Candidate
from bot.rules.names import key_of
from bot.rules.refusal import Refusal
from bot.rules.round.contests import at_the_helm
from bot.rules.round.gambit_phase import PASS, ChosenGambit, Gambit
from bot.rules.round.rounds import awaited
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.ship import Kind, Ship, Status, Tally
from bot.rules.step import Move
from bot.rules.terms import Size
from bot.rules.text import clip
from bot.rules.victory import Verdict, judge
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
    """Its effects and counters, in words."""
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
    cost: Cost | None = None
    uses_left: int | None = None


class Asked(NamedTuple):
    kind: Question
    ship: int
    about: int
    feature: str
    """Empty for an audience that cannot read the ship's sheet."""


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
        return cls(encounter, [THE_GM, *encounter.ships, *encounter.lurkers], actor, gm=True)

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

    def sighting(self, id_: int, *, in_words: bool = True) -> ShipView:
        """The autopilot has no use for its words, which are most of the work."""
        encounter = self._encounter
        ship = encounter.ship_or_lurker(id_) if self.gm else encounter.ship(id_)
        at = Context(encounter, ship)
        sheet, known, shields_up = ship.sheet, id_ in self._known, at.shields_up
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
            hull=self.read(hull_of(ship)) if in_words else "",
            hull_share=self.hull_share(id_, ship.hull, sheet.max_hull),
            shields=self.read(shields_of(ship, shields_up)) if in_words else "",
            shields_share=ship.shields / sheet.max_shields if known and sheet.max_shields else None,
            shields_up=shields_up,
            defense=at.defense if known and in_words else None,
            all_systems=at.systems,
            systems=ship.condition.systems,
            exposed=ship.exposed,
            effects=self._passing(at) if in_words else [],
            mark=ship.mark,
            crosshairs=ship.crosshairs,
            hidden=ship.hidden is not None,
            lurking=ship.lurking,
            boarded_by=ship.boarded_by,
            has_player=ship.aboard.has_player,
        )

    def effects(self, id_: int | None) -> list[Effect]:
        """A ship's, or with None the scene's."""
        effects = self._encounter.effects if id_ is None else self._encounter.ship_or_lurker(id_).effects
        return (
            effects
            if (THE_GM if id_ is None else id_) in self._known
            else [effect for effect in effects if not effect.private]
        )

    def _passing(self, at: Context) -> list[str]:
        known = at.ship.id in self._known
        words = [self._effect_words(effect, at.ruleset, known=known) for effect in self.effects(at.ship.id)]
        for key, (_, counter) in at.ruleset.counters.items():
            # One that stands at 0, where it began, would only be clutter.
            if (
                not counter.quiet
                and (counter.start != "0" or counters.value(at, key))
                and (shown := counters.shown(at, key))
            ):
                words += [shown[0]] if (known or not shown[1]) and shown[0].split()[-1] != "0/0" else []
        return words

    def scene_effects(self) -> list[str]:
        return [
            self._effect_words(effect, self._encounter.ruleset, known=True) for effect in self.effects(None)
        ]

    def _effect_words(self, effect: Effect, ruleset: Ruleset, *, known: bool) -> str:
        """The amounts of the table's rules are everyone's to know; those of any other, its readers'."""
        feature = effect.definition if known and effect.definition else ruleset.grantable.get(effect.feature)
        amounts = (
            [modifier_words(each, ruleset, once=effect.once) for each in feature.modifiers if not each.ban]
            if feature
            else []
        )
        left = effect.last_round and effect.last_round - max(1, self.round) + 1
        time = [] if not left else ["this round"] if left == 1 else [f"{left} rounds left"]
        name = effect.name + (f" on {self.name(effect.against)}" if effect.against else "")
        return f"{name} ({clip(', '.join(amounts[:2] + time), 90)})" if amounts or time else name

    def hull_share(self, ship: int, hull: int, maximum: int) -> float:
        return hull / maximum if ship in self._known else hull_band(hull, maximum)[1]

    def awaited(self) -> list[int]:
        return [ship.id for ship in awaited(self._encounter)]

    def question(self) -> Asked | None:
        for choice in self._encounter.choices:
            return Asked(
                choice.kind, choice.ship, choice.target, choice.feature if self.knows(choice.ship) else ""
            )
        return None

    def verdict(self) -> Verdict:
        return judge(self._encounter)

    def standing_sides(self) -> list[str]:
        return self._encounter.standing_sides

    def player_sides(self) -> set[str]:
        return player_sides(self._encounter)

    def own_ships(self) -> list[Ship]:
        """Those that the viewer owns or is aboard."""
        return [ship for ship in self._encounter.ships.values() if ship.aboard.includes(self.actor.user)]

    def aboard(self, ship: int) -> Aboard:
        return self._encounter.ship_or_lurker(ship).aboard

    def crosshairs(self, ship: int) -> list[int]:
        return self._encounter.ship_or_lurker(ship).crosshairs

    def players(self, ship: int) -> tuple[Crewmember, ...]:
        return self._encounter.ship_or_lurker(ship).aboard.players

    def tally(self, ship: int) -> Tally:
        return self._encounter.ship(ship).tally

    def is_aboard(self, ship: int) -> bool:
        return self._encounter.ship_or_lurker(ship).aboard.includes(self.actor.user)

    def context(self, id_: int) -> Context | None:
        """For working out the figures of a ship whose sheet this audience may read."""
        ship = self.known(id_)
        return Context(self._encounter, ship) if ship else None

    def ruleset(self, id_: int | None = None) -> Ruleset:
        """The table's rules, with the ship's own where they may be read."""
        ship = None if id_ is None else self.known(id_)
        return self._encounter.ruleset_for(ship) if ship else self._encounter.ruleset

    def marks(self, ship: int) -> list[Candidate]:
        return list(legal_moves.marks(self._encounter, self._encounter.ship(ship)))

    def gambits(self, id_: int) -> list[Candidate]:
        """Of an unread ship, those that every ship has."""
        if ship := self.known(id_):
            return list(legal_moves.gambits(self._encounter, ship))
        shared = (gambit for gambit in self._encounter.ruleset.gambits if not gambit.is_private)
        return [
            *(Candidate(each.name, Gambit(id_, each.name), each) for each in shared),
            Candidate(PASS, Gambit(id_, PASS)),
        ]

    def attackable(self, id_: int) -> list[int]:
        return [other.id for other in attackable(self._encounter, self._encounter.ship(id_))]

    def target_of(self, id_: int) -> int | None:
        """The one that its menus are aimed at, unless another is chosen."""
        target = next_target(self._encounter, self._encounter.ship(id_))
        return target.id if target else next(iter(self.attackable(id_)), None)

    def shots_left(self, ship: Ship, target: int | None) -> int:
        return shots_left(self._encounter, ship, self._encounter.ships.get(target or 0))

    def could_fire(self, id_: int, target: int) -> bool:
        """Of an unread ship, as far as anyone can tell."""
        if id_ in self._known:
            return self.preview(id_, Volley(id_, target)).refusal is None
        ship = self._encounter.ship(id_)
        ban = Context(self._encounter, ship).ban("firing")
        return ship.status == "fighting" and (ban is None or ban.secret_of is not None)

    def preview(self, ship: int, move: Move) -> Preview:
        """The chance is left out where it would give a figure away."""
        if ship not in self._known:
            return self._preview_from_outside(ship, move)
        try:
            planned = plan(self._encounter, move, self.actor)
        except Refusal as refusal:
            return Preview(str(refusal))
        if isinstance(planned, Shot):
            warning = "Its shields would take this as an ordinary hit" if planned.is_blocked else None
            chance = planned.chance() if self.knows(planned.target.id) else None
            use = planned.using
            return (
                Preview(None, chance, warning, use.cost, use.uses_left)
                if use
                else Preview(None, chance, warning)
            )
        use = (
            planned.use
            if isinstance(planned, ChosenGambit)
            else planned
            if isinstance(planned, Use)
            else None
        )
        return Preview(None, self._chance(use), use.warning(), use.cost, use.uses_left) if use else Preview()

    def _chance(self, use: Use) -> float | None:
        if (roll := use.roll()) is None or not all(self.knows(other.id) for other in roll.tells_of()):
            return None
        if roll.d20:
            roll.d20.modifiers = [each for each in roll.d20.modifiers if self.knows(each.secret_of)]
        return roll.chance()

    def _preview_from_outside(self, id_: int, move: Move) -> Preview:
        """A gambit is shown as locked only for what everyone can see. Anything else would show the sheet."""
        if not isinstance(move, Gambit):
            return Preview(f"Only its own side knows what {self.name(id_)} can do.")
        try:
            ship = move.pilots_ship(self._encounter, self.actor)
        except Refusal as refusal:
            return Preview(str(refusal))
        gambit = self._encounter.ruleset.features["gambit"].get(key_of(move.name))
        lock = (
            gambit
            and self.phase == "tactical"
            and costs.lock_on(at_the_helm(self._encounter, ship), gambit, only_public=True)
        )
        return Preview(lock.why if lock else None)


def _known_to(encounter: Encounter, side: str) -> set[int]:
    return {ship.id for ship in encounter.ships.values() if ship.side == side or side in ship.probed_by}
