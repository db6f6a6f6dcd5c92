"""Running commands one at a time, and keeping how long each took."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

from benchmarks.loopback.fight import Fight, Refused
from benchmarks.loopback.payloads import Json

Timings = dict[str, list[float]]
"""Milliseconds, by what was timed."""


class Tour:
    def __init__(self, fight: Fight, timings: Timings) -> None:
        self.fight, self._timings = fight, timings

    async def timed(self, name: str, doing: Awaitable[Json]) -> Json:
        start = time.perf_counter()
        reply = await doing
        self._timings.setdefault(name, []).append((time.perf_counter() - start) * 1e3)
        # The tracker's edit follows the reply, and is no part of the next command.
        await asyncio.sleep(0.03)
        return reply

    async def run(self, command: str, /, **options: Any) -> Json:
        return await self.timed(f"/{command}", self.fight.say(command, **options))

    async def plain(self, command: str, says: str, /, *, player: bool = False, **options: Any) -> None:
        """For a private line of text, which only its words tell from a refusal."""
        fight = self.fight
        event = fight.discord.command(fight.player if player else fight.gm, command, **options)
        if says not in (said := (await self.timed(f"/{command}", fight.discord.ask(event)))["content"]):
            raise Refused(f"/{command}: {said}")
