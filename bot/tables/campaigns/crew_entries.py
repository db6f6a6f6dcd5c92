"""The journal's entries for players' seats and characters aboard the party's ships."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.ships.crew import Crewmember
from bot.rules.ships.differences import character_words
from bot.rules.text import clip, escape
from bot.store import characters, ships
from bot.store.characters import SavedCharacter
from bot.store.database import Statement
from bot.store.journal import ShipRow
from bot.tables.campaigns import journal
from bot.tables.campaigns.journal import LONGEST_LINE, Terms
from bot.tables.crew_names import CrewNames
from bot.tables.table import Caller
from bot.tables.tables import Tables

# A name is its player's to erase, and reactions are only how they like to be asked.
_FIGURES = {"proficiency", "rank", "piloting", "modifiers", "rerolls", "features"}


class CrewChange(NamedTuple):
    """Of one player aboard one ship. None is ashore."""

    ship: int
    old: Crewmember | None
    new: Crewmember | None


def fields_of_member(member: Crewmember | None) -> dict[str, Any]:
    if member is None:
        return {"seat": None}
    return {"seat": [member.character, member.seat]} | member.model_dump(mode="json", include=_FIGURES)


async def changes_to(tables: Tables, character: SavedCharacter) -> list[CrewChange]:
    """Aboard each ship on which it has a seat."""
    return [
        CrewChange(ship, member, member.with_figures(character.figures))
        for ship, id_ in await characters.seats(tables.database, character.guild, character.user)
        if id_ == character.id
        for member in await characters.aboard(tables.database, ship)
        if member.character == id_
    ]


async def recorded(tables: Tables, caller: Caller, changes: Sequence[CrewChange]) -> list[Statement]:
    here = await tables.campaigns.here(caller)
    # A character that plays in two campaigns is changed for the one in whose channel that is done.
    table = here.id if here and any(change.ship in here.ships for change in changes) else None
    return [statement for change in changes for statement in await _entry(tables, caller, change, table)]


def _told(change: CrewChange) -> tuple[list[str], list[str]]:
    """Its words, and the fields that an undo puts back."""
    _, old, new = change
    if new is None:
        return ["goes ashore"], ["seat"]
    was, now = fields_of_member(old), fields_of_member(new)
    seated = [f"takes the {new.seat}'s seat"] if was["seat"] != now["seat"] else []
    if old is None or old.character != new.character:
        return seated, ["seat"]
    return [*seated, *character_words(old, new)], [key for key in now if was[key] != now[key]]


async def _entry(
    tables: Tables, caller: Caller, change: CrewChange, table: int | None
) -> Sequence[Statement]:
    ship, member, (words, keys) = change.ship, change.new or change.old, _told(change)
    campaign = await tables.campaigns.of_ship(caller.guild, ship)
    if not (member and words and campaign and campaign.ships[ship] == "party"):
        return []
    if (saved := await ships.load(tables.database, ship)) is None:
        return []
    names, name = CrewNames(caller.guild), f"**{escape(saved.sheet.name)}**"
    said = journal.line(f"{name} · {names.mark(member)}: {escape(clip(', '.join(words), LONGEST_LINE))}.")
    if saved.private:
        said = said._replace(public=f"{name}: its crew changes.", gm=said.public)
    old, new = (json.dumps({key: fields_of_member(each)[key] for key in keys}) for each in change[1:])
    has_left = change.new is None and caller.user == member.user
    return journal.draft(
        tables,
        caller,
        campaign,
        [said],
        aboard=replace(saved, players=(*saved.players, member)),
        terms=Terms(is_owners=has_left or table not in (None, campaign.id)),
        names=names,
        crew=ShipRow(ship, old, new, character=member.character),
    ).statements
