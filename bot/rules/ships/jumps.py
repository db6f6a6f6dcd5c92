"""A jump through hyperspace: its course, its time and fuel, and what befalls a ship that leaves too soon."""

import math
import re
from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from bot.rules.authority import own_ship
from bot.rules.combat.damage import take_damage
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.applied import Applied, Quantity, spend
from bot.rules.features.context import Context
from bot.rules.features.effects import Effect
from bot.rules.names import fold
from bot.rules.outfitting.bills import Price, days_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.packs.wording import modifier_words
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.checks import Check
from bot.rules.rolls.d20 import unaimed_roll
from bot.rules.rolls.pools import roll_quantity
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import counted

Region = Literal[
    "Deep Core",
    "Core",
    "Colonies",
    "Inner Rim",
    "Expansion Region",
    "Mid Rim",
    "Outer Rim",
    "Wild Space",
    "Unknown Regions",
]
Course = Literal["direct", "fast", "safe"]

EQUATIONS = 10

# With a class 1 hyperdrive, from each region to each, in the order of `Region`.
_HOURS = (
    (12, 18, 24, 48, 72, 96, 120, 144, 168),
    (24, 6, 24, 36, 60, 84, 96, 120, 144),
    (48, 24, 12, 24, 48, 72, 96, 120, 96),
    (72, 36, 24, 18, 24, 48, 72, 96, 72),
    (96, 60, 48, 24, 24, 24, 48, 72, 96),
    (120, 84, 72, 48, 24, 36, 24, 48, 72),
    (144, 96, 96, 72, 48, 24, 48, 24, 60),
    (168, 120, 120, 96, 72, 48, 24, 12, 120),
    (192, 144, 96, 72, 60, 72, 96, 120, 48),
)
_COURSE_BONUS = {"fast": -5, "safe": 5}
# A check solves one equation for each of these that it reaches.
_SOLVES = (10, 16, 21, 26, 30)
_CLASS = re.compile(r"hyperdrive\W+class (\d{1,2}(?:\.\d{1,2})?)\b")
_FAILED_DRIVE = "Failed hyperdrive"
_CARGO_DC = 15
# Each 1 calls for another roll, and loaded dice must not do so for ever.
_MOST_MISHAPS = 5


def hyperdrive_of(sheet: Sheet) -> float | None:
    """The best class among its modifications."""
    named = (_CLASS.search(fold(name)) for name in sheet.modifications)
    return min((float(found[1]) for found in named if found), default=None)


@dataclass(frozen=True, slots=True)
class Jump(Move):
    tag: ClassVar[str] = "jump"
    ship: int
    origin: Region
    destination: Region
    rounds: int | None = None
    """Of Astrogation checks, before it must go. With None there is time to plot a sure course."""
    course: Course = "direct"
    hyperdrive: float | None = None
    edge: Edge | None = None
    stand_in: bool = False

    def price(self, sheet: Sheet) -> Price:
        """A unit of fuel to jump, and one for each day of flight."""
        regions = get_args(Region)
        base = _HOURS[regions.index(self.origin)][regions.index(self.destination)]
        hours = base * (hyperdrive_of(sheet) or self.hyperdrive or 1)
        if self.course == "safe":
            hours *= 2
        elif self.course == "fast":
            hours = hours - 24 if hours >= 48 else hours / 2
        whole = max(1, math.ceil(hours))
        return Price("jump", fuel=1 + days_of(whole), hours=whole)

    @property
    def _check(self) -> Check:
        return Check(self.ship, "astrogation", edge=self.edge, stand_in=self.stand_in)

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        if not ship.hull:
            raise Refusal(f"{ship.name} has no Hull left, and cannot jump. Patch it, or use /ship rest.")
        if ship.has(_FAILED_DRIVE):
            raise Refusal(f"{ship.name}'s hyperdrive has failed. It needs a refit, with /ship rest.")
        if self.hyperdrive and hyperdrive_of(ship.sheet) not in (None, self.hyperdrive):
            refuse_unused(
                f"{ship.name}'s sheet lists its hyperdrive, so the jump", hyperdrive=self.hyperdrive
            )
        if self.rounds:
            self._check.gather(encounter, actor)
        else:
            refuse_unused(
                "With no rounds of Astrogation nothing is checked, so the jump",
                course=self.course != "direct",
                edge=self.edge,
                stand_in=self.stand_in,
            )
        price = self.price(ship.sheet)

        def jump(step: Step) -> None:
            step.tell("{} sets a course from the {} to the {}.", ship, self.origin, self.destination)
            solved = self._plot(step, ship, actor)
            arrives = solved >= EQUATIONS or _rush(step, ship, solved)
            trip = f"{counted(price.hours, 'hour')} and {price.fuel} fuel"
            where = f"reaches the {self.destination}" if arrives else "comes out where the GM says"
            step.tell("{} {}, after {}.", ship, where, trip, weight="turning point")

        return jump

    def _plot(self, step: Step, ship: Ship, actor: Actor) -> int:
        if self.rounds is None:
            step.tell("↳ With ten minutes to check it, the course is sure.")
            return EQUATIONS
        solved = 0
        for _ in range(self.rounds):
            pending = self._check.gather(step.encounter, actor)
            if bonus := _COURSE_BONUS.get(self.course):
                pending.modifiers.append(Applied(f"{self.course} course", Modifier(), bonus))
            roll = pending.roll(step)
            solved = min(EQUATIONS, solved + sum(map(roll.beats, _SOLVES)))
            step.tell("↳ {}: {}, for {} of {} equations.", pending.label, roll, solved, EQUATIONS)
            if solved == EQUATIONS:
                break
        return solved


def _rush(step: Step, ship: Ship, solved: int) -> bool:
    """Whether it arrives where it meant to."""
    for _ in range(_MOST_MISHAPS):
        die = Quantity(((1, 20),), [("solved", solved)] if solved else [])
        applied = Context(step.encounter, ship).modifiers(("mishap",))
        rolled = roll_quantity(step, ship, "Mishap", die, applied)
        spend(applied)
        step.tell("It jumps with the course unfinished. **Mishap**: {}", rolled)
        _befall(step, ship, rolled.total)
        if rolled.faces != [1] or not ship.hull:
            break
    return bool(ship.hull) and (solved > 0 or rolled.faces != [20])


def _befall(step: Step, ship: Ship, total: int) -> None:
    if total >= 20:
        step.tell("↳ The ship is unharmed.")
    elif total >= 18:
        _strike_cargo(step, ship)
    elif total >= 15:
        _mar(step, ship, "Clogged sensors", Modifier(on=("scan", "probe"), edge="disadvantage"))
    elif total >= 12:
        _mar(step, ship, "Irradiated computers", Modifier(on=("int check",), edge="disadvantage"))
    elif total >= 9:
        _mar(step, ship, "Strained frame", Modifier(on=("maneuvering",), edge="disadvantage"))
    elif total >= 6:
        _mar(step, ship, "Warped hull", Modifier(on=("defense",), bonus="-2"))
    elif total >= 3:
        step.tell("↳ It runs into debris.")
        take_damage(step, ship, ship.sheet.max_hull // 10, "kinetic", only="hull")
        if rate := ship.sheet.regeneration:
            _mar(step, ship, "Battered shields", Modifier(on=("regeneration",), bonus=str(rate // 2 - rate)))
    else:
        _mar(step, ship, _FAILED_DRIVE)


def _mar(step: Step, ship: Ship, name: str, *modifiers: Modifier) -> None:
    feature = Feature(name=name, kind="effect", modifiers=modifiers)
    ship.gain(Effect(name, definition=feature, lasting=True))
    harm = ", ".join(map(modifier_words, modifiers)) or "no more jumps"
    step.tell("↳ **{}**: {}, until a refit.", name, harm, weight="turning point")


def _strike_cargo(step: Step, ship: Ship) -> None:
    save = unaimed_roll(step.encounter, ship, "con save").roll(step)
    verdict = "success" if save.beats(_CARGO_DC) else "failure"
    step.tell(
        "↳ Drifting cargo is in the way. {}: {} against DC {}, **{}**.", save.label, save, _CARGO_DC, verdict
    )
    damage = roll_quantity(step, ship, "Damage", Quantity(((3, ship.sheet.frame.die),), []))
    step.tell("↳ Damage: {}", damage)
    take_damage(step, ship, damage.total // (2 if save.beats(_CARGO_DC) else 1), "kinetic")
    tons, value = (roll_quantity(step, ship, what, Quantity(((10, 10),), [])) for what in ("Tons", "Value"))
    step.tell("↳ Salvage: {} tons (10d10), at {} credits a ton (10d10 × 10).", tons.total, value.total * 10)
