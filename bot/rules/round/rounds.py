"""The round: its three phases, each closing by itself, and the GM's moves that push it on or end it."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import require_gm
from bot.rules.combat.attacks import Critical
from bot.rules.combat.volleys import fire_next
from bot.rules.encounter import AUTOMATIC, Actor, Encounter
from bot.rules.features.context import Context
from bot.rules.features.grants import finish_turn
from bot.rules.features.triggers import play_triggered
from bot.rules.missions.boarding import fight_boardings, keep_from_stations
from bot.rules.missions.clocks import bring_waves, tick
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import gather_roll
from bot.rules.round.actions import STAY, Action
from bot.rules.round.awaiting import awaited
from bot.rules.round.contests import roll_contests
from bot.rules.round.declare import mark_unasked
from bot.rules.round.gambit_phase import PASS, resolve_next_gambit
from bot.rules.round.pauses import endings_of, pauses
from bot.rules.round.questions import React
from bot.rules.round.turns import begin_turn, can_act, end_turn
from bot.rules.ships.ship import IN_THE_FIGHT, PlannedGambit, Ship, ThisRound
from bot.rules.step import Move, Plan, Step
from bot.rules.story.noting import note_standings
from bot.rules.victory import judge

_IDLE_ROUNDS = 3


def advance(step: Step) -> bool:
    """Play the next part of the round, unless someone has a decision to make."""
    encounter = step.encounter
    if (play_phase := _PHASES.get(encounter.phase)) is None or encounter.choices:
        return False
    if encounter.volley:
        fire_next(step, encounter.volley)
        return True
    if not step.is_judged:
        if pauses(step, endings_of(encounter)):
            return False
        step.is_judged = True
    return play_phase(step)


def _declare(step: Step) -> bool:
    encounter = step.encounter
    if encounter.rules.gambits == "off":
        # No tactical phase will come to end these.
        for ship in encounter.ships.values():
            ship.mark, ship.crosshairs = None, []
        return _skip_to_turns(encounter)
    mark_unasked(step)
    in_order = encounter.in_order
    if [ship for ship in in_order if ship.this_round.must_declare]:
        return False
    encounter.phase = "tactical"
    for ship in in_order:
        ship.this_round.must_gambit = ship.mark is not None
    roll_contests(step)
    return True


def _tactical(step: Step) -> bool:
    encounter = step.encounter
    if encounter.rules.gambits == "off":
        return _skip_to_turns(encounter)
    if resolve_next_gambit(step):
        return True
    for id_ in encounter.order:
        if encounter.ships[id_].this_round.must_gambit:
            return False
    encounter.phase = "turns"
    return True


def _skip_to_turns(encounter: Encounter) -> bool:
    encounter.phase = "turns"
    for ship in encounter.in_order:
        ship.this_round.skip_engagement()
    return True


def _turns(step: Step) -> bool:
    encounter = step.encounter
    if encounter.turn is not None:
        if can_act(encounter, ship := encounter.ships[encounter.turn]):
            return False
        ship.this_round.had_turn, encounter.turn = True, None
        step.set_off_for(ship, "turn ends")
        finish_turn(step)
        return True
    for id_ in encounter.order:
        if not (ship := encounter.ships[id_]).this_round.had_turn:
            begin_turn(step, ship)
            return True
    if (encounter.clocks or encounter.boardings) and encounter.closed_round < encounter.round:
        # A part by itself, so that what it decides is judged before another round opens.
        encounter.closed_round = encounter.round
        fight_boardings(step)
        tick(step)
        return True
    idle = encounter.round - encounter.last_moved >= _IDLE_ROUNDS
    if pauses(step, {"no targets": not _anyone_has_a_target(encounter), "idle": idle}):
        return False
    _open_round(step)
    return True


_PHASES = {"declare": _declare, "tactical": _tactical, "turns": _turns}


def _anyone_has_a_target(encounter: Encounter) -> bool:
    """Or a mission to get on with."""
    if encounter.boardings or (encounter.mission and not judge(encounter).is_over):
        return True
    present = [ship for ship in encounter.ships.values() if ship.status in IN_THE_FIGHT]
    seen = {ship.side for ship in present if not ship.hidden}
    obstacles_count = encounter.obstacles and encounter.rules.gambits != "off"
    return any(
        (ship.kind != "target" and seen - {ship.side}) or (ship.kind == "full" and obstacles_count)
        for ship in present
    )


def _open_round(step: Step) -> None:
    encounter = step.encounter
    note_standings(step)
    if encounter.round:
        for ship in encounter.ships_and_lurkers:
            if ship.effects and (ship.lurking or ship.status == "arriving"):
                ship.postpone_effects(1)
    encounter.round += 1
    encounter.phase, step.is_judged = "declare", False
    step.tell("**Round {}**", encounter.round, weight="heading")
    holders: list[Encounter | Ship] = [encounter, *encounter.ships.values(), *encounter.lurkers.values()]
    for holder in holders:
        if holder.effects:
            holder.effects = [
                each for each in holder.effects if (each.last_round or encounter.round) >= encounter.round
            ]
    if encounter.waves:
        bring_waves(step)
    movers = []
    for ship in encounter.ships.values():
        is_new = encounter.round == 1 or ship.status == "arriving"
        if ship.status == "arriving":
            ship.status = "fighting"
            step.tell("{} arrives.", ship, weight="turning point")
        ship.this_round = ThisRound(must_declare=ship.kind == "full" and ship.status == "fighting")
        if is_new:
            step.set_off_for(ship, "encounter starts")
        step.set_off_for(ship, "round starts")
        if ship.kind != "target" and ship.status in ("fighting", "disabled"):
            movers.append(ship)
            if encounter.rules.initiative == "rolled" and ship.rolled_initiative is None:
                roll = gather_roll(Context(encounter, ship), "dex", also=("initiative",)).roll(step)
                ship.rolled_initiative = roll.total
                step.tell("{} rolls initiative: {}", ship, roll)
    if encounter.boardings:
        keep_from_stations(encounter)
    encounter.order = [ship.id for ship in sorted(movers, key=encounter.initiative_rank)]


@dataclass(frozen=True, slots=True)
class Next(Move):
    """Begin, play on through a pause, or close what is open with the default for whoever has not decided."""

    tag: ClassVar[str] = "next"

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        if encounter.phase == "setup":
            return _plan_begin(encounter)
        if encounter.choices:
            choice = encounter.choices[0]
            defaults = {
                "critical": Critical(choice.ship),
                "escape": Action(choice.ship, STAY),
                "reaction": React(choice.ship),
            }
            return defaults[choice.kind].plan(encounter, AUTOMATIC)
        return _play_on if encounter.paused else _close


def _plan_begin(encounter: Encounter) -> Plan:
    sides = encounter.standing_sides
    if not any(ship.kind != "target" and ship.status == "fighting" for ship in encounter.ships.values()):
        raise Refusal("There is no ship to fight with. Add some with /encounter add.")
    if len(sides) == 1 and not (
        encounter.obstacles or encounter.objectives or encounter.clocks or encounter.mission
    ):
        raise Refusal(
            f"Every ship is on one side, {sides[0]}. Add an opponent with /encounter add, "
            "bring in a lurker with /gm reveal, move a ship to another side with /gm side, "
            "or give it something to wait for with /mission clock."
        )

    def begin(step: Step) -> None:
        encounter.waived = ["one side", "no targets"] if len(sides) == 1 else []
        _open_round(step)

    return begin


def _play_on(step: Step) -> None:
    encounter = step.encounter
    if encounter.paused and encounter.paused != "idle":
        # One press plays on, however many ways the fight is over in.
        reasons = endings_of(encounter)
        reasons["no targets"] = not _anyone_has_a_target(encounter)
        holding = (reason for reason, holds in reasons.items() if holds)
        encounter.waived = list(dict.fromkeys([*encounter.waived, *holding]))
    encounter.paused = None
    step.tell("The GM plays on.", weight="detail")


def _close(step: Step) -> None:
    encounter = step.encounter
    if encounter.phase == "declare":
        mark_unasked(step, closing=True)
    elif encounter.phase == "tactical":
        # An early choice that is handed back now has nobody left to ask, and passes too.
        while not encounter.choices and (undecided := awaited(encounter)):
            for ship in undecided:
                ship.this_round.planned = PlannedGambit(PASS)
            while not encounter.choices and resolve_next_gambit(step):
                play_triggered(step)
    elif encounter.turn is not None:
        end_turn(step, encounter.ships[encounter.turn])


@dataclass(frozen=True, slots=True)
class Settle(Move):
    """No move at all: lets play catch up with a change of crew or table rules."""

    tag: ClassVar[str] = "settle"

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        return lambda step: None


@dataclass(frozen=True, slots=True)
class End(Move):
    tag: ClassVar[str] = "end"

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)

        def end(step: Step) -> None:
            encounter.phase, encounter.choices, encounter.turn, encounter.paused = "ended", [], None, None
            encounter.volley = None
            step.tell("**The encounter ends.**", weight="heading")

        return end
