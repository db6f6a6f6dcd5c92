"""Players taking, changing and leaving their places aboard, and the crew whom a sheet lists."""

from collections.abc import Sequence

from bot.imports.faults import explained
from bot.rules.authority import player_sides, sides_of
from bot.rules.missions.boarding import party_of
from bot.rules.names import fold
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character, Crewmember, place_of, whole_crew
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import Seat
from bot.store import characters, requests
from bot.store.characters import SavedCharacter
from bot.store.database import Statement
from bot.tables.campaigns import members
from bot.tables.ships import access, crew_changes, editing, lookup, seating
from bot.tables.ships.characters import Amendment
from bot.tables.ships.crew_changes import SeatChange
from bot.tables.ships.editing import Changed
from bot.tables.ships.found import FoundShip
from bot.tables.ships.seating import Details, Players
from bot.tables.table import Caller
from bot.tables.tables import Tables
from bot.tables.wishes import ConsentNeeded, SeatWish


def crew_of(found_ship: FoundShip) -> Players:
    return found_ship.aboard.crew(found_ship.sheet.complement)


async def _commit(
    tables: Tables,
    caller: Caller,
    seat: SeatChange,
    *,
    with_figures: bool = False,
    also: Sequence[Statement] = (),
) -> Changed:
    character = None
    if (member := seat.member) and (with_figures or member.character is None):
        id_, campaign = member.character, seat.ship.campaign
        # Whoever takes over an imported character goes on with its part in the recap.
        is_taken_over = id_ is None and fold(member.place) == fold(member.name)
        if (
            campaign
            and is_taken_over
            and (id_ := await characters.unclaimed(tables.database, campaign.id, member.place))
        ):
            also = [*also, characters.hand_over(id_, seat.user)]
        id_ = id_ or tables.database.new_id("characters")
        character = SavedCharacter(id=id_, guild=caller.guild, user=seat.user, figures=member.figures)
        seat = seat._replace(member=member.model_copy(update={"character": id_}))
    here, elsewhere = await crew_changes.commit(tables, caller, seat=seat, character=character, also=also)
    found_ship = await lookup.as_it_fights(
        tables, caller, await lookup.at(tables, caller, seat.ship.reference)
    )
    return Changed(found_ship, here, elsewhere=elsewhere)


async def _require_own_side(tables: Tables, caller: Caller, found_ship: FoundShip) -> None:
    """A seat shows its side's figures, so nobody may sit on two sides or on the GM's."""
    for table, ship in await access.fights_crewed(tables, caller, found_ship):
        sides = sides_of(table.encounter, caller.user) or player_sides(table.encounter)
        if ship.side not in sides and not table.allows(Act.SEE_ALL, caller.user):
            raise Refusal(
                f"{found_ship.name} is fielded against you, with {ship.side}. "
                "Join a ship of your own side, or ask the GM to move it there with /gm side."
            )


async def planned_seat(
    tables: Tables, caller: Caller, found_ship: FoundShip, *, seat: Seat, known_as: str, details: Details
) -> Crewmember:
    """Where the caller would sit, and as whom."""
    own = await characters.own(tables.database, caller.guild, caller.user)
    with explained():
        return seating.seated(
            found_ship.as_ship(), user=caller.user, seat=seat, known_as=known_as, details=details, own=own
        )


async def _is_open_to_newcomer(tables: Tables, caller: Caller, found_ship: FoundShip) -> bool:
    """During set-up, in the fight's own channel."""
    if found_ship.table is None or not found_ship.fights_here or found_ship.is_private:
        return False
    return await members.may_walk_in(tables, caller, found_ship.table, found_ship.campaign)


async def join(
    tables: Tables,
    caller: Caller,
    seen: FoundShip,
    *,
    seat: Seat,
    known_as: str,
    details: Details,
    granted: int | None = None,
) -> Changed:
    """Someone who is aboard already changes seats. `granted` is their request, once it is accepted."""
    async with editing.holding(tables, caller, seen) as found_ship:
        if found_ship.here and found_ship.here.lurking:
            raise Refusal(
                f"{found_ship.name} is lurking, and takes no players. Bring it in first, with /gm reveal."
            )
        if not found_ship.aboard.includes(caller.user) and not found_ship.allows(Act.KEEP):
            await _require_own_side(tables, caller, found_ship)
        must_ask = not (
            granted or found_ship.allows(Act.SIT) or await _is_open_to_newcomer(tables, caller, found_ship)
        )
        if must_ask and not found_ship.fights_here:
            # A refusal over a name or the helm would tell of its crew.
            await access.require_readable(tables, caller, found_ship)
        member = await planned_seat(tables, caller, found_ship, seat=seat, known_as=known_as, details=details)
        await _require_unspent(tables, caller, found_ship, member)
        if must_ask:
            raise _request(found_ship, member, known_as, details)
        return await _commit(
            tables,
            caller,
            SeatChange(found_ship, caller.user, member),
            with_figures=True,
            also=requests.drop_if_any(granted),
        )


async def _require_unspent(tables: Tables, caller: Caller, found_ship: FoundShip, wanted: Crewmember) -> None:
    """A round's actions are counted by the place, so another place would give a second one."""
    if "crew" not in found_ship.roles:
        return
    for table, ship in await access.fights_crewed(tables, caller, found_ship):
        spent = {*ship.this_round.acted, *ship.this_round.bonus_acted, *ship.this_round.reacted} - {
            wanted.place
        }
        for member in ship.crew:
            if member.user == caller.user and member.place in spent:
                if member in party_of(table.encounter, ship):
                    raise Refusal(f"{member.name} is with the boarders. Change seats once they are back.")
                raise Refusal(f"{member.name} has acted this round. Change seats when the next one begins.")


def _request(found_ship: FoundShip, member: Crewmember, known_as: str, details: Details) -> ConsentNeeded:
    table, here, saved = found_ship.table, found_ship.here, found_ship.saved
    is_saved = saved is not None and found_ship.home is not None
    wish = SeatWish(
        saved=found_ship.home if is_saved else None,
        fielded=(table.id, here.id, here.name) if table and here and not is_saved else None,
        seat=member.seat,
        known_as=known_as,
        details=dict(details),
    )
    owner = saved.owner if saved else found_ship.aboard.owner
    gms = table.party.gms if table and found_ship.fights_here else ()
    figures = f"{member.name}, proficiency {member.proficiency:+}"
    words = f"be {found_ship.name}'s {member.seat} ({figures})"
    return ConsentNeeded(wish, words, [*([owner] if owner else []), *gms])


def _player(found_ship: FoundShip, user: int, act: Act) -> Crewmember:
    """As they are by now, for someone who may do this to them."""
    member = next((member for member in found_ship.aboard.players if member.user == user), None)
    if member is None:
        raise Refusal(f"That player is no longer aboard {found_ship.name}.")
    theirs: set[Role] = {"player"} if user == found_ship.finder else set()
    act.require(found_ship.roles | theirs, member=member.name, ship=found_ship.name)
    return member


async def amend(
    tables: Tables, caller: Caller, seen: FoundShip, member: Crewmember, change: Amendment
) -> Changed:
    """A player's figures are kept in their own record, and anyone else's on the sheet."""

    def on_sheet(sheet: Sheet) -> Sheet:
        crew = {place_of(listed): listed for listed in sheet.complement}
        if member.place not in crew:
            raise Refusal(f"{member.name} is no longer aboard {seen.name}.")
        amended = change(crew[member.place])
        _require_free_name(seen, member, amended.name)
        place = "" if amended.name == member.place else member.place
        crew[member.place] = amended.model_copy(update={"place": place})
        return sheet.revised(crew=tuple(crew.values()))

    if member.user is None:
        return await editing.edit(tables, caller, seen, on_sheet)
    async with editing.holding(tables, caller, seen) as found_ship:
        player = _player(found_ship, member.user, Act.AMEND)
        with explained():
            player = player.with_figures(change(player.figures))
        _require_free_name(found_ship, member, player.name)
        return await _commit(tables, caller, SeatChange(found_ship, member.user, player), with_figures=True)


def _require_free_name(found_ship: FoundShip, member: Crewmember, name: str) -> None:
    if fold(name) != fold(member.name):
        seating.require_unique(name, (other.name for other in crew_of(found_ship)))


async def set_away(tables: Tables, caller: Caller, seen: FoundShip, user: int, *, away: bool) -> Changed:
    async with editing.holding(tables, caller, seen) as found_ship:
        player = _player(found_ship, user, Act.UNSEAT).model_copy(update={"away": away})
        return await _commit(tables, caller, SeatChange(found_ship, user, player))


async def remove(tables: Tables, caller: Caller, seen: FoundShip, member: Crewmember) -> Changed:
    def off_sheet(sheet: Sheet) -> Sheet:
        if member.seat == "pilot":
            raise Refusal(
                "A ship always has a pilot. Change this one with /crew set, or take the seat with /crew join."
            )
        return sheet.revised(crew=tuple(each for each in sheet.complement if place_of(each) != member.place))

    if member.user is None:
        return await editing.edit(tables, caller, seen, off_sheet)
    async with editing.holding(tables, caller, seen) as found_ship:
        _player(found_ship, member.user, Act.UNSEAT)
        return await _commit(tables, caller, SeatChange(found_ship, member.user, None))


async def enlist(tables: Tables, caller: Caller, seen: FoundShip, member: Character) -> Changed:
    """A crewmember with no player. A pilot replaces the one listed, in the same place."""

    # Judged only once the caller is known to be an editor, or a refusal would tell of a closed sheet's crew.
    def add(sheet: Sheet) -> Sheet:
        crew = whole_crew(sheet.complement, seen.aboard.players)
        place = ""
        if member.seat == "pilot":
            if crew[0].user is not None:
                raise Refusal(f"{crew[0].name} is at {seen.name}'s helm. Have them /crew leave first.")
            place = crew[0].place
        else:
            seating.require_room(crew)
            if any(fold(other.place) == fold(member.name) for other in crew):
                place = seating.free_place(crew, member.seat)
        seating.require_unique(member.name, (other.name for other in (*crew, *sheet.complement)))
        kept = (other for other in sheet.complement if not (other.seat == member.seat == "pilot"))
        return sheet.revised(crew=(*kept, member.model_copy(update={"place": place})))

    return await editing.edit(tables, caller, seen, add)
