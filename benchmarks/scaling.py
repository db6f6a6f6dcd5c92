"""Whether a step slows down as a fight gets longer, larger or richer in rules, or the database fuller.

Two bots take turns at playing a round, one step at a time. Waiting for the disk is the same for both and
would flatter the ratio, so the worse of two counts: by the clock, and by the bot's processor time.
"""

import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import count, product
from pathlib import Path
from statistics import median

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import Loopback, loopback
from benchmarks.report import Figure, at_most
from bot.rules.packs.feature import Feature
from bot.rules.packs.pack import BOOK, carried
from bot.rules.packs.ruleset import core_rules

ROUNDS = 40
FEATURES = 30

_FOR_ANY_SHIP = ("engineering", "operation", "suite", "universal")

Ready = Callable[[], Awaitable[Fight]]
"""Gives a fight at the start of a round."""
Cost = tuple[float, float]
"""Milliseconds by the clock, and of the processor."""
Timed = Callable[[], Awaitable[Cost]]

_TEN_TO_A_CHANNEL = {
    "encounters": {"id": "copy", "channel": "copy / 10"},
    "sheets": {"encounter": "copy"},
    "steps": {"encounter": "copy"},
}


@asynccontextmanager
async def _bot(stored: int = 0) -> AsyncIterator[Loopback]:
    async with loopback(ROUNDS + 1) as discord:
        await discord.connect()
        if stored:
            fight = Fight(discord, ROUNDS)
            await fight.open()
            await fight.say("encounter end")
            await discord.bot.kill()
            copy_rows(discord.database, _TEN_TO_A_CHANNEL, stored - 1)
            await discord.connect()
        yield discord


def copy_rows(path: Path, tables: dict[str, dict[str, str]], copies: int) -> None:
    """Each table has the SQL for the columns in which its rows' copies differ, where `copy` is 2 and up."""
    with closing(sqlite3.connect(path)) as database, database:
        for table, changed in tables.items():
            columns = [
                changed.get(name, name) for _, name, *_ in database.execute(f"PRAGMA table_info({table})")
            ]
            database.execute(
                f"""WITH RECURSIVE copies(copy) AS (SELECT 2 UNION ALL SELECT copy + 1 FROM copies LIMIT ?)
                INSERT INTO {table} SELECT {", ".join(columns)} FROM copies CROSS JOIN {table}""",
                (copies,),
            )


def _in_round_2(discord: Loopback, ships: int = 4) -> Ready:
    channels = count()

    async def ready() -> Fight:
        fight = Fight(discord, next(channels))
        await fight.open_sturdy(ships)
        await fight.play_to(2)
        return fight

    return ready


def _by_the_book(discord: Loopback) -> Ready:
    """Each ship has its own draw of the modifications that act during a fight."""
    channels = count()
    fittings = (Feature.of(name, "modification", each) for name, each in carried().modification.items())
    played = [
        each.name
        for each in fittings
        if each.handled == "played" and each.category in _FOR_ANY_SHIP and not each.outfit
    ]

    async def ready() -> Fight:
        fight = Fight(discord, next(channels))
        await fight.say("encounter settings", packs=BOOK)
        await fight.open_sturdy(modifications=fight.random.sample(played, FEATURES))
        await fight.play_to(2)
        return fight

    return ready


async def cost_of_round(fight: Fight) -> Cost:
    """For a step in its next one."""
    start, used, steps = time.perf_counter(), fight.discord.bot.processor_seconds, fight.steps
    await fight.play_to(fight.round + 1)
    each = 1e3 / (fight.steps - steps)
    return (time.perf_counter() - start) * each, (fight.discord.bot.processor_seconds - used) * each


async def _compare(what: str, large: Ready, small: Ready, goal: float, rounds: int = ROUNDS) -> Figure:
    async def cost(ready: Ready) -> Cost:
        return await cost_of_round(await ready())

    return await compare(
        what, large=partial(cost, large), small=partial(cost, small), goal=goal, turns=rounds
    )


async def compare(what: str, *, large: Timed, small: Timed, goal: float, turns: int) -> Figure:
    costs = [(*await large(), *await small()) for _ in range(turns)]
    clock, processor, small_clock, small_processor = map(median, zip(*costs, strict=True))
    detail = (
        f"{clock:.1f} against {small_clock:.1f} ms by the clock, "
        f"{processor:.2f} against {small_processor:.2f} ms of processor"
    )
    return at_most(what, max(clock / small_clock, processor / small_processor), goal, "{:.2f}x", detail)


async def measure() -> list[Figure]:
    async with _bot() as one, _bot() as other:
        long = Fight(one, 0)
        await long.open_sturdy()
        await long.play_to(200)

        async def late() -> Fight:
            # Wrecked ships would play another game than fresh ones, with many moves refused.
            for ship, system in product(
                ("Waywarden 0", "Cutter 1", "Cutter 2", "Cutter 3"), core_rules().systems
            ):
                await one.ask(one.command(long.gm, "gm system", ship=ship, system=system, state="working"))
            # The other has just played a round too, so both have used up the tracker's allowance of edits.
            await long.play_to(long.round + 1)
            return long

        length = await _compare("a step from round 200 on, against round 2", late, _in_round_2(other), 1.2)
    async with _bot(stored=100_000) as one, _bot(stored=100) as other:
        what = "a step with 100,000 stored encounters, against 100"
        fullness = await _compare(what, _in_round_2(one), _in_round_2(other), 1.2)
    async with _bot() as one, _bot() as other:
        size = await _compare(
            "a step with 40 ships, against 4", _in_round_2(one, 40), _in_round_2(other), 5, 7
        )
    async with _bot() as one, _bot() as other:
        what = f"a step by the book for a ship with {FEATURES} features, against a plain one"
        book = await _compare(what, _by_the_book(one), _in_round_2(other), 1.3)
    return [length, fullness, size, book]
