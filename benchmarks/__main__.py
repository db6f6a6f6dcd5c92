"""Measure Crosshairs against its goals for speed, and print the figures as Markdown."""

import argparse
import asyncio
import sys
from pathlib import Path

from benchmarks import profiling, report, throughput

PARTS = {"throughput": throughput.measure}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--profile", choices=profiling.WORKLOADS, help="profile the bot under this instead")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="save that profile, for pstats")
    arguments = parser.parse_args()
    if arguments.profile:
        asyncio.run(profiling.profile(arguments.profile, arguments.keep))
        return
    figures = []
    for name in arguments.names or PARTS:
        print(f"Measuring {name}...", file=sys.stderr)
        figures += asyncio.run(PARTS[name]())
    print(report.table(("What", "Figure", "Goal", "", "Detail"), (figure.cells for figure in figures)))
    print(f"\n{report.hardware()}")


if __name__ == "__main__":
    main()
