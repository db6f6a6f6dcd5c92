"""How many battles a second the forecast plays, alone or beside a checkout of an earlier release.

Run as `python -m benchmarks.forecast_rates [--beside FOLDER]`. The two take turns, each in a new process.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

_HERE = Path(__file__).parent.parent
_TURNS = 3

# The stock ship and its number for each side, and how many battles are timed.
_FIGHTS = {
    "one against two": ([("Freighter", 1), ("Cutter", 2)], 1_000),
    "20 Cutters a side": ([("Cutter", 20), ("Cutter", 20)], 20),
    "20 Frigates a side": ([("Frigate", 20), ("Frigate", 20)], 4),
}

# The rules have moved between releases, so it takes its names from the one module that all of them have.
_TIMING = """
import json, sys, time
from benchmarks.tactics import ALLIES, ENEMIES, AddShip, forecast, staged, stock_ships

fleets, battles, seed = json.loads(sys.argv[1])
sides = zip((ALLIES, ENEMIES), fleets)
encounter = staged(*(AddShip(stock_ships()[ship], side, count=count) for side, (ship, count) in sides))
start = time.process_time()
forecast(encounter, seconds=600, battles=battles, seed=seed)
print(battles / (time.process_time() - start))
"""


def _rate(checkout: Path, fight: str, seed: int) -> float:
    command = [sys.executable, "-B", "-c", _TIMING, json.dumps([*_FIGHTS[fight], seed])]
    return float(subprocess.check_output(command, cwd=checkout, text=True))


def forecast_rates(beside: Path | None) -> Iterator[tuple[str, str, str]]:
    checkouts = [_HERE, beside] if beside else [_HERE]
    for fight, (_, battles) in _FIGHTS.items():
        turns = [[_rate(checkout, fight, seed) for checkout in checkouts] for seed in range(_TURNS)]
        rate, *earlier = map(max, zip(*turns, strict=True))
        note = f"battles a second of processor time, best of {_TURNS} runs of {battles:,}"
        compared = "".join(f"{rate / each:.2f}x the earlier {each:.1f} " for each in earlier)
        yield f"forecast, {fight}", f"{rate:.1f}", compared + note


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    for what, figure, note in forecast_rates(parser.parse_args().beside):
        print(f"{what:<32}{figure:>8}  {note}", flush=True)
