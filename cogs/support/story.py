"""Summaries and recaps, whichever command or control asks for them."""

from collections.abc import Callable
from functools import partial

from bot.rules.refusal import Refusal
from bot.tables import previews
from bot.tables.campaigns.campaign import Campaign
from bot.tables.story.history import history_of
from bot.tables.story.recap import Recap, keep_report, recap_of
from bot.tables.table import Table
from bot.ui.cards.recap import party_tracks, recap_card
from bot.ui.cards.summary import summary_card, tracks
from bot.ui.controls.history import PostRecap, RecapPage
from bot.ui.interaction import Request
from bot.ui.pictures import Picture, fights_chart, hull_chart
from bot.ui.reply import Reply, button


async def _drawn(request: Request, chart: Callable[[], Picture]) -> Picture | None:
    """An encounter may have just ended, so the words are posted even if no chart can be drawn."""
    try:
        return await request.draw(chart)
    except Refusal:
        return None


async def summary(
    request: Request, table: Table, *, page: int = 0, private: bool = False, just_ended: bool = False
) -> Reply:
    history = await history_of(request.tables, table)
    if just_ended:
        await keep_report(request.tables, table, history)
    lines = tracks(table.public(), history) if table.encounter.round and page == 0 else ()
    reply = summary_card(
        table, history, await _drawn(request, partial(hull_chart, lines)) if lines else None, page
    )
    reply.private = private
    return reply


async def _recap_reply(
    request: Request, campaign: Campaign, told: Recap, place: RecapPage, note: str
) -> Reply:
    fleet, fights = party_tracks(told), range(told.fights[0].number, told.fights[-1].number + 1)
    chart = await _drawn(request, partial(fights_chart, fleet, fights)) if fleet and len(fights) > 1 else None
    turn = partial(RecapPage, campaign.id, place.last)
    return recap_card(campaign.name, told, chart, note=note, page=place.page, turn=turn)


async def recap(request: Request, campaign: Campaign, place: RecapPage, note: str = "") -> Reply:
    told = await recap_of(request.tables, campaign, last=place.last, page=place.page)
    return await _recap_reply(request, campaign, told, place, note)


async def recap_preview(request: Request, campaign: Campaign, last: int | None, note: str) -> Reply:
    """Its note is kept with the newest fight, as a summary's is with its own."""
    told = await recap_of(request.tables, campaign, last=last)
    reply = await _recap_reply(request, campaign, told, RecapPage(campaign.id, last), note)
    if campaign.is_run_by(request.user):
        fight, id_ = told.fights[-1].id, request.interaction.id
        await previews.keep_note(request.tables, fight, id_, note, request.user)
        reply.rows[0].insert(0, button("Post it", PostRecap(campaign.id, fight, id_, last), "success"))
    return reply.privately()
