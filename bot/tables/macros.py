"""Keeping macros, and finding those that someone can use."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bot.imports.macros import MAX_MACROS, Macro, Macros, macro_name, names_in, require_rollable
from bot.imports.named_rolls import is_ships_roll
from bot.rules.names import fold, nearest
from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME, clip, listed, one_line
from bot.store import macros as stored
from bot.tables.pacing import Pace
from bot.tables.table import Caller
from bot.tables.tables import Tables


async def own(tables: Tables, user: int) -> dict[str, Macro]:
    return {fold(row.name): Macro(row.name, row.dice) for row in await stored.owned(tables.database, user)}


async def shared_here(tables: Tables, caller: Caller) -> dict[str, Macro]:
    """What a GM shares goes with them when they give up the role."""
    if (campaign := await tables.campaigns.here(caller)) is None:
        return {}
    owners = await stored.shared(tables.database, campaign.id)
    theirs = {gm: await own(tables, gm) for gm in set(owners.values()).intersection(campaign.gms)}
    return {
        key: replace(theirs[gm][key], siblings=theirs[gm])
        for key, gm in owners.items()
        if key in theirs.get(gm, ())
    }


async def usable(tables: Tables, caller: Caller) -> Macros:
    """Nobody else can change what one of the caller's own means, nor what it names."""
    macros = await own(tables, caller.user)
    return await shared_here(tables, caller) | {
        key: replace(macro, siblings=macros) for key, macro in macros.items()
    }


def _named(macros: Macros, typed: str) -> Macro:
    """By its whole name, as a macro that is deleted cannot be brought back."""
    if macro := macros.get(fold(typed)):
        return macro
    if not macros:
        raise Refusal("You have no macros. Make one with /macro save.")
    shown = clip(one_line(typed), MAX_NAME)
    near = nearest(shown, (macro.name for macro in macros.values()))
    raise Refusal(f"No macro of yours is called “{shown}”. The nearest: {listed(near, 'or')}.")


async def _users_of(macro: Macro, macros: Macros) -> AsyncIterator[Macro]:
    pace = Pace()
    for other in macros.values():
        if other != macro and macro.name in names_in(other.dice, macros):
            yield other
        await pace.give_way()


async def save(tables: Tables, user: int, name: str, dice: str) -> tuple[Macro, Macro | None]:
    """The macro, and the one that it replaces. Its dice may name only its owner's, which go where it goes."""
    macro = Macro(macro_name(name), one_line(dice))
    async with tables.lock(user):
        before = await own(tables, user)
        after = before | {fold(macro.name): macro}
        if len(after) > MAX_MACROS:
            raise Refusal(f"You have {MAX_MACROS} macros, which is the most. Make room with /macro delete.")
        require_rollable(macro, after)
        async for other in _users_of(macro, after):
            try:
                require_rollable(other, after)
            except Refusal as refusal:
                raise Refusal(f"That would break {other.name}, which uses it. {refusal}") from None
        await tables.database.write(stored.put(user, macro.name, macro.dice))
    return macro, before.get(fold(macro.name))


async def delete(tables: Tables, user: int, name: str) -> Macro:
    async with tables.lock(user):
        macros = await own(tables, user)
        macro = _named(macros, name)
        if users := [other.name async for other in _users_of(macro, macros)]:
            raise Refusal(f"{macro.name} is part of {listed(users[:5])}. Change or delete that first.")
        await tables.database.write(stored.drop(user, macro.name))
    return macro


async def share(tables: Tables, caller: Caller, name: str, *, shared: bool) -> tuple[Macro, str]:
    """The macro, and the name of the campaign."""
    async with tables.ships_lock(caller.guild), tables.lock(caller.user):
        campaign = await tables.campaigns.required(caller)
        campaign.require_gm(caller.user)
        macros, already = await own(tables, caller.user), await shared_here(tables, caller)
        if not shared:
            macro = _named(macros | already, name)
            await tables.database.write(stored.unshare(campaign.id, macro.name))
            return macro, campaign.name
        macro = _named(macros, name)
        if is_ships_roll(macro.name):
            raise Refusal(
                f"Shared, {macro.name} would hide every ship's own roll. Save it under another name."
            )
        if already.get(fold(name), macro) != macro:
            raise Refusal(f"Another GM shares a {macro.name} already. Stop that first, with shared: False.")
        if fold(name) not in already and len(already) >= MAX_MACROS:
            raise Refusal(f"{campaign.name} has {MAX_MACROS} macros, which is the most.")
        await tables.database.write(stored.share(campaign.id, caller.user, macro.name))
        return macro, campaign.name
