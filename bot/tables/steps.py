"""Taking a step on a table: the new table, and the statements that make it durable. No I/O."""

from dataclasses import replace

from bot.rules import snapshot
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.loadout import loadout_of
from bot.rules.moves import fields_of
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.ship import Ship
from bot.rules.speech import speak
from bot.rules.step import Move, Step
from bot.store import encounters
from bot.store import steps as stored
from bot.store.database import Statement
from bot.store.migrations import UNDO_DEPTH
from bot.store.steps import StepRow
from bot.tables import log
from bot.tables.changes import Change
from bot.tables.crew_names import CrewNames
from bot.tables.orders import waiting
from bot.tables.orders.playing import differs, playing_out
from bot.tables.pacing import Pace
from bot.tables.replays import D20, Replay
from bot.tables.table import Caller, Party, Table


async def compile_features(table: Table) -> None:
    """For a fleet that has come all at once. Its first card or step would compile every ship's in one go."""
    encounter = table.encounter
    await Pace(table.guild).collect(loadout_of(encounter, ship) for ship in encounter.ships_and_lurkers)


async def take(
    table: Table,
    caller: Caller,
    move: Move,
    dice: RecordedDice,
    *,
    actor: Actor | None = None,
    blind: bool = False,
    spent: list[tuple[int, str]] | None = None,
    say: str = "",
    follows: bool = True,
) -> Change:
    """`blind` keeps the step from counting as the caller's, who is not to see its dice."""
    actor = actor or table.actor(caller.user)
    pace = Pace(table.guild)
    step = Step(table.copy_to_play(), dice, facts=[])
    if say:
        speak(step, step.encounter.ship(fields_of(move)["ship"]), actor, say)
    await pace.collect(playing_out(step, table, move, actor, follows=follows))
    if len(fleet := step.encounter.ships_and_lurkers) > len(table.encounter.ships_and_lurkers):
        # Each new sheet is written out to be hashed.
        await pace.collect(ship.sheet.revision for ship in fleet)
    secret = step.is_secret
    # Only now, as the roller's ship may have joined in this very step.
    for id_, key in spent or ():
        used = step.encounter.ship(id_).rerolls_spent
        used[key] = used.get(key, 0) + 1
    # One that changed nothing, as a free roll, takes up no room in undo.
    changed = table.head < 0 or differs(step.encounter, table.encounter)
    after, statements = _advanced(
        table, caller, step.encounter if changed else table.encounter, secret=secret
    )
    if not secret and (party := waiting.after_step(table, after, caller.user)) is not after.party:
        after = replace(after, party=party)
        statements.append(encounters.set_party(table.id, party.stored))
    rolls = [
        D20(
            purpose=roll.purpose,
            ship=roll.ship,
            place=roll.place,
            label=roll.label,
            faces=roll.faces,
            total=roll.total,
        )
        for roll in step.rolls
        if not (step.revealed or roll.rerolled or roll.ship in step.encounter.lurkers)
    ]
    replay = None
    # A secret step is kept too: it must not stand in the way of a reroll, or the players would learn of it.
    if rolls or secret:
        replay = Replay(
            tag=move.tag,
            move=fields_of(move),
            actor=actor,
            faces=dice.kept | dice.faces,
            rerolled=dice.rerolled,
            spent=spent or [],
            rolls=rolls,
            say=say,
            follows=follows,
        ).model_dump_json(exclude_defaults=True)
    names = CrewNames(table.guild)
    marked = await pace.collect(log.lines_of(step, table.encounter.round, names.mark))
    row = StepRow(
        number=after.head,
        beat=after.beats,
        secret=secret,
        key=caller.key,
        user=None if blind else caller.user,
        at=after.moved_at,
        hulls=log.dump_standings(step.standings),
        facts=None if secret else log.dump_facts(step.facts),
        lines=log.dump_lines(marked),
        replay=replay,
    )
    statements.append(stored.put(table.id, row, after.snapshot if changed else None))
    # Anyone may bring a ship to a set-up, and must not push the GM's work out of undo by editing it.
    if changed and after.head > UNDO_DEPTH and (actor.gm or table.encounter.is_live):
        statements.append(stored.forget_oldest(table.id, UNDO_DEPTH))
    lines = await pace.collect(line.reworded(names.worded) for line in marked) if names.has_any else marked
    return Change(
        table, after, statements, lines=lines, events=step.events, secret=secret, step=row.id, rolls=rolls
    )


def put_out(table: Table, after: Encounter) -> set[int]:
    """The people of the saved ships that are no longer there."""
    gone = table.party.versions.keys() & table.encounter.ships.keys() - after.ships.keys()
    return {user for id_ in gone for user in table.encounter.ships[id_].aboard.people}


def _as_lurker(ship: Ship, before: Encounter, played: Encounter) -> int:
    """Its id until this step, or 0. A ship and its copies that come in together keep their order."""
    gone = (
        id_
        for id_, each in before.lurkers.items()
        if each.source == ship.source and id_ not in played.lurkers
    )
    come = (
        id_ for id_, each in played.ships.items() if each.source == ship.source and id_ not in before.ships
    )
    return dict(zip(come, gone, strict=False)).get(ship.id, 0)


def _entered(party: Party, ship: Ship, before: Encounter, played: Encounter) -> Party:
    """An undo frees an id, whose old links must not pass to the newcomer. A lurker's go with it."""
    versions = {id_: version for id_, version in party.versions.items() if id_ != ship.id}
    if (lurker := _as_lurker(ship, before, played)) in versions:
        versions[ship.id] = versions[lurker]
    kept = {id_: saved for id_, saved in party.kept.items() if id_ != ship.id}
    first_ids = {id_: first for id_, first in party.first_ids.items() if id_ != ship.id}
    if lurker:
        first_ids[ship.id] = lurker
    aboard = party.aboard | {ship.id: ship.aboard}
    return party.but(aboard=aboard, versions=versions, kept=kept, first_ids=first_ids)


def _advanced(
    table: Table, caller: Caller, played: Encounter, *, secret: bool
) -> tuple[Table, list[Statement]]:
    statements = []
    sheets, party = table.sheets, table.party
    if revised := [sheet for revision, sheet in snapshot.sheets_of(played).items() if revision not in sheets]:
        sheets = sheets | {sheet.revision: sheet for sheet in revised}
        statements += [encounters.add_sheet(table.id, sheet) for sheet in revised]
    for id_ in played.ships.keys() - table.encounter.ships.keys():
        party = _entered(party, played.ships[id_], table.encounter, played)
        statements.append(encounters.add_fielding(table.id, played.ships[id_].source))
    if played.lurkers_added > table.encounter.lurkers_added:
        linked = party.versions.keys() | party.kept.keys()
        for id_ in linked & played.lurkers.keys() - table.encounter.lurkers.keys():
            party = _entered(party, played.lurkers[id_], table.encounter, played)
    party = party.turning_away(put_out(table, played) - {caller.user})
    if caller.user and caller.user not in party.visitors:
        party = party.but(visitors=(*party.visitors, caller.user))
    if party is not table.party:
        statements.append(encounters.set_party(table.id, party.stored))
    if played.phase == "ended":
        statements.append(encounters.set_ended(table.id, caller.at))
    saved = snapshot.dump(played)
    # pydantic will dump what it cannot load, which would wedge the channel. Loading it here proves it.
    snapshot.check(saved, sheets)
    if party is not table.party:
        played = snapshot.load(saved, sheets, party.crews, party.settings, table.packs)
    after = replace(
        table,
        party=party,
        encounter=played,
        snapshot=saved,
        sheets=sheets,
        head=table.head + 1,
        beat=table.beat if secret else table.beats + 1,
        beats=table.beats + (not secret),
        moved_at=table.moved_at if secret else caller.at,
        keys=(*table.keys[-UNDO_DEPTH:], caller.key),
    )
    return after, statements
