"""Undo, which takes whole steps back, and the reroll, which works the newest one out anew."""

from dataclasses import replace

from bot.rules.authority import may_play, require_gm
from bot.rules.cup import Cup, with_one_rerolled
from bot.rules.refusal import Refusal
from bot.rules.text import counted
from bot.store import encounters
from bot.store.encounters import StepRow
from bot.store.migrations import UNDO_DEPTH
from bot.tables import log, steps
from bot.tables.moves import move_from
from bot.tables.steps import D20, Replay, Taken
from bot.tables.table import Caller, Table
from bot.tables.tables import Stale, Tables

# How many secret steps a reroll looks past.
_LOOK_BACK = 20


async def undo(tables: Tables, seen: Table, caller: Caller, count: int, beat: int | None = None) -> Taken:
    """Its lines are the first of each step taken back. `beat` is the one that a button was made for."""
    async with tables.turn_at(seen, caller) as table:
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
        taken = steps.rewound(table, kept)
        gone = {row.key for row in undone}
        keys = (*(key for key in table.keys if key not in gone), caller.key)
        taken.table = replace(taken.table, keys=keys, moved_at=caller.at)
        taken.secret = all(row.secret for row in undone)
        taken.lines = [line for row in reversed(undone) for line in _opening(row)]
        return await tables.commit(taken)


def _opening(row: StepRow) -> list[log.Line]:
    return [line for line in log.load_lines(row.lines) if row.secret or line.public][:1]


async def _newest_seen(tables: Tables, table: Table, user: int) -> list[StepRow]:
    """The newest step that this user knows of, with its parent before it and any secret steps after."""
    rows = await encounters.newest_steps(tables.database, table.id, _LOOK_BACK)
    for depth, row in enumerate(rows[:-1]):
        if not row.secret or row.user == user or user in table.party.gms:
            if row.replay and rows[depth + 1].snapshot and not table.is_over:
                return rows[depth + 1 :: -1]
            break
    raise Refusal("The newest step has no d20 that can be rerolled. The GM can still take it back with Undo.")


def _open_to(table: Table, user: int, replay: Replay) -> list[D20]:
    if not replay.rolls:
        raise Refusal("That step revealed something or was rerolled already, so its dice stand.")
    if user in table.party.gms:
        return replay.rolls
    if rolls := [roll for roll in replay.rolls if _has_reroll(table, user, roll)]:
        return rolls
    raise Refusal(
        "A reroll takes one of the roller's own rerolls (see /crew set), or the GM. You have none here."
    )


def _has_reroll(table: Table, user: int, roll: D20) -> bool:
    ship = table.encounter.ships.get(roll.ship)
    if ship is None or not ship.aboard.includes(user):
        return False
    return any(
        hand.place == roll.place
        and may_play(table.actor(user), hand)
        and hand.rerolls > ship.rerolls_spent.get(hand.place, 0)
        for hand in ship.crew
    )


async def rerollable(tables: Tables, table: Table, user: int) -> tuple[str, list[D20]]:
    """The key of the newest step, and those of its rolls that this user may reroll."""
    _, step, *_ = await _newest_seen(tables, table, user)
    return step.key, _open_to(table, user, Replay.model_validate_json(step.replay or ""))


async def reroll(tables: Tables, seen: Table, caller: Caller, key: str, purpose: str, die: int) -> Taken:
    """The step's move is made again on its parent, with every other face kept."""
    async with tables.turn_at(seen) as table:
        parent, step, *later = await _newest_seen(tables, table, caller.user)
        replay = Replay.model_validate_json(step.replay or "")
        roll = next((roll for roll in _open_to(table, caller.user, replay) if roll.purpose == purpose), None)
        if step.key != key or roll is None or not 0 <= die < len(roll.faces):
            raise Refusal("That roll has been rerolled already, or play has moved on. It stands.")
        replay.faces = with_one_rerolled(replay.faces, purpose, die, tables.roll(20))
        replay.rerolled[purpose] = die, roll.faces[die]
        if caller.user not in table.party.gms:
            replay.spent.append((roll.ship, roll.place))
        back = steps.rewound(table, parent)
        taken = steps.joined(back, _again(tables, back.table, step, replay))
        for row in later:
            taken = _with_secret(tables, taken, row)
        taken.table = replace(taken.table, keys=table.keys)
        return await tables.commit(taken)


def _again(tables: Tables, table: Table, row: StepRow, replay: Replay) -> Taken:
    caller = Caller(table.guild, table.channel, replay.actor.user or 0, row.key, row.at)
    move = move_from(replay.tag, replay.move, table.sheets)
    cup = Cup(tables.roll, replay.faces, replay.rerolled)
    return steps.take(
        table, caller, move, cup, actor=replay.actor, blind=row.user is None, spent=replay.spent
    )


def _with_secret(tables: Tables, taken: Taken, row: StepRow) -> Taken:
    again = _again(tables, taken.table, row, Replay.model_validate_json(row.replay or ""))
    return replace(taken, table=again.table, statements=taken.statements + again.statements)
