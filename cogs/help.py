"""Help and the rules."""

from discord.ext import commands

from bot.store import ships
from bot.ui.cards.help import DICE, asks_for_dice, help_away_card, help_card, notation_card
from bot.ui.cards.rules import rules_card
from bot.ui.interaction import Request, is_users_own_install
from bot.ui.reply import Reply
from bot.ui.topics import topic_asked
from cogs.support import autocomplete, options
from cogs.support.command import Option, command


async def _topics(request: Request, text: str) -> list[autocomplete.Suggestion]:
    return [DICE, *await autocomplete.rule_topics(request, text)]


class Help(commands.Cog):
    @command()
    async def help_(self, request: Request) -> Reply:
        """What you can do now, from where you stand."""
        interaction, mentions = request.interaction, request.client.mentions
        if not interaction.guild_id or is_users_own_install(interaction):
            return help_away_card(mentions)
        own = await ships.own(request.tables.database, request.caller.guild, request.user)
        return help_card(
            await request.tables.running(request.channel), request.user, [ship.name for ship in own], mentions
        )

    @command(topic=Option("A gambit, an action, dice or any rule; left out, how to play", _topics))
    async def rules(self, request: Request, topic: str = "How to play") -> Reply:
        """A rule in a few lines, marked as text, book or ruling."""
        if asks_for_dice(topic):
            return notation_card(request.client.mentions)
        return rules_card(topic_asked(topic, await options.rules_for(request)))
