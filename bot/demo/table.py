"""The practice table, whose simulated GM sets each fight up and then leaves it to the visitor."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import Crosshairs, create_bot
from bot.demo.offer import BEGIN, BY_THE_BOOK, THE_CHAIR, offer_card, story_card
from bot.rules.dice import RollDie
from bot.tables.table import Table

# A forecast takes longer than SimCord waits by default.
_SETTLE_SECONDS = 30
_TOPIC = "A simulated Discord. Type / for commands."
_BOOK_FILE, _BOOK_SCENARIO, _BOOK_PILOT = "salvage-rights.toml", "Salvage Rights", "Captain Ila"
_PILOT = "Ila"
_FLYING = "You are {pilot}, at the helm of **{ship}**. Press what is on the gold card."
_BOOK_ADVICE = (
    " This fight is by the book: **My ship** shows her role, modifications and crew, "
    "and **More** has all that they can do."
)
_RUNNING = (
    "You are the GM, and Rook flies the Waywarden by standing orders. Play the cutters yourself, or press "
    "**Auto round**. Only you know of a lurking raider: type `/encounter status`, `/encounter forecast` or "
    "`/gm reveal`."
)
_STANDING_ORDERS = {
    "mark": "Cutter 1",
    "won": "Gain Traction",
    "lost": "Defensive Maneuver",
    "action": "Fire all",
    "fallback": "Autopilot",
    "standing": "every round",
}


class PracticeTable:
    def __init__(self, env: simcord.Env, bot: Crosshairs) -> None:
        self._env, self._bot = env, bot
        guild = env.create_guild("Practice table")
        self.channel = guild.create_text_channel("bridge", topic=_TOPIC)
        # Whoever manages the channel may start the next fight without asking the last one's GM.
        hosts = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
        tidiers = guild.create_role("Moderator", permissions=discord.Permissions(manage_messages=True))
        self.visitor = guild.add_member(env.create_user(_PILOT), roles=[hosts])
        self.rook = guild.add_member(env.create_user("Rook"), roles=[hosts, tidiers])
        self._posts = bot.get_partial_messageable(self.channel.id)
        self._is_offering = False
        self._chosen: str | None = None
        bot.add_listener(self.on_next_fight)

    async def on_next_fight(self, choice: str) -> None:
        self._chosen = choice

    def preview(self) -> Preview:
        return self._env.preview(self.channel, viewers=[self.visitor], layout="channel")

    def newest(self) -> discord.Message | None:
        return next(reversed(self.channel.history(viewer=self.visitor)), None)

    async def follow(self) -> bool:
        """Do whatever the visitor's last press calls for, and say whether there was anything."""
        table = await self._running()
        choice, self._chosen = self._chosen, None
        if choice == BEGIN:
            if table and table.encounter.phase == "setup":
                await self._gm_of(table).slash(self.channel, "encounter next")
        elif choice:
            self._is_offering = False
            if table:
                # The visitor has undone the end, or started a fight of their own.
                await self._gm_of(table).slash(self.channel, "encounter end")
            # Its first card may fill the window, so the story waits to be read.
            await self._posts.send(**story_card(await self._prepare(choice)).arguments())
        elif table is None and not self._is_offering:
            self._is_offering = True
            await self._posts.send(**offer_card().arguments())
        elif table and table.encounter.paused and not self._visitor_runs(table):
            # Only a GM can end the fight or play on.
            async with self._unseen():
                await self.rook.slash(self.channel, "gm transfer", user=self.visitor)
        else:
            return False
        return True

    async def start(self, choice: str) -> None:
        """The story, and under it the first card with its picture."""
        await self._posts.send(await self._prepare(choice))
        self._chosen = BEGIN
        await self.follow()

    async def _prepare(self, choice: str) -> str:
        """Sets up a scenario by its name, or another of the offer's choices. Gives its story."""
        if choice == THE_CHAIR:
            return await self._take_the_chair()
        if choice == BY_THE_BOOK:
            file = _BOOK_FILE, (files(__package__) / _BOOK_FILE).read_bytes()
            await self.rook.slash(self.channel, "scenario import", file=file, replace=True)
            return await self._fly(
                _BOOK_SCENARIO, packs="sw5e", pilot=_BOOK_PILOT, advice=_FLYING + _BOOK_ADVICE
            )
        return await self._fly(choice, packs="none", pilot=_PILOT, advice=_FLYING)

    async def _fly(self, scenario: str, *, packs: str, pilot: str, advice: str) -> str:
        async with self._unseen():
            table = await self._set_up(self.rook, scenario, autopilot="on", packs=packs)
            view = table.public()
            ship = next(each.name for each in view.sightings() if each.side in view.player_sides())
            await self.visitor.slash(self.channel, "crew join", ship=ship, seat="pilot", name=pilot)
        return await self._story(table, advice.format(pilot=pilot, ship=ship))

    async def _take_the_chair(self) -> str:
        async with self._unseen():
            table = await self._set_up(self.visitor, "Ambush", autopilot="off", packs="none")
            await self.rook.slash(self.channel, "crew join", ship="Waywarden", seat="pilot")
            await self.rook.slash(self.channel, "orders", **_STANDING_ORDERS)
        return await self._story(table, _RUNNING)

    async def _set_up(self, gm: simcord.MemberActor, scenario: str, *, autopilot: str, packs: str) -> Table:
        # Once it has started, the answer to the settings is public, and so can be cleared away.
        await gm.slash(self.channel, "encounter start", scenario=scenario)
        await gm.slash(self.channel, "encounter settings", autopilot=autopilot, packs=packs, pings="off")
        table = await self._running()
        assert table, f"{scenario} did not start"
        return table

    async def _story(self, table: Table, advice: str) -> str:
        # The page has no list of pins, so the tracker gets a place above the story.
        tracker = await self._posts.send("\N{ZERO WIDTH SPACE}")
        await self._bot.tables.note(table, tracker=tracker.id)
        return f"## {table.name}\n*{table.party.briefing}*\n\n{advice}"

    async def _running(self) -> Table | None:
        return await self._bot.tables.running(self.channel.id)

    def _visitor_runs(self, table: Table) -> bool:
        return self.visitor.id in table.party.gms

    def _gm_of(self, table: Table) -> simcord.MemberActor:
        return self.visitor if self._visitor_runs(table) else self.rook

    @asynccontextmanager
    async def _unseen(self) -> AsyncIterator[None]:
        """Clears away what is posted meanwhile."""
        before = {message.id for message in self.channel.history()}
        yield
        for message in self.channel.history():
            if message.id not in before:
                await self.rook.delete(message)


@asynccontextmanager
async def practice_table(roll: RollDie | None = None) -> AsyncIterator[PracticeTable]:
    with TemporaryDirectory(prefix="crosshairs-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db", roll=roll)
        # SimCord has no rate limit, and stands still if a task waits for another that is waiting one out.
        bot.calls.a_second = math.inf
        try:
            async with simcord.run(bot, settle_timeout=_SETTLE_SECONDS) as env:
                env.backend.bot_user.name = "Crosshairs"
                yield PracticeTable(env, bot)
        finally:
            await bot.close()
