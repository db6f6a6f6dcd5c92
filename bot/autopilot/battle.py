"""One fight played to its end, with nobody to read what is told of it."""

from collections.abc import Callable, Iterator

from bot.autopilot.decisions import decide
from bot.rules.dice import RollDie
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play, play_unasked
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice, UnrecordedDice
from bot.rules.round.awaiting import awaited
from bot.rules.round.gambit_phase import waits_for
from bot.rules.round.rounds import Next, Settle
from bot.rules.ships.ship import Ship
from bot.rules.step import Move, Step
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
        is_watched = any(_may_watch(encounter, ship) for ship in ships)
        step = Step(encounter, UnrecordedDice(roll), is_read=False, is_watched=is_watched)
        move: Move
        while not self.verdict.is_over and encounter.round < last_round:
            if (encounter.choices or encounter.phase == "turns") and (due := awaited(encounter)):
                try:
                    _make(step, move := pilot(encounter, due[0].id), may_ask=may_ask)
                except Refusal:
                    _make(step, move := decide(encounter, due[0].id), may_ask=may_ask)
                yield move
            elif encounter.paused:
                play(Step(encounter, RecordedDice(roll), is_read=False), move := Next(), REFEREE)
                step.is_judged = False
                yield move
            else:
                yield from choose_together(step, pilot)
                _make(step, _SETTLE, may_ask=may_ask)
            # Whatever decides a fight pauses it.
            if encounter.paused:
                self.verdict = judge(encounter)


def _may_watch(encounter: Encounter, ship: Ship) -> bool:
    """Whether it brings to the fight any feature that what befalls another ship could set off."""
    only_feats_do = all(encounter.ruleset_for(ship).watched_timings.values())
    return ship.has_feats or not only_feats_do


def choose_together(step: Step, pilot: Pilot) -> Iterator[Move]:
    """The marks or the gambits of all pilots who need not wait for another. The round does not move on."""
    encounter = step.encounter
    for ship in awaited(encounter):
        if encounter.phase == "tactical" and waits_for(encounter, ship):
            break
        try:
            (move := pilot(encounter, ship.id)).plan(encounter, REFEREE)(step)
        except Refusal:
            (move := decide(encounter, ship.id)).plan(encounter, REFEREE)(step)
        yield move


def _make(step: Step, move: Move, *, may_ask: bool) -> None:
    if may_ask:
        # A move that a question breaks off is played again with the dice that it had.
        play(Step(step.encounter, RecordedDice(step.dice.roll), is_read=False), move, REFEREE)
    else:
        play_unasked(step, move, REFEREE)
