"""How a fight is likely to go: many battles from where it stands, with the autopilot on every side."""

import math
import random
import statistics
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Literal, NamedTuple

from bot.autopilot.battle import REFEREE, Battle, Pilot, choose_together
from bot.autopilot.decisions import decide
from bot.autopilot.remembering import RememberingPilot
from bot.rules import snapshot
from bot.rules.combat.hiding import bring_in
from bot.rules.dice import RollDie
from bot.rules.encounter import Encounter
from bot.rules.engine import play, require_unended, why_not
from bot.rules.gm.moves import Reveal
from bot.rules.missions.goals import LOST
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import Ship, Status
from bot.rules.step import Step
from bot.rules.victory import Verdict, judge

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


class Ending(NamedTuple):
    """How one battle went."""

    winner: str | None
    rounds: int
    ships: list[tuple[Status, int]]
    """The fate and the Hull of each of the players'."""


def forecast(
    encounter: Encounter, *, seconds: float = 5, battles: int = 1000, seed: int | None = None
) -> Forecast:
    return summed_up(encounter, play_battles(encounter, seconds=seconds, battles=battles, seed=seed))


def play_battles(
    encounter: Encounter,
    share: int = 0,
    shares: int = 1,
    *,
    seconds: float,
    battles: int = 1000,
    overtime: float = 0,
    seed: int | None = None,
) -> list[Ending]:
    """One process's share of up to so many battles, within so many seconds. The encounter is left as it is.

    A large fight has the `overtime` too, until there are battles enough to say anything.

    Lurkers are brought in, still hidden, before each battle. `victory.judge` says who has won.

    A battle is undecided if nobody is left, or nobody has won after 30 more rounds. No disabled ship is
    patched back into the fight, so players who do that will fare a little better than this says.
    """
    require_unended(encounter)
    deadline, roll = monotonic() + seconds, seeded_dice(seed and seed * shares + share)
    theirs, endings = _players_ships(encounter), []
    played = battles_of(encounter, RememberingPilot(), roll, deadline + overtime)
    for battle in islice(played, len(range(share, battles, shares))):
        ended = [battle.encounter.ships[ship.id] for ship in theirs]
        rounds = battle.encounter.round - max(1, encounter.round) + 1
        endings.append(Ending(battle.winner, rounds, [(ship.status, ship.hull) for ship in ended]))
        if len(endings) * shares >= _ENOUGH and monotonic() > deadline:
            break
    return endings


def summed_up(encounter: Encounter, endings: Sequence[Ending]) -> Forecast:
    if not (total := len(endings)):
        raise Refusal("Not one battle of this size ended in the time there is. Try with fewer ships.")
    wins, rounds = Counter(each.winner for each in endings), sorted(each.rounds for each in endings)
    low, median, high = (rounds[total * quarter // 4] for quarter in (1, 2, 3))
    sides = dict.fromkeys(ship.side for ship in (*_present(encounter), *encounter.lurkers.values()))
    fates, players = zip(*(each.ships for each in endings), strict=True), judge(encounter).players
    return Forecast(
        battles=total,
        sides=tuple(SideOdds(side, wins[side] / total, margin(wins[side], total)) for side in sides),
        undecided=wins[None] / total,
        rounds=(low, median, high),
        ships=tuple(map(_outlook, _players_ships(encounter), fates)),
        verdict=next(word for word, floor in FLOORS.items() if wins[players] >= floor * total),
        with_lurkers=bool(_lurkers(encounter)),
    )


def settled_verdict(encounter: Encounter) -> Verdict | None:
    """Of a fight that leaves nothing to forecast. A set-up that cannot begin is unfinished, not decided."""
    joined = snapshot.copy(encounter)
    for lurker in _lurkers(joined):
        bring_in(joined, joined.lurkers[lurker])
    verdict = judge(joined)
    return verdict if verdict.is_over and not why_not(encounter, Next(), REFEREE) else None


def _present(encounter: Encounter) -> list[Ship]:
    return [ship for ship in encounter.ships.values() if ship.status != "removed"]


def _players_ships(encounter: Encounter) -> list[Ship]:
    """Before any player is aboard, all of their side."""
    present, side = _present(encounter), judge(encounter).players
    return [ship for ship in present if ship.aboard.has_player] or [
        ship for ship in present if ship.side == side
    ]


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


def battles_of(encounter: Encounter, pilot: Pilot, roll: RollDie, deadline: float) -> Iterator[Battle]:
    """A battle that the deadline cuts short is dropped."""
    copy = snapshot.copier(_before_any_die(encounter))
    while monotonic() <= deadline:
        battle = Battle(_begun(copy(), roll).encounter)
        for _ in battle.moves(pilot, roll):
            if monotonic() > deadline:
                return
        yield battle


def _begun(encounter: Encounter, roll: RollDie) -> Step:
    step = Step(encounter, RecordedDice(roll), is_read=False)
    for lurker in _lurkers(encounter):
        play(step, Reveal(lurker), REFEREE)
    if not encounter.is_live:
        play(step, Next(), REFEREE)
    return step


def _before_any_die(encounter: Encounter) -> Encounter:
    """Begun and with its first marks made, where that takes no dice and so is the same in every battle."""
    step = _begun(snapshot.copy(encounter), seeded_dice(0))
    if step.dice.drawn:
        return encounter
    if step.encounter.phase == "declare" and not step.encounter.choices:
        deque(choose_together(step, decide), maxlen=0)
    return step.encounter


def _outlook(ship: Ship, endings: tuple[tuple[Status, int], ...]) -> ShipOutlook:
    return ShipOutlook(
        name=ship.name,
        hull=statistics.median_low(hull for _, hull in endings),
        max_hull=ship.sheet.max_hull,
        loss=sum(status in LOST for status, _ in endings) / len(endings),
        escaped=sum(status == "escaped" for status, _ in endings) / len(endings),
    )
