"""Which character takes which place, when a player comes aboard or changes seats. No I/O."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import MAX_CREW, Character, Crewmember, whole_crew
from bot.rules.ships.ship import Ship
from bot.rules.terms import Seat
from bot.store.characters import SavedCharacter

MAX_CHARACTERS = 50

Players = tuple[Crewmember, ...]
Details = Mapping[str, object]
"""Fields of a character, as they were typed."""


def require_room(crew: Players) -> None:
    if len(crew) >= MAX_CREW:
        raise Refusal(f"A ship holds {MAX_CREW} crew. Make room with /crew remove.")


def require_unique(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise Refusal(f"Someone aboard is called {name} already. Give another name.")


def free_place(crew: Players, seat: Seat) -> str:
    taken = {fold(name) for member in crew for name in (member.place, member.name)}
    places = (seat.title() if number == 1 else f"{seat.title()} {number}" for number in count(1))
    return next(place for place in places if fold(place) not in taken)


def is_named(member: Character) -> bool:
    """Someone whom the sheet names, and not only a seat such as Gunner 2."""
    return not re.fullmatch(rf"{member.seat}( \d+)?", fold(member.name))


def _character(
    own: Sequence[SavedCharacter], before: Crewmember | None, name: str | None, crew: Players, seat: Seat
) -> SavedCharacter | None:
    """The one named, else the one aboard, else the one last used. None calls for a new one."""
    aboard = [character for character in own if before and character.id == before.character]
    listed = {fold(member.name): member.seat for member in crew if member.user is None}
    if name is None:
        # One whom the sheet lists in another seat stays there.
        usable = (each for each in (*aboard, *own) if listed.get(fold(each.figures.name), seat) == seat)
        return next(usable, None)
    named = next((each for each in (*aboard, *own) if fold(each.figures.name) == name), None)
    return named or (aboard[0] if aboard and name not in listed else None)


def seated(
    ship: Ship,
    *,
    user: int,
    seat: Seat,
    known_as: str,
    details: Details,
    own: Sequence[SavedCharacter],
) -> Crewmember:
    """It takes over a free place of that seat, or adds one. A new character has no id yet."""
    sheet, players = ship.sheet, ship.aboard.players
    before = next((member for member in players if member.user == user), None)
    crew = whole_crew(sheet.complement, tuple(member for member in players if member is not before))
    if seat == "pilot" and crew[0].user is not None:
        raise Refusal(
            f"{crew[0].name} is at {ship.name}'s helm. Take another seat, or have them /crew leave."
        )
    typed = fold(str(details["name"])) if "name" in details else None
    character = _character(own, before, typed, crew, seat)
    if character is None and len(own) >= MAX_CHARACTERS:
        raise Refusal(
            f"You have {MAX_CHARACTERS} characters here. Join as one of them, and rename it with /crew set."
        )
    name = typed or fold(character.figures.name if character else known_as)
    place = min(
        (member for member in crew if member.seat == seat and member.user is None),
        key=lambda member: (
            fold(member.name) != name,
            before is None or member.place != before.place,
            character is not None and is_named(member),
        ),
        default=None,
    )
    if place is None:
        require_room(crew)
    if character:
        figures = dict(character.figures)
    elif place:
        figures = dict(place.figures) | ({} if is_named(place) else {"name": known_as})
    else:
        figures = {"name": known_as, "proficiency": sheet.proficiency}
    kept = before.place if before and before.seat == seat else None
    member = Crewmember.model_validate(
        {
            **figures,
            **details,
            "seat": seat,
            "place": place.place if place else kept or free_place(crew, seat),
            "user": user,
            "character": character and character.id,
        }
    )
    require_unique(member.name, (other.name for other in crew if other is not place))
    return member


def with_player(players: Players, member: Crewmember) -> Players:
    """In their old position, if they were aboard."""
    return tuple({player.user: player for player in (*players, member)}.values())
