"""Dice and their odds, anywhere."""

from functools import partial

from discord.ext import commands

from bot.imports.named_rolls import named_roll
from bot.odds.distribution import odds
from bot.rules import dice as notation
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge
from bot.tables.rolling import check_for
from bot.tables.ships import lookup
from bot.ui.cards.dice import dice_lines, lines_reply, reroll_buttons
from bot.ui.cards.odds import odds_card
from bot.ui.interaction import Request
from bot.ui.pictures import odds_chart
from bot.ui.reply import Reply
from cogs.support import options, rolling
from cogs.support.command import command
from cogs.support.rolling import Visibility


def _titled(*labels: str) -> str:
    return ": ".join(filter(None, labels))


async def _as_dice(request: Request, text: str, edge: Edge | None) -> notation.Expression:
    """A ship's roll becomes the dice that it would be made with just now."""
    if not (named := named_roll(text, edge)):
        return notation.parse(text).with_edge(edge)
    found_ship = await lookup.find(request.tables, request.caller, None)
    throw = await check_for(request.tables, request.caller, found_ship, named.roll, named.edge)
    if throw.fails:
        raise Refusal(
            f"{found_ship.name} fails every {throw.label} roll just now. /ship show has its damage."
        )
    extra = f"+({named.bonus})" if named.bonus else ""
    expression = notation.parse(f"1d20{throw.modifier:+}{extra}")
    if named.both_edges:
        return expression.with_edge("advantage").with_edge("disadvantage")
    return expression.with_edge(throw.edge)


class Dice(commands.Cog):
    @command(
        dice="Such as 1d20+5, 4d6kh3 or 2d6 adv; or your ship's roll, such as scan or dex save +1d4",
        label="What it is for",
    )
    async def roll(
        self,
        request: Request,
        dice: str,
        label: str = "",
        dc: str | None = None,
        edge: Edge | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll dice, or a skill or save of your ship."""
        label, target = label and options.note(label), options.dc(dc)
        if named := named_roll(dice, edge):
            found_ship = await lookup.find(request.tables, request.caller, None)
            return await rolling.check(
                request, found_ship, named.roll, dc=target, edge=named.edge, both_edges=named.both_edges,
                bonus=named.bonus, label=_titled(label, named.label), visibility=visibility,
            )  # fmt: skip
        expression = notation.parse(dice).with_edge(edge)
        table = await rolling.witness(request, visibility)
        rolls = notation.roll(expression, request.tables.roll)
        lines = dice_lines(expression, rolls, _titled(label, expression.label), target)
        if table:
            return await rolling.sealed(request, table, lines, visibility)
        reply = lines_reply(lines)
        reply.private = visibility == "private"
        if len(rolls) == 1:
            reply.rows = [reroll_buttons(request.user, rolls[0].d20, rolls[0].total, target)]
        return reply

    @command("odds", dice="Anything that /roll takes")
    async def chances(
        self, request: Request, dice: str, dc: str | None = None, edge: Edge | None = None
    ) -> Reply:
        """The exact chance, mean and distribution of a roll."""
        expression, target = await _as_dice(request, dice, edge), options.dc(dc)
        await request.thinking()
        found = await request.client.worker.run(request.user, partial(odds, expression, target))
        chart = await request.client.draw(partial(odds_chart, found.distribution, target, str(expression)))
        return odds_card(expression, target, found, chart)
