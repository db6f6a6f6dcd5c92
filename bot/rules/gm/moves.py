"""The GM's hand: any state can be set, so that no table is stuck with what the bot decided."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal

from bot.rules import dice
from bot.rules.authority import require_gm
from bot.rules.combat.damage import mend, regain_hull, regain_shields, take_damage
from bot.rules.combat.hiding import bring_in, give_away
from bot.rules.combat.systems import require_system, set_system
from bot.rules.encounter import AUTOMATIC, Actor, Encounter
from bot.rules.missions.boarding import acted_at_stations, is_pilot_across
from bot.rules.missions.removal import note_leaving_side
from bot.rules.refusal import Refusal
from bot.rules.round.contests import gain_crosshairs
from bot.rules.scene import require_room
from bot.rules.ships.naming import side_called
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.ships.status import end_boardings_of, forget, set_status
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import DamageType
from bot.rules.visibility.copies import together

Ending = Literal["escaped", "disabled", "destroyed", "surrendered", "captured", "fighting"]
Mendable = Literal[
    "hull",
    "shields",
    "temporary hull",
    "temporary shields",
    "hull dice",
    "shield dice",
    "ammunition",
    "action",
]


@dataclass(frozen=True, slots=True)
class GmMove(Move):
    """The GM's word on one ship, which may be lurking."""

    ship: int

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        ship = encounter.ship_or_lurker(self.ship)
        self.check(encounter, ship)
        return lambda step: self.apply(step, ship)

    def check(self, encounter: Encounter, ship: Ship) -> None:
        if ship.status not in PRESENT:
            raise Refusal(f"{ship.name} is {ship.status}. Bring it back first, with /gm outcome.")

    @abstractmethod
    def apply(self, step: Step, ship: Ship) -> None: ...


def roll_amount(step: Step, ships: Sequence[Ship], text: str) -> int:
    """Roll an amount that the GM typed, in the open if it has dice in it."""
    expression = dice.parse(text)
    purpose = step.dice.purpose(ships[0].id, "amount")
    rolled = dice.roll(expression, partial(step.dice.face, purpose))[0]
    if not text.strip().isdigit():
        seen = [ship.name for ship in ships if not ship.lurking]
        step.tell("The GM rolls for {}: {}", together(seen or [ships[0].name]), rolled, public=bool(seen))
    return max(0, rolled.total)


def _require_amount(text: str) -> None:
    amount = dice.parse(text)
    if amount.label or "[" in text:
        raise Refusal("An amount has no words in it, as in 7 or 2d6. A damage type goes in the type option.")
    if amount.repeats > 1 or text.strip().startswith(("-", "−")):
        raise Refusal("An amount is one number or roll above zero, such as 7 or 2d6.")


@dataclass(frozen=True, slots=True)
class Harm(GmMove):
    tag: ClassVar[str] = "harm"
    amount: str
    kind: DamageType = "true"

    def check(self, encounter: Encounter, ship: Ship) -> None:
        GmMove.check(self, encounter, ship)
        _require_amount(self.amount)

    def apply(self, step: Step, ship: Ship) -> None:
        take_damage(step, ship, roll_amount(step, [ship], self.amount), self.kind)


@dataclass(frozen=True, slots=True)
class Heal(GmMove):
    tag: ClassVar[str] = "heal"
    amount: str
    what: Mendable = "hull"

    def check(self, encounter: Encounter, ship: Ship) -> None:
        GmMove.check(self, encounter, ship)
        _require_amount(self.amount)
        if self.what == "shields" and not ship.sheet.max_shields:
            raise Refusal(f"{ship.name} has no shields. Fit them with /ship edit.")
        if self.what == "action" and encounter.phase == "between":
            raise Refusal("Nothing takes an action between fights, so there is none to give back.")
        if self.what == "action" and ship.this_round.had_turn:
            raise Refusal(f"{ship.name} has had its turn this round. Go back to it with /encounter undo.")

    def apply(self, step: Step, ship: Ship) -> None:
        amount, condition = roll_amount(step, [ship], self.amount), ship.condition
        is_new = self.what.startswith("temporary")
        step.tell("The GM gives {} {}." if is_new else "The GM restores {}'s {}.", ship, self.what)
        match self.what:
            case "temporary hull" | "temporary shields":
                mend(step, ship, self.what, amount)
            case "hull":
                regain_hull(step, ship, amount)
            case "shields":
                regain_shields(step, ship, amount)
            case "hull dice":
                condition.hull_dice_spent = max(0, condition.hull_dice_spent - amount)
            case "shield dice":
                condition.shield_dice_spent = max(0, condition.shield_dice_spent - amount)
            case "ammunition":
                fired = condition.rounds_fired
                condition.rounds_fired = {
                    id_: spent - amount for id_, spent in fired.items() if spent > amount
                }
            case "action":
                for place in acted_at_stations(step.encounter, ship)[::-1][:amount]:
                    ship.this_round.acted.remove(place)


@dataclass(frozen=True, slots=True)
class SetSystem(GmMove):
    tag: ClassVar[str] = "set system"
    system: str
    level: int

    def check(self, encounter: Encounter, ship: Ship) -> None:
        require_system(encounter, ship, self.system)

    def apply(self, step: Step, ship: Ship) -> None:
        set_system(step, ship, self.system, self.level)


@dataclass(frozen=True, slots=True)
class Expose(GmMove):
    tag: ClassVar[str] = "expose"
    system: str
    exposed: bool = True

    def check(self, encounter: Encounter, ship: Ship) -> None:
        require_system(encounter, ship, self.system)

    def apply(self, step: Step, ship: Ship) -> None:
        ship.exposed = [system for system in ship.exposed if system != self.system]
        if self.exposed:
            ship.exposed.append(self.system)
        told = "exposed: anyone may call a shot at it" if self.exposed else "no longer exposed"
        step.tell("{}'s {} system is {}.", ship, self.system, told)


@dataclass(frozen=True, slots=True)
class SetCrosshairs(GmMove):
    tag: ClassVar[str] = "set crosshairs"
    target: int
    held: bool = True

    def check(self, encounter: Encounter, ship: Ship) -> None:
        target = encounter.participant(self.target)
        for one in (ship, target):
            if isinstance(one, Ship) and (one.status != "fighting" or one.lurking):
                raise Refusal(f"{one.name} is not in the fight, so Crosshairs cannot involve it.")
        if isinstance(target, Ship) and target.side == ship.side:
            raise Refusal(f"{ship.name} and {target.name} are on one side. Choose an opponent.")

    def apply(self, step: Step, ship: Ship) -> None:
        target = step.encounter.participant(self.target)
        if self.held:
            gain_crosshairs(step, ship, target)
        else:
            ship.crosshairs = [held for held in ship.crosshairs if held != target.id]
            step.tell("{} loses its Crosshairs on {}.", ship, target)


@dataclass(frozen=True, slots=True)
class Reveal(GmMove):
    """Brings a lurker in, still hidden, or a ship of a wave early; or shows a ship that is hidden."""

    tag: ClassVar[str] = "reveal"
    hidden: bool = True

    def check(self, encounter: Encounter, ship: Ship) -> None:
        if not (ship.hidden or ship.lurking):
            raise Refusal(f"{ship.name} is neither lurking nor hidden.")

    def apply(self, step: Step, ship: Ship) -> None:
        if not ship.lurking:
            give_away(step, ship)
            return
        bring_in(step.encounter, ship)
        step.revealed = True
        if ship.status == "arriving" and step.encounter.is_live:
            step.tell("{} joins {}. It arrives at the start of the next round.", ship, ship.side)
            return
        if ship.status == "arriving":
            ship.status = "fighting"
        if not self.hidden or ship.status != "fighting":
            ship.hidden = None
        told = "is out there, hidden" if ship.hidden else "shows itself"
        if ship.status != "fighting":
            told = f"is out there, {ship.status}"
        step.tell("{} {}.", ship, told, weight="turning point")


@dataclass(frozen=True, slots=True)
class SetInitiative(GmMove):
    tag: ClassVar[str] = "set initiative"
    value: int

    def apply(self, step: Step, ship: Ship) -> None:
        encounter = step.encounter
        ship.set_initiative = self.value
        # Sorting also brings in any edit since the round began, so doing it for a lurker would show.
        if ship.id in encounter.order:
            movers = (other for other in encounter.ships.values() if other.id in encounter.order)
            encounter.order = [other.id for other in sorted(movers, key=encounter.initiative_rank)]
        step.tell("{}'s initiative is now {}.", ship, self.value)


@dataclass(frozen=True, slots=True)
class SetSide(GmMove):
    tag: ClassVar[str] = "set side"
    side: str

    def check(self, encounter: Encounter, ship: Ship) -> None:
        GmMove.check(self, encounter, ship)
        if ship.side == side_called(encounter, self.side):
            raise Refusal(f"{ship.name} is with {ship.side} already.")

    def apply(self, step: Step, ship: Ship) -> None:
        encounter = step.encounter
        note_leaving_side(encounter, ship)
        ship.this_round.target = None
        ship.side = side_called(encounter, self.side)
        if not ship.lurking:
            forget(encounter, ship.id)
        ship.mark, ship.crosshairs = None, []
        ship.this_round.skip_engagement()
        ship.lose(effect for effect in ship.effects if effect.against)
        step.tell("{} is now with {}.", ship, ship.side)
        end_boardings_of(step, ship)
        in_round = ship.id in encounter.order and ship.kind == "full" and ship.status == "fighting"
        has_pilot = not is_pilot_across(encounter, ship)
        ship.this_round.must_declare = in_round and has_pilot and encounter.phase == "declare"


@dataclass(frozen=True, slots=True)
class SetOutcome(GmMove):
    tag: ClassVar[str] = "set outcome"
    outcome: Ending

    def check(self, encounter: Encounter, ship: Ship) -> None:
        if ship.status == self.outcome:
            raise Refusal(f"{ship.name} is {ship.status} already.")
        if self.outcome in PRESENT and ship.status not in PRESENT:
            require_room(encounter, AUTOMATIC, 1)

    def apply(self, step: Step, ship: Ship) -> None:
        if self.outcome == "fighting":
            ship.condition.hull_lost = min(ship.condition.hull_lost, ship.sheet.max_hull - 1)
        elif self.outcome == "destroyed":
            ship.condition.hull_lost = ship.sheet.max_hull
        set_status(step, ship, self.outcome)
