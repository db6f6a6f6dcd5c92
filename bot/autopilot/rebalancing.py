"""A change of the players' opponents, as one step."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from bot.rules.authority import player_sides, require_gm
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.effects import Effect
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.refusal import Refusal
from bot.rules.scene import AddShip, Remove
from bot.rules.ships.ship import IN_THE_FIGHT, Revision, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.visibility.copies import split_number

CREW_SKILL = "Crew skill"
MOST_SKILL = 6


def enemies_of_players(encounter: Encounter) -> list[Ship]:
    """Those that fight and have no player aboard, lurkers and waves too."""
    sides = player_sides(encounter)
    return [
        ship
        for ship in encounter.ships_and_lurkers
        if ship.side not in sides
        and ship.kind != "target"
        and ship.status in IN_THE_FIGHT
        and not ship.aboard.has_player
    ]


def rank_and_file(encounter: Encounter) -> list[Ship]:
    """The enemies in plain view that no goal names, in the order in which they would be withdrawn."""
    named = {id_ for goal in (encounter.mission.goals if encounter.mission else ()) for id_ in goal.about}
    named |= {terms.pursuer or 0 for terms in encounter.escapes.values()}
    ships = [ship for ship in enemies_of_players(encounter) if not ship.lurking and ship.id not in named]
    copies = Counter(ship.sheet.design for ship in ships)
    return sorted(ships, key=lambda ship: (-copies[ship.sheet.design], ship.sheet.max_hull, -ship.id))


def skill_of(ship: Ship) -> int:
    effects = (effect.definition for effect in ship.effects if effect.name == CREW_SKILL)
    return sum(each.constant or 0 for feature in effects if feature for each in feature.modifiers)


@cache
def _skill(bonus: int) -> Effect:
    modifier = Modifier(on=("d20", "defense", "save dc"), bonus=str(bonus))
    definition = Feature(name=CREW_SKILL, kind="effect", modifiers=(modifier,))
    return Effect(CREW_SKILL, definition=definition, private=True)


@dataclass(frozen=True, slots=True)
class Rebalance(Move):
    tag: ClassVar[str] = "rebalance"
    ships: int = 0
    """So many more copies of the commonest enemy or, below 0, so many fewer enemies."""
    skill: int = 0
    """What every enemy then adds to its d20 rolls, Defense and save DCs."""
    substitute: Revision | None = None
    """It comes in place of those that leave."""
    source: str = ""
    """Of the substitute."""

    def leaving(self, encounter: Encounter) -> list[Ship]:
        return rank_and_file(encounter)[: max(0, -self.ships)]

    def joining(self, encounter: Encounter) -> AddShip | None:
        if self.ships <= 0 and self.substitute is None:
            return None
        model = rank_and_file(encounter)[0]
        if self.substitute:
            return AddShip(self.substitute, model.side, source=self.source)
        # The players know it only by the name that it has here.
        name = None if model.name == model.sheet.name else split_number(model.name)[0]
        return AddShip(model.sheet, model.side, model.kind, self.ships, name, source=model.source)

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        available = rank_and_file(encounter)
        if (self.ships or self.substitute) and len(available) < max(1, -self.ships):
            raise Refusal("Those enemies are no longer here. Ask again with /encounter forecast.")
        moves = [*(Remove(ship.id) for ship in self.leaving(encounter)), self.joining(encounter)]
        plans = [move.plan(encounter, actor) for move in moves if move]

        def rebalance(step: Step) -> None:
            before = set(encounter.ships)
            for plan in plans:
                plan(step)
            for id_ in encounter.ships.keys() - before:
                encounter.ships[id_].tactics = available[0].tactics
            self._train(step, enemies_of_players(encounter))

        return rebalance

    def _train(self, step: Step, enemies: list[Ship]) -> None:
        for ship in enemies:
            ship.lose(effect for effect in ship.effects if effect.name == CREW_SKILL)
            if self.skill:
                ship.gain(_skill(self.skill))
        if self.skill or not (self.ships or self.substitute):
            step.tell("{}.", skill_words(self.skill), public=False)


def skill_words(skill: int) -> str:
    if not skill:
        return f"The enemies lose their “{CREW_SKILL}”"
    return f"Every enemy has “{CREW_SKILL}”: {skill:+} to its d20 rolls, Defense and save DCs".replace(
        "-", "−"
    )
