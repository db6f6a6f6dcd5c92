"""One fight played to its end, and who won it."""

from collections.abc import Callable, Iterator

from bot.rules.cup import Cup
from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.rounds import Next, awaited
from bot.rules.step import Move, Step
from bot.rules.view import player_sides

MAX_ROUNDS = 30

Pilot = Callable[[Encounter, int], Move]

# Counts as a person, or play would pause every third round for want of one.
REFEREE = Actor(user=0, gm=True)


class Battle:
    """A fight that has begun. `forecast` says what counts as winning."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.winner: str | None = None
        self._players = player_sides(encounter)
        self._through: set[int] = set()
        """The ships whose way out, when last offered, led through an obstacle."""

    def moves(self, pilot: Pilot, roll: RollDie) -> Iterator[Move]:
        """Play it out in place. Each move is yielded once made, so that the caller can stop at any."""
        encounter = self.encounter
        last_round = encounter.round + MAX_ROUNDS
        while not self._is_over() and encounter.round < last_round:
            for choice in encounter.choices[:1]:
                if choice.target in encounter.obstacles:
                    self._through.add(choice.ship)
            ships = awaited(encounter)
            move = pilot(encounter, ships[0].id) if ships else Next()
            play(Step(encounter, Cup(roll)), move, REFEREE)
            yield move

    def _is_over(self) -> bool:
        standing = self.encounter.standing_sides
        self.winner = standing[0] if len(standing) == 1 else None
        return len(standing) < 2
