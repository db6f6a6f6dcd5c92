"""A GM's prepared fights, as a list and as files."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.imports.documents import FileFormat
from bot.imports.scenarios import SCENARIO_FILE, import_scenario, write_scenario
from bot.rules.names import pick_word
from bot.rules.text import escape
from bot.store import packs
from bot.store.database import DamagedRecord
from bot.tables import setup
from bot.tables.scenarios import library
from bot.tables.scenarios.library import Prepared
from bot.ui.cards.drafts import scenario_list
from bot.ui.cards.saved_ships import with_report
from bot.ui.files import stem_of
from bot.ui.interaction import Request
from bot.ui.reply import Attachment, Reply, private
from cogs.support import options
from cogs.support.autocomplete.scenarios import every_scenario, own_scenarios
from cogs.support.command import Option, command


async def _file(request: Request, prepared: Prepared, format: FileFormat) -> Attachment:
    stem = stem_of(prepared.scenario.name, "scenario")
    text = await request.short_job(partial(write_scenario, prepared.scenario, format))
    return Attachment(f"{stem}.{format}", text.encode())


@app_commands.guild_only
class Scenarios(commands.GroupCog, name="scenario", description="The fights that you have prepared"):
    @command()
    async def list_(self, request: Request) -> Reply:
        """Your scenarios in this server, which nobody else can see."""
        return scenario_list(await library.own(request.tables, request.caller))

    @command(
        file="A scenario, in TOML or JSON",
        name="In place of the name in the file",
        replace="Overwrite your scenario of that name",
    )
    async def import_(
        self, request: Request, file: discord.Attachment, name: str | None = None, replace: bool = False
    ) -> Reply:
        """Keep a scenario from a file."""
        content = await options.attached(request, file, SCENARIO_FILE)
        rules = (await setup.first_party(request.tables, request.caller)).settings
        pinned = await packs.versions(
            request.tables.database, request.caller.guild, rules.packs, rules.gambits
        )
        scenario, report = await request.short_job(partial(import_scenario, content, file.filename, pinned))
        if name:
            scenario = scenario.model_copy(update={"name": options.name(name)})
        if_taken = None if replace else "Give another name, or replace: True."
        await library.keep(request.tables, request.caller, Prepared(scenario), if_taken=if_taken)
        saved = private(
            f"**{escape(scenario.name)}** is saved, and only you can see it. Look it over with "
            "`/encounter prepare`, or run it with `/encounter start scenario`."
        )
        return with_report(saved, report)

    @command(
        name=Option("One of yours, or a built-in one", every_scenario), format="TOML unless you say otherwise"
    )
    async def export(self, request: Request, name: str, format: FileFormat = "toml") -> Reply:
        """A scenario as a file, to edit or to import elsewhere."""
        prepared = await library.find(request.tables, request.caller, name)
        return Reply(files=[await _file(request, prepared, format)], private=True)

    @command(name=Option("One of yours", own_scenarios))
    async def delete(self, request: Request, name: str) -> Reply:
        """Delete one of your scenarios. You get its file, in case you want it back."""
        tables, caller = request.tables, request.caller
        whole = pick_word(name, await library.own(tables, caller), "scenario of yours")
        files = []
        with suppress(DamagedRecord):
            prepared = await library.named(tables, caller, whole)
            files = [await _file(request, prepared, "toml")] if prepared else []
        await library.delete(tables, caller, whole)
        way_back = " `/scenario import` brings it back from this file." if files else ""
        return Reply(f"**{escape(whole)}** is deleted.{way_back}", files=files, private=True)
