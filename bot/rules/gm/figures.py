"""The GM's word on a ship's Hull, shields, dice or counters."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.combat.damage import standing_of
from bot.rules.encounter import Encounter
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.outcomes import set_counter
from bot.rules.gm.moves import GmMove
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.ships.status import set_status
from bot.rules.step import Step
from bot.rules.text import listed
from bot.rules.visibility.events import Secret


@dataclass(frozen=True, slots=True)
class SetFigure(GmMove):
    """Hull or shields, temporary too, or any counter, to just this value."""

    tag: ClassVar[str] = "set figure"
    figure: str
    value: int

    def check(self, encounter: Encounter, ship: Ship) -> None:
        GmMove.check(self, encounter, ship)
        at = Context(encounter, ship)
        if self.figure not in settable(at).values():
            raise Refusal(f"{ship.name} has no such figure. Choose {listed(settable(at), 'or')}.")
        most: dict[str, int | None] = {"hull": ship.sheet.max_hull, "shields": ship.sheet.max_shields}
        most |= {"temporary hull": None, "temporary shields": None}
        limit = most[self.figure] if self.figure in most else counters.maximum(at, self.figure)
        if limit is not None and self.value > limit:
            raise Refusal(
                f"That is over {ship.name}'s maximum of {limit}. Raise the maximum with /ship edit."
            )

    def apply(self, step: Step, ship: Ship) -> None:
        at, condition = Context(step.encounter, ship), ship.condition
        step.tell("The GM sets {}'s {}.", ship, Secret(ship.id, self.figure, "figures"))
        if self.figure == "hull":
            condition.hull_lost = ship.sheet.max_hull - self.value
        elif self.figure == "shields":
            condition.shields_lost = ship.sheet.max_shields - self.value
        elif self.figure == "temporary hull":
            ship.temporary_hull = self.value
        elif self.figure == "temporary shields":
            ship.temporary_shields = self.value
        else:
            set_counter(step, at, self.figure, self.value)
            return
        step.tell("↳ {}: {}", ship, standing_of(step, ship))
        if self.figure == "hull" and (ship.status == "disabled") == bool(ship.hull):
            set_status(step, ship, "fighting" if ship.hull else "disabled")


def settable(at: Context) -> dict[str, str]:
    """The name and the key of each figure that the GM can set."""
    own = {name: key for key, (name, counter) in at.ruleset.counters.items() if not counter.quiet}
    usual = {
        name: name.lower()
        for name in (
            "Hull",
            "Shields",
            "Temporary Hull",
            "Temporary shields",
            *counters.SHEET_COUNTERS.values(),
        )
    }
    return usual | own
