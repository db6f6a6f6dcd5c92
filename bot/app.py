"""The whole bot, for `crosshairs run`, the demo, tests and benchmarks alike."""

import asyncio
from array import array
from itertools import chain, count
from pathlib import Path
from secrets import token_bytes

from bot.imports.scenarios import scenarios
from bot.imports.stock import stock_ships
from bot.rules.dice import RollDie
from bot.rules.packs.ruleset import core_rules
from bot.ui import registration
from bot.ui.client import Client
from cogs.attacks import Attacks
from cogs.campaigns import Campaigns
from cogs.checks import Checks
from cogs.combat import Combat
from cogs.controls import Controls
from cogs.counters import Counters
from cogs.crew import Crew
from cogs.dice import Dice
from cogs.encounters import Encounters
from cogs.fittings import Ships
from cogs.gm import GM
from cogs.help import Help
from cogs.housekeeping import Housekeeping
from cogs.macros import Macros
from cogs.missions import Missions
from cogs.orders import Orders
from cogs.packs import Packs
from cogs.privacy import Privacy
from cogs.scenarios import Scenarios

COGS = (
    Dice,
    Macros,
    Checks,
    Ships,
    Crew,
    Encounters,
    Scenarios,
    Combat,
    Attacks,
    Orders,
    GM,
    Missions,
    Campaigns,
    Counters,
    Packs,
    Help,
    Privacy,
    Controls,
)

ANYWHERE = ("roll", "odds", "macro", "rules", "help", "privacy")
"""These need no server. Someone may have data in one that they have left, or that has removed the bot."""


class Crosshairs(Client):
    _registering: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await super().setup_hook()
        # Now, or the first table to need what is built in would hold up the rest while it is read.
        core_rules()
        stock_ships()
        scenarios()
        for cog in COGS:
            await self.add_cog(cog(), override=True)
        await self.add_cog(Housekeeping(self), override=True)
        registration.declare_places(self.tree, anywhere=ANYWHERE)
        if not await registration.register(self.tree):
            self._registering = asyncio.create_task(registration.keep_trying(self.tree))

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        # First, so that no sweep finds the database closed or the servers gone.
        await self.remove_cog(Housekeeping.__name__)
        await super().close()


def _fair_die() -> RollDie:
    """From the system's secure source, which is asked once for many dice."""
    # A draw has 64 bits, so the remainder favours no face by as much as one part in 10^15.
    draws = chain.from_iterable(array("Q", token_bytes(4096)) for _ in count())
    return lambda sides: next(draws) % sides + 1


def create_bot(database: Path, *, roll: RollDie | None = None) -> Crosshairs:
    """`roll(sides)` gives one face, for every die of every real roll. `bot.close()` releases it all."""
    return Crosshairs(database, roll or _fair_die())
