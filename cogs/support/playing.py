"""What commands and controls both do at a table."""

from bot.rules.authority import require_gm
from bot.rules.moves import fields_of
from bot.rules.speech import spoken
from bot.rules.step import Move
from bot.rules.text import counted, escape
from bot.tables import ending, setup, undo
from bot.tables.ships import fielding, wear
from bot.tables.table import Table
from bot.ui.cards.setup import settings_lines
from bot.ui.cards.steps import step_reply
from bot.ui.cards.wear import copies_again, outdated_notice, released_notice
from bot.ui.interaction import Request
from bot.ui.reply import Reply, embed
from cogs.support import between, drafting, ordering, story

SAY = "A line in character, which the log and the recap keep"


async def play(request: Request, table: Table, move: Move, moment: str | None = None) -> Reply:
    if table.is_between_fights:
        return await between.play(request, table, move)
    return step_reply(await request.tables.play(table, request.caller, move, moment=moment), request.user)


async def play_typed(request: Request, table: Table, move: Move, say: str | None) -> Reply:
    """A ship's move, from a command. A player's that comes before its moment is kept as an order."""
    if table.is_between_fights:
        return await between.play(request, table, move, spoken(say))
    words, ship = spoken(say), fields_of(move)["ship"]
    if slots := ordering.slots_if_early(table, request.user, ship, move):
        return await ordering.keep_early(request, table, ship, slots, move, say=words)
    return step_reply(await request.tables.play(table, request.caller, move, say=words), request.user)


async def gm_table(request: Request) -> Table:
    """Checked before any name is looked up, so that a refusal tells a player nothing."""
    table = await request.table()
    require_gm(table.actor(request.user))
    return table


async def gm_table_or_campaign(request: Request) -> Table:
    """As `gm_table`, for what also works between fights."""
    table = await request.table_or_campaign()
    require_gm(table.actor(request.user))
    return table


async def take_back(request: Request, table: Table, steps: int, beat: int | None = None) -> Reply:
    taken = await undo.undo(request.tables, table, request.caller, steps, beat)
    heading = f"↩️ **The GM takes back {counted(taken.undone, 'step')}:**"
    copies = [ship.name for ship in fielding.copies_again(taken)]
    reply = step_reply(taken, request.user, *([copies_again(copies)] if copies else []), heading)
    if released := wear.released(taken):
        drafting.tell_aside(reply, released_notice(released))
    return reply


async def end(request: Request, table: Table, note: str | None = None) -> Reply:
    ended = await ending.end(request.tables, table, request.caller, note)
    reply = await story.summary(request, ended.table, just_ended=True)
    if outdated := wear.outdated_without_players(ended.table):
        reply.aside = outdated_notice(outdated)
    return reply


async def configure(request: Request, changes: dict[str, object]) -> Reply:
    settings, taken = await setup.configure(request.tables, request.caller, changes)
    lines = ["**Table rules**", *settings_lines(settings)]
    if taken is None:
        campaign = await request.tables.campaigns.run_here(request.caller)
        scope = f"of {escape(campaign.name)}" if campaign else "that you start in this channel"
        return Reply(f"These are for the encounters {scope}.", [embed(lines)], private=True)
    # The set-up card shows them itself.
    return step_reply(taken, request.user, *(lines if taken.table.encounter.is_live else ()))
