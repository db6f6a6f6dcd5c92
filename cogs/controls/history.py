"""The controls that look back, or go back."""

from bot.rules.authority import require_gm
from bot.tables import labels, records
from bot.ui.cards.log import log_card, log_text
from bot.ui.controls.history import LogFile, PostSummary, ReadLog, SummaryPage, Undo
from bot.ui.files import text_file
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, on_record, paged
from cogs.support import playing


@handles
async def _undo(request: Request, control: Undo) -> Reply:
    return await playing.take_back(request, await on_record(request, control.encounter), 1, control.beat)


@handles
async def _log(request: Request, control: ReadLog) -> Reply:
    table = await on_record(request, control.encounter)
    card = log_card(table, await records.logbook(request.tables, table, request.user), control)
    return paged(request, card, turning=(control.start, control.end) != (None, None))


@handles
async def _log_file(request: Request, control: LogFile) -> Reply:
    table = await on_record(request, control.encounter)
    book = await records.logbook(request.tables, table, request.user)
    file = await text_file("encounter-log.md", log_text(table, book), request.interaction.filesize_limit)
    return Reply(files=[file], private=True)


@handles
async def _summary(request: Request, control: SummaryPage) -> Reply:
    return await playing.summary(
        request, await on_record(request, control.encounter), page=control.page, private=True
    )


@handles
async def _post_summary(request: Request, control: PostSummary) -> Reply:
    table = await on_record(request, control.encounter)
    require_gm(table.actor(request.user))
    note = await labels.draft(request.tables, table, control.draft)
    request.require_first_press("That summary is posted already.")
    return await playing.summary(request, await request.tables.note(table, note=note))
