"""The reroll, which works the newest step out anew with one die changed."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.rules.authority import may_play
from bot.rules.dice import RollDie
from bot.rules.moves import move_from
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice, with_one_rerolled
from bot.store import encounters
from bot.store.encounters import StepRow
from bot.store.migrations import UNDO_DEPTH
from bot.tables import log, steps
from bot.tables.steps import D20, Change, Replay
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

_NO_D20 = (
    "The newest step has no d20 to reroll: it rolled none, revealed something, or was rerolled already. "
    "The GM can still take it back with Undo."
)


class _Reopened(NamedTuple):
    """The newest step that a user knows of, and those of its rolls that they may reroll."""

    parent: StepRow
    step: StepRow
    secrets: list[StepRow]
    """The steps after it, of which the user knows nothing."""
    replay: Replay
    rolls: list[D20]


async def _reopen(tables: Tables, table: Table, user: int, key: str | None = None) -> _Reopened:
    """`key` is that of the step which a menu was made for."""
    rows = await encounters.newest_steps(tables.database, table.id, 2)
    if not _is_known(table, user, rows[0]):
        rows = await encounters.newest_steps(tables.database, table.id, UNDO_DEPTH + 1)
    secrets = list(takewhile(lambda row: not _is_known(table, user, row), rows))
    match rows[len(secrets) :]:
        case [step, *_] if key not in (None, step.key):
            raise Refusal("Play has moved on since that roll, so it stands. Only the newest step is open.")
        case [step, parent, *_] if step.replay and parent.snapshot and not table.is_over:
            replay = Replay.model_validate_json(step.replay)
            rolls = _open_to(table, user, replay)
            if not _goes_the_same(steps.rewound(table, parent).table, step, replay):
                raise Refusal(
                    "A change of crew or table rules since that roll would change the step too, "
                    "so its dice stand. The GM can still take it back with Undo."
                )
            return _Reopened(parent, step, secrets[::-1], replay, rolls)
    raise Refusal(_NO_D20)


def _is_known(table: Table, user: int, row: StepRow) -> bool:
    return not row.secret or row.user == user or user in table.party.gms


def _goes_the_same(parent: Table, row: StepRow, replay: Replay) -> bool:
    """Seats and settings change without a step, and a reroll must change nothing but its die."""
    try:
        # A step that wants a die which it did not roll before has gone differently, whatever the face.
        again = _again(lambda sides: 1, parent, row, replay)
    except Refusal:
        return False
    return (again.table.snapshot, again.lines) == (row.snapshot, log.load_lines(row.lines))


def _open_to(table: Table, user: int, replay: Replay) -> list[D20]:
    if not replay.rolls:
        raise Refusal(_NO_D20)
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
        member.place == roll.place
        and may_play(table.actor(user), member)
        and member.rerolls > ship.rerolls_spent.get(member.place, 0)
        for member in ship.crew
    )


async def rerollable(tables: Tables, table: Table, user: int) -> tuple[str, list[D20]]:
    """The key of the newest step, and those of its rolls that this user may reroll."""
    async with tables.locked(table) as present:
        reopened = await _reopen(tables, present, user)
    return reopened.step.key, reopened.rolls


async def reroll(tables: Tables, seen: Table, caller: Caller, key: str, purpose: str, die: int) -> Change:
    """The step's move is made again on its parent, with every other face kept."""
    async with tables.locked(seen) as table:
        parent, step, secrets, replay, rolls = await _reopen(tables, table, caller.user, key)
        roll = next((roll for roll in rolls if roll.purpose == purpose), None)
        if roll is None or not 0 <= die < len(roll.faces):
            raise Refusal("That roll has been rerolled already, and the new face stands.")
        replay.faces = with_one_rerolled(replay.faces, purpose, die, tables.roll(20))
        replay.rerolled[purpose] = die, roll.faces[die]
        if caller.user not in table.party.gms:
            replay.spent.append((roll.ship, roll.place))
        back = steps.rewound(table, parent)
        taken = steps.joined(back, _again(tables.roll, back.table, step._replace(at=caller.at), replay))
        for row in secrets:
            taken = _with_secret(tables, taken, row)
        taken.table = replace(taken.table, keys=table.keys)
        return await tables.commit(_with_people_of(table, taken))


def _again(roll: RollDie, table: Table, row: StepRow, replay: Replay) -> Change:
    caller = Caller(table.guild, table.channel, replay.actor.user or 0, row.key, row.at)
    move = move_from(replay.tag, replay.move, table.sheets)
    dice = RecordedDice(roll, replay.faces, replay.rerolled)
    return steps.take(
        table, caller, move, dice, actor=replay.actor, blind=row.user is None, spent=replay.spent
    )


def _quietly(taken: Change, then: Change) -> Change:
    return replace(taken, table=then.table, statements=taken.statements + then.statements)


def _with_secret(tables: Tables, taken: Change, row: StepRow) -> Change:
    """One that no longer fits, as its lurker is now found, is dropped: a refusal would tell of it."""
    replay = Replay.model_validate_json(row.replay or "")
    # It was allowed when it was made, wherever its maker sits now.
    replay.actor = replace(replay.actor, gm=True)
    try:
        return _quietly(taken, _again(tables.roll, taken.table, row, replay))
    except Refusal:
        return taken


def _with_people_of(table: Table, taken: Change) -> Change:
    """A ship that the step added is no newcomer now: it keeps its seats, and takes its condition home."""
    was, party, fleet = table.party, taken.table.party, table.encounter.ships
    kept = party.but(
        aboard=party.aboard | {id_: ship.aboard for id_, ship in fleet.items()},
        versions=party.versions | {id_: version for id_, version in was.versions.items() if id_ in fleet},
    )
    return _quietly(taken, steps.seat(taken.table, kept))
