"""The controls of a ship's sheet."""

from typing import Any

import discord

from bot.imports.edits import edited
from bot.rules.combat.attacks import Attack
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import LooseShots
from bot.tables.ships import access, editing, lookup
from bot.tables.ships.lookup import Berth
from bot.ui import controls
from bot.ui.cards.saved_ships import changed_reply
from bot.ui.cards.sheet import form_values, shared_sheet, sheet_card
from bot.ui.interaction import Answer, Visit
from bot.ui.reply import Reply
from cogs import ships
from cogs.controls.routing import handles, paged, running
from cogs.support import playing
from cogs.support import rolling as rolls


async def _berth(visit: Visit, control: controls.OnSheet) -> Berth:
    if control.encounter:
        await running(visit, control.encounter)
    berth = await lookup.at(visit.tables, visit.caller, (control.where, control.ship))
    berth = await lookup.as_it_fights(visit.tables, visit.caller, berth)
    return await access.require_readable(visit.tables, visit.caller, berth)


@handles
async def _sheet(visit: Visit, control: controls.SheetPage) -> Reply:
    return paged(visit, sheet_card(await _berth(visit, control), control.page, scores=control.scores))


@handles
async def _share(visit: Visit, control: controls.Share) -> Reply:
    berth = await _berth(visit, control)
    await access.require_shareable(visit.tables, visit.caller, berth)
    visit.require_first_press("That sheet is shared already.")
    return shared_sheet(berth)


@handles
async def _roll_for(visit: Visit, control: controls.RollFor) -> Reply:
    # A sheet stays open and is rolled from again and again, so each choice is a new roll.
    return await rolls.check(Visit(visit.interaction), await _berth(visit, control), control.roll)


@handles
async def _fire_for(visit: Visit, control: controls.FireFor) -> Reply:
    berth = await _berth(visit, control)
    if control.weapon >= len(berth.sheet.weapons):
        raise Refusal(f"That weapon is no longer aboard {berth.name}. Open the sheet again with /ship show.")
    if berth.table and berth.here:
        return await playing.play(
            Visit(visit.interaction), berth.table, Attack(berth.here.id, weapon=control.weapon)
        )
    return await rolls.loose(visit, [berth], LooseShots(1, (control.weapon,)))


@handles
async def _edit(visit: Visit, control: controls.EditForm) -> Answer:
    berth = await _berth(visit, control)
    if visit.interaction.type is discord.InteractionType.component:
        return ships.form_for(visit, berth)
    data: Any = visit.interaction.data
    entered = {label["component"]["custom_id"]: label["component"]["value"] for label in data["components"]}
    # What was left as it stood is no change, or a derived Hull would become a stated one.
    changes = {
        field: text for field, text in entered.items() if text.strip() != form_values(berth.sheet)[field]
    }
    caller = Visit(visit.interaction).caller
    return changed_reply(
        await editing.edit(visit.tables, caller, berth, lambda sheet: edited(sheet, changes)), visit.user
    )


@handles
async def _ship_list(visit: Visit, control: controls.ShipList) -> Reply:
    return paged(visit, await ships.listing(visit, control.page))
