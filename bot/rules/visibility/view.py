"""The one filter between an encounter and its audiences. It shows nothing unless told to."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules import legal_moves
from bot.rules.authority import player_sides, sides_of
from bot.rules.combat.attacks import shots_left
from bot.rules.combat.targets import attackable, next_target
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import AUTOMATIC, Actor, Encounter, Question
from bot.rules.features.context import THE_GM, Context
from bot.rules.features.effects import Effect
from bot.rules.legal_moves import Candidate
from bot.rules.packs.ruleset import Ruleset
from bot.rules.round.awaiting import awaited
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.doctrine import AIMED
from bot.rules.ships.ship import Ship, Tally
from bot.rules.victory import Verdict, judge
from bot.rules.visibility.events import Secret
from bot.rules.visibility.mission_view import MissionView, mission_view
from bot.rules.visibility.previews import Previews
from bot.rules.visibility.ship_view import ShipView, effect_label, hull_share


class Asked(NamedTuple):
    kind: Question
    ship: int
    about: int
    feature: str
    """Empty for an audience that cannot read the ship's sheet."""


class View:
    """Of the encounter as it stands. After a move, take a new one."""

    def __init__(
        self, encounter: Encounter, known: Iterable[int], actor: Actor = AUTOMATIC, *, gm: bool = False
    ):
        self._encounter = encounter
        self._known = set(encounter.ships if encounter.rules.enemy_stats == "open" else ()).union(known)
        self._seen: dict[int, ShipView] = {}
        previews = Previews(encounter, actor, self._known)
        self.preview, self.is_open = previews.of, previews.is_open
        self.actor = actor
        self.gm = gm
        self.phase, self.round, self.turn = encounter.phase, encounter.round, encounter.turn
        self.paused, self.rules, self.order = encounter.paused, encounter.rules, encounter.order
        self.obstacles, self.objectives = encounter.obstacles, encounter.objectives
        self.clocks = encounter.clocks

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
        return list(self._encounter.ships_and_lurkers if self.gm else self._encounter.ships.values())

    def name(self, id_: int) -> str:
        """Lurkers have no number until they are brought in, so the GM tells them apart by this."""
        if self.gm and id_ in self._encounter.lurkers:
            noun = "unseen" if id_ in self._encounter.waves else "lurker"
            return f"{self._encounter.lurkers[id_].name} ({noun} {-id_})"
        return self._encounter.participant(id_).name

    def names(self) -> list[tuple[str, int]]:
        return [(self.name(ship.id), ship.id) for ship in self._visible()]

    def sightings(self) -> list[ShipView]:
        """In initiative order."""
        return [
            self.sighting(ship.id) for ship in sorted(self._visible(), key=self._encounter.initiative_rank)
        ]

    def sighting(self, id_: int) -> ShipView:
        if (seen := self._seen.get(id_)) is None:
            encounter = self._encounter
            ship = encounter.ship_or_lurker(id_) if self.gm else encounter.ship(id_)
            seen = self._seen[id_] = ShipView(encounter, ship, self.name(id_), known=id_ in self._known)
        return seen

    def effects(self, id_: int | None) -> list[Effect]:
        """A ship's, or with None the scene's."""
        effects = self._encounter.effects if id_ is None else self._encounter.ship_or_lurker(id_).effects
        return (
            effects
            if (THE_GM if id_ is None else id_) in self._known
            else [effect for effect in effects if not effect.private]
        )

    def scene_effects(self) -> list[str]:
        encounter = self._encounter
        return [
            effect_label(encounter, encounter.ruleset, effect, known=True) for effect in self.effects(None)
        ]

    def hull_share(self, ship: int, hull: int, maximum: int) -> float:
        return hull_share(hull, maximum, known=ship in self._known)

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

    def mission(self) -> MissionView:
        return mission_view(self._encounter)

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

    def doctrine(self, id_: int) -> str | None:
        """For the GM alone, and None for the usual one."""
        if not self.gm or (ship := self._encounter.ship_or_lurker(id_)).doctrine == "pair off":
            return None
        picked = ship.tactics and self._encounter.ships.get(ship.tactics.target or 0)
        target = picked.name if picked else ship.doctrine_target
        return f"{ship.doctrine} ({target})" if target and ship.doctrine in AIMED else ship.doctrine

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
        return list(legal_moves.shared_gambits(self._encounter.ruleset, id_))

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


def _known_to(encounter: Encounter, side: str) -> set[int]:
    return {ship.id for ship in encounter.ships.values() if ship.side == side or side in ship.probed_by}
