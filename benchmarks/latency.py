"""How long people wait in mixed play, while a forecast runs.

Interactions arrive at random, at a tenth of the rate that a bot which does nothing can answer, and whether
or not earlier ones have been answered. A wait counts from when the interaction was due to be sent.
"""

import asyncio
import gc
import random
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from statistics import median, quantiles

from benchmarks import throughput
from benchmarks.loopback.fight import Fight, Refused
from benchmarks.loopback.server import Loopback, loopback
from benchmarks.report import Figure, at_most
from benchmarks.throughput import Workload

CHANNELS = 1_000
TURNS = 3
TURN_SECONDS = 7
MOST_STEPS_AHEAD = 24
STARTS = 3
SECONDS_AFTER_START = 2
MIX = {"step": 66, "orders": 4, "roll": 12, "suggest": 12, "status": 3, "log": 2, "picture": 1}


class Crowd:
    def __init__(self, discord: Loopback) -> None:
        self._discord = discord
        self._draw = random.Random(1)
        self._free = deque(Fight(discord, channel) for channel in range(CHANNELS))

    async def gather(self) -> None:
        """The fights are at every stage, so that some end and others start while the clock runs."""

        async def play(fight: Fight) -> None:
            await fight.open()
            for _ in range(self._draw.randrange(MOST_STEPS_AHEAD)):
                await fight.play_on()

        await throughput.for_each(self._free, play)

    async def act(self) -> None:
        fight = self._free.popleft()
        [kind] = self._draw.choices(list(MIX), list(MIX.values()))
        match "step" if fight.is_between_fights else kind:
            case "step":
                await fight.play_on()
            case "orders":
                # In the ship's own turn they would be played at once, and the fight would lose its card.
                order = {} if fight.title.endswith("turn") else {"action": "Fire all"}
                with suppress(Refused):
                    await fight.say("orders", player=True, **order)
            case "roll":
                await fight.say("roll", dice=throughput.some_dice(self._draw))
            case "suggest":
                await self._discord.ask(
                    self._discord.command(fight.player, "attack", typing="weapon", weapon="")
                )
            case "picture":
                await fight.press("picture")
            case _:
                await fight.say(f"encounter {kind}", player=True)
        self._free.append(fight)

    async def waits(self, a_second: float) -> list[float]:
        async def arrive(due: float) -> float:
            await self.act()
            return time.perf_counter() - due

        due, arrivals = time.perf_counter(), []
        for _ in range(int(a_second * TURN_SECONDS)):
            due += self._draw.expovariate(a_second)
            await asyncio.sleep(max(0, due - time.perf_counter()))
            # With every channel waiting already, this one's wait starts without it.
            while not self._free:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            arrivals.append(asyncio.create_task(arrive(due)))
            await asyncio.sleep(0)
        return await asyncio.gather(*arrivals)


@asynccontextmanager
async def _crowd() -> AsyncIterator[tuple[Loopback, Crowd]]:
    async with loopback(CHANNELS + 1) as discord:
        await discord.connect()
        crowd = Crowd(discord)
        await crowd.gather()
        # A pause on this side would be counted against the bot.
        gc.freeze()
        yield discord, crowd


@asynccontextmanager
async def mixed() -> AsyncIterator[Workload]:
    async with _crowd() as (discord, crowd):
        yield Workload(discord, crowd.act)


async def _calls_for_a_result(fight: Fight) -> Figure:
    """With no other channel in play, so that every call is this one's."""
    counts, most = fight.discord.rest.counts, 0
    for _ in range(20):
        await asyncio.sleep(0.1)
        fight.discord.rest.calls.clear()
        await fight.step()
        kinds = [call.kind for call in fight.discord.rest.calls]
        most = max(most, kinds.count("reply") + kinds.count("follow-up"))
    detail = (
        f"the most in 20 steps, after which came {counts['edit']} edits of the tracker; "
        "the second is for a menu, which is reset first, or for options that hold a secret"
    )
    return at_most("calls to Discord before the user sees a result", most, 1, "{}", detail)


async def _pictures() -> list[float]:
    """The milliseconds of each of a new bot's first pictures. Its rounds open with none."""
    async with loopback() as discord:
        await discord.connect()
        fight, waits = Fight(discord, 0), []
        await fight.say("encounter settings", pictures="off")
        await fight.open_sturdy()
        await asyncio.sleep(SECONDS_AFTER_START)
        for _ in range(6):
            start = time.perf_counter()
            await fight.press("picture")
            waits.append((time.perf_counter() - start) * 1e3)
            await fight.play_to(fight.round + 1)
        return waits


async def _first_picture() -> Figure:
    starts = [await _pictures() for _ in range(STARTS)]
    first, later = median(waits[0] for waits in starts), median(median(waits[1:]) for waits in starts)
    detail = f"{first:.0f} against {later:.0f} ms"
    return at_most("the first picture after a start, beside a later one", first / later, 2, "{:.1f}x", detail)


async def _p99(what: str, discord: Loopback, crowd: Crowd, rate: float) -> Figure:
    used = discord.bot.processor_seconds
    turns = [await crowd.waits(rate) for _ in range(TURNS)]
    used = discord.bot.processor_seconds - used
    worst = [quantiles(waits, n=100)[-1] * 1e3 for waits in turns]
    waits = [wait for turn in turns for wait in turn]
    detail = (
        f"{rate:,.0f}/s; turns from {min(worst):.0f} to {max(worst):.0f} ms; "
        f"median {median(waits) * 1e3:.0f} ms, "
        f"longest {max(waits) * 1e3:.0f} ms; {used / len(waits) * 1e6:,.0f} µs of processor each"
    )
    return at_most(what, quantiles(waits, n=100)[-1] * 1e3, 50, "{:.0f} ms", detail)


async def measure() -> list[Figure]:
    async with loopback() as discord:
        await discord.connect()
        fight = Fight(discord, 0)
        await fight.open_sturdy()
        calls = await _calls_for_a_result(fight)
    async with throughput.pings() as idle, _crowd() as (discord, crowd):
        rate = median([(await throughput.pace(idle, 1)).a_second for _ in range(5)]) / 10
        seer = Fight(discord, CHANNELS)
        await seer.open_sturdy()

        async def foresee() -> None:
            for _ in range(TURNS * TURN_SECONDS * 20):
                await seer.say("encounter forecast")

        async with asyncio.TaskGroup() as group:
            forecasts = group.create_task(foresee())
            what = f"p99 of mixed play in {CHANNELS:,} channels, a forecast running"
            # The lighter load comes first, as the other may leave a queue behind it.
            lighter = await _p99("the same at half that rate", discord, crowd, rate / 2)
            full = await _p99(what, discord, crowd, rate)
            forecasts.cancel()
    return [
        full,
        Figure(lighter.what, lighter.figure, detail=lighter.detail),
        calls,
        await _first_picture(),
    ]
