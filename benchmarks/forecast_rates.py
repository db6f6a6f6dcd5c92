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

# The stock ship and its number for each side.
_FIGHTS = {
    "one against two": [("Freighter", 1), ("Cutter", 2)],
    "20 Cutters a side": [("Cutter", 20), ("Cutter", 20)],
    "20 Frigates a side": [("Frigate", 20), ("Frigate", 20)],
}

# The rules have moved between releases, so these take their names from the modules that all of them have.
_AS_A_COMMAND = """
import asyncio, json, re, sys, time
from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import loopback

async def rate(fight, fleets):
    await fight.say("encounter start")
    for side, (ship, count) in zip(("Allies", "Enemies"), fleets):
        await fight.say("encounter add", ship=ship, side=side, count=count)
    start = time.perf_counter()
    footer = (await fight.say("encounter forecast"))["embeds"][0]["footer"]["text"]
    return int(re.sub(r"\\D", "", footer)) / (time.perf_counter() - start)

async def main():
    async with loopback() as discord:
        await discord.connect()
        # The first starts the worker processes.
        await rate(Fight(discord, 0), [("Drone", 1), ("Drone", 1)])
        print(await rate(Fight(discord, 1), json.loads(sys.argv[1])))

asyncio.run(main())
"""
_IN_ONE_PROCESS = """
import json, sys, time
from benchmarks.tactics import ALLIES, ENEMIES, AddShip, forecast, staged, stock_ships

sides = zip((ALLIES, ENEMIES), json.loads(sys.argv[1]))
encounter = staged(*(AddShip(stock_ships()[ship], side, count=count) for side, (ship, count) in sides))
start = time.process_time()
print(forecast(encounter, seconds=4).battles / (time.process_time() - start))
"""
_MEASURES = {
    "from the command to its reply": _AS_A_COMMAND,
    "of one processor's time": _IN_ONE_PROCESS,
}


def _rate(checkout: Path, script: str, fight: str) -> float:
    command = [sys.executable, "-B", "-c", script, json.dumps(_FIGHTS[fight])]
    return float(subprocess.check_output(command, cwd=checkout, text=True))


def forecast_rates(beside: Path | None) -> Iterator[tuple[str, str, str]]:
    checkouts = [_HERE, beside] if beside else [_HERE]
    for measure, script in _MEASURES.items():
        for fight in _FIGHTS:
            turns = [[_rate(checkout, script, fight) for checkout in checkouts] for _ in range(_TURNS)]
            rate, *earlier = map(max, zip(*turns, strict=True))
            compared = "".join(f"{rate / each:.2f}x the earlier {each:.1f} " for each in earlier)
            yield (
                f"forecast, {fight}",
                f"{rate:.1f}",
                f"{compared}battles a second {measure}, best of {_TURNS}",
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    for what, figure, note in forecast_rates(parser.parse_args().beside):
        print(f"{what:<32}{figure:>8}  {note}", flush=True)
