"""The reroll, which works a step out anew with one die changed."""

from dataclasses import replace
from typing import NamedTuple

from bot.rules.authority import may_play, member_at
from bot.rules.encounter import Encounter
from bot.rules.moves import move_from
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice, with_one_rerolled
from bot.store import steps as stored
from bot.store.steps import StepId, StepRow
from bot.tables import changes, steps
from bot.tables.changes import Change
from bot.tables.pacing import Pace
from bot.tables.replays import D20, Replay
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

_NO_D20 = (
    "That step has no d20 to reroll: it rolled none, revealed something, or was rerolled already. "
    "The GM can still take it back with Undo."
)
MOVED_ON = "Play has moved on since that roll, so it stands."
REROLLED = "That roll has been rerolled already, and the new face stands."
NO_REROLLS = "A reroll takes one of the roller's own rerolls (see /crew set), or the GM. You have none here."


class _Reopened(NamedTuple):
    """A step, and those of its rolls that one user may reroll."""

    parent: bytes
    step: StepRow
    secrets: list[StepRow]
    """The steps that have changed something since."""
    replay: Replay
    rolls: list[D20]


async def _reopen(tables: Tables, table: Table, user: int, id_: StepId | None) -> _Reopened:
    """A step is open until the players have seen another change something. With no `id_`, the newest."""
    database, gm = tables.database, table.allows(Act.SEE_ALL, user)
    step = await (
        stored.by_id(database, table.id, id_) if id_ else stored.newest_known(database, table.id, user, gm=gm)
    )
    if step is None or (step.secret and step.user != user and not gm):
        raise Refusal(MOVED_ON)
    if step.undone:
        raise Refusal("The GM has taken that roll back.")
    later = await stored.changes_after(database, table.id, step.number)
    parent = await stored.snapshot_before(database, table.id, step.number)
    if parent is None or table.is_over or any(not row.secret for row in later):
        raise Refusal(MOVED_ON)
    if step.replay is None:
        raise Refusal(_NO_D20)
    replay = Replay.model_validate_json(step.replay)
    rolls = _open_to(table, user, replay)
    outcome = await stored.snapshot_before(database, table.id, step.number + 1)
    if not await _goes_the_same(changes.rewound(table, parent).table, step, replay, outcome or parent):
        raise Refusal(
            "A change of crew or table rules, or of orders, since that roll would change the step too, "
            "so its dice stand. The GM can still take it back with Undo."
        )
    return _Reopened(parent, step, later, replay, rolls)


async def _goes_the_same(parent: Table, row: StepRow, replay: Replay, outcome: bytes) -> bool:
    """Seats and settings change without a step, and a reroll must change nothing but its die.

    It compares what happened, as a later release may store or word the same step differently.
    """
    dice = RecordedDice(lambda sides: 1, replay.faces, replay.rerolled)
    try:
        again = await _again(parent, row, replay, dice)
    except Refusal:
        return False
    totals = {roll.purpose: roll.total for roll in again.rolls}
    return (
        all(len(faces) <= len(replay.faces.get(purpose, ())) for purpose, faces in dice.faces.items())
        and all(
            roll.purpose in totals and roll.total in (None, totals[roll.purpose]) for roll in replay.rolls
        )
        and _less_orders(parent.restored(again.table.snapshot)) == _less_orders(parent.restored(outcome))
    )


def _less_orders(encounter: Encounter) -> Encounter:
    """An order that was given since may be noted as followed, although it made no difference."""
    for ship in encounter.ships.values():
        ship.this_round.followed = []
    return encounter


def _open_to(table: Table, user: int, replay: Replay) -> list[D20]:
    if not replay.rolls:
        raise Refusal(_NO_D20)
    if table.allows(Act.REROLL, user):
        return replay.rolls
    if rolls := [roll for roll in replay.rolls if _has_reroll(table, user, roll)]:
        return rolls
    raise Refusal(NO_REROLLS)


def is_open_to_players(table: Table, rolls: list[D20]) -> bool:
    """Whether any player has a reroll of their own for one of these."""
    ships = table.encounter.ships
    return any(
        _has_reroll(table, member.user, roll)
        for roll in rolls
        if roll.ship in ships
        for member in ships[roll.ship].aboard.players
        if member.user is not None
    )


def _has_reroll(table: Table, user: int, roll: D20) -> bool:
    ship = table.encounter.ships.get(roll.ship)
    if ship is None or not ship.aboard.includes(user):
        return False
    return any(
        member.place == roll.place
        and may_play(table.actor(user), member)
        and member.rerolls > max(ship.rerolls_spent.get(key, 0) for key in (member.place, member.identity))
        for member in ship.crew
    )


async def rerollable(
    tables: Tables, table: Table, user: int, step: StepId | None = None
) -> tuple[StepId, list[D20]]:
    """The step, and those of its rolls that this user may reroll."""
    async with tables.locked(table) as present:
        reopened = await _reopen(tables, present, user, step)
    return reopened.step.id, reopened.rolls


async def reroll(tables: Tables, seen: Table, caller: Caller, id_: StepId, purpose: str, die: int) -> Change:
    """The step's move is made again on its parent, with every other face kept."""
    async with tables.locked(seen) as table:
        reopened = await _reopen(tables, table, caller.user, id_)
        replay = reopened.replay
        roll = next((roll for roll in reopened.rolls if roll.purpose == purpose), None)
        if roll is None or not 0 <= die < len(roll.faces):
            raise Refusal(REROLLED)
        replay.faces = with_one_rerolled(replay.faces, purpose, die, tables.roll(20))
        replay.rerolled[purpose] = die, roll.faces[die]
        if not table.allows(Act.REROLL, caller.user):
            roller = member_at(table.encounter.ship(roll.ship), roll.place)
            # It stays spent both for the place and for whoever leaves that for another.
            replay.spent += [(roll.ship, key) for key in dict.fromkeys((roller.place, roller.identity))]
        taken, misfits = await _replayed(tables, table, reopened, first=[])
        if misfits and table.restored(reopened.parent).lurkers.keys() - taken.table.encounter.lurkers.keys():
            # The GM's work on a lurker that is now found can be done only while it still lurks.
            taken, _ = await _replayed(tables, table, reopened, first=misfits)
        taken.table = replace(
            taken.table, head=table.head, beat=table.beat, beats=table.beats, keys=table.keys
        )
        taken = changes.restamped(taken, table.moved_at if taken.secret else caller.at)
        return await tables.commit(_with_people_of(table, taken))


async def _replayed(
    tables: Tables, table: Table, reopened: _Reopened, *, first: list[StepRow]
) -> tuple[Change, list[StepRow]]:
    """The step and the secret ones since, some of which go `first`; and those that no longer fit.

    These are undone, as a refusal would tell the players of them.
    """
    step, secrets, pace = reopened.step, reopened.secrets, Pace(table.guild)
    order = [*first, step, *(row for row in secrets if row not in first)]
    taken, misfits = changes.rewound(table, reopened.parent), []
    for place, row in zip((step, *secrets), order, strict=True):
        moved = row._replace(number=place.number)
        replay = reopened.replay if row is step else _as_allowed(row)
        dice = RecordedDice(tables.roll, replay.faces, replay.rerolled)
        try:
            again = await _again(taken.table, moved, replay, dice)
        except Refusal:
            if row is step:
                raise
            misfits.append(row)
            taken.statements.append(stored.put(table.id, moved._replace(undone=True, replay=None), None))
        else:
            replay.faces = dice.kept | dice.faces
            taken = changes.joined(taken, again) if row is step else _quietly(taken, again)
        await pace.give_way()
    return taken, misfits


def _as_allowed(row: StepRow) -> Replay:
    """It was allowed when it was made, wherever its maker sits now."""
    replay = Replay.model_validate_json(row.replay or "")
    replay.actor = replace(replay.actor, gm=True)
    return replay


async def _again(table: Table, row: StepRow, replay: Replay, dice: RecordedDice) -> Change:
    """In the row's own place, so that the controls which name it still do."""
    return await steps.take(
        replace(table, head=row.number - 1, beats=row.beat - (not row.secret)),
        Caller(table.guild, table.channel, replay.actor.user or 0, row.key, row.at),
        move_from(replay.tag, replay.move, table.sheets),
        dice,
        actor=replay.actor,
        blind=row.user is None,
        spent=replay.spent,
        say=replay.say,
        follows=replay.follows,
    )


def _quietly(taken: Change, then: Change) -> Change:
    return replace(taken, table=then.table, statements=taken.statements + then.statements)


def _with_people_of(table: Table, taken: Change) -> Change:
    """A ship that the step added is no newcomer now: it keeps its seats, and takes its condition home."""
    was, party, fleet = table.party, taken.table.party, table.encounter.ships
    kept = party.but(
        aboard=party.aboard | {id_: aboard for id_, aboard in was.aboard.items() if id_ in fleet},
        versions=party.versions | {id_: version for id_, version in was.versions.items() if id_ in fleet},
    )
    return _quietly(taken, changes.seat(taken.table, kept))
