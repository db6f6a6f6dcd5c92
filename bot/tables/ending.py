"""Ending an encounter, from which its ships take their condition home."""

from contextlib import suppress

from bot.rules.encounter import AUTOMATIC, Actor
from bot.rules.refusal import Refusal
from bot.rules.round.rounds import End
from bot.tables import changes
from bot.tables.changes import Change
from bot.tables.labels import Labels, labelled
from bot.tables.ships import wear
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


async def end(
    tables: Tables, seen: Table, caller: Caller, note: str | None = None, *, actor: Actor | None = None
) -> Change:
    async with tables.ships_lock(caller.guild), tables.locked(seen, caller) as table:
        taken = await tables.take(table, caller, End(), actor=actor)
        if note:
            taken = labelled(taken, Labels(note=note))
        party, statements = await wear.take_home(tables, caller, taken.table)
        return await tables.commit(changes.joined(taken, changes.seat(taken.table, party)), *statements)


async def end_in_deleted(tables: Tables, channel: int, now: float) -> None:
    """Nobody can end it there any more, and it would hold its ships for good."""
    # Its GM may have ended it meanwhile, or its record may be damaged.
    with suppress(Refusal):
        if table := await tables.running(channel):
            nobody = Caller(table.guild, channel, user=0, key=f"deleted {channel}", at=now)
            await end(tables, table, nobody, actor=AUTOMATIC)
