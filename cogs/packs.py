"""A server's house rules."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.imports.pack_file import PACK_FILE
from bot.rules.refusal import Refusal
from bot.store import packs
from bot.store.packs import PackFile
from bot.tables.packs import keeping, lookup
from bot.ui.cards.packs import import_news, pack_card, pack_lines, pack_list, removal_reply
from bot.ui.interaction import Request
from bot.ui.reply import Attachment, Reply
from cogs.support import options
from cogs.support.command import Option, command

_IN_PARTS = (
    "It comes in parts. Change a part, or only the entries that you want from it, and /pack import that: "
    "chosen after this pack, it takes their place."
)


async def _every_pack(request: Request, text: str) -> Iterable[str]:
    return [each.label for each in await lookup.every_pack(request.tables, request.caller)]


async def _removable(request: Request, text: str) -> Iterable[str]:
    found = await lookup.every_pack(request.tables, request.caller)
    return [each.label for each in found if each.row and (each.roles or _manages(request))]


def _manages(request: Request) -> bool:
    """A pack is the whole server's, so the right to manage one channel is not enough."""
    return request.interaction.permissions.manage_guild


@app_commands.guild_only
class Packs(commands.GroupCog, name="pack", description="House rules"):
    @command(file="A pack, in TOML or JSON")
    async def import_(self, request: Request, file: discord.Attachment) -> Reply:
        """Add a file of house rules to this server, or renew one of yours."""
        content = await options.attached(request, file, PACK_FILE)
        kept = await keeping.keep(
            request.tables, request.caller, PackFile(file.filename, content), request.short_job
        )
        lines = []
        # It is saved, and its owner must hear so even if the worker is too busy to describe it.
        with suppress(Refusal):
            lines = await request.short_job(partial(pack_lines, kept.pack, kept.bases))
        return pack_card(kept.pack.name, lines, import_news(kept))

    @command()
    async def list_(self, request: Request) -> Reply:
        """The packs of this server, yours first."""
        in_force = await lookup.in_force(request.tables, request.caller)
        return pack_list(await lookup.every_pack(request.tables, request.caller), in_force.chosen)

    @command(name=Option("Which pack", _every_pack))
    async def show(self, request: Request, name: str) -> Reply:
        """What a pack holds, as the bot reads it."""
        found = await lookup.find(request.tables, request.caller, name)
        pack = await packs.version(request.tables.database, request.caller.guild, found.chosen)
        return pack_card(found.label, await request.short_job(partial(pack_lines, pack, whole=found.is_open)))

    @command(name=Option("Which pack", _every_pack))
    async def export(self, request: Request, name: str) -> Reply:
        """A pack's file, as it was imported."""
        found = await lookup.find(request.tables, request.caller, name)
        files = await keeping.files_of(request.tables, found)
        return Reply(_IN_PARTS * (len(files) > 1), files=[Attachment(*each) for each in files], private=True)

    @command(name=Option("Which pack", _removable))
    async def remove(self, request: Request, name: str) -> Reply:
        """Take a pack out of this server. Encounters that play by it keep it."""
        removed = await keeping.remove(
            request.tables, request.caller, name, request.short_job, manages=_manages(request)
        )
        return removal_reply(removed)
