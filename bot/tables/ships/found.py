"""A ship as someone found it, and what they are to it."""

from dataclasses import dataclass, field
from typing import Literal

from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.packs.pack import Features
from bot.rules.permissions import Act, Role
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard, Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.store.ships import SavedShip
from bot.tables.campaigns.campaign import Campaign
from bot.tables.ships.sources import is_itself, saved_id
from bot.tables.table import Table

Where = Literal["fielded", "saved", "stock"]

Reference = tuple[Where, int]
"""A ship's id in this channel's encounter, its id in the server, or a stock ship's id."""


@dataclass(frozen=True, slots=True)
class FoundShip:
    """A ship as it was found: saved in the server, fielded in this channel, both, or neither (stock)."""

    reference: Reference
    name: str
    sheet: Sheet
    source: str
    finder: int
    """The user who looked it up."""
    aboard: Aboard = field(default_factory=Aboard)
    condition: Condition = field(default_factory=Condition)
    saved: SavedShip | None = None
    table: Table | None = None
    """The encounter that is running in this channel, whether or not the ship is in it."""
    fielded: tuple[Ship, ...] = ()
    """More than one where a GM has copies of it here."""
    packs: tuple[Features, ...] = ()
    """Those in force in this channel."""
    campaign: Campaign | None = None
    """The one that the saved ship is in."""

    @property
    def here(self) -> Ship | None:
        """The very ship in this channel's encounter."""
        return self.fielded[0] if self.reference[0] == "fielded" else None

    @property
    def fights_here(self) -> bool:
        """It is this channel's ship, or a saved one that is in this channel's encounter itself."""
        table = self.table
        return table is not None and (bool(self.here) or any(is_itself(table, ship) for ship in self.fielded))

    @property
    def home(self) -> int | None:
        """The id of the saved ship, deleted or not, whose seats it has. A copy has its own."""
        if self.table and self.here:
            return saved_id(self.here) if is_itself(self.table, self.here) else None
        return self.saved.id if self.saved else None

    @property
    def is_private(self) -> bool:
        return self.saved is not None and self.saved.private

    @property
    def roles(self) -> set[Role]:
        """The finder's. A GM who has only copies of a saved ship is nothing to that ship."""
        return self._roles_of(self.finder)

    def _roles_of(self, user: int) -> set[Role]:
        roles = self.aboard.roles(user)
        if self.saved and self.saved.owner == user:
            roles.add("owner")
        if self.table and self.fights_here:
            return roles | self.table.roles(user)
        return roles | self.campaign.roles(user) if self.campaign else roles

    def allows(self, act: Act) -> bool:
        return act.allows(self.roles)

    def is_run_by(self, user: int) -> bool:
        return Act.EDIT.allows(self._roles_of(user))

    @property
    def own_member(self) -> Crewmember | None:
        """The finder's place aboard."""
        return next((member for member in self.as_ship().crew if member.user == self.finder), None)

    @property
    def is_open_to_rolls(self) -> bool:
        """Whether the finder may roll for it. A stock ship is anyone's."""
        return self.reference[0] == "stock" or self.allows(Act.ACT)

    def as_ship(self, id_: int = 1) -> Ship:
        """For the rules to roll with outside any encounter."""
        ship = Ship(id_, self.name, self.sheet, aboard=self.aboard)
        ship.take_on(self.condition, between_fights=True)
        return ship

    def context(self) -> Context:
        """For working out its figures, once the finder is known to be allowed to read them."""
        if self.table and self.here:
            return Context(self.table.encounter, self.here)
        return Context(Encounter(packs=self.packs), self.as_ship())
