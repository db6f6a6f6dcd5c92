"""Rolls for a ship, in an encounter or out of one, and rolls kept for the GM's eyes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.authority import require_gm
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.features.training import RollName
from bot.rules.permissions import Act
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import Check, Contest
from bot.rules.rolls.d20 import D20Roll
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.step import Move, Step
from bot.rules.terms import Edge
from bot.rules.visibility.events import Roll
from bot.rules.visibility.narration import Namer, by_name, line_of
from bot.rules.visibility.view import View
from bot.store import control_values, encounters
from bot.store import steps as stored
from bot.store.encounters import SealedRoll
from bot.store.steps import StepId
from bot.tables import log, setup
from bot.tables.campaigns import between, journal
from bot.tables.changes import Change
from bot.tables.crew_names import CrewNames
from bot.tables.replays import Replay
from bot.tables.ships import access
from bot.tables.ships.found import FoundShip
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables

_NO_RECORD = "That roll is no longer on record."


class Scratch(NamedTuple):
    """Ships outside any encounter, set up as one so that the same rules can roll for them."""

    encounter: Encounter
    actor: Actor


@dataclass(frozen=True, slots=True)
class LooseRolls:
    lines: list[str]
    rolls: list[Roll]
    """Those that the reader is shown."""


class SealedStep(NamedTuple):
    lines: list[str]
    rerollable: bool


async def _scratch(tables: Tables, caller: Caller, *found: FoundShip) -> Scratch:
    """The ships get the ids 1, 2 and so on, and the caller rolls for the first."""
    fleet = {id_: found_ship.as_ship(id_) for id_, found_ship in enumerate(found, 1)}
    rules = await setup.channel_settings(tables, caller)
    encounter = Encounter(
        ships=fleet, rules=rules.model_copy(update={"enemy_stats": "hidden"}), packs=found[0].packs
    )
    first = await access.require_readable(tables, caller, found[0])
    # Whoever may roll for a ship that they are not aboard does so as its GM.
    as_gm = first.is_open_to_rolls and not first.aboard.includes(caller.user)
    return Scratch(encounter, Actor(caller.user, gm=as_gm))


async def check_for(
    tables: Tables, caller: Caller, found_ship: FoundShip, roll: RollName, edge: Edge | None
) -> D20Roll:
    """The check that the caller would make, with no die rolled."""
    if found_ship.table and found_ship.here:
        return Check(found_ship.here.id, roll, edge=edge).gather(
            found_ship.table.encounter, found_ship.table.actor(caller.user)
        )
    return Check(1, roll, edge=edge).gather(*await _scratch(tables, caller, found_ship))


async def _is_known(tables: Tables, caller: Caller, found_ship: FoundShip, *, public: bool) -> bool:
    """To everyone who will read the roll."""
    if public:
        return await access.is_public(tables, caller, found_ship)
    return await access.why_closed(tables, caller, found_ship) is None


async def roll_loose(
    tables: Tables,
    caller: Caller,
    found: list[FoundShip],
    move: Move,
    *,
    public: bool,
    namer: Namer = by_name,
) -> LooseRolls:
    made = await _scratch(tables, caller, *found)
    known = [
        id_
        for id_, found_ship in enumerate(found, 1)
        if await _is_known(tables, caller, found_ship, public=public)
    ]
    if isinstance(move, Contest):
        move = replace(move, unseen=move.opponent not in known)
    step = Step(made.encounter, RecordedDice(tables.roll))
    play(step, move, made.actor)
    return _told(step, View(made.encounter, known), namer)


async def contest(tables: Tables, table: Table, caller: Caller, move: Contest) -> Change:
    """A GM who rolls for a closed ship does so in the open. A player cannot make it show its dice."""
    unseen = not table.allows(Act.SEE_ALL, caller.user) and not table.public().knows(move.opponent)
    return await tables.play(table, caller, replace(move, unseen=unseen))


def roll_unrecorded(tables: Tables, table: Table, user: int, check: Check) -> LooseRolls:
    """For the roller alone, and so no step: the GM's log has nothing of it, and it spends no effect."""
    step = Step(table.restored(table.snapshot), RecordedDice(tables.roll))
    play(step, check, table.actor(user))
    return _told(step, table.view(user))


def _told(step: Step, view: View, namer: Namer = by_name) -> LooseRolls:
    return LooseRolls(
        lines=[line for event in step.events if (line := line_of(event, view, namer))],
        rolls=[part for event in step.events for part in event.parts if isinstance(part, Roll)],
    )


async def table_with_gm(tables: Tables, caller: Caller) -> Table:
    """Asked before any die is rolled: a secret never falls back to public."""
    if not (await tables.running(caller.channel) or await tables.campaigns.here(caller)):
        raise Refusal(
            "There is no GM here to show that to, so nothing was rolled. "
            "Use visibility private, or have the GM /encounter start."
        )
    return await between.table_here(tables, caller)


async def seal(tables: Tables, roll: SealedRoll) -> None:
    await tables.database.write(encounters.put_sealed_roll(roll))


def _require_reader(table: Table, user: int, roller: int | None) -> None:
    if user != roller and not table.allows(Act.SEE_ALL, user):
        raise Refusal(f"That roll is for {'the roller and the GM' if roller else 'the GM alone'} to see.")


async def _readable(tables: Tables, caller: Caller, id_: int) -> tuple[Table, SealedRoll]:
    roll = await encounters.sealed_roll(tables.database, id_)
    if roll is None:
        raise Refusal(_NO_RECORD)
    table = await tables.by_id(caller.channel, roll.encounter)
    _require_reader(table, caller.user, roll.roller)
    return table, roll


async def unseal(tables: Tables, caller: Caller, id_: int) -> SealedRoll:
    table, roll = await _readable(tables, caller, id_)
    return roll._replace(text=await CrewNames(table.guild).read(tables.database, roll.text))


async def reroll_sealed(tables: Tables, caller: Caller, id_: int, rerolled: Callable[[str], str]) -> None:
    """`rerolled` rolls the die, and gives the line to add. In a fight that is the GM's, as in the open."""
    async with tables.lock(caller.channel):
        table, roll = await _readable(tables, caller, id_)
        if table.encounter.is_live:
            require_gm(table.actor(caller.user))
        if roll.reroll is None:
            raise Refusal("That roll has been rerolled already, and the new face stands.")
        await seal(tables, roll._replace(text=f"{roll.text}\n{rerolled(roll.reroll)}", reroll=None))


async def unseal_step(tables: Tables, table: Table, user: int, id_: StepId) -> SealedStep:
    """As it stands now. A roll for one's own ship holds nothing that its roller may not know."""
    step = await stored.by_id(tables.database, table.id, id_)
    if step is None:
        raise Refusal(_NO_RECORD)
    _require_reader(table, user, step.user)
    has_d20 = bool(step.replay and Replay.model_validate_json(step.replay).rolls)
    step = await CrewNames(table.guild).read_step(tables.database, step)
    return SealedStep(log.read_by(step, side="", gm=True), rerollable=has_d20 and not table.is_over)


async def seal_dc(tables: Tables, caller: Caller, table: Table, id_: int, dc: int | None) -> None:
    """Kept even where there is none, so that the players cannot tell."""
    if table.is_between_fights:
        words = "A blind call" + ("." if dc is None else f", at DC {dc}.")
        await journal.seal(tables, replace(caller, key=str(id_)), table.party.campaign, [words], dc=dc)
        return
    await tables.database.write(control_values.add(table.id, id_, "" if dc is None else str(dc)))


async def sealed_dc(tables: Tables, table: Table, id_: int) -> int | None:
    if table.is_between_fights:
        campaign = await tables.campaigns.on_record(table.guild, table.party.campaign)
        return (await journal.entry_at(tables, campaign, str(id_))).terms.dc
    dc = await control_values.get(tables.database, table.id, id_)
    return int(dc) if dc else None
