"""A modification's plain bonus on a maximum, read as what installing it does to the sheet.

Hull is kept as a loss from the sheet's maximum, in a fight and out of one, so no modifier can raise that.
"""

from typing import Literal, TypeVar

from bot.rules.packs.amounts import parse_amount
from bot.rules.packs.definitions import Definition, Outfit
from bot.rules.packs.pack import Features
from bot.rules.packs.parts import Modifier

F = TypeVar("F", bound=Features)

MAXIMA: dict[str, Literal["hull", "shields"]] = {"max hull": "hull", "max shields": "shields"}

# A refit follows a change in these, so removing the modification takes back just what it has added.
_REFITTED = {"tier", "size", "max hull dice"}


def goes_on_the_sheet(modifier: Modifier, modification: Definition) -> bool:
    return (
        modifier.bonus is not None
        and modifier.model_fields_set <= {"on", "bonus", "name"}
        and set(modifier.on) <= MAXIMA.keys()
        and all(each.key in _REFITTED and not each.of_target for each in parse_amount(modifier.bonus).figures)
        and not (modification.outfit or modification.needs or modification.uses)
        and all(
            set(each.on).isdisjoint(modifier.on) for each in modification.modifiers if each is not modifier
        )
    )


def with_outfits(pack: F) -> F:
    changed = {name: new for name, each in pack.modification.items() if (new := _outfitted(each))}
    if not changed:
        return pack
    fields = {key: getattr(pack, key) for key in pack.model_fields_set}
    return pack.model_validate(fields | {"modification": pack.modification | changed})


def _outfitted(modification: Definition) -> Definition | None:
    moved = [each for each in modification.modifiers if goes_on_the_sheet(each, modification)]
    if not moved:
        return None
    outfit = Outfit.model_validate({"raises": {MAXIMA[tag]: each.bonus for each in moved for tag in each.on}})
    rest = tuple(each for each in modification.modifiers if each not in moved)
    return modification.model_copy(update={"modifiers": rest, "outfit": outfit})
