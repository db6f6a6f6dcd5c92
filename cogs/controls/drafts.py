"""Saving, setting aside and discarding a draft."""

from bot.rules.refusal import Refusal
from bot.rules.text import escape
from bot.tables.scenarios import drafts
from bot.tables.scenarios.drafts import Draft
from bot.tables.table import Table
from bot.ui.cards.drafts import not_for_the_draft, saved_reply
from bot.ui.cards.setup import setup_card
from bot.ui.controls.drafts import DiscardDraft, OnDraft, OpenDraft, SaveDraft
from bot.ui.interaction import Request
from bot.ui.reply import Reply, button, private
from cogs.controls.routing import handles
from cogs.support import drafting


async def _draft(request: Request, control: OnDraft) -> Table:
    draft = await drafts.of(request.tables, request.caller)
    if draft is None or draft.table.id != control.draft:
        raise Refusal("That draft has been saved or discarded. /scenario list has what you have kept.")
    return draft.table


@handles
async def _save(request: Request, control: SaveDraft) -> Reply:
    draft = await _draft(request, control)
    return saved_reply(await drafts.save(request.tables, draft, request.caller, request.short_job))


@handles
async def _open(request: Request, control: OpenDraft) -> Reply:
    draft = await _draft(request, control)
    await drafts.set_open(request.tables, draft, control.is_open)
    if not control.is_open:
        return not_for_the_draft(draft, is_open=False)
    return await drafting.headed(
        request, Draft(draft, is_open=True), setup_card(draft, draft.view(request.user))
    )


@handles
async def _discard(request: Request, control: DiscardDraft) -> Reply:
    draft = await _draft(request, control)
    name = f"**{escape(draft.name)}**"
    if not control.is_sure:
        sure = button("Discard it for good", DiscardDraft(draft.id, is_sure=True), "danger")
        return private(f"Discard the draft {name}? A scenario that you have saved stays as it was.", [sure])
    await drafts.discard(request.tables, draft)
    return private(f"The draft {name} is discarded. Your commands now go to this channel's encounter.")
