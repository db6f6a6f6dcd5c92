"""How a fight is likely to go: many battles from where it stands, with the autopilot on every side."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Literal

from bot.autopilot.battle import REFEREE, Battle
from bot.autopilot.remembering import RememberingPilot
from bot.rules import snapshot
from bot.rules.dice import RollDie
from bot.rules.encounter import Encounter
from bot.rules.engine import play, require_unended
from bot.rules.gm.moves import Reveal
from bot.rules.missions.goals import LOST
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import Ship, Status
from bot.rules.step import Step
from bot.rules.victory import judge

Rating = Literal["trivial", "easy", "fair", "hard", "deadly"]

FLOORS: dict[Rating, float] = {"trivial": 0.97, "easy": 0.85, "fair": 0.6, "hard": 0.3, "deadly": 0.0}
"""The players' least chance for each."""
_ENOUGH = 30
_Z_95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class SideOdds:
    name: str
    chance: float
    margin: float
    """The true chance is within this of `chance`, 19 times in 20."""


@dataclass(frozen=True, slots=True)
class ShipOutlook:
    name: str
    hull: int
    """The median at the end."""
    max_hull: int
    loss: float
    """The share of battles that left it disabled, destroyed or taken."""
    escaped: float


@dataclass(frozen=True, slots=True)
class Forecast:
    battles: int
    sides: tuple[SideOdds, ...]
    undecided: float
    rounds: tuple[int, int, int]
    """Quartiles of the rounds still to be played, the current one included."""
    ships: tuple[ShipOutlook, ...]
    verdict: Rating
    with_lurkers: bool

    @property
    def is_stalemate(self) -> bool:
        """The players seldom win one, and yet it is no danger to them."""
        return self.undecided > 1 / 2


def forecast(
    encounter: Encounter,
    *,
    seconds: float = 5,
    battles: int = 1000,
    overtime: float = 0,
    seed: int | None = None,
) -> Forecast:
    """Play up to so many battles within so many seconds. The encounter is left as it is.

    A large fight has the `overtime` too, until there are battles enough to say anything.

    Lurkers are brought in, still hidden, before each battle. `victory.judge` says who has won.

    A battle is undecided if nobody is left, or nobody has won after 30 more rounds. No disabled ship is
    patched back into the fight, so players who do that will fare a little better than this says.
    """
    require_unended(encounter)
    deadline = monotonic() + seconds
    fought = islice(battles_of(encounter, seeded_dice(seed), deadline + overtime), battles)
    present = [ship for ship in encounter.ships.values() if ship.status != "removed"]
    players = judge(encounter).players
    theirs = [ship for ship in present if ship.aboard.has_player] or [
        ship for ship in present if ship.side == players
    ]
    wins: Counter[str | None] = Counter()
    rounds, endings = [], []
    for battle in fought:
        wins[battle.winner] += 1
        rounds.append(battle.encounter.round - max(1, encounter.round) + 1)
        ended = (battle.encounter.ships[ship.id] for ship in theirs)
        endings.append([(ship.status, ship.hull) for ship in ended])
        if overtime and len(rounds) >= _ENOUGH and monotonic() > deadline:
            break
    if not (total := len(rounds)):
        raise Refusal("Not one battle of this size ended in the time there is. Try with fewer ships.")
    low, median, high = (sorted(rounds)[total * quarter // 4] for quarter in (1, 2, 3))
    sides = dict.fromkeys(ship.side for ship in (*present, *encounter.lurkers.values()))
    return Forecast(
        battles=total,
        sides=tuple(SideOdds(side, wins[side] / total, margin(wins[side], total)) for side in sides),
        undecided=wins[None] / total,
        rounds=(low, median, high),
        ships=tuple(map(_outlook, theirs, zip(*endings, strict=True))),
        verdict=next(word for word, floor in FLOORS.items() if wins[players] >= floor * total),
        with_lurkers=bool(_lurkers(encounter)),
    )


def seeded_dice(seed: int | None) -> RollDie:
    draw = random.Random(seed).random
    return lambda sides: int(draw() * sides) + 1


def margin(wins: int, battles: int) -> float:
    """The longer arm of Wilson's 95% interval, which unlike the usual one is not 0 after a clean sweep."""
    share, weight = wins / battles, _Z_95**2 / battles
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return (reach + weight * abs(share - 0.5)) / (1 + weight)


def _lurkers(encounter: Encounter) -> list[int]:
    return [ship.id for ship in encounter.lurkers.values() if ship.status == "fighting"]


def battles_of(encounter: Encounter, roll: RollDie, deadline: float) -> Iterator[Battle]:
    """A battle that the deadline cuts short is dropped."""
    pilot, copy, lurkers = RememberingPilot(), snapshot.copier(encounter), _lurkers(encounter)
    while monotonic() <= deadline:
        step = Step(copy(), RecordedDice(roll), is_read=False)
        for lurker in lurkers:
            play(step, Reveal(lurker), REFEREE)
        if not encounter.is_live:
            play(step, Next(), REFEREE)
        battle = Battle(step.encounter)
        for _ in battle.moves(pilot, roll):
            if monotonic() > deadline:
                return
        yield battle


def _outlook(ship: Ship, endings: tuple[tuple[Status, int], ...]) -> ShipOutlook:
    return ShipOutlook(
        name=ship.name,
        hull=statistics.median_low(hull for _, hull in endings),
        max_hull=ship.sheet.max_hull,
        loss=sum(status in LOST for status, _ in endings) / len(endings),
        escaped=sum(status == "escaped" for status, _ in endings) / len(endings),
    )
