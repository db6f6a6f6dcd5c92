"""Dice and their odds, anywhere."""

from functools import partial

from discord.ext import commands

from bot.rules import dice as notation
from bot.rules.checks import ROLL_NAMES
from bot.rules.names import fold
from bot.rules.terms import Edge
from bot.tables import berths
from bot.tactics.odds import odds
from bot.ui.cards.chances import odds_card
from bot.ui.cards.rolls import dice_lines, lines_reply, reroll_buttons
from bot.ui.pictures import odds_chart
from bot.ui.reply import Reply
from bot.ui.visit import Visit
from cogs import rolling, typed
from cogs.command import command
from cogs.rolling import Visibility


class Dice(commands.Cog):
    @command(
        dice="Such as 1d20+5, 4d6kh3 or 2d6 adv; or a roll of your ship's, such as scan",
        label="What it is for",
    )
    async def roll(
        self,
        visit: Visit,
        dice: str,
        label: str = "",
        dc: str | None = None,
        edge: Edge | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll dice, or a skill or save of your ship."""
        label, target = label and typed.note(label), typed.dc(dc)
        if name := ROLL_NAMES.get(fold(dice).removesuffix(" check")):
            berth = await berths.find(visit.tables, visit.caller, None)
            return await rolling.check(
                visit, berth, name, dc=target, edge=edge, label=label, visibility=visibility
            )
        expression = notation.parse(dice).with_edge(edge)
        table = await rolling.witness(visit, visibility)
        rolls = notation.roll(expression, visit.tables.roll)
        lines = dice_lines(expression, rolls, ": ".join(filter(None, (label, expression.label))), target)
        if table:
            return await rolling.sealed(visit, table, lines, visibility)
        reply = lines_reply(lines)
        reply.private = visibility == "private"
        if len(rolls) == 1:
            reply.rows = [reroll_buttons(visit.user, rolls[0].d20, rolls[0].total, target)]
        return reply

    @command("odds", dice="Any dice that /roll takes")
    async def chances(
        self, visit: Visit, dice: str, dc: str | None = None, edge: Edge | None = None
    ) -> Reply:
        """The exact chance, mean and distribution of a roll."""
        expression, target = notation.parse(dice).with_edge(edge), typed.dc(dc)
        await visit.thinking()
        found = await visit.client.worker.run(visit.user, partial(odds, expression, target))
        chart = await visit.client.draw(partial(odds_chart, found.distribution, target, str(expression)))
        return odds_card(expression, target, found, chart)
