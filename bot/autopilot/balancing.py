"""The change of enemies that makes a fight easy, fair or hard."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from time import monotonic
from typing import Literal

from bot.autopilot.batteries import battery
from bot.autopilot.battle import REFEREE
from bot.autopilot.forecast import FLOORS, Forecast, battles_of, forecast, margin, seeded_dice
from bot.autopilot.rebalancing import MOST_SKILL, Rebalance, enemies_of_players, rank_and_file, skill_of
from bot.autopilot.remembering import RememberingPilot
from bot.rules import snapshot
from bot.rules.encounter import MAX_PARTICIPANTS, Encounter
from bot.rules.engine import play, require_unended, why_not
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.sheet import Sheet
from bot.rules.step import Step

Difficulty = Literal["easy", "fair", "hard"]

_CEILINGS: dict[Difficulty, float] = {
    "easy": FLOORS["trivial"],
    "fair": FLOORS["easy"],
    "hard": FLOORS["fair"],
}
_FEWEST_BATTLES = 5
_BATCH = 25
_MOST_BATTLES = 250
# The time is shared out as if so many changes would be tried, and the last is forecast in this share of it.
_TRIALS = 8
_FOR_THE_LAST = 0.25


@dataclass(frozen=True, slots=True)
class Proposal:
    wanted: Difficulty
    change: Rebalance | None
    """None where no change comes nearer than the fight as it stands."""
    leaving: tuple[str, ...]
    joining: tuple[str, int] | None
    """A name, and how many."""
    skill: int | None
    """None where it stays as it is."""
    forecast: Forecast
    """Of the fight so changed, from other battles than those that chose it."""


def propose(
    encounter: Encounter,
    wanted: Difficulty,
    substitutes: Mapping[str, Sheet],
    *,
    seconds: float,
    battles: int = 1000,
    seed: int | None = None,
) -> Proposal:
    """Whole ships first, and then their crews' skill.

    One of the `substitutes`, which are by source, takes the place of a last enemy that is too strong.
    """
    require_unended(encounter)
    if not (enemies := enemies_of_players(encounter)):
        raise Refusal("The players have no enemy here that could be changed. Add one with /encounter add.")
    search = _Search(encounter, wanted, seconds * (1 - _FOR_THE_LAST), seed)
    as_it_is = Rebalance(skill=skill_of(enemies[0]))
    best = search.nearest(_by_ships(encounter, as_it_is, substitutes), as_it_is)
    if not search.is_good(best):
        best = search.nearest(
            [replace(best, skill=skill) for skill in range(-MOST_SKILL, MOST_SKILL + 1)], best
        )
    if not search.is_nearer(best, than=as_it_is):
        best = as_it_is
    joining = best.joining(encounter)
    return Proposal(
        wanted,
        change=None if best == as_it_is else best,
        leaving=tuple(ship.name for ship in best.leaving(encounter)),
        joining=(joining.name or joining.sheet.name, joining.count) if joining else None,
        skill=best.skill if best.skill or as_it_is.skill else None,
        forecast=forecast(
            _changed(encounter, best),
            seconds=seconds * _FOR_THE_LAST,
            battles=battles,
            seed=seed and seed + 1,
        ),
    )


def _changed(encounter: Encounter, change: Rebalance) -> Encounter:
    step = Step(snapshot.copy(encounter), RecordedDice(seeded_dice(0)), is_read=False)
    play(step, change, REFEREE)
    return step.encounter


def _by_ships(encounter: Encounter, as_it_is: Rebalance, substitutes: Mapping[str, Sheet]) -> list[Rebalance]:
    """From the easiest for the players to the hardest."""
    if not (ships := rank_and_file(encounter)):
        return [as_it_is]
    others_stay = len([ship for ship in enemies_of_players(encounter) if not ship.lurking]) > len(ships)
    counts = range(-len(ships) + (not others_stay), MAX_PARTICIPANTS)
    changes = [replace(as_it_is, ships=count) for count in counts]
    if not others_stay:
        last = ships[-1].sheet

        def strength(sheet: Sheet) -> float:
            return battery(encounter, sheet, last, False).firepower * (sheet.max_hull + sheet.max_shields)

        weaker = [source for source, sheet in substitutes.items() if 0 < strength(sheet) < strength(last)]
        changes[:0] = [
            replace(as_it_is, ships=-len(ships), substitute=substitutes[source], source=source)
            for source in sorted(weaker, key=lambda source: strength(substitutes[source]))
        ]
    return [change for change in changes if why_not(encounter, change, REFEREE) is None]


class _Search:
    def __init__(self, encounter: Encounter, wanted: Difficulty, seconds: float, seed: int | None) -> None:
        self._encounter, self._roll = encounter, seeded_dice(seed)
        self._aim, self._reach = (
            (FLOORS[wanted] + _CEILINGS[wanted]) / 2,
            (_CEILINGS[wanted] - FLOORS[wanted]) / 2,
        )
        self._deadline, self._each = monotonic() + seconds, seconds / _TRIALS
        self._chances: dict[tuple[int, int, str], float] = {}
        # What a pilot has learned holds with more ships or fewer, but not against crews of another skill.
        self._pilots: defaultdict[int, RememberingPilot] = defaultdict(RememberingPilot)

    def is_good(self, change: Rebalance) -> bool:
        """Far enough inside what is wanted that other dice are likely to agree."""
        return abs(self._miss(change)) <= 0.6 * self._reach

    def is_nearer(self, change: Rebalance, *, than: Rebalance) -> bool:
        return abs(self._miss(change)) < abs(self._miss(than))

    def nearest(self, changes: Sequence[Rebalance], start: Rebalance) -> Rebalance:
        """Of changes that grow harder: outwards from `start` in growing strides, and then by halves."""
        low, high, stride = -1, len(changes), 1
        index, tried = changes.index(start) if start in changes else len(changes) // 2, []
        while low < index < high:
            tried.append(change := changes[index])
            miss = self._miss(change)
            if self.is_good(change) or monotonic() > self._deadline:
                break
            low, high = (index, high) if miss > 0 else (low, index)
            middle = (low + high) // 2
            index = min(low + stride, max(low + 1, middle)) if miss > 0 else max(high - stride, middle, 0)
            stride *= 2
        # Of two that miss alike, as when both are sure things, the later was nearer to the turn.
        return min(reversed(tried), key=lambda change: abs(self._miss(change)))

    def _miss(self, change: Rebalance) -> float:
        """Above 0 where it is too easy."""
        key = change.ships, change.skill, change.source
        if key not in self._chances:
            self._chances[key] = self._chance(change)
        return self._chances[key] - self._aim

    def _chance(self, change: Rebalance) -> float:
        """A change so large that not one battle ends in time counts as too hard, and ends the search."""
        enough, pilot = monotonic() + self._each, self._pilots[change.skill]
        battles = battles_of(_changed(self._encounter, change), pilot, self._roll, self._deadline)
        wins = fought = 0
        for fought, battle in enumerate(islice(battles, _MOST_BATTLES), 1):
            wins += battle.winner == battle.verdict.players
            is_clear = abs(wins / fought - self._aim) > self._reach + margin(wins, fought)
            if (fought % _BATCH == 0 and is_clear) or (fought >= _FEWEST_BATTLES and monotonic() > enough):
                break
        if not (fought or self._chances):
            raise Refusal("This fight is too large to balance in the time there is. Try with fewer ships.")
        return wins / fought if fought else -1
