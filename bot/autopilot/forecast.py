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
from bot.rules.engine import play
from bot.rules.gm_moves import Reveal
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import Ship
from bot.rules.step import Step

Verdict = Literal["trivial", "easy", "fair", "hard", "deadly"]

_VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (0.97, "trivial"),
    (0.85, "easy"),
    (0.6, "fair"),
    (0.3, "hard"),
    (0.0, "deadly"),
)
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
    """The share of battles that left it disabled or destroyed."""
    escaped: float


@dataclass(frozen=True, slots=True)
class Forecast:
    battles: int
    sides: tuple[SideOdds, ...]
    undecided: float
    rounds: tuple[int, int, int]
    """Quartiles of the rounds still to be played, the current one included."""
    ships: tuple[ShipOutlook, ...]
    verdict: Verdict
    with_lurkers: bool


def forecast(
    encounter: Encounter, *, seconds: float = 5, battles: int = 1000, seed: int | None = None
) -> Forecast:
    """Play up to so many battles within so many seconds. The encounter is left as it is.

    Lurkers are brought in, still hidden, before each battle. `victory.judge` says who has won.

    A battle is undecided if nobody is left, or nobody has won after 30 more rounds. No disabled ship is
    patched back into the fight, so players who do that will fare a little better than this says.
    """
    deadline = monotonic() + seconds
    fought = list(islice(_battles(encounter, seeded_dice(seed), deadline), battles))
    if not fought:
        raise Refusal(f"Not one battle of this size ended within {seconds:g} seconds. Try with fewer ships.")
    ships = fought[0].encounter.ships.values()
    wins = Counter(battle.winner for battle in fought)
    sides = dict.fromkeys(ship.side for ship in ships if ship.status != "removed")
    players = fought[0].verdict.players
    rounds = sorted(battle.encounter.round - max(1, encounter.round) + 1 for battle in fought)
    low, median, high = (rounds[len(rounds) * quarter // 4] for quarter in (1, 2, 3))
    theirs = [ship for ship in ships if ship.aboard.has_player] or [
        ship for ship in ships if ship.side == players
    ]
    return Forecast(
        battles=len(fought),
        sides=tuple(
            SideOdds(side, wins[side] / len(fought), margin(wins[side], len(fought))) for side in sides
        ),
        undecided=wins[None] / len(fought),
        rounds=(low, median, high),
        ships=tuple(
            _outlook([battle.encounter.ships[ship.id] for battle in fought])
            for ship in theirs
            if ship.status != "removed"
        ),
        verdict=next(word for floor, word in _VERDICTS if wins[players] >= floor * len(fought)),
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


def _battles(encounter: Encounter, roll: RollDie, deadline: float) -> Iterator[Battle]:
    """A battle that the deadline cuts short is dropped."""
    pilot = RememberingPilot()
    while True:
        step = Step(snapshot.copy(encounter), RecordedDice(roll))
        for lurker in _lurkers(encounter):
            play(step, Reveal(lurker), REFEREE)
        if not encounter.is_live:
            play(step, Next(), REFEREE)
        battle = Battle(step.encounter)
        if any(monotonic() > deadline for _ in battle.moves(pilot, roll)):
            return
        yield battle


def _outlook(endings: list[Ship]) -> ShipOutlook:
    fates = Counter(ship.status for ship in endings)
    return ShipOutlook(
        name=endings[0].name,
        hull=statistics.median_low(ship.hull for ship in endings),
        max_hull=endings[0].sheet.max_hull,
        loss=(fates["disabled"] + fates["destroyed"]) / len(endings),
        escaped=fates["escaped"] / len(endings),
    )
