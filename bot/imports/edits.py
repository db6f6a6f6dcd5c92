"""Making and changing a sheet from a command's options."""

from collections.abc import Mapping
from typing import Any

from bot.imports.catalogue import catalogue_weapon
from bot.imports.following import resized
from bot.imports.ship_file import read_sheet
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import place_of
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import ABILITIES, STANDS_FOR, Ability

_SCORES: dict[str, Ability] = {**{ability: ability for ability in ABILITIES}, **STANDS_FOR}
_STARTING_WEAPON = "Light laser cannon"


def edited(sheet: Sheet, options: Mapping[str, Any]) -> Sheet:
    """Read as a ship file is. What is left out stays as it is, and a blank figure is derived again."""
    given = {key: value for key, value in options.items() if value is not None}
    if "proficiency" in given and sheet.crew:
        raise Refusal(
            f"That proficiency is for a default crew, and {sheet.name} lists its own. "
            "Change theirs with /crew set."
        )
    read = read_sheet({"name": sheet.name} | given)
    changes = {key: getattr(read, key) for key in given if key not in _SCORES}
    for key, ability in _SCORES.items():
        # Restating Speed +2 must not turn a Dexterity of 15 into 14.
        if key in given and (key == ability or read.modifiers[ability] != sheet.modifiers[ability]):
            changes["abilities"] = changes.get("abilities", sheet.abilities) | {
                ability: read.abilities[ability]
            }
    if "size" in changes:
        changes["weapons"] = tuple(resized(weapon, old=sheet.size, new=read.size) for weapon in sheet.weapons)
    return sheet.revised(**changes)


def new_ship(template: Sheet | None, options: Mapping[str, Any]) -> Sheet:
    """Without a template, it gets a weapon for each shot, so that it can fight at once."""
    sheet = edited(template or Sheet(name="New ship"), options)
    if template:
        return sheet
    return sheet.revised(weapons=(catalogue_weapon(_STARTING_WEAPON, sheet.size),) * sheet.shots)


def with_places_of(sheet: Sheet, old: Sheet) -> Sheet:
    """For a file that replaces a sheet. It holds no ids, so crew and weapons take their namesakes'."""
    sheet = sheet.following(old)
    places = {member.name: member.place for member in old.crew}
    crew = tuple(member.model_copy(update={"place": places.get(member.name, "")}) for member in sheet.crew)
    return sheet.revised(crew=crew) if len(set(map(place_of, crew))) == len(crew) else sheet
