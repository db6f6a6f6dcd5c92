"""Reading what people type into an option."""

from collections.abc import Iterable

import discord

from bot.imports.documents import FileKind
from bot.rules import authority
from bot.rules.features.context import Context
from bot.rules.names import key_of, matches, pick, pick_word
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import When
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.rolls import checks
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.text import MAX_NAME, MAX_NOTE, one_line
from bot.rules.visibility.view import View
from bot.store.database import DamagedRecord
from bot.tables.packs.secrets import known_rules
from bot.tables.ships import access, crews, lookup
from bot.tables.ships.found import FoundShip
from bot.tables.table import Table
from bot.ui.interaction import Request
from bot.ui.reply import UNREACHED

_CHOSEN = ("chosen", "on a shot")


def filled(**options: object) -> dict[str, object]:
    """Those that the user gave."""
    return {key: value for key, value in options.items() if value is not None}


def name(text: str) -> str:
    tidy = one_line(text)
    if not 0 < len(tidy) <= MAX_NAME:
        raise Refusal(f"A name has 1 to {MAX_NAME} characters, and that one has {len(tidy)}.")
    return tidy


def note(text: str) -> str:
    if len(text) > MAX_NOTE:
        raise Refusal(f"A label or note has at most {MAX_NOTE:,} characters, and that one has {len(text):,}.")
    return one_line(text)


def dc(text: str | None) -> int | None:
    return None if text is None else checks.dc_called(text)


def participants(view: View) -> list[tuple[str, int]]:
    return [*view.names(), *((obstacle.name, obstacle.id) for obstacle in view.obstacles.values())]


def participant(view: View, text: str) -> int:
    """One that is still in the fight, if that settles it: 'Cutter' is the last Cutter flying."""
    everyone = participants(view)
    gone = {ship.id for ship in view.sightings() if ship.status not in PRESENT}
    found = [entry for entry in matches(text, everyone) if entry[1] not in gone]
    return found[0][1] if len(found) == 1 else pick(text, everyone, "ship")


def ship(table: Table, user: int, text: str | None) -> int:
    """A ship in the encounter: the one named, else the user's own."""
    if text is not None:
        return pick(text, table.view(user).names(), "ship")
    if own := lookup.own_ship_here(table, user):
        return own
    if table.is_between_fights:
        raise Refusal("You are aboard no ship of this campaign. Name one, or /campaign join yours.")
    if not table.allows(Act.RUN, user):
        raise Refusal("You are not aboard a ship in this encounter. Take a seat with /crew join.")
    authority.require_play(table.encounter)
    raise Refusal("No ship is awaited just now, so name one with the ship option.")


def own_ship(table: Table, user: int, text: str | None) -> Ship:
    """Checked before a weapon or crewmember is looked up, or the nearest names would list an enemy's."""
    return authority.own_ship(table.encounter, ship(table, user, text), table.actor(user))


def feature(at: Context, text: str, *whens: When, also: Iterable[str] = ()) -> str:
    """The name of a feature that the ship or its crew have."""
    names = [each.name for when in whens for each in at.held(when) if each.kind != "gambit"]
    gambit = at.ruleset.features["gambit"].get(key_of(text))
    if not matches(text, ((name, name) for name in (*names, *also))):
        if gambit:
            return gambit.name
        _refuse_known(at, text)
    return pick_word(text, (*names, *also), "action" if also else "feature")


def _refuse_known(at: Context, text: str) -> None:
    """Says why a feature of the table's rules cannot be chosen. A secret one takes its whole name."""
    ruleset = at.ruleset
    named = ((each.name, each) for each in ruleset.everything if not each.private or each.key == key_of(text))
    found = [each for _, each in matches(text, named)]
    learned = {key for member in at.ship.crew for key in ruleset.of_character(member.features).named}
    found = [each for each in found if each.key in learned] or found
    if len({each.name for each in found}) != 1:
        return
    first = found[0]
    if not any(each.timing in _CHOSEN for each in found):
        remedy = "/crew reactions can make it ask first." if first.is_optional else "/rules explains it."
        raise Refusal(f"{first.name} is not chosen: it works by itself for whoever has it. {remedy}")
    if first.kind == "feat" and first.key not in learned and not first.private:
        raise Refusal(f"Nobody aboard has learned {first.name}. /crew learn takes it.")


def system(view: View, ship: int, text: str) -> str:
    return pick_word(text, view.sighting(ship).all_systems, "system")


def member(crew: Iterable[Crewmember], text: str) -> str:
    return pick(text, ((member.name, member.place) for member in crew), "crewmember")


async def place(request: Request, found_ship: FoundShip, text: str | None) -> str | None:
    if text is None:
        return None
    # The nearest names in a refusal would list a closed sheet's crew.
    await access.require_readable(request.tables, request.caller, found_ship)
    return member(crews.crew_of(found_ship), text)


async def attached(request: Request, file: discord.Attachment, kind: FileKind) -> bytes:
    kind.require_size(file.size)
    await request.thinking()
    try:
        return await file.read()
    except UNREACHED:
        raise Refusal("Discord did not hand that file over. Please attach it again.") from None


async def rules_here(request: Request) -> Ruleset:
    """Those that this channel plays by, as far as the user may know them."""
    return await known_rules(request.tables, request.caller)


async def rules_for(request: Request, ship: str | None = None) -> Ruleset:
    """With the features of that ship, or else of the user's own, if they may read its sheet."""
    try:
        found_ship = await access.find_readable(request.tables, request.caller, ship)
    except (Refusal, DamagedRecord):
        return await rules_here(request)
    return await known_rules(request.tables, request.caller, found_ship.here or found_ship.as_ship())
