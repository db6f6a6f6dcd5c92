"""Sharing the event loop, in work that grows with a fleet's size or an encounter's length."""

import asyncio
from collections.abc import Iterable
from time import perf_counter
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_SLICE_SECONDS = 0.002
_LONG_SLICE_SECONDS = 0.005
# An answer takes several passes of the loop, and must not wait out one long item in each.
_PASSES_TO_ANSWER = 10
_ALL_SERVERS = None

_queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


def _queue(guild: int | None) -> asyncio.Lock:
    return _queues.setdefault(guild, asyncio.Lock())


class Pace:
    """Long jobs take their slices one at a time and server by server, so ten delay others as one does."""

    def __init__(self, guild: int = 0) -> None:
        """Work that is for no one server shares a queue."""
        self._guild = guild
        self._since = perf_counter()

    async def give_way(self) -> None:
        """Cheap enough to call for each item: it lets other work run only when that is due."""
        if (held := perf_counter() - self._since) > _SLICE_SECONDS:
            async with _queue(self._guild), _queue(_ALL_SERVERS):
                for _ in range(_PASSES_TO_ANSWER if held > _LONG_SLICE_SECONDS else 1):
                    await asyncio.sleep(0)
            self._since = perf_counter()

    async def collect(self, items: Iterable[T]) -> list[T]:
        collected = []
        for item in items:
            collected.append(item)
            if perf_counter() - self._since > _SLICE_SECONDS:
                await self.give_way()
        return collected
