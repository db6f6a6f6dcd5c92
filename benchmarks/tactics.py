"""How well the autopilot plays, how fast the forecast is, and how the scenarios go.

Run as `python -m benchmarks.tactics`, or name some of the parts: strength, speed, scenarios, habits.
Every battle is seeded. In a match the two ships are identical, and the pilots change places after each
battle, as the ship added first wins ties of initiative. Only a win counts: fleeing or a draw does not.
"""

import math
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice

from benchmarks.forecast_rates import forecast_rates
from bot.autopilot.battle import MAX_ROUNDS, Battle, Pilot
from bot.autopilot.decisions import decide
from bot.autopilot.forecast import battles_of, forecast, margin, seeded_dice
from bot.imports.scenarios import StageScenario, scenarios
from bot.imports.stock import stock_ships
from bot.rules import snapshot
from bot.rules.combat.attacks import Attack
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.volleys import Volley
from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.engine import play, why_not
from bot.rules.features.context import Context
from bot.rules.legal_moves import candidates
from bot.rules.packs.pack import Features, builtin
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.actions import Action
from bot.rules.round.declare import Engage, markable
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.rounds import Next
from bot.rules.scene import AddShip
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.step import Move, Step

BATTLES = 1_000
CREWED_BATTLES = 100
SCENARIO_BATTLES = 4_000
HABIT_BATTLES = 500
_DOGFIGHT_GAMBITS = ("Ready Fire", "Defensive Maneuver", "Maintain", "Displasive Maneuver", "Push It")
HABIT_SHIPS = ("Cutter", "Freighter", "Gunship", "Cruiser")

Row = tuple[str, str, str]
Habit = Callable[[Encounter, int], list[Move]]
"""The moves that a player makes whenever one of them is legal."""


def staged(*moves: Move, packs: tuple[Features, ...] = ()) -> Encounter:
    step = Step(Encounter(packs=packs), RecordedDice(seeded_dice(0)))
    for move in moves:
        play(step, move, AUTOMATIC)
    return step.encounter


def scenario(name: str) -> Encounter:
    return staged(StageScenario(scenarios()[name]))


def first_evening() -> Encounter:
    ships = stock_ships()
    return staged(AddShip(ships["Freighter"], ALLIES), AddShip(ships["Cutter"], ENEMIES, count=2))


def _first_legal(encounter: Encounter, moves: list[Move]) -> Move | None:
    return next((move for move in moves if why_not(encounter, move, AUTOMATIC) is None), None)


def random_pilot(seed: int) -> Pilot:
    """Draws evenly from the legal moves: every mark, gambit, weapon, mode, called shot, action and answer."""
    shuffle = random.Random(seed).shuffle

    def pilot(encounter: Encounter, id_: int) -> Move:
        moves = list(dict.fromkeys(each.move for each in candidates(encounter, encounter.ships[id_])))
        shuffle(moves)
        return _first_legal(encounter, moves) or Next()

    return pilot


def only_fires(encounter: Encounter, ship: int) -> Move:
    """Marks the first target, makes no gambit, fires all that it can, and takes a critical hit's dice."""
    if encounter.phase == "declare":
        return Engage(ship, markable(encounter, encounter.ships[ship])[0].id)
    volley = Volley(ship, then_pass=True, on_crit=EXTRA_DICE)
    return _first_legal(encounter, [volley, Action(ship, PASS)]) or Next()


def with_habit(habit: Habit, otherwise: Pilot) -> Pilot:
    return lambda encounter, ship: (
        _first_legal(encounter, habit(encounter, ship)) or otherwise(encounter, ship)
    )


def _gambit(name: str) -> Habit:
    return lambda encounter, ship: [Gambit(ship, name)] if encounter.phase == "tactical" else []


def _rapid(encounter: Encounter, ship: int) -> list[Move]:
    return [Attack(ship, mode="rapid")]


def _called_shots(encounter: Encounter, ship: int) -> list[Move]:
    exposed = not any(
        Context(encounter, foe).shields_up for foe in encounter.opponents(encounter.ships[ship])
    )
    return [Attack(ship, system="weapons")] if exposed else []


def _patch(encounter: Encounter, ship: int) -> list[Move]:
    own = encounter.ships[ship]
    return [Action(ship, "Patch")] if own.condition.hull_lost >= own.sheet.frame.die else []


def _mend(encounter: Encounter, ship: int) -> list[Move]:
    """Two of the crew may mend, which leaves the Freighter a gunner for each shot."""
    moves = [Action(ship, "Repair", system="weapons"), *_patch(encounter, ship)]
    return moves if len(encounter.ships[ship].this_round.acted) < 2 else []


HABITS: dict[str, Habit] = {
    **{
        name: _gambit(name)
        for name in ("Ready Fire", "Defensive Maneuver", "Push It", "Ram", "Gain Traction")
    },
    "rapid mode": _rapid,
    "called shots at weapons": _called_shots,
    "Patch when hurt": _patch,
}


def allied_wins(
    encounters: Iterable[Encounter], allies: Pilot, enemies: Pilot, rounds: int = MAX_ROUNDS
) -> int:
    roll, wins = seeded_dice(2), 0
    for encounter in encounters:
        play(Step(encounter, RecordedDice(roll)), Next(), AUTOMATIC)
        battle = Battle(encounter)
        deque(battle.moves(_by_side(allies, enemies), roll, rounds), maxlen=0)
        wins += battle.winner == ALLIES
    return wins


def match(ship: str, pilot: Pilot, rival: Pilot, battles: int, packs: tuple[Features, ...] = ()) -> int:
    """How many of the battles the first pilot wins."""
    orders = islice(cycle([(ALLIES, ENEMIES), (ENEMIES, ALLIES)]), battles)
    duels = (staged(*(AddShip(stock_ships()[ship], side) for side in sides), packs=packs) for sides in orders)
    return allied_wins(duels, pilot, rival)


def _by_side(allies: Pilot, enemies: Pilot) -> Pilot:
    return lambda encounter, ship: (allies if encounter.ships[ship].side == ALLIES else enemies)(
        encounter, ship
    )


def _strength() -> Iterator[Row]:
    # A crew's battles take many times as long as a lone pilot's.
    armed = {
        name: BATTLES if len(sheet.complement) == 1 else CREWED_BATTLES
        for name, sheet in stock_ships().items()
        if sheet.weapons
    }
    for rival_name, rival, packs in (
        ("random moves", random_pilot(1), ()),
        ("only firing", only_fires, ()),
        ("only firing in dogfight", only_fires, (builtin("dogfight"),)),
    ):
        for ship, battles in armed.items():
            wins = match(ship, decide, rival, battles, packs)
            note = f"±{margin(wins, battles):.1%}, {battles:,} battles"
            yield f"autopilot against {rival_name}, {ship}", f"{wins / battles:.1%}", note


def _speed() -> Iterator[Row]:
    return forecast_rates(beside=None)


def _scenarios() -> Iterator[Row]:
    fights = {name: scenario(name) for name in scenarios()} | {"Freighter and two Cutters": first_evening()}
    for name, encounter in fights.items():
        outcome = forecast(encounter, seconds=600, battles=SCENARIO_BATTLES, seed=1)
        allies, ship, (low, median, high) = outcome.sides[0], outcome.ships[0], outcome.rounds
        note = (
            f"±{allies.margin:.1%}, {outcome.verdict}, {median} rounds ({low} to {high}), "
            f"ship lost {ship.loss:.0%}, escaped {ship.escaped:.0%}, undecided {outcome.undecided:.1%}"
        )
        yield f"players win, {name}", f"{allies.chance:.1%}", note
        afresh = islice(battles_of(encounter, decide, seeded_dice(2), math.inf), SCENARIO_BATTLES)
        wins = sum(battle.winner == allies.name for battle in afresh)
        yield (
            "the same, deciding afresh",
            f"{wins / SCENARIO_BATTLES:.1%}",
            f"±{margin(wins, SCENARIO_BATTLES):.1%}",
        )
    novice = with_habit(_mend, only_fires)
    rush = with_habit(lambda encounter, ship: [Action(ship, "Scenario")], decide)
    for name, manner, pilot in (
        ("Freighter and two Cutters", "only firing", only_fires),
        ("Freighter and two Cutters", "firing, repairing and patching", novice),
        ("Convoy", "all hands on the objective", rush),
        ("Asteroids", "all hands on the objective", rush),
    ):
        wins = allied_wins((snapshot.copy(fights[name]) for _ in range(BATTLES)), pilot, decide)
        yield f"players win, {name}, {manner}", f"{wins / BATTLES:.1%}", f"±{margin(wins, BATTLES):.1%}"


def _habits() -> Iterator[Row]:
    """Each habit is laid over a pilot, who then meets the same pilot without it."""
    for base_name, base in (("only firing", only_fires), ("the autopilot", decide)):
        for name, habit in {"no habit": lambda encounter, ship: [], **HABITS}.items():
            wins = {ship: match(ship, with_habit(habit, base), base, HABIT_BATTLES) for ship in HABIT_SHIPS}
            note = ", ".join(f"{ship} {won / HABIT_BATTLES:.0%}" for ship, won in wins.items())
            yield f"{name}, over {base_name}", f"{max(wins.values()) / HABIT_BATTLES:.0%}", note


def _dogfight() -> Iterator[Row]:
    """A lone pilot who flies a gambit whenever it is open, against the same ship that only fires."""
    ships = [name for name, sheet in stock_ships().items() if len(sheet.complement) == 1]
    pilots = {name: with_habit(_gambit(name), only_fires) for name in _DOGFIGHT_GAMBITS} | {
        "the autopilot": decide
    }
    for rules, packs in (("by the usual rules", ()), ("in dogfight", (builtin("dogfight"),))):
        for name, pilot in pilots.items():
            wins = {
                ship: match(ship, pilot, only_fires, HABIT_BATTLES, packs) / HABIT_BATTLES for ship in ships
            }
            note = ", ".join(f"{ship} {won:.0%}" for ship, won in wins.items())
            yield f"lone pilot {rules}: {name}", f"{min(wins.values()):.0%} to {max(wins.values()):.0%}", note


PARTS = {
    "strength": _strength,
    "dogfight": _dogfight,
    "speed": _speed,
    "scenarios": _scenarios,
    "habits": _habits,
}


def measure() -> list[Row]:
    """For each figure: what was measured, the figure, and a note on it."""
    return [row for part in PARTS.values() for row in part()]


if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        for what, figure, note in PARTS[part]():
            print(f"{what:<72}{figure:>10}  {note}", flush=True)
