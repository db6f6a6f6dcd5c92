"""Who is aboard: the sheet's crew, and the players who have taken their places."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from bot.rules.ships.skills import StandIn
from bot.rules.terms import Seat, Training
from bot.rules.text import Name

MAX_CREW = 60

Proficiency = Annotated[int, Field(ge=0, le=12)]


class Character(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    seat: Seat
    proficiency: Proficiency = 2
    rank: Annotated[int, Field(ge=0, le=30)] = 1
    piloting: Training = "none"
    modifiers: dict[StandIn, Annotated[int, Field(ge=-10, le=30)]] = {}
    """Their own modifiers, for rolling in place of the ship."""
    rerolls: Annotated[int, Field(ge=0, le=20)] = 0

    @property
    def bonus(self) -> int:
        """Proficiency counts only with a deployment rank."""
        return self.proficiency if self.rank else 0


class Crewmember(Character):
    """A crewmember in their place aboard, and the player behind them, if any."""

    place: Name
    """Stays the same when a player takes it over or leaves, so neither gives a second action."""
    user: int | None = None
    away: bool = False

    @property
    def is_played(self) -> bool:
        return self.user is not None and not self.away


def whole_crew(listed: tuple[Character, ...], players: tuple[Crewmember, ...]) -> tuple[Crewmember, ...]:
    """The whole crew, pilot first."""
    places = {member.name: Crewmember(place=member.name, **dict(member)) for member in listed}
    helm = next(place for place, member in places.items() if member.seat == "pilot")
    for player in players:
        # An edit can rename the helm under a seated player; there is still exactly one pilot.
        place = (
            helm if player.seat == "pilot" else f"{helm} (relief)" if player.place == helm else player.place
        )
        places[place] = player.model_copy(update={"place": place})
    return tuple(sorted(places.values(), key=lambda member: member.seat != "pilot"))


@dataclass(slots=True)
class Aboard:
    """A ship's people. It is no part of a snapshot, so that an undo unseats nobody."""

    owner: int | None = None
    """A player who owns the ship. A GM's ships have none."""
    players: tuple[Crewmember, ...] = ()
    _listed: Annotated[tuple[Character, ...], Field(exclude=True)] = field(default=(), compare=False)
    _crew: Annotated[tuple[Crewmember, ...], Field(exclude=True)] = field(default=(), compare=False)

    @property
    def has_player(self) -> bool:
        return self.owner is not None or bool(self.players)

    def includes(self, user: int | None) -> bool:
        return user is not None and (
            user == self.owner or any(member.user == user for member in self.players)
        )

    def crew(self, listed: tuple[Character, ...]) -> tuple[Crewmember, ...]:
        # Every roll asks for the crew, and it changes only with the sheet.
        if listed is not self._listed:
            self._listed, self._crew = listed, whole_crew(listed, self.players)
        return self._crew
