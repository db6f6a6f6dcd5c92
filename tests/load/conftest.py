import pytest

from benchmarks.loopback.fight import Fight
from benchmarks.loopback.server import loopback
from tests.load.watching import until


@pytest.fixture
async def discord():
    async with loopback(channels=50) as discord:
        yield discord


@pytest.fixture
async def fight(discord):
    """Round 1 on a running bot, with the tracker posted and pinned."""
    await discord.connect()
    fight = Fight(discord, 0)
    # A round's picture comes whenever it is drawn, among the calls that a test counts.
    await fight.say("encounter settings", pictures="off")
    await fight.open_sturdy()
    await until(lambda: discord.rest.counts["pin"])
    discord.rest.calls.clear()
    yield fight
    assert "Traceback" not in discord.bot.output
