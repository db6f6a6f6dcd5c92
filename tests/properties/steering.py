"""Bringing about what random play has not come to yet, so that a short run needs no lucky draws."""

import json
from functools import partial

from bot.rules.gm.moves import Harm, SetCrosshairs, SetOutcome
from bot.rules.revisions import Revisions
from bot.rules.rolls.checks import Check
from bot.rules.round.questions import React
from bot.rules.round.rounds import Next
from bot.rules.scene import AddShip, ReplaceCopy
from bot.rules.ships.ship import ALLIES, ENEMIES
from tests.properties import moves
from tests.properties.fleets import GM, PLAYERS

_BRACE = {"reaction": {"Brace": {"when": "takes damage", "does": {"mend": 1}}}}


async def steer(evening, heading, name):
    """A request or two that are likely to lead to it."""
    if heading == "phantom":
        await evening.haunt(name)
        await evening.haunt(name)
    elif heading == "status":
        await evening.move(GM, SetOutcome(moves.any_ship(evening.rng, evening.encounter), name))
    elif requests := _requests(evening).get(name):
        for request in requests:
            await request()
    else:
        await _draw(evening, _MOVES.get(name, lambda move: move.tag == name))


_MOVES = {
    "Crosshairs held": lambda move: isinstance(move, SetCrosshairs),
    "a mission": lambda move: move.tag == "add goal",
    "a wave": lambda move: isinstance(move, AddShip) and move.arrival,
}


def _requests(evening):
    overrun = [partial(evening.configure, 0, deadline=24), evening.overrun]
    return {
        "undo": [evening.undo],
        "reroll by a player": [partial(_reroll, evening)],
        "reroll by the GM to the same face": [evening.roll, evening.reroll],
        "packs": [evening.repack if evening.has_packs else evening.decide],
        "react": [partial(_react, evening) if evening.has_packs else evening.decide],
        "orders": [evening.order],
        "orders played": [evening.order, evening.decide],
        "overdue": overrun,
        "a player overdue": overrun,
        "for each": [evening.rule_on_several],
        "players opposed": [partial(evening.field, ENEMIES), evening.reseat],
        "autopilot on": [partial(evening.configure, 0, autopilot="on")],
        "round 5 or later": [partial(evening.move, GM, Next())],
        ReplaceCopy.tag: [partial(evening.field, ENEMIES)],
        Revisions.tag: [evening.edit],
    }


async def _aboard(evening, **character):
    """A player and their fighting ship, after they have joined it as this character. Or else two Nones."""
    allies = [ship for ship in evening.encounter.in_order if (ship.side, ship.status) == (ALLIES, "fighting")]
    if not allies:
        await evening.field(ALLIES)
        return None, None
    user, ship = evening.rng.choice(PLAYERS), evening.rng.choice(allies).id
    await evening.join(user, ship, "operator", character)
    return user, ship


async def _reroll(evening):
    user, ship = await _aboard(evening, rerolls=5)
    if ship:
        await evening.move(user, Check(ship, "scan"))
        await evening.reroll(user)


async def _react(evening):
    await evening.repack(json.dumps(_BRACE).encode())
    user, ship = await _aboard(evening, features=("Brace",), reactions={"Brace": "ask"})
    if ship:
        await evening.move(GM, Harm(ship, "1"))
        await evening.move(user, React(ship, True))
    await evening.repack()


async def _draw(evening, is_wanted):
    drawn = evening.moves(slips=0)
    kinds = (drawn.anything, drawn.ruling, drawn.mission, partial(moves.scenery, evening.rng))
    move = moves.first(lambda: evening.rng.choice(kinds)(), is_wanted)
    await (evening.move(GM, move) if move else evening.decide())
