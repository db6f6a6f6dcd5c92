"""A campaign: what lasts between fights."""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.rules.text import escape
from bot.tables.campaigns import joining, keeping
from bot.tables.ships import lookup
from bot.ui.controls.history import RecapPage
from bot.ui.interaction import Request
from bot.ui.reply import Reply, mention, private
from cogs.support import autocomplete, options, story
from cogs.support.command import Option, command


async def _own_campaigns(request: Request, text: str) -> Iterable[str]:
    return [each.name for each in await keeping.run_by(request.tables, request.caller)]


def _manages(request: Request) -> bool:
    return request.interaction.permissions.manage_channels


@app_commands.guild_only
class Campaigns(commands.GroupCog, name="campaign", description="What lasts between fights"):
    channel = app_commands.Group(name="channel", description="A campaign's channels")

    @command(name="What to call it")
    async def start(self, request: Request, name: str) -> Reply:
        """Start a campaign in this channel and its threads, with you as its GM."""
        campaign = await keeping.start(
            request.tables, request.caller, options.name(name), manages=_manages(request)
        )
        return Reply(
            f"**{escape(campaign.name)}** begins, with {mention(request.user)} as its GM. "
            "Bring your ship into the party with /campaign join."
        )

    @command("add", channel, name=Option("One of your campaigns", _own_campaigns))
    async def add_channel(self, request: Request, name: str) -> Reply:
        """Make this channel and its threads part of a campaign that you run."""
        campaign = await keeping.add_channel(request.tables, request.caller, name, manages=_manages(request))
        return Reply(f"This channel is now part of **{escape(campaign.name)}**.")

    @command("remove", channel)
    async def remove_channel(self, request: Request) -> Reply:
        """Take this channel out of its campaign, which loses nothing."""
        campaign = await keeping.remove_channel(request.tables, request.caller, manages=_manages(request))
        return Reply(
            f"This channel is no longer part of **{escape(campaign.name)}**. "
            "Its GM gives it a channel with /campaign channel add."
        )

    @command(ship=Option("One of your ships", autocomplete.ships("fielded", "saved")))
    async def join(self, request: Request, ship: str) -> Reply:
        """Bring a ship in: a player's joins the party, and a GM's recurs, with its wounds and secrets."""
        found_ship = await lookup.find(request.tables, request.caller, ship)
        if await joining.join(request.tables, request.caller, found_ship) == "recurring":
            return private(f"{escape(found_ship.name)} is now a recurring ship.")
        return Reply(f"{escape(found_ship.name)} joins the party.")

    @command(
        note="Your own words, for the top of the recap",
        preview="See it privately first",
        fights="Only so many of the newest",
    )
    async def recap(
        self,
        request: Request,
        note: str = "",
        preview: bool = False,
        fights: app_commands.Range[int, 1, 10_000] | None = None,
    ) -> Reply:
        """Post the story of the campaign's fights. A player sees it privately."""
        campaign = await request.tables.campaigns.required(request.caller)
        if note:
            campaign.require_gm(request.user)
        if preview or not campaign.is_run_by(request.user):
            return await story.recap_preview(request, campaign, fights, options.note(note))
        return await story.recap(request, campaign, RecapPage(campaign.id, fights), options.note(note))
