"""A change to a table that awaits its commit, and the ways to make one that run no rule. No I/O."""

from dataclasses import dataclass, field, replace

from bot.rules.visibility.events import Event
from bot.store import encounters
from bot.store import steps as stored
from bot.store.database import Statement
from bot.store.steps import StepId
from bot.tables import log
from bot.tables.orders import waiting
from bot.tables.replays import D20
from bot.tables.table import Party, Table


@dataclass(slots=True)
class Change:
    """A step that has been worked out, to be told once its statements are committed."""

    before: Table
    table: Table
    statements: list[Statement]
    lines: list[log.Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    secret: bool = False
    step: StepId | None = None
    rolls: list[D20] = field(default_factory=list)
    """Those that may yet be rerolled."""
    undone: int = 0
    """How many steps it takes back, as far as those who are told of it know."""

    @property
    def moved_play(self) -> bool:
        return self.before.encounter.moment != self.table.encounter.moment

    @property
    def opens_round(self) -> bool:
        return self.table.encounter.round > self.before.encounter.round

    def newly_awaited(self, *, besides: int) -> list[int]:
        """The people who have a decision to make that they did not have before."""
        before, after = self.before, self.table
        awaited = after.awaited_people()
        if not (others := [user for user in awaited if user != besides]):
            return []
        if before.encounter.choices and before.encounter.turn:
            # A critical hit only interrupts the turn, for which the crew were called already.
            before = replace(before, encounter=replace(before.encounter, choices=[]))
        knew = before.awaited_people() if before.encounter.moment == after.encounter.moment else []
        if after.encounter.turn and not (after.encounter.choices or set(knew).isdisjoint(awaited)):
            # What is left once every player has acted is anyone's to play, and one of them is at it.
            ship = after.encounter.ships[after.encounter.turn]
            knew += [each.user for each in ship.crew if each.user and each.place in ship.this_round.acted]
        return [user for user in others if user not in knew]


def seat(table: Table, party: Party) -> Change:
    """Change who is at the table or how it plays, which is no step."""
    seated = replace(table, party=party)
    seated = replace(seated, encounter=seated.restored(table.snapshot))
    if party.orders:
        kept = (orders.within(seated.encounter) for orders in party.orders)
        seated = replace(seated, party=party.but(orders=tuple(filter(None, kept))))
    if party.reminded_at and waiting.calls_anyone_new(table, seated):
        # Nobody is played for who has had no reminder.
        seated = replace(seated, party=seated.party.but(reminded_at=0))
    return Change(table, seated, [encounters.set_party(table.id, seated.party.stored)])


def joined(first: Change, then: Change) -> Change:
    """Two changes as one commit. It is secret if one of them is, and the other tells the players nothing."""
    both = first, then
    is_told = any((each.step or each.lines) and not each.secret for each in both)
    return replace(
        then,
        secret=any(each.secret for each in both) and not is_told,
        before=first.before,
        statements=first.statements + then.statements,
        lines=first.lines + then.lines,
        events=first.events + then.events,
        step=then.step or first.step,
        rolls=then.rolls if then.step else first.rolls,
    )


def restamped(taken: Change, at: float) -> Change:
    """A table is loaded as having last moved when its newest step says, so that step takes the time."""
    table = replace(taken.table, moved_at=at)
    return replace(
        taken, table=table, statements=[*taken.statements, stored.set_time(table.id, table.head, at)]
    )


def rewound(table: Table, to: bytes) -> Change:
    """Go back to a snapshot. It runs no rule: no phase closes, and the autopilot stays still."""
    statements = [encounters.set_ended(table.id, None)] if table.is_over else []
    return Change(table, replace(table, encounter=table.restored(to), snapshot=to), statements)
