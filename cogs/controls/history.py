"""The controls that look back, or go back."""

from bot.rules.authority import require_gm
from bot.rules.refusal import Refusal
from bot.store.encounters import EncounterRow
from bot.tables import previews
from bot.tables.campaigns import logs
from bot.tables.campaigns.campaign import Campaign
from bot.tables.logbook import Logbook, logbook_of
from bot.tables.table import Table
from bot.ui.cards.log import log_card, log_text
from bot.ui.controls.history import LogFile, PostRecap, PostSummary, ReadLog, RecapPage, SummaryPage, Undo
from bot.ui.files import text_file
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, on_record, paged
from cogs.support import playing, story


@handles
async def _undo(request: Request, control: Undo) -> Reply:
    return await playing.take_back(request, await on_record(request, control.encounter), 1, control.beat)


async def _logbook(request: Request, encounter: int) -> tuple[Table | EncounterRow, Logbook]:
    if found := await logs.from_elsewhere(request.tables, request.caller, encounter):
        return found
    table = await on_record(request, encounter)
    return table, await logbook_of(request.tables, table, request.user)


@handles
async def _log(request: Request, control: ReadLog) -> Reply:
    table, book = await _logbook(request, control.encounter)
    card = log_card(table, book, control)
    return paged(request, card, turning=(control.start, control.end) != (None, None))


@handles
async def _log_file(request: Request, control: LogFile) -> Reply:
    table, book = await _logbook(request, control.encounter)
    file = await text_file("encounter-log.md", log_text(table, book), request.interaction.filesize_limit)
    return Reply(files=[file], private=True)


@handles
async def _summary(request: Request, control: SummaryPage) -> Reply:
    return await story.summary(
        request, await on_record(request, control.encounter), page=control.page, private=True
    )


@handles
async def _post_summary(request: Request, control: PostSummary) -> Reply:
    table = await on_record(request, control.encounter)
    require_gm(table.actor(request.user))
    note = await previews.summary_note(request.tables, table, control.draft)
    request.require_first_press("That summary is posted already.")
    return await story.summary(request, await request.tables.note(table, note=note))


async def _campaign(request: Request, id_: int) -> Campaign:
    if (campaign := await request.tables.campaigns.by_id(request.caller.guild, id_)) is None:
        raise Refusal("That campaign is no longer on record.")
    return campaign


@handles
async def _recap(request: Request, control: RecapPage) -> Reply:
    # A new message each time, so that a preview keeps its note and its button.
    return (await story.recap(request, await _campaign(request, control.campaign), control)).privately()


@handles
async def _post_recap(request: Request, control: PostRecap) -> Reply:
    campaign = await _campaign(request, control.campaign)
    campaign.require_gm(request.user)
    note = await previews.kept_note(request.tables, control.encounter, control.note)
    request.require_first_press("That recap is posted already.")
    return await story.recap(request, campaign, RecapPage(campaign.id, control.last), note)
