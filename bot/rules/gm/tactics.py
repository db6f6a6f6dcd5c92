"""The GM's orders to the autopilot."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.encounter import Encounter
from bot.rules.gm.moves import GmMove
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.doctrine import AIMED, Doctrine, Tactics, is_called
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step

_TOLD: dict[Doctrine, tuple[str, str]] = {
    "pair off": ("pair off with {}", "an opponent that its friends have left free"),
    "duellist": ("duel {} to the end", "the strongest free opponent"),
    "escort": ("guard {}", "its side's mission target, or else its largest friend"),
    "hunter": ("hunt {}", "a mission target, or else the weakest opponent"),
    "raider": ("disable and board {}", "a mission target, or else the largest opponent"),
    "flee when hurt": ("flee {}", "once it is below half its Hull"),
}


@dataclass(frozen=True, slots=True)
class SetTactics(GmMove):
    tag: ClassVar[str] = "set tactics"
    doctrine: Doctrine
    target: int | None = None
    target_name: str = ""

    def check(self, encounter: Encounter, ship: Ship) -> None:
        GmMove.check(self, encounter, ship)
        if ship.kind == "target":
            raise Refusal(f"{ship.name} is a mission target, which makes no moves.")
        if self.doctrine not in AIMED:
            refuse_unused(f"The doctrine “{self.doctrine}”", target=self.target or self.target_name or None)
        if self.target_name:
            faults = [self._fault(ship, other) for other in ships_called(encounter, self.target_name)]
            if all(faults):
                raise Refusal(next(filter(None, faults), f"There is no {self.target_name} here."))
        elif self.target is not None:
            other = encounter.ship_or_lurker(self.target)
            if other.lurking:
                raise Refusal(f"{other.name} is lurking. Bring it in first, with /gm reveal.")
            if fault := self._fault(ship, other):
                raise Refusal(fault)

    def _fault(self, ship: Ship, other: Ship) -> str | None:
        if other.status not in PRESENT:
            return f"{other.name} is {other.status}. Choose another target."
        if self.doctrine == "escort" and (other.side != ship.side or other is ship):
            return f"An escort guards another ship of its own side, which is {ship.side}."
        if self.doctrine != "escort" and other.side == ship.side:
            return f"{other.name} is on {ship.name}'s own side. Choose an opposing ship."
        return None

    def apply(self, step: Step, ship: Ship) -> None:
        ship.tactics = Tactics(self.doctrine, self.target, self.target_name)
        words, usual = _TOLD[self.doctrine]
        whom = (self.target_name or usual) if self.target is None else step.encounter.ships[self.target]
        step.tell("On autopilot, {} will " + words + ".", ship, whom, public=False)


def ships_called(encounter: Encounter, name: str) -> list[Ship]:
    return [ship for ship in encounter.ships_and_lurkers if is_called(ship.name, name)]
