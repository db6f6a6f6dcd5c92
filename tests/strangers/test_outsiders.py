"""A stranger, a second GM, another campaign's GM and a player on the other side try everything, at random.

CROSSHAIRS_FIGHTS sets how many fights they intrude on, and CROSSHAIRS_SEED the first one's seed.
In each, they go through every command CROSSHAIRS_PASSES times.
"""

import logging
import os
from random import Random

import pytest

from bot.autopilot.balancing import Proposal
from bot.autopilot.forecast import forecast
from bot.autopilot.rebalancing import Rebalance
from bot.tables.story import recap
from bot.ui.cards import saved_ships
from bot.ui.controls.ids import Control
from bot.ui.interaction import Request
from tests.strangers import belongings, neighbours
from tests.strangers.controls import Controls, every_tag
from tests.strangers.fight import Fight
from tests.strangers.outsider import Outsider, every_try
from tests.strangers.secrets import Watch

FIGHTS = int(os.environ.get("CROSSHAIRS_FIGHTS", "1"))
FIRST_SEED = int(os.environ.get("CROSSHAIRS_SEED", "0"))
PASSES = int(os.environ.get("CROSSHAIRS_PASSES", "1"))
CONTROLS = 30
ON_PUBLIC_CARDS = {"p", "panel", "orders", "undo", "end", "unjournal", "pay", "entry", "accept", "decline"}


class Intrusion:
    def __init__(self, fight):
        self.fight, self.watch, self.controls = fight, Watch(fight), Controls(fight)
        self.outsiders = {person: Outsider(fight, person, self.watch) for person in fight.outsiders}

    async def listen(self):
        """To every reply since the last time, but for the insiders' private ones."""
        fight, heard = self.fight, self.fight.table.heard
        await self.watch.update()
        for asker, message in heard:
            self.controls.note(asker, message)
            if asker in fight.outsiders or not message.flags.ephemeral:
                await self.watch.check_message(message)
            if asker in fight.insiders:
                self.watch.note_told(message)
        heard.clear()
        await self.watch.check_pictures()

    async def read_channels(self):
        await self.listen()
        for channel in self.fight.channels:
            for message in channel.history(viewer=self.fight.stranger.actor):
                await self.watch.check_message(message)
        self.controls.note(self.fight.gm, self.fight.table.trackers()[-1].message)

    async def try_controls(self):
        """Each kind that has been shown and not tried yet."""
        await self.listen()
        while self.controls.untried():
            await self.intrude(None)

    async def intrude(self, typed):
        """With None, on a control."""
        fight = self.fight
        person, what = (fight.random.choice(fight.outsiders), typed) if typed else self.controls.draw()
        outsider, before = self.outsiders[person], await fight.now()
        own = [ship.id for ship in before.encounter.ships.values() if ship.aboard.includes(person.id)]
        rights = {"may_move": bool(own), "may_play_on": not set(own).isdisjoint(before.awaited())}
        stored = belongings.stored(fight)
        try:
            await outsider.attempt(what)
            await self.listen()
            assert belongings.stored(fight) == stored
            assert belongings.in_play(await fight.now(), **rights) == belongings.in_play(before, **rights)
        except Exception as error:
            error.add_note(f"{person.actor.name} tried {outsider.doing}")
            raise


@pytest.fixture(autouse=True)
def small_measures(monkeypatch):
    """A forecast goes by a count and not by the clock, and a few entries are enough to fill a page."""
    monkeypatch.setattr("cogs.controls.forecast.propose", _more_skill)
    monkeypatch.setattr(Request, "long_job", _run_here)
    monkeypatch.setattr(Request, "shared_job", _one_battle_here)
    monkeypatch.setattr(recap, "FIGHTS_A_PAGE", 1)
    monkeypatch.setattr(saved_ships, "_LISTED", 3)


async def _one_battle_here(request, job):
    return [job(0, 1, battles=1, seed=1)]


def _more_skill(encounter, wanted, substitutes, **_):
    change, foreseen = Rebalance(skill=1), forecast(encounter, battles=1, seed=1)
    return Proposal(wanted, change=change, leaving=(), joining=None, skill=1, forecast=foreseen)


async def _run_here(request, job):
    return job()


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + FIGHTS))
async def test_outsiders_change_nothing_and_learn_nothing(table, seed, caplog):
    random = Random(seed)
    table.dice.roll_freely(seed)
    fight = Fight(table, random)
    intrusion = Intrusion(fight)
    await fight.set_up(intrusion.listen)
    await neighbours.set_up(fight, intrusion.listen, intrusion.try_controls)
    await intrusion.read_channels()
    assert not intrusion.watch.untold
    tries = [*every_try(fight), *[None] * CONTROLS] * PASSES
    random.shuffle(tries)

    for typed in tries:
        await intrusion.intrude(typed)
        if random.random() < 0.1:
            await fight.play_on()
            await intrusion.listen()
    await fight.win()
    await intrusion.try_controls()
    await intrusion.read_channels()
    await fight.end()
    await intrusion.listen()
    for typed in random.sample(tries, len(tries) // 8):
        await intrusion.intrude(typed)
    await intrusion.read_channels()

    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    # Play that pressed little, or that gave every secret away fairly, would keep the promises too.
    assert len(intrusion.watch.closed) > 20
    assert {kind.tag for kind in intrusion.controls.tried} == every_tag(Control)
    assert {kind.tag for kind in intrusion.controls.tried if kind.is_insiders} >= ON_PUBLIC_CARDS
