"""Moves as plain values, by tag and never by class path."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from bot.autopilot.decisions import Auto
from bot.rules import gm_moves, scene
from bot.rules.combat import attacks
from bot.rules.features import attempts
from bot.rules.rolls import checks
from bot.rules.round import declare, gambit_phase, rounds
from bot.rules.ships.sheet import Sheet
from bot.rules.step import Move

MOVES: dict[str, type[Move]] = {
    move.tag: move
    for move in (
        *(
            declare.Engage,
            gambit_phase.Gambit,
            attacks.Attack,
            attacks.Volley,
            attacks.Critical,
            attempts.Action,
        ),
        *(checks.Check, checks.Contest, rounds.Next, rounds.Settle, rounds.End, Auto),
        *(scene.AddShip, scene.AddObstacle, scene.AddObjective, scene.Setting, scene.Remove, scene.Revise),
        *(gm_moves.Harm, gm_moves.Heal, gm_moves.SetSystem, gm_moves.Expose, gm_moves.SetCrosshairs),
        *(gm_moves.Reveal, gm_moves.SetInitiative, gm_moves.SetSide, gm_moves.SetOutcome),
        *(gm_moves.GrantEffect, gm_moves.EndEffect),
    )
}
_CODECS: dict[str, TypeAdapter[Any]] = {tag: TypeAdapter(move) for tag, move in MOVES.items()}


def fields_of(move: Move) -> dict[str, Any]:
    fields: dict[str, Any] = _CODECS[move.tag].dump_python(move, mode="json", exclude_defaults=True)
    return fields


def move_from(tag: str, fields: Mapping[str, Any], sheets: Mapping[str, Sheet]) -> Move:
    move: Move = _CODECS[tag].validate_python(fields, context=sheets)
    return move
