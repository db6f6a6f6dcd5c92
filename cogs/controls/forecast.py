"""The forecast, and making a fight easier or harder from it."""

import zlib
from functools import partial

from bot.autopilot.balancing import Difficulty, propose
from bot.autopilot.forecast import play_battles, settled_verdict, summed_up
from bot.autopilot.rebalancing import Rebalance
from bot.imports.stock import stock_ships, stock_source
from bot.rules.authority import require_gm
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Sheet
from bot.tables.table import Table
from bot.ui.cards.forecast import decided_card, forecast_card, proposal_card
from bot.ui.cards.steps import step_reply
from bot.ui.controls.forecast import AcceptChange, MakeIt
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, running

_FORECAST_SECONDS = 4
_OVERTIME_SECONDS = 12
_PROPOSAL_SECONDS = 16


def _substitutes() -> dict[str, Sheet]:
    return {stock_source(name): sheet for name, sheet in stock_ships().items()}


def _state_of(table: Table) -> str:
    return f"{zlib.crc32(table.snapshot):x}"


async def forecast_reply(request: Request, table: Table, wanted: Difficulty | None) -> Reply:
    encounter = table.encounter
    require_gm(table.actor(request.user))
    if verdict := settled_verdict(encounter):
        return decided_card(verdict, has_waves=bool(encounter.waves))
    await request.thinking()
    if wanted is None:
        job = partial(play_battles, encounter, seconds=_FORECAST_SECONDS, overtime=_OVERTIME_SECONDS)
        endings = [ending for share in await request.shared_job(job) for ending in share]
        return forecast_card(summed_up(encounter, endings), table.id)
    search = partial(propose, encounter, wanted, _substitutes(), seconds=_PROPOSAL_SECONDS)
    return proposal_card(await request.long_job(search), table.id, _state_of(table))


@handles
async def _make_it(request: Request, control: MakeIt) -> Reply:
    return await forecast_reply(request, await running(request, control.encounter), control.difficulty)


@handles
async def _accept(request: Request, control: AcceptChange) -> Reply:
    tables, caller = request.tables, request.caller
    move = Rebalance(control.ships, control.skill, _substitutes().get(control.substitute), control.substitute)
    async with tables.locked(await running(request, control.encounter), caller) as table:
        require_gm(table.actor(request.user))
        if _state_of(table) != control.state:
            raise Refusal(
                "The fight has changed since that was worked out. Ask again with /encounter forecast."
            )
        taken = await tables.commit(await tables.take(table, caller, move))
    return step_reply(taken, request.user)
