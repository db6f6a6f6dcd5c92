"""`KILLS=200 pytest tests/load/test_kill.py` is the long form."""

import asyncio
import os
import random
import shutil
import signal
from collections import defaultdict

from benchmarks.loopback.fight import Fight, is_private
from benchmarks.loopback.payloads import COMMAND
from bot.store import encounters
from bot.store.database import Database
from bot.tables.tables import Tables
from bot.ui.controls.ids import decode
from tests.load.watching import rows, until

KILLS = int(os.environ.get("KILLS", "3"))
CHANNELS = 20


class Witness:
    """Stands between the players and Discord, and notes every step that they were told of."""

    def __init__(self, discord):
        self.command = discord.command
        self.discord = discord
        self.beats = defaultdict(int)
        self.keys = set()
        self.answers = 0

    async def ask(self, event):
        reply = await self.discord.ask(event)
        self.answers += 1
        if not is_private(reply):
            if event["type"] == COMMAND and event["data"]["name"] != "crew":
                self.keys.add(event["id"])
            for row in reply["components"]:
                for part in row["components"]:
                    if part.get("label") in ("Undo", "More"):
                        control = decode(part["custom_id"])
                        self.beats[control.encounter] = control.beat
        return reply


async def play(fight, running):
    """Short fights, as starting and ending one are the steps that write to several tables at once."""
    for _ in range(1_000):
        if running:
            await fight.say("encounter end")
        await fight.open()
        running = True
        for _ in range(fight.random.randrange(12)):
            if not fight.is_decided:
                await fight.step()


async def check(discord, witness, channels):
    assert rows(discord, "PRAGMA integrity_check") == [("ok",)]
    assert rows(discord, "PRAGMA foreign_key_check") == []
    assert witness.keys <= {key for (key,) in rows(discord, "SELECT key FROM steps")}
    stored = rows(
        discord,
        """SELECT id, max(beat), count(number), max(number) FROM encounters
        LEFT JOIN steps ON encounter = id GROUP BY id""",
    )
    assert witness.beats.keys() <= {id_ for id_, *_ in stored}
    for id_, beat, count, head in stored:
        assert beat >= witness.beats[id_]
        assert count == head + 1 >= 2, "an encounter opens and takes its scenario in one commit"
    # On a copy, so that it is the next bot that recovers the file itself.
    for file in discord.folder.glob("copy.db*"):
        file.unlink()
    for suffix in ("", "-wal"):
        shutil.copy(f"{discord.database}{suffix}", discord.folder / f"copy.db{suffix}")
    database = Database(discord.folder / "copy.db")
    await database.open()
    try:
        for channel in channels:
            for row in await encounters.in_channel(database, channel, 2):
                table = await Tables(database, roll=None).load(row)
                assert table.is_over == (row.ended_at is not None)
                assert len(table.encounter.ships) + len(table.encounter.lurkers) == 4
    finally:
        await database.close()


async def test_a_bot_killed_under_load_loses_no_answered_step_and_half_applies_none(discord):
    draw, witness = random.Random(1), Witness(discord)
    fights = [Fight(witness, channel) for channel in range(CHANNELS)]
    for _ in range(KILLS):
        bot = await discord.connect()
        running = rows(discord, "SELECT channel FROM encounters WHERE ended_at IS NULL")
        enough = witness.answers + draw.randrange(3 * CHANNELS, 9 * CHANNELS)
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(play(fight, (fight.gm.channel,) in running)) for fight in fights]
            await until(lambda enough=enough: witness.answers >= enough)
            bot.send(signal.SIGKILL)
            assert await bot.exit_code() == -signal.SIGKILL
            for player in players:
                player.cancel()
        assert "Traceback" not in bot.output
        await check(discord, witness, [fight.gm.channel for fight in fights])
    print(f"{KILLS} kills, {witness.answers:,} answers")
