"""One fight played to its end, and who won it."""

from collections.abc import Callable, Iterator

from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next, awaited
from bot.rules.ships.ship import ALLIES, Ship
from bot.rules.step import Move, Step
from bot.rules.visibility.view import player_sides

MAX_ROUNDS = 30
_LOST = ("disabled", "destroyed", "surrendered", "captured")

Pilot = Callable[[Encounter, int], Move]

# Counts as a person, or play would pause every third round for want of one.
REFEREE = Actor(user=0, gm=True)


class Battle:
    """A fight that has begun. `forecast` says what counts as winning."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.winner: str | None = None
        ships = [ship for ship in encounter.ships.values() if ship.status != "removed"]
        self._opposed = len({ship.side for ship in ships}) > 1
        self._convoys: dict[str, list[Ship]] = {}
        for ship in ships:
            if ship.kind == "target":
                self._convoys.setdefault(ship.side, []).append(ship)
        self.players = min(
            (ship.side for ship in ships),
            key=lambda side: side not in player_sides(encounter),
            default=ALLIES,
        )
        """The players' side, or the first of them."""
        self._runners = [ship for ship in ships if (ship.side, ship.kind) == (self.players, "full")]
        self._through: set[int] = set()
        """The ships that got away through an obstacle, with no objective left open."""

    def moves(self, pilot: Pilot, roll: RollDie) -> Iterator[Move]:
        """Play it out in place. Each move is yielded once made, so that the caller can stop at any."""
        encounter = self.encounter
        last_round = encounter.round + MAX_ROUNDS
        while not self._is_over() and encounter.round < last_round:
            ships = awaited(encounter)
            move = pilot(encounter, ships[0].id) if ships else Next()
            way_out = encounter.choices and encounter.choices[0].target in encounter.obstacles
            play(Step(encounter, RecordedDice(roll)), move, REFEREE)
            if way_out and ships[0].status == "escaped" and self._objectives_met():
                self._through.add(ships[0].id)
            yield move

    def _is_over(self) -> bool:
        standing = self.encounter.standing_sides
        for side, convoy in self._convoys.items():
            if side in standing and 2 * sum(ship.status in _LOST for ship in convoy) >= len(convoy):
                standing.remove(side)
        if self._got_away() or (self.players in standing and self._did_the_job()):
            self.winner = self.players
        elif self._opposed and len(standing) == 1:
            self.winner = standing[0]
        return self.winner is not None or not standing

    def _objectives_met(self) -> bool:
        return all(objective.is_met for objective in self.encounter.objectives.values())

    def _got_away(self) -> bool:
        if not self._through or any(ship.status == "fighting" for ship in self._runners):
            return False
        through = sum(ship.id in self._through for ship in self._runners)
        return self.players not in self._convoys and 2 * through > len(self._runners)

    def _did_the_job(self) -> bool:
        encounter = self.encounter
        decisive = self.players in self._convoys or not (self._opposed or encounter.obstacles)
        return decisive and bool(encounter.objectives) and self._objectives_met()
