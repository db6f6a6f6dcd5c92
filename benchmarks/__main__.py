"""Measure Crosshairs against its goals for speed, and print the figures as Markdown. It needs Linux."""

import argparse
import asyncio
import sys
import time
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path

from benchmarks import (
    campaign,
    commands,
    dice,
    footprint,
    latency,
    profiling,
    report,
    scaling,
    stalls,
    tactics,
    throughput,
)
from benchmarks.report import Figure


async def _dice() -> list[Figure]:
    return [
        report.at_least(f"{what}, beside `d20`", float(ratio.removesuffix("x")), 4, "{:.1f}x", timings)
        for what, ratio, timings in dice.measure()
    ]


async def _forecast() -> list[Figure]:
    return [Figure(what, figure, detail=note) for what, figure, note in tactics.PARTS["speed"]()]


async def _tactics() -> list[Figure]:
    return [Figure(what, figure, detail=note) for what, figure, note in tactics.measure()]


# Each gives figures, and any table of its own.
PARTS: dict[str, Callable[[], Coroutine[None, None, Sequence[Figure | str]]]] = {
    "dice": _dice,
    "throughput": throughput.measure,
    "latency": latency.measure,
    "scaling": scaling.measure,
    "campaign": campaign.measure,
    "stalls": stalls.measure,
    "commands": commands.measure,
    "footprint": footprint.measure,
    "forecast": _forecast,
    "tactics": _tactics,
}
USUAL = [name for name in PARTS if name != "tactics"]


def _measure(names: list[str]) -> None:
    results: list[Figure | str] = []
    for name in names:
        start = time.monotonic()
        results += asyncio.run(PARTS[name]())
        print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
    figures = [result.cells for result in results if isinstance(result, Figure)]
    print(
        report.table(("What", "Figure", "Goal", "Result", "Detail"), figures),
        report.hardware(),
        *(result for result in results if isinstance(result, str)),
        sep="\n\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(PARTS)}; left out, all but tactics")
    parser.add_argument("--profile", choices=profiling.WORKLOADS, help="profile the bot under this instead")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="save that profile, for pstats")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in PARTS]:
        parser.error(f"there is no benchmark called {unknown[0]}. Choose from {', '.join(PARTS)}.")
    if arguments.profile:
        asyncio.run(profiling.profile(arguments.profile, arguments.keep))
    else:
        _measure(arguments.names or USUAL)


if __name__ == "__main__":
    main()
