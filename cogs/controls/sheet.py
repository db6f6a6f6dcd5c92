"""The controls of a ship's sheet."""

from functools import partial

import discord

from bot.imports.edits import edited
from bot.rules.combat.attacks import Attack
from bot.rules.outfitting.upgrades import require_below, upgraded
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import LooseShots
from bot.tables.ships import access, editing, lookup
from bot.tables.ships.found import FoundShip
from bot.ui.cards.edit_form import changed_boxes
from bot.ui.cards.sheet import shared_sheet, sheet_card
from bot.ui.cards.upgrade import upgrade_card
from bot.ui.controls.sheet import EditForm, FireFor, OnSheet, RollFor, Share, SheetPage, ShipList
from bot.ui.controls.upgrade import Upgrade
from bot.ui.interaction import Answer, Request
from bot.ui.reply import Reply
from cogs.controls.routing import handles, paged, running
from cogs.support import between, options, playing, sheets
from cogs.support import rolling as rolls


async def _found_ship(request: Request, control: OnSheet) -> FoundShip:
    if control.encounter:
        await running(request, control.encounter)
    found_ship = await lookup.at(request.tables, request.caller, (control.where, control.ship))
    found_ship = await lookup.as_it_fights(request.tables, request.caller, found_ship)
    return await access.require_readable(request.tables, request.caller, found_ship)


@handles
async def _sheet(request: Request, control: SheetPage) -> Reply:
    return paged(
        request, sheet_card(await _found_ship(request, control), control.page, scores=control.scores)
    )


@handles
async def _share(request: Request, control: Share) -> Reply:
    found_ship = await _found_ship(request, control)
    await access.require_shareable(request.tables, request.caller, found_ship)
    request.require_first_press("That sheet is shared already.")
    return shared_sheet(found_ship)


@handles
async def _roll_for(request: Request, control: RollFor) -> Reply:
    return await rolls.check(request.repeatable(), await _found_ship(request, control), control.roll)


@handles
async def _fire_for(request: Request, control: FireFor) -> Reply:
    found_ship = await _found_ship(request, control)
    if control.weapon not in found_ship.sheet.fitted:
        raise Refusal(
            f"That weapon is no longer aboard {found_ship.name}. Open the sheet again with /ship show."
        )
    if found_ship.table and found_ship.here:
        return await playing.play(
            request.repeatable(), found_ship.table, Attack(found_ship.here.id, weapon=control.weapon)
        )
    return await rolls.loose(request, [found_ship], LooseShots(1, (control.weapon,)))


@handles
async def _edit(request: Request, control: EditForm) -> Answer:
    found_ship = await _found_ship(request, control)
    if request.interaction.type is discord.InteractionType.component:
        return sheets.form_for(found_ship)
    changes = changed_boxes(found_ship, control, request.entered)
    changed = await editing.edit(
        request.tables,
        request.repeatable().caller,
        found_ship,
        lambda sheet: edited(sheet, changes),
        renames="name" in changes,
    )
    return await between.edited(request, changed)


@handles
async def _upgrade(request: Request, control: Upgrade) -> Reply:
    found_ship = await _found_ship(request, control)
    editing.require_editor(found_ship)
    packs, codes = (await options.rules_here(request)).packs, control.answers.split()
    require_below(found_ship.sheet, control.tier)
    if not control.confirmed:
        return paged(request, upgrade_card(found_ship, packs, control.answers))
    changed = await editing.edit(
        request.tables,
        request.caller,
        found_ship,
        partial(upgraded, tier=control.tier, packs=packs, codes=codes),
    )
    reply = await between.edited(request, changed, f"It is now tier {control.tier}.")
    return paged(request, reply) if reply.private else reply


@handles
async def _ship_list(request: Request, control: ShipList) -> Reply:
    return paged(request, await sheets.listing(request, control.page))
