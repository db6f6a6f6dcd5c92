"""A campaign: what lasts between fights."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.names import pick
from bot.rules.text import escape
from bot.tables.campaigns import counters, exporting, joining, journal, keeping
from bot.tables.campaigns.between import view_of
from bot.tables.campaigns.file import CAMPAIGN_FILE
from bot.tables.campaigns.importing import import_campaign
from bot.tables.campaigns.reading import read_campaign
from bot.tables.ships import access, leftovers
from bot.ui.cards.campaigns import import_reply, status_card
from bot.ui.controls.history import RecapPage
from bot.ui.files import stem_of, text_file
from bot.ui.interaction import Request
from bot.ui.pages import fit
from bot.ui.reply import MAX_CONTENT, Reply, mention, private
from cogs.support import between, options, story
from cogs.support.command import Option, command
from cogs.support.sheets import KEEPABLE


async def _own_campaigns(request: Request, text: str) -> Iterable[str]:
    return [each.name for each in await keeping.run_by(request.tables, request.caller)]


async def _fleet(request: Request, text: str) -> Iterable[str]:
    return [name for name, _ in await joining.named_for_leaving(request.tables, request.caller)]


@app_commands.guild_only
class Campaigns(commands.GroupCog, name="campaign", description="What lasts between fights"):
    channel = app_commands.Group(name="channel", description="A campaign's channels")

    @command(name="What to call it")
    async def start(self, request: Request, name: str) -> Reply:
        """Start a campaign in this channel and its threads, with you as its GM."""
        campaign = await keeping.start(
            request.tables, request.caller, options.name(name), manages=request.manages_channel
        )
        return Reply(
            f"**{escape(campaign.name)}** begins, with {mention(request.user)} as its GM. "
            "Ask to bring your ship into the party with /campaign join."
        )

    @command("add", channel, name=Option("One of your campaigns", _own_campaigns))
    async def add_channel(self, request: Request, name: str) -> Reply:
        """Make this channel and its threads part of a campaign that you run."""
        campaign = await keeping.add_channel(
            request.tables, request.caller, name, manages=request.manages_channel
        )
        return Reply(f"This channel is now part of **{escape(campaign.name)}**.")

    @command("remove", channel)
    async def remove_channel(self, request: Request) -> Reply:
        """Take this channel out of its campaign, which loses nothing."""
        campaign = await keeping.remove_channel(
            request.tables, request.caller, manages=request.manages_channel
        )
        return Reply(
            f"This channel is no longer part of **{escape(campaign.name)}**. "
            "Its GM gives it a channel with /campaign channel add."
        )

    @command(ship=KEEPABLE, party="For a GM: True puts it in the party, in the open")
    async def join(self, request: Request, ship: str, party: bool | None = None) -> Reply:
        """Bring a ship in: a player's joins the party, and a GM's recurs, with its wounds and secrets."""
        await request.tables.campaigns.required(request.caller)
        choice = await leftovers.choose(request.tables, request.caller, ship)
        return await between.told(
            request, await joining.join(request.tables, request.caller, choice, party=party)
        )

    @command(ship=Option("Which ship", _fleet))
    async def leave(self, request: Request, ship: str) -> Reply:
        """Take a ship out of the campaign. It stays its owner's."""
        id_ = pick(ship, await joining.named_for_leaving(request.tables, request.caller), "ship")
        entry = await joining.leave(request.tables, request.caller, id_)
        if entry.row.secret:
            return private("\n".join(entry.read(gm=True)))
        return await between.told(request, entry)

    @command()
    async def status(self, request: Request) -> Reply:
        """The party and the counters at a glance, privately."""
        tables, user = request.tables, request.user
        campaign = await tables.campaigns.required(request.caller)
        fights = {
            saved.id: table.name
            for saved in await tables.campaigns.known_fleet(campaign, user)
            if (table := await access.fight_of(tables, saved)) and table.party.campaign == campaign.id
        }
        view = await view_of(tables, request.caller, campaign)
        known = await counters.known_to(tables, campaign, user)
        return status_card(campaign, view, known, fights, await journal.page(tables, campaign, user, 1))

    @command()
    async def journal_(self, request: Request) -> Reply:
        """Every change to the party's ships and the counters, the newest first."""
        return await between.journal_page(request)

    @command()
    async def undo(self, request: Request) -> Reply:
        """Take back the journal's newest change. The journal has a menu for any other."""
        return await between.take_back(request, (await request.tables.campaigns.required(request.caller)).id)

    @command(logs="False leaves out the fights' logs, for a much smaller file")
    async def export(self, request: Request, logs: bool = True) -> Reply:
        """The whole campaign as a file that only you see, to keep or to import in another server."""
        await request.thinking()
        name, pieces, left_out = await exporting.export(
            request.tables, request.caller, request.long_job, with_logs=logs
        )
        file = await text_file(
            f"{stem_of(name, 'campaign')}.json", pieces, request.interaction.filesize_limit
        )
        note = (
            "It has your secrets and scenarios in it, so keep it from the players. /campaign import reads it."
        )
        return Reply(
            "\n".join(fit([note, *map(escape, left_out)], MAX_CONTENT - 100, "mend those and export again")),
            files=[file],
            private=True,
        )

    @command(file="What /campaign export wrote", name="Save it under another name")
    async def import_(self, request: Request, file: discord.Attachment, name: str | None = None) -> Reply:
        """Start a campaign in this channel from a file, with you as its GM."""
        name = name and options.name(name)
        content = await options.attached(request, file, CAMPAIGN_FILE)
        read = await request.long_job(partial(read_campaign, content, file.filename))
        name = name or read.file.name
        imported = await import_campaign(
            request.tables, request.caller, read, name, manages=request.manages_channel
        )
        return import_reply(name, read, imported)

    @command(confirm="True deletes for good; left out, you only see what would go")
    async def delete(self, request: Request, confirm: bool = False) -> Reply:
        """Delete this channel's campaign. Its ships and encounters stay."""
        if confirm:
            campaign = await keeping.delete(request.tables, request.caller)
            return Reply(f"{mention(request.user)} has deleted the campaign **{escape(campaign.name)}**.")
        campaign = await request.tables.campaigns.required(request.caller)
        campaign.require_gm(request.user)
        return private(
            f"**Nothing is deleted yet.** This would remove {escape(campaign.name)} with its journal, "
            "counters and table rules, and **cannot be undone**. Its ships stay their owners', and its "
            "encounters their channels'. `/campaign export` gives you a copy first. "
            "To go ahead: `/campaign delete confirm: True`."
        )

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
