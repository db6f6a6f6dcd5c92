"""The controls of a campaign's journal."""

from bot.rules.refusal import Refusal
from bot.tables.campaigns import counters, journal
from bot.ui.cards.dice import lines_reply
from bot.ui.controls.campaigns import OpenEntry, Pay, ReadJournal, UndoEntry
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, paged
from cogs.support import between


@handles
async def _read(request: Request, control: ReadJournal) -> Reply:
    if (await request.tables.campaigns.required(request.caller)).id != control.campaign:
        raise Refusal("This channel is in another campaign now. See its /campaign journal.")
    return paged(request, await between.journal_page(request, control.start))


@handles
async def _undo(request: Request, control: UndoEntry) -> Reply:
    return await between.take_back(request, control.campaign, control.entry)


@handles
async def _pay(request: Request, control: Pay) -> Reply:
    paid = await counters.pay(request.tables, request.caller, control.campaign, control.entry, control.unit)
    return await between.told(request, paid)


@handles
async def _open(request: Request, control: OpenEntry) -> Reply:
    campaign = await request.tables.campaigns.on_record(request.caller.guild, control.campaign)
    entry = await journal.entry_at(request.tables, campaign, control.entry)
    if request.user != entry.row.reader and not campaign.is_run_by(request.user):
        raise Refusal(
            f"That roll is for {'the roller and the GM' if entry.row.reader else 'the GM alone'} to see."
        )
    return lines_reply(entry.read(gm=True)).privately()
