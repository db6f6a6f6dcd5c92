"""Whom a ship can aim at, and whom it does if nobody is named."""

from bot.rules.encounter import Encounter, Obstacle
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.text import counted, listed
from bot.rules.visibility.events import hull_band

_NAMED = 5


def require_targetable(ship: Ship, target: Ship, *, even_disabled: bool = False) -> None:
    if target.side == ship.side:
        raise Refusal(f"{target.name} is on {ship.name}'s own side. Choose an opposing ship.")
    if target.status == "arriving":
        raise Refusal(f"{target.name} arrives next round. Choose another target until then.")
    if target.status != "fighting" and not (even_disabled and target.status == "disabled"):
        raise Refusal(f"{target.name} is {target.status}. Choose another target.")
    if target.hidden:
        raise Refusal(f"{target.name} is hidden. Find it first, with the Search action.")


def visible_opponents(encounter: Encounter, ship: Ship) -> list[Ship]:
    return [other for other in encounter.opponents(ship) if not other.hidden]


def attackable(encounter: Encounter, ship: Ship) -> list[Ship]:
    """Those that it sees in the fight, then those that are disabled."""
    hulks = [
        other for other in encounter.ships.values() if other.status == "disabled" and other.side != ship.side
    ]
    return [*visible_opponents(encounter, ship), *hulks]


def default_target(encounter: Encounter, ship: Ship) -> Ship | None:
    """The ship that it last fired at in this round, else the one marked, else the only one in sight."""
    for id_ in (ship.this_round.target, ship.mark):
        other = encounter.ships.get(id_ or 0)
        if other and other.status == "fighting" and other.side != ship.side and not other.hidden:
            return other
    visible = visible_opponents(encounter, ship)
    return visible[0] if len(visible) == 1 else None


def next_target(encounter: Encounter, ship: Ship) -> Ship | None:
    """The default or, where there is none, the one that looks nearest to falling."""
    return default_target(encounter, ship) or min(
        visible_opponents(encounter, ship),
        key=lambda other: hull_band(other.hull, other.sheet.max_hull)[1],
        default=None,
    )


def _name_one(ship: Ship, what: str, among: list[Ship]) -> Refusal:
    names = [other.name for other in among[:_NAMED]] + ["another"] * (len(among) > _NAMED)
    return Refusal(f"{ship.name} has several {what}. Name the target: {listed(names, 'or')}.")


def aimed_at(encounter: Encounter, ship: Ship, target: int | None) -> Ship:
    """The opposing ship that was named, or else the default."""
    found = default_target(encounter, ship) if target is None else encounter.participant(target)
    if found is None:
        if visible := visible_opponents(encounter, ship):
            raise _name_one(ship, "ships in sight", visible)
        raise Refusal(
            f"{ship.name} sees no opposing ship in the fight. Search, name a disabled one, or Pass."
        )
    if isinstance(found, Obstacle):
        raise Refusal(f"{found.name} is an obstacle, which can only be marked. Choose a ship.")
    require_targetable(ship, found, even_disabled=True)
    return found


def allies_of(encounter: Encounter, ship: Ship) -> list[Ship]:
    others = (other for other in encounter.ships.values() if other.side == ship.side and other is not ship)
    return [other for other in others if other.status in ("fighting", "disabled")]


def aided_ally(encounter: Encounter, ship: Ship, target: int | None) -> Ship:
    """The allied ship that was named, or else the only one."""
    allies = allies_of(encounter, ship)
    if not allies:
        raise Refusal(f"{ship.name} has no allied ship in the fight.")
    named = [ally for ally in allies if target in (None, ally.id)]
    if len(named) > 1:
        raise _name_one(ship, "allies", allies)
    if not named:
        raise Refusal(
            f"That is no ally of {ship.name}. Choose {listed((ally.name for ally in allies[:_NAMED]), 'or')}."
        )
    return named[0]


def in_area(at: Context, ids: tuple[int, ...], name: str, most: int) -> tuple[Ship, ...]:
    """The ships that were picked besides the target. An area strikes friends too."""
    others = [at.encounter.ship(id_) for id_ in dict.fromkeys(ids) if not (at.target and id_ == at.target.id)]
    if len(others) >= most:
        raise Refusal(f"{name} reaches {counted(most, 'ship')}, and no more. Name fewer targets.")
    for other in others:
        if other is at.ship:
            raise Refusal(f"{at.ship.name} cannot be in its own area. Leave it out.")
        if other.side != at.ship.side:
            require_targetable(at.ship, other, even_disabled=True)
        elif other.status not in ("fighting", "disabled"):
            raise Refusal(f"{other.name} is {other.status}. Leave it out.")
    return tuple(others)
