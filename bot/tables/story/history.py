"""One pass over the steps of a fight that stand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.story.counting import Scoring, drama
from bot.rules.story.facts import Standings
from bot.rules.story.noting import standings_now
from bot.store import people
from bot.tables import log
from bot.tables.table import Table
from bot.tables.tables import Tables

_UNCOUNTED = "[]"


class Said(NamedTuple):
    step: int
    speaker: int
    line: str
    drama: int
    """Of what its step went on to do."""


@dataclass(slots=True)
class History:
    turning_points: list[tuple[int, str]] = field(default_factory=list)
    standings: dict[int, Standings] = field(default_factory=dict)
    """By round."""
    scoring: Scoring = field(default_factory=Scoring)
    said: list[Said] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    """Of the characters that scored, less any that has been erased."""
    uncounted_until: int = 0
    """The last round with a step that an earlier release played, which noted no facts."""


async def history_of(tables: Tables, table: Table) -> History:
    history = History()
    async for step in log.steps_of(tables.database, table):
        if step.undone:
            continue
        facts = log.load_facts(step.facts)
        history.scoring.add(facts)
        history.standings |= log.load_standings(step.hulls)
        for line in log.load_lines(step.lines):
            if line.public and step.facts == _UNCOUNTED:
                history.uncounted_until = line.round
            if line.public and line.weight == "turning point":
                history.turning_points.append((line.round, line.public))
            elif line.public and line.weight == "said":
                # The autopilot's answer is part of the same step, and none of the speaker's doing.
                own = [fact for fact in facts if fact.ship in (facts[0].ship, None)]
                history.said.append(Said(step.number, line.speaker or 0, line.public, drama(own)))
    history.standings[table.encounter.round] = standings_now(table.encounter)
    history.names = await people.names_of(tables.database, table.guild, history.scoring.scores)
    return history
