"""Work that follows the replies, and waits for Discord's limits."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Awaitable, Callable

Job = Callable[[], Awaitable[bool | None]]
"""One that gives True has more to do, and goes to the back for it."""

# More than a second's calls, so that those which are slow or limited do not hold up the rest.
_AT_ONCE = 100


class Backlog:
    """One job for each channel. A busy bot has thousands, and only the first are given a task's memory."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[int, Job] = OrderedDict()
        self._running: dict[int, asyncio.Task[None]] = {}
        self._ends: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)

    def __contains__(self, channel: int) -> bool:
        return channel in self._running or channel in self._waiting

    def add(self, channel: int, job: Job) -> None:
        """Unless the channel has one already, which must then see to whatever came meanwhile."""
        if channel not in self:
            self._waiting[channel] = job
            self._start_next()

    async def done(self, channel: int) -> None:
        if channel in self:
            await self._ends[channel].wait()

    def under_way(self) -> list[asyncio.Task[None]]:
        return list(self._running.values())

    def _start_next(self) -> None:
        if self._waiting and len(self._running) < _AT_ONCE:
            channel, job = self._waiting.popitem(last=False)
            self._running[channel] = asyncio.create_task(self._run(channel, job))

    async def _run(self, channel: int, job: Job) -> None:
        try:
            if await job():
                self._waiting[channel] = job
        except asyncio.CancelledError:
            # The bot is stopping.
            self._waiting.clear()
            raise
        finally:
            del self._running[channel]
            if channel not in self._waiting and (end := self._ends.pop(channel, None)):
                end.set()
            self._start_next()
