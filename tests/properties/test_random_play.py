"""Random play, legal and not, through the tables layer and a real database file.

CROSSHAIRS_STEPS sets how many requests are made, and CROSSHAIRS_SEED the first encounter's seed. The reply
to each request is always checked, and every other card after one in CROSSHAIRS_CARDS_EVERY. `pytest -s`
shows what came up. An encounter with an odd seed plays by random packs.
"""

import math
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rules.step import MOVES
from tests.properties.census import Census
from tests.properties.club import Club
from tests.properties.evening import Evening

STEPS = int(os.environ.get("CROSSHAIRS_STEPS", "1600"))
CARDS_EVERY = int(os.environ.get("CROSSHAIRS_CARDS_EVERY", "10"))
FIRST_SEED = int(os.environ.get("CROSSHAIRS_SEED", "0"))
STEPS_AN_ENCOUNTER = 200
OUTSIDE_ENCOUNTERS = {"loose shots", "rest", "jump"}


async def play_evening(seed, folder, census):
    with TemporaryDirectory(dir=folder) as own:
        async with Club(Path(own, "plain.db")) as plain, Club(Path(own, "haunted.db")) as haunted:
            evening = Evening(seed, plain, haunted, census, CARDS_EVERY)
            try:
                await evening.play(STEPS_AN_ENCOUNTER)
            except Exception as error:
                error.add_note(f"At step {evening.steps} of the encounter with CROSSHAIRS_SEED={seed}")
                raise
    census.add("checked", "encounters", *["steps"] * evening.steps)


async def test_random_play_keeps_every_promise(tmp_path):
    census = Census()
    for seed in range(FIRST_SEED, FIRST_SEED + math.ceil(STEPS / STEPS_AN_ENCOUNTER)):
        await play_evening(seed, tmp_path, census)
    print(census)

    # Play that went nowhere would keep every promise too.
    counts = census.counts
    assert {*counts["done"], *counts["refused"]} >= set(MOVES) - OUTSIDE_ENCOUNTERS
    assert set(counts["done"]) >= {"undo", "reroll by a player", "reroll by the GM to the same face"}
    assert set(counts["done"]) >= {
        "packs",
        "react",
        "orders",
        "overdue",
        "auto round",
        "for each",
        "add goal",
        "rebalance",
    }
    assert set(counts["status"]) >= {"disabled", "destroyed", "escaped"}
    assert set(counts["state"]) >= {"Crosshairs held", "players opposed", "autopilot on", "round 5 or later"}
    assert set(counts["state"]) >= {"orders played", "a player overdue", "a mission", "a wave"}
    assert set(counts["phantom"]) >= {"add ship", "revise", "harm", "check", "undo"}
