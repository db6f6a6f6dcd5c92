"""Stored text names a player's character by id, so that deleting the character takes the name from it all."""

import json
import re
from collections.abc import Callable

from bot.rules.ships.crew import Crewmember
from bot.rules.text import escape
from bot.store import people
from bot.store.database import Database
from bot.store.steps import StepRow

NOBODY = "Someone"

# People's text cannot pass for one, as its "<" is always escaped.
# The test for that comes second, since a pattern that starts with plain text is searched for far faster.
_MARK = re.compile(r"<character:(?<!\\<character:)(-?\d{1,18})>")


class CrewNames:
    """The names behind the marks in one server's text, learnt as they are met."""

    def __init__(self, guild: int) -> None:
        self._guild = guild
        self._names: dict[int, str] = {}

    @property
    def has_any(self) -> bool:
        return bool(self._names)

    def mark(self, member: Crewmember) -> str:
        """What to store in the place of a name."""
        if member.character is None:
            return escape(member.name)
        self._names[member.character] = member.name
        return f"<character:{member.character}>"

    def worded(self, markdown: str) -> str:
        """For text that this has just marked."""
        return self._filled(markdown, escape) if self.has_any else markdown

    async def read(self, database: Database, markdown: str) -> str:
        await self._learn(database, markdown)
        return self.worded(markdown)

    async def read_step(self, database: Database, step: StepRow) -> StepRow:
        """All its lines at once, while they are still JSON."""
        await self._learn(database, step.lines)
        return step._replace(lines=self._filled(step.lines, lambda name: json.dumps(escape(name))[1:-1]))

    async def _learn(self, database: Database, text: str) -> None:
        for id_ in set(map(int, _MARK.findall(text))) - self._names.keys():
            self._names[id_] = await people.name_of(database, self._guild, id_) or NOBODY

    def _filled(self, text: str, written: Callable[[str], str]) -> str:
        return _MARK.sub(lambda mark: written(self._names.get(int(mark[1]), NOBODY)), text)
