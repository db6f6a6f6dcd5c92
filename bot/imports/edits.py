"""Making and changing a sheet from a command's options."""

from collections.abc import Mapping
from typing import Any

from bot.imports.catalogue import catalogue_weapon
from bot.imports.following import resized
from bot.imports.modifications import SINGLE, single_named, with_single
from bot.imports.ship_file import read_sheet
from bot.rules.names import key_of
from bot.rules.outfitting.fitted import Packs, at_rest
from bot.rules.outfitting.refits import refitted
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import place_of
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import ABILITIES, FRAMES, STANDS_FOR, Ability, Size

_SCORES: dict[str, Ability] = {**{ability: ability for ability in ABILITIES}, **STANDS_FOR}
_STARTING_WEAPON = "Light laser cannon"


def edited(sheet: Sheet, options: Mapping[str, Any], packs: Packs = ()) -> Sheet:
    """Read as a ship file is. What is left out stays as it is, and a blank figure is derived again.

    A figure that is given is final, so it comes after what a new tier or role does to the sheet.
    """
    given = {key: value for key, value in options.items() if value is not None}
    if "proficiency" in given and sheet.crew:
        raise Refusal(
            f"That proficiency is for a default crew, and {sheet.name} lists its own. "
            "Change theirs with /crew set."
        )
    singles = {category: given.pop(category) for category in SINGLE if category in given}
    read = read_sheet({"name": sheet.name} | given)
    frame: dict[str, Any] = {key: getattr(read, key) for key in ("size", "tier") if key in given}
    if "size" in frame:
        frame["weapons"] = tuple(resized(weapon, old=sheet.size, new=read.size) for weapon in sheet.weapons)
    if frame:
        sheet = refitted(sheet, sheet.revised(**frame), packs)
    for category, typed in singles.items():
        sheet = with_single(sheet, category, typed, packs)
    changes = {key: getattr(read, key) for key in given if key not in _SCORES}
    for key, ability in _SCORES.items():
        # Restating Speed +2 must not turn a Dexterity of 15 into 14.
        if key in given and (key == ability or read.modifiers[ability] != sheet.modifiers[ability]):
            changes["abilities"] = changes.get("abilities", sheet.abilities) | {
                ability: read.abilities[ability]
            }
    return sheet.revised(**changes)


def new_ship(template: Sheet | None, options: Mapping[str, Any], packs: Packs = ()) -> Sheet:
    """Without a template, it gets a weapon for each shot, so that it can fight at once."""
    if template:
        return edited(template, options, packs)
    sheet = edited(Sheet(name="New ship"), {"size": _size_for(options.get("role"), packs), **options}, packs)
    guns = (catalogue_weapon(_STARTING_WEAPON, sheet.size),) * sheet.shots
    return sheet.revised(weapons=(*guns, *sheet.weapons))


def _size_for(role: str | None, packs: Packs) -> Size | None:
    """The size of ship that a role is for, where that is not the usual one."""
    usual = at_rest(Sheet(name="New ship"), packs)
    if role is None or key_of(role) == "none":
        return None
    needs = single_named("role", role, usual.ruleset).requires
    sizes = (size for size in FRAMES if at_rest(Sheet(name="New ship", size=size), packs).meets(needs))
    return None if usual.meets(needs) else next(sizes, None)


def with_places_of(sheet: Sheet, old: Sheet) -> Sheet:
    """For a file that replaces a sheet. It holds no ids, so crew and weapons take their namesakes'."""
    sheet = sheet.following(old)
    places = {member.name: member.place for member in old.crew}
    crew = tuple(member.model_copy(update={"place": places.get(member.name, "")}) for member in sheet.crew)
    return sheet.revised(crew=crew) if len(set(map(place_of, crew))) == len(crew) else sheet
