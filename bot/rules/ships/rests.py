"""Between encounters."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.rules.authority import own_ship
from bot.rules.combat.damage import spend_hull_die, standing_of
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.context import Context
from bot.rules.features.counters import after_rest
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.condition import Condition
from bot.rules.step import Move, Plan, Step
from bot.rules.text import counted

RestKind = Literal["recharge", "refit"]


@dataclass(frozen=True, slots=True)
class Rest(Move):
    tag: ClassVar[str] = "rest"
    ship: int
    kind: RestKind
    hull_dice: int = 0

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        if self.kind == "refit":
            refuse_unused("A refit restores all Hull, so it", hull_dice=self.hull_dice)
        if self.hull_dice > ship.hull_dice:
            left = counted(ship.hull_dice, "Hull Die", "Hull Dice")
            raise Refusal(f"{ship.name} has {left} left to spend. Spend fewer, or refit.")

        def rest(step: Step) -> None:
            condition, at = ship.condition, Context(encounter, ship)
            if self.kind == "refit":
                ship.condition = Condition(until_refit=after_rest(at, condition.until_refit))
                ship.counters, ship.effects = {}, []
                ship.temporary_hull = ship.temporary_shields = 0
            else:
                condition.shields_lost, condition.until_recharge = 0, after_rest(at, condition.until_recharge)
                condition.shield_dice_spent = max(0, condition.shield_dice_spent - ship.sheet.hit_dice // 2)
                for _ in range(self.hull_dice):
                    if condition.hull_lost:
                        spend_hull_die(step, ship)
            step.tell("{} has had a {}: {}.", ship, self.kind, standing_of(step, ship))

        return rest
