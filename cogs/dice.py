"""Dice and their odds, anywhere."""

from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.imports.named_rolls import NamedRoll, named_roll
from bot.odds.distribution import odds
from bot.rules import dice as notation
from bot.rules.dice.expression import titled
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge
from bot.rules.text import one_line
from bot.tables.rolling import check_for
from bot.tables.ships import lookup
from bot.tables.ships.found import FoundShip
from bot.ui.cards.dice import dice_card, dice_lines, lone_reroll
from bot.ui.cards.odds import Charted, odds_card
from bot.ui.controls.dice import RollAgain
from bot.ui.interaction import Request
from bot.ui.pictures import odds_chart
from bot.ui.reply import Reply
from cogs.support import macros, options, rolling
from cogs.support.command import Option, command
from cogs.support.rolling import Visibility
from cogs.support.secret_options import flies_in_the_open


def _dice(description: str) -> Option:
    return Option(description, macros.suggest, read=macros.roll)


async def _own_ship(request: Request) -> FoundShip:
    hint = "You have several ships, so give plain dice here, or use /check and name one"
    return await lookup.find_own(request.tables, request.caller, if_several=hint)


async def _as_dice(request: Request, named: NamedRoll) -> notation.AskedRoll:
    """The dice that a ship's roll would be made with just now."""
    asked = named.part.expression
    found_ship = await _own_ship(request)
    pending = await check_for(request.tables, request.caller, found_ship, named.roll, asked.edge)
    if pending.fails:
        raise Refusal(
            f"{found_ship.name} fails every {pending.label} roll just now. /ship show has its damage."
        )
    extra = f"+({named.bonus})" if named.bonus else ""
    expression = replace(notation.parse(f"1d20{pending.modifier:+}{extra}"), label=asked.label)
    if len(asked.edges) > 1:
        return named.part._replace(expression=replace(expression, edges=asked.edges))
    return named.part._replace(expression=expression.with_edge(pending.edge))


async def _charted(request: Request, part: notation.AskedRoll) -> Charted:
    found = await request.short_job(partial(odds, part.expression, part.dc))
    chart = await request.draw(partial(odds_chart, found.distribution, part.dc, str(part.expression)))
    return Charted(part, found, chart)


def _at_least_private(visibility: Visibility, *, secret: bool) -> Visibility:
    return "private" if secret and visibility == "public" else visibility


class Dice(commands.Cog):
    @command(
        dice=_dice("Such as 1d20+5 adv, 4d6 drop lowest or 1d20+7; 2d6+3; a macro; or your ship's scan"),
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
        if named := named_roll(dice, dc=target, edge=edge):
            expression = named.part.expression
            reply = await rolling.check(
                request,
                await _own_ship(request),
                named.roll,
                dc=named.part.dc,
                edge=expression.edge,
                both_edges=len(expression.edges) > 1,
                bonus=named.bonus,
                label=titled(label, expression.label),
                visibility=_at_least_private(visibility, secret=named.part.secret),
            )
            if named.bonus and not await flies_in_the_open(request):
                # Of a closed ship's roll the table sees no modifier.
                reply.secret_options = True
            return reply
        rolls = notation.parse_command(dice).with_options(dc=target, edge=edge)
        visibility = _at_least_private(visibility, secret=rolls.secret)
        table = await rolling.table_to_seal_at(request, visibility)
        results = notation.roll_command(rolls, request.tables.roll)
        if table:
            reroll = lone_reroll(results, request.user)
            return await rolling.sealed(request, table, dice_lines(results, label), reroll, visibility)
        asked = RollAgain(one_line(dice), label, dc=target, edge=edge)
        return dice_card(results, asked, request.user, private=visibility == "private")

    @command("odds", dice=_dice("Anything that /roll takes"))
    async def chances(
        self, request: Request, dice: str, dc: str | None = None, edge: Edge | None = None
    ) -> Reply:
        """The exact chance, mean and distribution of a roll."""
        target = options.dc(dc)
        if named := named_roll(dice, dc=target, edge=edge):
            parts = [await _as_dice(request, named)]
        else:
            parts = list(notation.parse_command(dice).with_options(dc=target, edge=edge).parts)
        await request.thinking()
        return odds_card([await _charted(request, part) for part in parts])
