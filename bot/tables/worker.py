"""Heavy work, in another process: in a thread it would starve the database."""

import asyncio
import multiprocessing
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pebble import ProcessExpired, ProcessPool

from bot.rules.refusal import Refusal
from bot.tables.table import Caller
from bot.tables.worker_process import begin

T = TypeVar("T")

_PROCESSES = 2
_CORES = os.cpu_count()
_MOST_FROM_A_SERVER = 10
_BUDGET_SECONDS = 30
# Well within the 15 minutes for which Discord takes an answer.
_LONGEST_WAIT_SECONDS = 600
_CROWDED = "Many requests are being worked out just now. Ask again in a minute."


class Worker:
    """A queue for one kind of job. A server runs one job at a time, so it can never hold every process, and
    goes to the back of the queue for its next."""

    def __init__(self, *, niceness: int) -> None:
        self._niceness = niceness
        self._users: set[int] = set()
        self._jobs_of_server: Counter[int] = Counter()
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._free = asyncio.Semaphore(_PROCESSES)
        self._spare = asyncio.Lock()
        # One process each, as a pool starts all of its processes at once and the second is seldom needed.
        self._pools: list[ProcessPool] = []
        self._idle: list[ProcessPool] = []

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Start a process on a job that loads what later ones need, and do not wait for it to finish."""
        pool = self._new_pool()
        self._idle.append(pool)
        await asyncio.to_thread(pool.schedule, job, timeout=_BUDGET_SECONDS)

    async def run(self, caller: Caller, job: Callable[[], T]) -> T:
        """`job` and its result must pickle."""
        async with self._turn(caller):
            return await self._attempt(job)

    async def run_in_shares(self, caller: Caller, job: Callable[[int, int], T]) -> list[T]:
        """`job` is told which share it is, and of how many: two if the spare process is free, or else one.

        The queue never waits for the spare, so taking it holds up no other server.
        """
        async with self._turn(caller):
            if self._spare.locked() or _CORES == 1:
                return [await self._attempt(partial(job, 0, 1))]
            async with self._spare:
                shares = [asyncio.create_task(self._attempt(partial(job, share, 2))) for share in range(2)]
                # The turn lasts until both have ended, though one has failed.
                await asyncio.gather(*shares, return_exceptions=True)
                return [share.result() for share in shares]

    async def _attempt(self, job: Callable[[], T]) -> T:
        # A process that died while it was idle is noticed only now, and is no reason to refuse.
        for _ in range(2):
            with suppress(BrokenProcessPool):
                return await self._in_a_process(job)
        raise _stopped()

    @asynccontextmanager
    async def _turn(self, caller: Caller) -> AsyncIterator[None]:
        server = caller.guild or caller.user
        if caller.user in self._users:
            raise Refusal("Your last request is still being worked out. Ask again when it is done.")
        if self._jobs_of_server[server] >= _MOST_FROM_A_SERVER:
            raise Refusal(_CROWDED)
        self._users.add(caller.user)
        self._jobs_of_server[server] += 1
        try:
            async with (
                asyncio.timeout(_LONGEST_WAIT_SECONDS),
                self._servers.setdefault(server, asyncio.Lock()),
                self._free,
            ):
                yield
        except TimeoutError:
            raise Refusal(_CROWDED) from None
        finally:
            self._users.remove(caller.user)
            self._jobs_of_server -= Counter([server])

    async def _in_a_process(self, job: Callable[[], T]) -> T:
        pool = self._idle.pop() if self._idle else self._new_pool()
        try:
            # Asking starts its process, which would hold the event loop.
            if not await asyncio.to_thread(lambda: pool.active):
                raise BrokenProcessPool
            return await asyncio.wrap_future(pool.schedule(job, timeout=_BUDGET_SECONDS))
        except TimeoutError:
            raise Refusal(
                f"That took over {_BUDGET_SECONDS:g} seconds, and was stopped. Try something smaller."
            ) from None
        except ProcessExpired:
            raise _stopped() from None
        except BrokenProcessPool:
            self._pools.remove(pool)
            await asyncio.to_thread(_end, pool)
            raise
        finally:
            if pool in self._pools:
                self._idle.append(pool)

    def _new_pool(self) -> ProcessPool:
        spawn: Any = multiprocessing.get_context("spawn")
        pool = ProcessPool(max_workers=1, initializer=begin, initargs=[self._niceness], context=spawn)
        self._pools.append(pool)
        return pool

    async def close(self) -> None:
        pools, self._pools, self._idle = self._pools, [], []
        await asyncio.gather(*(asyncio.to_thread(_end, pool) for pool in pools))


def _stopped() -> Refusal:
    return Refusal("The work on this stopped before it finished. Please ask again.")


def _end(pool: ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()
