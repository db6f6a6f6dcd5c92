"""Showing a roll to the right people, whichever command or control made it."""

from typing import Literal

from bot.rules.rolls.checks import Check
from bot.rules.rolls.d20 import RollName
from bot.rules.step import Move
from bot.rules.terms import Edge
from bot.tables import rolling
from bot.tables.rolling import LooseRolls
from bot.tables.ships.lookup import Berth
from bot.tables.table import Table
from bot.ui.cards.rolls import lines_reply, reroll_buttons
from bot.ui.cards.steps import secret_lines, step_reply
from bot.ui.controls import Unseal
from bot.ui.interaction import Visit
from bot.ui.reply import Reply, button, mention

Visibility = Literal["public", "private", "gm", "blind"]


async def witness(visit: Visit, visibility: Visibility) -> Table | None:
    """The table whose GM a sealed roll is for."""
    return await rolling.table_with_gm(visit.tables, visit.caller) if visibility in ("gm", "blind") else None


async def sealed(visit: Visit, table: Table, lines: list[str], visibility: Visibility) -> Reply:
    id_, blind = visit.interaction.id, visibility == "blind"
    await rolling.seal(visit.tables, table, id_, "\n".join(lines), None if blind else visit.user)
    readers = "the GM alone" if blind else "them and the GM"
    return Reply(
        f"🔒 {mention(visit.user)} made a roll for {readers} to see.", rows=[[button("Open", Unseal(id_))]]
    )


async def loose(
    visit: Visit, found: list[Berth], move: Move, *, dc: int | None = None, private: bool = False
) -> Reply:
    rolled = await rolling.roll_loose(visit.tables, visit.caller, found, move, public=not private)
    reply = _rerollable(visit, rolled, dc, contest=len(found) == 2)
    return reply.privately() if private else reply


def _rerollable(visit: Visit, rolled: LooseRolls, dc: int | None, *, contest: bool = False) -> Reply:
    reply = lines_reply(rolled.lines)
    if len(rolled.rolls) == 1 + contest and not any(roll.fails for roll in rolled.rolls):
        own, against = rolled.rolls[0], rolled.rolls[1].total if contest else dc
        reply.rows = [reroll_buttons(visit.user, own, own.total, against, contest=contest)]
    return reply


async def check(
    visit: Visit,
    berth: Berth,
    roll: RollName,
    *,
    dc: int | None = None,
    edge: Edge | None = None,
    both_edges: bool = False,
    bonus: str | None = None,
    stand_in: bool = False,
    crew: str | None = None,
    label: str = "",
    visibility: Visibility = "public",
) -> Reply:
    """In an encounter it is a step, since it takes the ship's effects into account and may spend one."""
    table = await witness(visit, visibility)
    secret = visibility != "public"
    id_ = berth.here.id if berth.here else 1
    move = Check(id_, roll, dc, edge, bonus, stand_in, crew, secret, label, both_edges)
    if berth.table and berth.here and visibility == "private":
        return _rerollable(
            visit, rolling.roll_unrecorded(visit.tables, berth.table, visit.user, move), dc
        ).privately()
    if berth.table and berth.here:
        taken = await visit.tables.play(berth.table, visit.caller, move, blind=visibility == "blind")
        if table:
            return await sealed(visit, table, secret_lines(taken, visit.user), visibility)
        return step_reply(taken, visit.user, with_card=False)
    if table:
        rolled = await rolling.roll_loose(visit.tables, visit.caller, [berth], move, public=False)
        return await sealed(visit, table, rolled.lines, visibility)
    return await loose(visit, [berth], move, dc=dc, private=secret)
