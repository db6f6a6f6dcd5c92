"""A campaign's counters."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.tables.campaigns import counters
from bot.tables.campaigns.counters import MAX_VALUE
from bot.ui.cards.campaigns import counter_lines
from bot.ui.interaction import Request
from bot.ui.pages import PAGE, fit
from bot.ui.reply import Reply, embed
from cogs.support import between, options
from cogs.support.command import Option, command

_NOTE = "What it is for, for the journal"


async def _kept(request: Request, text: str) -> list[str]:
    campaign = await request.tables.campaigns.required(request.caller)
    return [each.name for each in await counters.known_to(request.tables, campaign, request.user)]


async def _kept_or_usual(request: Request, text: str) -> Iterable[str]:
    usual = {unit: unit.title() for unit in counters.UNITS}
    kept = await _kept(request, text)
    return [*kept, *(name for unit, name in usual.items() if unit not in map(str.lower, kept))]


@app_commands.guild_only
class Counters(commands.GroupCog, name="counter", description="A campaign's credits, fuel, days and clocks"):
    @command(
        name=Option("Credits, Fuel, Days and Hours are offered costs; or any name", _kept_or_usual),
        value="What it is now",
        maximum="Makes it a clock or a tank, which stays between 0 and this; 0 takes that away",
        private="Known to the GMs alone",
        note=_NOTE,
    )
    async def set_(
        self,
        request: Request,
        name: str,
        value: Range[int, -MAX_VALUE, MAX_VALUE],
        maximum: Range[int, 0, MAX_VALUE] | None = None,
        private: bool | None = None,
        note: str = "",
    ) -> Reply:
        """Make a counter for this channel's campaign, or set one."""
        entry = await counters.set_to(
            request.tables,
            request.caller,
            options.name(name),
            value,
            maximum=maximum,
            private=private,
            why=options.note(note),
        )
        return await between.told(request, entry)

    @command(name=Option("Which counter", _kept), amount="Below 0 takes away", note=_NOTE)
    async def add(
        self, request: Request, name: str, amount: Range[int, -MAX_VALUE, MAX_VALUE], note: str = ""
    ) -> Reply:
        """Add to a counter, or take from it."""
        entry = await counters.add(request.tables, request.caller, name, amount, options.note(note))
        return await between.told(request, entry)

    @command(name=Option("Which counter", _kept))
    async def remove(self, request: Request, name: str) -> Reply:
        """Stop keeping a counter."""
        return await between.told(request, await counters.remove(request.tables, request.caller, name))

    @command()
    async def list_(self, request: Request) -> Reply:
        """The counters that you may know of, privately."""
        campaign = await request.tables.campaigns.required(request.caller)
        lines = counter_lines(await counters.known_to(request.tables, campaign, request.user))
        shown = fit(lines, PAGE, "the name option of /counter add") or [
            "None yet. The GM makes one with /counter set."
        ]
        return Reply(embeds=[embed(shown, "Counters")], private=True)
