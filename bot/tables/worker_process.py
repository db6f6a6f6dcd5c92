"""How a worker process begins. It stands alone, so that it adds nothing to what a new process imports."""

import multiprocessing
import os
import threading


def begin(niceness: int) -> None:
    # Replies come first.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_bot, daemon=True).start()


def _end_with_bot() -> None:
    """A bot that is killed cannot stop its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
