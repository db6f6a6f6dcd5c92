"""The questions that play stops for, and the answer to a reaction."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.authority import own_ship, require_may_play
from bot.rules.encounter import Actor, Choice, Encounter, Question
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step


def open_choice(encounter: Encounter, ship: Ship, actor: Actor, kind: Question) -> Choice | None:
    """The question that this ship has to answer, which is for the crewmember who raised it."""
    # A reaction has broken off a move, so nothing else can be answered around it.
    asked = (
        encounter.choices[:1] if encounter.choices and encounter.choices[0].interrupted else encounter.choices
    )
    for choice in asked:
        if (choice.ship, choice.kind) == (ship.id, kind):
            for member in ship.crew:
                if member.place == choice.place:
                    require_may_play(actor, member)
            return choice
    return None


@dataclass(frozen=True, slots=True)
class React(Move):
    tag: ClassVar[str] = "react"
    ship: int
    use: bool = True

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        choice = open_choice(encounter, ship, actor, "reaction")
        if choice is None or (interrupted := choice.interrupted) is None:
            raise Refusal(f"{ship.name} has no reaction waiting for an answer.")

        def answer(step: Step) -> None:
            encounter.choices.remove(choice)
            step.resuming = replace(interrupted, answers=(*interrupted.answers, self.use))

        return answer
