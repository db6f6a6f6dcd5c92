"""Undo, which takes whole steps back. They stay in the log, marked."""

from dataclasses import replace

from bot.rules.authority import require_gm
from bot.rules.refusal import Refusal
from bot.rules.text import counted
from bot.store import steps as stored
from bot.store.migrations import UNDO_DEPTH
from bot.store.steps import StepRow
from bot.tables import changes, labels, log, steps
from bot.tables.changes import Change
from bot.tables.crew_names import CrewNames
from bot.tables.pacing import Pace
from bot.tables.ships import wear
from bot.tables.ships.present_crews import with_present_crews
from bot.tables.table import Caller, Table
from bot.tables.tables import Stale, Tables

# Free rolls are steps too, and any number of them may lie between those that changed something.
_MOST_AT_ONCE = 10 * UNDO_DEPTH
_NO_MORE = f"There is nothing more to undo. The last {UNDO_DEPTH} steps can be taken back."


async def undo(tables: Tables, seen: Table, caller: Caller, count: int, beat: int | None = None) -> Change:
    """The newest `count` steps, or the one at `beat`, which a card shows. Its lines are the first of each."""
    async with tables.ships_lock(caller.guild), tables.locked(seen, caller) as table:
        require_gm(table.actor(caller.user))
        undone = await _newest(tables, table, count) if beat is None else [await _shown(tables, table, beat)]
        return await tables.commit(
            await _with_saved_ships(tables, caller, await _without(tables, table, caller, undone))
        )


async def _with_saved_ships(tables: Tables, caller: Caller, taken: Change) -> Change:
    """Ships that are back in play have the crews that they have now, and what an end took home returns."""
    party = await with_present_crews(tables.database, taken.table)
    party = party.turning_away(steps.put_out(taken.before, taken.table.encounter))
    statements = taken.statements
    if taken.before.is_over and not taken.table.is_over:
        party, returned = await wear.take_back(tables, caller, taken.before, party)
        statements = statements + returned
    if party is taken.table.party and not party.orders:
        return taken
    seated = changes.seat(taken.table, party)
    return replace(taken, table=seated.table, statements=statements + seated.statements)


async def _newest(tables: Tables, table: Table, count: int) -> list[StepRow]:
    rows = await stored.undoable(tables.database, table.id, min(count, _MOST_AT_ONCE))
    if not rows:
        raise Refusal(_NO_MORE)
    if len(rows) < count:
        raise Refusal(f"Only {counted(len(rows), 'step')} can be taken back now.")
    return rows


async def _shown(tables: Tables, table: Table, beat: int) -> StepRow:
    """Rolls that have been made since, and changed nothing, do not stand in its way."""
    step = await stored.at_beat(tables.database, table.id, beat)
    later = await stored.changes_after(tables.database, table.id, step.number) if step else []
    if step is None or step.undone or any(not row.secret for row in later):
        raise Stale("That Undo was for an earlier step, so nothing was taken back.")
    if later:
        raise Refusal(
            f"That card is followed by {counted(len(later), 'secret step')}, so nothing was taken back. "
            "/encounter undo takes back the newest step, secret or not."
        )
    return step


async def _without(tables: Tables, table: Table, caller: Caller, undone: list[StepRow]) -> Change:
    """`undone` has the newest first."""
    first, last = undone[-1].number, undone[0].number
    earlier = await stored.snapshot_before(tables.database, table.id, first)
    if earlier is None:
        raise Refusal(_NO_MORE)
    public = [row.beat for row in undone if not row.secret]
    beat = await stored.beat_before(tables.database, table.id, first) if table.beat in public else table.beat
    gone = {row.key for row in undone}
    keys = (*(key for key in table.keys if key not in gone), caller.key)

    taken = changes.rewound(table, earlier)
    taken.table = replace(taken.table, beat=beat, keys=keys)
    taken.statements.append(stored.set_undone(table.id, first, last))
    # Only the steps that the players saw are counted in front of them.
    taken.secret, taken.undone = not public, len(public or undone)
    # A reminder goes by the time of the last move, so one that the players never saw must not shift it.
    if public:
        taken = changes.restamped(taken, caller.at)
    names, pace = CrewNames(table.guild), Pace(table.guild)
    for row in undone:
        taken = labels.restored(taken, row)
        lines = log.load_lines((await names.read_step(tables.database, row)).lines)
        taken.lines[:0] = [line for line in lines if row.secret or line.public][:1]
        await pace.give_way()
    return taken
