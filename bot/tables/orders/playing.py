"""A person's move, and then every decision that nobody need be asked for."""

from collections.abc import Iterator
from dataclasses import replace

from bot.autopilot.decisions import MOST_EVENTS, flying
from bot.rules.encounter import Actor, Encounter
from bot.rules.engine import plan, playing
from bot.rules.orders.overdue import note_return
from bot.rules.round.rounds import Next, Settle
from bot.rules.step import Move, Step
from bot.tables.orders.following import Follower
from bot.tables.table import Table


def playing_out(
    step: Step, table: Table, move: Move, actor: Actor, *, follows: bool = True
) -> Iterator[None]:
    """`table` is as it stood before the step. Unless it `follows`, only the autopilot plays on."""
    encounter, party = step.encounter, table.party
    if party.orders and isinstance(move, Next) and encounter.is_live:
        # Orders that were left waiting, as after an undo, are better than the defaults that Next would take.
        plan(encounter, move, actor)
        yield from playing_out(step, table, Settle(), actor)
        if step.events:
            return
    if party.settings.deadline and actor.user is not None and not actor.absent:
        note_return(encounter, actor)
    yield from playing(step, move, actor)
    if step.is_secret:
        # Play would wait for them again, and so show that they had done something.
        for id_ in encounter.ships.keys() & table.encounter.ships.keys():
            encounter.ships[id_].this_round.overdue = table.encounter.ships[id_].this_round.overdue[:]
        return
    yield from _flying(step, table)
    if not (follows and (party.orders or party.settings.deadline or encounter.choices)):
        return
    # A free roll is answered with no card, and so must not move play on.
    if isinstance(move, Settle) or differs(encounter, table.encounter):
        yield from _following(step, table, actor)


def _flying(step: Step, table: Table) -> Iterator[None]:
    return flying(step, for_the_round=table.party.settings.autopilot == "off")


def _following(step: Step, table: Table, mover: Actor) -> Iterator[None]:
    follower = Follower(step, table, mover)
    while len(step.events) < MOST_EVENTS and (decision := follower.next()):
        move, actor = decision
        yield from playing(step, move if isinstance(move, Move) else (yield from move), actor)
        yield
        yield from _flying(step, table)


def differs(played: Encounter, before: Encounter) -> bool:
    """In more than that someone has moved."""
    return played.ships != before.ships or replace(played, last_moved=before.last_moved) != before
