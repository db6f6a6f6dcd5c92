"""Showing a roll to the right people, whichever command or control made it."""

from dataclasses import replace
from typing import Literal

from bot.rules.features.training import RollName
from bot.rules.rolls.checks import Check
from bot.rules.step import Move
from bot.rules.terms import Edge
from bot.store.encounters import SealedRoll
from bot.tables import rolling
from bot.tables.campaigns import journal
from bot.tables.campaigns.between import play as play_between
from bot.tables.crew_names import CrewNames
from bot.tables.rolling import LooseRolls
from bot.tables.ships import access
from bot.tables.ships.found import FoundShip
from bot.tables.table import Table
from bot.ui.cards.dice import lines_reply, reroll_buttons, reroll_of
from bot.ui.cards.steps import step_reply
from bot.ui.controls.campaigns import OpenEntry
from bot.ui.controls.ids import Control
from bot.ui.controls.rolls import LooseReroll, Unseal, UnsealStep
from bot.ui.interaction import Request
from bot.ui.reply import Reply, button, mention
from cogs.support import between

Visibility = Literal["public", "private", "gm", "blind"]


async def table_to_seal_at(request: Request, visibility: Visibility) -> Table | None:
    return (
        await rolling.table_with_gm(request.tables, request.caller) if visibility in ("gm", "blind") else None
    )


async def sealed(
    request: Request, table: Table, lines: list[str], reroll: LooseReroll | None, visibility: Visibility
) -> Reply:
    blind = visibility == "blind"
    if table.is_between_fights:
        reader = None if blind else request.user
        await journal.seal(
            request.tables,
            request.caller,
            table.party.campaign,
            lines,
            reader=reader,
            reroll=reroll.stored if reroll else None,
        )
        return _stub(request, OpenEntry(-table.id, request.caller.key), blind=blind)
    roll = SealedRoll(
        id=request.interaction.id,
        encounter=table.id,
        roller=None if blind else request.user,
        text="\n".join(lines),
        reroll=reroll.stored if reroll else None,
    )
    await rolling.seal(request.tables, roll)
    return _stub(request, Unseal(roll.id), blind=blind)


def _stub(request: Request, opener: Control, *, blind: bool) -> Reply:
    readers = "the GM alone" if blind else "them and the GM"
    return Reply(
        f"🔒 {mention(request.user)} made a roll for {readers} to see.",
        rows=[[button("Open", opener)]],
        secret_options=True,
    )


async def loose(
    request: Request, found: list[FoundShip], move: Move, *, dc: int | None = None, private: bool = False
) -> Reply:
    for found_ship in found:
        private = private or await access.is_unseen(request.tables, request.caller, found_ship)
    rolled = await rolling.roll_loose(request.tables, request.caller, found, move, public=not private)
    reply = _rerollable(request, rolled, dc, contest=len(found) == 2)
    return reply.privately() if private else reply


def _reroll(
    request: Request, rolled: LooseRolls, dc: int | None, *, contest: bool = False
) -> LooseReroll | None:
    if len(rolled.rolls) != 1 + contest or any(roll.fails for roll in rolled.rolls):
        return None
    own, against = rolled.rolls[0], rolled.rolls[1].total if contest else dc
    return reroll_of(request.user, own, own.total, against, contest=contest)


def _rerollable(request: Request, rolled: LooseRolls, dc: int | None, *, contest: bool = False) -> Reply:
    reply = lines_reply(rolled.lines)
    reply.rows = [reroll_buttons(_reroll(request, rolled, dc, contest=contest))]
    return reply


async def check(
    request: Request,
    found_ship: FoundShip,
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
    called: bool = False,
) -> Reply:
    """In an encounter it is a step, since it takes the ship's effects into account and may spend one."""
    table = await table_to_seal_at(request, visibility)
    secret, blind = visibility != "public", visibility == "blind"
    move = Check(
        found_ship.here.id if found_ship.here else 1,
        roll,
        dc=dc,
        edge=edge,
        bonus=bonus,
        stand_in=stand_in,
        crew=crew,
        secret=secret,
        label=label,
        both_edges=both_edges,
        free=not called,
    )
    if found_ship.table and found_ship.here and visibility == "private":
        return _rerollable(
            request, rolling.roll_unrecorded(request.tables, found_ship.table, request.user, move), dc
        ).privately()
    if found_ship.table and found_ship.here:
        taken = await request.tables.play(found_ship.table, request.caller, move, blind=blind)
        if table:
            opener = UnsealStep(table.id, request.caller.key, taken.table.beats)
            return _stub(request, opener, blind=blind)
        return step_reply(taken, request.user, with_card=False)
    # Only what is recorded can answer a call once, or spend an effect.
    spends = not secret and any(effect.once for effect in found_ship.condition.effects)
    if (campaign := found_ship.campaign) and found_ship.saved and (called or spends):
        entry = await play_between(
            request.tables, request.caller, campaign.id, replace(move, ship=found_ship.saved.id)
        )
        if blind:
            return _stub(request, OpenEntry(campaign.id, entry.row.key), blind=True)
        return await between.told(request, entry)
    if table:
        rolled = await rolling.roll_loose(
            request.tables,
            request.caller,
            [found_ship],
            move,
            public=False,
            namer=CrewNames(table.guild).mark,
        )
        return await sealed(request, table, rolled.lines, _reroll(request, rolled, dc), visibility)
    return await loose(request, [found_ship], move, dc=dc, private=secret)
