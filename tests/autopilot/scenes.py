"""Small ships with round figures, and fights staged with scripted dice."""

from bot.autopilot.decisions import decide
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.scene import AddShip
from bot.rules.ships.crew import Aboard
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.ships.weapons import Weapon
from bot.rules.step import Step
from bot.rules.table_rules import TableRules

GM = Actor(1, gm=True)
GUN = Weapon(name="Gun", damage="1d10")


def fighter(**changes):
    """A lone pilot with one gun."""
    return Sheet(**{"name": "Fighter", "size": "small", "hull": 30, "weapons": (GUN,)} | changes)


def boat(**changes):
    """A pilot, an engineer and a gunner for each of two guns."""
    return Sheet(**{"name": "Boat", "hull": 40, "weapons": (GUN, GUN)} | changes)


def ally(sheet, **options):
    return AddShip(sheet, ALLIES, **options)


def player(sheet):
    return ally(sheet, aboard=Aboard(owner=7))


def enemy(sheet, **options):
    return AddShip(sheet, ENEMIES, **options)


def step_of(encounter, *faces):
    """The dice show these faces, and then half of their sides."""
    script = iter(faces)
    return Step(encounter, RecordedDice(lambda sides: next(script, sides // 2)))


def make(encounter, *moves, faces=()):
    step = step_of(encounter, *faces)
    for move in moves:
        play(step, move, GM)
    return encounter


def scene(*moves, faces=(), **rules):
    return make(Encounter(rules=TableRules(**rules)), *moves, faces=faces)


def whole_turn(encounter):
    """The first ship's moves, as the autopilot makes them."""
    moves, round_ = [], encounter.round
    while (encounter.turn, encounter.round) == (1, round_) and not encounter.paused:
        moves.append(decide(encounter, 1))
        make(encounter, moves[-1])
    return moves
