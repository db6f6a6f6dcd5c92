"""Rolls for a ship, in an encounter or out of one, and rolls kept for the GM's eyes."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.cup import Cup
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import play
from bot.rules.events import Roll
from bot.rules.narration import line_of
from bot.rules.refusal import Refusal
from bot.rules.step import Move, Step
from bot.rules.view import View
from bot.store import encounters
from bot.tables import berths, hosting
from bot.tables.berths import Berth
from bot.tables.table import Caller, Table
from bot.tables.tables import Tables


class Scratch(NamedTuple):
    """Ships outside any encounter, set up as one so that the same rules can roll for them."""

    encounter: Encounter
    actor: Actor


@dataclass(frozen=True, slots=True)
class LooseRolls:
    lines: list[str]
    rolls: list[Roll]


async def scratch(tables: Tables, caller: Caller, *found: Berth) -> Scratch:
    """The ships get the ids 1, 2 and so on. A stock ship is anyone's to roll for."""
    fleet = {id_: berth.as_ship(id_) for id_, berth in enumerate(found, 1)}
    rules = await hosting.channel_settings(tables, caller.channel)
    encounter = Encounter(ships=fleet, rules=rules.model_copy(update={"enemy_stats": "hidden"}))
    first = found[0]
    if first.saved is None and not first.fielded:
        await berths.require_readable(tables, caller, first)
        return Scratch(encounter, Actor(caller.user, gm=True))
    return Scratch(
        encounter,
        Actor(caller.user, gm=first.is_run_by(caller.user) and not first.aboard.includes(caller.user)),
    )


async def roll_loose(
    tables: Tables, caller: Caller, found: list[Berth], move: Move, *, public: bool
) -> LooseRolls:
    made = await scratch(tables, caller, *found)
    step = Step(made.encounter, Cup(tables.roll))
    play(step, move, made.actor)
    known = [
        id_
        for id_, berth in enumerate(found, 1)
        if (
            await berths.is_public(tables, caller, berth)
            if public
            else not await berths.why_closed(tables, caller, berth)
        )
    ]
    view = View(made.encounter, known)
    return LooseRolls([line for event in step.events if (line := line_of(event, view))], step.rolls)


async def table_with_gm(tables: Tables, caller: Caller) -> Table:
    """Asked before any die is rolled: a secret never falls back to public."""
    table = await tables.running(caller.channel)
    if table is None:
        raise Refusal(
            "There is no GM here to show that to, so nothing was rolled. "
            "Use visibility private, or have the GM /encounter start."
        )
    return table


async def seal(tables: Tables, table: Table, id_: int, text: str, roller: int | None) -> None:
    await tables.database.write(encounters.add_secret_roll(id_, table.id, roller, text))


async def unseal(tables: Tables, caller: Caller, id_: int) -> str:
    found = await encounters.secret_roll(tables.database, id_)
    if found is None:
        raise Refusal("That roll is no longer on record.")
    encounter, roller, text = found
    if caller.user != roller and caller.user not in (await tables.by_id(caller.channel, encounter)).party.gms:
        raise Refusal(f"That roll is for {'the roller and the GM' if roller else 'the GM alone'} to see.")
    return text
