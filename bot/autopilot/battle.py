"""One fight played to its end."""

from collections.abc import Callable, Iterator

from bot.autopilot.decisions import decide
from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next, awaited
from bot.rules.step import Move, Step
from bot.rules.victory import judge

MAX_ROUNDS = 30

Pilot = Callable[[Encounter, int], Move]

# Counts as a person, or play would pause every third round for want of one.
REFEREE = Actor(user=0, gm=True)


class Battle:
    """A fight that has begun."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.verdict = judge(encounter)

    @property
    def winner(self) -> str | None:
        return self.verdict.winner

    def moves(self, pilot: Pilot, roll: RollDie) -> Iterator[Move]:
        """Play it out in place. Each move is yielded once made, so that the caller can stop at any."""
        encounter = self.encounter
        last_round = encounter.round + MAX_ROUNDS
        while not self.verdict.is_over and encounter.round < last_round:
            ships = awaited(encounter)
            move = pilot(encounter, ships[0].id) if ships else Next()
            step = Step(encounter, RecordedDice(roll))
            try:
                play(step, move, REFEREE)
            except Refusal:
                play(step, move := decide(encounter, ships[0].id), REFEREE)
            # Nothing but a turning point can decide a fight.
            if "turning point" in [event.weight for event in step.events]:
                self.verdict = judge(encounter)
            yield move
