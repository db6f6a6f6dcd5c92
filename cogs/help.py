"""Help and the rules."""

from discord.ext import commands

from bot.store import ships
from bot.ui.cards.help import help_card
from bot.ui.cards.rules import rules_card, topic_asked
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import autocomplete, options
from cogs.support.command import Option, command


class Help(commands.Cog):
    @command()
    async def help_(self, request: Request) -> Reply:
        """What you can do now, from where you stand."""
        own = await ships.own(request.tables.database, request.caller.guild, request.user)
        return help_card(
            await request.tables.running(request.channel), request.user, [ship.name for ship in own]
        )

    @command(topic=Option("A gambit, an action or any rule", autocomplete.rule_topics))
    async def rules(self, request: Request, topic: str) -> Reply:
        """A rule in a few lines, marked as text, book or ruling."""
        return rules_card(topic_asked(topic, await options.rules_for(request)))
