"""Rolling plain dice again."""

from bot.rules.dice import parse_command, roll_command
from bot.ui.cards.dice import asked_again, dice_card
from bot.ui.controls.dice import MacroPage, RollAgain
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, paged
from cogs.support.macros import listing


@handles
async def _roll_again(request: Request, control: RollAgain) -> Reply:
    asked = asked_again(control, request.interaction.message)
    command = parse_command(asked.dice).with_options(dc=asked.dc, edge=asked.edge)
    results = roll_command(command, request.tables.roll)
    return dice_card(results, asked, request.user, named=True)


@handles
async def _macro_page(request: Request, control: MacroPage) -> Reply:
    return paged(request, await listing(request, control.page))
