"""The log: each event as the line that each audience reads."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.rules.authority import player_sides, sides_of
from bot.rules.encounter import Encounter
from bot.rules.step import Step
from bot.rules.story.facts import Fact, Standings
from bot.rules.visibility.events import Weight
from bot.rules.visibility.narration import Namer, is_same_for_all, line_of
from bot.rules.visibility.view import View
from bot.store import steps as stored
from bot.store.database import Database
from bot.store.encounters import EncounterRow
from bot.store.steps import StepRow
from bot.tables.crew_names import CrewNames
from bot.tables.pacing import Pace
from bot.tables.table import Table


class Line(NamedTuple):
    round: int
    weight: Weight
    public: str
    """Empty where the players may know nothing of it."""
    gm: str
    """Empty where the GM reads the same."""
    sides: dict[str, str]
    """Where players oppose each other, what a side reads that the others do not."""
    speaker: int | None = None
    """Of a line that was `said` in character: the user with whose data it is exported and erased."""

    def reworded(self, change: Callable[[str], str]) -> "Line":
        sides = {side: change(text) for side, text in self.sides.items()}
        return self._replace(public=change(self.public), gm=change(self.gm), sides=sides)


_LINES = TypeAdapter(list[Line])
_STANDINGS = TypeAdapter(dict[int, Standings])
_FACTS = TypeAdapter(list[Fact])


def lines_of(step: Step, round_: int, namer: Namer) -> Iterator[Line]:
    """`round_` is the one in which the step began."""
    encounter = step.encounter
    public, gm = View.public(encounter), View.of_gm(encounter)
    sides = player_sides(encounter)
    rivals = {side: View.of_side(encounter, side) for side in sides} if len(sides) > 1 else {}
    for event in step.events:
        if event.weight == "heading":
            round_ = min(round_ + 1, encounter.round)
        if not event.public:
            yield Line(round_, event.weight, "", line_of(event, gm, namer), {}, event.speaker)
        elif is_same_for_all(event, public):
            yield Line(round_, event.weight, line_of(event, public, namer), "", {}, event.speaker)
        else:
            own = {side: line_of(event, view, namer) for side, view in rivals.items()}
            yield Line(round_, event.weight, line_of(event, public, namer), line_of(event, gm, namer), own)


async def steps_of(database: Database, table: Table | EncounterRow) -> AsyncIterator[StepRow]:
    """In order, with the names in their lines. However many there are, other work gets its turns."""
    names, pace = CrewNames(table.guild), Pace(table.guild)
    async for step in stored.in_order(database, table.id):
        yield await names.read_step(database, step)
        await pace.give_way()


def side_of(encounter: Encounter, user: int) -> str:
    return min(sides_of(encounter, user), default="")


def read_by(step: StepRow, side: str, *, gm: bool) -> list[str]:
    lines = load_lines(step.lines)
    texts = (line.gm or line.public if gm else line.sides.get(side, line.public) for line in lines)
    # Each line has the mark, as a page may begin at any.
    return [f"↩️ *(undone)* {text}" if step.undone else text for text in texts if text]


def said_by(lines: str, user: int) -> list[str]:
    return [line.public for line in load_lines(lines) if line.speaker == user] if str(user) in lines else []


def without_speaker(lines: str, user: int) -> str:
    if not said_by(lines, user):
        return lines
    return dump_lines([line for line in load_lines(lines) if line.speaker != user])


def dump_lines(lines: list[Line]) -> str:
    return _LINES.dump_json(lines).decode()


def load_lines(stored: str) -> list[Line]:
    try:
        return _LINES.validate_json(stored)
    except ValidationError:
        # For the GM alone, as the step may have been a secret one.
        return [Line(0, "move", "", "*This step's lines are damaged in the database.*", {})]


def dump_standings(standings: dict[int, Standings]) -> str | None:
    return to_json(standings).decode() if standings else None


def load_standings(stored: str | None) -> dict[int, Standings]:
    try:
        return _STANDINGS.validate_json(stored) if stored else {}
    except ValidationError:
        # The chart can do without a round, and the summary must not fail for it.
        return {}


def dump_facts(facts: list[Fact] | None) -> str | None:
    return to_json(facts).decode() if facts else None


def load_facts(stored: str | None) -> list[Fact]:
    try:
        return _FACTS.validate_json(stored) if stored else []
    except ValidationError:
        return []
