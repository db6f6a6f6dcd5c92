"""Erasing one person, and leaving everyone else's play whole.

What they said in character goes. Any other line names a character by an id, which reads as "Someone" once
that is deleted.
"""

import logging
import zlib
from dataclasses import replace
from typing import NamedTuple

from bot.rules.encounter import AUTOMATIC
from bot.rules.ships.crew import Aboard
from bot.store import control_values, encounters, macros, packs, people, retention, scenarios
from bot.store.database import Statement
from bot.store.encounters import EncounterRow
from bot.store.people import StoredStep
from bot.tables import setup
from bot.tables.changes import Change
from bot.tables.log import without_speaker
from bot.tables.pacing import Pace
from bot.tables.replays import Replay
from bot.tables.scenarios import drafts
from bot.tables.table import Caller, Party
from bot.tables.tables import Tables, Unreadable

log = logging.getLogger(__name__)

_STEPS_A_WRITE = 100


class PersonalData(NamedTuple):
    ships: int
    packs: int
    macros: int
    scenarios: int
    seats: int
    encounters: int
    sealed_rolls: int
    characters: int
    servers: int
    """Where anything is kept outside encounters, such as their table rules."""


async def personal_data(tables: Tables, user: int) -> PersonalData:
    database = tables.database
    return PersonalData(
        ships=len(await people.owned(database, user)),
        packs=len(await packs.owned(database, user)),
        macros=len(await macros.owned(database, user)),
        scenarios=len(await scenarios.owned(database, user)),
        seats=len(await people.crewed(database, user)),
        encounters=len(await people.attended(database, user)),
        sealed_rolls=len(await people.sealed_by(database, user)),
        characters=len(await people.characters(database, user)),
        servers=len(await people.guilds(database, user)),
    )


class Erasure(NamedTuple):
    unseated: list[Change]
    """Of each running encounter that they were aboard a ship in."""
    damaged: int
    """How many encounters could not be cleared."""


async def erase(tables: Tables, caller: Caller) -> Erasure:
    """It goes a little at a time, so that no table waits long, and if it is cut short it can be run again."""
    database, user = tables.database, caller.user
    await database.write(
        control_values.drop_written_by(user), people.drop_sealed(user), macros.drop_owned(user)
    )
    # Ships go first: while one is saved, a GM can field it and so bring its people to a new encounter.
    for guild in await people.guilds(database, user):
        async with tables.ships_lock(guild):
            alone = [each for each in await tables.campaigns.in_server(guild) if each.gms == (user,)]
            secrets = [statement for each in alone for statement in people.drop_campaign_secrets(each.id)]
            await database.write(
                *secrets, *people.drop_holdings(user, guild), packs.drop_unused_versions(guild)
            )
            tables.campaigns.forget(guild)
    await database.write(*people.drop_from_journals(user))
    unseated, damaged = [], 0
    for row in await people.attended(database, user):
        if row.channel < 0:
            await _drop_draft(tables, row)
            continue
        if row.ended_at is None and (taken := await _unseat(tables, row, caller)):
            unseated.append(taken)
        try:
            await _clear(tables, row, user)
        except (ValueError, zlib.error):
            log.exception("Encounter %d is damaged, and still names someone who asked to be erased", row.id)
            damaged += 1
    await retention.empty_write_ahead_log(database)
    return Erasure(unseated, damaged)


async def _drop_draft(tables: Tables, row: EncounterRow) -> None:
    """Nobody but its GM is ever part of one."""
    async with tables.ships_lock(row.guild), tables.lock(row.channel):
        await tables.database.write(*drafts.dropping(row.guild, row.id))
        tables.forget(row.channel)


async def _unseat(tables: Tables, row: EncounterRow, caller: Caller) -> Change | None:
    """As any player leaves, so that play does not wait for them. A step that follows is cleared next."""
    async with tables.lock(row.channel):
        try:
            table = await tables.newest_locked(row.channel)
        except Unreadable:
            return None
        if table is None or table.id != row.id or table.is_over:
            return None
        party = _ashore(table.party, caller.user)
        if party == table.party:
            return None
        there = replace(caller, guild=row.guild, channel=row.channel)
        return await tables.commit(await setup.reseat(tables, table, there, party))


async def _clear(tables: Tables, seen: EncounterRow, user: int) -> None:
    database, pace, after = tables.database, Pace(seen.guild), -1
    while True:
        async with tables.lock(seen.channel):
            batch, statements = await people.steps(database, seen.id, after, _STEPS_A_WRITE), []
            for step in batch:
                if (cleared := _step_without(step, user)) != step:
                    statements.append(people.rewrite_step(seen.id, cleared))
                await pace.give_way()
            is_last = len(batch) < _STEPS_A_WRITE
            if is_last and (row := await encounters.by_id(database, seen.id)):
                statements += _out_of_party(row, user)
            if statements:
                await database.write(*statements)
                tables.forget(seen.channel)
        if is_last:
            return
        after = batch[-1].number


def _out_of_party(row: EncounterRow, user: int) -> list[Statement]:
    party, statements = _ashore(Party.model_validate_json(row.party), user), []
    if party.gms == (user,):
        party = party.but(note="")
        statements.append(people.drop_old_notes(row.id))
    party = party.but(
        gms=tuple(gm for gm in party.gms if gm != user),
        visitors=tuple(visitor for visitor in party.visitors if visitor != user),
        turned_away=tuple(other for other in party.turned_away if other != user),
    )
    return [*statements, encounters.set_party(row.id, party.stored), people.drop_attendance(user, row.id)]


def _ashore(party: Party, user: int) -> Party:
    return party.but(
        orders=tuple(each for each in party.orders if each.user != user),
        aboard={
            id_: Aboard(
                None if aboard.owner == user else aboard.owner,
                tuple(member for member in aboard.players if member.user != user),
            )
            for id_, aboard in party.aboard.items()
        },
    )


def _step_without(step: StoredStep, user: int) -> StoredStep:
    return step._replace(
        user=None if step.user == user else step.user,
        replay=_replay_without(step, user),
        lines=without_speaker(step.lines, user),
    )


def _replay_without(step: StoredStep, user: int) -> str | None:
    """Their dice now stand. A secret step must still replay, or it would hold up an earlier step's reroll."""
    if step.replay is None or str(user) not in step.replay:
        return step.replay
    if not step.secret:
        return None
    replay = Replay.model_validate_json(step.replay).model_copy(update={"actor": AUTOMATIC})
    return replay.model_dump_json(exclude_defaults=True)
