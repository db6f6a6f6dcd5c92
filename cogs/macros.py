"""Saved rolls, anywhere."""

from discord.ext import commands

from bot.imports.named_rolls import is_ships_roll
from bot.rules.text import escape
from bot.tables import macros
from bot.ui.cards.macros import macros_card
from bot.ui.interaction import Request
from bot.ui.reply import Reply, private
from cogs.support.command import Option, command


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

    @command("list")
    async def list_(self, request: Request) -> Reply:
        """Your macros, and those that this channel's campaign shares."""
        return macros_card(await macros.usable(request.tables, request.caller), page=0)

    @command(name=Option("One of your macros", _own))
    async def delete(self, request: Request, name: str) -> Reply:
        """Delete one of your macros."""
        macro = await macros.delete(request.tables, request.user, name)
        return private(f"**{escape(macro.name)}** is deleted. It was {escape(macro.dice)}.")
