"""Whether a step, the recap and the journal slow down as a campaign gets longer.

One fight is played, with the bookkeeping after it, and is copied in the database until there are enough.
"""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import loopback
from benchmarks.report import Figure
from benchmarks.scaling import Cost, compare, copy_rows, cost_of_round

LONG, SHORT = 200, 2
ENTRIES_A_FIGHT = 10
TURNS = 24

_JOURNALS_A_TURN = 10
# For each table that holds a part of a fight, the columns in which a copy differs.
_COPIED = {
    "encounters": {"id": "copy"},
    **{
        table: {"encounter": "copy"}
        for table in ("sheets", "steps", "campaign_encounters", "reports", "report_scores", "report_fates")
    },
    "journal": {"id": "NULL", "key": "key || copy"},
}


async def _first_evening(fight: Fight) -> None:
    await fight.say("campaign start", name="Long Haul")
    await fight.open()
    while not fight.is_decided:
        await fight.step()
    await fight.say("encounter end")
    await fight.say("counter set", name="Days", value=0)
    for _ in range(ENTRIES_A_FIGHT - 1):
        await fight.say("counter add", name="Days", amount=1)


@asynccontextmanager
async def _campaign_of(fights: int) -> AsyncIterator[Fight]:
    """With its next fight in round 2."""
    async with loopback() as discord:
        await discord.connect()
        await _first_evening(Fight(discord, 0))
        await discord.bot.kill()
        copy_rows(discord.database, _COPIED, fights - 1)
        await discord.connect()
        fight = Fight(discord, 0)
        await fight.open_sturdy()
        await fight.say("campaign join", player=True, ship="Waywarden 0")
        if f"**{fights} fights**" not in str(await fight.say("campaign recap")):
            raise RuntimeError(f"The campaign does not have its {fights} fights.")
        await fight.play_to(2)
        yield fight


async def _cost_of_command(fight: Fight, command: str, times: int) -> Cost:
    start, used = time.perf_counter(), fight.discord.bot.processor_seconds
    for _ in range(times):
        await fight.say(command)
    each = 1e3 / times
    return (time.perf_counter() - start) * each, (fight.discord.bot.processor_seconds - used) * each


async def measure() -> list[Figure]:
    costs = (
        ("a step", cost_of_round, 1.2),
        ("the recap", partial(_cost_of_command, command="campaign recap", times=1), 3),
        ("the journal", partial(_cost_of_command, command="campaign journal", times=_JOURNALS_A_TURN), 1.2),
    )
    async with _campaign_of(LONG) as long, _campaign_of(SHORT) as short:
        return [
            await compare(
                f"{what} in a campaign of {LONG} fights, against {SHORT}",
                large=partial(cost, long),
                small=partial(cost, short),
                goal=goal,
                turns=TURNS,
            )
            for what, cost, goal in costs
        ]
