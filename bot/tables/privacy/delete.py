"""Erasing one person, and leaving everyone else's play whole."""

import logging
import re
import zlib
from functools import lru_cache
from typing import NamedTuple

from bot.rules.encounter import AUTOMATIC
from bot.rules.ships.crew import Aboard
from bot.store import control_values, encounters, people, retention
from bot.store.encounters import EncounterRow
from bot.store.people import StoredStep
from bot.tables.log import Line, dump_lines, load_lines
from bot.tables.steps import Replay
from bot.tables.table import Party
from bot.tables.tables import Tables

log = logging.getLogger(__name__)

_NOBODY = "Someone"
# What comes before and after a crewmember's name, wherever a log line has one. To replace it anywhere else
# would let a character called "Hull" or "20" deface the record of the whole table.
_NAMINGS = (
    (r"(?<=proficiency \()", r"(?=\))"),
    (r"(?<=expertise \()", r"(?=\))"),
    (r"(?<=[\d💡] )", "(?='s )"),
    ("^", "(?= passes, )"),
)


class Holdings(NamedTuple):
    ships: int
    seats: int
    encounters: int
    sealed_rolls: int
    names: int


async def holdings(tables: Tables, user: int) -> Holdings:
    database = tables.database
    return Holdings(
        len(await people.owned(database, user)),
        len(await people.crewed(database, user)),
        len(await people.attended(database, user)),
        len(await people.sealed_by(database, user)),
        len({name for names in (await people.aliases(database, user)).values() for name in names}),
    )


async def erase(tables: Tables, user: int) -> int:
    """Returns how many encounters were too damaged to clear.

    It goes an encounter at a time, so that no table waits long, and if it is cut short it can be run again.
    """
    database = tables.database
    # Ships go first: while one is saved, a GM can field it and so bring its people to a new encounter.
    for guild in await people.guilds(database, user):
        async with tables.ships_lock(guild):
            await database.write(*people.drop_ships_and_seats(user, guild))
    aliases, damaged = await people.aliases(database, user), 0
    for row in await people.attended(database, user):
        try:
            await _clear(tables, row, user, aliases.get(row.guild, []))
        except (ValueError, zlib.error):
            log.exception("Encounter %d is damaged, and still names someone who asked to be erased", row.id)
            damaged += 1
    # A sealed roll can be for any ship of the server, and so name someone who was never at that table.
    sealed = [
        people.rewrite_sealed(id_, cleared)
        for guild, names in aliases.items()
        for id_, text in await people.sealed_in(database, guild)
        if (cleared := _unnamed(text, names)) != text
    ]
    await database.write(
        *sealed, people.drop_sealed(user), control_values.drop_written_by(user), people.drop_aliases(user)
    )
    await retention.empty_journal(database)
    return damaged


async def _clear(tables: Tables, seen: EncounterRow, user: int, names: list[str]) -> None:
    async with tables.lock(seen.channel):
        if (row := await encounters.by_id(tables.database, seen.id)) is None:
            return
        party = _party_without(Party.model_validate_json(row.party), user)
        steps = [
            people.rewrite_step(row.id, cleared)
            for step in await people.steps(tables.database, row.id)
            if (cleared := _step_without(step, user, names)) != step
        ]
        await tables.database.write(
            *steps, encounters.set_party(row.id, party.stored), people.drop_attendance(user, row.id)
        )
        tables.forget(row.channel)


def _party_without(party: Party, user: int) -> Party:
    if party.gms == (user,):
        party = party.but(note="")
    return party.but(
        gms=tuple(gm for gm in party.gms if gm != user),
        visitors=tuple(visitor for visitor in party.visitors if visitor != user),
        aboard={
            id_: Aboard(
                None if aboard.owner == user else aboard.owner,
                tuple(member for member in aboard.players if member.user != user),
            )
            for id_, aboard in party.aboard.items()
        },
    )


def _step_without(step: StoredStep, user: int, names: list[str]) -> StoredStep:
    return step._replace(
        user=None if step.user == user else step.user,
        lines=dump_lines([_line_without(line, names) for line in load_lines(step.lines)]),
        # A volley that waits on a critical hit remembers who ordered it.
        snapshot=step.snapshot and re.sub(rb'"user":%d\b' % user, b'"user":null', step.snapshot),
        replay=_replay_without(step, user),
    )


def _replay_without(step: StoredStep, user: int) -> str | None:
    """Their dice now stand. A secret step must still replay, or it would hold up an earlier step's reroll."""
    if step.replay is None or str(user) not in step.replay:
        return step.replay
    if not step.secret:
        return None
    replay = Replay.model_validate_json(step.replay).model_copy(update={"actor": AUTOMATIC})
    return replay.model_dump_json(exclude_defaults=True)


def _line_without(line: Line, names: list[str]) -> Line:
    sides = {side: _unnamed(text, names) for side, text in line.sides.items()}
    return line._replace(public=_unnamed(line.public, names), gm=_unnamed(line.gm, names), sides=sides)


def _unnamed(markdown: str, names: list[str]) -> str:
    for name in names:
        markdown = _naming(name).sub(_NOBODY, markdown)
    return markdown


@lru_cache
def _naming(name: str) -> re.Pattern[str]:
    """Which of a name's characters are escaped depends on where in the line it stands."""
    spelled = r"\\*".join(["", *map(re.escape, name.replace("\\", "")), ""])
    return re.compile("|".join(before + spelled + after for before, after in _NAMINGS))
