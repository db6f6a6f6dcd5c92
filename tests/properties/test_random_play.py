"""Random play, legal and not, through the tables layer and a real database file.

CROSSHAIRS_STEPS sets how many requests are made, and CROSSHAIRS_SEED the first encounter's seed. The reply
to each request is always checked, and every other card after one in CROSSHAIRS_CARDS_EVERY. `pytest -s`
shows what came up. An encounter with an odd seed plays by random packs.

Play is steered towards whatever the census lacks, and goes on until it lacks nothing.
"""

import math
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rules import scene
from tests.properties import phantom
from tests.properties.census import Census
from tests.properties.club import Club
from tests.properties.evening import Evening

STEPS = int(os.environ.get("CROSSHAIRS_STEPS", "600"))
CARDS_EVERY = int(os.environ.get("CROSSHAIRS_CARDS_EVERY", "10"))
FIRST_SEED = int(os.environ.get("CROSSHAIRS_SEED", "0"))
STEPS_AN_ENCOUNTER = 150
ENCOUNTERS = math.ceil(STEPS / STEPS_AN_ENCOUNTER)
SPARE_ENCOUNTERS = 20


async def play_evening(seed, folder, census):
    with TemporaryDirectory(dir=folder) as own:
        async with Club(Path(own, "plain.db")) as plain, Club(Path(own, "haunted.db")) as haunted:
            evening = Evening(seed, plain, haunted, census, CARDS_EVERY)
            try:
                await evening.play(STEPS_AN_ENCOUNTER)
            except Exception as error:
                # Earlier encounters steer this one, so its own seed would not play it again.
                error.add_note(f"At step {evening.steps} of seed {seed}, from CROSSHAIRS_SEED={FIRST_SEED}")
                raise
    census.add("checked", "encounters", *["steps"] * evening.steps)


async def test_random_play_keeps_every_promise(tmp_path, monkeypatch):
    monkeypatch.setattr(scene, "lurk", phantom.lurk)
    census = Census()
    for played in range(ENCOUNTERS + SPARE_ENCOUNTERS):
        await play_evening(FIRST_SEED + played, tmp_path, census)
        if played + 1 >= ENCOUNTERS and not census.lacking():
            break
    print(census)
    assert not census.lacking()
