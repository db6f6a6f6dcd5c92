"""The ships that a feature reaches."""

from typing import TYPE_CHECKING

from bot.rules.packs.vocabulary import Group, Recipient
from bot.rules.ships.ship import Ship

if TYPE_CHECKING:
    from bot.rules.features.context import Context


def group(at: "Context", group: Group) -> list[Ship]:
    """Those in the fight that the ship can see. It is itself only in its fleet."""
    fleet = [other for other in at.encounter.ships.values() if is_among(at, other, group)]
    if at.encounter.phase == "between":
        # A recurring ship is somewhere else, by itself.
        return [other for other in fleet if other is at.ship or not (other.lurking or at.ship.lurking)]
    return fleet


def is_among(at: "Context", other: Ship, group: Group) -> bool:
    ship = at.ship
    if other.status != "fighting":
        return False
    if other.side == ship.side:
        return group == "fleet" or (other is not ship and group in ("allies", "everyone"))
    if other.hidden:
        return False
    if group == "markers":
        return other.mark == ship.id or (at.cause is not None and (other.id, ship.id) in at.cause.marks)
    return group in ("enemies", "everyone")


def reaches(at: "Context", group: Group | None) -> bool:
    """Whether its target is of this group."""
    other = at.target
    return group is not None and isinstance(other, Ship) and is_among(at, other, group)


def recipients(at: "Context", to: Recipient) -> list[Ship]:
    """Whether or not they are still in the scene."""
    target = at.target
    if to in ("self", "weapon"):
        return [at.ship]
    if to == "foe":
        return [each for each in at.cause.parties if each.side != at.ship.side][:1] if at.cause else []
    if to in ("target", "their weapon"):
        return [target] if isinstance(target, Ship) else []
    if to == "wingmate":
        return wingmates(at.reversed())[:1] if isinstance(target, Ship) else []
    return at.group(to)


def wingmates(at: "Context") -> list[Ship]:
    """The allies that fly close to it, as they mark what it does."""
    return [other for other in at.group("allies") if other.mark == at.ship.mark and not other.hidden]
