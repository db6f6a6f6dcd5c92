"""The controls of a campaign's journal."""

from bot.rules.refusal import Refusal
from bot.tables.campaigns import counters, journal, rerolls
from bot.ui.cards.campaigns import opened_reply, rerolls_reply
from bot.ui.cards.dice import reroll_line
from bot.ui.controls.campaigns import EntryRerolls, OpenEntry, Pay, ReadJournal, RerollEntry, UndoEntry
from bot.ui.controls.rolls import stored_reroll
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
    return opened_reply(await journal.opened(request.tables, request.caller, control.campaign, control.entry))


@handles
async def _rerolls(request: Request, control: EntryRerolls) -> Reply:
    reopened = await rerolls.rerollable(request.tables, request.caller, control.campaign, control.entry)
    return paged(request, rerolls_reply(reopened, control), turning=control.page > 0)


@handles
async def _reroll(request: Request, control: RerollEntry) -> Reply:
    tables, caller, campaign, key = request.tables, request.caller, control.campaign, control.entry

    def line(code: str) -> str:
        return reroll_line(stored_reroll(code, control.die), tables.roll(20))

    if control.roll is None:
        await rerolls.reroll_sealed(tables, caller, campaign, key, line)
        return paged(request, opened_reply(await journal.opened(tables, caller, campaign, key)))
    entry = await rerolls.reroll(tables, caller, campaign, key, place=control.roll, die=control.die)
    reply = await between.told(request, entry)
    reply.content = "🔁 **With one die rerolled, that goes like this instead:**"
    return reply
