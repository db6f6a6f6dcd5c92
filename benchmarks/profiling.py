"""Where the bot's event loop spends its time under one workload. cProfile does not see the other threads."""

import asyncio
import pstats
import shutil
import signal
from pathlib import Path

from benchmarks import latency, throughput
from benchmarks.loopback.launcher import PROFILE

WORKLOADS = {
    "idle": throughput.pings,
    "roll": throughput.rolls,
    "step": throughput.steps,
    "mixed": latency.mixed,
}

_SECONDS = 8
_LINES = 45


async def profile(name: str, keep: Path | None) -> None:
    async with WORKLOADS[name]() as workload:
        bot, file = workload.discord.bot, workload.discord.folder / PROFILE
        await throughput.pace(workload, 2)
        bot.send(signal.SIGUSR1)
        pace = await throughput.pace(workload, _SECONDS)
        bot.send(signal.SIGUSR2)
        # The bot has seen to the signal by the time that it has answered this.
        await asyncio.sleep(0.1)
        await workload.once()
        print(f"About {pace.a_second * _SECONDS:,.0f} interactions.")
        stats = pstats.Stats(str(file)).strip_dirs()
        stats.sort_stats("cumulative").print_stats(2 * _LINES)
        stats.sort_stats("tottime").print_stats(_LINES)
        if keep:
            shutil.copy(file, keep)
