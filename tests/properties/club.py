"""The tables layer on a database file of its own, which holds every request to the layer's promises."""

import random
from dataclasses import replace

from bot.rules import snapshot
from bot.rules.refusal import Refusal
from bot.store import steps
from bot.store.database import Database
from bot.tables import reroll, undo
from bot.tables.orders import deadline
from bot.tables.orders.waiting import since, timed_people
from bot.tables.table import Caller
from bot.tables.tables import Tables

GUILD, CHANNEL = 10, 20


def caller(user, key="", at=0.0):
    return Caller(GUILD, CHANNEL, user, key, at)


def _lasting(table):
    """All but the keys, as an undo's own key need not outlast a restart."""
    return table and replace(table, keys=())


def _without_rerolls(encounter):
    """Spending one counts as a person's move, which the free roll that it is spent on did not."""
    plain = replace(snapshot.copy(encounter), last_moved=0)
    for ship in plain.ships.values():
        ship.rerolls_spent = {}
    return plain


class Club:
    def __init__(self, path):
        self.database = Database(path)
        self.tables = Tables(self.database, self._roll)
        self.table = None
        self._dice = random.Random(0)
        self._loaded = []
        self._history = {}

    def _roll(self, sides):
        return self._loaded.pop() if self._loaded else self._dice.randint(1, sides)

    async def __aenter__(self):
        await self.database.open()
        return self

    async def __aexit__(self, *_):
        await self.database.close()

    async def restart(self):
        await self.database.close()
        self.database = Database(self.database.path)
        await self.database.open()
        self.tables = Tables(self.database, self._roll)

    async def ask(self, request, who):
        """What came of a request: a step, some other change, or a refusal. Its key seeds the dice."""
        before = self.table
        self._dice.seed(who.key)
        try:
            outcome = await request(self, who)
        except Refusal as refusal:
            outcome = refusal
        self.table = table = await self.tables.newest(CHANNEL)
        if isinstance(outcome, Refusal):
            assert _lasting(table) == _lasting(before), f"a refusal changed the table: {outcome}"
        if before:
            assert snapshot.dump(before.encounter) == before.snapshot, "a table was changed in place"
        if table:
            self._history[await self._standing()] = table.snapshot, table.beat
        return outcome

    async def _standing(self):
        return len(await steps.newest_keys(self.database, self.table.id, -1))

    async def check_saved(self):
        assert _lasting(await Tables(self.database, self._roll).newest(CHANNEL)) == _lasting(self.table)

    async def undo(self, who, count, beat=None):
        before, standing = self.table, await self._standing()
        taken = await undo.undo(self.tables, before, who, count, beat)
        after = taken.table
        assert await self._standing() == standing - count
        still_here = (each for each in before.party.orders if each.ship in after.encounter.ships)
        assert after.party == before.party.but(
            briefing=after.party.briefing, turned_away=after.party.turned_away, orders=tuple(still_here)
        )
        if earlier := self._history.get(standing - count):
            assert (snapshot.dump(after.encounter), after.beat) == earlier
        return taken

    async def reroll(self, who, pick, *, same_face):
        """`pick` chooses among the dice on offer."""
        before = self.table
        key, rolls = await reroll.rerollable(self.tables, before, who.user)
        dice = [(roll.purpose, die, face) for roll in rolls for die, face in enumerate(roll.faces)]
        purpose, die, face = dice[pick % len(dice)]
        self._loaded = [face] if same_face else []
        try:
            taken = await reroll.reroll(self.tables, before, who, key, purpose, die)
        except Refusal as refusal:
            raise AssertionError("a die that was offered cannot be rerolled") from refusal
        after = taken.table
        assert after.beat == before.beat
        assert after.party.settings == before.party.settings
        for id_, ship in before.encounter.ships.items():
            assert after.encounter.ships[id_].aboard == ship.aboard
            assert after.party.versions.get(id_) == before.party.versions.get(id_)
        if same_face:
            assert _without_rerolls(after.encounter) == _without_rerolls(before.encounter)
        # The secret steps after it were made anew too, and nobody saw what they left.
        self._history = {step: left for step, left in self._history.items() if left[1] < after.beat}
        return taken

    async def pass_deadline(self):
        """The reminder goes out, and nobody answers it."""
        table = self.table
        if (due := deadline.reminder_at(table)) and timed_people(table):
            table = await self.tables.note(table, reminded_at=due, reminded_of=since(table))
        if (taken := await deadline.enforce(self.tables, table, table.moved_at)) is None:
            raise Refusal("No deadline is running.")
        return taken

    async def keys(self):
        """Of the newest steps, the newest first."""
        return (await steps.newest_keys(self.database, self.table.id, 100))[::-1]
