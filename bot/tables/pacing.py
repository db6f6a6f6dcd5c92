"""Sharing the event loop, in work that grows with an encounter's length."""

import asyncio
from time import perf_counter

_SLICE_SECONDS = 0.002


class Pace:
    def __init__(self) -> None:
        self._since = perf_counter()

    async def give_way(self) -> None:
        """Cheap enough to call for each item: it lets other work run only when that is due."""
        if perf_counter() - self._since > _SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = perf_counter()
