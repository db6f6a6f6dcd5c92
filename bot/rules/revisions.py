"""Bringing an edited sheet into an encounter."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.encounter import Actor, Encounter
from bot.rules.features.context import Context
from bot.rules.names import fold
from bot.rules.scene import in_turn
from bot.rules.ships.differences import sheet_words
from bot.rules.ships.naming import free_name
from bot.rules.ships.ship import Revision
from bot.rules.step import Move, Plan, Step
from bot.rules.text import first_few
from bot.rules.visibility.events import Secret

_MOST_TOLD = 8


@dataclass(frozen=True, slots=True)
class Revise(Move):
    """Give ships an edited sheet. Whoever keeps the sheet has judged who may edit it."""

    tag: ClassVar[str] = "revise"
    ships: tuple[int, ...]
    sheet: Revision
    name: str | None = None
    """For one ship, whose name here need not be its sheet's."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ships = [encounter.ship_or_lurker(id_) for id_ in self.ships]

        def revise(step: Step) -> None:
            for ship in ships:
                follows_sheet = ship.name == ship.sheet.name
                if name := self.name or (self.sheet.name if follows_sheet else None):
                    is_free = ship.lurking or fold(name) == fold(ship.name)
                    ship.name = name if is_free else free_name(encounter, name)
                changes = ", ".join(first_few(sheet_words(ship.sheet, self.sheet), _MOST_TOLD))
                ship.condition, ship.sheet = ship.condition.fitted(ship.sheet, self.sheet), self.sheet
                ship.exposed = [
                    system for system in ship.exposed if system in Context(encounter, ship).systems
                ]
                step.tell("{}'s sheet has been edited{}.", ship, Secret(ship.id, f": {changes}"))

        return revise


@dataclass(frozen=True, slots=True)
class Revisions(Move):
    """One edit, of copies whose sheets may differ."""

    tag: ClassVar[str] = "revisions"
    each: tuple[Revise, ...]

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        return in_turn([move.plan(encounter, actor) for move in self.each])
