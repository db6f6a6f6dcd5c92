"""A forecast's battle leaves out only what nobody reads: it goes as the table's own would."""

from functools import partial

import pytest

from benchmarks.tactics import scenario, staged
from bot.autopilot.battle import Battle
from bot.autopilot.decisions import decide
from bot.autopilot.forecast import seeded_dice
from bot.imports.pack_file import read_pack
from bot.imports.scenarios import scenarios
from bot.imports.stock import stock_ships
from bot.rules import snapshot
from bot.rules.engine import play
from bot.rules.packs.pack import BOOK, builtin
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.rounds import Next
from bot.rules.step import Step
from tests.autopilot.scenes import ally, boat, enemy, make

WATCHING = """
name = "Test"

[{kind}.Spotter]
when = "misses"
watches = "allies"
does = {{ mend = "1d4", what = "temporary hull" }}
"""


def with_the_book():
    ships = stock_ships()
    return staged(ally(ships["Freighter"]), enemy(ships["Raider"], count=2), packs=(builtin(BOOK),))


def watched_by(kind):
    pilot = {"name": "Pilot", "seat": "pilot", "features": ["Spotter"] * (kind == "feat")}
    pack = read_pack(WATCHING.format(kind=kind).encode(), "test.toml")
    return staged(ally(boat(crew=[pilot]), count=2), enemy(boat()), packs=(pack,))


FIGHTS = {name: partial(scenario, name) for name in scenarios()} | {
    "the book": with_the_book,
    "a rule that watches": partial(watched_by, "rule"),
    "a feat that watches": partial(watched_by, "feat"),
}


def at_the_table(step, move, actor):
    play(Step(step.encounter, RecordedDice(step.dice.roll), facts=[]), move, actor)


def states(start):
    battle = Battle(snapshot.copy(start))
    return [snapshot.dump(battle.encounter) for _ in battle.moves(decide, seeded_dice(1), rounds=6)]


@pytest.mark.parametrize("name", FIGHTS)
def test_the_same_dice_give_the_same_fight_after_every_move(name, monkeypatch):
    start = make(FIGHTS[name](), Next())
    unread = states(start)
    monkeypatch.setattr("bot.autopilot.battle.play_unasked", at_the_table)
    assert states(start) == unread
