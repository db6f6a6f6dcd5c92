"""One fight played to its end, with nobody to read what is told of it."""

from collections.abc import Callable, Iterator

from bot.autopilot.decisions import decide
from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play, play_unasked
from bot.rules.features.loadout import loadout_of
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice, UnrecordedDice
from bot.rules.round.awaiting import next_awaited
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import Gambit, waits_for
from bot.rules.round.rounds import Next, Settle
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.victory import judge

MAX_ROUNDS = 30

Pilot = Callable[[Encounter, int], Move]

# Counts as a person, or play would pause every third round for want of one.
REFEREE = Actor(user=0, gm=True)
_SETTLE = Settle()


class Battle:
    """A fight that has begun."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.verdict = judge(encounter)

    @property
    def winner(self) -> str | None:
        return self.verdict.winner

    def moves(self, pilot: Pilot, roll: RollDie, rounds: int = MAX_ROUNDS) -> Iterator[Move]:
        """Play it out in place. Each move is yielded once made, so that the caller can stop at any."""
        encounter, ships = self.encounter, self.encounter.ships_and_lurkers
        last_round = encounter.round + rounds
        may_ask = any(member.asks for ship in ships for member in ship.crew)
        is_watched = any(_may_be_watched(encounter, ship) for ship in ships)
        step = Step(encounter, UnrecordedDice(roll), is_read=False, is_watched=is_watched)
        make = _make_asking if may_ask else _make
        move: Move
        while not self.verdict.is_over and encounter.round < last_round:
            if (ship := next_awaited(encounter)) is None:
                _make_asking(step, move := Next())
                step.is_judged = False
            else:
                try:
                    make(step, move := pilot(encounter, ship.id))
                except Refusal:
                    make(step, move := decide(encounter, ship.id))
            # Whatever decides a fight pauses it.
            if encounter.paused:
                self.verdict = judge(encounter)
            yield move


def _may_be_watched(encounter: Encounter, ship: Ship) -> bool:
    """By a feature of any ship's, as far as this one's sheet and crew can bring that about."""
    watched = loadout_of(encounter, ship).ruleset.watched_timings
    return ship.has_feats or not all(watched.values())


def _make(step: Step, move: Move) -> None:
    encounter = step.encounter
    planned = move.plan(encounter, REFEREE)
    encounter.last_moved = encounter.round
    if type(move) not in (Engage, Gambit):
        play_unasked(step, planned)
    elif not _leaves_others_to_choose(step, planned):
        play_unasked(step, _SETTLE.plan(encounter, REFEREE))


def _make_asking(step: Step, move: Move) -> None:
    """A move that a question breaks off is played again with the dice that it had."""
    step = Step(step.encounter, RecordedDice(step.dice.roll), is_read=False)
    if type(move) not in (Engage, Gambit):
        play(step, move, REFEREE)
    elif not _leaves_others_to_choose(step, move.plan(step.encounter, REFEREE)):
        play(step, _SETTLE, REFEREE)


def _leaves_others_to_choose(step: Step, planned: Plan) -> bool:
    """Pilots who need not wait for each other choose all at once, and only then does the round move on."""
    planned(step)
    following = next_awaited(step.encounter)
    return following is not None and not _must_wait(step.encounter, following)


def _must_wait(encounter: Encounter, ship: Ship) -> bool:
    return encounter.phase == "tactical" and waits_for(encounter, ship) is not None
