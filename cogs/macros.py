"""Saved rolls, anywhere."""

from discord.ext import commands

from bot.imports.named_rolls import is_ships_roll
from bot.rules.text import escape
from bot.tables import macros
from bot.ui.interaction import Request
from bot.ui.reply import Reply, private
from cogs.support.command import Option, command
from cogs.support.macros import listing


async def _own(request: Request, text: str) -> list[tuple[str, str]]:
    own = await macros.own(request.tables, request.user)
    return [(macro.name, f"{macro.name} · {macro.dice}") for macro in own.values()]


class Macros(commands.GroupCog, name="macro", description="Your saved rolls"):
    @command(
        name="What you will type, such as slice", dice="Anything that /roll takes, such as 1d20+7 # Slicing"
    )
    async def save(self, request: Request, name: str, dice: str) -> Reply:
        """Save a roll under a name, to use wherever dice go, in any server."""
        macro, replaced = await macros.save(request.tables, request.user, name, dice)
        shown = escape(macro.name)
        lines = [f"**{shown}** is {escape(macro.dice)}. Type its name into /roll, or wherever dice go."]
        if replaced and replaced.dice != macro.dice:
            lines.append(f"It was {escape(replaced.dice)}.")
        if is_ships_roll(macro.name):
            lines.append(f"Your ship's own {shown} is now rolled with /check or /save.")
        return private("\n".join(lines))

    @command()
    async def list_(self, request: Request) -> Reply:
        """Your macros, and those that this channel's campaign shares."""
        return await listing(request)

    @command(name=Option("One of your macros", _own))
    async def delete(self, request: Request, name: str) -> Reply:
        """Delete one of your macros."""
        macro = await macros.delete(request.tables, request.user, name)
        return private(f"**{escape(macro.name)}** is deleted. It was {escape(macro.dice)}.")

    @command(name=Option("One of your macros", _own), shared="False takes it back")
    async def share(self, request: Request, name: str, shared: bool = True) -> Reply:
        """Let everyone in this channel's campaign use one of your macros, as its GM."""
        macro, campaign = await macros.share(request.tables, request.caller, name, shared=shared)
        who = "Everyone" if shared else "Nobody else"
        return private(f"{who} in **{escape(campaign)}** can now use **{escape(macro.name)}**.")
