"""A stranger, another channel's GM and a player on the other side try everything, at random.

CROSSHAIRS_FIGHTS sets how many fights they intrude on, and CROSSHAIRS_SEED the first one's seed.
In each, they go through every command CROSSHAIRS_PASSES times.
"""

import logging
import os
from random import Random

import pytest

from tests.strangers import belongings
from tests.strangers.fight import Fight
from tests.strangers.outsider import Outsider, every_try
from tests.strangers.secrets import Watch

FIGHTS = int(os.environ.get("CROSSHAIRS_FIGHTS", "1"))
FIRST_SEED = int(os.environ.get("CROSSHAIRS_SEED", "0"))
PASSES = int(os.environ.get("CROSSHAIRS_PASSES", "1"))
CONTROLS = 40


async def intrude(fight, outsider, watch, command):
    before, user = await fight.now(), outsider.person.id
    own = [ship.id for ship in before.encounter.ships.values() if ship.aboard.includes(user)]
    rights = {"may_move": bool(own), "may_play_on": not set(own).isdisjoint(before.awaited())}
    stored = belongings.stored(fight)
    try:
        messages = await outsider.attempt(command)
        await watch.update()
        for message in messages:
            await watch.check_message(message)
        assert belongings.stored(fight) == stored
        assert belongings.in_play(await fight.now(), **rights) == belongings.in_play(before, **rights)
    except Exception as error:
        error.add_note(f"{outsider.person.actor.name} tried {outsider.doing}")
        raise


async def check_channels(fight, watch):
    await watch.update()
    for channel in (fight.table.channel, fight.elsewhere):
        for message in channel.history(viewer=fight.stranger.actor):
            await watch.check_message(message)


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + FIGHTS))
async def test_outsiders_change_nothing_and_learn_nothing(table, seed, caplog):
    random = Random(seed)
    table.dice.roll_freely(seed)
    fight = Fight(table, random)
    watch = Watch(fight)
    await fight.set_up()
    await check_channels(fight, watch)
    outsiders = [Outsider(fight, person, watch) for person in fight.outsiders]
    commands = list(every_try(table.env.bot, random))
    tries = [*commands, *[None] * CONTROLS] * PASSES
    random.shuffle(tries)

    for command in tries:
        await intrude(fight, random.choice(outsiders), watch, command)
        if random.random() < 0.1:
            await fight.play_on()
            await watch.update()
    await check_channels(fight, watch)
    await fight.end()
    for command in random.sample(tries, len(tries) // 8):
        await intrude(fight, random.choice(outsiders), watch, command)
    await check_channels(fight, watch)

    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    # Play that pressed little, or that gave every secret away fairly, would keep the promises too.
    assert len(watch.closed) > 5
    assert len(set().union(*(outsider.controls for outsider in outsiders))) > 8
