"""Who is aboard: the sheet's crew, and the players who have taken their places."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bot.rules.names import key_of
from bot.rules.permissions import Role
from bot.rules.ships.skills import Personal
from bot.rules.terms import Seat, Training
from bot.rules.text import Name

MAX_CREW = 60
MAX_LEARNED = 40

ReactionSetting = Literal["auto", "ask", "off"]
ReactionKey = Annotated[Name, AfterValidator(key_of)]

Proficiency = Annotated[int, Field(ge=0, le=12)]


class Character(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    seat: Seat
    proficiency: Proficiency = 2
    rank: Annotated[int, Field(ge=0, le=30)] = 1
    piloting: Training = "none"
    modifiers: dict[Personal, Annotated[int, Field(ge=-10, le=30)]] = {}
    """Their own modifiers, for rolling in place of the ship, and for the features that ask for one."""
    rerolls: Annotated[int, Field(ge=0, le=20)] = 0
    features: Annotated[tuple[Name, ...], Field(max_length=MAX_LEARNED)] = ()
    """The names of what they have learned."""
    reactions: Annotated[dict[ReactionKey, ReactionSetting], Field(max_length=MAX_LEARNED)] = {}
    """Those that are not left to happen by themselves."""
    place: str = ""
    """What an encounter knows a listed crewmember by, where that is no longer their name. Neither a new
    name nor a player who takes the place over then gives a second action. It is no part of a ship file."""

    @property
    def asks(self) -> bool:
        """Before some reaction is used."""
        return "ask" in self.reactions.values()

    @property
    def bonus(self) -> int:
        """Proficiency counts only with a deployment rank."""
        return self.proficiency if self.rank else 0


class Crewmember(Character):
    """A crewmember in their place aboard, and the player behind them, if any."""

    place: Name
    user: int | None = None
    away: bool = False
    character: int | None = None
    """The id of the player's own record, which these figures are read from."""

    @property
    def is_played(self) -> bool:
        return self.user is not None and not self.away

    @property
    def identity(self) -> str:
        """What their own rerolls and uses are counted under, which a change of seats must not renew."""
        return f"character {self.character}" if self.character else self.place

    @property
    def figures(self) -> Character:
        """What goes with them from seat to seat."""
        return Character(**{key: getattr(self, key) for key in Character.model_fields if key != "place"})

    def with_figures(self, character: Character) -> "Crewmember":
        return self.model_copy(update=dict(character) | {"seat": self.seat, "place": self.place})


def place_of(listed: Character) -> str:
    return listed.place or listed.name


def _in_place(listed: Character) -> Crewmember:
    """Its figures were checked with the sheet, and checking a large crew's again would take a while."""
    figures: dict[str, Any] = dict(listed, place=place_of(listed))
    return Crewmember.model_construct(**figures)


def whole_crew(listed: tuple[Character, ...], players: tuple[Crewmember, ...]) -> tuple[Crewmember, ...]:
    """The whole crew, pilot first."""
    places = {place_of(member): _in_place(member) for member in listed}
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
    gms: Annotated[tuple[int, ...], Field(exclude=True)] = ()
    """Those of its people who are GMs of the encounter."""
    _listed: Annotated[tuple[Character, ...], Field(exclude=True)] = field(default=(), compare=False)
    _crew: Annotated[tuple[Crewmember, ...], Field(exclude=True)] = field(default=(), compare=False)

    @property
    def has_player(self) -> bool:
        return self.owner is not None or bool(self.players)

    @property
    def people(self) -> set[int]:
        users = (self.owner, *(member.user for member in self.players))
        return {user for user in users if user is not None}

    @property
    def has_player_besides_gms(self) -> bool:
        return not self.people.issubset(self.gms) if self.gms else self.has_player

    def roles(self, user: int | None) -> set[Role]:
        roles: set[Role] = set()
        if user is not None:
            if user == self.owner:
                roles.add("owner")
            if any(member.user == user for member in self.players):
                roles.add("crew")
        return roles

    def includes(self, user: int | None) -> bool:
        return user is not None and (
            user == self.owner or any(member.user == user for member in self.players)
        )

    def crew(self, listed: tuple[Character, ...]) -> tuple[Crewmember, ...]:
        # Every roll asks for the crew, and it changes only with the sheet.
        if listed is not self._listed:
            self._listed, self._crew = listed, whole_crew(listed, self.players)
        return self._crew
