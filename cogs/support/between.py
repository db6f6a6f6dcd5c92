"""What commands and controls both do in a campaign, between its fights."""

from bot.rules.step import Move
from bot.rules.text import escape, listed
from bot.tables.campaigns import between, counters, journal, undo
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.counters import Offer
from bot.tables.campaigns.journal import JournalEntry
from bot.tables.ships.editing import Changed
from bot.tables.ships.giving import Given
from bot.tables.table import Table
from bot.ui.cards import campaigns as cards
from bot.ui.cards.saved_ships import changed_reply
from bot.ui.interaction import Request
from bot.ui.reply import Reply, mention, private


async def _is_here(request: Request, campaign: Campaign) -> bool:
    here = await request.tables.campaigns.here(request.caller)
    return here is not None and here.id == campaign.id


async def _owed(request: Request, entry: JournalEntry) -> list[Offer]:
    is_gm = entry.campaign.is_run_by(request.user)
    return [
        each for each in await counters.unpaid(request.tables, entry) if is_gm or not each.counter.private
    ]


async def told(request: Request, entry: JournalEntry) -> Reply:
    return cards.entry_reply(
        entry,
        await _owed(request, entry),
        gm=entry.campaign.is_run_by(request.user),
        in_public=await _is_here(request, entry.campaign),
    )


async def play(request: Request, table: Table, move: Move, say: str = "") -> Reply:
    entry = await between.play(request.tables, request.caller, table.party.campaign, move, say)
    return await told(request, entry)


async def edited(request: Request, changed: Changed, news: str = "") -> Reply:
    """The sheet and, where the campaign counts it, what the work costs."""
    reply = changed_reply(changed, request.user, news)
    if (entry := changed.entry) and (owed := await _owed(request, entry)):
        words = f"By the book that has a cost, which {escape(entry.campaign.name)} counts."
        reply.aside = private(words, cards.pay_buttons(entry, owed))
    return reply


async def given(request: Request, gift: Given, receiver: int) -> Reply:
    reply = await told(request, gift.entry) if gift.entry else Reply()
    reply.content = f"{escape(gift.name)} now belongs to {mention(receiver)}."
    return reply


def gms_words(gms: tuple[int, ...], of: str = "") -> str:
    subject = f"GMs{of} are" if gms[1:] else f"GM{of} is"
    return f"{subject} now {listed(map(mention, gms))}"


def gms_named(campaign: str, gms: tuple[int, ...]) -> Reply:
    return Reply(f"The {gms_words(gms, f' of {escape(campaign)}')}.")


async def take_back(request: Request, campaign: int, key: str | None = None) -> Reply:
    return await taken_back(request, await undo.undo(request.tables, request.caller, campaign, key))


async def taken_back(request: Request, undone: list[JournalEntry]) -> Reply:
    return cards.undo_reply(undone, in_public=await _is_here(request, undone[0].campaign))


async def journal_page(request: Request, start: str | None = None) -> Reply:
    campaign = await request.tables.campaigns.required(request.caller)
    page = await journal.page(request.tables, campaign, request.user, cards.JOURNAL_PAGE + 1, start)
    owed = {entry.row.id: await _owed(request, entry) for entry in page.entries}
    return cards.journal_card(campaign, page, owed, is_first=start is None)
