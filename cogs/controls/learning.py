"""Choosing a feat from a menu, for one's own character."""

from bot.ui.controls.learning import Learn
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, paged
from cogs.support.amending import take_feat


@handles
async def _learn(request: Request, control: Learn) -> Reply:
    reply = await take_feat(request, control.feat)
    return paged(request, reply) if reply.private else reply
