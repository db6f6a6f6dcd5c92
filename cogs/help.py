"""Help and the rules."""

from discord.ext import commands

from bot.store import ships
from bot.ui.cards.help import help_card, rules_card, topic_asked
from bot.ui.interaction import Visit
from bot.ui.reply import Reply
from cogs.support import autocomplete
from cogs.support.command import Option, command


class Help(commands.Cog):
    @command()
    async def help_(self, visit: Visit) -> Reply:
        """What you can do now, from where you stand."""
        own = await ships.own(visit.tables.database, visit.caller.guild, visit.user)
        return help_card(await visit.tables.running(visit.channel), visit.user, [ship.name for ship in own])

    @command(topic=Option("A gambit, an action or any rule", autocomplete.rule_topics))
    async def rules(self, visit: Visit, topic: str) -> Reply:
        """A rule in a few lines, marked as text, book or ruling."""
        return rules_card(topic_asked(topic))
