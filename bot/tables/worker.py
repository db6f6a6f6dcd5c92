"""Heavy work, in another process: in a thread it would starve the database."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from bot.rules.refusal import Refusal

T = TypeVar("T")

_MOST_WAITING = 16
_DEADLINE_SECONDS = 60


def _stand_back(niceness: int) -> None:
    """Replies come first, and Ctrl-C is for the bot, which then stops its workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_bot, daemon=True).start()


def _end_with_bot() -> None:
    """A bot that is killed cannot stop its workers, which would wait for jobs for ever."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)


class Worker:
    def __init__(self, processes: int = 2, niceness: int = 19) -> None:
        self._processes, self._niceness = processes, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._busy: set[object] = set()

    async def run(self, user: object, job: Callable[[], T]) -> T:
        """One job at a time for each `user`, which may be any key. `job` and its result must pickle."""
        if user in self._busy:
            raise Refusal("Your last request is still being worked out. Ask again when it is done.")
        if len(self._busy) >= _MOST_WAITING:
            raise Refusal("Many requests are being worked out just now. Ask again in a minute.")
        self._busy.add(user)
        try:
            # A process that died while it was idle is noticed only now, and is no reason to refuse.
            for _ in range(2):
                pool = self._pool = self._pool or self._new_pool()
                with suppress(BrokenProcessPool):
                    return await self._in_time(pool, job)
                if pool is not self._pool:
                    break
                self.close()
            raise Refusal("The work on this stopped before it finished. Please ask again.")
        finally:
            self._busy.remove(user)

    def _new_pool(self) -> ProcessPoolExecutor:
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._processes, spawn, _stand_back, (self._niceness,))

    async def _in_time(self, pool: ProcessPoolExecutor, job: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        # Only the end of its process can stop a job, which then fails like any whose worker died.
        deadline = loop.call_later(_DEADLINE_SECONDS, self.close)
        try:
            return await loop.run_in_executor(pool, job)
        finally:
            deadline.cancel()

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            # Python 3.14 has kill_workers; before it, a worker in mid-job would hold up the exit.
            for process in list(pool._processes.values()):
                process.kill()
            # Waiting jobs are left to fail, as cancelling them would leave their users with no answer.
            pool.shutdown()
