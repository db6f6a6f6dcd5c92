"""A channel's encounter with the people around it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.autopilot.decisions import must_wait
from bot.rules import snapshot
from bot.rules.authority import roles_of
from bot.rules.encounter import Actor, Encounter
from bot.rules.orders.order import PlayerOrders
from bot.rules.packs.pack import Features
from bot.rules.permissions import Act, Role
from bot.rules.round.awaiting import awaited
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.table_rules import Switch, TableRules
from bot.rules.visibility.view import View
from bot.store.packs import Chosen

MAX_REMIND_HOURS = 720


@dataclass(frozen=True, slots=True)
class Caller:
    """Who asked for something, where and when."""

    guild: int
    channel: int
    user: int
    key: str
    """The same for a request that arrives twice, which then acts once."""
    at: float
    parent: int | None = None
    """The channel that this one is a thread of."""


class TableSettings(TableRules):
    autopilot: Switch = "off"
    pings: Switch = "on"
    pictures: Switch = "on"
    remind: Annotated[int, Field(ge=0, le=MAX_REMIND_HOURS)] = 0
    deadline: Annotated[int, Field(ge=0, le=MAX_REMIND_HOURS)] = 0
    """Each in hours since the last move; 0 is never."""
    packs: tuple[Chosen, ...] = ()


class Party(BaseModel):
    """What lives outside the snapshots, and so outlasts an undo."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    gms: tuple[int, ...]
    settings: TableSettings = TableSettings()
    briefing: str = ""
    note: str = ""
    """The GM's, for the summary."""
    aboard: dict[int, Aboard] = {}
    """While the encounter runs, a saved ship's seats and each player's figures are read anew from their own
    records. What is stored of them here is who took part, for its history."""
    versions: dict[int, int] = {}
    """For each ship that will take its condition home, the version of the one that it came with."""
    outdated: tuple[int, ...] = ()
    """Ships whose condition had changed elsewhere when the encounter ended."""
    replaced: dict[int, Condition] = {}
    """The condition that each saved ship had before the end, for an undo to give back."""
    visitors: tuple[int, ...] = ()
    """Everyone who has made a step, so that their data can be found."""
    turned_away: tuple[int, ...] = ()
    """Those whose seat or ship was taken out by someone else. Even during set-up, they ask to come back."""
    tracker: int | None = None
    warned: tuple[str, ...] = ()
    """Missing permissions that the GM has been told of."""
    reminded_at: float = 0
    reminded_of: float = 0
    """When the wait began that the reminder was for, as a move can be made while it is sent."""
    waiting_since: float = 0
    waiting_as_of: float = 0
    """When the wait began, if not with the last move. It holds while the move of that time is the last."""
    orders: tuple[PlayerOrders, ...] = ()
    campaign: int | None = None
    kept: dict[int, int] = {}
    """For each ship that was kept or given away from this encounter, the saved one that it became."""
    first_ids: dict[int, int] = {}
    """A ship's id as a lurker or in a wave, by which `kept` knows it, as an undo can give it another."""
    released: tuple[int, ...] = ()
    """Those saved ships that take no more wounds from here, as an end has been undone since."""
    host: int | None = None
    """The campaign that has lent its channel to this encounter, which is no part of it."""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def keeping(self, ship: int, saved: int) -> Self:
        released = tuple(each for each in self.released if each != saved)
        return self.but(kept=self.kept | {self.first_ids.get(ship, ship): saved}, released=released)

    def kept_as(self, ship: int) -> int | None:
        return self.kept.get(self.first_ids.get(ship, ship))

    def kept_home(self, ship: int) -> int | None:
        """The saved ship that it was kept as, while that still takes its wounds."""
        return None if (saved := self.kept_as(ship)) in self.released else saved

    def releasing_kept(self) -> Self:
        return self.but(released=tuple(self.kept.values()))

    def turning_away(self, users: set[int]) -> Self:
        new = users.difference(self.turned_away)
        return self.but(turned_away=(*self.turned_away, *sorted(new))) if new else self

    @property
    def crews(self) -> dict[int, Aboard]:
        """Who is aboard, and which of them are GMs."""
        return {
            id_: Aboard(aboard.owner, aboard.players, gms) if (gms := self._gms_among(aboard)) else aboard
            for id_, aboard in self.aboard.items()
        }

    def _gms_among(self, aboard: Aboard) -> tuple[int, ...]:
        return tuple(filter(aboard.includes, self.gms)) if aboard.has_player else ()

    @property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


@dataclass(frozen=True, slots=True)
class Table:
    """Never changed in place: a step makes a new one, which replaces this one only once it is on disk."""

    id: int
    guild: int
    channel: int
    name: str
    party: Party
    encounter: Encounter
    snapshot: bytes
    sheets: dict[str, Sheet]
    packs: tuple[Features, ...] = ()
    """The versions that its settings name."""
    head: int = -1
    """The number of the newest step, undone or not."""
    beat: int = 0
    """That of the newest public step that stands."""
    beats: int = 0
    """How many public steps there have been, undone or not."""
    moved_at: float = 0
    keys: tuple[str, ...] = ()
    """Of the newest steps."""

    @property
    def is_over(self) -> bool:
        return self.encounter.phase == "ended"

    @property
    def is_flown(self) -> bool:
        """The autopilot plays the ships that have no player, in this round at least."""
        return self.party.settings.autopilot == "on" or self.encounter.auto_round == self.encounter.round

    @property
    def is_between_fights(self) -> bool:
        return self.encounter.phase == "between"

    @property
    def is_draft(self) -> bool:
        """A GM's fight in preparation. Its channel is the negative of its id, which no real one is."""
        return self.channel < 0

    def actor(self, user: int) -> Actor:
        return Actor(user, gm=user in self.party.gms)

    def roles(self, user: int, *, manages: bool = False) -> set[Role]:
        """`manages` says whether they can manage the channel."""
        roles = roles_of(self.actor(user))
        return roles | {"manager"} if manages else roles

    def allows(self, act: Act, user: int) -> bool:
        return act.allows(self.roles(user))

    def is_open_to(self, user: int) -> bool:
        """Whether they may bring a ship or take a free seat without asking."""
        return self.encounter.phase == "setup" and user not in self.party.turned_away

    def view(self, user: int) -> View:
        return View.of(self.encounter, self.actor(user))

    def public(self) -> View:
        return View.public(self.encounter)

    def restored(self, saved: bytes) -> Encounter:
        return snapshot.load(saved, self.sheets, self.party.crews, self.party.settings, self.packs)

    def copy_to_play(self) -> Encounter:
        """Its ships keep their compiled features, which are made again only if their holders change."""
        copy = self.restored(self.snapshot)
        # Effects never change, and the very same ones are far quicker to compare than equal ones.
        copy.effects = self.encounter.effects[:]
        for id_, ship in copy.ships.items():
            original = self.encounter.ships[id_]
            ship.loadout, ship.effects = original.loadout, original.effects[:]
        return copy

    def awaited(self) -> list[int]:
        """The ships that wait for a person. The autopilot needs no telling when a player has gone first."""
        encounter, flying = self.encounter, self.is_flown
        return [
            ship.id
            for ship in awaited(encounter)
            if not flying or ship.aboard.has_player or not must_wait(encounter, ship)
        ]

    def deciders(self, id_: int) -> list[int]:
        """The people whose decision this awaited ship needs."""
        encounter, ship = self.encounter, self.encounter.ships[id_]
        if not ship.aboard.has_player:
            return list(self.party.gms)
        if encounter.choices:
            members = [member for member in ship.crew if member.place == encounter.choices[0].place]
        else:
            members = ship.idle_crew if encounter.phase == "turns" else [ship.pilot]
        return _present(members) or _present(ship.crew) or _owner(ship) or list(self.party.gms)

    def awaited_people(self) -> list[int]:
        if self.encounter.paused:
            return list(self.party.gms)
        return list(dict.fromkeys(user for ship in self.awaited() for user in self.deciders(ship)))


def _present(members: Iterable[Crewmember]) -> list[int]:
    return [member.user for member in members if member.user is not None and not member.away]


def _owner(ship: Ship) -> list[int]:
    """An owner who has a seat is counted by that, which may say that they are away."""
    owner = ship.aboard.owner
    return [] if owner is None or any(member.user == owner for member in ship.aboard.players) else [owner]
