"""Interactions a second, beside a discord.py bot that does nothing.

The bots take turns, each with the same number of interactions in flight, and the median turn counts. The
bot's processor time for an interaction is given too, as other work on the machine disturbs that far less.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median
from typing import NamedTuple, TypeVar

from benchmarks.loopback.fight import Fight, Refused, is_private
from benchmarks.loopback.payloads import person
from benchmarks.loopback.server import Loopback, loopback
from benchmarks.report import Figure, at_least

T = TypeVar("T")

IN_FLIGHT = 50
CHANNELS = 500
TURNS = 7
TURN_SECONDS = 1.5
ROLLS = (
    "1d20+{}",
    "d20+{}",
    "1d20+{} adv",
    "2d20kl1+{}",
    "1d20+1d4+{} # attack",
    "2d6+{}",
    "4d6kh3",
    "(2d8+{})*2",
    "8d6",
    "1d8[ion]+1d6+{}",
    "3x 1d20+{}",
    "d%",
)


class Workload(NamedTuple):
    discord: Loopback
    once: Callable[[], Awaitable[object]]


class Pace(NamedTuple):
    a_second: float
    microseconds: float
    """Of the bot's processor time, for one."""


def some_dice(draw: random.Random) -> str:
    return draw.choice(ROLLS).format(draw.randrange(15))


async def for_each(things: Iterable[T], do: Callable[[T], Awaitable[object]]) -> None:
    queue = iter(things)

    async def work() -> None:
        for thing in queue:
            await do(thing)

    await asyncio.gather(*(work() for _ in range(IN_FLIGHT)))


async def pace(workload: Workload, seconds: float) -> Pace:
    done = 0

    async def work() -> None:
        nonlocal done
        while time.perf_counter() < start + seconds:
            await workload.once()
            done += 1

    start, used = time.perf_counter(), workload.discord.bot.processor_seconds
    await asyncio.gather(*(work() for _ in range(IN_FLIGHT)))
    used = workload.discord.bot.processor_seconds - used
    return Pace(done / (time.perf_counter() - start), used / done * 1e6)


@asynccontextmanager
async def pings() -> AsyncIterator[Workload]:
    draw = random.Random(1)
    async with loopback(CHANNELS) as discord:
        await discord.connect("idle")
        yield Workload(
            discord, lambda: discord.ask(discord.command(person(draw.randrange(CHANNELS)), "ping"))
        )


@asynccontextmanager
async def rolls() -> AsyncIterator[Workload]:
    draw = random.Random(1)

    async def roll() -> None:
        dice = some_dice(draw)
        reply = await discord.ask(discord.command(person(draw.randrange(CHANNELS)), "roll", dice=dice))
        if is_private(reply):
            raise Refused(reply["content"])

    async with loopback(CHANNELS) as discord:
        await discord.connect()
        yield Workload(discord, roll)


@asynccontextmanager
async def steps() -> AsyncIterator[Workload]:
    async def step() -> None:
        fight = fights.popleft()
        await fight.step()
        fights.append(fight)

    async with loopback(CHANNELS) as discord:
        await discord.connect()
        fights = deque(Fight(discord, channel) for channel in range(CHANNELS))
        await for_each(fights, Fight.open_sturdy)
        yield Workload(discord, step)


async def measure() -> list[Figure]:
    async with AsyncExitStack() as stack:
        workloads = [await stack.enter_async_context(made()) for made in (pings, rolls, steps)]
        # The first turn warms them up.
        turns = [[await pace(each, TURN_SECONDS) for each in workloads] for _ in range(1 + TURNS)][1:]
    idle, roll, step = zip(*turns, strict=True)
    rate, cost = _medians(idle)
    return [
        Figure("a bot that does nothing", f"{rate:,.0f}/s", detail=f"{cost:,.0f} µs of processor each"),
        _beside("`/roll` throughput, beside it", roll, idle, 0.8),
        _beside(f"a durable step over {CHANNELS} channels, beside it", step, idle, 0.25),
    ]


def _medians(paces: Iterable[Pace]) -> Pace:
    return Pace(*map(median, zip(*paces, strict=True)))


def _beside(what: str, ours: tuple[Pace, ...], idle: tuple[Pace, ...], goal: float) -> Figure:
    pairs = list(zip(ours, idle, strict=True))
    shares = [own.a_second / other.a_second for own, other in pairs]
    by_processor = median(other.microseconds / own.microseconds for own, other in pairs)
    rate, cost = _medians(ours)
    detail = (
        f"{rate:,.0f}/s; turns from {min(shares):.0%} to {max(shares):.0%}; "
        f"{cost:,.0f} µs of processor each, by which it is {by_processor:.0%}"
    )
    return at_least(what, median(shares), goal, "{:.0%}", detail)
