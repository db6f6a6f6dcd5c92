"""What a ship holds for as long as its sheet, its crew and the table's rules stay as they are."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.rules.encounter import Encounter
from bot.rules.features import counters
from bot.rules.features.model import Modifier
from bot.rules.features.ruleset import Held, Holdings, Ruleset
from bot.rules.names import key_of
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship

if TYPE_CHECKING:
    from bot.rules.features.context import Context


@dataclass(slots=True)
class Loadout:
    made_from: tuple[object, object, object, object]
    ruleset: Ruleset
    holdings: Holdings
    """The table's features and the sheet's."""
    possible: dict[tuple[tuple[str, ...], bool, int | None], list[tuple[Held, Modifier]]]
    """Their modifiers and each weapon's, by what they touch. Ships with one sheet share it."""
    learners: tuple[Crewmember, ...]
    """The crew who have features of their own."""

    def __reduce__(self) -> tuple[Any, ...]:
        # It is made again on the other side, which is quicker than sending it.
        return type(None), ()


def loadout_of(encounter: Encounter, ship: Ship) -> Loadout:
    loadout: Loadout | None = ship.loadout
    if loadout is not None:
        sheet, aboard, rules, packs = loadout.made_from
        if (
            sheet is ship.sheet
            and aboard is ship.aboard
            and rules is encounter.rules
            and packs is encounter.packs
        ):
            return loadout
    ruleset = encounter.ruleset_for(ship)
    holdings = ruleset.of_sheet(ship.sheet)
    learners = tuple(member for member in ship.crew if member.features)
    made_from = ship.sheet, ship.aboard, encounter.rules, encounter.packs
    loadout = ship.loadout = Loadout(made_from, ruleset, holdings, holdings.possible, learners)
    return loadout


def held_figure(at: "Context", key: str, *, secrets: bool) -> int:
    """A counter, a system's damage, or whether it has an effect, a feature or a weapon with a property."""
    ship, ruleset = at.ship, at.ruleset
    if key in ruleset.counters:
        return counters.value(at, key) if secrets or not counters.is_secret(at, key) else 0
    if key.endswith(" damage"):
        return next(
            (level for name, level in ship.condition.systems.items() if f"{key_of(name)} damage" == key),
            0,
        )
    for effect in (*ship.effects, *at.encounter.effects):
        aimed = effect.against is None or at.target is None or effect.against == at.target.id
        armed = effect.weapon is None or at.weapon_id in (None, effect.weapon)
        if aimed and armed and key_of(effect.name) == key and (secrets or not effect.private):
            return 1
    if not secrets:
        return 0
    if key in ruleset.features["property"]:
        weapons = (at.weapon,) if at.weapon else ship.sheet.weapons
        return any(weapon.has(key) for weapon in weapons)
    return key in ruleset.takeable and any(key in holdings.keys for holdings, _, _ in at.sources())
