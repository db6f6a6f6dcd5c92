"""Flying the ships that nobody plays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from bot.autopilot.actions import take_turn
from bot.autopilot.gambits import choose_gambit, choose_mark
from bot.autopilot.situation import Situation
from bot.autopilot.targeting import answer_critical
from bot.autopilot.thinking import Thinking, at_once
from bot.rules.authority import require_gm, require_play
from bot.rules.encounter import AUTOMATIC, Actor, Encounter
from bot.rules.engine import playing
from bot.rules.refusal import Refusal
from bot.rules.round.actions import LEAVE, Action
from bot.rules.round.awaiting import awaited
from bot.rules.round.gambit_phase import PASS, waits_for
from bot.rules.round.questions import React
from bot.rules.round.rounds import Settle
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step

MOST_EVENTS = 600


def decide(encounter: Encounter, ship: int) -> Move:
    """The next move of a ship that play is waiting for. The same state always gives the same move."""
    return at_once(_thinking(Situation(encounter, encounter.ships[ship])))


def _thinking(situation: Situation) -> Thinking[Move]:
    encounter, ship = situation.encounter, situation.ship
    if encounter.choices:
        choice = encounter.choices[0]
        if choice.kind == "critical":
            return answer_critical(situation, choice)
        return React(ship.id) if choice.kind == "reaction" else Action(ship.id, LEAVE)
    if ship.status == "disabled":
        # Whether a wreck comes back into the fight is for people to say.
        return Action(ship.id, PASS)
    if encounter.phase == "declare":
        return choose_mark(situation)
    return (yield from choose_gambit(situation) if encounter.phase == "tactical" else take_turn(situation))


def considering(encounter: Encounter, ship: Ship) -> Thinking[Move]:
    """As `decide`, giving way as it goes."""
    situation = Situation(encounter, ship)
    yield from situation.sizing_up()
    return (yield from _thinking(situation))


def _deciding(step: Step, ship: Ship) -> Iterator[None]:
    """One decision, made and played."""
    yield from playing(step, (yield from considering(step.encounter, ship)), AUTOMATIC)
    yield


def flying(step: Step, *, for_the_round: bool = False) -> Iterator[None]:
    """Decide for every ship with no player aboard, until only people are awaited, or play pauses.

    A step that has grown long stops short, and the card then offers Auto to go on.
    """
    encounter = step.encounter
    while ship := next((ship for ship in _unplayed(encounter) if not must_wait(encounter, ship)), None):
        if for_the_round and encounter.round != encounter.auto_round:
            return
        if len(step.events) >= MOST_EVENTS:
            step.tell("The autopilot has played a long stretch. The GM goes on with **Auto**.")
            return
        yield from _deciding(step, ship)


def _unplayed(encounter: Encounter) -> list[Ship]:
    return [ship for ship in awaited(encounter) if not ship.aboard.has_player]


def _is_awaited(encounter: Encounter, ship: Ship) -> bool:
    return any(other.id == ship.id for other in awaited(encounter))


def must_wait(encounter: Encounter, ship: Ship) -> bool:
    """A gambit that resolves second is better chosen once the first is known."""
    return not encounter.choices and waits_for(encounter, ship) is not None


@dataclass(frozen=True, slots=True)
class Auto(Move):
    """One decision, or one whole turn. With no ship named, for the first awaited one that has no player."""

    tag: ClassVar[str] = "auto"
    ship: int | None = None

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        ship = self._awaited(encounter)

        def take_over(step: Step) -> Iterator[None]:
            # A person asked for this, so the round that it may close is not an idle one.
            yield from playing(step, Settle(), actor)
            round_, is_turn = encounter.round, encounter.turn == ship.id
            yield from _deciding(step, ship)
            while is_turn and encounter.round == round_ and _is_awaited(encounter, ship):
                yield from _deciding(step, encounter.ships[ship.id])

        return take_over

    def _awaited(self, encounter: Encounter) -> Ship:
        if self.ship is None:
            if ships := _unplayed(encounter):
                return ships[0]
            raise Refusal("Play is not waiting for any ship without a player. See /encounter status.")
        ship = encounter.ship(self.ship)
        if not _is_awaited(encounter, ship):
            raise Refusal(f"{ship.name} has no decision to make now. See who has with /encounter status.")
        return ship


@dataclass(frozen=True, slots=True)
class AutoRound(Move):
    """The autopilot plays every ship that has no player until the round ends."""

    tag: ClassVar[str] = "auto round"

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        if encounter.phase == "setup" or encounter.paused:
            require_play(encounter)
        if encounter.auto_round == encounter.round:
            raise Refusal("The autopilot has this round already.")

        def hand_over(step: Step) -> None:
            encounter.auto_round = encounter.round
            step.tell("The GM hands this round to the autopilot.", weight="detail")

        return hand_over
