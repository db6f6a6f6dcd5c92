"""Undo, which takes whole steps back."""

from dataclasses import replace

from bot.rules.authority import require_gm
from bot.rules.refusal import Refusal
from bot.rules.text import counted
from bot.store import encounters
from bot.store.encounters import StepRow
from bot.store.migrations import UNDO_DEPTH
from bot.tables import log, steps
from bot.tables.steps import Change
from bot.tables.table import Caller, Table
from bot.tables.tables import Stale, Tables


async def undo(tables: Tables, seen: Table, caller: Caller, count: int, beat: int | None = None) -> Change:
    """Its lines are the first of each step taken back. `beat` is the one that a button was made for."""
    async with tables.locked(seen, caller) as table:
        require_gm(table.actor(caller.user))
        if beat not in (None, table.beat):
            raise Stale("That Undo was for an earlier step, so nothing was taken back.")
        rows = await encounters.newest_steps(tables.database, table.id, min(count, UNDO_DEPTH) + 1)
        possible = sum(row.snapshot is not None for row in rows) - 1
        if possible == 0:
            raise Refusal(f"There is nothing more to undo. The last {UNDO_DEPTH} steps can be taken back.")
        if count > possible:
            raise Refusal(f"Only {counted(possible, 'step')} can be taken back, of at most {UNDO_DEPTH}.")
        *undone, kept = rows
        secret = all(row.secret for row in undone)
        # A reminder goes by the time of the last move, so one that the players never saw must not shift it.
        taken = steps.restamped(steps.rewound(table, kept), kept, table.moved_at if secret else caller.at)
        gone = {row.key for row in undone}
        keys = (*(key for key in table.keys if key not in gone), caller.key)
        taken.table = replace(taken.table, keys=keys)
        taken.secret = secret
        taken.lines = [line for row in reversed(undone) for line in _opening(row)]
        return await tables.commit(taken)


def _opening(row: StepRow) -> list[log.Line]:
    return [line for line in log.load_lines(row.lines) if row.secret or line.public][:1]
