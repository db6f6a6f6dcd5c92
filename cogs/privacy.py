"""A user's own data, in every server."""

from contextlib import suppress
from dataclasses import replace

from discord.ext import commands

from bot.rules.refusal import Refusal
from bot.rules.text import counted
from bot.store.database import StorageError
from bot.tables.changes import Change
from bot.tables.privacy import delete
from bot.tables.privacy.delete import PersonalData
from bot.tables.privacy.export import export_data
from bot.ui.cards.steps import step_reply
from bot.ui.files import text_file
from bot.ui.interaction import Request
from bot.ui.reply import UNREACHED, Reply, private
from cogs.support.command import command

_WHAT_STAYS = (
    "Encounters stay for the others who played, with the ships that fought in them. Where you are the only "
    "GM, a member who can manage the channel takes over with `/gm transfer`. Messages already posted stay "
    "in Discord."
)

_IMPORTED = (
    "A campaign that was imported from a file holds no Discord ids, so this cannot find your character's "
    "name, words or rolls in one. Its GM can delete the campaign and its ships."
)

_ONE_DATABASE = (
    "This bot keeps its servers in several databases, and this is about one of them. Do the same in each "
    "server where you have played, and in a DM with the bot."
)


def _is_split(request: Request) -> bool:
    """Other processes serve the other shards, each with a database of its own."""
    own = request.client.shard_ids
    return own is not None and len(set(own)) < request.client.shard_count


def _answer(request: Request, text: str) -> Reply:
    return private("\n".join([text, f"-# {_IMPORTED}", *([_ONE_DATABASE] if _is_split(request) else [])]))


def _warning(held: PersonalData, *, everywhere: bool) -> str:
    lines = [
        f"**Nothing is deleted yet.** {'From every server, this' if everywhere else 'This'} would remove:",
        f"- {counted(held.ships, 'ship')} of yours, even if others crew them, beyond `/ship restore`",
        f"- {counted(held.characters, 'character')}, and {counted(held.seats, 'seat')} aboard saved ships",
        f"- {counted(held.packs, 'pack')}, but for the versions that encounters or other GMs play by",
        f"- {counted(held.scenarios, 'scenario')}, and any draft",
        f"- {counted(held.macros, 'macro')}, your table rules, and any request that waits for an answer",
        f"- {counted(held.sealed_rolls, 'sealed roll')}",
        f"- your Discord id and your characters' names, from {counted(held.encounters, 'encounter')}",
        "- your place in any campaign and, where you are its only GM, its secret counters and entries",
        _WHAT_STAYS,
        "**It cannot be undone.** `/privacy export` gives you a copy first. "
        "To go ahead: `/privacy delete confirm: True`.",
    ]
    return "\n".join(lines)


async def _tell_table(request: Request, taken: Change) -> None:
    """Where play was waiting for them, it now waits for someone else, who has to hear of it."""
    if taken.lines or request.user in taken.before.awaited_people():
        reply = step_reply(taken, request.user, "A player has left the encounter.")
        with suppress(*UNREACHED):
            await request.client.get_partial_messageable(taken.table.channel).send(**reply.arguments())


class Privacy(commands.GroupCog, name="privacy", description="What is stored about you"):
    @command()
    async def export(self, request: Request) -> Reply:
        """All that is stored about you, as a file that only you see."""
        await request.thinking()
        text = await export_data(request.tables, request.user)
        file = await text_file("crosshairs-data.json", text, request.interaction.filesize_limit)
        note = "This is all that is stored about you. A ship's `file`, saved by itself, suits `/ship import`."
        return replace(_answer(request, note), files=[file])

    @command(confirm="True deletes for good; left out, you only see what would go")
    async def delete(self, request: Request, confirm: bool = False) -> Reply:
        """Delete your ships and seats, and take your id and names out of every encounter."""
        held = await delete.personal_data(request.tables, request.user)
        if not any(held):
            return _answer(request, "Nothing is stored about you.")
        if not confirm:
            return _answer(request, _warning(held, everywhere=not _is_split(request)))
        await request.thinking()
        try:
            unseated, damaged = await delete.erase(request.tables, request.caller)
        except StorageError as error:
            raise Refusal(
                "The database failed before all of your data was deleted. Tell the bot's host, "
                "then run /privacy delete again, which goes on from where it stopped."
            ) from error
        for taken in unseated:
            await _tell_table(request, taken)
            # One at a time, so that a player of many tables does not fill the trackers' queue.
            request.client.trackers.refresh(request.client, taken.table.channel)
            await request.client.trackers.caught_up(taken.table.channel)
        if damaged:
            return _answer(
                request,
                f"Your data is deleted, but for {counted(damaged, 'damaged encounter')} that could not be "
                "read. Ask the bot's host to mend or remove what its log names, then run this again.",
            )
        return _answer(request, f"Your data is deleted. {_WHAT_STAYS}")
